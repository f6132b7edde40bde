//! Which faults may be the doing of what a game shares, and so must be confirmed alone.

use std::collections::HashMap;
use std::sync::Mutex;

use super::watchdog::Meter;
use crate::model::{Fault, FaultKind};
use crate::support::lock;

/// How often an entry must have had a fault alone before that is taken on trust.
const TIMES_ALONE: u32 = 3;

/// What a game's worker shares, beside the core that it has in common with the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// Nothing: it was started for this game.
    Nothing,
    /// A process with the other games of a bout, each of which has a fresh copy of the code.
    Lockstep,
    /// Whatever earlier games have left in it. In a warm worker, so have those of its bout.
    EarlierGames,
    /// What the user asked it to, and a fresh worker would lack: the entry's value, or a debugger.
    Requested,
}

impl Sharing {
    /// Whether the entry might not have had `fault` alone. `meter` is its own worker's, if it has one.
    pub fn casts_doubt_on(
        self,
        fault: &Fault,
        meter: Option<Meter>,
        precedents: &Precedents,
    ) -> bool {
        match self {
            Self::Nothing => {
                fault.kind == FaultKind::Timeout && meter.is_some_and(Meter::may_be_inflated)
            }
            Self::EarlierGames => !precedents.settle(fault),
            // Any fault that a bout could cause breaks it, and so never comes from there.
            Self::Lockstep | Self::Requested => false,
        }
    }
}

/// How an entry's panics and illegal moves have fared alone.
///
/// Those cost a worker nothing, so an entry that always throws would be the dearest of all if each
/// of its games took a fresh one. Any other fault ends its worker anyway.
#[derive(Debug, Default)]
pub struct Precedents(Mutex<HashMap<Signature, Precedent>>);

/// What two faults have in common if they are one mistake.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Signature {
    /// Its place and its words, without the numbers in those.
    Panic(String),
    IllegalMove,
}

#[derive(Debug)]
enum Precedent {
    /// It has had the fault alone this often.
    Upheld(u32),
    /// Sharing has caused it at least once.
    Overturned,
}

impl Precedents {
    /// Notes that the entry has had `fault` in a fresh worker.
    pub(super) fn uphold(&self, fault: &Fault) {
        if let Some(signature) = Signature::of(fault)
            && let Precedent::Upheld(times) =
                lock(&self.0).entry(signature).or_insert(Precedent::Upheld(0))
        {
            *times = times.saturating_add(1);
        }
    }

    /// Notes that it has played the same game alone, without `fault`.
    pub(super) fn overturn(&self, fault: &Fault) {
        if let Some(signature) = Signature::of(fault) {
            lock(&self.0).insert(signature, Precedent::Overturned);
        }
    }

    fn settle(&self, fault: &Fault) -> bool {
        Signature::of(fault).is_some_and(|signature| {
            matches!(lock(&self.0).get(&signature), Some(Precedent::Upheld(TIMES_ALONE..)))
        })
    }
}

impl Signature {
    fn of(fault: &Fault) -> Option<Self> {
        match fault.kind {
            FaultKind::Panic => {
                let (place, words) = fault.message.split_once(": ").unwrap_or((&fault.message, ""));
                let words = words.chars().filter(|letter| !letter.is_ascii_digit());
                Some(Self::Panic(place.chars().chain([':']).chain(words).collect()))
            }
            FaultKind::IllegalMove => Some(Self::IllegalMove),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Call;

    fn upheld(fault: &Fault) -> Precedents {
        let precedents = Precedents::default();
        for _ in 0..TIMES_ALONE {
            assert!(!precedents.settle(fault));
            precedents.uphold(fault);
        }
        precedents
    }

    #[test]
    fn a_precedent_settles_only_the_same_mistake() {
        let precedents = upheld(&Fault::panic(Call::Act, "Index 14 is too high", "Bot.java:7"));
        let settles = |words, place| precedents.settle(&Fault::panic(Call::Act, words, place));
        assert!(settles("Index 200 is too high", "Bot.java:7"));
        assert!(!settles("Index 14 is too high", "Bot.java:8"));
        assert!(!settles("No room", "Bot.java:7"));
    }

    #[test]
    fn a_fault_that_sharing_once_caused_is_never_settled() {
        let fault = Fault::panic(Call::Act, "no", "Bot.java:7");
        let precedents = upheld(&fault);
        precedents.overturn(&fault);
        (0..TIMES_ALONE).for_each(|_| precedents.uphold(&fault));
        assert!(!precedents.settle(&fault));
    }

    #[test]
    fn a_fault_that_ends_its_worker_is_never_settled() {
        let fault = Fault::new(FaultKind::OutOfMemory, Call::Act, "needed more");
        assert!(!upheld(&fault).settle(&fault));
    }
}
