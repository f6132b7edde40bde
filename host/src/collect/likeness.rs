//! Points out entries that are another's, a bundled player, or the starter.

use std::collections::HashMap;
use std::sync::OnceLock;

use crate::arena::{Arena, Entry, Next, Pairing, Sequence};
use crate::entry::manifest::Row;
use crate::model::{Code, EntryId, GameRef, HostError, Seat, Seed};
use crate::support::text::Label;

/// How many of its copies a row names, so that a class of copies does not cost its square.
const MOST_NAMED: usize = 10;

/// Fills in each row's `same_as` and `copies`.
pub(super) fn link_copies(rows: &mut [Row]) {
    let mut holders: HashMap<Label, Vec<EntryId>> = HashMap::new();
    for row in &*rows {
        if let Some(code) = &row.code {
            holders.entry(code.clone()).or_default().push(row.entry.clone());
        }
    }
    for row in rows {
        let alike = row.code.as_ref().map_or(&[][..], |code| &holders[code]);
        row.copies = alike.len().saturating_sub(1);
        row.same_as =
            alike.iter().filter(|&other| *other != row.entry).take(MOST_NAMED).cloned().collect();
    }
}

/// Knows the bundled players by their moves, which stay the same under any name and compiler.
pub(super) struct Bundled {
    /// Each one's game from each seat, once it is needed.
    games: Vec<[OnceLock<Option<Vec<Code>>>; 2]>,
}

impl Bundled {
    pub fn new(game: GameRef) -> Self {
        Self { games: game.builtins.iter().map(|_| Default::default()).collect() }
    }

    /// The bundled player that makes the entry's every move, in a game from each seat.
    pub fn twin_of(&self, arena: &Arena, entry: &Entry) -> Result<Option<Label>, HostError> {
        let mut suspects: Vec<_> = arena.game().builtins.iter().zip(&self.games).collect();
        for (nth, seat) in Seat::BOTH.into_iter().enumerate() {
            let Some(own) = moves(arena, entry, seat)? else { return Ok(None) };
            suspects.retain(|(builtin, games)| {
                let play = || moves(arena, &Entry::house(arena.game(), builtin.id)?, seat).ok()?;
                games[nth].get_or_init(play).as_ref() == Some(&own)
            });
            if suspects.is_empty() {
                break;
            }
        }
        Ok(suspects.first().map(|(builtin, _)| Label::new(builtin.id)))
    }
}

/// All moves of one fixed game against the weakest bundled player, unless somebody forfeits it.
fn moves(arena: &Arena, entry: &Entry, seat: Seat) -> Result<Option<Vec<Code>>, HostError> {
    let game = arena.game();
    let opponent = Entry::house(game, game.builtins[0].id);
    let start = game.competition_start(Seed(0), 0, game.sizes.first().copied());
    let (Some(opponent), Ok(start)) = (opponent, start) else { return Ok(None) };
    let pairing = |_| Ok(Pairing { start: start.clone(), entries: seat.arrange(entry, &opponent) });
    let mut moves = None;
    arena.play_all(Sequence::InOrder, 1, pairing, |_, record| {
        moves = record.outcome.fault.is_none().then_some(record.actions);
        Ok::<_, HostError>(Next::Stop)
    })?;
    Ok(moves)
}
