//! From a run's standings to the finalists and their boards.

use std::collections::HashSet;
use std::ops::ControlFlow;

use crate::model::{GameRef, Limits, Seed, Start};
use crate::store::finals::{Boards, Draw, Finalist};
use crate::store::{Roster, RunLog, StoredGame};
use crate::support::text::counted;
use crate::tournament::RunError::{self, Refused};
use crate::tournament::{Results, Standings};

/// The most boards that are added to a level match.
pub const TIE_BREAKS: usize = 4;

/// A match has at least so many boards, unless the user chooses its rounds.
const USUAL_BOARDS: usize = 4;

/// After so many used boards in a row, the game is taken to have no others.
const MOST_TRIES: usize = 100_000;

/// What the user can choose about a draw.
#[derive(Clone, Copy, Debug)]
pub struct DrawOptions {
    /// The lowest rank that takes part.
    pub top: usize,
    /// How many starts a match has on each size.
    pub rounds: Option<u32>,
    /// The seed of the boards and the lots.
    pub seed: Seed,
    /// The limits of every game.
    pub limits: Limits,
}

/// The draw for a stored run. The same run and options give the same draw.
pub fn draw(
    log: &RunLog,
    results: &Results,
    DrawOptions { top, rounds, seed, limits }: DrawOptions,
) -> Result<Draw, RunError> {
    if let Some(shortfall) = results.shortfall() {
        return Err(Refused(format!(
            "the standings are not final: {shortfall}. Finish the run, or merge its shards"
        )));
    }
    let finalists = finalists(&results.schedule.roster, &Standings::of(results), top, seed);
    if finalists.len() < 2 {
        let ranked = counted(finalists.len(), "entry");
        return Err(Refused(format!("finals need two entries, and the run ranks {ranked}")));
    }

    let sizes = &results.schedule.settings.sizes;
    let per_round = sizes.len().max(1);
    let rounds = rounds.unwrap_or(USUAL_BOARDS.div_ceil(per_round) as u32);
    let mut fresh = FreshBoards::besides(log, seed)?;
    let mut take = |count: usize| -> Result<Vec<_>, _> {
        (0..count).map(|nth| fresh.next(sizes.get(nth % per_round).copied())).collect()
    };
    let mut stages = Vec::new();
    for _ in 0..finalists.len().next_power_of_two().ilog2() {
        let starts = take(rounds as usize * per_round)?;
        stages.push(Boards { starts, tie_breaks: take(TIE_BREAKS)? });
    }
    Ok(Draw { seed, top, rounds, limits, finalists, stages })
}

/// All who have one of the `top` ranks. Lots order those who share one.
fn finalists(roster: &Roster, standings: &Standings, top: usize, seed: Seed) -> Vec<Finalist> {
    let rows = standings.rows.iter().filter(|row| row.rank <= top);
    let mut finalists: Vec<_> = rows
        .map(|row| Finalist { rank: row.rank, profile: roster.entries[row.index].clone() })
        .collect();
    finalists.sort_by_cached_key(|finalist| {
        (finalist.rank, seed.secret(&format!("lot of {}", finalist.profile.entry), 0))
    });
    finalists
}

/// Hands out boards that nobody has played.
struct FreshBoards {
    game: GameRef,
    seed: Seed,
    next_round: u32,
    used: HashSet<String>,
}

impl FreshBoards {
    /// Games that no longer count may have been published, so their boards are used too.
    fn besides(log: &RunLog, seed: Seed) -> Result<Self, RunError> {
        let mut used = HashSet::new();
        log.for_each_game(|_, game: StoredGame| {
            used.insert(board_of(&game.record.start));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Self { game: log.header.game(), seed: seed.derive("finals", 0), next_round: 0, used })
    }

    fn next(&mut self, size: Option<i32>) -> Result<Start, RunError> {
        for _ in 0..MOST_TRIES {
            let start =
                self.game.competition_start(self.seed, self.next_round, size).map_err(Refused)?;
            self.next_round += 1;
            if self.used.insert(board_of(&start)) {
                return Ok(start);
            }
        }
        Err(Refused(format!(
            "{} has too few boards left that the run did not use; give the finals or the run fewer --rounds",
            self.game.title
        )))
    }
}

/// A board of a given size is made from the seed. Any other is the same whatever the seed.
fn board_of(start: &Start) -> String {
    let seed = start.position().is_none().then(|| start.seed());
    format!("{seed:?} {:?}", start.flags())
}
