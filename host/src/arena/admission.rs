//! Decides which candidates may play.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::admitted::Venue;
use super::form::Form;
use super::{Arena, Entry, JavaClass, NOTES, parallel};
use crate::entry::build::{Purpose, is_jar};
use crate::entry::{Candidate, Library, Origin, Profile, Rejection};
use crate::model::{HostError, Limits, Name, Revision, Unfit};
use crate::os::Snapshot;
use crate::support::text::Label;
use crate::worker::{self, GivenParameters, Introduction, Local, Program, Remote, WorkerPlan};

/// An entry, or why the candidate is none.
pub type Admission = Result<Entry, Unfit>;

/// A candidate that has been read, and has not run yet.
pub(super) struct Code {
    pub revision: Revision,
    pub venue: Venue,
    pub uses_random_device: bool,
    pub class: Option<JavaClass>,
}

impl Arena {
    /// Checks a candidate, and loads it once to hear its name. One that fails before it gives a
    /// name, or takes longer than `patience` or the time limit, is admitted under its id.
    pub fn admit(&self, candidate: &Candidate, patience: Duration) -> Result<Admission, HostError> {
        self.admit_for(Purpose::Competition, candidate, patience)
    }

    /// The same for either purpose.
    pub fn admit_for(
        &self,
        purpose: Purpose,
        candidate: &Candidate,
        patience: Duration,
    ) -> Result<Admission, HostError> {
        let admission = match self.fetch(&candidate.origin, purpose)? {
            Ok(code) => self.introduce(candidate, code, patience)?,
            Err(unfit) => Err(unfit),
        };
        Ok(admission.inspect_err(|unfit| log::debug!("{} is rejected: {unfit:?}", candidate.id)))
    }

    /// Admits candidates side by side, and gives each one's entry or rejection in their order.
    pub fn admissions(
        &self,
        purpose: Purpose,
        candidates: &[Candidate],
    ) -> Result<Vec<Result<Entry, Rejection>>, HostError> {
        let mut results = parallel::map(
            self.jobs,
            candidates.len(),
            &|index| match self.admit_for(purpose, &candidates[index], Duration::MAX) {
                Err(HostError::NoCompiler(why)) => Ok(Err(why)),
                admission => admission.map(Ok),
            },
        )?;
        // A missing compiler holds those who need it, unless that is everyone.
        let mut projects =
            candidates.iter().zip(&results).filter(|(it, _)| it.origin.path().is_some());
        if !projects.any(|(_, result)| matches!(result, Ok(Ok(_))))
            && let Some(Err(why)) = results.iter_mut().find(|result| result.is_err())
        {
            return Err(HostError::NoCompiler(std::mem::take(why)));
        }
        let admissions = candidates.iter().zip(results).map(|(candidate, result)| {
            let admission = result.unwrap_or_else(|why| {
                Err(Unfit::Doubt(Label::new(&format!("it cannot be built on this machine: {why}"))))
            });
            admission.map_err(|unfit| candidate.rejection(&unfit))
        });
        Ok(admissions.collect())
    }

    /// The same as two lists, which both keep the candidates' order.
    pub fn admit_all(
        &self,
        candidates: &[Candidate],
    ) -> Result<(Vec<Entry>, Vec<Rejection>), HostError> {
        let (mut entries, mut rejections) = (Vec::new(), Vec::new());
        for admission in self.admissions(Purpose::Competition, candidates)? {
            match admission {
                Ok(entry) => entries.push(entry),
                Err(rejection) => rejections.push(rejection),
            }
        }
        Ok((entries, rejections))
    }

    fn introduce(
        &self,
        candidate: &Candidate,
        Code { revision, mut venue, uses_random_device, class }: Code,
        patience: Duration,
    ) -> Result<Admission, HostError> {
        let given = candidate.origin.parameters();
        let parameters = GivenParameters::new(&candidate.id, given.for_entry());
        let Introduction { name, printed } = match &venue {
            Venue::Host { table, .. } => Local::introduce(self.game, *table, &parameters)?,
            Venue::Worker(launcher, program) => {
                let cpu_ms = self.limits.cpu().min(patience).as_millis() as u32;
                let (limits, parameters) = (Limits { cpu_ms, ..self.limits }, &parameters);
                let plan = WorkerPlan { launcher, game: self.game, program, parameters, limits };
                match Remote::introduce(plan)? {
                    Ok(introduction) => introduction,
                    Err(unfit) => return Ok(Err(unfit)),
                }
            }
        };
        if let Venue::Worker(_, Program::Library { layout_checked, .. }) = &mut venue {
            *layout_checked = name.is_some();
        }
        let mut source = candidate.source();
        if let (Some(class), Venue::Worker(_, program)) = (&class, &mut venue) {
            log::info!(target: NOTES, "{} plays the class {}", candidate.id, class.name);
            self.offer_debugger(program)?;
            if class.needs_naming {
                source = candidate.origin.bare().source().given(&given.with_class(&class.name));
            }
        }
        // A jar goes through a build too.
        if class.is_some() || matches!(candidate.origin.bare(), Origin::Project(_)) {
            source = source.built_with(self.builder.settings());
        }
        let Name { text, panicked } = name.unwrap_or_default();
        let own_name = Label::name(&text);
        let gave_name = !own_name.is_empty() && !panicked;
        let profile = Profile {
            entry: candidate.id.clone(),
            name: if own_name.is_empty() { candidate.id.as_name() } else { own_name },
            revision: given.revise(revision),
            source,
            prints: printed,
            commit: candidate.commit(),
        };
        Ok(Ok(Entry {
            game: self.game,
            profile,
            gave_name,
            uses_random_device,
            class,
            venue,
            parameters,
            form: Form::default(),
        }))
    }

