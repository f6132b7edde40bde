use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use super::Status;
use super::console::{self, Console};
use super::options::{self, PlayOptions, Trust};
use crate::assessment::grade::Grade;
use crate::games::{Game, GameName, with_game};
use crate::report::csv;
use crate::report::grade::GradeReport;
use crate::support::files;
use crate::worker::Capture;

/// Run the assignment's test on each entry
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust grade mineopoly target/release/libdigger.so
  joust grade mineopoly submissions --seed 2026 --csv grades.csv --gradescope results")]
pub struct Grading {
    /// The game
    game: GameName,
    /// Plugin libraries, folders of them, and built-ins' names
    #[arg(value_name = "ENTRY|FOLDER", required = true)]
    entries: Vec<PathBuf>,
    /// Games on each size, or from each side against each opponent [default: 1000 for mineopoly, 200 for musketeers]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Also write the grades as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write DIR/ID/results.json for each entry, in Gradescope's format
    #[arg(long, value_name = "DIR")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    trust: Trust,
}

impl Grading {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        with_game!(self.game, G => self.grade::<G>(console))
    }

    fn grade<G: Game>(&self, console: &mut Console) -> Result<Status> {
        let arena = self.play.arena(G::DEFAULT_BUDGET, self.trust, Capture::default())?;
        let (seed, games) = (self.play.seed(), self.games.unwrap_or(G::GAMES_PER_TRIAL));
        let candidates = options::candidates::<G>(&self.entries)?;
        let bar = console::progress_bar(candidates.len() * G::TRIALS.len() * games as usize);
        let mut status = Status::Done;
        let mut rows = Vec::new();
        for admission in arena.admissions::<G>(&candidates)? {
            let grade = match admission {
                Ok(entry) => Grade::earn(&arena, &entry, (seed, games), || bar.inc(1))?,
                Err(rejection) => Grade::rejected::<G>(rejection, seed),
            };
            if !grade.passed() {
                status = Status::EntryFailed;
            }
            // Each grade is written as soon as it is known, so that an interruption loses none.
            let report = GradeReport { grade: &grade, seats: G::SEATS };
            bar.suspend(|| console.show(&report).and_then(|()| console.flush()))?;
            if let Some(path) = &self.csv {
                rows.push(report.csv_row());
                csv::save(
                    path,
                    [report.csv_header()].into_iter().chain(rows.iter().cloned()).collect(),
                )?;
            }
            if let Some(folder) = &self.gradescope {
                let folder = folder.join(folder_name(&grade.entry));
                files::make_folder(&folder)?;
                files::write(&folder.join("results.json"), format!("{:#}\n", report.gradescope()))?;
            }
        }
        Ok(status)
    }
}

/// An id as a path that can be made, and that stays inside its folder: `...so` has the id `..`.
fn folder_name(id: &str) -> PathBuf {
    let safe = |part: &str| match &part[..part.floor_char_boundary(200)] {
        start if start.len() < part.len() || matches!(start, "" | "." | "..") => {
            format!("{start}-{:08x}", crc32fast::hash(part.as_bytes()))
        }
        _ => part.to_owned(),
    };
    id.split('/').map(safe).collect()
}
