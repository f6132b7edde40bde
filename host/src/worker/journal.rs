//! The unnamed file that outlives a worker: one page of notes, and after it all that it printed.
//!
//! The worker maps the page, so a note costs no system call, and has the file as its standard
//! output, so printing never blocks. The entry can write anything here: it is only a diagnosis.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::Call;
use crate::os;

pub const PAGE_BYTES: usize = 4096;

/// Printing starts in the page's last byte, which shows the worker that there has been some.
const PRINTING_STARTS: u64 = PAGE_BYTES as u64 - 1;

/// Printing that has been read is let go once there is this much of it.
const MOST_HELD: u64 = 1 << 20;

// The words of the page.
const CALL: usize = 0;
const CAUSE: usize = 1;
const DETAIL: usize = 2;
const OWN_MEMORY: usize = 3;

const CALLS: [Call; 7] =
    [Call::Load, Call::Create, Call::Name, Call::Begin, Call::Act, Call::End, Call::Drop];

/// What a worker saw end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastWords {
    Signal(i32),
    StackOverflow,
    OutOfMemory,
    /// A system call, by number.
    Forbidden(i64),
    StartedThread,
    PipesBroken,
}

/// The worker's side of the page. Its methods are safe in a signal handler.
#[derive(Clone, Copy)]
pub struct Notes(pub &'static [AtomicU64; PAGE_BYTES / 8]);

impl Notes {
    #[inline]
    pub fn enter(self, call: Call) {
        let code = match call {
            Call::Notice(kind) => CALLS.len() + usize::from(kind),
            call => CALLS.iter().position(|&known| known == call).unwrap_or(0),
        };
        self.0[CALL].store(code as u64, Relaxed);
    }

    pub fn leave_last_words(self, words: LastWords) {
        let (cause, detail) = match words {
            LastWords::Signal(signal) => (1, signal as u64),
            LastWords::StackOverflow => (2, 0),
            LastWords::OutOfMemory => (3, 0),
            LastWords::Forbidden(number) => (4, number as u64),
            LastWords::StartedThread => (5, 0),
            LastWords::PipesBroken => (6, 0),
        };
        self.0[DETAIL].store(detail, Relaxed);
        self.0[CAUSE].store(cause, Relaxed);
    }

    /// Notes the memory that the worker holds before the entry is loaded.
    #[allow(dead_code, reason = "not every system can measure it")]
    pub fn own_memory(self, bytes: u64) {
        self.0[OWN_MEMORY].store(bytes, Relaxed);
    }

    #[inline]
    pub fn has_printed(self) -> bool {
        self.0[self.0.len() - 1].load(Relaxed) != 0
    }
}

/// The page as the host reads it.
pub struct Noted {
    pub call: Call,
    pub last_words: Option<LastWords>,
    pub own_memory: u64,
}

/// The host's side of the file.
#[derive(Debug)]
pub struct Journal {
    file: File,
    read_to: u64,
    unread: Printing,
}

/// What was printed since it was last taken.
#[derive(Debug, Default)]
pub struct Printing {
    /// The start of it.
    pub kept: Vec<u8>,
    /// The end of it, in which a runtime explains why it aborts.
    pub tail: Vec<u8>,
    pub bytes: u64,
    /// Whether it may be a runtime's report of a crash, which does not count as the entry printing.
    pub is_dying_words: bool,
}

impl Printing {
    /// How much is kept of one turn's printing.
    pub const MOST_KEPT: usize = 4096;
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
        let mut words = [[0; 8]; 4];
        self.file.read_at(words.as_flattened_mut(), 0)?;
        let words = words.map(u64::from_ne_bytes);
        let call = CALLS.get(words[CALL] as usize).copied();
        let last_words = match words[CAUSE] {
            1 => Some(LastWords::Signal(words[DETAIL] as i32)),
            2 => Some(LastWords::StackOverflow),
            3 => Some(LastWords::OutOfMemory),
            4 => Some(LastWords::Forbidden(words[DETAIL] as i64)),
            5 => Some(LastWords::StartedThread),
            6 => Some(LastWords::PipesBroken),
            _ => None,
        };
        Ok(Noted {
            call: call.unwrap_or(Call::Notice((words[CALL] as u8).wrapping_sub(CALLS.len() as u8))),
            last_words,
            own_memory: words[OWN_MEMORY],
        })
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
        let new = end.saturating_sub(self.read_to);
        if new > 0 {
            let room = (Printing::MOST_KEPT - self.unread.kept.len()) as u64;
            let tail = new.min(Printing::MOST_KEPT as u64);
            self.unread.kept.extend(read_range(&self.file, self.read_to, new.min(room))?);
            self.unread.tail.extend(read_range(&self.file, end - tail, tail)?);
            self.unread.tail.drain(..self.unread.tail.len().saturating_sub(Printing::MOST_KEPT));
            self.unread.bytes += new;
            self.read_to = end;
        }
        Ok(end)
    }

    fn let_go(&mut self) -> io::Result<()> {
        self.read_to = self.file.seek(SeekFrom::Start(PRINTING_STARTS))?;
        self.file.set_len(PAGE_BYTES as u64)
    }
}

fn read_range(file: &File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    let read = file.read_at(&mut bytes, start)?;
    bytes.truncate(read);
    Ok(bytes)
}
