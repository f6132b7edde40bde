//! Grades one submission within the time budget.
//!
//! The work is done on a thread of its own, which says how far it has come. So when time is up there
//! is a result at once, whatever a compiler or an entry is doing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::Settings;
use super::archive::{CRATES_FILE, PACKAGES_FILE};
use super::staff::packed_game;
use crate::arena::{Arena, Entry, Isolation, Rerun};
use crate::assessment::grade::{Grade, Played, Test};
use crate::assessment::tester::Tester;
use crate::build::BuildSettings;
use crate::entry::{Candidate, Origin};
use crate::languages;
use crate::languages::{Purpose, holds_sources};
use crate::model::{Blame, EntryId, GameRef, HostError, Seed, Unfit};
use crate::os::{self, JailKind};
use crate::support::text::Label;
use crate::worker::Capture;

/// The parts take turns, each for about this share of the budget, so all get about as far.
const TURNS_IN_THE_BUDGET: u32 = 200;

/// What came of a submission.
#[derive(Debug)]
pub enum Outcome {
    /// It played the whole test.
    Graded(Grade),
    /// Time ran out among its games.
    TooSlow {
        /// For the games that it played.
        grade: Grade,
        /// How many games of each part it did not get to.
        left: Vec<u32>,
        /// How long all would have taken.
        needed: Duration,
    },
    /// Time ran out before its first games were over.
    NeverPlayed,
    /// It has no project, but these files.
    NoProject(Vec<Label>),
    /// It cannot play.
    Rejected(Unfit),
    /// It was not played, and that may not be its author's doing.
    Held(Unfit),
    /// Joust or the machine failed.
    HostError(String),
}

enum News {
    /// What holds if time runs out before the next news.
    SoFar(Outcome),
    Final(Outcome),
}

/// Grades the project in `submission` as the zip that is unpacked in `source` says. If time runs
/// out, its work goes on until the process ends.
pub fn grade(game: GameRef, settings: &Settings, source: &Path, submission: &Path) -> Outcome {
    let deadline = Instant::now() + Duration::from_secs(settings.time_budget.into());
    let (sender, receiver) = mpsc::channel();
    let grader = Grader {
        game,
        settings: settings.clone(),
        source: source.into(),
        submission: submission.into(),
        sender,
    };
    let started = thread::Builder::new().spawn(move || {
        let outcome = grader.run().unwrap_or_else(|error| Outcome::HostError(error.to_string()));
        grader.sender.send(News::Final(outcome)).ok();
    });
    if let Err(error) = started {
        return Outcome::HostError(format!("cannot start a thread: {error}"));
    }
    let mut so_far = Outcome::NeverPlayed;
    loop {
        match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(News::SoFar(outcome)) => so_far = outcome,
            Ok(News::Final(outcome)) => return outcome,
            Err(RecvTimeoutError::Timeout) => return so_far,
            Err(RecvTimeoutError::Disconnected) => {
                return Outcome::HostError("Joust stopped on an error of its own".into());
            }
        }
    }
}

struct Grader {
    game: GameRef,
    settings: Settings,
    source: PathBuf,
    submission: PathBuf,
    sender: Sender<News>,
}

impl Grader {
    fn run(&self) -> Result<Outcome, HostError> {
        let began = Instant::now();
        if !holds_sources(&self.submission) {
            let items = fs::read_dir(&self.submission).map_err(|error| {
                HostError::Machine(format!("cannot read {}: {error}", self.submission.display()))
            })?;
            let mut names: Vec<_> = items
                .flatten()
                .map(|item| Label::name(&item.file_name().to_string_lossy()))
                .collect();
            names.sort();
            return Ok(Outcome::NoProject(names));
        }
        let Settings { seed, games, ref policy, .. } = self.settings;
        let test = Test { seed: seed.unwrap_or_else(Seed::random), games, policy: policy.clone() };
        let arena = self.arena()?;
        let tester = Tester::new(&arena, &test, &self.source)?;
        // Whatever else the folder holds, such as a library or a manifest, only its sources play.
        let origin = Origin::Project(self.submission.clone());
        let candidate = Candidate { id: EntryId::new("submission"), origin };
        match arena.admit_for(Purpose::Assignment, &candidate, Duration::MAX) {
            Ok(entry) => self.play(&tester, &entry, began.elapsed()),
            Err(Blame::Entry(unfit)) if unfit.is_doubt() => Ok(Outcome::Held(unfit)),
            Err(blame) => Ok(Outcome::Rejected(blame.of_entry()?)),
        }
    }

