//! A worker's whole life: confine itself, load its entry, and answer requests.

use std::io;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::services::{Mode, ServiceHandler};
use super::slot::{Guest, Slot};
use super::warm::{WarmBout, WarmGuest};
use super::wire::{
    self, Assignment, Greeting, Order, Reply, Request, Response, Round, RoundReply, Task,
};
use crate::games;
use crate::model::{Call, Fault, FaultKind, GameRef};
use crate::os::{self, Confinement, FloatEnvironment, LastWords, Notes, Pipe, Unprepared};

/// Runs this process as a worker, until the host closes its pipe or ends it. `runtime` is given the
/// name in the entry's [`Source`](super::Source).
pub fn serve(runtime: impl FnOnce(&str, Worker) -> io::Result<()>) -> ! {
    let Ok((requests, replies, notes)) = os::inherited() else { os::exit_now(2) };
    // It is never dropped, since the entry may have closed the pipes.
    let host = Box::leak(Box::new(Connection { requests, replies, notes, outgoing: Vec::new() }));
    let ended = work(host, runtime);
    notes.leave_last_words(LastWords::PipesBroken);
    // An entry's destructors and exit handlers do not get to run.
    os::exit_now(ended.is_err().into())
}

fn work(
    host: &'static mut Connection,
    runtime: impl FnOnce(&str, Worker) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = Vec::new();
    let first = wire::read_frame(&mut host.requests, &mut buffer)?;
    let (assignment, _): (Assignment, _) = wire::open(first).ok_or(io::ErrorKind::InvalidData)?;
    let Task::Play { ref game, bout } = assignment.task else {
        let (confinement, notes) = (confinement(&assignment, 1), host.notes);
        return host.answer(os::prepare(&confinement, notes), |frame| {
            reply(notes, frame, |request, _| probe(&request.order, &confinement))
        });
    };
    match games::locate(game) {
        Ok(game) => {
            let name = assignment.source.runtime.clone();
            runtime(&name, Worker { game, bout, assignment, host })
        }
        Err(why) => host.send(&Greeting::Broken(why)),
    }
}

fn confinement(assignment: &Assignment, copies: usize) -> Confinement<'_> {
    Confinement {
        filtered: assignment.confined,
        memory_bytes: assignment.limits.memory_bytes(),
        time: assignment.limits.cpu(),
        library: assignment.source.snapshot.as_deref(),
        copies,
        host: assignment.host_pid,
    }
}

/// This process, which has heard its assignment and has not answered yet.
pub struct Worker {
    /// The game that it is to play.
    pub game: GameRef,
    /// How many games it plays in lockstep, if it does.
    pub bout: Option<usize>,
    assignment: Assignment,
    host: &'static mut Connection,
}

impl Worker {
    /// What the program put into its [`Source`](super::Source).
    pub fn settings<T: DeserializeOwned>(&self) -> io::Result<T> {
        postcard::from_bytes(&self.assignment.source.settings).map_err(io::Error::other)
    }

    /// What it must hold itself to.
    pub fn confinement(&self) -> Confinement<'_> {
        confinement(&self.assignment, self.bout.unwrap_or(1))
    }

    /// The page that outlives it.
    pub fn notes(&self) -> Notes {
        self.host.notes
    }

    /// Tells the host why no entry could play here.
    pub fn refuse(self, why: String) -> io::Result<()> {
        self.host.send(&Greeting::Broken(why))
    }

    /// Tells the host whether it has given up its rights, and then plays on the calling thread.
    /// `prepared` has the reason why the entry may get less than its memory, if there is one.
    pub fn play(
        self,
        prepared: Result<Option<String>, Unprepared>,
        guest: &dyn Guest,
    ) -> io::Result<()> {
        let handler = self.handler();
        let Self { bout, assignment: Assignment { limits, .. }, host, .. } = self;
        let notes = host.notes;
        handler.activate();
        let new_slot = || Slot::new(guest, limits, notes);
        if let Some(games) = bout {
            let new_game = || (new_slot(), FloatEnvironment::current());
            let mut games: Vec<_> = std::iter::repeat_with(new_game).take(games).collect();
            host.answer(prepared, |frame| play_round(&mut games, &handler, notes, frame))
        } else {
            let mut game = new_slot();
            host.answer(prepared, |frame| play_request(&mut game, &handler, notes, frame))
        }
    }

    /// The same for a worker that [stays warm](super::Reuse::stays_warm), and is asked for a bout.
    pub fn play_warm(
        self,
        prepared: Result<Option<String>, Unprepared>,
        guest: &dyn WarmGuest,
    ) -> io::Result<()> {
        let handler = self.handler();
        handler.activate();
        let mut bout = WarmBout::new(guest, self.assignment.limits, self.host.notes);
        self.host.answer(prepared, |frame| {
            let reply = bout.play_round(frame)?;
            Some(RoundReply { keys_read: keys_read(&handler), ..reply })
        })
    }

    fn handler(&self) -> ServiceHandler {
        let Assignment { limits, parameters, is_drawing, .. } = &self.assignment;
        let mode = if self.bout.is_some() { Mode::InBout } else { Mode::Alone };
        ServiceHandler::new(mode, parameters.clone().into(), limits.cpu(), *is_drawing)
    }
}

