//! What stops a collection, and what costs only one row.

use std::fmt::Display;
use std::io;

use super::limits::{DEEPEST, LARGEST_SUBMISSION, MOST_FILES, MOST_NESTED_ZIPS};
use crate::model::{Blame, HostError};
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
pub(super) enum SubmissionError {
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
    /// It may well have been whole when the student handed it in.
    #[error("{0} cannot be read ({1}). Staff can download it again, or mend its permissions")]
    Unreadable(Label, Label),
    #[error("{0} cannot be read ({1}); pack it again as a plain zip")]
    Damaged(Label, Label),
    #[error(
        "{0} is packed with a password or a method that Joust does not read ({1}); pack it again as a plain zip"
    )]
    Unsupported(Label, Label),
    #[error("{0} is a kind of archive that Joust does not unpack; hand in a .zip or a .tar.gz")]
    OtherArchive(Label),
    #[error(
        "{0} is only a Git LFS pointer, and Joust does not fetch those; commit the file itself"
    )]
    LfsPointer(Label),
    #[error("git failed on it ({0})")]
    Git(Label),
    #[error("git took over the limit of {0} s on it")]
    Slow(u64),
    #[error(
        "it has different submissions, {0} and {1}. Staff can remove the one that does not count"
    )]
    Several(Label, Label),
    #[error(
        "it holds several entries, {0} and {1}; hand in one. Staff can name it as `project` in a [[decision]]"
    )]
    SeveralEntries(Label, Label),
    /// The text says what staff can do.
    #[error("{0}")]
    Doubt(Label),
}

/// The result of work on one submission.
pub(super) type Attempt<T> = Result<T, Blame<SubmissionError, CollectError>>;

/// The result of work that Joust can do without, which is nothing if the submission has failed it.
pub(super) fn if_possible<T>(attempt: Attempt<T>) -> Result<Option<T>, CollectError> {
    attempt.map(Some).or_else(|blame| blame.of_entry().map(|_| None))
}

impl SubmissionError {
    /// Whether this is not provably the student's doing, so that they are held and get no zero.
    pub fn is_doubt(&self) -> bool {
        matches!(
            self,
            Self::Doubt(_)
                | Self::Link
                | Self::Several(..)
                | Self::SeveralEntries(..)
                | Self::Unreadable(..)
        )
    }

    pub fn doubt(text: &str) -> Self {
        Self::Doubt(Label::new(text))
    }

    pub fn unreadable(what: &str, why: impl Display) -> Self {
        Self::Unreadable(Label::name(what), Label::new(&why.to_string()))
    }

    /// Tells the system's errors from those in the bytes of an archive.
    pub fn reading(what: &str, error: &io::Error) -> Self {
        let (what, why) = (Label::name(what), Label::new(&error.to_string()));
        match error.raw_os_error() {
            Some(_) => Self::Unreadable(what, why),
            None if error.kind() == io::ErrorKind::Unsupported => Self::Unsupported(what, why),
            None => Self::Damaged(what, why),
        }
    }

    /// The same flaw in bytes that may have been damaged on their way from the student.
    pub fn of_a_download(self) -> Self {
        match self {
            Self::Damaged(what, why) => Self::Unreadable(what, why),
            error => error,
        }
    }
}

impl From<SubmissionError> for Blame<SubmissionError, CollectError> {
    fn from(error: SubmissionError) -> Self {
        Self::Entry(error)
    }
}

impl From<FileError> for Blame<SubmissionError, CollectError> {
    fn from(error: FileError) -> Self {
        Self::Host(error.into())
    }
}

impl From<CollectError> for Blame<SubmissionError, CollectError> {
    fn from(error: CollectError) -> Self {
        Self::Host(error)
    }
}
