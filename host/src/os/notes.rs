//! The page on which a worker says what it is doing and, as it dies, why.
//!
//! The worker maps it, so a note costs no system call, and the host holds its file, so it outlives
//! a crash. The entry can write anything here: it is only a diagnosis.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use memmap2::MmapOptions;

use super::{Signal, family, read_at};

/// The page's length. Its last byte is the first that the worker prints.
pub const NOTES_BYTES: usize = 4096;

// The words of the page.
const CALL: usize = 0;
const CAUSE: usize = 1;
const DETAIL: usize = 2;
const OWN_MEMORY: usize = 3;
const SHORTAGE: usize = 4;
const NAPPED: usize = 5;
const REFUSED: usize = 6;
const PATH: std::ops::Range<usize> = 7..39;
const TRACE: std::ops::Range<usize> = 39..295;

/// What a worker saw end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastWords {
    /// A signal that its own code raised.
    Signal(Signal),
    /// Its stack reached its limit.
    StackOverflow,
    /// Its stack could not grow, for lack of memory.
    OutOfMemory,
    /// A system call, by number.
    Forbidden(i64),
    /// The call that starts a thread.
    StartedThread,
    /// Its pipes failed, or held nonsense.
    PipesBroken,
}

/// When a worker was last refused memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// Not that it knows.
    Never,
    /// In a call that then returned.
    Earlier,
    /// In the call in which it died.
    InThisCall,
}

/// The worker's side of the page. Its methods are safe in a signal handler.
#[derive(Clone, Copy, Debug)]
pub struct Notes(&'static [AtomicU64; NOTES_BYTES / 8]);

impl Notes {
    /// Maps the start of standard output, which is the journal.
    pub(super) fn map() -> io::Result<Self> {
        let page = Box::leak(Box::new(MmapOptions::new().len(NOTES_BYTES).map_raw(&io::stdout())?));
        // SAFETY: a page is aligned, this one is never unmapped, the host never shrinks the file
        // below it, and any bits are valid atomics.
        Ok(Self(unsafe { &*page.as_ptr().cast() }))
    }

    /// Notes which call is next, in case it never returns.
    #[inline]
    pub fn enter(self, call: u16) {
        self.0[CALL].store(call.into(), Relaxed);
    }

    /// Notes that the calls so far have returned, and says whether one of them was refused memory.
    #[inline]
    pub fn leave(self) -> bool {
        let was_refused = self.notice_refusal();
        if was_refused {
            self.0[SHORTAGE].store(Shortage::Earlier as u64, Relaxed);
            self.0[REFUSED].store(0, Relaxed);
            family::forget_last_error();
        }
        was_refused
    }

    /// Whether memory has been refused in this call. It remembers, so call it before anything
    /// overwrites `errno`.
    #[inline]
    pub fn notice_refusal(self) -> bool {
        if family::was_refused_memory() {
            self.0[REFUSED].store(1, Relaxed);
        }
        self.0[REFUSED].load(Relaxed) != 0
    }

    /// Notes why the worker is about to end.
    pub fn leave_last_words(self, words: LastWords) {
        let (cause, detail) = match words {
            LastWords::Signal(signal) => (1, signal.0 as u64),
            LastWords::StackOverflow => (2, 0),
            LastWords::OutOfMemory => (3, 0),
            LastWords::Forbidden(number) => (4, number as u64),
            LastWords::StartedThread => (5, 0),
            LastWords::PipesBroken => (6, 0),
        };
        if self.notice_refusal() {
            self.0[SHORTAGE].store(Shortage::InThisCall as u64, Relaxed);
        }
        self.0[DETAIL].store(detail, Relaxed);
        self.0[CAUSE].store(cause, Relaxed);
    }

    /// Whether anything has been printed yet.
    #[inline]
    pub fn has_printed(self) -> bool {
        self.0[self.0.len() - 1].load(Relaxed) != 0
    }

    /// Notes the memory that the worker holds before the entry is loaded.
    pub fn own_memory(self, bytes: u64) {
        self.0[OWN_MEMORY].store(bytes, Relaxed);
    }

    /// Notes that some of the CPU time that follows stands for a sleep.
    pub fn nap(self, time: Duration) {
        self.0[NAPPED].fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// The room in which a runtime may note the entry's stack, as text that ends in NUL.
    pub fn trace_room(self) -> NonNull<[u8]> {
        NonNull::slice_from_raw_parts(NonNull::from(&self.0[TRACE]).cast(), 8 * TRACE.len())
    }

    /// Notes the file that a forbidden call was for.
    pub fn path(self, path: &[u8]) {
        for (word, part) in self.0[PATH].iter().zip(path.chunks(8)) {
            let mut bytes = [0; 8];
            bytes[..part.len()].copy_from_slice(part);
            word.store(u64::from_ne_bytes(bytes), Relaxed);
        }
    }
}

/// The page as the host reads it.
#[derive(Debug)]
pub struct Noted {
    /// What [`Notes::enter`] was last given.
    pub call: u16,
    /// Why the worker ended, if it knew.
    pub last_words: Option<LastWords>,
    /// Its memory without the entry.
    pub own_memory: u64,
    /// When it was last refused memory.
    pub shortage: Shortage,
    /// How much of its CPU time stands for sleep.
    pub napped: Duration,
    /// The file that a forbidden call was for, or nothing.
    pub path: String,
    /// The entry's stack, or nothing.
    pub trace: String,
}

impl Noted {
    /// Reads the page at the start of a worker's journal.
    pub fn read(journal: &File) -> io::Result<Self> {
        let mut bytes = read_at(journal, 0, 8 * TRACE.end)?;
        bytes.resize(8 * TRACE.end, 0);
        let word = |index: usize| u64::from_ne_bytes(bytes.as_chunks().0[index]);
        let text = |words: std::ops::Range<usize>| {
            let first = bytes[8 * words.start..8 * words.end].split(|&byte| byte == 0).next();
            String::from_utf8_lossy(first.unwrap_or_default()).into_owned()
        };
        let last_words = match word(CAUSE) {
            1 => Some(LastWords::Signal(Signal(word(DETAIL) as i32))),
            2 => Some(LastWords::StackOverflow),
            3 => Some(LastWords::OutOfMemory),
            4 => Some(LastWords::Forbidden(word(DETAIL) as i64)),
            5 => Some(LastWords::StartedThread),
            6 => Some(LastWords::PipesBroken),
            _ => None,
        };
        let shortage = match word(SHORTAGE) {
            0 => Shortage::Never,
            1 => Shortage::Earlier,
            _ => Shortage::InThisCall,
        };
        Ok(Self {
            call: word(CALL) as u16,
            last_words,
            own_memory: word(OWN_MEMORY),
            shortage,
            napped: Duration::from_nanos(word(NAPPED)),
            path: text(PATH),
            trace: text(TRACE),
        })
    }
}
