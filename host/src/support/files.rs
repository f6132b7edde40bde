//! Reading text files as people save them, and writing files without losing the old ones.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::encoding;

/// The size beyond which a board, a replay, a roster, a gradebook or a course file is refused.
const LARGEST_TEXT_FILE: u64 = 4 << 20;

/// How the name of a file starts until it is whole.
const DRAFT_PREFIX: &str = ".joust-draft-";

/// A file that could not be read, written or understood.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    /// Says what is wrong with the file at `path`.
    pub fn new(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }

    /// The same, followed by a sentence that says what to do.
    #[must_use]
    pub fn with_advice(self, advice: &str) -> Self {
        Self { cause: format!("{}. {advice}", self.cause), ..self }
    }
}

/// Names the file that an error is about.
pub trait InFile<T> {
    /// The same result, with `path` in its error.
    fn in_file(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: std::fmt::Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError::new(path, cause))
    }
}

/// The text of a file, as [`encoding::decode`] gives it.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    encoding::decode(&read_bytes(path)?).in_file(path)
}

/// The bytes of such a file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_TEXT_FILE + 1).read_to_end(&mut bytes))
        .in_file(path)?;
    if bytes.len() as u64 > LARGEST_TEXT_FILE {
        let limit = LARGEST_TEXT_FILE >> 20;
        return Err(FileError::new(
            path,
            format!("it is over {limit} MiB, the limit for such a file"),
        ));
    }
    Ok(bytes)
}

/// The text of a file's first bytes. It is empty unless that is a regular file that can be read.
pub fn start_of(path: &Path, bytes: usize) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(bytes as u64).read_to_end(&mut start)).ok();
    }
    String::from_utf8_lossy(&start).into()
}

/// Writes a whole file, which keeps its permissions. If that fails, or the power does, the file that
/// was there is untouched.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    replace(path, contents.as_ref()).map_err(|error| unwritable(path, &error))
}

/// Fails now if [`write`] can be seen to fail later. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let tried = if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        Err(io::Error::other("it is a folder"))
    } else if is_written_in_place(path) && path.exists() {
        Ok(())
    } else {
        draft_beside(&behind_broken_links(path)).map(drop)
    };
    tried.map_err(|error| unwritable(path, &error))
}

/// Whether this is what [`write`] leaves behind when it is killed. It may even be empty.
pub fn is_draft(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()))
}

fn unwritable(path: &Path, error: &io::Error) -> FileError {
    FileError::new(path, format!("cannot write it: {error}"))
}

/// Renaming over a link or a device, such as /dev/stdout, would replace the thing itself.
fn is_written_in_place(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|existing| !existing.is_file())
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_written_in_place(path) {
        return fs::write(path, contents);
    }
    let mut draft = draft_beside(path)?;
    let file = draft.as_file_mut();
    if let Ok(existing) = path.metadata() {
        file.set_permissions(existing.permissions())?;
    }
    file.write_all(contents)?;
    file.sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// An empty file with the permissions of any new one, where `tempfile`'s own would be private.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |draft| File::create_new(draft));
    // Only the kind is kept, since the rest of the message names the draft.
    draft.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })
}

/// Whether two paths lead to one regular file, or will once it is written.
pub fn are_one_file(first: &Path, second: &Path) -> bool {
    if first.exists() || second.exists() {
        // Comparing opens both, which would wait for ever on a pipe.
        first.is_file()
            && second.is_file()
            && same_file::is_same_file(first, second).unwrap_or(false)
    } else {
        full_path(&behind_broken_links(first)) == full_path(&behind_broken_links(second))
    }
}

/// The file that writing to `path` would make.
fn behind_broken_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), target).take(MOST_LINKS).last().unwrap_or_default()
}

/// The file's name in its real folder. A link is not followed.
pub fn full_path(path: &Path) -> PathBuf {
    let Ok(path) = std::path::absolute(path) else { return path.into() };
    match (path.parent().map(dunce::canonicalize), path.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// Whether `path` is `folder` or below it, although neither need exist yet.
pub fn is_inside(path: &Path, folder: &Path) -> bool {
    resolved(path).starts_with(resolved(folder))
}

/// Where a path leads, although its end may not be there yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in &std::path::absolute(path).unwrap_or_else(|_| path.into()) {
        if part == ".." {
            whole.pop();
        } else {
            whole.push(part);
            whole = dunce::canonicalize(&whole).unwrap_or(whole);
        }
    }
    whole
}

/// Whether the file's extension is one of `extensions`, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|known| found.eq_ignore_ascii_case(known))
}

/// The path and the text of each file with this extension in a folder that the binary holds, at any depth.
pub fn embedded_files(
    folder: &'static include_dir::Dir,
    extension: &str,
) -> Vec<(&'static str, &'static str)> {
    let own = folder.files().filter(|file| has_extension(file.path(), &[extension]));
    let own = own.filter_map(|file| file.path().to_str().zip(file.contents_utf8()));
    own.chain(folder.dirs().flat_map(|inner| embedded_files(inner, extension))).collect()
}

/// Makes a folder and those above it.
pub fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path)
        .map_err(|error| FileError::new(path, format!("cannot make this folder: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_is_known_by_its_name() {
        let folder = tempfile::tempdir().unwrap();
        assert!(is_draft(draft_beside(&folder.path().join("index.html")).unwrap().path()));
        assert!(!is_draft(&folder.path().join(".tmpAb12Cd")));
    }
}
