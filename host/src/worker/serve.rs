//! A worker's whole life: confine itself, load its entry, and answer requests.

use std::ffi::CStr;
use std::io::{self, BufReader, Write};
use std::path::Path;

use serde::Serialize;

use super::loading;
use super::session::{Session, Witness};
use super::wire::{self, Assignment, Greeting, Order, Reply, Request, Response, Source, Task};
use crate::games::with_game;
use crate::model::{Call, Course, Fault, FaultKind, Limits, Unfit};
use crate::os::{self, Confinement, LastWords, Library, Notes, Pipe, Unprepared};
use crate::support::text::Label;

/// The argument with which the binary is a worker. It is no command for people.
pub const WORKER_ARGUMENT: &CStr = c"__worker";

/// Runs this process as a worker, until the host closes its pipe or ends it.
pub fn serve() -> ! {
    extern "C-unwind" fn body() -> ! {
        let Ok((requests, replies, notes)) = os::inherited() else { os::exit_now(2) };
        let mut line =
            Line { requests: BufReader::new(requests), replies, notes, outgoing: Vec::new() };
        let ended = work(&mut line);
        notes.leave_last_words(LastWords::PipesBroken);
        // An entry's destructors and exit handlers do not get to run.
        os::exit_now(ended.is_err().into())
    }
    os::at_stack_bottom(body)
}

fn work(line: &mut Line) -> io::Result<()> {
    let (assignment, _) = wire::read_frame::<Assignment>(&mut line.requests, &mut Vec::new())?;
    let library = match &assignment.task {
        Task::Play(_, Source::Builtin(_)) => None,
        Task::Play(_, Source::Library { path, .. }) | Task::SelfTest(path) => Some(&**path),
    };
    let confinement = Confinement {
        filtered: assignment.confined,
        memory_bytes: assignment.limits.memory_bytes(),
        time: assignment.limits.cpu(),
        library,
        host: assignment.host_pid,
    };
    match &assignment.task {
        Task::Play(game, source) => with_game!(game, G => {
            match Worker::<G>::new(source, assignment.limits, line.notes) {
                Ok(mut worker) => line.answer(&confinement, |request, view| worker.obey(request, view)),
                Err(why) => line.send(&Greeting::Broken(why)),
            }
        }),
        Task::SelfTest(_) => line.answer(&confinement, |request, _| {
            let Order::Probe(index) = request.order else { return None };
            Some(match (os::PROBES.get(index)?.attempt)(&confinement) {
                Ok(()) => Response::Done,
                Err(why) => Response::Failed(Fault::new(FaultKind::Unknown, Call::Load, &why)),
            })
        }),
    }
}

/// The worker's connection to the host.
struct Line {
    requests: BufReader<Pipe>,
    replies: Pipe,
    notes: Notes,
    outgoing: Vec<u8>,
}

impl Line {
    /// Gives up the worker's rights, and then has `obey` answer each request. That gives `None` for
    /// one that makes no sense, which means that the entry has been at the pipe or at our memory.
    fn answer(
        &mut self,
        confinement: &Confinement,
        mut obey: impl FnMut(&Request, &[u8]) -> Option<Response>,
    ) -> io::Result<()> {
        match os::prepare(confinement, self.notes) {
            Ok(scant_memory) => self.send(&Greeting::Ready { scant_memory })?,
            Err(Unprepared::NoSandbox(why)) => return self.send(&Greeting::Unconfinable(why)),
            Err(Unprepared::Other(why)) => return self.send(&Greeting::Broken(why)),
        }
        let mut incoming = Vec::new();
        loop {
            let (request, view) = wire::read_frame::<Request>(&mut self.requests, &mut incoming)?;
            let response = obey(&request, view).ok_or(io::ErrorKind::InvalidData)?;
            self.notes.leave();
            os::flush_printing();
            let has_printed = self.notes.has_printed();
            self.send(&Reply { number: request.number, has_printed, response })?;
        }
    }

