mod watch;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgGroup, Args};
use serde::Serialize;

use super::console::Console;
use super::game_argument::RulesOption;
use super::games::fault_report;
use super::options::{self, PlayOptions, Trust};
use super::outputs::Outputs;
use super::saving::SaveOptions;
use crate::assessment::mistakes::{self, Mistake};
use crate::assessment::rematch::Rematch;
use crate::assessment::situation::Situation;
use crate::model::{Effort, Seat, SourceLanguage};
use crate::report::moment::{self, Drawn};
use crate::store::RunLog;
use crate::store::replay_file::{self, OpenError};
use crate::support::files::InFile;
use crate::tournament::Schedule;

/// Show a saved game
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust replay game.json --turn 40
  joust replay game.json --html game.html
  joust replay results --game 3fa9c2 --watch
  joust replay game.json --turn 40 --seat 1 --test >> src/lib.rs
  joust replay game.json --with target/release/libdigger.so    where does it now play differently?")]
#[command(mut_arg("seed", |seed| seed.hide(true)), mut_arg("jobs", |jobs| jobs.hide(true)))]
#[command(mut_arg("bout_size", |size| size.hide(true)))]
#[command(group = ArgGroup::new("seated").args(["with", "test"]))]
pub struct Replay {
    /// A replay, Joust's own or the course's, or a run's folder
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,
    /// The game of a run, by its id from `joust games` or the start of that; of a file with several, by its number
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Which attempt at a game that `run --replay-forfeits` played again, from 0 [default: the last]
    #[arg(long, value_name = "N", requires = "game")]
    attempt: Option<u32>,
    /// Show the game after this many complete turns, and open --html there [default: the end]
    #[arg(long, value_name = "T")]
    turn: Option<u64>,
    /// Animate the game in the terminal, from --turn on
    #[arg(long, conflicts_with_all = ["output", "with", "json"])]
    watch: bool,
    /// Turns per second of --watch [default: about 30 seconds for the game]
    #[arg(long, value_name = "N", requires = "watch", value_parser = clap::value_parser!(u32).range(1..))]
    speed: Option<u32>,
    /// Show what the entries printed, in every turn or at --turn
    #[arg(long)]
    output: bool,
    /// Play this entry against the opponent's recorded actions, and say where it first differs
    #[arg(long, value_name = "ENTRY", conflicts_with_all = ["turn", "output"])]
    with: Option<PathBuf>,
    /// Print a unit test in which your entry decides what --seat had to at --turn, or at its forfeit
    #[arg(long, conflicts_with_all = ["watch", "output"])]
    test: bool,
    /// The language of --test [default: that of the entry in the seat, or else rust]
    #[arg(long, requires = "test")]
    lang: Option<SourceLanguage>,
    /// The seat of --with or --test: 0 or 1 [default: the one with its id or name; the first that acts]
    #[arg(long, requires = "seated", value_parser = seat)]
    seat: Option<Seat>,
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    saving: SaveOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    trust: Trust,
}

/// A result in JSON, with the reason not to trust it if there is one.
#[derive(Serialize)]
struct Doubted<'a, T> {
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<&'a str>,
}

impl<T: Display> Display for Doubted<'_, T> {
    /// The warning has gone to the log.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.result.fmt(f)
    }
}

/// A game at one turn, in JSON.
#[derive(Serialize)]
struct Moment<'a, T> {
    #[serde(flatten)]
    state: T,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    drawings: Vec<Drawn<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistakes: Option<Vec<Mistake>>,
}

