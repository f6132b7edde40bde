//! Which games a run has, and what each is called.

use crate::arena::{Isolation, Rerun};
use crate::entry::{Profile, Source};
use crate::model::{GameId, GameRef, Limits, Record, Revision, Start};
use crate::store::{Annulments, MOST_ROUNDS, Roster, RunLog, Settings, StoredGame};
use crate::support::digest::Digest;
use crate::support::files::{FileError, InFile};

/// The cross-table and the ratings grow with the square of this.
const MOST_ENTRIES: usize = 2000;

/// Fails if a run cannot have so many entries.
pub(super) fn check_size(entries: usize) -> Result<(), String> {
    if entries <= MOST_ENTRIES {
        return Ok(());
    }
    Err(format!(
        "a run has at most {MOST_ENTRIES} entries, not {entries}. The staff count too; split the \
         class, or leave some out"
    ))
}

/// Every game of a run: each pair of entries that meets plays each start from both seats.
#[derive(Debug)]
pub struct Schedule {
    /// What is played.
    pub game: GameRef,
    /// The run's settings.
    pub settings: Settings,
    /// The run's entries and rounds.
    pub roster: Roster,
    /// The games that count only once they have been played again.
    pub annulments: Annulments,
    /// For each entry of the roster.
    is_staff: Vec<bool>,
    /// The roster indices of the staff, in order.
    staff: Vec<usize>,
    /// Round by round and, within a round, size by size, so that more rounds only add to the end.
    starts: Vec<Start>,
}

/// One game's place in the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// The two entries' indices in the roster, the lower first.
    pub pair: [usize; 2],
    /// Which of their games it is. The lower entry has seat 0 in the even ones.
    pub number: usize,
}

impl Slot {
    /// The game from the start with this index, with these entries in its seats.
    pub fn of([first, second]: [usize; 2], start: usize) -> Self {
        let pair = [first.min(second), first.max(second)];
        Self { pair, number: 2 * start + usize::from(first > second) }
    }

    /// The roster index of the entry in each seat.
    pub fn seated(self) -> [usize; 2] {
        let [low, high] = self.pair;
        if self.number.is_multiple_of(2) { [low, high] } else { [high, low] }
    }
}

impl Schedule {
    /// The schedule, or why there can be none.
    pub fn new(game: GameRef, settings: Settings, roster: Roster) -> Result<Self, String> {
        if !(1..=MOST_ROUNDS).contains(&roster.rounds) {
            return Err(format!("a run has 1 to {MOST_ROUNDS} rounds, not {}", roster.rounds));
        }
        check_size(roster.entries.len())?;
        if !roster.entries.is_sorted_by(|a, b| a.entry < b.entry)
            || !settings.sizes.is_sorted_by(|a, b| a < b)
        {
            return Err("the entries or the sizes are not in order".into());
        }
        let starts = (0..roster.rounds)
            .flat_map(|round| game.starts_of_round(settings.seed, round, &settings.sizes));
        let starts = starts.collect::<Result<_, _>>()?;
        let (is_staff, staff) = staff_of(&roster);
        Ok(Self {
            game,
            is_staff,
            staff,
            settings,
            roster,
            annulments: Annulments::default(),
            starts,
        })
    }

    /// The schedule of a stored run's latest roster.
    pub fn of(log: &RunLog) -> Result<Self, FileError> {
        let roster = log.roster.clone().ok_or("it has no roster yet; run its command again");
        let schedule =
            Self::new(log.header.game(), log.header.settings.clone(), roster.in_file(log.path())?);
        Ok(Self { annulments: log.annulments.clone(), ..schedule.in_file(log.path())? })
    }

    /// The same starts for another roster with as many rounds.
    pub(super) fn for_roster(&self, roster: Roster) -> Self {
        let (is_staff, staff) = staff_of(&roster);
        Self {
            game: self.game,
            settings: self.settings.clone(),
            is_staff,
            staff,
            roster,
            annulments: Annulments::default(),
            starts: self.starts.clone(),
        }
    }

