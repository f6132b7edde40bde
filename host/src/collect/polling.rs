//! Looks at each repository, and notes what it held and when. Every student's is looked at before
//! anything is built, so that they are all seen at nearly the same moment.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::context::Context;
use super::error::{CollectError, SubmissionError, if_possible};
use super::item::Item;
use super::repository::Repository;
use super::upstream::{Branches, FetchError, Upstream};
use super::url::Address;
use crate::entry::manifest::Sighting;
use crate::model::{Blame, Commit};
use crate::support::text::Label;

/// One look at an entrant's repository, and all that is known of it then.
#[derive(Debug)]
pub(super) struct Poll {
    /// When it began.
    pub at: Timestamp,
    /// What is there now.
    pub found: Result<Branches, FetchError>,
    /// All sightings, this one included.
    pub sightings: Vec<Sighting>,
    upstream: Option<Upstream>,
    /// `None` for a clone among the submissions.
    address: Option<Address>,
    branch: Option<Label>,
}

impl Poll {
    /// Fetches the entrant's repository, unless they hand in files.
    pub fn run(context: Context) -> Result<Option<Self>, CollectError> {
        let entrant = context.entrant;
        let sightings = context.past.sightings.get(&entrant.id).cloned().unwrap_or_default();
        let had_commit = context.earlier().is_some_and(|row| row.commit.is_some());
        let (upstream, address) = match (&entrant.submissions[..], &entrant.address) {
            ([submission], _) => match submission.folder().map(Upstream::in_folder) {
                None | Some(Ok(None)) => return Ok(None),
                Some(Ok(Some(upstream))) => (Ok(upstream), None),
                Some(Err(error)) => (Err(FetchError::unreachable(error)), None),
            },
            ([], Some(Ok(address))) => (upstream_at(address), Some(address.clone())),
            ([], None) if had_commit => {
                (Err(FetchError::unreachable("its clone is not among the submissions")), None)
            }
            _ => return Ok(None),
        };
        let at = Timestamp::now();
        let (found, upstream) = match upstream {
            Ok(upstream) => (fetch(context, &upstream, &sightings)?, Some(upstream)),
            Err(error) => (Err(error), None),
        };
        // A folder in which `git init` was all that was ever run still holds files.
        if matches!(found, Err(FetchError::Empty)) && address.is_none() && !had_commit {
            return Ok(None);
        }
        let branch = context.options.branch.as_deref().map(Label::new);
        let mut poll = Self { at, found, sightings, upstream, address, branch };
        poll.follow_move(context);
        Ok(Some(poll))
    }

    /// The sightings of the repository and the branch that are asked for now, oldest first.
    pub fn history(&self) -> Vec<&Sighting> {
        let url = self.url();
        self.sightings.iter().filter(|seen| seen.url == url && seen.branch == self.branch).collect()
    }

    /// Whether it was meant for a server or a path, and got no answer.
    pub fn is_unanswered(&self) -> bool {
        self.address.is_some() && self.is_unreachable()
    }

    pub fn is_unreachable(&self) -> bool {
        matches!(self.found, Err(FetchError::NotFound(_) | FetchError::Unreachable(_)))
    }

    /// Whether it has found something else than the looks that their last row rests on.
    pub fn has_news(&self, context: Context) -> bool {
        let known = context.past.sightings.get(&context.entrant.id).map_or(0, Vec::len);
        self.sightings.len() != known
            || context.earlier().is_none_or(|row| row.unreachable != self.is_unreachable())
    }

    /// Whether it was meant for a server or a path, and got an answer.
    pub fn is_answered(&self) -> bool {
        self.address.is_some() && !self.is_unanswered()
    }

    /// Makes Joust's copy again, if the repository can be reached. Says whether it did.
    pub fn mend_copy(&self, context: Context) -> Result<bool, CollectError> {
        let (Some(upstream), Ok(branches)) = (&self.upstream, &self.found) else {
            return Ok(false);
        };
        let mended = upstream.open(context.git()).and_then(|remote| {
            context.repository(&branches.taken)?.renew(&remote, branches, &commits(&self.sightings))
        });
        Ok(if_possible(mended)?.is_some())
    }

    fn url(&self) -> Option<Label> {
        self.address.as_ref().map(|address| Label::new(&address.to_string()))
    }

    /// The host's name. All paths on this machine have the same one.
    fn server(&self) -> Option<&str> {
        let Address::Remote(url) = self.address.as_ref()? else { return Some("") };
        let rest = url.split_once("://").map_or(&**url, |(_, rest)| rest);
        rest.split('/').next()?.rsplit('@').next()?.split(':').next()
    }