impl Replay {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        ensure!(self.play.seed.is_none(), "a saved game has its own seed; leave out --seed");
        self.warn_of_idle_flags();
        self.rules.load_for(&self.path, &self.play.builds())?;
        if !self.path.is_dir() && !RunLog::is_at(&self.path) {
            return self.show(self.open_file()?, None, console);
        }
        let log = RunLog::open(&self.path)?;
        self.show_stored(&log, console)
    }

    fn warn_of_idle_flags(&self) {
        self.play.warn_of_jobs("there is only one game");
        if self.with.is_none() && (self.play.sets_limits() || self.trust.in_process) {
            log::warn!(
                "limits and --in-process have no effect without --with, since no entry plays"
            );
        }
        if self.with.is_none() && self.saving.chooses_output() {
            log::warn!("--output-from has no effect without --with, since no entry plays");
        }
    }

    fn open_file(&self) -> Result<replay_file::Replay> {
        let name = self.path.display();
        ensure!(
            self.attempt.is_none(),
            "{name}: only a run's folder has attempts; leave out --attempt"
        );
        let number = self.game.as_deref().map(str::parse).transpose().ok().with_context(|| {
            format!("{name}: this is no run's folder, so --game takes a game's number, from 1")
        })?;
        match replay_file::Replay::open(&self.path, number) {
            Err(OpenError::SeveralGames(headings)) => {
                let list: Vec<_> = (1..)
                    .zip(headings)
                    .map(|(number, text)| format!("\n{number:>4}  {text}"))
                    .collect();
                bail!(
                    "{name}: it holds {} games; pick one with --game N{}",
                    list.len(),
                    list.concat()
                )
            }
            opened => Ok(opened?),
        }
    }

    fn show_stored(&self, log: &RunLog, console: &mut Console) -> Result<()> {
        let id = self.game.as_deref().with_context(|| {
            format!(
                "{0}: say which game with --game ID; `joust games {0}` lists them",
                self.path.display()
            )
        })?;
        log.header.game().check_loaded()?;
        let (game, schedule) = (log.find(id, self.attempt)?, Schedule::of(log)?);
        if schedule.slot_of(&game).is_none() {
            log::warn!("this game no longer counts in the standings");
        }
        let command = fault_report(&game, log, &schedule).map(|report| report.reproduce);
        self.show(replay_file::Replay::new(game.record, schedule.settings.limits), command, console)
    }

    fn show(
        &self,
        mut replay: replay_file::Replay,
        command: Option<String>,
        console: &mut Console,
    ) -> Result<()> {
        let mut outputs = Outputs::sparing([&*self.path].into_iter().chain(self.with.as_deref()));
        self.saving.claim(replay.record.game(), 1, &mut outputs)?;
        let warning = replay.warning.clone();
        let warning = warning.as_deref();
        if let Some(warning) = warning {
            log::warn!("{}: {warning}", self.path.display());
        }
        if let Some(entry) = &self.with {
            let rematch = self.rematch(&replay, entry)?;
            console.show(&Doubted { result: &rematch, warning })?;
            replay.limits = self.play.limits.or(replay.limits);
            replay.record = rematch.record;
        }
        let situation =
            self.test.then(|| Situation::of(&replay.record, self.turn(), self.seat, self.lang));
        let situation = situation.transpose().in_file(&self.path)?;
        self.saving.save(&replay, None, self.turn().unwrap_or(0))?;
        if let Some(situation) = situation {
            return console.show(&Doubted { result: situation, warning });
        }
        if self.with.is_none() {
            self.show_moment(&replay, command, console)?;
        }
        if warning.is_some() && !console.json {
            console
                .line("This result is in doubt: the file's actions do not end with the game.")?;
        }
        Ok(())
    }

    fn show_moment(
        &self,
        replay: &replay_file::Replay,
        command: Option<String>,
        console: &mut Console,
    ) -> Result<()> {
        let (record, warning) = (&replay.record, replay.warning.as_deref());
        let (turn, last) = (self.turn(), record.outcome.turns);
        let before_the_end = turn.filter(|&turn| turn < last && !self.watch);
        let judge = || match before_the_end {
            // Someone who steps through a game should not wait at every turn.
            Some(turn) => mistakes::of_turn(record, turn, Effort::Quick),
            None => mistakes::of_game(record),
        };
        if self.output {
            let result = moment::Output::of(record, turn.map(|turn| turn.min(last)));
            return console.show(&Doubted { result, warning });
        }
        let game = record.game_at(turn);
        let state = game.state();
        game.check()?;
        if console.json {
            let drawings = Drawn::at(record, game.turns());
            let result = Moment { state, drawings, mistakes: judge() };
            return console.json_line(&Doubted { result, warning });
        }
        if self.watch {
            watch::animate(record, turn.unwrap_or(0), self.speed, console)?;
        } else {
            console.print(moment::describe(record, turn, None))?;
        }
        if let Some(command) = command {
            console.line(format_args!("    reproduce: {command}"))?;
        }
        if !mistakes::are_judged(replay.record.game()) {
            return Ok(());
        }
        // Judging may take seconds.
        console.flush()?;
        match (judge().as_deref(), before_the_end) {
            (None, _) => console
                .line("This move takes seconds to judge; leave out --turn to judge them all."),
            (Some([]), None) => console.line("No move threw away a win."),
            (Some(mistakes), _) => console.print(moment::describe_mistakes(record, mistakes)),
        }
    }

    fn turn(&self) -> Option<u32> {
        self.turn.map(|turn| turn.try_into().unwrap_or(u32::MAX))
    }

    fn rematch(&self, replay: &replay_file::Replay, entry: &Path) -> Result<Rematch> {
        let arena = self.play.arena(
            replay.record.game(),
            replay.limits,
            self.trust,
            self.saving.capture(),
        )?;
        let [entry] = options::admit_each(&arena, [entry])?;
        let seat = self
            .seat
            .or_else(|| Rematch::seat_of(&entry.profile, &replay.record))
            .with_context(|| {
                let [first, second] = replay.record.players.each_ref().map(|player| &player.entry);
                format!(
                    "say which seat {} takes: --seat 0 for {first}, or --seat 1 for {second}",
                    entry.profile.entry
                )
            })?;
        Ok(Rematch::play(&replay.record, &entry, seat, arena.limits())?)
    }
}

fn seat(number: &str) -> Result<Seat, String> {
    number.parse::<u8>().map_err(|_| "a seat is 0 or 1".to_owned())?.try_into()
}
