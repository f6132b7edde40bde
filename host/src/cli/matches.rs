use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use clap::{Args, value_parser};
use serde::Serialize;

use super::console::Console;
use super::game_argument::GameArgument;
use super::options::{self, PlayOptions, Trust};
use super::outputs::Outputs;
use super::position::PositionOptions;
use super::saving::SaveOptions;
use crate::arena::{Arena, Entry, Next, Pairing, Rerun, Sequence};
use crate::assessment::broken;
use crate::assessment::series::{Series, SeriesPlan};
use crate::model::{Board, GameRef, Record, Seat, Start};
use crate::report::game::{GameJson, missed_target, result_line, seated};
use crate::report::series::Summary;
use crate::store::replay_file::Replay;
use crate::support::text::counted;
use crate::worker::Capture;

/// Play games between two entries
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust match mineopoly . miner --html game.html
  joust match mineopoly digger miner --games 50 --sizes 14,32 --swap
  joust match musketeers greedy random --games 100 --openings --seed 1")]
pub struct Match {
    #[command(flatten)]
    game: GameArgument,
    /// Red or the musketeers: a project's folder, a library, or a built-in's name
    #[arg(value_name = "ENTRY")]
    first: PathBuf,
    /// Blue or the guards
    #[arg(value_name = "ENTRY")]
    second: PathBuf,
    /// How many games on each size and from each seat; their seeds count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Play each start from both seats
    #[arg(long)]
    swap: bool,
    /// The board's size, in a game that has several; in Mine-opoly 10 to 256 [default: 20 there]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i32>,
    /// Play each seed on all of these sizes
    #[arg(long, value_name = "N,N", value_delimiter = ',', conflicts_with = "size")]
    sizes: Vec<i32>,
    /// Three Musketeers: begin each seed's game from another of a competition's openings
    #[arg(long, conflicts_with_all = ["board", "position"])]
    openings: bool,
    #[command(flatten)]
    position: PositionOptions,
    /// Keep each entry's value from game to game, as the course does; games then run one at a time
    #[arg(long, conflicts_with_all = ["swap", "sizes", "openings"])]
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

/// A game's line of JSON.
#[derive(Serialize)]

struct Line<'a> {
    #[serde(flatten)]
    game: GameJson,
    start: &'a Start,
    swapped: bool,
    /// On the last line of several, since scripts count on a line for each game and no more.
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<Summary>,
}

impl Match {
    pub fn saves(&self) -> bool {
        self.saving.saves()
    }

    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let game = self.game.open(&self.play.builds())?;
        let plan = self.plan(game)?;
        let games = plan.games();
        let inputs = [&self.first, &self.second].into_iter().chain(&self.position.board);
        self.saving.claim(game, games, &mut Outputs::sparing(inputs.map(PathBuf::as_path)))?;
        self.warn_of_idle_flags(games);

        let capture = if self.saves() { self.saving.capture() } else { Capture::default() };
        let arena = self.play.arena(game, game.limits, self.trust, capture)?;
        let entries = options::admit_each(&arena, [&self.first, &self.second])?;
        self.check_revisions(&entries)?;
        let seated = |game| plan.seat(game).arrange(&entries[0], &entries[1]);
        let first_start = plan.start(0).map_err(Error::msg)?;
        let command = |game, start: &Start| {
            let rerun = self.rerun(&arena, seated(game));
            if self.keep_state {
                rerun.series(&first_start, game + 1)
            } else {
                rerun.command(start)
            }
        };