fn play_request(
    game: &mut Slot,
    handler: &ServiceHandler,
    notes: Notes,
    frame: &[u8],
) -> Option<Reply> {
    let mut reply = reply(notes, frame, |request, view| {
        if matches!(request.order, Order::Introduce { .. } | Order::Begin { .. }) {
            handler.begin_game();
        }
        game.obey(request, view)
    })?;
    reply.events = handler.events();
    Some(reply)
}

fn reply(
    notes: Notes,
    frame: &[u8],
    obey: impl FnOnce(&Request, &[u8]) -> Option<Response>,
) -> Option<Reply> {
    let (request, view) = wire::open::<Request>(frame)?;
    let response = obey(&request, view)?;
    notes.leave();
    os::flush_printing();
    Some(Reply { number: request.number, has_printed: notes.has_printed(), response, events: None })
}

/// Answers for several games at once. It gives up, which ends the worker, as soon as a game may
/// have gone differently than it would alone, or has printed: the host then plays the games singly.
fn play_round(
    games: &mut [(Slot, FloatEnvironment)],
    handler: &ServiceHandler,
    notes: Notes,
    frame: &[u8],
) -> Option<RoundReply> {
    let (Round { number }, mut requests) = wire::open(frame)?;
    let mut responses = Vec::with_capacity(games.len());
    let mut installed = FloatEnvironment::current();
    while let Some((index, frame)) = wire::next_of_round(&mut requests) {
        // Moving a value that was just written field by field stalls the processor.
        let Some((request, view)) = &wire::open::<Request>(frame) else { return None };
        let (game, floats) = games.get_mut(index)?;
        os::switch_game(index);
        if *floats != installed {
            floats.install();
        }
        let response = game.obey(request, view)?;
        installed = FloatEnvironment::current();
        *floats = installed;
        if notes.leave() || matches!(response, Response::Unfit(_)) {
            return None;
        }
        // Any printing has the game played again from its start, so it need only be found by the end.
        if !matches!(response, Response::Action(_)) {
            game.flush_printing();
        }
        responses.push(response);
    }
    os::flush_c_printing();
    let reply = RoundReply { number, responses, usage: Vec::new(), keys_read: keys_read(handler) };
    (!notes.has_printed()).then_some(reply)
}

fn keys_read(handler: &ServiceHandler) -> u32 {
    handler.events().map_or(0, |events| events.keys_read)
}

fn probe(order: &Order, confinement: &Confinement) -> Option<Response> {
    let Order::Probe(index) = *order else { return None };
    Some(match (os::PROBES.get(index)?.attempt)(confinement) {
        Ok(()) => Response::Done,
        Err(why) => Response::Failed(Fault::new(FaultKind::Unknown, Call::Load, &why).into()),
    })
}

/// The worker's connection to the host.
struct Connection {
    requests: Pipe,
    replies: Pipe,
    notes: Notes,
    outgoing: Vec<u8>,
}

impl Connection {
    /// Says whether the worker has given up its rights, and then has `obey` answer each frame, until
    /// it gives `None`. A frame that makes no sense means that the entry has been at the pipe or at our memory.
    fn answer<R: Serialize>(
        &mut self,
        prepared: Result<Option<String>, Unprepared>,
        mut obey: impl FnMut(&[u8]) -> Option<R>,
    ) -> io::Result<()> {
        match prepared {
            Ok(scant_memory) => self.send(&Greeting::Ready { scant_memory })?,
            Err(Unprepared::NoSandbox(why)) => return self.send(&Greeting::Unconfinable(why)),
            Err(Unprepared::Other(why)) => return self.send(&Greeting::Broken(why)),
        }
        let mut incoming = Vec::new();
        loop {
            let frame = wire::read_frame(&mut self.requests, &mut incoming)?;
            self.send(&obey(frame).ok_or(io::ErrorKind::InvalidData)?)?;
        }
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.outgoing.clear();
        wire::encode(&mut self.outgoing, message)?;
        self.replies.send(&self.outgoing)
    }
}
