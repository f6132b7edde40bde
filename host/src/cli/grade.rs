use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::Status;
use super::console::{self, Console};
use super::options::{self, EVERYONE, PlayOptions, Trust};
use super::outputs::{CsvOptions, Outputs};
use crate::arena::{Arena, Entry};
use crate::assessment::grade::{self, Grade, Played, Test};
use crate::assessment::policy::{Amendments, Policy};
use crate::assessment::stored::{GradeFolder, Sheet};
use crate::entry::build::Purpose;
use crate::entry::{Candidate, Rejection};
use crate::games::{Game, GameName, with_game};
use crate::model::{EntryId, Seed};
use crate::report::grade::GradeReport;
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
  joust grade mineopoly submissions --seed 2026 --csv grades.csv --gradescope results
  joust grade mineopoly class --out grades          run it again to grade only what is new")]
pub struct Grading {
    /// The game
    game: GameName,
    /// Projects, libraries, folders of either, and built-ins' names
    #[arg(value_name = "ENTRY|FOLDER", required = true)]
    entries: Vec<PathBuf>,
    /// Games on each size, or from each side against each opponent [default: 1000 for mineopoly, 200 for musketeers]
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
#[command(next_help_heading = "Marking (one number, or one for each of the test's four parts)")]
pub struct PolicyOptions {
    /// Mine-opoly: the share of games in which an entry must reach the target score [default: 99]
    #[arg(long, value_name = "PERCENT", value_delimiter = ',')]
    pass_rate: Vec<Decimal>,
    /// Three Musketeers: the share of games that an entry must win [default: 0]
    #[arg(long, value_name = "PERCENT", value_delimiter = ',')]
    win_rate: Vec<Decimal>,
    /// The points for passing a part [default: 25]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    points: Vec<Decimal>,
}

impl PolicyOptions {
    /// The values that were given, and `usual` for the others.
    pub fn or<G: Game>(&self, usual: Policy) -> Result<Policy> {
        Ok(usual.amended::<G>(&Amendments {
            pass_rate: self.pass_rate.clone(),
            win_rate: self.win_rate.clone(),
            points: self.points.clone(),
        })?)
    }
}

impl Grading {
    pub fn execute(&self, console: &mut Console) -> Result<Status> {
        with_game!(self.game, G => self.grade::<G>(console))
    }

    fn grade<G: Game>(&self, console: &mut Console) -> Result<Status> {
        let mut candidates = options::candidates::<G>(&self.entries)?;
        let store = self.out.as_deref().map(GradeFolder::lock::<G>).transpose()?;
        let earlier = store.as_ref().and_then(|store| store.earlier.as_ref());
        if let Some(sheet) = earlier {
            Candidate::keep_ids(
                &mut candidates,
                &sheet.profiles().map(Into::into).collect::<Vec<_>>(),
            );
        }
        let test = self.test::<G>(earlier.map(|sheet| &sheet.test))?;
        let limits = earlier.map_or(G::DEFAULT_BUDGET.into(), |sheet| sheet.limits);
        let arena = self.play.arena(limits, self.trust, Capture::default())?;
        self.prepare_files(&candidates)?;
        let admissions = arena.admissions::<G>(Purpose::Assignment, &candidates)?;
        let regraded = self.regraded(&admissions)?;
        let sheet =
            store.as_ref().map(|store| store.begin(&test, &arena, &admissions)).transpose()?;
        if let Some(sheet) = &sheet {
            regraded.into_iter().try_for_each(|entry| sheet.forget(entry))?;
        }

        let games_each = G::TRIALS.len() * test.games as usize;
        let bar = console::progress_bar(candidates.len() * games_each);
        let mut status = Status::Done;
        let mut rows = self.withdraw_old_grades::<G>(&candidates, &test)?;
        for (index, admission) in admissions.into_iter().enumerate() {
            let grade = match admission {
                Ok(entry) => {
                    let played = play(&test, &arena, &entry, sheet.as_ref(), || bar.inc(1))?;
                    Grade::of::<G>(&entry.profile, &test, played)
                }
                Err(rejection) => Grade::rejected::<G>(rejection, &test),
            };
            bar.set_position(((index + 1) * games_each) as u64);
            if !grade.passed() {
                status = Status::EntryFailed;
            }
            // Each grade is written as soon as it is known, so that an interruption loses none.
            let report = GradeReport { grade: &grade, seats: G::SEATS };
            bar.suspend(|| console.show(&report).and_then(|()| console.flush()))?;
            rows[1 + index] = report.csv_row();
            self.csv.save(|| rows.clone())?;
            if let Some(file) = self.results_file(&grade.entry) {
                files::make_folder(&file.with_file_name(""))?;
                files::write(&file, format!("{:#}\n", report.gradescope()))?;
            }
        }
        Ok(status)
    }

