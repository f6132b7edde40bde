//! What the host and a worker say to each other, over one pipe each way.
//!
//! Both ends are the same binary, so this format has no version. A request is a length, a
//! [`Request`] and the game's own view. A reply is one [`Reply`], written at once.

use std::ffi::{CStr, OsString};
use std::io::{self, Read};
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::services::{ServiceEvents, Values};
use crate::model::{Call, Fault, Limits, Name, Notice, Seat, Unfit};
use crate::os::{Pipe, Snapshot};

/// The argument with which the binary is a worker. It is no command for people.
pub const WORKER_ARGUMENT: &CStr = c"__worker";

/// Every reply without a drawing fits in this, which on Linux is as much as a pipe delivers in one piece.
pub const LONGEST_REPLY: usize = 4096;

/// The first message to a worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct Assignment {
    pub task: Task,
    pub source: Source,
    pub limits: Limits,
    pub parameters: Values,
    pub is_drawing: bool,
    pub confined: bool,
    pub host_pid: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    /// Play the game with this [locator](crate::model::Game::locator).
    Play {
        game: OsString,
        /// How many games it plays in lockstep, if it does. Each message is then a [`Round`].
        bout: Option<usize>,
    },
    /// Try the system's probes, with the source's file in place of an entry.
    SelfTest,
}

/// What a worker is told of its entry's code.
#[derive(Debug, Serialize, Deserialize)]
pub struct Source {
    pub(super) runtime: String,
    pub(super) settings: Vec<u8>,
    /// The file that it is handed.
    pub(super) snapshot: Option<PathBuf>,
}

impl Source {
    /// For the runtime of this name, which gets its `settings` back [in the worker](super::Worker::settings).
    pub fn new(
        runtime: &str,
        settings: &impl Serialize,
        snapshot: Option<&Snapshot>,
    ) -> io::Result<Self> {
        let settings = postcard::to_stdvec(settings).map_err(io::Error::other)?;
        Ok(Self { runtime: runtime.into(), settings, snapshot: snapshot.map(Snapshot::path) })
    }
}

