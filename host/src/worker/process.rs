//! One worker, as the host sees it. Nothing that it sends after its greeting is trusted.

use std::io::ErrorKind::{BrokenPipe, UnexpectedEof};
use std::time::Duration;

use super::child::WatchedChild;
use super::diagnosis::{self, Death};
use super::journal::{Journal, Printing};
use super::relay::Relay;
use super::services::{ServiceEvents, Values};
use super::watchdog::Meter;
use super::wire::{self, Assignment, Greeting, Order, Reply, Request, Response, Task};
use super::{Launch, Launcher, Program, WorkerSpec};
use crate::model::{Call, Fault, FaultKind, HostError, Limits, Unfit};
use crate::os::{self, Ending, Noted, Shortage};
use crate::referee::Answer;

/// A worker is replaced once it has grown by this much since its first game, which is less than the
/// room that a JVM has for compiled code.
const MOST_LEFT_BEHIND: u64 = 20 << 20;

/// A warm worker's games are timed inside it. This only ends one that hangs, and leaves room to compile.
const LEAST_FOR_A_WARM_ROUND: Duration = Duration::from_secs(2);

/// A running worker. Dropping it ends the process.
pub struct Process<'a> {
    launcher: &'a Launcher,
    program: &'a dyn Program,
    limits: Limits,
    child: WatchedChild,
    relay: Option<Relay>,
    has_printed: bool,
    events: Option<Box<ServiceEvents>>,
    /// The memory that it held after its first game.
    held_when_new: Option<u64>,
    /// Whether it has sent something that makes no sense.
    is_garbled: bool,
    /// Why the entry may get less than its memory, if it may.
    scant_memory: Option<String>,
    /// What a dead worker printed last, which its diagnosis has already read.
    last_printing: Option<Printing>,
}

impl<'a> Process<'a> {
    /// Starts a worker for an entry, and waits until it is confined.
    pub fn start(spec: WorkerSpec<'a>) -> Result<Self, HostError> {
        Self::start_for(spec, None)
    }

    /// The same for the entry's side of a bout, if it is given how many games that has.
    pub fn start_for(spec: WorkerSpec<'a>, bout: Option<usize>) -> Result<Self, HostError> {
        let WorkerSpec { launcher, game, program, parameters, limits } = spec;
        let start = || {
            let task = Task::Play { game: game.locator().into(), bout };
            Self::start_on(launcher, program, task, &parameters.values, limits)
        };
        // Warm workers that wait may hold the last of the machine's threads or memory.
        start().or_else(|error| if launcher.pool.clear() { start() } else { Err(error) })
    }

    /// The same for any task.
    pub fn start_on(
        launcher: &'a Launcher,
        program: &'a dyn Program,
        task: Task,
        parameters: &Values,
        limits: Limits,
    ) -> Result<Self, HostError> {
        let source = program.source().map_err(HostError::Worker)?;
        let in_lockstep = matches!(task, Task::Play { bout: Some(_), .. });
        let is_drawing = launcher.capture.drawings;
        let longest_reply =
            if in_lockstep || is_drawing { wire::LONGEST_LARGE_REPLY } else { wire::LONGEST_REPLY };
        let (limits, journal) =
            (launcher.held_to(limits), Journal::new().map_err(HostError::Worker)?);
        let (spawner, confined) = (&launcher.spawner, launcher.confined);
        let launch = Launch { spawner, journal: journal.file(), confined, in_lockstep };
        let child = program.spawn(launch).map_err(HostError::Worker)?;
        let is_warm = in_lockstep && program.reuse().stays_warm;
        let time = if is_warm { limits.cpu().max(LEAST_FOR_A_WARM_ROUND) } else { limits.cpu() };
        let child = WatchedChild::new(child, journal, &launcher.watchdog, time, longest_reply);
        let mut process = Self {
            launcher,
            program,
            limits,
            child: child.map_err(HostError::Worker)?,
            relay: None,
            has_printed: false,
            events: None,
            held_when_new: None,
            is_garbled: false,
            scant_memory: None,
            last_printing: None,
        };
        let assignment = Assignment {
            task,
            source,
            limits,
            parameters: parameters.clone(),
            is_drawing,
            confined,
            host_pid: std::process::id(),
        };
        let mut request = Vec::new();
        wire::frame(&mut request, &assignment, |_| {}).map_err(HostError::Worker)?;
        let greeting = if program.is_relayed() {
            process.relay.insert(Relay::new(&assignment)).greet(process.child.link(), &assignment)
        } else {
            process.child.round_trip(&request)
        };
        match greeting {
            Ok(Some(Greeting::Ready { scant_memory })) => process.scant_memory = scant_memory,
            Ok(Some(Greeting::Unconfinable(why))) => return Err(HostError::Unconfinable(why)),
            Ok(Some(Greeting::Broken(why))) => return Err(HostError::Machine(why)),
            _ => {
                let (ending, printed) = (process.reap()?, process.take_printing()?.tail);
                diagnosis::blame_stranger(ending)?;
                let printed = String::from_utf8_lossy(&printed);
                let why = format!("a worker ended as it started ({ending:?}) {}", printed.trim());
                return Err(HostError::Machine(why.trim_end().into()));
            }
        }
        // What it printed as it started is not the entry's.
        process.take_printing()?;
        // A warm one times its games itself.
        if program.compiles_as_it_runs() && !is_warm {
            process.child.watched.observer.find_compilers();
        }
        process.restart_meter();
        Ok(process)
    }

