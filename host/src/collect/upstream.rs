//! A student's repository, on a server or on this machine, and the branches that it has.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::{fs, io};

use super::error::{Attempt, SubmissionError};
use super::git::{Formats, Git};
use super::item::Item;
use super::tree::Tree;
use crate::model::{Blame, Commit};
use crate::support::text::Label;

/// All that is copied of a repository on this machine: not its hooks, nor what it borrows.
const HISTORY: [&str; 7] =
    ["HEAD", "config", "objects", "packed-refs", "refs", "reftable", "shallow"];

/// How git and the usual servers say that a repository does not exist. One who can write these
/// words can only make their own work missing.
const NOT_FOUND: [&str; 6] = [
    "' not found",
    "repository not found",
    "does not appear to be a git repository",
    "could not be found",
    "repository does not exist",
    "repository not exported",
];

/// How many other branches are searched for newer work.
const MOST_BRANCHES: usize = 50;

/// Where commits come from.
#[derive(Debug)]
pub(super) enum Upstream {
    Url(String),
    /// The `.git` folder of a clone, or a bare repository.
    Folder(Item),
}

/// An upstream that git may be pointed at.
pub(super) struct Remote<'a> {
    pub address: OsString,
    git: Git<'a>,
    /// A bare repository with a folder's history, and nothing that git would obey.
    copy: Option<(Tree, Formats)>,
}

/// The newest commit of each branch.
#[derive(Debug)]
pub(super) struct Branches {
    /// That of the branch that was asked for, or else of the default branch.
    pub taken: Commit,
    /// The branches that are at another commit.
    pub others: Vec<(Label, Commit)>,
}

/// Why a look found no commit to take.
#[derive(Debug, thiserror::Error)]
pub(super) enum FetchError {
    #[error("its repository has no commits")]
    Empty,
    #[error("its repository has no branch {0}")]
    NoBranch(Label),
    #[error("its repository has several branches and no default")]
    NoDefault,
    #[error("its repository does not exist ({0})")]
    NotFound(Label),
    #[error("its repository is damaged ({0})")]
    Damaged(Label),
    #[error("{0}")]
    Refused(SubmissionError),
    #[error("its repository could not be reached ({0})")]
    Unreachable(Label),
}

impl FetchError {
    pub fn unreachable(why: impl Display) -> Self {
        Self::Unreachable(Label::new(&why.to_string()))
    }

    /// What was seen, without the conclusion.
    pub fn cause(&self) -> Label {
        match self {
            Self::NotFound(cause) | Self::Damaged(cause) | Self::Unreachable(cause) => {
                cause.clone()
            }
            other => Label::new(&other.to_string()),
        }
    }
}

impl From<SubmissionError> for FetchError {
    fn from(error: SubmissionError) -> Self {
        match error {
            SubmissionError::Git(why) => Self::Unreachable(why),
            SubmissionError::Slow(_) | SubmissionError::Unreadable(..) => Self::unreachable(error),
            _ if error.is_doubt() => Self::unreachable(error),
            _ => Self::Refused(error),
        }
    }
}

impl Upstream {
    /// The repository that a folder is, or is a clone of.
    pub fn in_folder(folder: &Item) -> io::Result<Option<Self>> {
        let children =
            |item: &Item| if item.is_folder() { item.children() } else { Ok(BTreeMap::new()) };
        let repository = children(folder)?.remove(".git").unwrap_or_else(|| folder.clone());
        let parts = children(&repository)?;
        let is_one = parts.contains_key("HEAD") && parts.contains_key("objects");
        Ok(is_one.then_some(Self::Folder(repository)))
    }

