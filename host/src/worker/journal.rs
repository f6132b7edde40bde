//! The unnamed file that outlives a worker: its page of notes, and after that all that it printed.
//!
//! It is the worker's standard output, so printing never blocks.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};

use crate::os::{self, NOTES_BYTES, Noted};

/// Printing starts in the page's last byte, which shows the worker that there has been some.
const PRINTING_STARTS: u64 = NOTES_BYTES as u64 - 1;

/// Printing that has been read is let go once there is this much of it.
const MOST_HELD: u64 = 1 << 20;

/// The host's side of the file.
#[derive(Debug)]
pub struct Journal {
    file: File,
    read_to: u64,
    unread: Printing,
}

/// A stretch of printing, of which both ends are kept. They overlap unless it is long.
#[derive(Debug, Default)]
pub struct Printing {
    pub head: Vec<u8>,
    /// This is where a runtime explains why it aborts.
    pub tail: Vec<u8>,
    pub bytes: u64,
    /// Whether it may be a runtime's report of a crash, which does not count as the entry printing.
    pub is_dying_words: bool,
}

impl Printing {
    /// How much is kept of each end.
    pub const MOST_KEPT: usize = 4096;

    pub fn of(bytes: &[u8]) -> Self {
        let kept = bytes.len().min(Self::MOST_KEPT);
        let (head, tail) = (bytes[..kept].into(), bytes[bytes.len() - kept..].into());
        Self { head, tail, bytes: bytes.len() as u64, is_dying_words: false }
    }

    pub fn append(&mut self, next: &Self) {
        self.head.extend(next.head.iter().take(Self::MOST_KEPT - self.head.len()));
        self.tail.extend(&next.tail);
        self.tail.drain(..self.tail.len().saturating_sub(Self::MOST_KEPT));
        self.bytes += next.bytes;
    }
}

impl Journal {
    pub fn new() -> io::Result<Self> {
        let mut journal =
            Self { file: os::scratch_file()?, read_to: 0, unread: Printing::default() };
        journal.let_go()?;
        Ok(journal)
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn noted(&self) -> io::Result<Noted> {
        Noted::read(&self.file)
    }

    /// What was printed since the last time. The worker must be between calls, or dead.
    pub fn take_printing(&mut self) -> io::Result<Printing> {
        if self.read()? > MOST_HELD / 2 {
            self.let_go()?;
        }
        Ok(std::mem::take(&mut self.unread))
    }

    /// Keeps the file small during a call. Bytes printed meanwhile can be lost, but only from a
    /// call that has printed far more than is kept.
    pub fn trim(&mut self) -> io::Result<()> {
        if self.read()? > MOST_HELD { self.let_go() } else { Ok(()) }
    }

    /// Reads what is new, and gives the file's length. The worker's writes move our position too.
    fn read(&mut self) -> io::Result<u64> {
        let end = self.file.stream_position()?;
        let bytes = end.saturating_sub(self.read_to);
        if bytes > 0 {
            let kept = bytes.min(Printing::MOST_KEPT as u64);
            let head = os::read_at(&self.file, self.read_to, kept as usize)?;
            let tail = if kept == bytes {
                head.clone()
            } else {
                os::read_at(&self.file, end - kept, kept as usize)?
            };
            self.unread.append(&Printing { head, tail, bytes, is_dying_words: false });
            self.read_to = end;
        }
        Ok(end)
    }

    fn let_go(&mut self) -> io::Result<()> {
        self.read_to = self.file.seek(SeekFrom::Start(PRINTING_STARTS))?;
        os::shrink(&self.file, NOTES_BYTES as u64)
    }
}
