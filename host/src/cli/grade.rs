use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use super::console::{self, Console};
use super::game_argument::GameArgument;
use super::options::{self, EVERYONE, PlayOptions, Trust};
use super::outputs::{CsvOptions, Outputs};
use super::status::Status;
use crate::assessment::grade::Grade;
use crate::assessment::grading::{GradeOptions, GradePlan};
use crate::assessment::policy::{Amendments, Setting};
use crate::assessment::stored::Sheet;
use crate::course::Marking;
use crate::entry::Candidate;
use crate::model::EntryId;
use crate::os;
use crate::report::grade::GradeReport;
use crate::report::grade_file::GradeFile;
use crate::support::decimal::Decimal;
use crate::support::file_names;
use crate::support::files::{self, InFile};
use crate::worker::Capture;

const RESULTS_FILE: &str = "results.json";

/// Run the assignment's test on each entry
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  joust grade mineopoly target/release/libdigger.so
  joust grade mineopoly digger --course test.toml   the course's own test
  joust grade mineopoly submissions --seed 2026 --csv grades.csv --gradescope results
  joust grade mineopoly class --out grades          run it again to grade only what is new")]
pub struct Grading {
    #[command(flatten)]
    game: GameArgument,
    /// Projects, libraries, folders of either, and built-ins' names
    #[arg(value_name = "ENTRY|FOLDER", required = true)]
    entries: Vec<PathBuf>,
    /// Take the test, its marking and the limits from this course file, where no flag gives them
    #[arg(long, value_name = "FILE")]
    course: Option<PathBuf>,
    /// Games in each part of the test [default: 1000 for mineopoly, 200 for musketeers]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Store the grades here, and grade only what is new, by default with the stored settings
    #[arg(long, value_name = "DIR", conflicts_with = "in_process")]
    out: Option<PathBuf>,
    /// Grade this stored entry again, or without an id everyone; repeatable
    #[arg(long, value_name = "ID", num_args = 0..=1, default_missing_value = EVERYONE, requires = "out")]
    regrade: Vec<String>,
    #[command(flatten)]
    csv: CsvOptions,
    /// Also write DIR/ID/results.json for each entry, in Gradescope's format
    #[arg(long, value_name = "DIR")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    policy: PolicyOptions,
    #[command(flatten)]
    play: PlayOptions,
    #[command(flatten)]
    trust: Trust,
}

/// The flags that say what passes, and for how many points.
#[derive(Debug, Args)]
#[command(next_help_heading = "Marking (one number, or one for each part that it is for)")]
pub struct PolicyOptions {
    /// The share of games in which an entry must reach the target score [default: 99 for mineopoly]
    #[arg(long, value_name = "PERCENT", value_delimiter = ',')]
    pass_rate: Vec<Decimal>,
    /// The share of games that an entry must win [default: 0 for musketeers]
    #[arg(long, value_name = "PERCENT", value_delimiter = ',')]
    win_rate: Vec<Decimal>,
    /// The points for passing a part [default: an equal share of 100]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    points: Vec<Decimal>,
}

impl PolicyOptions {
    /// The values that were given.
    pub fn amendments(&self) -> Amendments {
        vec![
            (Setting::PassRate, self.pass_rate.clone()),
            (Setting::WinRate, self.win_rate.clone()),
            (Setting::Points, self.points.clone()),
        ]
    }
}

impl Grading {
    pub fn execute(mut self, console: &mut Console) -> Result<Status> {
        let builds = self.play.builds();
        let game = self.game.open(&builds)?;
        let read = |path| Marking::read(game, path, &builds);
        let marking = self.course.as_deref().map(read).transpose()?;
        if let Some(marking) = &marking {
            self.play.build_as(marking);
        }
        let usual = marking.map(|marking| marking.options()).unwrap_or_default();
        let plan = GradePlan::new(
            game,
            GradeOptions {
                entries: options::candidates(game, &self.entries)?,
                out: self.out.clone(),
                seed: self.play.seed.or(usual.seed),
                games: self.games.or(usual.games),
                amendments: self.policy.amendments(),
                cpu_ms: self.play.limits.cpu_limit.or(usual.cpu_ms),
                memory_mib: self.play.limits.memory_limit.or(usual.memory_mib),
                regrade: options::entry_filter(&self.regrade),
                ..usual
            },
        )?;
        let arena = self.play.arena(game, plan.limits, self.trust, Capture::default())?;
        self.prepare_files(&plan.candidates)?;
        let mut grading = plan.begin(&arena)?;

        // An interruption must leave no old grades that look like this command's.
        for file in plan
            .candidates
            .iter()
            .filter_map(|it| self.results_file(&it.id))
            .filter(|file| file.is_file())
        {
            fs::remove_file(&file).in_file(&file)?;
        }
        let mut csv = self.csv.path().map(|path| GradeFile::new(path, self.csv.dialect()));
        csv.iter_mut().try_for_each(|csv| csv.update(&grading))?;

        let is_held = |grade: Option<&Grade>| grade.is_some_and(|grade| grade.held.is_some());
        let mut order: Vec<_> =
            grading.grades().map(|(_, grade)| is_held(grade)).enumerate().collect();
        order.sort_by_key(|&(_, is_held)| !is_held);
        let games = grading.games_left();
        let (bar, mut status) = (console::progress_bar(games), Status::Done);
        for (index, _) in order {
            let grade = grading.grade(index, || bar.inc(1))?;
            let is_held = grade.held.is_some();
            bar.set_position((games - grading.games_left()) as u64);
            status = status
                .max(if grade.passed() { Status::Done } else { Status::EntryFailed })
                .max(Status::held_if(is_held));
            let report = GradeReport { grade: &grade, seats: game.seats };
            bar.suspend(|| console.show(&report).and_then(|()| console.flush()))?;
            csv.iter_mut().try_for_each(|csv| csv.update(&grading))?;
            if let Some(file) = self.results_file(&grade.entry).filter(|_| !is_held) {
                files::make_folder(&file.with_file_name(""))?;
                files::write(&file, format!("{:#}\n", report.gradescope()))?;
            }
        }
        Ok(status)
    }

    fn results_file(&self, id: &EntryId) -> Option<PathBuf> {
        let folder = file_names::folder(id, os::legal_name);
        Some(self.gradescope.as_ref()?.join(folder).join(RESULTS_FILE))
    }

    fn prepare_files(&self, candidates: &[Candidate]) -> Result<()> {
        let mut outputs =
            Outputs::sparing(candidates.iter().filter_map(|candidate| candidate.origin.path()));
        if let Some(folder) = &self.out {
            outputs.will_store(Sheet::path_in(folder));
        }
        let Some(folder) = &self.gradescope else { return self.csv.claim(&mut outputs) };
        outputs.will_make(folder);
        self.csv.claim(&mut outputs)?;
        for file in candidates.iter().filter_map(|candidate| self.results_file(&candidate.id)) {
            outputs.check_harmless(&file)?;
        }
        files::make_folder(folder)?;
        Ok(files::check_writable(&folder.join(RESULTS_FILE))?)
    }
}
