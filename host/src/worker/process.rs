//! One worker, as the host sees it. Nothing that it sends after its greeting is trusted.

use std::io::{self, Read, Write};
use std::sync::Arc;

use nix::sys::wait::{WaitStatus, waitpid};

use super::Program;
use super::diagnosis::{self, Remains};
use super::journal::{Journal, Printing};
use super::launcher::{Launcher, Spawned};
use super::watchdog::{Meter, Watched};
use super::wire::{self, Assignment, Greeting, Order, Reply, Request, Response, Source};
use crate::games::GameName;
use crate::model::{Call, Fault, HostError, Limits, Notice};
use crate::os;
use crate::referee::Answer;

/// A running worker. Dropping it ends the process.
pub struct Process<'a> {
    launcher: &'a Launcher,
    limits: Limits,
    spawned: Spawned,
    watched: Arc<Watched>,
    /// The meter's last reading, once the process has been reaped.
    reaped: Option<Meter>,
    requests_sent: u32,
    request: Vec<u8>,
    reply: Box<[u8; wire::LONGEST_REPLY]>,
    has_printed: bool,
    /// What a dead worker printed last, which its verdict has already read.
    last_printing: Option<Printing>,
}

impl<'a> Process<'a> {
    /// Starts a worker, and waits until it is confined.
    pub fn start(
        launcher: &'a Launcher,
        game: GameName,
        program: &Program,
        limits: Limits,
    ) -> Result<Self, HostError> {
        let journal = Journal::new()?;
        let spawned = launcher.spawn(program, &journal)?;
        let mut process = Self {
            launcher,
            limits,
            watched: Arc::new(Watched::new(spawned.pid, limits.cpu(), journal)?),
            spawned,
            reaped: None,
            requests_sent: 0,
            request: Vec::new(),
            reply: Box::new([0; _]),
            has_printed: false,
            last_printing: None,
        };
        let source = match program {
            Program::Builtin(id) => Source::Builtin((*id).into()),
            Program::Library { snapshot, needs, layout_checked } => Source::Library {
                path: snapshot.path(),
                needs: needs.clone(),
                layout_checked: *layout_checked,
            },
        };
        let assignment = Assignment {
            game,
            source,
            limits,
            confined: launcher.confined,
            host_pid: std::process::id(),
        };
        wire::frame(&mut process.request, &assignment, |_| {})?;
        let greeting =
            process.round_trip().map(|length| postcard::from_bytes(&process.reply[..length]));
        match greeting {
            Ok(Ok(Greeting::Ready)) => {}
            Ok(Ok(Greeting::Unconfinable(why))) => return Err(HostError::Unconfinable(why)),
            Ok(Ok(Greeting::Broken(why))) => return Err(io::Error::other(why).into()),
            _ => {
                return Err(io::Error::other(format!(
                    "it ended as it started ({:?})",
                    process.reap()?
                ))
                .into());
            }
        }
        process.watched.restart_meter();
        launcher.watchdog.watch(&process.watched);
        Ok(process)
    }

    /// Sends a request, with whatever `view` appends, and waits for the response or the worker's death.
    #[inline]
    pub fn exchange(
        &mut self,
        notice: Option<Notice>,
        order: Order,
        view: impl FnOnce(&mut Vec<u8>),
    ) -> Answer<Response> {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        let number = self.requests_sent;
        wire::frame(&mut self.request, &Request { number, notice, order }, view)
            .map_err(HostError::from)?;
        let Ok(length) = self.round_trip() else { return Err(self.autopsy()?.into()) };
        match postcard::take_from_bytes::<Reply>(&self.reply[..length]) {
            Ok((reply, [])) if reply.number == number => {
                self.has_printed |= reply.has_printed;
                Ok(reply.response)
            }
            _ => Err(self.broke_protocol()?.into()),
        }
    }

    /// The verdict for a worker whose reply makes no sense.
    pub fn broke_protocol(&self) -> Result<Fault, HostError> {
        Ok(diagnosis::broke_protocol(self.watched.journal().noted()?.call))
    }

    /// Gives the entry its whole time limit again.
    pub fn restart_meter(&self) {
        self.watched.restart_meter();
    }

    pub fn meter(&self) -> Meter {
        self.reaped.unwrap_or_else(|| self.watched.meter())
    }

    /// Fails if the entry went over its time since the watchdog last looked.
    pub fn check_time(&self, call: Call) -> Answer<()> {
        let meter = self.meter();
        if meter.overran {
            return Err(diagnosis::out_of_time(call, meter, self.limits).into());
        }
        Ok(())
    }

    /// Whether the worker says that its entry has printed.
    #[inline]
    pub fn has_printed(&self) -> bool {
        self.has_printed
    }

    pub fn take_printing(&mut self) -> io::Result<Printing> {
        self.last_printing.take().map_or_else(|| self.watched.journal().take_printing(), Ok)
    }

    /// The most memory that the entry has held, while its worker is alive.
    pub fn peak_memory(&self) -> Option<u64> {
        let peak = self.watched.observer.peak_memory().filter(|_| self.reaped.is_none())?;
        Some(peak.saturating_sub(self.watched.journal().noted().ok()?.own_memory))
    }

    /// One write and one read. A reply is written at once, so it arrives at once.
    #[inline]
    fn round_trip(&mut self) -> io::Result<usize> {
        self.watched.awaiting(|| {
            self.spawned.requests.write_all(&self.request)?;
            match self.spawned.replies.read(&mut *self.reply)? {
                0 => Err(io::ErrorKind::UnexpectedEof.into()),
                length => Ok(length),
            }
        })
    }

    #[cold]
    fn autopsy(&mut self) -> Result<Fault, HostError> {
        // An entry may have closed a pipe and gone on, so its time still runs.
        self.watched.awaiting(|| os::wait_for_exit(self.spawned.pid))?;
        let status = self.reap()?;
        let noted = self.watched.journal().noted()?;
        let printing = self.take_printing()?;
        let remains = Remains { status, meter: self.meter(), noted, last_printed: &printing.tail };
        let verdict = remains.verdict(self.limits, self.launcher.confined);
        self.last_printing = Some(Printing { is_dying_words: !self.meter().overran, ..printing });
        verdict
    }

    fn reap(&mut self) -> nix::Result<WaitStatus> {
        self.launcher.watchdog.forget(&self.watched);
        self.reaped = Some(self.watched.meter());
        self.watched.kill();
        loop {
            match waitpid(self.spawned.pid, None) {
                Err(nix::Error::EINTR) => {}
                status => return status,
            }
        }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if self.reaped.is_none()
            && let Err(error) = self.reap()
        {
            log::warn!("cannot reap worker {}: {error}", self.spawned.pid);
        }
    }
}
