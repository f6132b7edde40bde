//! Sorts players into groups that make the same moves, on boards that nobody has seen.
//!
//! Everyone plays the same two games against the weakest built-in. Those who agree with someone play
//! twice as many, and so on. Nobody plays anybody else, so the cost grows only with the class.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use super::player::{Owner, Player};
use crate::arena::{Arena, Entry, Next, Pairing, Sequence, parallel};
use crate::collect::collection::{Progress, Stage};
use crate::entry::manifest::{Trivial, WORK_FOLDER};
use crate::games::versioned::{self, Format, Stamped};
use crate::model::{Code, FaultKind, HostError, Limits, Record, Seat, Seed};
use crate::support::digest::Digest;
use crate::support::files::FileError;

const FORMAT: Format = Format { name: "joust-moves", newest: 1 };
const FILE_NAME: &str = "moves.json";

/// Players are alike once they agree in so many games, and so many moves of their own,
const ENOUGH: (usize, u32) = (4, 500);
/// or else in this many games.
const MOST_GAMES: usize = 64;
/// Agreement shows nothing unless they choose another action than their last at least this often.
const FEWEST_CHANGES: u32 = 20;

/// Players that made the same moves. They have several owners, and one is in the class.
pub(super) struct Group {
    /// Indices, in order.
    pub members: Vec<usize>,
    /// Why those moves show nothing, if they do not.
    pub trivial: Option<Trivial>,
}

/// Plays the games, and remembers them in the collection's folder.
pub(super) struct Prober<'a> {
    arena: &'a Arena,
    path: PathBuf,
    on_progress: Progress<'a>,
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
struct Memory {
    seed: Seed,
    limits: Limits,
    /// The revision of the built-in that everyone played.
    opponent: u32,
    /// By each player's key. One that cannot play has no games.
    games: BTreeMap<String, Vec<Trace>>,
}

/// What is compared of one game.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Trace {
    /// The hash of all actions. A game that the player ran out of time in has none, and is its last.
    actions: Option<String>,
    /// How many were the player's.
    moves: u32,
    /// How many of those differed from its last.
    changes: u32,
    forfeited: bool,
}

impl<'a> Prober<'a> {
    /// For the collection in `out`.
    pub fn open(arena: &'a Arena, out: &Path, on_progress: Progress<'a>) -> Self {
        let (game, path) = (arena.game(), out.join(WORK_FOLDER).join(FILE_NAME));
        let (limits, opponent) = (arena.limits(), game.builtins[0].revision);
        let stored = FORMAT.read::<Stamped<Memory>>(&path).unwrap_or_else(|error| {
            log::warn!("{error}; all moves are compared anew");
            None
        });
        let stored = stored.filter(|file| file.stamp == FORMAT.stamp(game)).map(|it| it.contents);
        let memory = stored
            .filter(|memory| (memory.limits, memory.opponent) == (limits, opponent))
            .unwrap_or(Memory { seed: Seed::random(), limits, opponent, games: BTreeMap::new() });
        Self { arena, path, on_progress, memory }
    }

    /// The groups among `players`. Games that are remembered are not played again.
    pub fn groups(&mut self, players: &[Player]) -> Result<Vec<Group>, HostError> {
        let is_of_interest = |members: &[usize]| {
            let owners = || members.iter().map(|&index| &players[index].owner);
            owners().any(|owner| matches!(owner, Owner::Row(_)))
                && owners().any(|owner| *owner != players[members[0]].owner)
        };
        let (mut open, mut groups): (Vec<_>, _) = ((0..players.len()).collect(), Vec::new());
        let mut games = 1;
        while is_of_interest(&open) {
            games *= 2;
            self.play_up_to(games, open.iter().map(|&index| &players[index]))?;
            let mut by_moves: BTreeMap<&[Trace], Vec<usize>> = BTreeMap::new();
            for index in open.drain(..) {
                let traces = self.traces(&players[index]);
                by_moves.entry(&traces[..games.min(traces.len())]).or_default().push(index);
            }
            for (traces, members) in by_moves {
                if traces.is_empty() || !is_of_interest(&members) {
                    continue;
                }
                let moves: u32 = traces.iter().map(|trace| trace.moves).sum();
                if (games >= ENOUGH.0 && moves >= ENOUGH.1)
                    || games >= MOST_GAMES
                    || is_over(traces)
                {
                    groups.push(Group { members, trivial: triviality(traces) });
                } else {
                    open.extend(members);
                }
            }
        }
        Ok(groups)
    }

    /// Whether it has been seen to play.
    pub fn can_play(&self, player: &Player) -> bool {
        !self.traces(player).is_empty()
    }

    /// Forgets everyone else's games.
    pub fn keep_only(&mut self, players: &[Player]) -> Result<(), FileError> {
        let (keys, before): (HashSet<_>, _) =
            (players.iter().map(|player| &player.key).collect(), self.memory.games.len());
        self.memory.games.retain(|key, _| keys.contains(key));
        if self.memory.games.len() == before { Ok(()) } else { self.save() }
    }

