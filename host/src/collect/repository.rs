//! Joust's own copy of a student's repository. It keeps every commit that was ever the newest, so a
//! forced push takes none away.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{BufRead, BufReader, Read};

use jiff::Timestamp;
use tempfile::TempDir;

use super::error::{Attempt, SubmissionError, if_possible};
use super::git::{Formats, Git};
use super::limits::LARGEST_SUBMISSION;
use super::tree::Tree;
use super::upstream::{Branches, Remote};
use crate::model::Commit;
use crate::os;
use crate::support::clutter::is_clutter;
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;

const FETCH: [&str; 5] = ["fetch", "--quiet", "--no-tags", "--update-shallow", "--"];

pub(super) struct Repository<'a> {
    git: Git<'a>,
    formats: Formats,
}

/// A commit, with the date that it claims in seconds.
#[derive(Debug)]
pub(super) struct Dated {
    pub date: i64,
    pub commit: Commit,
}

impl<'a> Repository<'a> {
    /// Opens the one for hashes like this, and makes it if need be.
    pub fn open(mut git: Git<'a>, like: &Commit) -> Result<Self, FileError> {
        let formats = Formats { is_sha256: like.len() == 64, is_reftable: false };
        if formats.is_sha256 {
            git.folder.push("sha256");
        }
        formats.make(&git.folder)?;
        Ok(Self { git, formats })
    }

    /// Fetches the commit that is taken, and the other branches if it can.
    pub fn fetch(&self, remote: &Remote, branches: &Branches) -> Attempt<()> {
        self.fetch_commits(&remote.address, [&branches.taken])?;
        let others = branches.others.iter().map(|(_, tip)| tip);
        if_possible(self.fetch_commits(&remote.address, others))?;
        Ok(())
    }

    /// Replaces a copy that may be damaged with a new one. Each commit that was `seen` comes from
    /// the old copy or the remote, if either still has it whole.
    pub fn renew(&self, remote: &Remote, branches: &Branches, seen: &[&Commit]) -> Attempt<()> {
        let (folder, scratch) = (&self.git.folder, self.git.scratch);
        let draft = TempDir::new_in(scratch).in_file(scratch)?;
        let new = Self {
            git: Git { folder: draft.path().join("new"), ..self.git },
            formats: self.formats,
        };
        new.formats.make(&new.git.folder)?;
        new.fetch(remote, branches)?;
        for &commit in seen {
            if if_possible(new.fetch_commits(folder.as_os_str(), [commit]))?.is_none() {
                if_possible(new.fetch_commits(&remote.address, [commit]))?;
            }
        }
        fs::rename(folder, draft.path().join("old"))
            .and_then(|()| fs::rename(&new.git.folder, folder))
            .in_file(folder)?;
        Ok(())
    }

    /// Takes over the commits of another of Joust's own repositories.
    pub fn inherit(&self, other: &Self) -> Attempt<()> {
        let mut fetch = FETCH.map(OsString::from).to_vec();
        fetch.extend([other.git.folder.clone().into(), "refs/seen/*:refs/seen/*".into()]);
        self.git.stream(&fetch, b"").map(drop)
    }

    /// The one commit whose hash starts with these digits.
    pub fn resolve(&self, digits: &str) -> Attempt<Commit> {
        let name = format!("{digits}^{{commit}}");
        let hash = self.git.list(&["rev-parse", "--verify", "--end-of-options", &name])?;
        Ok(String::from_utf8_lossy(&hash).trim().parse().map_err(|_| garbled())?)
    }

    /// Whether `later` is `earlier`, or builds on it.
    pub fn leads_to(&self, earlier: &Commit, later: &Commit) -> Attempt<bool> {
        Ok(self.newest_outside([earlier], Some(later))?.is_none())
    }

