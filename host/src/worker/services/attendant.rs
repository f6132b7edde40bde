//! Answers an entry's questions, and notes what it draws.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::table::{self, Current};
use super::{News, Values};
use crate::model::Drawing;
use crate::os;
use crate::support::text::Label;

const LONGEST_REASON: usize = 200;

/// Where an entry plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// In a worker of its game's own.
    Alone,
    /// In the worker of a bout, which has no clock or drawing for each game.
    InBout,
    /// Inside the host, on a thread that it shares with its opponent.
    InProcess,
}

/// Serves one player, on the thread that made it.
pub struct Attendant {
    desk: Rc<Desk>,
    current: Current,
}

/// What the table's functions work on.
pub(super) struct Desk {
    pub setting: Setting,
    pub is_drawing: bool,
    values: Arc<Values>,
    time_limit: Duration,
    /// The time used before the clock was last started, and its reading then if it is running.
    used: Cell<Duration>,
    running_since: Cell<Option<Duration>>,
    keys_read: Cell<u32>,
    news: RefCell<News>,
    has_news: Cell<bool>,
}

impl Attendant {
    pub fn new(
        setting: Setting,
        values: Arc<Values>,
        time_limit: Duration,
        is_drawing: bool,
    ) -> Self {
        table::connect_builtins();
        let (used, running_since, keys_read, news, has_news) = Default::default();
        let desk = Desk {
            setting,
            is_drawing,
            values,
            time_limit,
            used,
            running_since,
            keys_read,
            news,
            has_news,
        };
        Self { desk: Rc::new(desk), current: Current::of_this_thread() }
    }

    /// Takes the calls that this thread makes from now on.
    #[inline]
    pub fn attend(&self) {
        self.current.attend(&self.desk);
    }

    /// Gives the entry its whole time again.
    pub fn begin_game(&self) {
        let desk = &*self.desk;
        desk.used.set(Duration::ZERO);
        desk.running_since.set((desk.setting == Setting::Alone).then(|| desk.clock()));
    }

    /// What has happened in the calls since this was last asked.
    #[inline]
    pub fn news(&self) -> Option<Box<News>> {
        self.desk.has_news.get().then(|| self.desk.take_news().into())
    }
}

impl Drop for Attendant {
    fn drop(&mut self) {
        self.current.leave(&self.desk);
    }
}

impl Desk {
    pub fn parameter(&self, key: &str) -> Option<&CStr> {
        let index = self.index_of(key)?;
        let before = self.keys_read.replace(self.keys_read.get() | 1 << index);
        if before != self.keys_read.get() {
            self.report(|news| news.keys_read = self.keys_read.get());
        }
        Some(&self.values[index].1)
    }

    pub fn refuse_parameter(&self, key: &str, reason: &str) {
        let Some(index) = self.index_of(key) else { return };
        self.break_any_bout();
        self.report(|news| {
            _ = news.refusal.get_or_insert((index, Label::at_most(LONGEST_REASON, reason)));
        });
    }

    /// Reading the clock around every call would slow the host's own games. So there an entry's
    /// time runs only from when it asks, until that call returns.
    pub fn time_left(&self) -> Duration {
        self.break_any_bout();
        let now = self.clock();
        let since = self.running_since.get().unwrap_or(now);
        if self.setting == Setting::InProcess {
            self.running_since.set(Some(since));
            self.has_news.set(true);
        }
        self.time_limit.saturating_sub(self.used.get() + now.saturating_sub(since))
    }

    pub fn draw(&self, draw: impl FnOnce(&mut Drawing)) {
        if self.is_drawing {
            self.break_any_bout();
            self.report(|news| draw(news.drawing.get_or_insert_default()));
        }
    }

    fn index_of(&self, key: &str) -> Option<usize> {
        self.values.iter().position(|(given, _)| given == key)
    }

    fn report(&self, add: impl FnOnce(&mut News)) {
        add(&mut self.news.borrow_mut());
        self.has_news.set(true);
    }

    #[cold]
    fn take_news(&self) -> News {
        if self.setting == Setting::InProcess
            && let Some(since) = self.running_since.take()
        {
            self.used.set(self.used.get() + self.clock().saturating_sub(since));
        }
        self.has_news.set(false);
        self.news.take()
    }

    fn clock(&self) -> Duration {
        if self.setting == Setting::InProcess {
            os::thread_cpu_time()
        } else {
            os::process_cpu_time()
        }
    }

    /// The host then plays the bout's games singly.
    fn break_any_bout(&self) {
        if self.setting == Setting::InBout {
            os::exit_now(1);
        }
    }
}
