//! Ends workers that overrun their time. It samples from a thread of its own, so a call costs nothing.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;
use std::{io, thread};

use super::journal::Journal;
use crate::os::{Observer, ProcessId};
use crate::support::lock;

const TICK: Duration = Duration::from_millis(20);

/// The least time that a worker gets to start, which is not the entry's.
const TIME_TO_START: Duration = Duration::from_mins(1);

/// How long a worker that is out of time gets to write out what it has printed.
const TICKS_OF_GRACE: u32 = 10;

/// How far into a call an entry may still be fetching what its opponent pushed out of the caches.
const TIME_TO_FILL_CACHES: Duration = Duration::from_millis(25);

/// Two runs of one game differ by this fraction of their time anyway.
const NOISE_IN_THE_LIMIT: u32 = 20;

/// Compiling is free up to this fraction of the limit. An entry that broke into its runtime could
/// think on the compiler's thread.
const FREE_COMPILING: u32 = 2;

/// The workers that are being watched. The thread ends when this is dropped.
#[derive(Debug)]
pub struct Watchdog {
    watched: Mutex<Vec<Arc<Watched>>>,
}

/// What the watchdog and a worker's referee share.
#[derive(Debug)]
pub struct Watched {
    id: ProcessId,
    pub observer: Observer,
    limit: Duration,
    /// Counts up as each request goes out and as its reply comes in, so it is odd while one is owed.
    exchange: AtomicU32,
    meter: Mutex<Meter>,
    ticks_overdue: AtomicU32,
    journal: Mutex<Journal>,
}

/// An answer that a worker owes. If it sleeps meanwhile, that counts as its time.
#[must_use]
pub struct Owed<'a>(&'a Watched);

impl Drop for Owed<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.count_exchange();
    }
}

/// The time that an entry has used in this game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    /// The worker's CPU clock when the game began.
    start: Duration,
    /// That of its compilers then, and what they have used since.
    compilers_start: Duration,
    compiling: Duration,
    limit: Duration,
    /// What it used in another worker.
    carried: Duration,
    pub cpu: Duration,
    pub asleep: Duration,
    /// Whether the two came to more than the limit.
    pub overran: bool,
    /// The part of the two that no opponent can have added to, since none ran just before.
    undisturbed: Duration,
    /// The exchange that the watchdog last saw, and the time used from which more of it is undisturbed.
    call: (u32, Duration),
}

impl Meter {
    /// The time that counts against the limit.
    pub fn used(self) -> Duration {
        self.cpu + self.asleep
    }

    /// Whether the entry might be well within its limit, had no opponent emptied the core's caches
    /// between its calls. One that hangs is not, so it need not hang twice.
    pub fn may_be_inflated(self) -> bool {
        self.undisturbed < self.limit.saturating_sub(self.limit / NOISE_IN_THE_LIMIT)
    }

    /// Notes that no opponent has run since the game began.
    pub fn note_undisturbed(&mut self) {
        self.undisturbed = self.used();
    }
}

impl Watchdog {
    pub fn start() -> io::Result<Arc<Self>> {
        let watchdog = Arc::new(Self { watched: Mutex::default() });
        let weak = Arc::downgrade(&watchdog);
        thread::Builder::new().name("watchdog".into()).spawn(move || patrol(&weak))?;
        Ok(watchdog)
    }

    pub fn watch(&self, worker: &Arc<Watched>) {
        lock(&self.watched).push(Arc::clone(worker));
    }

    /// After this the worker's id is never signalled, so the process may be reaped.
    pub fn forget(&self, worker: &Arc<Watched>) {
        lock(&self.watched).retain(|watched| !Arc::ptr_eq(watched, worker));
    }
}

fn patrol(watchdog: &Weak<Watchdog>) {
    while let Some(watchdog) = watchdog.upgrade() {
        for worker in lock(&watchdog.watched).iter() {
            worker.inspect();
        }
        thread::sleep(TICK);
    }
}

impl Watched {
    /// A worker that the calling thread referees. Its entry's time starts with [`Self::restart_meter`].
    pub fn new(id: ProcessId, limit: Duration, journal: Journal) -> io::Result<Self> {
        let (exchange, ticks_overdue) = Default::default();
        let meter = Meter { limit: limit.max(TIME_TO_START), ..Meter::default() }.into();
        Ok(Self {
            id,
            observer: Observer::new(id)?,
            limit,
            exchange,
            meter,
            ticks_overdue,
            journal: journal.into(),
        })
    }

    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        lock(&self.journal)
    }

    /// The worker owes an answer until this is dropped.
    #[inline]
    pub fn awaiting(&self) -> Owed<'_> {
        self.count_exchange();
        Owed(self)
    }

    #[inline]
    fn count_exchange(&self) {
        // Only the referee writes, so this needs no locked instruction.
        self.exchange.store(self.exchange.load(Acquire).wrapping_add(1), Release);
    }

    /// Gives the reading that it replaces.
    pub fn restart_meter(&self) -> Meter {
        let start = self.observer.cpu_time().unwrap_or_default();
        let compilers_start = self.observer.compiling_time().unwrap_or_default();
        let fresh = Meter { start, compilers_start, limit: self.limit, ..Meter::default() };
        std::mem::replace(&mut lock(&self.meter), fresh)
    }

    pub fn charge(&self, cpu: Duration) {
        lock(&self.meter).carried += cpu;
    }

    pub fn note_undisturbed(&self) {
        self.meter();
        lock(&self.meter).note_undisturbed();
    }

    /// Brings the meter up to date.
    pub fn meter(&self) -> Meter {
        let mut meter = lock(&self.meter);
        if let Some(now) = self.observer.cpu_time() {
            if let Some(compilers) = self.observer.compiling_time() {
                meter.compiling = compilers.saturating_sub(meter.compilers_start);
            }
            let free = meter.compiling.min(meter.limit / FREE_COMPILING);
            meter.cpu = now.saturating_sub(meter.start + free) + meter.carried;
        }
        meter.overran |= meter.used() > meter.limit;
        *meter
    }

    /// The same for the watchdog, which sees how much of the time goes into long calls.
    fn meter_in(&self, exchange: u32) -> Meter {
        self.meter();
        let mut meter = lock(&self.meter);
        let (used, (seen, warm_from)) = (meter.used(), meter.call);
        if seen % 2 == 1 && seen == self.exchange.load(Acquire) {
            meter.undisturbed += used.saturating_sub(warm_from);
            meter.call = (seen, used.max(warm_from));
        } else {
            meter.call = (exchange, used + TIME_TO_FILL_CACHES);
        }
        *meter
    }

    fn inspect(&self) {
        let exchange = self.exchange.load(Acquire);
        if exchange % 2 == 1
            && self.observer.is_stalling()
            && self.exchange.load(Acquire) == exchange
        {
            // A tick, and not the time since the last one: the host may have been suspended.
            lock(&self.meter).asleep += TICK;
        }
        if self.meter_in(exchange).overran {
            match self.ticks_overdue.fetch_add(1, Relaxed) {
                0 => self.id.ask_to_end(),
                TICKS_OF_GRACE.. => self.id.kill(),
                _ => {}
            }
        }
        if let Err(error) = self.journal().trim() {
            log::warn!("cannot trim a worker's printing: {error}");
        }
    }
}
