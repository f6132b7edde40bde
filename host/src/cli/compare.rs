use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::ProgressStyle;

use super::console::{self, Console};
use super::game_argument::GameArgument;
use super::options::{self, PlayOptions, SizeOptions, Trust};
use crate::assessment::compare::{Comparison, Question};
use crate::model::Tally;
use crate::report::comparison::ComparisonReport;
use crate::worker::Capture;

/// Find out whether a change made an entry stronger
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  joust compare mineopoly target/release/libdigger.so before.so")]
pub struct Compare {
    #[command(flatten)]
    game: GameArgument,
    /// The changed entry: a project's folder, a library, or a built-in's name
    new: PathBuf,
    /// The entry to compare it with
    old: PathBuf,
    /// The smallest difference worth finding; half of it takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = 20, value_parser = value_parser!(u32).range(1..=400))]
    margin: u32,
    /// Stop after this many pairs of games, even without an answer
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    max_pairs: u32,
    #[command(flatten)]
    sizes: SizeOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    trust: Trust,
}

impl Compare {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let game = self.game.open(&self.play.builds())?;
        let sizes = self.sizes.chosen(game)?.unwrap_or_else(|| game.sizes.into());
        let question = Question {
            seed: self.play.seed(),
            sizes,
            margin: self.margin.into(),
            max_pairs: self.max_pairs,
        };
        let arena = self.play.arena(game, game.limits, self.trust, Capture::default())?;
        let entries = options::admit_each(&arena, [&self.new, &self.old])?;

        let template = "{spinner} {human_pos} of at most {human_len} games{wide_msg}";
        let style = ProgressStyle::with_template(template)?;
        let bar = console::progress_bar(2 * self.max_pairs as usize).with_style(style);
        bar.enable_steady_tick(Duration::from_millis(100));
        let comparison = Comparison::play(&arena, entries.each_ref(), &question, |so_far| {
            let (new, Tally { wins, draws, losses }) = (&entries[0].profile.entry, so_far);
            bar.inc(2);
            bar.set_message(format!(": {new} has won {wins}, lost {losses} and drawn {draws}"));
        })?;
        drop(bar);
        console.show(&ComparisonReport::new(
            game,
            entries.map(|entry| entry.profile.entry),
            question,
            comparison,
        ))
    }
}