    /// The newest commit that leads to one of `tips`, and not to `other`.
    pub fn newest_outside<'b>(
        &self,
        tips: impl IntoIterator<Item = &'b Commit>,
        other: Option<&Commit>,
    ) -> Attempt<Option<Dated>> {
        let mut words = vec!["--max-count=1".to_owned()];
        words.extend(
            tips.into_iter().map(ToString::to_string).chain(other.map(|it| format!("^{it}"))),
        );
        Ok(self.walk(&words)?.into_iter().next().map(|(dated, _)| dated))
    }

    /// The date that a commit claims.
    pub fn date_of(&self, commit: &Commit) -> Attempt<i64> {
        Ok(self.newest_outside([commit], None)?.ok_or_else(garbled)?.date)
    }

    /// The commits that lead to `tip` and claim to be no later than `deadline`, apart from those that
    /// another such commit builds on. There are several if lines of work were merged only afterwards.
    pub fn heads_by(&self, tip: &Commit, deadline: Timestamp) -> Attempt<Vec<Dated>> {
        let (mut heads, mut built_on) = (Vec::new(), HashSet::new());
        for (dated, parents) in
            self.walk(&["--topo-order".into(), "--parents".into(), tip.to_string()])?
        {
            if built_on.contains(&*dated.commit) {
                built_on.extend(parents);
            } else if dated.date <= deadline.as_second() {
                built_on.extend(parents);
                heads.push(dated);
            }
        }
        Ok(heads)
    }

    /// The commits without a parent that lead to `tip` and have this committer, each with the hash of its files.
    pub fn roots_by(&self, committer: &str, tip: &Commit) -> Attempt<Vec<(Commit, String)>> {
        let by = format!("--committer={committer}");
        let words = ["log", "--max-parents=0", "--fixed-strings", &by, "--format=%H %T", tip, "--"];
        let read = |line: &str| {
            let (commit, files) = line.split_once(' ')?;
            Some((commit.parse().ok()?, files.into()))
        };
        Ok(String::from_utf8_lossy(&self.git.list(&words)?).lines().filter_map(read).collect())
    }

    /// Writes a commit's files, exactly as they were committed.
    pub fn export(&self, commit: &Commit) -> Attempt<Tree> {
        let mut tree = Tree::new_in(self.git.scratch)?;
        let list = self.git.list(&["ls-tree", "-r", "-t", "-l", "-z", commit])?;
        let (mut files, mut wanted) = (Vec::new(), String::new());
        for line in list.split(|&byte| byte == 0).filter(|line| !line.is_empty()) {
            let tab = line.iter().position(|&byte| byte == b'\t').ok_or_else(garbled)?;
            let (facts, path) =
                (String::from_utf8_lossy(&line[..tab]), os::path_of(&line[tab + 1..]));
            match facts.split_whitespace().collect::<Vec<_>>()[..] {
                _ if is_clutter(&path) => {}
                [_, "tree", ..] => tree.admit(&path)?,
                [mode, "blob", object, size] if mode.starts_with("100") => {
                    let header = format!("{object} blob {size}\n");
                    files.push((path, size.parse::<u64>().map_err(|_| garbled())?, header));
                    wanted.extend([object, "\n"]);
                }
                _ => tree.pass_over(&path)?,
            }
        }
        Tree::check_room(files.iter().map(|(_, size, _)| *size))?;
        let mut contents =
            BufReader::new(self.git.stream(&["cat-file", "--batch"], wanted.as_bytes())?);
        let line = |contents: &mut BufReader<_>, expected: &str| -> Attempt<()> {
            let mut line = Vec::new();
            contents.read_until(b'\n', &mut line).in_file(self.git.scratch)?;
            if line == expected.as_bytes() { Ok(()) } else { Err(garbled().into()) }
        };
        for (path, size, header) in files {
            // Git goes on after a file that it has lost, and only these lines tell.
            line(&mut contents, &header)?;
            tree.add(&path, size, contents.by_ref().take(size))?;
            line(&mut contents, "\n")?;
        }
        Ok(tree)
    }

    /// What `git rev-list` lists, with any parents.
    fn walk(&self, words: &[String]) -> Attempt<Vec<(Dated, Vec<String>)>> {
        let words = words.iter().map(String::as_str);
        let words: Vec<_> =
            ["rev-list", "--timestamp"].into_iter().chain(words).chain(["--"]).collect();
        let read = |line: &str| {
            let mut words = line.split(' ');
            // A date that is no number is not in time.
            let date = words.next()?.parse().unwrap_or(i64::MAX);
            Some((
                Dated { date, commit: words.next()?.parse().ok()? },
                words.map(Into::into).collect(),
            ))
        };
        let list = self.git.list(&words)?;
        let commits: Option<_> = String::from_utf8_lossy(&list).lines().map(read).collect();
        Ok(commits.ok_or_else(garbled)?)
    }

    fn fetch_commits<'b>(
        &self,
        address: &OsStr,
        commits: impl IntoIterator<Item = &'b Commit>,
    ) -> Attempt<()> {
        let mut fetch = FETCH.map(OsString::from).to_vec();
        fetch.push(address.into());
        let mut wanted = HashSet::new();
        for commit in commits {
            let kept = format!("refs/seen/{commit}");
            if !self.git.folder.join(&kept).exists() && wanted.insert(kept.clone()) {
                // An interrupted git leaves these behind, and no other is running here.
                for lock in [&format!("{kept}.lock"), "shallow.lock"] {
                    fs::remove_file(self.git.folder.join(lock)).ok();
                }
                fetch.push(format!("{commit}:{kept}").into());
            }
        }
        if wanted.is_empty() {
            return Ok(());
        }
        let fetched = self.git.stream(&fetch, b"");
        if self.discard_partial_packs() >= LARGEST_SUBMISSION {
            return Err(SubmissionError::TooLarge.into());
        }
        fetched.map(drop)
    }

    /// Deletes what a failed fetch has left, and gives the size of the largest part.
    fn discard_partial_packs(&self) -> u64 {
        let packs =
            fs::read_dir(self.git.folder.join("objects/pack")).into_iter().flatten().flatten();
        let mut largest = 0;
        for pack in packs.filter(|pack| pack.file_name().as_encoded_bytes().starts_with(b"tmp_")) {
            largest = largest.max(pack.metadata().map_or(0, |found| found.len()));
            fs::remove_file(pack.path()).ok();
        }
        largest
    }
}

fn garbled() -> SubmissionError {
    SubmissionError::Git(Label::new("its answer cannot be read"))
}
