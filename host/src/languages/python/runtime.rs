//! A `.pyz` file as an entry.

use std::io;

use super::archive::{Archive, Choice, Manifest};
use super::harness::{self, Harness};
use super::program::{NAME, PythonProgram};
use crate::languages::{
    Artifact, ArtifactKind, Class, Placement, Prepared, Purpose, Runtime, Usage,
};
use crate::model::{Blame, CallNames, Dialect, GameRef, HostError, SourceLanguage, Unfit};
use crate::os;
use crate::support::text::Label;
use crate::worker::Worker;

const BY_THE_CLOCK: &str = "That is allowed, but a game that it loses cannot be played again. To avoid \
    it, decide by the view and by `random`, and not by the clock or `time_left`";
const BY_ADDRESSES: &str = "Here Python's objects get new addresses in every game, as they do in \
    Docker and without the sandbox, and the order of a set of plain objects follows those. Give such \
    objects a `__hash__`, or keep them in a list or a dict. Deciding by the clock has the same effect";

pub struct CPython;

/// An archive that Joust has built.
struct Built {
    manifest: Manifest,
    archive: Archive,
}

impl Runtime for CPython {
    fn name(&self) -> &'static str {
        NAME
    }

    fn kind(&self) -> &'static ArtifactKind {
        &ArtifactKind {
            extensions: &["pyz"],
            prefix: "",
            description: "it is in Python",
            is_ready: false,
            has_classes: true,
        }
    }

    fn open(&self, game: GameRef, bytes: &[u8]) -> Result<Option<Box<dyn Artifact>>, Unfit> {
        let (kit, mut archive) = (harness::kit(game)?, Archive::read(bytes)?);
        // A build says best what another game's entry lacks.
        let manifest = archive.manifest.take().filter(|manifest| manifest.bases == kit.bases);
        Ok(manifest.map(|manifest| Box::new(Built { manifest, archive }) as _))
    }

    fn serve(&self, worker: Worker) -> io::Result<()> {
        worker.refuse("a worker for Python is the interpreter itself".into())
    }
}

impl Artifact for Built {
    fn prepare(mut self: Box<Self>, usage: &Usage) -> Result<Prepared, Blame<Unfit>> {
        let harness = Harness::of(harness::kit(usage.game)?, usage.builds)?;
        let (built_with, choice) = (self.manifest.python, self.manifest.choice(usage.purpose));
        if built_with > harness.python.feature {
            let ([major, minor], here) = (built_with, &harness.python.version);
            let why =
                format!("it was built with Python {major}.{minor}, and the one here is {here}");
            return Err(if usage.is_collected {
                let advice = "use the Python that collected it, or collect again";
                HostError::Build(format!("{}: {why}; {advice}", usage.path.display())).into()
            } else {
                Unfit::Refused(Label::new(&why)).into()
            });
        }
        if built_with != harness.python.feature {
            // Its workers then compile the sources.
            self.archive.bytecode.clear();
        }
        harness.packages.check_installed(harness.python, &choice.imports)?;
        let pack = usage.is_confined.then(|| harness.pack(usage.builds)).transpose()?;
        let program =
            PythonProgram::new(&harness, pack, &choice.imports, &self.archive.bundle(choice))?;
        let is_fixed = usage.is_confined && os::has_fixed_addresses();
        Ok(Prepared {
            placement: Placement::Worker(Box::new(program)),
            class: Some(class_of(usage.game, &self.manifest, choice)),
            unrepeatable: Some(if is_fixed { BY_THE_CLOCK } else { BY_ADDRESSES }),
            sharing: None,
        })
    }
}

fn class_of(game: GameRef, manifest: &Manifest, choice: &Choice) -> Class {
    const AGENT: &CallNames =
        &CallNames { begin: "begin", act: "the agent", notices: &[], end: "end" };
    let (Choice { file, member, .. }, is_function) = (choice, manifest.bases.is_empty());
    let needs_naming = choice != manifest.choice(Purpose::Competition);
    let calls = if is_function { AGENT } else { &game.description().calls };
    let module = file.trim_end_matches(".py").replace('/', ".");
    let (name, description) = match (&**member, is_function) {
        ("", _) => (module, format!("the last function of {file}")),
        (_, true) => (format!("{module}.{member}"), format!("the function {member} of {file}")),
        (_, false) => (format!("{module}.{member}"), format!("the class {member} of {file}")),
    };
    let (name, description) = (Label::new(&name), Label::new(&description));
    Class {
        name,
        description,
        gives_name: !is_function,
        needs_naming,
        serves_both: !needs_naming && choice == manifest.choice(Purpose::Assignment),
        dialect: Dialect { language: SourceLanguage::Python, calls },
    }
}
