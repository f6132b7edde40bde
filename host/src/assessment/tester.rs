//! Plays the assignment's test. What comes of it depends on the entry, its opponents, the seed and
//! the limits, and on nothing else.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::broken;
use super::grade::{Played, Test};
use super::part::Part;
use crate::arena::{Arena, Entry, Next, Pairing, Rerun, Sequence};
use crate::model::HostError;
use crate::support::files::FileError;

/// A test whose opponents are ready to play.
#[derive(Debug)]
pub struct Tester<'a> {
    /// Where its games are played.
    pub arena: &'a Arena,
    /// The test.
    pub test: &'a Test,
    /// Each part with its opponent.
    pub parts: Vec<(Part, Arc<Entry>)>,
}

impl<'a> Tester<'a> {
    /// Admits the opponents, and fails unless all can play. Staff entries' paths start from `folder`.
    pub fn new(arena: &'a Arena, test: &'a Test, folder: &Path) -> Result<Self, HostError> {
        let (mut parts, mut admitted) = (Vec::new(), HashMap::new());
        for part in test.policy.parts(arena.game()) {
            if !admitted.contains_key(&part.opponent) {
                admitted.insert(part.opponent.clone(), Arc::new(opponent(arena, &part, folder)?));
            }
            let opponent = Arc::clone(&admitted[&part.opponent]);
            parts.push((part, opponent));
        }
        Ok(Self { arena, test, parts })
    }

    /// Each part, before its first game.
    pub fn nothing_played(&self) -> Vec<Played> {
        vec![Played::none_of(self.test.games); self.parts.len()]
    }

    /// Plays each part, unless an opponent faults first, and calls `on_game` after each game.
    pub fn play(&self, entry: &Entry, on_game: impl Fn() + Sync) -> Result<Vec<Played>, HostError> {
        let mut parts = self.nothing_played();
        for (nth, played) in parts.iter_mut().enumerate() {
            self.play_more(entry, nth, played, self.test.games, &on_game)?;
            if played.opponent_fault.is_some() {
                break;
            }
        }
        Ok(parts)
    }

    /// Plays up to `most` of the games that the `nth` part has left. However a part is cut into such
    /// pieces, it comes out the same.
    pub fn play_more(
        &self,
        entry: &Entry,
        nth: usize,
        played: &mut Played,
        most: u32,
        on_game: &(dyn Fn() + Sync),
    ) -> Result<(), HostError> {
        let (arena, (part, opponent)) = (self.arena, &self.parts[nth]);
        let entries = part.seat.arrange(entry, &**opponent);
        let seed = self.test.seed.plus((played.games - played.unplayed).into());
        let first = part.start(arena.game(), seed).map_err(broken)?;
        let pairing =
            |game| Ok(Pairing { start: first.with_seed(seed.plus(game as u64)), entries });
        arena.play_all(Sequence::InOrder, most.min(played.left()) as usize, pairing, |_, record| {
            on_game();
            played.add(part, &record, Rerun::exactly(arena, entries).report(&record));
            Ok(Next::stop_if(played.left() == 0))
        })
    }

    /// Makes the commands that show stored faults name both entries where they are now. Says whether
    /// any changed.
    pub fn readdress(&self, entry: &Entry, parts: &mut [Played]) -> Result<bool, HostError> {
        let mut changed = false;
        for (played, (part, opponent)) in parts.iter_mut().zip(&self.parts) {
            let Some(first) = &mut played.first_fault else { continue };
            let start = part.start(self.arena.game(), first.seed).map_err(broken)?;
            let entries = part.seat.arrange(entry, &**opponent);
            let reproduce = Rerun::exactly(self.arena, entries).command(&start);
            changed |= reproduce != first.reproduce;
            first.reproduce = reproduce;
        }
        Ok(changed)
    }
}

fn opponent(arena: &Arena, part: &Part, folder: &Path) -> Result<Entry, HostError> {
    if let Some(builtin) = Entry::house(arena.game(), &part.opponent) {
        return Ok(builtin);
    }
    let candidate = part.find_opponent(arena.game(), folder)?;
    arena.admit(&candidate, Duration::MAX).or_else(|blame| {
        let why = blame.of_entry()?.in_full();
        let cause = format!("nobody can be graded until this opponent can play, and {why}");
        Err(FileError::new(part.opponent.as_ref(), cause).into())
    })
}