        let ids = entries.each_ref().map(|entry| entry.profile.entry.clone());
        let mut series = Series::default();
        let mut printed = [false; 2];
        let take = |game: usize, record: Record| {
            let seat = plan.seat(game);
            series.add(game, &record, seat);
            for (printed, seat) in printed.iter_mut().zip([seat, seat.other()]) {
                *printed |= record.players[seat].printed > 0;
            }
            let mut fault = self.rerun(&arena, seated(game)).report(&record);
            if let Some(report) = &mut fault {
                report.reproduce = command(game, &record.start);
            }
            let summary = (games > 1 && game + 1 == games).then(|| {
                let limits = (!self.trust.in_process).then(|| arena.limits());
                Summary::new(arena.game(), ids.clone(), &series, limits, |loss| {
                    command(loss.game, &loss.start)
                })
            });
            let (start, swapped) = (&record.start, seat == Seat::Second);
            let line = Line { game: GameJson::new(&record, fault), start, swapped, summary };
            show(console, &record, &line, plan.varies_boards())?;
            if let Some(distinct) = line.summary.and_then(|summary| summary.few_distinct_games()) {
                self.warn_of_repeats(games, distinct);
            }
            if self.saves() {
                let number = (games > 1).then_some(game);
                self.saving.save(&Replay::new(record, arena.limits()), number, 0)?;
            }
            Ok::<_, Error>(Next::Continue)
        };
        let sequence = if self.keep_state { Sequence::KeepingState } else { Sequence::InOrder };
        let pairing =
            |game| Ok(Pairing { start: plan.start(game).map_err(broken)?, entries: seated(game) });
        arena.play_all(sequence, games, pairing, take)?;

        for (id, _) in ids.iter().zip(printed).filter(|&(_, printed)| printed && !self.saves()) {
            log::warn!(
                "{id} printed; to read that, add --save FILE and then run `joust replay FILE --output`"
            );
        }
        Ok(())
    }

    fn plan(&self, game: GameRef) -> Result<SeriesPlan> {
        ensure!(
            !self.openings || game.has_openings,
            "{} has no openings, since every seed gives another board; leave out --openings",
            game.title
        );
        let sizes = game.checked_sizes(&self.sizes).map_err(Error::msg)?;
        let sizes =
            if sizes.is_empty() { vec![self.size] } else { sizes.into_iter().map(Some).collect() };
        let seed = self.play.seed();
        let position = self.position.position()?.map(|position| position.to_string());
        let board = |size| game.chosen_start(seed, Board { size, position: position.clone() });
        let boards = sizes.into_iter().map(board).collect::<Result<_, _>>().map_err(Error::msg)?;
        let mut plan = SeriesPlan::new(boards, self.games);
        if self.swap {
            plan = plan.swapping();
        }
        if self.openings {
            plan = plan.with_openings();
        }
        Ok(plan)
    }

    fn warn_of_idle_flags(&self, games: usize) {
        if self.keep_state {
            self.play.warn_of_jobs("--keep-state plays one game at a time");
        } else if games == 1 {
            self.play.warn_of_jobs("there is only one game");
        }
        if self.saves() && self.trust.in_process {
            log::warn!("with --in-process, printing goes to standard error, and is not saved");
        }
    }

    fn warn_of_repeats(&self, games: usize, distinct: u32) {
        let what = match distinct {
            1 => format!("that was one game, played {games} times"),
            _ => format!("those were only {}, played again and again", counted(distinct, "game")),
        };
        let advice = if self.openings {
            "The openings are used up, so more games tell you nothing new"
        } else {
            "These entries make little or no use of the seed; to vary the start, use --openings"
        };
        log::warn!("{what}. {advice}");
    }

    fn rerun<'a>(&self, arena: &Arena, entries: [&'a Entry; 2]) -> Rerun<'a> {
        if self.revisions.is_empty() {
            Rerun::of(arena, entries)
        } else {
            Rerun::exactly(arena, entries)
        }
    }

    fn check_revisions(&self, entries: &[Entry; 2]) -> Result<()> {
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

fn show(console: &mut Console, record: &Record, line: &Line, with_board: bool) -> Result<()> {
    if console.json {
        return console.json_line(line);
    }
    let mut start = format!("seed {}", record.start.seed());
    if with_board {
        start = format!("{start}, {}", record.start.flags().join(" ").trim_start_matches('-'));
    }
    console.line(format_args!("{start}: {}{}", result_line(record), missed_target(record)))?;
    if let Some(report) = line.game.fault() {
        console.line(format_args!("    {}: {report}", seated(record, report.fault.seat)))?;
    }
    line.summary.iter().try_for_each(|summary| console.print(summary))
}