    /// Half a core and 768 MB have room for one job. Entries never play outside the sandbox.
    fn arena(&self) -> Result<Arena, HostError> {
        let jail = match os::jail_support() {
            Ok(_) => JailKind::Landlock,
            Err(why) => {
                log::warn!("{why}. Compilers run as nobody, and can read what every user can");
                JailKind::OtherUser
            }
        };
        let time = Duration::from_secs(self.settings.build_limit);
        let [crates, packages] = [CRATES_FILE, PACKAGES_FILE]
            .map(|name| Some(self.source.join(name)).filter(|file| file.exists()));
        let builds = BuildSettings { jail, time, crates, packages, cache: None };
        let game = match self.game.plugin() {
            Some(_) => languages::open_game(&packed_game(&self.source)?, &builds)?,
            None => self.game,
        };
        Ok(Arena::new(game, self.settings.limits, Isolation::Confined, Capture::default(), 1)?
            .building(builds))
    }

    fn play(
        &self,
        tester: &Tester,
        entry: &Entry,
        build_time: Duration,
    ) -> Result<Outcome, HostError> {
        let turn = Duration::from_secs(self.settings.time_budget.into()) / TURNS_IN_THE_BUDGET;
        let mut parts = tester.nothing_played();
        let mut paces = vec![Pace::default(); parts.len()];
        while parts.iter().any(|played| played.left() > 0) {
            for nth in 0..parts.len() {
                let (began, left) = (Instant::now(), parts[nth].left());
                tester.play_more(entry, nth, &mut parts[nth], paces[nth].games_in(turn), &|| ())?;
                paces[nth].games += left - parts[nth].left();
                paces[nth].time += began.elapsed();

                let grade = grade_of(tester, entry, &parts);
                if let Some(doubt) = grade.held {
                    return Ok(Outcome::Held(Unfit::Doubt(doubt)));
                }
                let left: Vec<_> = parts.iter().map(Played::left).collect();
                if left.iter().any(|&games| games > 0) {
                    let needed = build_time + Pace::time_for_all(&paces, &left);
                    self.sender.send(News::SoFar(Outcome::TooSlow { grade, left, needed })).ok();
                }
            }
        }
        Ok(Outcome::Graded(grade_of(tester, entry, &parts)))
    }
}

/// The grade for the games so far, with commands that work in the student's own folder.
fn grade_of(tester: &Tester, entry: &Entry, parts: &[Played]) -> Grade {
    let (arena, test) = (tester.arena, tester.test);
    let mut parts: Vec<_> = parts.iter().cloned().map(Played::cut_short).collect();
    let own = entry.profile.source.in_own_folder();
    for (played, (part, _)) in parts.iter_mut().zip(&tester.parts) {
        if let Some(first) = &mut played.first_fault
            && let Ok(start) = part.start(arena.game(), first.seed)
        {
            let opponent = part.opponent_for_students(arena.game());
            let sources = part.seat.arrange(&own, &opponent);
            // Their compiler gives another revision than this one.
            let rerun = Rerun { sources, ..Rerun::of(arena, [entry; 2]) };
            first.reproduce = rerun.command_for_students(&start);
        }
    }
    Grade::of(arena.game(), &entry.profile, test, parts)
}

/// How long a part's games have taken.
#[derive(Clone, Copy, Default)]
struct Pace {
    games: u32,
    time: Duration,
}

impl Pace {
    /// How many games to play in one turn. The first few say little, so the number only triples.
    fn games_in(self, turn: Duration) -> u32 {
        let fitting = turn.div_duration_f64(self.time) * f64::from(self.games);
        (fitting as u32).min(self.games.saturating_mul(3)).max(1)
    }

    /// The time that was spent, and that for the games that are `left` at the average pace.
    fn time_for_all(paces: &[Self], left: &[u32]) -> Duration {
        let played: f64 = paces.iter().map(|pace| f64::from(pace.games)).sum();
        let all = played + left.iter().copied().map(f64::from).sum::<f64>();
        paces.iter().map(|pace| pace.time).sum::<Duration>().mul_f64(all / played.max(1.0))
    }
}
