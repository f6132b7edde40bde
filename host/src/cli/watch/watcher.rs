//! The process that keeps running, and starts each task when it is due.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::task::{Running, Starter, Task};
use crate::cli::console::{self, Console};
use crate::course::{self, Outline, Round, Timetable};
use crate::entry::manifest;
use crate::support::digest::Digest;
use crate::support::files;

/// How often it looks at the clock and at the course file.
const TICK: Duration = Duration::from_millis(500);

const BUSY: &str = "another `joust course` is at work here; wait for it, or end it";

struct Watcher<'a> {
    console: &'a Console,
    starter: Starter,
    /// The course file as it was when it last had no mistake.
    text: String,
    /// The file at the last tick, and when it was last tried.
    seen: Option<String>,
    tried: Option<String>,
    outline: Outline,
    fingerprint: Digest,
    timetable: Timetable,
    round: Option<Running>,
    competition: Option<Running>,
    /// It comes last, so that it is held until both have ended.
    lock: File,
}

/// Keeps the course up to date until a signal comes. The working folder must be the file's.
pub fn watch(file: &Path, console: &Console) -> Result<()> {
    let is_ended = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_ended.clone())
            .context("cannot listen for signals")?;
    }
    let (starter, text) = (Starter::new(file)?, files::read_text(file)?);
    let outline = starter.outline(&text)?;
    let mut watcher = Watcher {
        console,
        starter,
        seen: Some(text.clone()),
        tried: Some(text.clone()),
        text,
        fingerprint: outline.fingerprint(),
        timetable: Timetable::new(outline.times.clone(), Timestamp::now()),
        round: None,
        competition: None,
        lock: course::lock(&outline.out, BUSY)?,
        outline,
    };
    console::note(&format!("Watching {}. Ctrl-C ends this, and loses nothing.", file.display()));
    while !is_ended.load(Ordering::Relaxed) {
        watcher.tick();
        thread::sleep(TICK);
    }
    Ok(())
}

impl Watcher<'_> {
    fn tick(&mut self) {
        let now = Timestamp::now();
        // An editor may be half way through saving it.
        let text = files::read_text(&self.starter.file).ok();
        if text == self.seen && text != self.tried {
            self.reload();
        }
        self.seen = text;

        if let Some(has_succeeded) = self.competition.as_mut().and_then(Running::outcome) {
            self.competition = None;
            self.timetable.end_competition(now, has_succeeded);
        }
        if let Some(has_succeeded) = self.round.as_mut().and_then(Running::outcome) {
            self.end_round(has_succeeded);
        }
        if self.timetable.is_look_due(now) {
            self.round = None;
        }
        if self.round.is_none() && self.timetable.is_round_due(now) {
            self.begin_round();
        }
    }

    /// Takes up the file as it is now, unless something is wrong with it or with its roster.
    fn reload(&mut self) {
        self.tried.clone_from(&self.seen);
        match self.try_reload() {
            Ok(()) => self.timetable.hurry(),
            Err(error) => {
                log::warn!("{error:#}. Until that is mended, the course goes on as it was");
            }
        }
    }

    fn try_reload(&mut self) -> Result<()> {
        let text = files::read_text(&self.starter.file)?;
        let outline = self.starter.outline(&text)?;
        if files::resolved(&outline.out) != files::resolved(&self.outline.out) {
            let lock = course::lock(&outline.out, BUSY)?;
            (self.round, self.competition, self.lock) = (None, None, lock);
            self.timetable = Timetable::new(outline.times.clone(), Timestamp::now());
        }
        if outline.competition != self.outline.competition {
            // One that is under way would publish by the old settings. Its games are kept.
            self.competition = None;
            self.timetable.hurry_competition();
        }
        if text != self.text {
            console::note(&format!("Going on with the new {}.", self.starter.file.display()));
        }
        self.timetable.times = outline.times.clone();
        (self.text, self.outline) = (text, outline);
        Ok(())
    }

    fn begin_round(&mut self) {
        // What was wrong with the file may have been mended outside it.
        let was_refused = self.seen == self.tried && self.seen.as_ref() != Some(&self.text);
        let fingerprint = self.outline.fingerprint();
        if fingerprint != self.fingerprint {
            self.fingerprint = fingerprint;
            self.timetable.hurry();
            self.reload();
        } else if was_refused {
            self.reload();
        }
        let kind = self.timetable.begin_round(Timestamp::now());
        if kind == Round::IfNews && !self.outline.has_repositories {
            return self.end_round(true);
        }
        self.round =
            self.start(Task::Round { kind, is_beside_competition: self.competition.is_some() });
        if self.round.is_none() {
            self.end_round(false);
        }
    }

    fn end_round(&mut self, has_succeeded: bool) {
        self.round = None;
        self.timetable.end_round(Timestamp::now(), has_succeeded);
        // An outage leaves the entries of the last collection to compete.
        let has_entries = self.outline.class.join(manifest::FILE_NAME).exists();
        if has_entries && self.competition.is_none() && self.timetable.take_competition() {
            self.competition = self.start(Task::Competition);
            if self.competition.is_none() {
                self.timetable.end_competition(Timestamp::now(), false);
            }
        }
    }

    fn start(&self, task: Task) -> Option<Running> {
        log::info!("starting {task}");
        let started = self.starter.start(task, &self.text, self.console);
        started.inspect_err(|error| log::error!("{error:#}")).ok()
    }
}
