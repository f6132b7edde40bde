//! Plays through a worker that is not Joust's own binary, such as an interpreter.
//!
//! Such a worker knows nothing of the `wire`. The host sends it one plain order for each call into
//! the entry, answers its questions, and keeps the notes that a worker would.
//!
//! | Direction | Header, as 32-bit little-endian words | Then |
//! | --- | --- | --- |
//! | To the worker | An order, or whether a question has an answer; a length | That many bytes |
//! | From it | How many messages it has had; a kind; a number; a length | That many bytes |

use std::io::{self, Read};

use super::services::{Mode, ServiceEvents, ServiceHandler, serve_encoded};
use super::watchdog::Watched;
use super::wire::{self, Assignment, Greeting, Order, Reply, Request, Response};
use crate::model::{Call, Name};
use crate::os::{self, Child, Confinement, Noted, Unprepared};
use crate::support::text::Label;

/// The most bytes that follow a header from the worker, and the room for an answer.
const LONGEST_MESSAGE: usize = 1 << 20;
const HEADER_BYTES: usize = 16;

// The orders. The very first message is the assignment instead.
const SEED: u32 = 0;
const LOAD: u32 = 1;
const CREATE: u32 = 2;
const NAME: u32 = 3;
const BEGIN: u32 = 4;
const ACT: u32 = 5;
const NOTIFY: u32 = 6;
const END: u32 = 7;
const DROP: u32 = 8;

// The kinds of message from the worker. Any other is a [`Farewell`].
const RETURNED: u32 = 0;
const QUESTION: u32 = 1;
const NO_SANDBOX: u32 = 2;

/// A worker's last message, in which it says how its entry failed. Its runtime knows the kinds.
#[derive(Debug)]
pub struct Farewell {
    /// What kind of failure it was.
    pub kind: u32,
    /// A number that goes with it.
    pub number: u32,
    /// The texts that go with it, with NUL between them.
    pub text: String,
}

/// Why a call did not return.
enum Interruption {
    Garbled,
    Ended(io::Error),
}

impl From<io::Error> for Interruption {
    fn from(error: io::Error) -> Self {
        Self::Ended(error)
    }
}

/// The worker's pipes, and its meter.
pub struct Link<'a> {
    pub child: &'a mut Child,
    pub watched: &'a Watched,
}

/// The host's side of such a worker.
pub struct Relay {
    services: ServiceHandler,
    sent: u32,
    buffer: Vec<u8>,
    /// Where its questions are answered, once it has asked one.
    line: Vec<u8>,
    call: Call,
    own_memory: u64,
    is_loaded: bool,
    has_value: bool,
    pub farewell: Option<Farewell>,
}

impl Relay {
    pub fn new(assignment: &Assignment) -> Self {
        let Assignment { parameters, limits, is_drawing, .. } = assignment;
        let values = parameters.clone().into();
        Self {
            services: ServiceHandler::new(Mode::Alone, values, limits.cpu(), *is_drawing),
            sent: 0,
            buffer: Vec::new(),
            line: Vec::new(),
            call: Call::Load,
            own_memory: 0,
            is_loaded: false,
            has_value: false,
            farewell: None,
        }
    }

    /// Has the worker install its filter, and sets its limits. It is `None` if the worker makes no sense.
    pub fn greet(
        &mut self,
        mut link: Link,
        assignment: &Assignment,
    ) -> io::Result<Option<Greeting>> {
        let Assignment { limits, is_drawing, confined, host_pid, .. } = *assignment;
        let (time, memory_bytes, id) = (limits.cpu(), limits.memory_bytes(), link.child.id);
        let filter = if confined { os::interpreter_filter(id)? } else { Vec::new() };
        let numbers = [time.as_micros() as u64, memory_bytes].map(u64::to_le_bytes);
        let parts =
            [numbers.as_flattened(), &[is_drawing.into()], &assignment.source.settings, &filter];
        match (self.order(&mut link, SEED, &parts), &self.farewell) {
            (Ok(_), _) => {}
            (Err(_), Some(Farewell { kind: NO_SANDBOX, number, .. })) => {
                let error = io::Error::from_raw_os_error(*number as i32);
                let why = format!("the kernel refused the seccomp filter ({error})");
                return Ok(Some(Greeting::Unconfinable(why)));
            }
            (Err(_), Some(Farewell { number, text, .. })) => {
                let words = Label::new(text.replace('\0', " ").trim());
                let why =
                    format!("an interpreter failed the sandbox's self-test ({number}: {words})");
                return Ok(Some(Greeting::Broken(why)));
            }
            (Err(Interruption::Garbled), _) => return Ok(None),
            (Err(Interruption::Ended(error)), _) => return Err(error),
        }
        let (filtered, host) = (confined, host_pid);
        let confinement =
            Confinement { filtered, memory_bytes, time, library: None, copies: 1, host };
        Ok(Some(match os::limit_interpreter(id, &confinement) {
            Ok((own_memory, scant_memory)) => {
                self.own_memory = own_memory;
                Greeting::Ready { scant_memory }
            }
            Err(Unprepared::NoSandbox(why)) => Greeting::Unconfinable(why),
            Err(Unprepared::Other(why)) => Greeting::Broken(why),
        }))
    }

    /// Carries out the request in a frame. It is `None` if the worker makes no sense.
    pub fn reply(&mut self, mut link: Link, frame: &[u8]) -> io::Result<Option<Reply>> {
        let (request, view) = wire::open::<Request>(frame).ok_or(io::ErrorKind::InvalidData)?;
        match self.obey(&mut link, &request, view) {
            Ok(response) => {
                let events = self.services.events();
                Ok(Some(Reply { number: request.number, has_printed: true, response, events }))
            }
            Err(Interruption::Garbled) => Ok(None),
            Err(Interruption::Ended(error)) => Err(error),
        }
    }