    /// Its process, for a bout, in which no death needs explaining.
    pub fn into_child(self) -> WatchedChild {
        self.child
    }

    /// Sends an order that has no view, outside any game.
    pub fn order(&mut self, number: u32, order: Order) -> Answer<Response> {
        let (mut request, call) = (Vec::new(), order.call());
        wire::frame(&mut request, &Request { number, notice: None, order }, |_| {})
            .map_err(HostError::Worker)?;
        self.exchange(&request, number, call)
    }

    /// Sends the frame of request `number`, which is for `call`, and waits for the response or the
    /// worker's death.
    pub fn exchange(&mut self, request: &[u8], number: u32, call: Call) -> Answer<Response> {
        let reply = match &mut self.relay {
            Some(relay) => relay.reply(self.child.link(), request),
            None => self.child.round_trip::<Reply>(request),
        };
        match reply {
            Ok(Some(reply)) if reply.number == number => {
                self.has_printed |= reply.has_printed;
                self.events = reply.events;
                if matches!(reply.response, Response::Failed(_) | Response::Unfit(_)) {
                    self.blame_full_machine()?;
                }
                self.blame_scant_memory(
                    matches!(&reply.response, Response::Unfit(unfit) if **unfit == Unfit::NoRoom),
                )?;
                Ok(reply.response)
            }
            Ok(_) => {
                self.is_garbled = true;
                Err(diagnosis::broke_protocol(call).into())
            }
            Err(error) if matches!(error.kind(), BrokenPipe | UnexpectedEof) => {
                Err(self.autopsy()?.into())
            }
            Err(error) => Err(HostError::Worker(error).into()),
        }
    }

    /// Gives the entry its whole time limit again.
    pub fn restart_meter(&self) {
        self.child.watched.restart_meter();
    }

    /// Readies it for a new value of its entry, and says whether it can play on.
    pub fn start_afresh(&mut self) -> bool {
        let is_sound =
            self.program.reuse().in_series && !self.child.is_reaped() && !self.is_garbled;
        // Once it has overrun, the watchdog is ending it.
        is_sound
            && !self.child.watched.restart_meter().overran
            && !self.is_worn()
            && matches!(self.order(0, Order::Forget), Ok(Response::Done))
    }

    /// Whether its games have left so much behind that the next might be slowed, or short of memory.
    fn is_worn(&mut self) -> bool {
        let Some(held) = self.child.watched.observer.private_memory() else { return false };
        held > *self.held_when_new.get_or_insert(held) + MOST_LEFT_BEHIND
    }

    /// Counts CPU time that the entry has used elsewhere against this game.
    pub fn charge(&self, cpu: Duration) {
        self.child.watched.charge(cpu);
    }

    pub fn meter(&self) -> Meter {
        self.child.meter()
    }

