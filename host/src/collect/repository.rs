//! Joust's own copy of a student's repository. It keeps every commit that was ever the newest, so a
//! forced push takes none away.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::error::{Flaw, Trouble};
use super::git::Git;
use super::item::Item;
use super::tree::{LARGEST_SUBMISSION, Tree, is_clutter};
use crate::model::Commit;
use crate::support::files::{self, FileError, InFile};
use crate::support::text::Label;

/// All that is read of a repository on this machine: not its configuration, nor its hooks.
const HISTORY: [&str; 5] = ["HEAD", "objects", "packed-refs", "refs", "shallow"];

const FETCH: [&str; 5] = ["fetch", "--quiet", "--no-tags", "--update-shallow", "--"];

pub(super) struct Repository<'a>(Git<'a>);

/// Where commits come from.
#[derive(Debug)]
pub(super) enum Upstream {
    Url(String),
    /// The `.git` folder of a clone, or a bare repository.
    Folder(Item),
}

/// Why a repository that answered has nothing to take.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoCommit {
    #[error("its repository has no commits")]
    Empty,
    #[error("its repository has no branch {0}")]
    NoBranch(String),
    #[error("its repository has several branches and no default; name one with --branch")]
    NoDefault,
}

impl Upstream {
    /// The repository that a folder is, or is a clone of.
    pub fn in_folder(folder: &Item) -> Option<Self> {
        let children = |item: &Item| item.is_folder().then(|| item.children().ok()).flatten();
        let clone = children(folder)?.remove(".git");
        let repository = clone.unwrap_or_else(|| folder.clone());
        let parts = children(&repository)?;
        (parts.contains_key("HEAD") && parts.contains_key("objects"))
            .then_some(Self::Folder(repository))
    }
}

impl<'a> Repository<'a> {
    /// Opens it, and makes it if need be.
    pub fn open(git: Git<'a>) -> Result<Self, FileError> {
        if !git.folder.join("HEAD").exists() {
            make_folders(&git.folder)?;
            files::write(&git.folder.join("HEAD"), "ref: refs/heads/none\n")?;
        }
        Ok(Self(git))
    }

    /// Fetches the newest commit of `branch`, or else of the default branch, or says why there is none.
    pub fn fetch(
        &self,
        upstream: &Upstream,
        branch: Option<&str>,
    ) -> Result<Result<Commit, NoCommit>, Trouble> {
        let copy;
        let address: OsString = match upstream {
            Upstream::Url(url) => url.into(),
            Upstream::Folder(folder) => {
                copy = self.copy_history(folder)?;
                copy.root().into()
            }
        };
        let words = |words: &[&str]| {
            words.iter().map(OsString::from).chain([address.clone()]).collect::<Vec<_>>()
        };
        let mut list = words(&["ls-remote", "--"]);
        list.extend(["HEAD", "refs/heads/*", "refs/remotes/origin/*"].map(OsString::from));
        let tip = match newest(&String::from_utf8_lossy(&self.0.list(&list)?), branch) {
            Ok(tip) => tip,
            Err(why) => return Ok(Err(why)),
        };
        let kept = format!("refs/seen/{tip}");
        if !self.0.folder.join(&kept).exists() {
            // An interrupted git leaves these behind, and no other is running here.
            for lock in [&format!("{kept}.lock"), "shallow.lock"] {
                fs::remove_file(self.0.folder.join(lock)).ok();
            }
            let mut fetch = words(&FETCH);
            fetch.push(format!("{tip}:{kept}").into());
            let fetched = self.0.stream(&fetch, b"");
            if self.discard_partial_packs() >= LARGEST_SUBMISSION {
                return Err(Flaw::TooLarge.into());
            }
            fetched?;
        }
        Ok(Ok(tip))
    }

    /// Takes over the commits of another of Joust's own repositories.
    pub fn inherit(&self, other: &Path) -> Result<(), Trouble> {
        let mut fetch = FETCH.map(OsString::from).to_vec();
        fetch.extend([other.into(), "refs/seen/*:refs/seen/*".into()]);
        self.0.stream(&fetch, b"").map(drop)
    }

    /// Whether the commit is here.
    pub fn has(&self, commit: &Commit) -> bool {
        self.0.folder.join(format!("refs/seen/{commit}")).exists()
            || self.0.list(&["cat-file", "-e", commit]).is_ok()
    }

    /// Whether `later` is `earlier`, or builds on it.
    pub fn leads_to(&self, earlier: &Commit, later: &Commit) -> bool {
        self.0.list(&["merge-base", "--is-ancestor", earlier, later]).is_ok()
    }

