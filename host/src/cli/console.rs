//! Standard output for results, and standard error for progress and notes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::collect::Stage;
use crate::os;
use crate::support::text;

/// Where results go.
pub struct Console {
    out: BufWriter<File>,
    colors: ColorChoice,
    /// Whether the command goes on when its reader, such as `head`, has left, because its status or its files matter.
    pub outlives_reader: bool,
    /// Whether results are JSON.
    pub json: bool,
    /// Whether a person is watching.
    pub is_terminal: bool,
}

impl Console {
    /// Takes over standard output. Whatever else prints there, such as an entry in this process,
    /// goes to standard error from now on, so it cannot get into the results.
    pub fn new(json: bool) -> Result<Self> {
        let out = os::take_stdout()?;
        let colors = AutoStream::choice(&out);
        Ok(Self {
            is_terminal: out.is_terminal(),
            out: BufWriter::new(out),
            colors,
            outlives_reader: false,
            json,
        })
    }

    /// Prints text as it is, without its styles unless this is a terminal that takes them.
    pub fn print(&mut self, text: impl Display) -> Result<()> {
        let text = text.to_string();
        match self.colors {
            ColorChoice::Never => {
                self.write(anstream::adapter::strip_str(&text).to_string().as_bytes())
            }
            _ => self.write(text.as_bytes()),
        }
    }

    /// Prints a line of text.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        self.print(format_args!("{text}\n"))
    }

    /// Prints a value as one line of JSON.
    pub fn json_line(&mut self, value: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.write(&line)
    }

    /// Prints a result in whichever form was asked for.
    pub fn show(&mut self, result: &(impl Serialize + Display)) -> Result<()> {
        if self.json { self.json_line(result) } else { self.print(result) }
    }

    /// Sends a sequence that moves the terminal's cursor or clears part of it.
    pub fn control(&mut self, sequence: &'static str) -> Result<()> {
        self.write(sequence.as_bytes())
    }

    /// Where results go, for another process to print its own.
    pub fn share(&self) -> io::Result<File> {
        self.out.get_ref().try_clone()
    }

    /// Sends bytes to a program that waits for them.
    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        self.flush()
    }

    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.out.flush();
        self.checked(flushed)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.out.write_all(bytes);
        self.checked(written)?;
        if self.is_terminal { self.flush() } else { Ok(()) }
    }

    fn checked(&self, result: io::Result<()>) -> Result<()> {
        match result {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(())
            }
            result => result.context("cannot write to standard output"),
        }
    }
}

/// Tells the user something that is no result.
pub fn note(message: &str) {
    // With standard error gone there is nobody left to tell.
    writeln!(io::stderr(), "{}", text::printable(message)).ok();
}

/// A bar that counts games. It shows only on a terminal, and goes away when it is dropped.
pub fn progress_bar(games: usize) -> ProgressBar {
    let bar = ProgressBar::new(0).with_finish(indicatif::ProgressFinish::AndClear);
    restart(&bar, games, "games");
    bar
}

/// Shows on a bar how many of how many are through a stage.
pub fn show_stage(bar: &ProgressBar, stage: Stage, done: usize, count: usize) {
    if done == 0 {
        let what = match stage {
            Stage::Fetching => "fetched",
            Stage::Building => "built",
            Stage::Comparing | Stage::Grading | Stage::Competing => "games",
            Stage::Publishing => "published",
        };
        restart(bar, count, what);
    }
    bar.set_position(done as u64);
}

/// Writes a line as a stage with work to do begins, for a log, in which a bar would not show.
pub fn log_stage(stage: Stage, done: usize, count: usize) {
    let (step, noun) = match stage {
        Stage::Fetching => ("Looking for the work of", "entry"),
        Stage::Building => ("Building what is new among", "entry"),
        Stage::Comparing => ("Looking for copies in", "game"),
        Stage::Grading => ("Grading in", "game"),
        Stage::Competing => ("Playing the competition in", "game"),
        Stage::Publishing => ("Writing the pages for", "entry"),
    };
    if done == 0 && count > 0 {
        note(&format!("{step} {}", text::counted(count, noun)));
    }
}

/// Makes a bar count something else, from 0.
pub fn restart(bar: &ProgressBar, count: usize, what: &str) {
    let template = format!("{{wide_bar}} {{human_pos}} of {{human_len}} {what}, {{eta}} left");
    bar.set_style(
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    bar.set_length(count as u64);
    bar.reset();
}
