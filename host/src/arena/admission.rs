//! Decides which candidates may play.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::admitted::Venue;
use super::form::Form;
use super::{Arena, Entry, JavaClass, parallel};
use crate::entry::build::{Purpose, is_jar};
use crate::entry::{Candidate, Library, Origin, Profile, Rejection};
use crate::model::{Blame, HostError, Limits, Name, Revision, Unfit};
use crate::support::NOTES;
use crate::support::files::InFile;
use crate::support::lock;
use crate::support::text::Label;
use crate::worker::{self, GivenParameters, Introduction, Local, Program, Remote, WorkerPlan};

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
    pub fn admit(&self, candidate: &Candidate, patience: Duration) -> Result<Entry, Blame<Unfit>> {
        self.admit_for(Purpose::Competition, candidate, patience)
    }

    /// The same for either purpose.
    pub fn admit_for(
        &self,
        purpose: Purpose,
        candidate: &Candidate,
        patience: Duration,
    ) -> Result<Entry, Blame<Unfit>> {
        let code = self.fetch(&candidate.origin, purpose);
        let admission = code.and_then(|code| self.introduce(candidate, code, patience));
        if let Err(Blame::Entry(unfit)) = &admission {
            log::debug!("{} is rejected: {unfit:?}", candidate.id);
        }
        admission
    }

    /// Admits candidates side by side, and gives each one's entry or rejection in their order.
    pub fn admissions(
        &self,
        purpose: Purpose,
        candidates: &[Candidate],
    ) -> Result<Vec<Result<Entry, Rejection>>, HostError> {
        let no_compiler = Mutex::new(BTreeMap::new());
        let admissions = parallel::map(self.jobs, candidates.len(), &|index| {
            let candidate = &candidates[index];
            let unfit = match self.admit_for(purpose, candidate, Duration::MAX) {
                Ok(entry) => return Ok(Ok(entry)),
                Err(Blame::Host(HostError::NoCompiler(why))) => {
                    let doubt = Label::new(&format!("it cannot be built on this machine: {why}"));
                    lock(&no_compiler).insert(index, why);
                    Unfit::Doubt(doubt)
                }
                Err(blame) => blame.of_entry()?,
            };
            Ok::<_, HostError>(Err(candidate.rejection(&unfit)))
        })?;
        // A missing compiler holds those who need it, unless that is everyone.
        let mut projects =
            candidates.iter().zip(&admissions).filter(|(it, _)| it.origin.path().is_some());
        if !projects.any(|(_, admission)| admission.is_ok())
            && let Some((_, why)) = lock(&no_compiler).pop_first()
        {
            return Err(HostError::NoCompiler(why));
        }
        Ok(admissions)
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
    ) -> Result<Entry, Blame<Unfit>> {
        let given = candidate.origin.parameters();
        let parameters = GivenParameters::new(&candidate.id, given.for_entry());
        let Introduction { name, printed } = match &venue {
            Venue::Host { table, .. } => Local::introduce(self.game, *table, &parameters)?,
            Venue::Worker(launcher, program) => {
                let cpu_ms = self.limits.cpu().min(patience).as_millis() as u32;
                let (limits, parameters) = (Limits { cpu_ms, ..self.limits }, &parameters);
                let plan = WorkerPlan { launcher, game: self.game, program, parameters, limits };
                Remote::introduce(plan)?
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
        Ok(Entry {
            game: self.game,
            profile,
            gave_name,
            uses_random_device,
            class,
            venue,
            parameters,
            form: Form::default(),
        })
    }

    /// The candidate's code. A library is read once, so replacing it later mixes nothing.
    fn fetch(&self, given: &Origin, purpose: Purpose) -> Result<Code, Blame<Unfit>> {
        let (origin, class) = (given.bare(), given.class());
        let (path, built) = match origin {
            Origin::Builtin { .. } if class.is_some() => return Err(Unfit::NotJava.into()),
            Origin::Builtin { index, .. } => {
                let builtin = &self.game.builtins[*index];
                let venue = match self.launcher.clone() {
                    Some(launcher) => Venue::Worker(launcher, Program::Builtin(builtin.id)),
                    None => {
                        Venue::Host { table: builtin.table, capture: self.capture, _copy: None }
                    }
                };
                let revision = Revision::of_builtin(builtin.revision);
                return Ok(Code { revision, venue, uses_random_device: false, class: None });
            }
            Origin::Named(path) | Origin::Found(path) => (path.clone(), None),
            Origin::Project(folder) => {
                let build = self.builder.build_class(self.game, folder, class)?;
                match build.artifact {
                    Ok(path) => (path, build.identity.map(|identity| identity.revision)),
                    Err(unfit) => return Err(unfit.into()),
                }
            }
            Origin::Collected(collected) => match &collected.artifact {
                Ok(artifact) => {
                    (collected.folder.join(&artifact.file), Some(artifact.revision.clone()))
                }
                Err(unfit) => return Err(unfit.clone().into()),
            },
            Origin::Empty(_) | Origin::Given(..) => return Err(Unfit::NoProject.into()),
        };
        if is_jar(&path) {
            return self.fetch_java(given, &path, built, purpose);
        }
        if class.is_some() {
            return Err(Unfit::NotJava.into());
        }
        let read = Library::read(self.game, &path, matches!(origin, Origin::Named(_)));
        let library = match (origin, read) {
            (Origin::Collected(collected), read) => collected.confirm(read)?,
            (_, read) => read?,
        };
        let revision = built.unwrap_or_else(|| Revision::of_file(&library.bytes));
        let uses_random_device = library.uses_random_device;
        let venue = match self.launcher.clone() {
            None => self.load_here(&path, &library, given)?,
            Some(launcher) => {
                let snapshot = worker::snapshot(&library.bytes)?;
                let for_bouts = library.for_bouts.as_deref().map(worker::snapshot).transpose()?;
                let needs = library.needs;
                // Turning bouts off asks that an entry which has them shares nothing between games.
                let is_forked = self.bout_size > 1 || for_bouts.is_none();
                let program = Program::Library {
                    snapshot,
                    needs,
                    layout_checked: false,
                    for_bouts,
                    is_forked,
                };
                Venue::Worker(launcher, program)
            }
        };
        Ok(Code { revision, venue, uses_random_device, class: None })
    }

    /// A library with parameters is loaded as a copy, so that two settings of it share no statics.
    fn load_here(
        &self,
        path: &Path,
        library: &Library,
        origin: &Origin,
    ) -> Result<Venue, Blame<Unfit>> {
        let mut copy = None;
        if !origin.parameters().is_empty() {
            let file = NamedTempFile::new()
                .and_then(|mut file| file.write_all(&library.bytes).map(|()| file));
            let file = file.in_file(&std::env::temp_dir()).map_err(HostError::File)?;
            copy = Some(file.into_temp_path());
        }
        let table = worker::load_trusted(self.game, copy.as_deref().unwrap_or(path));
        // No limit of the entry's applies here, so it is the host that has no room.
        if matches!(table, Err(Unfit::NoRoom)) {
            let why = format!("there is not enough memory to load {}", path.display());
            return Err(HostError::Machine(why).into());
        }
        Ok(Venue::Host { table: table?, capture: self.capture, _copy: copy })
    }
}
