//! Reads a log line by line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::log_line::Line;
use super::{Header, StoredGame};
use crate::model::{GameRef, RawRecord};
use crate::support::encoding;
use crate::support::files::{FileError, InFile};

/// Far more than the roster of the largest run.
const LONGEST_LINE: u64 = 16 << 20;

/// The lines of a log that are not blank.
pub(super) struct Lines<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    line: Vec<u8>,
    number: u64,
    /// The offset at which the current line starts.
    pub start: u64,
    /// The offset after it.
    pub end: u64,
}

impl<'a> Lines<'a> {
    pub fn open(path: &'a Path, offset: u64) -> Result<Self, FileError> {
        if !path.is_file() {
            return Err(FileError::new(path, "it is not a regular file"));
        }
        let mut file = File::open(path).in_file(path)?;
        file.seek(SeekFrom::Start(offset)).in_file(path)?;
        Ok(Self {
            path,
            reader: BufReader::with_capacity(1 << 16, file),
            line: Vec::new(),
            number: 0,
            start: offset,
            end: offset,
        })
    }

    pub fn advance(&mut self) -> Result<bool, FileError> {
        loop {
            self.line.clear();
            let length = (&mut self.reader)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut self.line)
                .in_file(self.path)? as u64;
            (self.number, self.start, self.end) = (self.number + 1, self.end, self.end + length);
            if length == LONGEST_LINE {
                return Err(self.error("it is longer than any line that Joust writes"));
            }
            if length == 0 || !self.text().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    /// The line without what an editor may have put around it.
    pub fn text(&self) -> &[u8] {
        encoding::without_mark(&self.line).trim_ascii()
    }

    /// The offset at which [`Self::text`] starts, on a line that is a JSON object.
    pub fn text_start(&self) -> u64 {
        self.start + self.line.iter().take_while(|&&byte| byte != b'{').count() as u64
    }

    /// Whether this is the start of a line whose writing was interrupted. A first line must also
    /// look like ours, and hold no other line ends, so that a file which is not as we wrote it is never cut.
    pub fn is_torn(&self) -> bool {
        let looks_like_header = self.line.iter().zip(Header::START.bytes()).all(|(&a, b)| a == b);
        !self.line.ends_with(b"\n")
            && !self.text().contains(&b'\r')
            && (self.start > 0 || looks_like_header)
    }

    pub fn decode<L: Line + DeserializeOwned>(&self) -> Result<Option<L>, FileError> {
        L::decode(self.text()).map_err(|why| self.error(&why))
    }

    pub fn decode_game(&self, game: GameRef) -> Result<Option<StoredGame>, FileError> {
        let checked = self.decode::<StoredGame<RawRecord>>()?.map(|raw| raw.check(game));
        checked.transpose().map_err(|why| self.error(&why))
    }

    pub fn error(&self, cause: &str) -> FileError {
        FileError::new(self.path, format!("line {}: {cause}", self.number))
    }
}
