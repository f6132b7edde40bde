//! A worker's process, while the watchdog times it.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::journal::Journal;
use super::relay::Link;
use super::watchdog::{Meter, Watchdog, Watched};
use super::wire;
use crate::os::{Child, Ending};

/// Dropping it ends the process.
#[derive(Debug)]
pub struct WatchedChild {
    child: Child,
    watchdog: Arc<Watchdog>,
    pub watched: Arc<Watched>,
    /// The meter's last reading, once the process has been reaped.
    reaped: Option<Meter>,
    reply: Box<[u8]>,
}

impl WatchedChild {
    /// Has the watchdog hold a child to `limit`, from when its meter is first restarted.
    pub fn new(
        child: Child,
        journal: Journal,
        watchdog: &Arc<Watchdog>,
        limit: Duration,
        longest_reply: usize,
    ) -> io::Result<Self> {
        let watched = Arc::new(Watched::new(child.id, limit, journal)?);
        watchdog.watch(&watched);
        let (watchdog, reply) = (Arc::clone(watchdog), vec![0; longest_reply].into());
        Ok(Self { child, watchdog, watched, reaped: None, reply })
    }

    /// Sends a frame and reads the reply, which is `None` if it makes no sense.
    pub fn round_trip<T: DeserializeOwned>(&mut self, request: &[u8]) -> io::Result<Option<T>> {
        let _owed = self.watched.awaiting();
        self.child.requests.send(request)?;
        wire::read_reply(&mut self.child.replies, &mut self.reply)
    }

    /// The way to it for a relay, which speaks in its own messages.
    pub fn link(&mut self) -> Link<'_> {
        Link { child: &mut self.child, watched: &self.watched }
    }

    pub fn meter(&self) -> Meter {
        self.reaped.unwrap_or_else(|| self.watched.meter())
    }

    /// Notes that no opponent has run since the game began.
    pub fn note_undisturbed(&mut self) {
        match &mut self.reaped {
            Some(meter) => meter.note_undisturbed(),
            None => self.watched.note_undisturbed(),
        }
    }

    /// Stops watching one that owes nothing, until it is woken.
    pub fn rest(&self) {
        self.watchdog.forget(&self.watched);
    }

    /// Has the calling thread referee one that has rested.
    pub fn wake(&self) {
        self.watched.observer.adopt();
        self.watched.restart_meter();
        self.watchdog.watch(&self.watched);
    }

    pub fn is_reaped(&self) -> bool {
        self.reaped.is_some()
    }

    /// Waits until it has ended. An entry may have closed a pipe and gone on, so its time still runs.
    pub fn wait_for_exit(&self) -> io::Result<()> {
        let _owed = self.watched.awaiting();
        self.child.id.wait_for_exit()
    }

    /// Ends the process, which must not have been reaped. What it used and printed can still be read.
    pub fn reap(&mut self) -> io::Result<Ending> {
        self.watchdog.forget(&self.watched);
        self.reaped = Some(self.watched.meter());
        self.child.id.kill();
        self.child.id.reap()
    }
}

impl Drop for WatchedChild {
    fn drop(&mut self) {
        if !self.is_reaped()
            && let Err(error) = self.reap()
        {
            log::warn!("cannot reap a worker: {error}");
        }
    }
}