    /// The candidate's code. A library is read once, so replacing it later mixes nothing.
    fn fetch(&self, given: &Origin, purpose: Purpose) -> Result<Result<Code, Unfit>, HostError> {
        let (origin, class) = (given.bare(), given.class());
        let (path, built) = match origin {
            Origin::Builtin { .. } if class.is_some() => return Ok(Err(Unfit::NotJava)),
            Origin::Builtin { index, .. } => {
                let builtin = &self.game.builtins[*index];
                let venue = match self.launcher.clone() {
                    Some(launcher) => Venue::Worker(launcher, Program::Builtin(builtin.id)),
                    None => {
                        Venue::Host { table: builtin.table, capture: self.capture, _copy: None }
                    }
                };
                let revision = Revision::of_builtin(builtin.revision);
                return Ok(Ok(Code { revision, venue, uses_random_device: false, class: None }));
            }
            Origin::Named(path) | Origin::Found(path) => (path.clone(), None),
            Origin::Project(folder) => {
                let build = self.builder.build_class(self.game, folder, class)?;
                match build.artifact {
                    Ok(path) => (path, build.identity.map(|identity| identity.revision)),
                    Err(unfit) => return Ok(Err(unfit)),
                }
            }
            Origin::Collected(collected) => match &collected.artifact {
                Ok(artifact) => {
                    (collected.folder.join(&artifact.file), Some(artifact.revision.clone()))
                }
                Err(unfit) => return Ok(Err(unfit.clone())),
            },
            Origin::Empty(_) | Origin::Given(..) => return Ok(Err(Unfit::NoProject)),
        };
        if is_jar(&path) {
            return self.fetch_java(given, &path, built, purpose);
        }
        if class.is_some() {
            return Ok(Err(Unfit::NotJava));
        }
        let read = Library::read(self.game, &path, matches!(origin, Origin::Named(_)))?;
        let library = match (origin, read) {
            (Origin::Collected(collected), read) => collected.confirm(read)?,
            (_, Ok(library)) => library,
            (_, Err(unfit)) => return Ok(Err(unfit)),
        };
        let revision = built.unwrap_or_else(|| Revision::of_file(&library.bytes));
        let uses_random_device = library.uses_random_device;
        let venue = match self.launcher.clone() {
            None => self.load_here(&path, &library, given)?,
            Some(launcher) => {
                let snapshot = Arc::new(Snapshot::new(&library.bytes)?);
                let for_bouts = library.for_bouts.as_deref().map(Snapshot::new).transpose()?;
                let (needs, for_bouts) = (library.needs, for_bouts.map(Arc::new));
                // Turning bouts off asks that an entry which has them shares nothing between games.
                let is_forked = self.bout_size > 1 || for_bouts.is_none();
                let program = Program::Library {
                    snapshot,
                    needs,
                    layout_checked: false,
                    for_bouts,
                    is_forked,
                };
                Ok(Venue::Worker(launcher, program))
            }
        };
        Ok(venue.map(|venue| Code { revision, venue, uses_random_device, class: None }))
    }

    /// A library with parameters is loaded as a copy, so that two settings of it share no statics.
    fn load_here(
        &self,
        path: &Path,
        library: &Library,
        origin: &Origin,
    ) -> Result<Result<Venue, Unfit>, HostError> {
        let mut copy = None;
        if !origin.parameters().is_empty() {
            let mut file = NamedTempFile::new()?;
            file.write_all(&library.bytes)?;
            copy = Some(file.into_temp_path());
        }
        let table = worker::load_trusted(self.game, copy.as_deref().unwrap_or(path));
        // No limit of the entry's applies here, so it is the host that has no room.
        if matches!(table, Err(Unfit::NoRoom)) {
            let why = format!("there is not enough memory to load {}", path.display());
            return Err(HostError::Machine(why));
        }
        Ok(table.map(|table| Venue::Host { table, capture: self.capture, _copy: copy }))
    }
}
