//! Plays an entry against the recorded actions of a saved game's opponent.

use serde::Serialize;

use crate::arena::Entry;
use crate::entry::Profile;
use crate::model::{Code, HostError, Limits, Outcome, Participant, Record, Seat};
use crate::referee::{self, Player, Scripted};

/// How the game went this time.
#[derive(Debug, Serialize)]

pub struct Rematch {
    /// The entry's seat.
    pub seat: Seat,
    /// Where it first played differently, if it did.
    pub first_difference: Option<Difference>,
    /// The new outcome, unless the opponent's recorded actions stopped fitting the game.
    outcome: Option<Outcome>,
    /// The new game.
    #[serde(skip)]
    pub record: Record,
}

/// The first turn in which the entry did something else. No action means that it failed.
#[derive(Debug, Serialize)]
pub struct Difference {
    /// How many turns were complete.
    pub turn: u32,
    /// Its action in the saved game.
    pub recorded: Option<String>,
    /// Its action this time.
    pub now: Option<String>,
}

impl Rematch {
    /// The one seat that the entry had, going by its id or else by its name.
    pub fn seat_of(profile: &Profile, saved: &Record) -> Option<Seat> {
        let only = |is_it: &dyn Fn(&Participant) -> bool| match saved.players.each_ref().map(is_it)
        {
            [true, false] => Some(Seat::First),
            [false, true] => Some(Seat::Second),
            _ => None,
        };
        only(&|player| player.entry == profile.entry)
            .or_else(|| only(&|player| player.name == profile.name))
    }

    /// Plays `entry` in `seat`.
    pub fn play(
        saved: &Record,
        entry: &Entry,
        seat: Seat,
        limits: Limits,
    ) -> Result<Self, HostError> {
        let opponent = &saved.players[seat.other()];
        let opponent =
            Participant { name: opponent.name.clone(), ..Participant::named(&opponent.entry) };
        let mut recorded = Scripted::new(
            opponent,
            saved.actions_of(seat.other()),
            saved.game().pass.filter(|_| saved.outcome.fault_of(seat.other()).is_none()),
        );
        let mut player = entry.player(limits);
        let record = referee::play(
            &saved.start,
            seat.arrange::<&mut dyn Player>(&mut *player, &mut recorded),
            false,
        )?;

        let first_difference = first_difference(saved, &record, seat);
        let opponent_gave_out = record.outcome.fault_of(seat.other()).is_some();
        let outcome = match (opponent_gave_out, &first_difference) {
            (false, _) => Some(record.outcome.clone()),
            (true, None) => Some(saved.outcome.clone()),
            (true, Some(_)) => None,
        };
        Ok(Self { seat, first_difference, outcome, record })
    }
}

fn first_difference(saved: &Record, now: &Record, seat: Seat) -> Option<Difference> {
    // Each action with its turn, and then a failure as no action.
    let deeds = |record: &Record| -> Vec<(u32, Option<Code>)> {
        let actions =
            record.playback().filter(|ply| ply.seat == seat).map(|ply| (ply.turn, Some(ply.code)));
        actions.chain(record.outcome.fault_of(seat).map(|fault| (fault.turn, None))).collect()
    };
    let (before, after) = (deeds(saved), deeds(now));
    let index =
        (0..before.len().max(after.len())).find(|&index| before.get(index) != after.get(index))?;
    let (before, after) = (before.get(index), after.get(index));
    // An opponent's failure can cut either game short, which is no difference of the entry's.
    if before.zip(after).is_none() && before.or(after)?.1.is_some() {
        return None;
    }
    let turn = before.into_iter().chain(after).map(|&(turn, _)| turn).min()?;
    let words = |deed: Option<&(u32, Option<Code>)>| match deed {
        Some((_, code)) => code.map(|code| saved.game().describe_action(code)),
        None => Some("no fault".into()),
    };
    Some(Difference { turn, recorded: words(before), now: words(after) })
}