    /// The last commit on the line to `tip` that claims to be no later than `deadline`.
    pub fn dated_by(&self, tip: &Commit, deadline: Timestamp) -> Result<Option<Commit>, Trouble> {
        let list = self.0.list(&["rev-list", "--first-parent", "--timestamp", tip, "--"])?;
        Ok(String::from_utf8_lossy(&list).lines().find_map(|line| {
            let (seconds, commit) = line.split_once(' ')?;
            (seconds.parse::<i64>().ok()? <= deadline.as_second()).then(|| commit.parse().ok())?
        }))
    }

    /// Writes a commit's files, exactly as they were committed.
    pub fn export(&self, commit: &Commit, tree: &mut Tree) -> Result<(), Trouble> {
        let garbled = || Flaw::Git(Label::new("its answer cannot be read"));
        let list = self.0.list(&["ls-tree", "-r", "-t", "-l", "-z", commit])?;
        let (mut files, mut wanted) = (Vec::new(), String::new());
        for line in String::from_utf8_lossy(&list).split_terminator('\0') {
            let (facts, path) = line.split_once('\t').ok_or_else(garbled)?;
            let path = PathBuf::from(path);
            match facts.split_whitespace().collect::<Vec<_>>()[..] {
                _ if is_clutter(&path) => {}
                [_, "tree", ..] => tree.admit(&path)?,
                [mode, "blob", object, size] if mode.starts_with("100") => {
                    files.push((path, size.parse::<u64>().map_err(|_| garbled())?));
                    wanted.extend([object, "\n"]);
                }
                _ => tree.pass_over(&path)?,
            }
        }
        Tree::check_room(files.iter().map(|(_, size)| *size))?;
        let mut contents =
            BufReader::new(self.0.stream(&["cat-file", "--batch"], wanted.as_bytes())?);
        for (path, size) in files {
            // A line comes before each file, and a line end after it.
            contents.skip_until(b'\n').in_file(self.0.scratch)?;
            tree.add(&path, size, contents.by_ref().take(size))?;
            contents.skip_until(b'\n').in_file(self.0.scratch)?;
        }
        Ok(())
    }

    /// A bare repository with the same history, and nothing that git would obey.
    fn copy_history(&self, repository: &Item) -> Result<Tree, Trouble> {
        let mut copy = Tree::new_in(self.0.scratch)?;
        let parts = repository.children().map_err(|error| Flaw::unreadable(".git", error))?;
        for (name, part) in parts.iter().filter(|(name, _)| HISTORY.contains(&name.as_str())) {
            // This is where one repository can borrow from another, such as a rival's.
            part.copy(&mut copy, name.as_ref(), |path| path.starts_with("objects/info"))?;
        }
        if copy.files().any(|path| ["objects", "refs"].map(OsStr::new).contains(&path.as_os_str()))
        {
            return Err(Flaw::unreadable(".git", "it is damaged").into());
        }
        make_folders(copy.root())?;
        Ok(copy)
    }

    /// Deletes what a failed fetch has left, and gives the size of the largest part.
    fn discard_partial_packs(&self) -> u64 {
        let packs =
            fs::read_dir(self.0.folder.join("objects/pack")).into_iter().flatten().flatten();
        let mut largest = 0;
        for pack in packs.filter(|pack| pack.file_name().as_encoded_bytes().starts_with(b"tmp_")) {
            largest = largest.max(pack.metadata().map_or(0, |found| found.len()));
            fs::remove_file(pack.path()).ok();
        }
        largest
    }
}

fn make_folders(repository: &Path) -> Result<(), FileError> {
    ["objects", "refs"].iter().try_for_each(|name| files::make_folder(&repository.join(name)))
}

/// The commit to take from what `git ls-remote` lists.
fn newest(list: &str, branch: Option<&str>) -> Result<Commit, NoCommit> {
    let tips: HashMap<&str, Commit> = list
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
    if tips.is_empty() {
        return Err(NoCommit::Empty);
    }
    if let Some(branch) = branch {
        return of(branch).cloned().ok_or_else(|| NoCommit::NoBranch(branch.into()));
    }
    // A server may name a default branch that nobody ever pushed.
    let only = tips.values().next().filter(|_| tips.len() == 1);
    let tip = tips.get("HEAD").or(only).or_else(|| of("main").xor(of("master")));
    tip.cloned().ok_or(NoCommit::NoDefault)
}