    /// `git` must be in an empty repository.
    pub fn open<'a>(&self, git: Git<'a>) -> Attempt<Remote<'a>> {
        let folder = match self {
            Self::Url(url) => return Ok(Remote { address: url.into(), git, copy: None }),
            Self::Folder(folder) => folder,
        };
        let mut copy = Tree::new_in(git.scratch)?;
        let parts =
            folder.children().map_err(|error| SubmissionError::unreadable(".git", error))?;
        for (name, part) in parts.iter().filter(|(name, _)| HISTORY.contains(&name.as_str())) {
            // This is where one repository can borrow from another, such as a rival's.
            part.copy(&mut copy, name.as_ref(), |path| path.starts_with("objects/info"))?;
        }
        let is_misplaced = |path: &std::path::Path| {
            ["objects", "refs"].map(OsStr::new).contains(&path.as_os_str())
                || (path.starts_with("config") && path != "config")
        };
        if copy.files().any(is_misplaced) || copy.root().join("config").is_dir() {
            return Err(SubmissionError::unreadable(".git", "it is damaged").into());
        }
        let formats = Formats::in_config(&fs::read(copy.root().join("config")).unwrap_or_default());
        formats.lay_out(copy.root())?;
        Ok(Remote { address: copy.root().into(), git, copy: Some((copy, formats)) })
    }
}

impl Remote<'_> {
    /// Asks for the newest commit of `branch`, or else of the default branch.
    pub fn branches(&self, branch: Option<&str>) -> Attempt<Result<Branches, FetchError>> {
        let why = match (self.list(&self.address), &self.copy) {
            (Ok(list), _) => return Ok(Branches::listed(&list, branch)),
            (Err(Blame::Entry(SubmissionError::Git(why))), None) => why,
            (Err(Blame::Entry(SubmissionError::Git(why))), Some((_, formats))) => {
                return self.confirm_damage(*formats, why).map(Err);
            }
            (Err(blame), _) => return Err(blame),
        };
        let is_absent = NOT_FOUND.iter().any(|words| why.to_lowercase().contains(words));
        Ok(Err(if is_absent { FetchError::NotFound(why) } else { FetchError::Unreachable(why) }))
    }

    /// A folder is to blame only if git reads a new one of its kind, and then fails on it again.
    fn confirm_damage(&self, formats: Formats, why: Label) -> Attempt<FetchError> {
        let control = Tree::new_in(self.git.scratch)?;
        Git { folder: control.root().into(), ..self.git }.init(formats)?;
        self.list(control.root().as_os_str())?;
        Ok(match self.list(&self.address) {
            Err(Blame::Entry(SubmissionError::Git(_))) => FetchError::Damaged(why),
            _ => FetchError::Unreachable(why),
        })
    }

    fn list(&self, address: &OsStr) -> Attempt<String> {
        let mut words = ["ls-remote", "--"].map(OsStr::new).to_vec();
        words.push(address);
        words.extend(["HEAD", "refs/heads/*", "refs/remotes/origin/*"].map(OsStr::new));
        Ok(String::from_utf8_lossy(&self.git.list(&words)?).into())
    }
}

impl Branches {
    /// Reads what `git ls-remote` lists.
    fn listed(list: &str, branch: Option<&str>) -> Result<Self, FetchError> {
        let tips: BTreeMap<&str, Commit> = list
            .lines()
            .filter_map(|line| {
                line.split_once('\t').and_then(|(commit, name)| Some((name, commit.parse().ok()?)))
            })
            .collect();
        let of = |branch: &str| {
            ["refs/heads", "refs/remotes/origin"]
                .iter()
                .find_map(|kind| tips.get(format!("{kind}/{branch}").as_str()))
        };
        let first = tips.values().next().ok_or(FetchError::Empty)?;
        let taken = if let Some(branch) = branch {
            of(branch).ok_or_else(|| FetchError::NoBranch(Label::name(branch)))?
        } else {
            // A server may name a default branch that nobody ever pushed.
            let only = Some(first).filter(|_| tips.values().all(|tip| tip == first));
            let tip = tips.get("HEAD").or(only).or_else(|| of("main").xor(of("master")));
            tip.ok_or(FetchError::NoDefault)?
        };
        let others = tips.iter().filter(|(name, tip)| *tip != taken && !name.ends_with("HEAD"));
        let others = others.take(MOST_BRANCHES).map(|(name, tip)| {
            let name = name.strip_prefix("refs/heads/").or(name.strip_prefix("refs/remotes/"));
            (Label::name(name.unwrap_or_default()), tip.clone())
        });
        Ok(Self { others: others.collect(), taken: taken.clone() })
    }
}
