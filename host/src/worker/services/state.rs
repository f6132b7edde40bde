//! Answers an entry's questions, and notes what it draws.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;
use std::sync::Arc;
use std::time::Duration;

use super::{ServiceEvents, Values};
use crate::model::Drawing;
use crate::os;
use crate::support::text::Label;

const LONGEST_REASON: usize = 200;

/// Where an entry plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// In a worker of its game's own.
    Alone,
    /// In the worker of a bout, which has no clock or drawing for each game.
    InBout,
    /// Inside the host, on a thread that it shares with its opponent.
    InProcess,
}

/// What the table's functions work on.
pub(super) struct ServiceState {
    pub mode: Mode,
    pub is_drawing: bool,
    values: Arc<Values>,
    time_limit: Duration,
    /// The time used before the clock was last started, and its reading then if it is running.
    used: Cell<Duration>,
    running_since: Cell<Option<Duration>>,
    keys_read: Cell<u32>,
    events: RefCell<ServiceEvents>,
    has_events: Cell<bool>,
}

impl ServiceState {
    pub fn new(mode: Mode, values: Arc<Values>, time_limit: Duration, is_drawing: bool) -> Self {
        let (used, running_since, keys_read, events, has_events) = Default::default();
        Self {
            mode,
            is_drawing,
            values,
            time_limit,
            used,
            running_since,
            keys_read,
            events,
            has_events,
        }
    }

    pub fn begin_game(&self) {
        self.used.set(Duration::ZERO);
        self.running_since.set((self.mode == Mode::Alone).then(|| self.clock()));
    }

    pub fn events(&self) -> Option<Box<ServiceEvents>> {
        self.has_events.get().then(|| self.take_events().into())
    }

    pub fn parameter(&self, key: &str) -> Option<&CStr> {
        let index = self.index_of(key)?;
        let before = self.keys_read.replace(self.keys_read.get() | 1 << index);
        if before != self.keys_read.get() {
            self.report(|events| events.keys_read = self.keys_read.get());
        }
        Some(&self.values[index].1)
    }

    pub fn refuse_parameter(&self, key: &str, reason: &str) {
        let Some(index) = self.index_of(key) else { return };
        self.break_any_bout();
        self.report(|events| {
            _ = events.refusal.get_or_insert((index, Label::at_most(LONGEST_REASON, reason)));
        });
    }

    /// Reading the clock around every call would slow the host's own games. So there an entry's
    /// time runs only from when it asks, until that call returns.
    pub fn time_left(&self) -> Duration {
        self.break_any_bout();
        let now = self.clock();
        let since = self.running_since.get().unwrap_or(now);
        if self.mode == Mode::InProcess {
            self.running_since.set(Some(since));
            self.has_events.set(true);
        }
        self.time_limit.saturating_sub(self.used.get() + now.saturating_sub(since))
    }

    pub fn draw(&self, draw: impl FnOnce(&mut Drawing)) {
        if self.is_drawing {
            self.break_any_bout();
            self.report(|events| draw(events.drawing.get_or_insert_default()));
        }
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        self.values.iter().position(|(given, _)| given == key)
    }

    fn report(&self, add: impl FnOnce(&mut ServiceEvents)) {
        add(&mut self.events.borrow_mut());
        self.has_events.set(true);
    }

    #[cold]
    fn take_events(&self) -> ServiceEvents {
        if self.mode == Mode::InProcess
            && let Some(since) = self.running_since.take()
        {
            self.used.set(self.used.get() + self.clock().saturating_sub(since));
        }
        self.has_events.set(false);
        self.events.take()
    }

    fn clock(&self) -> Duration {
        if self.mode == Mode::InProcess { os::thread_cpu_time() } else { os::process_cpu_time() }
    }

    /// The host then plays the bout's games singly.
    fn break_any_bout(&self) {
        if self.mode == Mode::InBout {
            os::exit_now(1);
        }
    }
}
