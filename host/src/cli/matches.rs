use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use clap::{Args, value_parser};

use super::console::Console;
use super::options::{self, PlayOptions, PositionOptions, Trust};
use super::outputs::Outputs;
use super::saving::SaveOptions;
use crate::arena::{Entry, Next, Pairing, Rerun, Sequence};
use crate::games::{Game, GameName, with_game};
use crate::model::{BoardChoice, Record, Seat, Start, Tally};
use crate::report::game::{GameJson, result_line, seated};
use crate::store::replay_file::Replay;
use crate::support::text::counted;
use crate::worker::Capture;

/// Play games between two entries
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust match mineopoly target/release/libdigger.so miner --size 14 --save game.json
  joust match musketeers greedy random --games 100 --seed 1")]
pub struct Match {
    /// The game
    game: GameName,
    /// Red or the musketeers: a project's folder, a library, or a built-in's name
    #[arg(value_name = "ENTRY")]
    first: PathBuf,
    /// Blue or the guards
    #[arg(value_name = "ENTRY")]
    second: PathBuf,
    /// How many games; game i, from 0, has the seed S + i
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Mine-opoly: the board's size, 10 to 256 [default: 20]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i32>,
    #[command(flatten)]
    position: PositionOptions,
    /// Keep each entry's value from game to game, as the course does; games then run one at a time
    #[arg(long)]
    keep_state: bool,
    /// Refuse to play unless the two entries have these revisions, as a `reproduce` line gives them
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"], action = clap::ArgAction::Set)]
    revisions: Vec<String>,
    #[command(flatten)]
    saving: SaveOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    trust: Trust,
}

impl Match {
    pub fn saves(&self) -> bool {
        self.saving.save.is_some()
    }

    pub fn execute(&self, console: &mut Console) -> Result<()> {
        with_game!(self.game, G => self.play::<G>(console))
    }

    fn play<G: Game>(&self, console: &mut Console) -> Result<()> {
        let position = self.position.position()?.map(|position| position.to_string());
        let choice = BoardChoice { size: self.size, position };
        let first_start = G::chosen_start(self.play.seed(), choice).map_err(Error::msg)?;
        let start = |game: usize| first_start.with_seed(first_start.seed().plus(game as u64));

        let games = self.games as usize;
        let inputs = [&self.first, &self.second].into_iter().chain(&self.position.board);
        self.saving.claim::<G>(games, &mut Outputs::sparing(inputs.map(PathBuf::as_path)))?;
        if self.keep_state {
            self.play.warn_of_jobs("--keep-state plays one game at a time");
        }

        if self.saves() && self.trust.in_process {
            log::warn!("with --in-process, printing goes to standard error, and is not saved");
        }
        let capture = if self.saves() { self.saving.capture() } else { Capture::default() };
        let arena = self.play.arena(G::DEFAULT_BUDGET, self.trust, capture)?;
        let entries = options::admit_each::<G, 2>(&arena, [&self.first, &self.second])?;
        self.check_revisions(&entries)?;
        let rerun = if self.revisions.is_empty() {
            Rerun::of(&arena, entries.each_ref())
        } else {
            Rerun::exactly(&arena, entries.each_ref())
        };

        let mut tally = Tally::default();
        let mut printed = [false; 2];
        let take = |game: usize, record: Record<G>| {
            tally.add(Seat::First, record.outcome.winner);
            for seat in Seat::BOTH {
                printed[seat] |= record.players[seat].printed > 0;
            }
            let mut fault = rerun.report(&record);
            if self.keep_state
                && let Some(report) = &mut fault
            {
                report.reproduce = rerun.series::<G>(&first_start, game + 1);
            }
            show(console, &record, &GameJson::new(&record, fault))?;
            if self.saves() {
                self.saving
                    .save(&Replay::new(record, arena.limits()), (games > 1).then_some(game))?;
            }
            Ok::<_, Error>(Next::Continue)
        };
        let sequence = if self.keep_state { Sequence::KeepingState } else { Sequence::InOrder };
        let pairing = |game| Ok(Pairing { start: start(game), entries: entries.each_ref() });
        arena.play_all(sequence, games, pairing, take)?;

        let ids = entries.each_ref().map(|entry| &entry.profile.entry);
        if games > 1 && !console.json {
            let Tally { wins, draws, losses } = tally;
            let [first, second] =
                Seat::BOTH.map(|seat| format!("{} ({})", ids[seat], G::SEATS[seat]));
            console.line(format_args!(
                "\n{}: {first} won {wins}, {second} won {losses}, {draws} drawn",
                counted(games, "game")
            ))?;
        }
        for seat in Seat::BOTH.into_iter().filter(|&seat| printed[seat] && !self.saves()) {
            log::warn!(
                "{} printed; to read that, add --save FILE and then run `joust replay FILE --output`",
                ids[seat]
            );
        }
        Ok(())
    }

    fn check_revisions<G: Game>(&self, entries: &[Entry<G>; 2]) -> Result<()> {
        for ((wanted, entry), path) in
            self.revisions.iter().zip(entries).zip([&self.first, &self.second])
        {
            let revision = &entry.profile.revision;
            ensure!(
                *wanted == revision.short() || **wanted == **revision,
                "{}: it has changed since that game, from revision {wanted} to {}. Leave out \
                 --revisions to play it as it is now",
                path.display(),
                revision.short()
            );
        }
        Ok(())
    }
}

fn show<G: Game>(console: &mut Console, record: &Record<G>, line: &GameJson) -> Result<()> {
    if console.json {
        return console.json_line(line);
    }
    console.line(format_args!("seed {}: {}", record.start.seed(), result_line(record)))?;
    if let Some(report) = line.fault() {
        console.line(format_args!("    {}: {report}", seated(record, report.fault.seat)))?;
    }
    Ok(())
}
