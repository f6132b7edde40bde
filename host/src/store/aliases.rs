//! The names under which entries are published: `aliases.json` in a run's folder.
//!
//! An alias is drawn at random and then kept, so the file is the only link between it and an id.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::path::Path;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::side_file::ALIASES;
use super::{Roster, RunLog, Submissions};
use crate::model::{EntryId, GameRef};
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

const QUALITIES: &str = "Agile Alpine Amber Arctic Astral Autumn Azure Blazing Bold Brave Breezy \
    Bright Brisk Bronze Calm Candid Cheery Clever Coastal Cobalt Copper Cosmic Crimson Crystal \
    Curious Dapper Daring Dashing Deft Eager Electric Fabled Fearless Festive Frosty Gallant Gentle \
    Gilded Gleaming Golden Grand Hardy Honest Humble Indigo Jolly Jovial Keen Lively Loyal Lucky \
    Lunar Marble Mellow Merry Mighty Misty Modest Nimble Noble Patient Placid Plucky Polar Proud \
    Quiet Radiant Rapid Regal Roving Rustic Scarlet Serene Silver Sleek Snowy Solar Spry Stately \
    Steady Stellar Stormy Sturdy Sunny Swift Tidal Tranquil Trusty Valiant Velvet Vivid Wise Witty \
    Zesty";

const ANIMALS: &str = "Albatross Alpaca Antelope Armadillo Avocet Axolotl Badger Beluga Bison \
    Bobcat Caracal Caribou Cheetah Chipmunk Condor Cormorant Coyote Cricket Curlew Dingo Dolphin \
    Dragonfly Eagle Egret Ermine Falcon Ferret Firefly Flamingo Gannet Gazelle Gecko Giraffe \
    Grouse Hedgehog Heron Ibex Ibis Iguana Impala Jaguar Kestrel Kingfisher Koala Lapwing Lemur \
    Leopard Llama Lobster Lynx Macaw Magpie Mallard Manatee Mantis Marmot Meerkat Mongoose Moose \
    Narwhal Nautilus Ocelot Octopus Okapi Orca Oriole Oryx Osprey Ostrich Otter Pangolin Parrot \
    Pelican Penguin Petrel Platypus Plover Puffin Puma Quail Quokka Reindeer Sandpiper Seahorse \
    Sparrow Stoat Stork Tapir Tiger Toucan Turtle Wallaby Walrus Wombat";

/// After so many draws that are taken, a number is added.
const PLAIN_DRAWS: usize = 100;

/// Each entry's alias.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aliases {
    /// An entry that leaves keeps its alias, so that nobody else is taken for it.
    aliases: BTreeMap<EntryId, EntryId>,
    #[serde(skip)]
    staff: HashSet<EntryId>,
}

impl Aliases {
    /// The aliases of a stored run. Entries that have none get one, which is stored with the run.
    pub fn assign(log: &RunLog) -> Result<Self, FileError> {
        let folder = log.folder();
        // Two commands must not each draw, and publish, another alias for one newcomer. A disk
        // that has no locks is no reason to publish nothing.
        let _lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        let stored = Self::read(folder)?;
        let mut aliases = stored.clone();
        if let Some(roster) = &log.roster {
            aliases.complete(roster, &Submissions::read(folder)?).in_file(folder)?;
        }
        if aliases.aliases != stored.aliases {
            ALIASES.write(log.header.game(), folder, &aliases)?;
        }
        Ok(aliases)
    }

    /// Forgets each alias that the roster gave and no longer gives, so that a random one follows.
    /// The run in `folder` must not have stored the `new` submissions yet.
    pub fn forget_withdrawn(
        game: GameRef,
        folder: &Path,
        new: &Submissions,
    ) -> Result<(), FileError> {
        // Damaged submissions are about to be replaced.
        let old = Submissions::read(folder).unwrap_or_default();
        let was_withdrawn =
            |id: &&EntryId| old.alias_of(id).is_some() && new.alias_of(id).is_none();
        let withdrawn: Vec<_> = new.entries.keys().filter(was_withdrawn).collect();
        if withdrawn.is_empty() || !Self::exist_in(folder) {
            return Ok(());
        }
        let mut stored = Self::read(folder)?;
        stored.aliases.retain(|id, _| !withdrawn.contains(&id));
        ALIASES.write(game, folder, &stored)
    }

