//! What stops a collection, and what costs only one row.

use std::fmt::Display;
use std::io;

use super::tree::{DEEPEST, LARGEST_SUBMISSION, MOST_FILES, MOST_NESTED_ZIPS};
use crate::model::HostError;
use crate::support::files::FileError;
use crate::support::text::Label;

/// Why there is no new collection. The earlier one is untouched.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the documentation")]
pub enum CollectError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Host(#[from] HostError),
    #[error("cannot run git ({0}); install it, for example with `apt install git`")]
    Git(io::Error),
    #[error("--url: {0}")]
    Pattern(String),
    #[error("{0}")]
    Class(String),
}

/// What is wrong with one submission.
#[derive(Debug, thiserror::Error)]
pub(super) enum Flaw {
    #[error("it is over the limit of {} MiB; hand in only the source", LARGEST_SUBMISSION >> 20)]
    TooLarge,
    #[error("it is over the limit of {MOST_FILES} files; hand in only the source")]
    TooManyFiles,
    #[error("its folders are nested over the limit of {DEEPEST} deep")]
    TooDeep,
    #[error("its zips are nested over the limit of {MOST_NESTED_ZIPS} deep; zip the project once")]
    NestedZips,
    #[error("it names a path outside itself, {0}")]
    Outside(Label),
    #[error("the path {0} is there twice, or is no name that a file can have")]
    BadPath(Label),
    #[error("it is a link or a device; put the submission itself there")]
    Link,
    #[error("{0} cannot be read ({1})")]
    Unreadable(Label, Label),
    #[error("git failed on it ({0})")]
    Git(Label),
    #[error("git took over the limit of {0} s on it")]
    Slow(u64),
    #[error("it has different submissions, {0} and {1}; remove the one that does not count")]
    Several(Label, Label),
    #[error("it holds several entries, {0} and {1}; hand in one")]
    SeveralEntries(Label, Label),
    /// The text says what staff can do.
    #[error("{0}")]
    Doubt(Label),
}

/// Either of the two.
#[derive(Debug)]
pub(super) enum Trouble {
    Row(Flaw),
    Fatal(CollectError),
}

impl Flaw {
    /// Whether this is not provably the student's doing, so that they are held and get no zero.
    pub fn is_doubt(&self) -> bool {
        matches!(self, Self::Doubt(_) | Self::Several(..) | Self::SeveralEntries(..))
    }

    pub fn unreadable(what: &str, why: impl Display) -> Self {
        Self::Unreadable(Label::name(what), Label::new(&why.to_string()))
    }
}

impl From<Flaw> for Trouble {
    fn from(flaw: Flaw) -> Self {
        Self::Row(flaw)
    }
}

impl From<FileError> for Trouble {
    fn from(error: FileError) -> Self {
        Self::Fatal(error.into())
    }
}

impl From<CollectError> for Trouble {
    fn from(error: CollectError) -> Self {
        Self::Fatal(error)
    }
}