/// A worker's first message. It is the only one that can be trusted: the entry is not loaded yet.
#[derive(Debug, Serialize, Deserialize)]
pub enum Greeting {
    Ready {
        /// Why the entry may get less than its memory, if it may.
        scant_memory: Option<String>,
    },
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

/// Whatever is large is boxed, here and in a [`Response`], since a bout moves one for every action.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Load and create the entry, unless that is done, and give its name.
    Introduce {
        system_seed: Box<[u8; 32]>,
    },
    /// The same, and start a game. A view follows.
    Begin {
        system_seed: Box<[u8; 32]>,
        generator_seed: Box<[u8; 32]>,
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
    /// Forget the entry's value, whatever became of its game. The worker can then play another.
    Forget,
    /// Try the probe with this index. Only a self-test takes it.
    Probe(usize),
}

impl Order {
    /// The call that it is for.
    pub fn call(&self) -> Call {
        match self {
            Self::Introduce { .. } | Self::Probe(_) => Call::Name,
            Self::Begin { .. } => Call::Begin,
            Self::Act | Self::Settle => Call::Act,
            Self::End { .. } => Call::End,
            Self::Forget => Call::Drop,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    pub number: u32,
    /// Whether the entry has printed yet. Until then the host does not look after every call.
    pub has_printed: bool,
    pub response: Response,
    pub events: Option<Box<ServiceEvents>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done,
    Action(u32),
    Name(Box<Name>),
    Failed(Box<Fault>),
    Unfit(Box<Unfit>),
}

/// The head of a message to the worker of a bout. For each game that it concerns, the game's index
/// and the frame of a [`Request`] follow.
#[derive(Debug, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RoundReply {
    pub number: u32,
    pub responses: Vec<Response>,
    /// From a warm worker, for each game that has more to show than an action.
    pub usage: Vec<Usage>,
    /// The only events that does not break a bout.
    pub keys_read: u32,
}

/// What one game has used of a warm worker.
#[derive(Debug, Serialize, Deserialize)]
pub struct Usage {
    pub game: u8,
    /// In all of the game so far.
    pub cpu_us: u64,
    /// Whether that is so much that it might not be within its limit alone.
    pub is_too_slow: bool,
    /// In this round.
    pub printed: Option<Box<Printed>>,
}

/// What the two parts of a [`Request`] printed.
#[derive(Debug, Serialize, Deserialize)]
pub struct Printed {
    pub in_notice: Vec<u8>,
    pub in_order: Vec<u8>,
}

/// The room for a [`RoundReply`], or for a drawing. More would take dozens of panics at once, and then the games are played singly.
pub const LONGEST_LARGE_REPLY: usize = 64 << 10;

/// Reads one message of a worker's, which must be all that it has sent. It is `None` if that makes no sense.
pub fn read_reply<T: DeserializeOwned>(
    pipe: &mut impl Read,
    buffer: &mut [u8],
) -> io::Result<Option<T>> {
    let mut length = 0;
    loop {
        match pipe.read(&mut buffer[length..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => length += read,
        }
        // A reply is written at once, but some systems deliver a long one in pieces.
        let may_go_on = (Pipe::PIECE..buffer.len()).contains(&length);
        match postcard::take_from_bytes(&buffer[..length]) {
            Ok((reply, [])) => return Ok(Some(reply)),
            Err(postcard::Error::DeserializeUnexpectedEnd) if may_go_on => {}
            _ => return Ok(None),
        }
    }
}

/// The calls, by the codes that stand for them in a worker's notes. The notices' codes follow.
const CALLS: [Call; 7] =
    [Call::Load, Call::Create, Call::Name, Call::Begin, Call::Act, Call::End, Call::Drop];

#[inline]
pub fn call_code(call: Call) -> u16 {
    match call {
        Call::Notice(kind) => CALLS.len() as u16 + u16::from(kind),
        call => CALLS.iter().position(|&known| known == call).unwrap_or(0) as u16,
    }
}

pub fn call_of(code: u16) -> Call {
    let notice = Call::Notice((code as u8).wrapping_sub(CALLS.len() as u8));
    CALLS.get(usize::from(code)).copied().unwrap_or(notice)
}

const LENGTH_BYTES: usize = size_of::<u32>();

/// Appends a frame to `message`: a length, `head`, and whatever `tail` appends.
pub fn frame(
    message: &mut Vec<u8>,
    head: &impl Serialize,
    tail: impl FnOnce(&mut Vec<u8>),
) -> io::Result<()> {
    let start = message.len();
    message.extend([0; LENGTH_BYTES]);
    encode(message, head)?;
    tail(message);
    let length = (message.len() - start - LENGTH_BYTES) as u32;
    message[start..start + LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

/// Appends a value to `message`.
pub fn encode(message: &mut Vec<u8>, value: &impl Serialize) -> io::Result<()> {
    *message = postcard::to_extend(value, std::mem::take(message)).map_err(io::Error::other)?;
    Ok(())
}

/// Reads one frame, for which it grows `buffer`. Only the host's frames are read so, and the host
/// sends no second one before the first is answered.
pub fn read_frame<'a>(pipe: &mut impl Read, buffer: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
    let (mut length, mut whole) = (0, LENGTH_BYTES);
    while length < whole {
        if buffer.len() < whole {
            buffer.resize(whole.max(Pipe::PIECE), 0);
        }
        match pipe.read(&mut buffer[length..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => length += read,
        }
        if let Some(&stated) = buffer[..length].first_chunk() {
            whole = LENGTH_BYTES + u32::from_le_bytes(stated) as usize;
        }
    }
    if length > whole {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(&buffer[..whole])
}

/// The head and the tail of a frame.
pub fn open<T: DeserializeOwned>(frame: &[u8]) -> Option<(T, &[u8])> {
    postcard::take_from_bytes(frame.get(LENGTH_BYTES..)?).ok()
}

/// Takes the next game's index and frame off the tail of a [`Round`].
#[inline]
pub fn next_of_round<'a>(tail: &mut &'a [u8]) -> Option<(usize, &'a [u8])> {
    let game = *tail.split_off_first()?;
    Some((game.into(), next_frame(tail)?))
}

/// Takes the next frame, with its length, off a run of them.
#[inline]
pub fn next_frame<'a>(frames: &mut &'a [u8]) -> Option<&'a [u8]> {
    frames.split_off(..LENGTH_BYTES + u32::from_le_bytes(*frames.first_chunk()?) as usize)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_long_reply_may_come_in_pieces() {
        let fault = Fault::panic(Call::Act, &"é".repeat(400), "");
        let bytes = postcard::to_stdvec(&Response::Failed(fault.clone().into())).unwrap();
        let (first, second) = bytes.split_at(Pipe::PIECE);
        let reply = read_reply(&mut first.chain(second), &mut [0; LONGEST_REPLY]).unwrap();
        assert!(matches!(reply, Some(Response::Failed(read)) if *read == fault));
    }

    #[test]
    fn a_frame_may_be_cut_anywhere() {
        let mut sent = Vec::new();
        frame(&mut sent, &Round { number: 7 }, |tail| tail.extend([9; 2 * Pipe::PIECE])).unwrap();
        for cut in 0..sent.len() {
            let (first, second) = sent.split_at(cut);
            assert_eq!(read_frame(&mut first.chain(second), &mut Vec::new()).unwrap(), sent);
            assert!(read_frame(&mut &*first, &mut Vec::new()).is_err());
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(5000) })]

        #[test]
        fn no_bytes_panic_the_reader_of_replies(
            start in prop::collection::vec(0..12_u8, 0..8),
            rest in prop::collection::vec(any::<u8>(), 0..600),
        ) {
            let bytes = [start, rest].concat();
            if let Ok(Some(Reply { response: Response::Failed(fault), .. })) =
                read_reply(&mut bytes.as_slice(), &mut [0; LONGEST_REPLY])
            {
                prop_assert!(!fault.message.contains(char::is_control));
            }
        }
    }
}
