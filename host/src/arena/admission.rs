//! Decides which candidates may play.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::admitted::Runner;
use super::bout_size::BoutSizer;
use super::{Arena, Entry, Isolation, parallel};
use crate::entry::{Candidate, Origin, Profile, Rejection};
use crate::languages::{self, Placement, Prepared, Purpose, Usage};
use crate::model::{Blame, HostError, Limits, Name, Revision, Unfit};
use crate::support::files::InFile;
use crate::support::text::Label;
use crate::support::{NOTES, lock};
use crate::worker::{GivenParameters, IdleWorkers, Introduction, Local, Remote, WorkerSpec};

/// A candidate that has been read, and has not run yet.
struct Code {
    revision: Revision,
    prepared: Prepared,
    /// Whether the builder's settings matter to it.
    needs_builder: bool,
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
        self.check_consent(std::slice::from_ref(candidate))?;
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
        self.check_consent(candidates)?;
        let no_compiler = Mutex::new(BTreeMap::new());
        let admissions = parallel::map(self.jobs, candidates.len(), &|index| {
            let candidate = &candidates[index];
            let unfit = match self.admit_for(purpose, candidate, Duration::MAX) {
                Ok(entry) => return Ok(Ok(entry)),
                Err(Blame::Host(HostError::NoCompiler(why))) => {
                    let doubt = Unfit::unbuildable(&why);
                    lock(&no_compiler).insert(index, why);
                    doubt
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

    fn check_consent(&self, candidates: &[Candidate]) -> Result<(), HostError> {
        self.waiver.as_ref().map_or(Ok(()), |waiver| waiver.consent.check(candidates))
    }

    fn introduce(
        &self,
        candidate: &Candidate,
        Code { revision, prepared, needs_builder }: Code,
        patience: Duration,
    ) -> Result<Entry, Blame<Unfit>> {
        let Prepared { placement, class, unrepeatable, sharing } = prepared;
        let given = candidate.origin.parameters();
        let parameters = GivenParameters::new(&candidate.id, given.for_entry());
        let (introduction, mut runner) = match placement {
            Placement::Host { table, copy } => (
                Local::introduce(self.game, table, &parameters)?,
                Runner::Host { table, capture: self.capture, _copy: copy },
            ),
            Placement::Worker(program) => {
                let launcher = self.launcher_for_any_isolation()?;
                let cpu_ms = self.limits.cpu().min(patience).as_millis() as u32;
                let introduction = Remote::introduce(WorkerSpec {
                    launcher: &launcher,
                    game: self.game,
                    program: &*program,
                    parameters: &parameters,
                    limits: Limits { cpu_ms, ..self.limits },
                })?;
                (introduction, Runner::Worker(launcher, program))
            }
        };
        let mut source = candidate.source();
        if let Some(class) = &class {
            let note = format!("{} plays {}", candidate.id, class.description);
            if lock(&self.noted).insert(note.clone()) {
                log::info!(target: NOTES, "{note}");
            }
            if class.needs_naming {
                source = candidate.origin.bare().source().given(&given.with_class(&class.name));
            }
        }
        if needs_builder {
            source = source.built_with(&self.builds_asked_for());
        }
        if let Runner::Worker(_, program) = &mut runner {
            program.admit(&introduction)?;
        }
        let Introduction { name, printed } = introduction;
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
            class: class.as_ref().map(|class| class.description.clone()),
        };
        Ok(Entry {
            game: self.game,
            profile,
            gave_name,
            unrepeatable,
            sharing,
            idle_workers: IdleWorkers::default(),
            class,
            runner,
            parameters,
            bout_sizer: BoutSizer::default(),
        })
    }

    fn fetch(&self, given: &Origin, purpose: Purpose) -> Result<Code, Blame<Unfit>> {
        let (path, built) = match given.bare() {
            Origin::Builtin { .. } if given.class().is_some() => {
                return Err(Unfit::NoClasses.into());
            }
            Origin::Builtin { index, .. } => return Ok(self.builtin(*index)),
            Origin::Named(path) | Origin::Found(path) => (path.clone(), None),
            Origin::Project(folder) => return self.build(folder, given, purpose),
            Origin::Collected(collected) => {
                let artifact = collected.artifact.as_ref().map_err(Clone::clone)?;
                (collected.folder.join(&artifact.file), Some(artifact.revision.clone()))
            }
            Origin::Empty(_) | Origin::Given(..) => return Err(Unfit::NoProject.into()),
        };
        let kind = languages::kind_of_any(&path);
        if given.class().is_some() && !kind.has_classes && !languages::needs_build(&path) {
            return Err(Unfit::NoClasses.into());
        }
        // It is read once, so replacing it later mixes nothing.
        let read = languages::read_artifact(&path, matches!(given.bare(), Origin::Named(_)));
        let open = |bytes: &[u8]| Ok(languages::open(self.game, &path, bytes)?);
        let (bytes, artifact) = match given.bare() {
            Origin::Collected(collected) => collected.confirm(read, open)?,
            _ => read.and_then(|bytes| open(&bytes).map(|artifact| (bytes, artifact)))?,
        };
        // Only a build can choose another class.
        let Some(artifact) = artifact.filter(|_| given.class().is_none()) else {
            let target =
                if path.is_symlink() { dunce::canonicalize(&path) } else { Ok(path.clone()) };
            return self.build(&target.in_file(&path).map_err(HostError::File)?, given, purpose);
        };
        Ok(Code {
            revision: built.unwrap_or_else(|| Revision::of_file(&bytes)),
            prepared: artifact.prepare(&self.usage(&path, given, purpose))?,
            needs_builder: !kind.is_ready,
        })
    }

    fn builtin(&self, index: usize) -> Code {
        let builtin = &self.game.builtins[index];
        let placement = match self.isolation {
            Isolation::InProcess => Placement::Host { table: builtin.table, copy: None },
            _ => Placement::Worker(languages::builtin(builtin.id)),
        };
        let prepared = Prepared { placement, class: None, unrepeatable: None, sharing: None };
        Code { revision: Revision::of_builtin(builtin.revision), prepared, needs_builder: false }
    }

    /// The code that is built from the folder or file at `project`.
    fn build(
        &self,
        project: &Path,
        given: &Origin,
        purpose: Purpose,
    ) -> Result<Code, Blame<Unfit>> {
        let build = self.builder.build_class(self.game, project, given.class())?;
        let path = build.artifact?;
        if given.class().is_some() && !languages::kind_of_any(&path).has_classes {
            return Err(Unfit::NoClasses.into());
        }
        let bytes = languages::read_artifact(&path, false)?;
        let unplayable = || HostError::Bug(format!("{} needs another build", path.display()));
        let artifact = languages::open(self.game, &path, &bytes)?.ok_or_else(unplayable)?;
        Ok(Code {
            revision: build.identity.map_or_else(|| Revision::of_file(&bytes), |it| it.revision),
            prepared: artifact.prepare(&self.usage(&path, given, purpose))?,
            needs_builder: true,
        })
    }

    fn usage<'a>(&'a self, path: &'a Path, given: &Origin, purpose: Purpose) -> Usage<'a> {
        Usage {
            game: self.game,
            path,
            purpose,
            builds: self.builder.settings(),
            in_process: self.isolation == Isolation::InProcess,
            is_confined: self.isolation == Isolation::Confined,
            has_bouts: self.bout_size > 1,
            has_parameters: !given.parameters().is_empty(),
            is_collected: matches!(given.bare(), Origin::Collected(_)),
        }
    }
}
