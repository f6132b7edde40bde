//! Reading text files as people save them, and writing files without losing the old ones.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// The size beyond which a board or a replay is refused.
pub const LARGEST_TEXT_FILE: u64 = 4 << 20;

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

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark and with LF line ends.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_TEXT_FILE + 1).read_to_end(&mut bytes))
        .in_file(path)?;
    if bytes.len() as u64 > LARGEST_TEXT_FILE {
        let limit = LARGEST_TEXT_FILE >> 20;
        return Err(FileError::new(
            path,
            format!("it is over {limit} MiB, the limit for a board or a replay"),
        ));
    }
    let text = decode(&bytes).in_file(path)?;
    Ok(with_lf(text.trim_start_matches('\u{feff}')))
}

fn decode(bytes: &[u8]) -> Result<String, String> {
    // Our files start with ASCII, so a zero byte gives away UTF-16 that has no mark.
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
                not_text_after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]))
            });
        }
    };
    let (units, rest) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(units.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| not_text_after(&text))?);
    }
    if rest.is_empty() { Ok(text) } else { Err(not_text_after(&text)) }
}

fn not_text_after(text: &str) -> String {
    let line = with_lf(text).split('\n').count();
    format!("line {line}: this is not UTF-8 or UTF-16 text")
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a whole file. If that fails, the file that was there is untouched.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    replace(path, contents.as_ref())
        .map_err(|error| FileError::new(path, format!("cannot write it: {error}")))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::symlink_metadata(path).ok();
    // Renaming over a link or a device, such as /dev/stdout, would replace the thing itself.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(path, contents);
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let permissions =
        existing.map_or(Permissions::from_mode(0o666), |existing| existing.permissions());
    let draft = tempfile::Builder::new().permissions(permissions).tempfile_in(folder);
    // Only the kind is kept, since the rest of the message names the draft.
    let mut draft = draft.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })?;
    draft.as_file_mut().write_all(contents)?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Makes a folder and those above it.
pub fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path)
        .map_err(|error| FileError::new(path, format!("cannot make this folder: {error}")))
}