    /// Whether the run in `folder` has ever been given aliases.
    pub fn exist_in(folder: &Path) -> bool {
        ALIASES.path_in(folder).exists()
    }

    /// The name under which an entry is published. Staff have nothing to hide, and keep their ids.
    pub fn of(&self, id: &EntryId) -> EntryId {
        if self.staff.contains(id) {
            return id.clone();
        }
        self.aliases.get(id).cloned().unwrap_or_else(|| EntryId::new("Unknown Entry"))
    }

    /// An alias as it is compared with others, and as its page is called.
    pub fn plain(alias: &str) -> String {
        alias.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase()
    }

    /// Gives the run in `folder` the aliases of the one in `source`, unless it has its own.
    pub fn inherit(game: GameRef, folder: &Path, source: &Path) -> Result<(), FileError> {
        if Self::exist_in(folder) || !Self::exist_in(source) {
            return Ok(());
        }
        ALIASES.write(game, folder, &Self::read(source)?)
    }

    /// The alias that an entry has been given, if it has.
    pub fn get(&self, id: &EntryId) -> Option<&EntryId> {
        self.aliases.get(id)
    }

    /// Those that the run in `folder` has given so far.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let stored: Self = ALIASES.read(folder)?;
        let mut seen = HashSet::new();
        match stored.aliases.values().find(|alias| !seen.insert(Self::plain(alias))) {
            Some(alias) => {
                let cause = format!("two entries are called {alias}");
                Err(ALIASES.advise(FileError::new(&ALIASES.path_in(folder), cause)))
            }
            None => Ok(stored),
        }
    }

    fn complete(&mut self, roster: &Roster, submissions: &Submissions) -> Result<(), String> {
        self.staff = roster.staff.iter().cloned().collect();
        let ids: HashSet<String> = roster.ids().map(|id| Self::plain(id)).collect();
        let students = || roster.ids().filter(|&id| !roster.staff.contains(id));

        let mut supplied = HashMap::new();
        for id in students() {
            let Some(alias) = submissions.alias_of(id) else { continue };
            let (alias, advice) =
                (Label::name(alias), "change it there, and collect and run again");
            if ids.contains(&Self::plain(&alias)) {
                return Err(format!(
                    "the roster gives {id} the alias {alias}, which is an id; {advice}"
                ));
            }
            if let Some(other) = supplied.insert(Self::plain(&alias), id) {
                return Err(format!(
                    "the roster gives {other} and {id} one alias, {alias}; {advice}"
                ));
            }
            self.aliases.insert(id.clone(), EntryId::new(&alias));
        }
        // Whoever had a name that is now another's, or has none after an edit, gets a new one.
        self.aliases.retain(|id, alias| {
            let alias = Self::plain(alias);
            let is_own = supplied.get(&alias).is_none_or(|&owner| owner == id);
            is_own && !ids.contains(&alias) && !alias.is_empty()
        });

        let mut taken = ids;
        taken.extend(self.aliases.values().map(|alias| Self::plain(alias)));
        let words = [QUALITIES, ANIMALS].map(|list| list.split_whitespace().collect::<Vec<_>>());
        for id in students() {
            self.aliases.entry(id.clone()).or_insert_with(|| draw(&words, &mut taken));
        }
        Ok(())
    }
}

fn draw(words: &[Vec<&str>; 2], taken: &mut HashSet<String>) -> EntryId {
    let word = |list: &Vec<&str>| list.choose(&mut rand::rng()).copied().unwrap_or("").to_owned();
    let mut draws = 0;
    loop {
        let name = words.each_ref().map(word).join(" ");
        let alias = if draws < PLAIN_DRAWS { name } else { format!("{name} {draws}") };
        if taken.insert(Aliases::plain(&alias)) {
            return EntryId::new(&alias);
        }
        draws += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_another_alias_when_the_words_run_out() {
        let (words, mut taken) = ([vec!["Calm"], vec!["Ibis", "Orca"]], HashSet::new());
        let drawn: HashSet<_> = (0..9).map(|_| draw(&words, &mut taken)).collect();
        assert_eq!(drawn.len(), 9);
    }
}
