use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::console::Console;
use super::options::{self, PlayOptions, Trust};
use super::saving::{SAVED_OUTPUT_BYTES, SaveOptions};
use crate::arena::reproduce;
use crate::assessment::rematch::Rematch;
use crate::games::{Game, with_game};
use crate::model::{Record, Seat};
use crate::report::moment;
use crate::store::replay_file::{self, ReplayFile};
use crate::store::{RunLog, StoredGame};
use crate::support::files::{self, InFile};
use crate::web;
use crate::worker::Capture;

/// Show a saved game
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust replay game.json --turn 40
  joust replay game.json --html game.html
  joust replay results --game 3fa9c2 --watch
  joust replay game.json --with target/release/libdigger.so    where does it now play differently?")]
pub struct Replay {
    /// A replay, Joust's own or the course's, or a run's folder
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,
    /// The game of a run, by its id from `joust games` or the start of that
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Show the game after this many complete turns [default: the end]
    #[arg(long, value_name = "T")]
    turn: Option<u64>,
    /// Also write a web page that plays the game and needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Animate the game in the terminal, from --turn on
    #[arg(long, conflicts_with_all = ["output", "with", "json"])]
    watch: bool,
    /// Turns per second of --watch [default: about 30 seconds for the game]
    #[arg(long, value_name = "N", requires = "watch", value_parser = clap::value_parser!(u32).range(1..))]
    speed: Option<u32>,
    /// Show all that the entries printed, turn by turn
    #[arg(long)]
    output: bool,
    /// Play this entry against the opponent's recorded actions, and say where it first differs
    #[arg(long, value_name = "ENTRY", conflicts_with_all = ["turn", "output"])]
    with: Option<PathBuf>,
    /// The seat of --with: 0 or 1 [default: the one with its id or name]
    #[arg(long, requires = "with", value_parser = seat)]
    seat: Option<Seat>,
    #[command(flatten)]
    saving: SaveOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    trust: Trust,
}

impl Replay {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        ensure!(self.play.seed.is_none(), "a saved game has its own seed; leave out --seed");
        if self.game.is_none() && !self.path.is_dir() {
            let file = ReplayFile::open(&self.path)?;
            return with_game!(file.game(), G => self.show(file.parse::<G>().in_file(&self.path)?, None, console));
        }
        let log = RunLog::open(&self.path)?;
        let id = self.game.as_deref().with_context(|| {
            format!(
                "{0}: say which game with --game ID; `joust games {0}` lists them",
                self.path.display()
            )
        })?;
        with_game!(log.header.game(), G => {
            let replay = replay_file::Replay::new(find::<G>(&log, id)?.record, log.header.settings.limits);
            let command = log.roster.as_ref().map(|roster| {
                let sources = replay.record.players.each_ref().map(|player| roster.source_of(&player.entry));
                reproduce::command::<G>(&replay.record.start, sources, replay.limits)
            });
            self.show(replay, command, console)
        })
    }

    fn show<G: Game>(
        &self,
        mut replay: replay_file::Replay<G>,
        command: Option<String>,
        console: &mut Console,
    ) -> Result<()> {
        if let Some(entry) = &self.with {
            let rematch = self.rematch(&replay, entry)?;
            console.show(&rematch)?;
            replay.record = rematch.record;
        }
        self.saving.save(&replay, None)?;
        let record = &replay.record;
        if let Some(path) = &self.html {
            files::write(path, web::replay_page(record).in_file(path)?)?;
            log::info!("wrote {}", path.display());
        }
        let turn = self.turn.and_then(|turn| turn.try_into().ok());
        match () {
            () if self.with.is_some() => Ok(()),
            () if self.watch => self.animate(record, turn, console),
            () if self.output => console.show(&moment::Output::of(record)),
            () if console.json => console.json_line(&record.game_at(turn).state()),
            () => {
                console.print(moment::describe(record, turn))?;
                let command = command.filter(|_| record.outcome.fault.is_some());
                command.map_or(Ok(()), |command| {
                    console.line(format_args!("    reproduce: {command}"))
                })
            }
        }
    }

    fn rematch<G: Game>(
        &self,
        replay: &replay_file::Replay<G>,
        entry: &Path,
    ) -> Result<Rematch<G>> {
        let capture = Capture { output_bytes: SAVED_OUTPUT_BYTES, ..Capture::default() };
        let arena = self.play.arena(replay.limits, self.trust, capture)?;
        let [entry] = options::admit_each::<G, 1>(&arena, [entry])?;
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

    fn animate<G: Game>(
        &self,
        record: &Record<G>,
        from: Option<u32>,
        console: &mut Console,
    ) -> Result<()> {
        const HOME: &str = "\x1b[H";
        const CLEAR_LINE: &str = "\x1b[K\n";
        const CLEAR_BELOW: &str = "\x1b[J";
        let turns = record.outcome.turns;
        let pause = Duration::from_secs(1) / self.speed.unwrap_or((turns / 30).clamp(2, 30));
        for turn in (from.unwrap_or(0)..turns).map(Some).chain([None]) {
            let frame = moment::describe(record, turn);
            if console.is_terminal {
                console.control(HOME)?;
                for line in frame.lines() {
                    console.print(line)?;
                    console.control(CLEAR_LINE)?;
                }
                console.control(CLEAR_BELOW)?;
                console.flush()?;
                std::thread::sleep(pause);
            } else {
                console.line(frame)?;
            }
        }
        Ok(())
    }
}

fn seat(number: &str) -> Result<Seat, String> {
    number.parse::<u8>().map_err(|_| "a seat is 0 or 1".to_owned())?.try_into()
}

/// The one stored game whose id starts with `id`.
fn find<G: Game>(log: &RunLog, id: &str) -> Result<StoredGame<G>> {
    let mut found: Vec<(u64, _)> = Vec::new();
    log.for_each_game(|offset, game: StoredGame<G>| {
        if game.id.starts_with(id) && found.iter().all(|(_, known)| *known != game.id) {
            found.push((offset, game.id));
        }
        let is_settled = found.len() > 1 || found.first().is_some_and(|(_, known)| **known == *id);
        Ok(if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    match found.as_slice() {
        [(offset, _)] => Ok(log.game_at(*offset)?),
        [] => Err(anyhow!(
            "{}: no game has the id {id}; `joust games` lists them",
            log.path().display()
        )),
        _ => Err(anyhow!(
            "{}: several games' ids start with {id}; give more of it",
            log.path().display()
        )),
    }
}