    /// A repository that has moved is the same one if it continues what was seen.
    fn follow_move(&mut self, context: Context) {
        let Ok(Branches { taken, .. }) = &self.found else { return };
        if self.history().iter().any(|seen| seen.commit.is_some()) {
            return;
        }
        let of_branch = |seen: &Sighting| seen.branch == self.branch;
        let last = self.sightings.iter().rfind(|seen| of_branch(seen) && seen.commit.is_some());
        let Some(Sighting { commit: Some(old), url: old_url, .. }) = last.cloned() else { return };
        if context
            .repository(taken)
            .is_ok_and(|copy| matches!(copy.leads_to(&old, taken), Ok(true)))
        {
            let url = self.url();
            for seen in
                self.sightings.iter_mut().filter(|seen| of_branch(seen) && seen.url == old_url)
            {
                seen.url.clone_from(&url);
            }
        }
    }

    /// Turns what would be the student's own doing into a doubt, unless there is evidence for it.
    fn weigh(&mut self, servers: &HashSet<String>, has_anyone_the_branch: bool) {
        let had_commits = self.history().iter().any(|seen| seen.commit.is_some());
        let Err(error) = &self.found else { return };
        let is_evident = match error {
            FetchError::NotFound(_) => self.server().is_some_and(|server| servers.contains(server)),
            FetchError::NoBranch(_) => has_anyone_the_branch,
            FetchError::Empty | FetchError::Damaged(_) => true,
            FetchError::NoDefault | FetchError::Refused(_) | FetchError::Unreachable(_) => return,
        };
        if had_commits || !is_evident {
            self.found = Err(FetchError::Unreachable(error.cause()));
        }
    }

    fn note(&mut self) {
        let (commit, unseen) = match &self.found {
            Ok(branches) => (Some(branches.taken.clone()), false),
            Err(FetchError::Empty | FetchError::NoBranch(_)) => (None, false),
            Err(FetchError::NotFound(_) | FetchError::Damaged(_) | FetchError::Refused(_)) => {
                (None, true)
            }
            Err(FetchError::NoDefault | FetchError::Unreachable(_)) => return,
        };
        let (at, url, branch) = (self.at, self.url(), self.branch.clone());
        match self.sightings.iter_mut().rfind(|seen| seen.url == url && seen.branch == branch) {
            Some(last) if last.commit == commit && last.unseen == unseen => last.until = Some(at),
            _ => self.sightings.push(Sighting { commit, unseen, at, until: None, url, branch }),
        }
    }
}

/// Adds each look to its sightings. What one means can depend on the others: a repository is
/// known not to exist only on a server that answers for the rest.
pub(super) fn note_all(polls: &mut [Option<Poll>]) {
    let all = || polls.iter().flatten();
    let answered = all().filter(|poll| poll.is_answered());
    let servers = answered.filter_map(|poll| poll.server().map(String::from)).collect();
    let has_anyone_the_branch = all().any(|poll| poll.found.is_ok());
    for poll in polls.iter_mut().flatten() {
        poll.weigh(&servers, has_anyone_the_branch);
        poll.note();
    }
}

fn fetch(
    context: Context,
    upstream: &Upstream,
    sightings: &[Sighting],
) -> Result<Result<Branches, FetchError>, CollectError> {
    let attempt = || {
        let remote = upstream.open(context.git())?;
        let branches = remote.branches(context.options.branch.as_deref())?;
        if let Ok(branches) = &branches {
            let copy: Repository = context.repository(&branches.taken)?;
            match copy.fetch(&remote, branches) {
                // Git does not say which side is damaged.
                Err(Blame::Entry(SubmissionError::Git(_))) => {
                    copy.renew(&remote, branches, &commits(sightings))?;
                }
                fetched => fetched?,
            }
        }
        Ok(branches)
    };
    attempt().or_else(|blame: Blame<SubmissionError, _>| Ok(Err(blame.of_entry()?.into())))
}

fn commits(sightings: &[Sighting]) -> Vec<&Commit> {
    sightings.iter().filter_map(|seen| seen.commit.as_ref()).collect()
}

/// A repository on this machine may be a student's own, so it is read as their clones are.
fn upstream_at(address: &Address) -> Result<Upstream, FetchError> {
    let path = match address {
        Address::Remote(url) => return Ok(Upstream::Url(url.clone())),
        Address::Local(path) => path,
    };
    let places = [path.clone(), PathBuf::from(format!("{}.git", path.display()))];
    for place in &places {
        let found = Upstream::in_folder(&Item::OnDisk(place.components().collect()));
        if let Some(upstream) = found.map_err(FetchError::unreachable)? {
            return Ok(upstream);
        }
    }
    let is_absent =
        |place: &Path| place.symlink_metadata().is_err_and(|why| why.kind() == ErrorKind::NotFound);
    Err(if places.iter().all(|place| is_absent(place)) {
        FetchError::NotFound(Label::new(&format!("there is no repository at {address}")))
    } else {
        FetchError::unreachable(format!("what is at {address} cannot be read as a repository"))
    })
}
