//! What defines a run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Prizes;
use crate::entry::{Known, Profile, Rejection, Source};
use crate::model::{EntryId, Limits, Seed};
use crate::support::digest::Digest;
use crate::support::is_default;
use crate::support::text::Label;

/// The most rounds that a run can have.
pub const MOST_ROUNDS: u32 = 100_000;

/// What stays the same for the whole life of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The seed from which every start derives.
    pub seed: Seed,
    /// The board sizes, smallest first. A game with one board has none.
    pub sizes: Vec<i32>,
    /// The limits of every game.
    pub limits: Limits,
    /// The share of the pairings that this folder plays, unless it plays them all.
    pub shard: Option<Shard>,
}

impl Settings {
    /// The first setting in which `other` differs, as the flag with this run's value and the other's.
    pub fn difference(&self, other: &Self) -> Option<[String; 2]> {
        self.flags()
            .into_iter()
            .zip(other.flags())
            .find(|(own, other)| own != other)
            .map(Into::into)
    }

    fn flags(&self) -> [String; 5] {
        let sizes: Vec<_> = self.sizes.iter().map(ToString::to_string).collect();
        [
            format!("--seed {}", self.seed),
            format!("--sizes {}", sizes.join(",")),
            format!("--cpu-limit {}", self.limits.cpu().as_secs_f64()),
            format!("--memory-limit {}", self.limits.memory_mib),
            self.shard.map_or_else(|| "no --shard".into(), |shard| format!("--shard {shard}")),
        ]
    }
}

/// What may change each time a run is resumed. The latest roster decides which games count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// How many starts each pair plays on each size.
    pub rounds: u32,
    /// Whether printing disqualifies.
    pub no_printing: bool,
    /// The entries that take no rank, prize or credit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub staff: BTreeSet<EntryId>,
    /// Whether the other entries play the staff alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gauntlet: bool,
    /// Those who were disqualified by hand. They stay so if they leave and come back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disqualified: BTreeSet<EntryId>,
    /// The prizes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub policy: Prizes,
    /// The competition's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: Option<Label>,
    /// The path of a course's own game. It is only ever printed, in the commands that play a game again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub game: Option<Source>,
    /// The entries, staff included, in the order of their ids.
    pub entries: Vec<Profile>,
    /// The files that could not play.
    pub rejected: Vec<Rejection>,
    /// Where those were, so that each has the same id once it is mended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejected_sources: BTreeMap<EntryId, Source>,
    /// Why each of those who play is held, if they are. A [`Rejection`] says so itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: BTreeMap<EntryId, Label>,
    /// The entries whose name is the message of a panic.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nameless: BTreeSet<EntryId>,
}

impl Roster {
    /// The index of the entry with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.entries.binary_search_by(|profile| (*profile.entry).cmp(id)).ok()
    }

    /// The id of everyone who was named, whether or not they can play.
    pub fn ids(&self) -> impl Iterator<Item = &EntryId> {
        self.entries.iter().map(|one| &one.entry).chain(self.rejected.iter().map(|one| &one.entry))
    }

    /// Everyone who was named, and where they were.
    pub(super) fn known(&self) -> impl Iterator<Item = Known> {
        let rejected = self.rejected_sources.clone().into_iter();
        let rejected = rejected.map(|(entry, source)| Known { entry, source });
        self.entries.iter().map(Known::from).chain(rejected)
    }

    /// The same with nobody in it, and no path.
    #[must_use]
    pub fn terms(&self) -> Self {
        let (entries, rejected, rejected_sources, held, nameless) = Default::default();
        Self { entries, rejected, rejected_sources, held, nameless, game: None, ..self.clone() }
    }

    /// Everyone who is held, with the reason: those who play, and then those who cannot.
    pub fn all_held(&self) -> impl Iterator<Item = (&EntryId, &Label)> {
        let unable = self.rejected.iter().filter(|one| one.held);
        self.held.iter().chain(unable.map(|one| (&one.entry, &one.reason)))
    }

    /// Takes in what another shard of the run knows, which may have started later: who cannot
    /// play, and who is held. A doubt in either stands.
    pub fn include(&mut self, other: &Self) {
        let by_id = |one: Rejection| (one.entry.clone(), one);
        let mut rejected: BTreeMap<_, _> = self.rejected.drain(..).map(by_id).collect();
        for new in &other.rejected {
            let is_news = rejected.get(&new.entry).is_none_or(|old| new.held && !old.held);
            if is_news && self.find(&new.entry).is_none() {
                rejected.insert(new.entry.clone(), new.clone());
                let source = other.rejected_sources.get(&new.entry);
                self.rejected_sources.extend(source.map(|it| (new.entry.clone(), it.clone())));
            }
        }
        self.rejected = rejected.into_values().collect();
        for (id, reason) in &other.held {
            self.held.entry(id.clone()).or_insert_with(|| reason.clone());
        }
    }

    /// Whether anyone is in it but built-ins and staff.
    pub fn has_class(&self) -> bool {
        !self.rejected.is_empty() || self.students().any(|profile| profile.source.is_path())
    }

    /// The entries that are not staff.
    pub fn students(&self) -> impl Iterator<Item = &Profile> {
        self.entries.iter().filter(|profile| !self.staff.contains(&profile.entry))
    }

    /// Whether it has terms without which an earlier Joust would give other standings.
    pub(super) fn has_terms(&self) -> bool {
        self.gauntlet
            || !self.staff.is_empty()
            || !self.disqualified.is_empty()
            || self.policy != Prizes::default()
    }

    /// The flags for the first of its terms in which `other` differs.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (
                (self.rounds, self.no_printing) != (other.rounds, other.no_printing),
                "--rounds or --no-printing",
            ),
            (self.staff != other.staff || self.gauntlet != other.gauntlet, "--staff or --gauntlet"),
            (self.disqualified != other.disqualified, "--disqualify"),
            (self.policy != other.policy, "--hall-of-fame or --extra-credit"),
            (self.title != other.title, "--title"),
        ];
        differences.into_iter().find(|&(differs, _)| differs).map(|(_, flags)| flags)
    }
}

/// One of several disjoint shares of a run's pairings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// Whether it is shard 1.
    pub fn is_first(self) -> bool {
        self.number == 1
    }

    /// The shard, out of as many as this one is, that plays two entries' games.
    ///
    /// It depends on their ids alone, so adding an entry moves no finished game to another shard.
    #[must_use]
    pub fn owner_of(self, first: &str, second: &str) -> Self {
        let digest = Digest::of([first, "\0", second]);
        Self { number: 1 + u32::from_le_bytes(digest.first()) % self.count, ..self }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('/')
            .and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match parsed {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("a shard is I/N with I from 1 to N, such as 3/16".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
