use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use joust_plugin_api::musketeers::{Move, Position, Side};
use joust_strategies::musketeers::Solver;
use serde::{Serialize, Serializer};

use super::console::{self, Console};
use crate::games::musketeers::read_board;
use crate::support::text::Label;

/// Find who wins Three Musketeers boards under perfect play
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust solve board.txt
  joust solve boards/*.txt --json      far quicker than one call for each board")]
pub struct Solve {
    /// Boards in the course's format
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Solve {
    pub fn execute(&self, console: &mut Console) -> Result<()> {
        let mut solver = Solver::default();
        let mut refused = 0;
        for file in &self.files {
            match read_board(file) {
                Ok(position) => {
                    console.show(&Solution::new(file, &position, &mut solver))?;
                    // The next board may take seconds.
                    console.flush()?;
                }
                Err(error) if self.files.len() == 1 => return Err(error.into()),
                Err(error) => {
                    console::note(&format!("error: {error}"));
                    refused += 1;
                }
            }
        }
        ensure!(refused == 0, "{refused} of the {} files could not be solved", self.files.len());
        Ok(())
    }
}

#[derive(Serialize)]
struct Solution<'a> {
    file: Cow<'a, str>,
    over: bool,
    #[serde(serialize_with = "by_name")]
    winner: Side,
    moves: Vec<String>,
    winning_moves: Vec<String>,
}

impl<'a> Solution<'a> {
    fn new(file: &'a Path, position: &Position, solver: &mut Solver) -> Self {
        Self {
            file: file.to_string_lossy(),
            over: position.winner().is_some(),
            winner: solver.winner(position),
            moves: sorted(position.legal_moves()),
            winning_moves: sorted(solver.winning_moves(position)),
        }
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = self.winner;
        write!(f, "{}: ", Label::new(&self.file))?;
        if self.over {
            writeln!(f, "the game is over, and the {winner} have won")
        } else if self.winning_moves.is_empty() {
            writeln!(f, "the {winner} win, whatever the {} play", winner.opponent())
        } else {
            writeln!(f, "the {winner} win with {}", self.winning_moves.join(" or "))
        }
    }
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    let mut names: Vec<String> = moves.into_iter().map(|each| each.to_string()).collect();
    names.sort_unstable();
    names
}

fn by_name<S: Serializer>(side: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(side)
}