    #[inline]
    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.outgoing.clear();
        postcard::to_io(message, &mut self.outgoing).map_err(io::Error::other)?;
        self.replies.write_all(&self.outgoing)
    }
}

impl Witness for Notes {
    #[inline]
    fn enter(&self, call: Call) {
        Self::enter(*self, wire::call_code(call));
    }
}

/// Where a worker's entry comes from.
enum Code<'a, T> {
    Builtin(T),
    Library { path: &'a Path, layout_checked: bool },
    Unloadable(Unfit),
}

struct Worker<'a, G: Course> {
    code: Code<'a, G::Table>,
    limits: Limits,
    notes: Notes,
    session: Option<Session<G, Notes>>,
    mirror: G::Mirror,
}

impl<'a, G: Course> Worker<'a, G> {
    /// Finds the entry, and loads the system libraries that it needs. None of its own code runs.
    fn new(source: &'a Source, limits: Limits, notes: Notes) -> Result<Self, String> {
        let code = match source {
            Source::Builtin(id) => {
                let builtin = G::builtins().iter().find(|builtin| builtin.id == id);
                Code::Builtin(builtin.ok_or_else(|| format!("there is no built-in {id}"))?.table)
            }
            Source::Library { path, needs, layout_checked } => {
                match load_system_libraries(needs)? {
                    None => Code::Library { path, layout_checked: *layout_checked },
                    Some(lacking) => Code::Unloadable(Unfit::NewerSystem(Label::new(lacking))),
                }
            }
        };
        Ok(Self { code, limits, notes, session: None, mirror: G::Mirror::default() })
    }

    #[inline]
    fn obey(&mut self, request: &Request, view: &[u8]) -> Option<Response> {
        if let Order::Introduce { system_seed } | Order::Begin { system_seed, .. } = request.order {
            os::seed_randomness(system_seed);
            if let Err(unfit) = self.load() {
                return Some(Response::Unfit(unfit));
            }
        }
        let session = self.session.as_mut()?;
        if let Some(notice) = request.notice
            && let Err(fault) = session.notify(notice)
        {
            return Some(Response::Failed(fault));
        }
        let response = match request.order {
            Order::Act => session.act(G::read_view(&mut self.mirror, view)?).map(Response::Action),
            Order::Introduce { .. } => session.introduce().map(Response::Name),
            Order::Begin { generator_seed, seat, .. } => {
                let view = G::read_view(&mut self.mirror, view)?;
                session.introduce().and_then(|name| {
                    session.begin(seat, generator_seed, view)?;
                    Ok(Response::Name(name))
                })
            }
            Order::Settle => Ok(Response::Done),
            Order::End { seat, scores, plays_again } => {
                session.end(seat, scores, plays_again).map(|()| Response::Done)
            }
            Order::Probe(_) => return None,
        };
        Some(response.unwrap_or_else(Response::Failed))
    }

    fn load(&mut self) -> Result<(), Unfit> {
        if self.session.is_some() {
            return Ok(());
        }
        let table = match &self.code {
            Code::Builtin(table) => *table,
            Code::Library { path, layout_checked } => {
                Witness::enter(&self.notes, Call::Load);
                loading::load_in_worker::<G>(path, *layout_checked)?
            }
            Code::Unloadable(unfit) => return Err(unfit.clone()),
        };
        self.session = Some(Session::new(table, self.limits.budget(), self.notes));
        Ok(())
    }
}

/// Gives the first that this system is too old to have. One that is merely not installed is an error.
fn load_system_libraries(needs: &[String]) -> Result<Option<&str>, String> {
    for name in needs {
        match Library::system(name) {
            Ok(library) => library.watch_streams(),
            Err(why) if os::VITAL_LIBRARIES.contains(&name.as_str()) => {
                return Err(format!(
                    "an entry needs {name}, which does not load here ({why}). Install the C++ \
                     runtime, or add its folder to LD_LIBRARY_PATH"
                ));
            }
            Err(_) => return Ok(Some(name)),
        }
    }
    Ok(None)
}
