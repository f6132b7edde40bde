//! How a command line names an entry.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Parameters;
use crate::build::{BuildSettings, USUAL_BUILD_TIME};
use crate::os::{self, JailKind};
use crate::support::files;

/// A built-in's name, or a path with every byte as it was given. It may be no text at all, so it
/// is shown only as a word for a shell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    #[serde(rename = "source")]
    text: String,
    /// The real name, where `text` could only come close to it.
    #[serde(rename = "source_bytes", default, skip_serializing_if = "Option::is_none")]
    bytes: Option<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    build: Option<Box<BuildFlags>>,
}

/// How a project was built, where that was not the usual way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct BuildFlags {
    crates: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    packages: Option<Source>,
    limit_ms: Option<u64>,
    unconfined: bool,
}

impl Source {
    /// A word that is no path, such as a built-in's name.
    pub fn named(name: &str) -> Self {
        Self { text: name.into(), bytes: None, build: None }
    }

    /// A file.
    pub fn of_path(path: &Path) -> Self {
        let given = path.as_os_str().as_encoded_bytes();
        // A bare name could be taken for a built-in, or for a flag.
        let is_bare = !looks_like_a_path(given) || given.starts_with(b"-");
        let bytes = [if is_bare { b"./".as_slice() } else { b"" }, given].concat();
        match String::from_utf8(bytes) {
            Ok(text) => Self { text, bytes: None, build: None },
            Err(error) => Self {
                text: String::from_utf8_lossy(error.as_bytes()).into_owned(),
                bytes: Some(error.into_bytes()),
                build: None,
            },
        }
    }

    /// The same with these parameters.
    #[must_use]
    pub fn given(mut self, parameters: &Parameters) -> Self {
        let suffix = parameters.to_string();
        self.text += &suffix;
        if let Some(bytes) = &mut self.bytes {
            bytes.extend(suffix.bytes());
        }
        self
    }

    /// The same for a project that was built with these settings.
    #[must_use]
    pub fn built_with(self, settings: &BuildSettings) -> Self {
        let is_unusual = settings.time != USUAL_BUILD_TIME;
        let flags = BuildFlags {
            crates: settings.crates.as_deref().map(Self::of_path),
            packages: settings.packages.as_deref().map(Self::of_path),
            limit_ms: is_unusual.then_some(settings.time.as_millis() as u64),
            unconfined: settings.jail == JailKind::None,
        };
        Self { build: (flags != BuildFlags::default()).then(|| flags.into()), ..self }
    }

    /// The arguments, unquoted, with which a command builds it in the same way.
    pub fn build_arguments(&self) -> Vec<Vec<u8>> {
        let Some(flags) = &self.build else { return Vec::new() };
        let mut arguments = Vec::new();
        if let Some(crates) = &flags.crates {
            arguments.extend(["--crates".into(), crates.as_bytes().into()]);
        }
        if let Some(packages) = &flags.packages {
            arguments.extend(["--packages".into(), packages.as_bytes().into()]);
        }
        if let Some(limit) = flags.limit_ms.map(Duration::from_millis) {
            arguments.extend(["--build-limit".into(), limit.as_secs_f64().to_string().into()]);
        }
        arguments.extend(flags.unconfined.then(|| "--unconfined-builds".into()));
        arguments
    }

    /// How its author names it from inside its folder, with the same class, parameters and time
    /// to build. It holds nothing of this machine.
    #[must_use]
    pub fn in_own_folder(&self) -> Self {
        let colon = Parameters::colon_in(self.text.as_bytes()).unwrap_or(self.text.len());
        let limit_ms = self.build.as_ref().and_then(|flags| flags.limit_ms);
        let build = limit_ms.map(|_| BuildFlags { limit_ms, ..BuildFlags::default() }.into());
        Self { build, ..Self::named(&format!(".{}", &self.text[colon..])) }
    }

    /// The argument, unquoted.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// Whether it is a path, and not a built-in's name.
    pub fn is_path(&self) -> bool {
        looks_like_a_path(self.text.as_bytes())
    }

    /// What is the same for two ways to name one entry. Only a path's is absolute.
    pub fn place(&self) -> PathBuf {
        let path = os::path_of(self.as_bytes());
        if self.is_path() { files::full_path(&path) } else { path }
    }

    /// The path, if it is one and is text.
    pub fn as_path(&self) -> Option<&Path> {
        (self.is_path() && self.bytes.is_none()).then(|| Path::new(&self.text))
    }
}

/// A built-in's parameters, as in `champion:effort=0.1`, do not make it a path.
fn looks_like_a_path(argument: &[u8]) -> bool {
    let name = &argument[..Parameters::colon_in(argument).unwrap_or(argument.len())];
    name.iter().any(|&byte| byte == b'.' || std::path::is_separator(byte.into()))
}