    /// Every pair of entries that this run, or this shard of it, plays.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let entries = &self.roster.entries;
        let is_ours = |&[low, high]: &[usize; 2]| {
            self.settings.shard.is_none_or(|shard| {
                shard.owner_of(&entries[low].entry, &entries[high].entry) == shard
            })
        };
        (0..entries.len())
            .flat_map(|own| self.opponents(own).map(move |other| [own, other]))
            .filter(|[low, high]| low < high)
            .filter(is_ours)
    }

    /// The same pairs, block by block. All `size` entries of a block meet one later entry, and then
    /// the next. The staff come first, since in a gauntlet they are the only block.
    pub(super) fn pairs_in_blocks(&self, size: usize) -> Vec<[usize; 2]> {
        let students = (0..self.is_staff.len()).filter(|&entry| !self.is_staff[entry]);
        let mut ranks = vec![0; self.is_staff.len()];
        for (rank, entry) in self.staff.iter().copied().chain(students).enumerate() {
            ranks[entry] = rank;
        }
        let mut pairs: Vec<_> = self.pairs().collect();
        pairs.sort_by_key(|pair| {
            let [one, other] = pair.map(|entry| ranks[entry]);
            (one.min(other) / size, one.max(other), one.min(other))
        });
        pairs
    }

    /// Those whom an entry meets, in order. All are roster indices.
    pub fn opponents(&self, entry: usize) -> impl Iterator<Item = usize> {
        // A student of a gauntlet need not go through the whole class.
        let (staff, everyone) = if self.roster.gauntlet && !self.is_staff[entry] {
            (&self.staff[..], 0..0)
        } else {
            (&[][..], 0..self.is_staff.len())
        };
        staff.iter().copied().chain(everyone).filter(move |&other| self.meets([entry, other]))
    }

    /// How many games each pair plays.
    pub fn games_per_pair(&self) -> usize {
        2 * self.starts.len()
    }

    /// How many games each pair plays in one round.
    pub fn games_per_round(&self) -> usize {
        2 * self.starts_per_round()
    }

    /// How many games the whole run has, in all its shards.
    pub fn total_games(&self) -> usize {
        let entries = self.roster.entries.len();
        let pairs = if self.roster.gauntlet {
            let students = self.roster.students().count();
            students * (entries - students)
        } else {
            entries * entries.saturating_sub(1) / 2
        };
        pairs * self.games_per_pair()
    }

    /// How to play one of the run's games again.
    pub fn rerun<'a>(
        &'a self,
        sources: [&'a Source; 2],
        revisions: [&'a Revision; 2],
        unconfined: bool,
    ) -> Rerun<'a> {
        Rerun {
            sources,
            revisions: Some(revisions),
            stored_game: self.roster.game.as_ref(),
            limits: self.settings.limits,
            isolation: if unconfined { Isolation::Unconfined } else { Isolation::Confined },
        }
    }

    /// Where a game starts.
    pub fn start(&self, slot: Slot) -> &Start {
        &self.starts[slot.number / 2]
    }

    /// Who sits in each seat of a game.
    pub fn profiles(&self, slot: Slot) -> [&Profile; 2] {
        slot.seated().map(|index| &self.roster.entries[index])
    }

    /// A game's id: a hash of all that decides how it goes.
    ///
    /// Stored runs and published links hold these ids, so the text that is hashed never changes. A
    /// new setting may be appended to it only where it differs from what release 1 did.
    pub fn game_id(&self, slot: Slot) -> GameId {
        let (game, rules) = (self.game, self.game.rules_version);
        let Limits { cpu_ms, memory_mib } = self.settings.limits;
        let start = serde_json::to_string(self.start(slot)).unwrap_or_default();
        let players = self.profiles(slot).map(|profile| [&*profile.entry, &*profile.revision]);
        let players = serde_json::to_string(&players).unwrap_or_default();
        let limits = format!(r#"{{"cpu_ms":{cpu_ms},"memory_mib":{memory_mib}}}"#);
        GameId::new(
            &Digest::of([format!(r#"["{game}",{rules},{limits},{start},{players}]"#)]).hex(16),
        )
    }

    /// The game in `slot` as the log stores it.
    pub fn stored(&self, slot: Slot, record: Record) -> StoredGame {
        let id = self.game_id(slot);
        StoredGame {
            attempt: self.annulments.attempt(&id),
            unconfined: false,
            id,
            round: (slot.number / 2 / self.starts_per_round()) as u32,
            revisions: self.profiles(slot).map(|profile| profile.revision.clone()),
            record,
        }
    }

    /// Where a stored game belongs, unless an entry has changed or left, its pair no longer
    /// meets, its round was dropped, or it was annulled.
    pub fn slot_of(&self, game: &StoredGame) -> Option<Slot> {
        let current = |seat: usize| {
            let index = self.roster.find(&game.record.players[seat].entry)?;
            (self.roster.entries[index].revision == game.revisions[seat]).then_some(index)
        };
        let (first, second) = (current(0)?, current(1)?);
        let size = match game.record.start.size() {
            Some(size) => self.settings.sizes.binary_search(&size).ok()?,
            None => 0,
        };
        let start = game.round as usize * self.starts_per_round() + size;
        let slot = Slot::of([first, second], start);
        let fits = self.meets(slot.pair) && self.starts.get(start) == Some(&game.record.start);
        if fits && !self.annulments.covers(game) { Some(slot) } else { None }
    }

    fn meets(&self, [first, second]: [usize; 2]) -> bool {
        first != second && (!self.roster.gauntlet || self.is_staff[first] != self.is_staff[second])
    }

    fn starts_per_round(&self) -> usize {
        self.settings.sizes.len().max(1)
    }
}

/// Whether each entry is of the staff, and the indices of those that are.
fn staff_of(roster: &Roster) -> (Vec<bool>, Vec<usize>) {
    let is_staff = roster.entries.iter().map(|profile| roster.staff.contains(&profile.entry));
    (is_staff.collect(), roster.staff.iter().filter_map(|id| roster.find(id)).collect())
}
