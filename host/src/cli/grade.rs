use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use super::Status;
use super::console::{self, Console};
use super::options::{self, FolderOptions, PlayOptions, Trust};
use super::outputs::{CsvOptions, Outputs};
use crate::assessment::grade::Grade;
use crate::entry::Candidate;
use crate::entry::build::Purpose;
use crate::games::{Game, GameName, with_game};
use crate::report::grade::GradeReport;
use crate::support::{file_names, files};
use crate::worker::Capture;

const RESULTS_FILE: &str = "results.json";

/// Run the assignment's test on each entry
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust grade mineopoly target/release/libdigger.so
  joust grade mineopoly submissions --seed 2026 --csv grades.csv --gradescope results")]
pub struct Grading {
    /// The game
    game: GameName,
    /// Projects, libraries, folders of either, and built-ins' names
    #[arg(value_name = "ENTRY|FOLDER", required = true)]
    entries: Vec<PathBuf>,
    /// Games on each size, or from each side against each opponent [default: 1000 for mineopoly, 200 for musketeers]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    csv: CsvOptions,
    /// Also write DIR/ID/results.json for each entry, in Gradescope's format
    #[arg(long, value_name = "DIR")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    folders: FolderOptions,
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
        let candidates = options::candidates::<G>(&self.entries, &self.folders)?;
        self.prepare_files(&candidates)?;
        let bar = console::progress_bar(candidates.len() * G::TRIALS.len() * games as usize);
        let mut status = Status::Done;
        let mut rows: Vec<_> = candidates
            .iter()
            .map(|candidate| GradeReport::ungraded_csv_row(&candidate.id))
            .collect();
        for (index, admission) in
            arena.admissions::<G>(Purpose::Assignment, &candidates)?.into_iter().enumerate()
        {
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
            rows[index] = report.csv_row();
            self.csv.save(|| [report.csv_header()].into_iter().chain(rows.clone()).collect())?;
            if let Some(folder) = &self.gradescope {
                let folder = folder.join(file_names::folder(&grade.entry));
                files::make_folder(&folder)?;
                files::write(&folder.join(RESULTS_FILE), format!("{:#}\n", report.gradescope()))?;
            }
        }
        Ok(status)
    }

    fn prepare_files(&self, candidates: &[Candidate]) -> Result<()> {
        let mut outputs =
            Outputs::sparing(candidates.iter().filter_map(|candidate| candidate.origin.path()));
        let Some(folder) = &self.gradescope else { return self.csv.claim(&mut outputs) };
        outputs.will_make(folder);
        self.csv.claim(&mut outputs)?;
        for candidate in candidates {
            outputs.check_harmless(
                &folder.join(file_names::folder(&candidate.id)).join(RESULTS_FILE),
            )?;
        }
        files::make_folder(folder)?;
        Ok(files::check_writable(&folder.join(RESULTS_FILE))?)
    }
}
