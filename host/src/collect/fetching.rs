//! Looks at each repository, and notes what it held and when. Every student's is looked at before
//! anything is built, so that they are all seen at nearly the same moment.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::class::Entrant;
use super::error::{CollectError, Flaw, Trouble};
use super::item::Item;
use super::job::Job;
use super::repository::{NoCommit, Upstream};
use super::url::Address;
use crate::entry::manifest::Sighting;
use crate::support::text::Label;

/// What is known of an entrant's repository.
#[derive(Debug)]
pub(super) struct Look {
    /// Why its newest commit is not known.
    pub setback: Option<Setback>,
    /// All sightings, with any new one last.
    pub sightings: Vec<Sighting>,
    url: Option<Label>,
    branch: Option<Label>,
}

#[derive(Debug)]
pub(super) enum Setback {
    Empty(NoCommit),
    Unreachable(String),
    Refused(Flaw),
}

impl From<Flaw> for Setback {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Git(why) => Self::Unreachable(why.to_string()),
            Flaw::Slow(_) | Flaw::Unreadable(..) => Self::Unreachable(flaw.to_string()),
            _ => Self::Refused(flaw),
        }
    }
}

impl Look {
    pub fn is_unreachable(&self) -> bool {
        matches!(self.setback, Some(Setback::Unreachable(_)))
    }

    /// The sightings of the repository and the branch that are asked for now.
    pub fn history(&self) -> Vec<&Sighting> {
        self.sightings
            .iter()
            .filter(|seen| seen.url == self.url && seen.branch == self.branch)
            .collect()
    }
}

impl Job<'_> {
    /// Fetches the entrant's repository, unless they hand in files.
    pub fn look(&self, entrant: &Entrant) -> Result<Option<Look>, CollectError> {
        self.inherit(entrant)?;
        let had_commit = self.earlier(entrant).is_some_and(|row| row.commit.is_some());
        let (upstream, url) = match (&entrant.submissions[..], &entrant.address) {
            ([submission], _) => match submission.folder().and_then(Upstream::in_folder) {
                Some(upstream) => (Ok(upstream), None),
                None => return Ok(None),
            },
            ([], Some(Ok(address))) => {
                (upstream_at(address), Some(Label::new(&address.to_string())))
            }
            ([], None) if had_commit => {
                (Err("its clone is not among the submissions".into()), None)
            }
            _ => return Ok(None),
        };
        let earlier = self.past.sightings.get(&entrant.id);
        let branch = self.request.branch.as_deref().map(Label::new);
        let mut look =
            Look { setback: None, sightings: earlier.cloned().unwrap_or_default(), url, branch };
        look.setback = match upstream {
            Ok(upstream) => self.fetch(entrant, &upstream, &mut look)?,
            Err(why) => Some(Setback::Unreachable(why)),
        };
        // A folder in which `git init` was all that was ever run still holds files.
        let is_only_files = matches!(look.setback, Some(Setback::Empty(NoCommit::Empty)))
            && !entrant.submissions.is_empty()
            && !had_commit;
        Ok(if is_only_files { None } else { Some(look) })
    }

    /// Notes the newest commit in `look`, or says why it is not known.
    fn fetch(
        &self,
        entrant: &Entrant,
        upstream: &Upstream,
        look: &mut Look,
    ) -> Result<Option<Setback>, CollectError> {
        let (repository, at) = (self.repository(entrant)?, Timestamp::now());
        let commit = match repository.fetch(upstream, self.request.branch.as_deref()) {
            Ok(Ok(commit)) => commit,
            Ok(Err(why)) => return Ok(Some(Setback::Empty(why))),
            Err(Trouble::Row(flaw)) => return Ok(Some(flaw.into())),
            Err(Trouble::Fatal(error)) => return Err(error),
        };
        if look.history().is_empty() {
            // A repository that has moved is the same one if it continues what was seen.
            let of_branch = look.sightings.iter_mut().filter(|seen| seen.branch == look.branch);
            for seen in of_branch.filter(|seen| repository.leads_to(&seen.commit, &commit)) {
                seen.url.clone_from(&look.url);
            }
        }
        if look.history().last().is_none_or(|last| last.commit != commit) {
            look.sightings.push(Sighting {
                commit,
                at,
                url: look.url.clone(),
                branch: look.branch.clone(),
            });
        }
        Ok(None)
    }
}

/// A repository on this machine may be a student's own, so it is read as their clones are.
fn upstream_at(address: &Address) -> Result<Upstream, String> {
    let path = match address {
        Address::Remote(url) => return Ok(Upstream::Url(url.clone())),
        Address::Local(path) => path,
    };
    let at = |path: &Path| Upstream::in_folder(&Item::OnDisk(path.components().collect()));
    let bare = PathBuf::from(format!("{}.git", path.display()));
    at(path).or_else(|| at(&bare)).ok_or_else(|| format!("there is no repository at {address}"))
}