    /// Keeps an interruption from leaving old grades that look like this command's. It gives the
    /// CSV file's rows, with nobody graded yet.
    fn withdraw_old_grades<G: Game>(
        &self,
        candidates: &[Candidate],
        test: &Test,
    ) -> Result<Vec<Vec<String>>> {
        let blank = Grade::rejected::<G>(Rejection::default(), test);
        let mut rows = vec![GradeReport { grade: &blank, seats: G::SEATS }.csv_header()];
        for Candidate { id, .. } in candidates {
            rows.push(GradeReport::ungraded_csv_row(id));
            if let Some(file) = self.results_file(id).filter(|file| file.is_file()) {
                fs::remove_file(&file).in_file(&file)?;
            }
        }
        // A pipe or a terminal holds nothing old, and would show the extra table.
        if self.csv.path().is_some_and(|path| path.is_file() && !path.starts_with("/dev")) {
            self.csv.save(|| rows.clone())?;
        }
        Ok(rows)
    }

    fn results_file(&self, id: &EntryId) -> Option<PathBuf> {
        Some(self.gradescope.as_ref()?.join(file_names::folder(id)).join(RESULTS_FILE))
    }

    /// The flags that were given, then what is stored, then the defaults.
    fn test<G: Game>(&self, stored: Option<&Test>) -> Result<Test> {
        let usual = stored.cloned().unwrap_or_else(|| Test {
            seed: Seed::random(),
            games: G::GAMES_PER_TRIAL,
            policy: Policy::usual::<G>(),
        });
        Ok(Test {
            seed: self.play.seed.unwrap_or(usual.seed),
            games: self.games.unwrap_or(usual.games),
            policy: self.policy.or::<G>(usual.policy)?,
        })
    }

    /// The entries that `--regrade` names.
    fn regraded<'a, G: Game>(
        &self,
        admissions: &'a [Result<Entry<G>, Rejection>],
    ) -> Result<Vec<&'a Entry<G>>> {
        let mut chosen = Vec::new();
        for id in &self.regrade {
            let is_named = |entry: &&Entry<G>| id == EVERYONE || *entry.profile.entry == **id;
            let before = chosen.len();
            chosen.extend(admissions.iter().flatten().filter(is_named));
            ensure!(
                id == EVERYONE || chosen.len() > before,
                "--regrade: no entry that can play has the id {id}"
            );
        }
        Ok(chosen)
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

/// What is stored of an entry, or else its games, which are then stored.
fn play<G: Game>(
    test: &Test,
    arena: &Arena,
    entry: &Entry<G>,
    sheet: Option<&Sheet>,
    on_game: impl Fn() + Sync,
) -> Result<Vec<Played>> {
    let Some(sheet) = sheet else { return Ok(test.play(arena, entry, on_game)?) };
    let (parts, is_new) = if let Some(mut parts) = sheet.recall(entry)? {
        let has_moved = grade::readdress(&mut parts, arena, entry)?;
        (parts, has_moved)
    } else {
        log::info!("grading {}", entry.profile.entry);
        (test.play(arena, entry, on_game)?, true)
    };
    if is_new {
        sheet.keep(entry, &parts)?;
    }
    Ok(parts)
}
