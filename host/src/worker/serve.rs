//! A worker's whole life: confine itself, load its entry, and answer requests.

use std::ffi::CStr;
use std::io::{self, BufReader, Write};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use serde::Serialize;

use super::journal::{LastWords, Notes};
use super::loading;
use super::wire::{self, Assignment, Greeting, Order, Reply, Request, Response, Source};
use crate::games::{Game, with_game};
use crate::model::{Call, Fault, Instance, Name, Unfit, flush_printing};
use crate::os;

/// The argument with which the binary is a worker. It is no command for people.
pub const WORKER_ARGUMENT: &CStr = c"__worker";

/// Runs this process as a worker, until the host closes its pipe or ends it.
pub fn serve() -> ! {
    let Ok((requests, replies, notes)) = os::inherited() else { os::exit_now(2) };
    // Not even an exception that escapes a C++ entry gets to close them.
    let mut pipes = ManuallyDrop::new(Pipes {
        requests: BufReader::new(requests),
        replies,
        outgoing: Vec::new(),
    });
    let ended = wire::read_frame::<Assignment>(&mut pipes.requests, &mut Vec::new()).and_then(|(assignment, _)| {
        with_game!(assignment.game, G => Worker::<G>::run(&assignment, &mut pipes, notes))
    });
    notes.leave_last_words(LastWords::PipesBroken);
    // An entry's destructors and exit handlers do not get to run.
    os::exit_now(ended.is_err().into())
}

struct Pipes {
    requests: BufReader<wire::Pipe>,
    replies: wire::Pipe,
    outgoing: Vec<u8>,
}

impl Pipes {
    #[inline]
    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.outgoing.clear();
        postcard::to_io(message, &mut self.outgoing).map_err(io::Error::other)?;
        self.replies.write_all(&self.outgoing)
    }
}

enum Code<T> {
    Loaded(T),
    Library { path: PathBuf, layout_checked: bool },
}

struct Worker<'a, G: Game> {
    assignment: &'a Assignment,
    notes: Notes,
    code: Code<G::Table>,
    instance: Option<Instance<G::Table>>,
    mirror: G::Mirror,
}

/// Why an order was not carried out.
enum Failure {
    Entry(Fault),
    Unfit(Unfit),
    /// The request makes no sense, so the entry has been at the pipe or at our memory.
    Garbled,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Entry(fault)
    }
}

impl<'a, G: Game> Worker<'a, G> {
    fn run(assignment: &'a Assignment, pipes: &mut Pipes, notes: Notes) -> io::Result<()> {
        let code = match Self::prepare(assignment, notes) {
            Ok(code) => code,
            Err(greeting) => return pipes.send(&greeting),
        };
        pipes.send(&Greeting::Ready)?;
        let mut worker =
            Self { assignment, notes, code, instance: None, mirror: G::Mirror::default() };
        let mut incoming = Vec::new();
        loop {
            let (request, view) = wire::read_frame::<Request>(&mut pipes.requests, &mut incoming)?;
            let response = match worker.obey(&request, view) {
                Ok(response) => response,
                Err(Failure::Entry(fault)) => Response::Failed(fault),
                Err(Failure::Unfit(unfit)) => Response::Unfit(unfit),
                Err(Failure::Garbled) => return Err(io::ErrorKind::InvalidData.into()),
            };
            if let Code::Loaded(table) = &worker.code {
                flush_printing(table);
            }
            pipes.send(&Reply {
                number: request.number,
                has_printed: notes.has_printed(),
                response,
            })?;
        }
    }

    /// Everything that must be done before the entry's first instruction runs.
    fn prepare(assignment: &Assignment, notes: Notes) -> Result<Code<G::Table>, Greeting> {
        let code = match &assignment.source {
            Source::Builtin(id) => {
                let builtin = G::builtins().iter().find(|builtin| builtin.id == id);
                Code::Loaded(
                    builtin
                        .ok_or_else(|| Greeting::Broken(format!("there is no built-in {id}")))?
                        .table,
                )
            }
            Source::Library { path, needs, layout_checked } => {
                for library in needs {
                    // If this system lacks it, loading the entry says so.
                    loading::open(library.as_ref()).ok();
                }
                Code::Library { path: path.clone(), layout_checked: *layout_checked }
            }
        };
        os::prepare(assignment, notes).map_err(|error| {
            if assignment.confined {
                Greeting::Unconfinable(error)
            } else {
                Greeting::Broken(error)
            }
        })?;
        Ok(code)
    }

    #[inline]
    fn obey(&mut self, request: &Request, view: &[u8]) -> Result<Response, Failure> {
        if let Some(notice) = request.notice {
            let call = Call::Notice(notice.kind);
            let instance = enter(self.notes, &mut self.instance, call)?;
            G::call_notice(instance, notice);
            instance.check(call)?;
        }
        match request.order {
            Order::Act => {
                let view = G::read_view(&mut self.mirror, view).ok_or(Failure::Garbled)?;
                let instance = enter(self.notes, &mut self.instance, Call::Act)?;
                let code = G::call_act(instance, view);
                Ok(Response::Action(instance.check_action(code)?))
            }
            Order::Introduce { system_seed } => self.introduce(system_seed).map(Response::Name),
            Order::Begin { system_seed, generator_seed, seat } => {
                let name = self.introduce(system_seed)?;
                let view = G::read_view(&mut self.mirror, view).ok_or(Failure::Garbled)?;
                let instance = enter(self.notes, &mut self.instance, Call::Begin)?;
                G::call_begin(
                    instance,
                    seat,
                    generator_seed,
                    self.assignment.limits.budget(),
                    view,
                );
                instance.check(Call::Begin)?;
                Ok(Response::Name(name))
            }
            Order::Settle => Ok(Response::Done),
            Order::End { seat, scores, plays_again } => {
                let instance = enter(self.notes, &mut self.instance, Call::End)?;
                G::call_end(instance, seat, scores);
                instance.check(Call::End)?;
                if let Some(instance) = self.instance.take_if(|_| !plays_again) {
                    self.notes.enter(Call::Drop);
                    instance.destroy()?;
                }
                Ok(Response::Done)
            }
        }
    }

    fn introduce(&mut self, system_seed: [u8; 32]) -> Result<Name, Failure> {
        os::seed_randomness(system_seed);
        let table = match &self.code {
            Code::Loaded(table) => *table,
            Code::Library { path, layout_checked } => {
                self.notes.enter(Call::Load);
                loading::load::<G>(path, *layout_checked).map_err(Failure::Unfit)?
            }
        };
        self.code = Code::Loaded(table);
        if self.instance.is_none() {
            self.notes.enter(Call::Create);
            self.instance = Some(Instance::create(table)?);
        }
        Ok(enter(self.notes, &mut self.instance, Call::Name)?.name())
    }
}

/// Notes which call is next, in case it never returns.
#[inline]
fn enter<T>(notes: Notes, instance: &mut Option<T>, call: Call) -> Result<&mut T, Failure> {
    notes.enter(call);
    instance.as_mut().ok_or(Failure::Garbled)
}
