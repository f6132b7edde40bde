//! A jar as an entry.

use std::io;
use std::path::Path;

use super::built_jar::BuiltJar;
use super::layout::kit;
use super::library::Library;
use super::program::JavaProgram;
use super::{jvm, language, plain};
use crate::languages::{
    Artifact, ArtifactKind, Class, Placement, Prepared, Purpose, Remark, Runtime, Usage,
};
use crate::model::{Blame, Dialect, GameRef, HostError, SourceLanguage, Unfit};
use crate::support::text::Label;
use crate::worker::Worker;

pub struct Jvm;

impl Runtime for Jvm {
    fn name(&self) -> &'static str {
        jvm::NAME
    }

    fn kind(&self) -> &'static ArtifactKind {
        &ArtifactKind {
            extensions: &["jar"],
            prefix: "",
            description: "it is a jar",
            is_ready: false,
            has_classes: true,
        }
    }

    fn is_tool(&self, path: &Path) -> bool {
        language::is_tool(path)
    }

    fn open(&self, game: GameRef, bytes: &[u8]) -> Result<Option<Box<dyn Artifact>>, Unfit> {
        Ok(BuiltJar::open(game, bytes)?.map(|jar| Box::new(jar) as _))
    }

    fn serve(&self, worker: Worker) -> io::Result<()> {
        jvm::serve(worker)
    }
}

impl Artifact for BuiltJar {
    fn check_purpose(&self, purpose: Purpose) -> Result<(), Unfit> {
        self.class_for(purpose).map(drop)
    }

    fn prepare(self: Box<Self>, usage: &Usage) -> Result<Prepared, Blame<Unfit>> {
        let name = self.class_for(usage.purpose)?;
        let library = Library::of(usage.game, usage.builds)?;
        let (needed, installed) = (self.oldest_java(), library.jdk.feature);
        if needed > installed {
            let why = format!("it was built with JDK {needed}, and the one here is {installed}");
            return Err(if usage.is_collected {
                let advice = "use the JDK that collected it, or collect again";
                HostError::Build(format!("{}: {why}; {advice}", usage.path.display())).into()
            } else {
                Unfit::Refused(Label::new(&why)).into()
            });
        }
        let (jdk, own) = (&library.jdk.home, &library.classes()?);
        let plainness = plain::examine(usage.game, own, &self.files, name);
        let detail = match &plainness {
            Ok(_) => "yes, it is plain, so thousands of its games take less time".into(),
            Err(why) => format!(
                "no, since {why}. That is allowed and changes no result, but thousands of its games take longer"
            ),
        };
        let sharing = Remark { title: "shares a JVM", detail: Label::new(&detail) };
        log::debug!("{} {}: {}", usage.path.display(), sharing.title, sharing.detail);
        let program =
            JavaProgram::new(jdk, own, name, &self.files, plainness.ok(), usage.in_process)?;
        let needs_naming = self.class_for(Purpose::Competition) != Ok(name);
        Ok(Prepared {
            placement: Placement::Worker(Box::new(program)),
            class: Some(Class {
                name: Label::new(name),
                description: Label::new(&format!("the class {name}")),
                gives_name: true,
                needs_naming,
                serves_both: !needs_naming && self.class_for(Purpose::Assignment) == Ok(name),
                dialect: Dialect { language: SourceLanguage::Java, calls: &kit(usage.game)?.calls },
            }),
            unrepeatable: None,
            sharing: Some(sharing),
        })
    }
}
