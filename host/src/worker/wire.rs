//! What the host and a worker say to each other, over one pipe each way.
//!
//! Both ends are the same binary, so this format has no version. A request is a length, a
//! [`Request`] and the game's own view. A reply is one [`Reply`], written at once.

use std::io::{self, Read, Write};
use std::os::fd::{OwnedFd, RawFd};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::games::GameName;
use crate::model::{Fault, Limits, Name, Notice, Seat, Unfit};

/// A worker's descriptors. 0 reads nothing, and 1 and 2 are its journal.
pub const REQUESTS: RawFd = 3;
pub const REPLIES: RawFd = 4;
pub const LIBRARY: RawFd = 5;

/// Every reply fits in this, which is as much as a pipe delivers in one piece.
pub const LONGEST_REPLY: usize = 4096;

/// The first message to a worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct Assignment {
    pub game: GameName,
    pub source: Source,
    pub limits: Limits,
    pub confined: bool,
    pub host_pid: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Source {
    Builtin(String),
    Library { path: PathBuf, needs: Vec<String>, layout_checked: bool },
}

/// A worker's first message. It is the only one that can be trusted: the entry is not loaded yet.
#[derive(Debug, Serialize, Deserialize)]
pub enum Greeting {
    Ready,
    Unconfinable(String),
    Broken(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    /// The reply repeats it, which gives away one that was sent early or twice.
    pub number: u32,
    /// To be delivered first.
    pub notice: Option<Notice>,
    pub order: Order,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Load and create the entry, unless that is done, and give its name.
    Introduce {
        system_seed: [u8; 32],
    },
    /// The same, and start a game. A view follows.
    Begin {
        system_seed: [u8; 32],
        generator_seed: [u8; 32],
        seat: Seat,
    },
    /// A view follows.
    Act,
    /// Only deliver the notice.
    Settle,
    End {
        seat: Seat,
        scores: [i32; 2],
        plays_again: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    pub number: u32,
    /// Whether the entry has printed yet. Until then the host does not look after every call.
    pub has_printed: bool,
    pub response: Response,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done,
    Action(u32),
    Name(Name),
    Failed(Fault),
    Unfit(Unfit),
}

/// One end of a pipe. It calls the kernel directly, since libc's wrappers, which allow for threads
/// being cancelled, add several percent to a turn.
pub struct Pipe(pub OwnedFd);

impl Read for Pipe {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(rustix::io::retry_on_intr(|| rustix::io::read(&self.0, &mut *buffer))?)
    }
}

impl Write for Pipe {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(rustix::io::write(&self.0, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Replaces `message` with a length, `head`, and whatever `tail` appends.
pub fn frame(
    message: &mut Vec<u8>,
    head: &impl Serialize,
    tail: impl FnOnce(&mut Vec<u8>),
) -> io::Result<()> {
    message.clear();
    message.extend([0; 4]);
    postcard::to_io(head, &mut *message).map_err(io::Error::other)?;
    tail(message);
    let length = (message.len() - 4) as u32;
    message[..4].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

/// Reads one frame into `buffer`, and gives its head and its tail. Only the host's frames are read so.
pub fn read_frame<'a, T: Deserialize<'a>>(
    pipe: &mut impl Read,
    buffer: &'a mut Vec<u8>,
) -> io::Result<(T, &'a [u8])> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    buffer.resize(u32::from_le_bytes(length) as usize, 0);
    pipe.read_exact(buffer)?;
    postcard::take_from_bytes(buffer).map_err(io::Error::other)
}
