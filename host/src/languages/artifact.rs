//! The kinds of file that play.

use std::path::Path;

use crate::support::files::has_extension;

/// A kind of file that a runtime plays, such as a library.
#[derive(Debug)]
pub struct ArtifactKind {
    /// How its names end, with this machine's own ending first.
    pub extensions: &'static [&'static str],
    /// What build tools put before the entry's name.
    pub prefix: &'static str,
    /// What `joust check` says of one.
    pub description: &'static str,
    /// Whether one that a student made plays as it is. Otherwise it goes through a build.
    pub is_ready: bool,
    /// Whether it can hold several players, of which the user may name one as the `class`.
    pub has_classes: bool,
}

static KINDS: [ArtifactKind; 2] = [
    ArtifactKind {
        extensions: &["so", "dylib", "dll"],
        prefix: "lib",
        description: "it is a plugin library or a built-in",
        is_ready: true,
        has_classes: false,
    },
    ArtifactKind {
        extensions: &["jar"],
        prefix: "",
        description: "it is a jar",
        is_ready: false,
        has_classes: true,
    },
];

impl ArtifactKind {
    /// The kind that a file's name shows, if any.
    pub fn of(path: &Path) -> Option<&'static Self> {
        KINDS.iter().find(|kind| has_extension(path, kind.extensions))
    }

    /// The same for a file that is to play, whatever its name.
    pub fn of_any(path: &Path) -> &'static Self {
        Self::of(path).unwrap_or_else(Self::usual)
    }

    /// That of a built-in, and of a file whose name shows none.
    pub fn usual() -> &'static Self {
        &KINDS[0]
    }

    /// The entry's name in a file's, which is given without its extension.
    pub fn entry_name<'a>(&self, stem: &'a str) -> &'a str {
        stem.strip_prefix(self.prefix).filter(|rest| !rest.is_empty()).unwrap_or(stem)
    }
}