    /// The services' events of a call that did not return.
    pub fn last_events(&self) -> Option<Box<ServiceEvents>> {
        self.services.events()
    }

    /// Fills in what the worker has no page to note.
    pub fn complete(&self, noted: Noted) -> Noted {
        Noted { call: wire::call_code(self.call), own_memory: self.own_memory, ..noted }
    }

    fn obey(
        &mut self,
        link: &mut Link,
        request: &Request,
        view: &[u8],
    ) -> Result<Response, Interruption> {
        if let Some(notice) = request.notice {
            let parts = [&[notice.kind][..], &notice.value.to_le_bytes()];
            self.enter(link, Call::Notice(notice.kind), NOTIFY, &parts)?;
        }
        Ok(match &request.order {
            Order::Act => Response::Action(self.enter(link, Call::Act, ACT, &[view])?),
            Order::Introduce { system_seed } => self.introduce(link, system_seed)?,
            Order::Begin { system_seed, generator_seed, seat } => {
                let name = self.introduce(link, system_seed)?;
                self.enter(link, Call::Begin, BEGIN, &[&[*seat as u8], &**generator_seed, view])?;
                name
            }
            Order::Settle => Response::Done,
            Order::End { seat, scores, plays_again } => {
                let scores = scores.map(i32::to_le_bytes);
                self.enter(link, Call::End, END, &[&[*seat as u8], scores.as_flattened()])?;
                if !plays_again {
                    self.has_value = false;
                    self.enter(link, Call::Drop, DROP, &[])?;
                }
                Response::Done
            }
            _ => return Err(io::Error::from(io::ErrorKind::Unsupported).into()),
        })
    }

    fn introduce(&mut self, link: &mut Link, seed: &[u8; 32]) -> Result<Response, Interruption> {
        self.enter(link, Call::Load, SEED, &[seed])?;
        if !std::mem::replace(&mut self.is_loaded, true) {
            self.enter(link, Call::Load, LOAD, &[])?;
        }
        if !std::mem::replace(&mut self.has_value, true) {
            self.enter(link, Call::Create, CREATE, &[])?;
        }
        let panicked = self.enter(link, Call::Name, NAME, &[])? != 0;
        let text = Label::name(&String::from_utf8_lossy(&self.buffer));
        Ok(Response::Name(Name { text, panicked }.into()))
    }

    fn enter(
        &mut self,
        link: &mut Link,
        call: Call,
        order: u32,
        parts: &[&[u8]],
    ) -> Result<u32, Interruption> {
        self.call = call;
        self.order(link, order, parts)
    }

    /// Gives the number that the order returns, and leaves its bytes in the buffer.
    fn order(&mut self, link: &mut Link, order: u32, parts: &[&[u8]]) -> Result<u32, Interruption> {
        let _owed = link.watched.awaiting();
        self.send(link, order, parts)?;
        loop {
            match self.receive(link)? {
                (RETURNED, number) => return Ok(number),
                (QUESTION, operation) => self.answer(link, operation)?,
                (kind, number) => {
                    let text = String::from_utf8_lossy(&self.buffer).into();
                    self.farewell = Some(Farewell { kind, number, text });
                    return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
                }
            }
        }
    }

    /// The work is the entry's, so it is charged, and the answer starts with its nanoseconds.
    fn answer(&mut self, link: &mut Link, operation: u32) -> io::Result<()> {
        let mut message = std::mem::take(&mut self.line);
        if message.is_empty() {
            message = vec![0; LONGEST_MESSAGE];
        }
        let (start, length) = (os::thread_cpu_time(), self.buffer.len());
        message[..length].copy_from_slice(&self.buffer);
        self.services.activate();
        let length = usize::try_from(serve_encoded(operation as i32, &mut message, length));
        let answer = length.ok().and_then(|length| message.get(..length));
        let cost = os::thread_cpu_time().saturating_sub(start);
        link.watched.charge(cost);
        let cost = (cost.as_nanos() as u64).to_le_bytes();
        self.send(link, answer.is_some().into(), &[&cost, answer.unwrap_or_default()])?;
        self.line = message;
        Ok(())
    }

    fn send(&mut self, link: &mut Link, word: u32, parts: &[&[u8]]) -> io::Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        self.buffer.clear();
        self.buffer.extend([word, length as u32].map(u32::to_le_bytes).as_flattened());
        for part in parts {
            self.buffer.extend_from_slice(part);
        }
        self.sent = self.sent.wrapping_add(1);
        link.child.requests.send(&self.buffer)
    }

    /// Gives a message's kind and number, and leaves its bytes in the buffer.
    fn receive(&mut self, link: &mut Link) -> Result<(u32, u32), Interruption> {
        let mut first = [0; os::Pipe::PIECE];
        // A message is written at once, so a pipe never delivers less than its header.
        let read = link.child.replies.read(&mut first)?;
        if read == 0 {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let (header, start) =
            first[..read].split_first_chunk::<HEADER_BYTES>().ok_or(Interruption::Garbled)?;
        let [received, kind, number, length] =
            std::array::from_fn(|index| u32::from_le_bytes(header.as_chunks().0[index]));
        if received != self.sent || !(start.len()..=LONGEST_MESSAGE).contains(&(length as usize)) {
            return Err(Interruption::Garbled);
        }
        start.clone_into(&mut self.buffer);
        self.buffer.resize(length as usize, 0);
        link.child.replies.read_exact(&mut self.buffer[start.len()..])?;
        Ok((kind, number))
    }
}