    /// Notes that no opponent has run since the game began.
    pub fn note_undisturbed(&mut self) {
        self.child.note_undisturbed();
    }

    /// The fault, if the entry went over its time since the watchdog last looked.
    pub fn overrun(&self, call: Call) -> Result<Option<Fault>, HostError> {
        let meter = self.meter();
        if !meter.overran {
            return Ok(None);
        }
        let noted = self.noted()?;
        Ok(Some(diagnosis::out_of_time(call, meter, &noted, self.limits)))
    }

    /// Whether the worker says that its entry has printed.
    #[inline]
    pub fn has_printed(&self) -> bool {
        self.has_printed
    }

    /// The events that came with its last reply.
    #[inline]
    pub fn take_events(&mut self) -> Option<Box<ServiceEvents>> {
        self.events.take()
    }

    pub fn take_printing(&mut self) -> Result<Printing, HostError> {
        self.last_printing
            .take()
            .map_or_else(|| self.child.watched.journal().take_printing(), Ok)
            .map_err(HostError::Worker)
    }

    fn noted(&self) -> Result<Noted, HostError> {
        let noted = self.child.watched.journal().noted().map_err(HostError::Worker)?;
        Ok(match &self.relay {
            Some(relay) => relay.complete(noted),
            None => noted,
        })
    }

    /// The most memory that the entry has held, while its worker is alive.
    pub fn peak_memory(&self) -> Option<u64> {
        let peak = self.program.peak_memory(&self.child.watched.observer);
        let peak = peak.filter(|_| !self.child.is_reaped())?;
        Some(peak.saturating_sub(self.noted().ok()?.own_memory))
    }

    #[cold]
    fn autopsy(&mut self) -> Result<Fault, HostError> {
        self.child.wait_for_exit().map_err(HostError::Worker)?;
        let ending = self.reap()?;
        let noted = self.noted()?;
        let printing = self.take_printing()?;
        let printed = &String::from_utf8_lossy(&printing.tail);
        let farewell = self.relay.as_mut().and_then(|relay| relay.farewell.take());
        self.events = self.relay.as_ref().and_then(Relay::last_events);
        let death =
            Death { ending, meter: self.meter(), noted, farewell, printed, limits: self.limits };
        let fault = death.fault(self.launcher.confined, self.program.explain(&death));
        let fault =
            fault.map(|fault| Fault { trace: self.program.trace(&death, fault.kind), ..fault });
        let is_dying_words = !self.meter().overran || self.program.is_own_report(&printing.head);
        self.last_printing = Some(Printing { is_dying_words, ..printing });
        let fault = fault?;
        self.blame_full_machine()?;
        self.blame_scant_memory(fault.kind == FaultKind::OutOfMemory)?;
        Ok(fault)
    }

    /// A refused allocation can end in any fault, so none counts while the machine would refuse one.
    #[cold]
    fn blame_full_machine(&self) -> Result<(), HostError> {
        let left = os::uncommitted_memory().map_err(|error| {
            HostError::Machine(format!("cannot tell how much memory is left: {error}"))
        })?;
        match left {
            Some(left) if left < self.limits.memory_bytes() => Err(HostError::Machine(format!(
                "an entry failed while the machine could grant only {} MiB of the {} that it may \
                 use. Free some memory, or lower --jobs or --memory-limit",
                left >> 20,
                self.limits.memory_mib
            ))),
            _ => Ok(()),
        }
    }

    /// Where the entry may not have had its memory, any lack of it is the machine's doing.
    #[inline]
    fn blame_scant_memory(&self, ran_out: bool) -> Result<(), HostError> {
        let Some(why) = &self.scant_memory else { return Ok(()) };
        if ran_out || self.noted()?.shortage != Shortage::Never {
            return Err(HostError::ScantMemory(why.clone()));
        }
        Ok(())
    }

    /// Ends the process. What it used and printed can still be read.
    pub fn end(&mut self) -> Result<(), HostError> {
        if !self.child.is_reaped() {
            self.reap()?;
        }
        Ok(())
    }

    fn reap(&mut self) -> Result<Ending, HostError> {
        self.child.reap().map_err(HostError::Worker)
    }
}