    fn traces(&self, player: &Player) -> &[Trace] {
        self.memory.games.get(&player.key).map_or(&[], Vec::as_slice)
    }

    fn save(&self) -> Result<(), FileError> {
        versioned::write(&self.path, &FORMAT.stamped(self.arena.game(), &self.memory))
    }

    fn play_up_to<'p>(
        &mut self,
        games: usize,
        players: impl Iterator<Item = &'p Player>,
    ) -> Result<(), HostError> {
        let mut keys = HashSet::new();
        let lacks_games = |player: &&Player| {
            let traces = self.memory.games.get(&player.key);
            traces.is_none_or(|traces| traces.len() < games && !is_over(traces))
        };
        let due: Vec<_> = players.filter(lacks_games).filter(|it| keys.insert(&it.key)).collect();
        if due.is_empty() {
            return Ok(());
        }
        let count = |player: &Player| games - self.traces(player).len();
        let (all, done) = (due.iter().map(|player| count(player)).sum(), AtomicUsize::new(0));
        (self.on_progress)(Stage::Comparing, 0, all);
        let played = parallel::map(self.arena.jobs(), due.len(), &|index| {
            let (player, count) = (due[index], count(due[index]));
            let traces = match player.admit(self.arena) {
                Ok(Some(entry)) => Some(self.play(&entry, games - count, count)?),
                Ok(None) => Some(Vec::new()),
                Err(error) if player.owner == Owner::Starter => {
                    log::warn!("nobody's moves are compared with one of the starters: {error}");
                    None
                }
                Err(error) => return Err(error),
            };
            let before = done.fetch_add(count, Ordering::Relaxed);
            (self.on_progress)(Stage::Comparing, before + count, all);
            Ok(traces)
        })?;
        for (player, traces) in due.into_iter().zip(played) {
            if let Some(traces) = traces {
                self.memory.games.entry(player.key.clone()).or_default().extend(traces);
            }
        }
        Ok(self.save()?)
    }

    /// Plays `count` games from number `first` on. They alternate the seats, and go through the sizes.
    fn play(&self, entry: &Entry, first: usize, count: usize) -> Result<Vec<Trace>, HostError> {
        let game = self.arena.game();
        let opponent = Entry::house(game, game.builtins[0].id)
            .ok_or_else(|| HostError::Bug("a game's first built-in is missing".into()))?;
        let seat = |nth: usize| Seat::BOTH[(first + nth) % 2];
        let pairing = |nth: usize| {
            let number = first + nth;
            let size = game.sizes.iter().cycle().nth(number / 2).copied();
            // A competition's first round has no opening.
            let start = game.competition_start(self.memory.seed, (number + 1) as u32, size);
            let entries = seat(nth).arrange(entry, &opponent);
            Ok(Pairing { start: start.map_err(HostError::Bug)?, entries })
        };
        log::info!("trying the moves of {}", entry.profile.entry);
        let mut traces = Vec::new();
        self.arena.play_all(Sequence::InOrder, count, pairing, |nth, record| {
            traces.push(Trace::of(&record, seat(nth)));
            Ok::<_, HostError>(Next::stop_if(is_over(&traces)))
        })?;
        Ok(traces)
    }
}

impl Trace {
    fn of(record: &Record, seat: Seat) -> Self {
        let fault = record.outcome.fault_of(seat);
        if fault.is_some_and(|fault| fault.kind == FaultKind::Timeout) {
            return Self { forfeited: true, ..Self::default() };
        }
        let (mut game, mut own) = (record.start.new_match(), Vec::new());
        for &code in &record.actions {
            own.extend((game.to_act() == Some(seat)).then_some(code));
            if game.act(code).is_ok() {
                game.advance();
            }
        }
        // The hash is stored, so it must not depend on how wide the host's type for an action is.
        let bytes = |&code: &Code| match u16::try_from(code) {
            Ok(short) => short.to_le_bytes().to_vec(),
            Err(_) => u64::from(code).to_le_bytes().to_vec(),
        };
        Self {
            actions: Some(Digest::of(record.actions.iter().map(bytes)).hex(16)),
            moves: own.len() as u32,
            changes: own.windows(2).filter(|pair| pair[0] != pair[1]).count() as u32,
            forfeited: fault.is_some(),
        }
    }
}

/// Whether a player with these games plays no more.
fn is_over(traces: &[Trace]) -> bool {
    traces.last().is_none_or(|last| last.actions.is_none())
}

fn triviality(traces: &[Trace]) -> Option<Trivial> {
    let has_forfeited = traces.iter().any(|trace| trace.forfeited);
    let changes: u32 = traces.iter().map(|trace| trace.changes).sum();
    // Honest entries often begin alike, and meet the same pitfall.
    let shows_nothing = changes < FEWEST_CHANGES || traces.iter().all(|trace| trace.forfeited);
    shows_nothing.then_some(if has_forfeited { Trivial::Forfeits } else { Trivial::Idle })
}
