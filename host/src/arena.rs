//! Where entries are admitted and games are played, under one set of limits.

use std::sync::Arc;
use std::time::Duration;

use crate::entry::{
    Candidate, Entry, Library, Origin, Profile, Rejection, Unfit, Venue, builtin_revision,
};
use crate::games::Game;
use crate::limits::Limits;
use crate::record::Record;
use crate::text::Label;
use crate::worker::{
    self, Capture, HostError, Introduction, Launcher, Local, Name, Program, Remote, Snapshot,
};
use crate::{parallel, referee};

/// How far entries are kept from the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// Each in a sandboxed process of its own.
    Confined,
    /// Each in a process of its own, with the user's rights.
    Unconfined,
    /// Inside the host, without limits.
    InProcess,
}

/// An entry, or why the candidate is none.
pub type Admission<G> = Result<Entry<G>, Unfit>;

/// Admits entries and plays their games.
#[derive(Debug)]
pub struct Arena {
    limits: Limits,
    /// `None` where entries play inside the host.
    launcher: Option<Arc<Launcher>>,
}

impl Arena {
    /// An arena, unless it should confine entries and this system cannot.
    pub fn new(limits: Limits, isolation: Isolation, capture: Capture) -> Result<Self, HostError> {
        let launcher = match isolation {
            Isolation::InProcess => None,
            _ => Some(Arc::new(Launcher::new(isolation == Isolation::Confined, capture)?)),
        };
        Ok(Self { limits, launcher })
    }

    /// The limits of every game here.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Plays one game between fresh players.
    pub fn play<G: Game>(
        &self,
        start: &G::Start,
        entries: [&Entry<G>; 2],
    ) -> Result<Record<G>, HostError> {
        let [mut first, mut second] = entries.map(|entry| entry.player(self.limits));
        referee::play(start, [&mut *first, &mut *second], false)
    }

    /// Checks a candidate, and loads it once to hear its name. One that fails before it gives a
    /// name, or takes longer than `patience` or the time limit, is admitted under its id.
    pub fn admit<G: Game>(
        &self,
        candidate: &Candidate,
        patience: Duration,
    ) -> Result<Admission<G>, HostError> {
        match self.try_admit(candidate, patience) {
            Ok(entry) => Ok(Ok(entry)),
            Err(Refusal::Host(error)) => Err(error),
            Err(Refusal::Unfit(unfit)) => {
                log::debug!("{} is rejected: {unfit:?}", candidate.id);
                Ok(Err(unfit))
            }
        }
    }

    /// Admits candidates on `jobs` threads, and gives each one's entry or rejection in their order.
    pub fn admissions<G: Game>(
        &self,
        candidates: &[Candidate],
        jobs: usize,
    ) -> Result<Vec<Result<Entry<G>, Rejection>>, HostError> {
        let mut admissions = Vec::new();
        let admit = |index: usize| self.admit(&candidates[index], Duration::MAX);
        parallel::in_order(jobs, candidates.len(), admit, |index, admission| {
            admissions.push(admission.map_err(|unfit| Rejection {
                entry: candidates[index].id.clone(),
                reason: Label::new(&unfit.to_string()),
            }));
            Ok::<_, HostError>(parallel::Next::Continue)
        })?;
        Ok(admissions)
    }

    /// The same as two lists, which both keep the candidates' order.
    pub fn admit_all<G: Game>(
        &self,
        candidates: &[Candidate],
        jobs: usize,
    ) -> Result<(Vec<Entry<G>>, Vec<Rejection>), HostError> {
        let (mut entries, mut rejections) = (Vec::new(), Vec::new());
        for admission in self.admissions(candidates, jobs)? {
            match admission {
                Ok(entry) => entries.push(entry),
                Err(rejection) => rejections.push(rejection),
            }
        }
        Ok((entries, rejections))
    }

    fn try_admit<G: Game>(
        &self,
        candidate: &Candidate,
        patience: Duration,
    ) -> Result<Entry<G>, Refusal> {
        let (revision, mut venue) = self.fetch::<G>(&candidate.origin)?;
        let Introduction { name, printed } = match &venue {
            Venue::Host(table) => Local::<G>::introduce(*table),
            Venue::Worker(launcher, program) => {
                let cpu_ms = self.limits.cpu().min(patience).as_millis() as u32;
                Remote::introduce::<G>(launcher, program, Limits { cpu_ms, ..self.limits })??
            }
        };
        if let Venue::Worker(_, Program::Library { layout_checked, .. }) = &mut venue {
            *layout_checked = name.is_some();
        }
        let entry = candidate.id.clone();
        let Name { text, panicked } = name.unwrap_or_default();
        let own_name = Some(Label::name(&text)).filter(|name| !name.is_empty());
        let gave_name = own_name.is_some() && !panicked;
        let name = own_name.unwrap_or_else(|| entry.clone());
        Ok(Entry {
            profile: Profile {
                entry,
                name,
                revision,
                source: candidate.source::<G>(),
                prints: printed,
            },
            gave_name,
            venue,
        })
    }

    /// The candidate's revision and code. A library is read once, so replacing it later mixes nothing.
    fn fetch<G: Game>(&self, origin: &Origin) -> Result<(Label, Venue<G>), Refusal> {
        match origin {
            Origin::Builtin(index) => {
                let builtin = &G::builtins()[*index];
                let in_worker = |launcher| Venue::Worker(launcher, Program::Builtin(builtin.id));
                Ok((
                    builtin_revision(builtin.revision),
                    self.launcher.clone().map_or(Venue::Host(builtin.table), in_worker),
                ))
            }
            Origin::Named(path) | Origin::Found(path) => {
                let library = Library::read::<G>(path, matches!(origin, Origin::Named(_)))?;
                let revision = library.revision();
                let Some(launcher) = self.launcher.clone() else {
                    return Ok((revision, Venue::Host(worker::load_trusted::<G>(path)?)));
                };
                let snapshot = Arc::new(Snapshot::new(&library.bytes).map_err(HostError::from)?);
                Ok((
                    revision,
                    Venue::Worker(
                        launcher,
                        Program::Library { snapshot, needs: library.needs, layout_checked: false },
                    ),
                ))
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error(transparent)]
    Host(#[from] HostError),
}
