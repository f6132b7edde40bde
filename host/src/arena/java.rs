//! Readies an entry in Java to play.

use std::env;
use std::path::Path;

use super::admission::Code;
use super::admitted::Venue;
use super::{Arena, Isolation};
use crate::entry::build::{BuiltJar, Purpose, Runtime};
use crate::entry::{self, Origin};
use crate::model::{Blame, HostError, Revision, Unfit};
use crate::support::files::InFile;
use crate::support::text::Label;
use crate::worker::Program;

/// The variable with the port at which a JVM waits for a debugger.
const DEBUG_PORT: &str = "JOUST_JAVA_DEBUG";

/// The class that plays for an entry.
#[derive(Clone, Debug)]
pub struct JavaClass {
    /// Its name, with its package.
    pub name: Label,
    /// Whether a competition would play another, so that a command line must name this one.
    pub(super) needs_naming: bool,
}

impl Arena {
    /// The code in the jar at `path`, which is the candidate's own, or was `built` from it.
    pub(super) fn fetch_java(
        &self,
        origin: &Origin,
        path: &Path,
        built: Option<Revision>,
        purpose: Purpose,
    ) -> Result<Code, Blame<Unfit>> {
        let (revision, jar) = self.open_jar(origin, path, built)?;
        let name = jar.class_for(purpose)?;
        let runtime = Runtime::of(self.game, &self.builder)?;
        let (needed, installed) = (jar.oldest_java(), runtime.jdk.feature);
        if needed > installed {
            let why = format!("it was built with JDK {needed}, and the one here is {installed}");
            return match origin.bare() {
                Origin::Collected(_) => Err(HostError::Build(format!(
                    "{}: {why}; use the JDK that collected it, or collect again",
                    path.display()
                ))
                .into()),
                _ => Err(Unfit::NoJavaEntry(Label::new(&why)).into()),
            };
        }
        let program = Program::java(&runtime.jdk.home, &runtime.classes()?, name, &jar.files)?;
        let launcher = self.launcher_for_any_isolation()?;
        let needs_naming = jar.class_for(Purpose::Competition) != Ok(name);
        let class = Some(JavaClass { name: Label::new(name), needs_naming });
        let venue = Venue::Worker(launcher, program);
        Ok(Code { revision, venue, uses_random_device: false, class })
    }

    /// Any jar but a build's is built first, and so is one in which the user names a class.
    fn open_jar(
        &self,
        origin: &Origin,
        path: &Path,
        built: Option<Revision>,
    ) -> Result<(Revision, BuiltJar), Blame<Unfit>> {
        let read = entry::read_file(path, matches!(origin.bare(), Origin::Named(_)));
        let bytes = match (origin.bare(), read) {
            (Origin::Collected(collected), read) => collected.confirm(read)?,
            (_, read) => read?,
        };
        let class = origin.class().filter(|_| !matches!(origin.bare(), Origin::Project(_)));
        match BuiltJar::open(self.game, &bytes) {
            Ok(Some(jar)) if class.is_none() => {
                let revision = built.unwrap_or_else(|| Revision::of_file(&bytes));
                return Ok((revision, jar));
            }
            Ok(_) => {}
            Err(unfit) => return Err(unfit.into()),
        }
        let target = if path.is_symlink() {
            path.canonicalize().in_file(path).map_err(HostError::File)?
        } else {
            path.into()
        };
        let made = self.builder.build_class(self.game, &target, class)?;
        let revision = made.identity.map(|identity| identity.revision);
        match made.artifact {
            Ok(path) => self.open_jar(&Origin::Found(path.clone()), &path, revision),
            Err(unfit) => Err(unfit.into()),
        }
    }

    /// Has the program's JVMs wait for a debugger from now on, if the user has asked for that.
    pub(super) fn offer_debugger(&self, program: &mut Program) -> Result<(), HostError> {
        let (Program::Java { jvm, .. }, Some(port)) = (program, env::var_os(DEBUG_PORT)) else {
            return Ok(());
        };
        let port = port.to_str().and_then(|port| port.parse().ok());
        let Some(port) = port.filter(|_| self.isolation == Isolation::InProcess) else {
            return Err(HostError::Debugger(DEBUG_PORT));
        };
        log::info!(target: crate::support::NOTES, "its JVM will wait for a debugger at 127.0.0.1:{port}");
        jvm.debug_port = Some(port);
        Ok(())
    }
}
