//! A worker's whole life: confine itself, load its entry, and answer requests.

use std::ffi::CStr;
use std::io;

use serde::Serialize;

use super::jvm;
use super::seated::{Code, Seated};
use super::services::{Attendant, Setting};
use super::wire::{
    self, Assignment, Greeting, Order, Reply, Request, Response, Round, RoundReply, Source, Task,
};
use crate::model::{Call, Fault, FaultKind};
use crate::os::{self, Confinement, FloatEnvironment, LastWords, Notes, Pipe, Unprepared};

/// The argument with which the binary is a worker. It is no command for people.
pub const WORKER_ARGUMENT: &CStr = c"__worker";

/// Runs this process as a worker, until the host closes its pipe or ends it.
pub fn serve() -> ! {
    extern "C-unwind" fn body() -> ! {
        let Ok((requests, replies, notes)) = os::inherited() else { os::exit_now(2) };
        let mut line = Line { requests, replies, notes, outgoing: Vec::new() };
        let ended = work(&mut line);
        notes.leave_last_words(LastWords::PipesBroken);
        // An entry's destructors and exit handlers do not get to run.
        os::exit_now(ended.is_err().into())
    }
    os::at_stack_bottom(body)
}

fn work(line: &mut Line) -> io::Result<()> {
    let mut buffer = Vec::new();
    let first = wire::read_frame(&mut line.requests, &mut buffer)?;
    let (Assignment { task, limits, parameters, is_drawing, confined, host_pid }, _) =
        wire::open(first).ok_or(io::ErrorKind::InvalidData)?;
    let (library, copies) = match &task {
        Task::Play(_, source) => (source.path(), 1),
        Task::Bout(_, source, games) => (source.path(), *games),
        Task::SelfTest(path) => (Some(&**path), 1),
    };
    let confinement = Confinement {
        filtered: confined,
        memory_bytes: limits.memory_bytes(),
        time: limits.cpu(),
        library,
        copies,
        host: host_pid,
    };
    let notes = line.notes;
    let setting = if matches!(task, Task::Bout(..)) { Setting::InBout } else { Setting::Alone };
    let attendant = || {
        let attendant =
            Attendant::new(setting, parameters.clone().into(), limits.cpu(), is_drawing);
        attendant.attend();
        attendant
    };
    let prepare = || os::prepare(&confinement, notes);
    match &task {
        Task::Play(game, Source::Java { path, jvm }) => {
            let Some(kit) = &game.java else {
                return line.send(&Greeting::Broken(format!("{game} has no Java")));
            };
            let served = jvm::on_entrys_thread(|| {
                let (code, attendant) = (Code::Java(kit.table), attendant());
                let mut game = Seated::new(*game, &code, limits, notes);
                let prepared = jvm::prepare(jvm, path, kit.driver, &confinement, notes);
                line.answer(prepared.map(|()| None), |frame| {
                    play_request(&mut game, &attendant, notes, frame)
                })
            });
            served.unwrap_or_else(|refusal| {
                line.send(&Greeting::Broken(format!("cannot start a thread for a JVM: {refusal}")))
            })
        }
        Task::Play(game, source) | Task::Bout(game, source, _) => {
            let code = match Code::find(*game, source) {
                Ok(code) => code,
                Err(why) => return line.send(&Greeting::Broken(why)),
            };
            let attendant = attendant();
            let new_seat = || Seated::new(*game, &code, limits, notes);
            if setting == Setting::InBout {
                let new_game = || (new_seat(), FloatEnvironment::current());
                let mut games: Vec<_> = std::iter::repeat_with(new_game).take(copies).collect();
                line.answer(prepare(), |frame| play_round(&mut games, &attendant, notes, frame))
            } else {
                let mut game = new_seat();
                line.answer(prepare(), |frame| play_request(&mut game, &attendant, notes, frame))
            }
        }
        Task::SelfTest(_) => line.answer(prepare(), |frame| {
            reply(notes, frame, |request, _| probe(&request.order, &confinement))
        }),
    }
}

#[inline(always)]
fn play_request(
    game: &mut Seated,
    attendant: &Attendant,
    notes: Notes,
    frame: &[u8],
) -> Option<Reply> {
    let mut reply = reply(notes, frame, |request, view| {
        if matches!(request.order, Order::Introduce { .. } | Order::Begin { .. }) {
            attendant.begin_game();
        }
        game.obey(request, view)
    })?;
    reply.news = attendant.news();
    Some(reply)
}

#[inline(always)]
fn reply(
    notes: Notes,
    frame: &[u8],
    obey: impl FnOnce(&Request, &[u8]) -> Option<Response>,
) -> Option<Reply> {
    let (request, view) = wire::open::<Request>(frame)?;
    let response = obey(&request, view)?;
    notes.leave();
    if matches!(response, Response::Action(_)) {
        os::flush_after_action();
    } else {
        os::flush_printing();
    }
    Some(Reply { number: request.number, has_printed: notes.has_printed(), response, news: None })
}

/// Answers for several games at once. It gives up, which ends the worker, as soon as a game may
/// have gone differently than it would alone, or has printed: the host then plays the games singly.
fn play_round(
    games: &mut [(Seated, FloatEnvironment)],
    attendant: &Attendant,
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
    let keys_read = attendant.news().map_or(0, |news| news.keys_read);
    if notes.has_printed() { None } else { Some(RoundReply { number, responses, keys_read }) }
}

fn probe(order: &Order, confinement: &Confinement) -> Option<Response> {
    let Order::Probe(index) = *order else { return None };
    Some(match (os::PROBES.get(index)?.attempt)(confinement) {
        Ok(()) => Response::Done,
        Err(why) => Response::Failed(Fault::new(FaultKind::Unknown, Call::Load, &why).into()),
    })
}

/// The worker's connection to the host.
struct Line {
    requests: Pipe,
    replies: Pipe,
    notes: Notes,
    outgoing: Vec<u8>,
}

impl Line {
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

    #[inline(always)]
    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.outgoing.clear();
        wire::encode(&mut self.outgoing, message)?;
        self.replies.send(&self.outgoing)
    }
}
