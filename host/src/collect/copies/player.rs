//! All whose moves are compared: entries, earlier terms' entries, built-ins and starters.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::arena::{Arena, Entry};
use crate::build::NewProject;
use crate::build::template::NAME;
use crate::collect::tree::Tree;
use crate::entry::manifest::{self, Row};
use crate::entry::{Candidate, Collected, Origin};
use crate::kit;
use crate::languages::{self, Purpose};
use crate::model::{Blame, EntryId, GameRef, HostError};
use crate::support::digest::Digest;
use crate::support::files::{self, FileError, InFile};

/// Some code that may be able to play.
pub(super) struct Player {
    pub owner: Owner,
    /// The same for the same code, whoever owns it.
    pub key: String,
    code: Code,
}

/// Whose code it is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    /// The class's row with this index.
    Row(usize),
    Earlier(EntryId),
    Builtin(&'static str),
    Starter,
}

enum Code {
    Collected(Box<Collected>, Purpose),
    Builtin(&'static str),
    Starter(NewProject),
    HandedOut(Box<Candidate>, Purpose),
}

impl Player {
    /// Each version of a row in the collection at `root`, for each purpose that it has a class for.
    pub fn of_row(row: &Row, root: &Path, owner: &Owner) -> Vec<Self> {
        let mut players = Vec::new();
        for artifact in row.artifacts() {
            let collected = Collected {
                folder: root.join(manifest::folder_name(&row.entry)),
                id: row.entry.clone(),
                commit: None,
                artifact: Ok(artifact.clone()),
                held: None,
                decision: None,
                late_work: Vec::new(),
            };
            let mut purposes = vec![Purpose::Competition];
            if languages::kind_of_any(artifact.file.as_ref()).has_classes {
                purposes.push(Purpose::Assignment);
            }
            players.extend(purposes.into_iter().map(|purpose| Self {
                owner: owner.clone(),
                key: format!("{} {}", artifact.sha256, u8::from(purpose == Purpose::Assignment)),
                code: Code::Collected(collected.clone().into(), purpose),
            }));
        }
        players
    }

    pub fn builtins(game: GameRef) -> impl Iterator<Item = Self> {
        game.description().builtins.iter().map(|builtin| Self {
            owner: Owner::Builtin(builtin.id),
            key: format!("{} {}", builtin.id, builtin.revision),
            code: Code::Builtin(builtin.id),
        })
    }

    /// The staff's own starter, for each purpose that it can play for. There must be one.
    pub fn handed_out(arena: &Arena, path: &Path) -> Result<Vec<Self>, HostError> {
        let [candidate] = Candidate::each(arena.game(), [path])?;
        let (mut players, mut why_not) = (Vec::new(), String::new());
        for purpose in [Purpose::Competition, Purpose::Assignment] {
            match arena.admit_for(purpose, &candidate, Duration::MAX) {
                Ok(Entry { profile, class, .. }) => players.push(Self {
                    owner: Owner::Starter,
                    key: format!(
                        "{} {}",
                        profile.revision,
                        class.map(|it| it.name).unwrap_or_default()
                    ),
                    code: Code::HandedOut(candidate.clone().into(), purpose),
                }),
                Err(blame) => why_not = blame.of_entry()?.to_string(),
            }
        }
        if players.is_empty() {
            return Err(FileError::new(path, format!("this starter cannot play: {why_not}")).into());
        }
        Ok(players)
    }

    /// A starter that was found in the class's repositories, and that may not be able to play.
    pub fn found(tree: &Tree) -> [Self; 2] {
        let origin = Origin::Project(tree.root().into());
        let candidate = Candidate { id: EntryId::new(manifest::STARTER), origin };
        [Purpose::Competition, Purpose::Assignment].map(|purpose| Self {
            owner: Owner::Starter,
            key: format!("{} {}", tree.digest(), u8::from(purpose == Purpose::Assignment)),
            code: Code::HandedOut(candidate.clone().into(), purpose),
        })
    }

    /// Joust's starters in the languages that any of `suspects` may be written in.
    pub fn starters(game: GameRef, suspects: &[&Self]) -> Result<Vec<Self>, HostError> {
        let extensions: HashSet<_> = suspects.iter().flat_map(|it| it.extensions()).collect();
        let is_used = |path: &str| {
            Path::new(path).extension().is_some_and(|extension| extensions.contains(extension))
        };
        let projects = kit::starters(game)?.into_iter();
        let used = projects.filter(|it| is_used(&it.strategy.0) || is_used(&it.artifact));
        let player = |project: NewProject| Self {
            owner: Owner::Starter,
            key: Digest::of([&project.strategy.0, &project.strategy.1]).hex(32),
            code: Code::Starter(project),
        };
        Ok(used.map(player).collect())
    }

    /// Its entry, unless it cannot play or is only the class that competes over again.
    pub fn admit(&self, arena: &Arena) -> Result<Option<Entry>, HostError> {
        let admit = |id: &EntryId, origin, purpose| match arena.admit_for(
            purpose,
            &Candidate { id: id.clone(), origin },
            Duration::MAX,
        ) {
            Ok(entry) => Ok(Some(entry)),
            Err(Blame::Entry(_)) => Ok(None),
            Err(Blame::Host(error)) => Err(error),
        };
        match &self.code {
            Code::Builtin(id) => Ok(Entry::house(arena.game(), id)),
            Code::Collected(it, purpose) => {
                let admit = |purpose| admit(&it.id, Origin::Collected(it.clone()), purpose);
                let class =
                    |entry: &Option<Entry>| Some(entry.as_ref()?.class.as_ref()?.name.clone());
                let entry = admit(*purpose)?;
                let is_repeat = *purpose == Purpose::Assignment
                    && class(&entry) == class(&admit(Purpose::Competition)?);
                Ok(entry.filter(|_| !is_repeat))
            }
            Code::HandedOut(it, purpose) => admit(&it.id, it.origin.clone(), *purpose),
            Code::Starter(project) => {
                let folder = tempfile::tempdir().in_file(&std::env::temp_dir())?;
                for (path, text) in [&project.strategy].into_iter().chain(&project.others) {
                    let path = folder.path().join(path);
                    files::make_folder(&path.with_file_name(""))?;
                    files::write(&path, text.replace(NAME, manifest::STARTER))?;
                }
                let origin = Origin::Project(folder.path().into());
                admit(&EntryId::new(manifest::STARTER), origin, Purpose::Competition)
            }
        }
    }

    /// How the names of its sources end, or that of its file if it came without any.
    fn extensions(&self) -> Vec<OsString> {
        let Code::Collected(collected, _) = &self.code else { return Vec::new() };
        let Ok(artifact) = &collected.artifact else { return Vec::new() };
        let sources = artifact.sources.as_ref().and_then(|file| {
            let mut archive = tar::Archive::new(File::open(collected.folder.join(file)).ok()?);
            archive.entries().ok()?.map(|item| Some(item.ok()?.path().ok()?.into())).collect()
        });
        let paths: Vec<PathBuf> = sources.unwrap_or_else(|| vec![artifact.file.as_ref().into()]);
        paths.iter().filter_map(|path| Some(path.extension()?.into())).collect()
    }
}
