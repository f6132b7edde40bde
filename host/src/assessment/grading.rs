//! The grading of a class: who is held, what is stored already, and playing the rest.

use std::path::PathBuf;

use super::grade::{Grade, Played, Test};
use super::late;
use super::part::Part;
use super::policy::{Amendments, Policy, PolicyError};
use super::stored::{GradeFolder, Sheet};
use super::tester::Tester;
use crate::arena::{Arena, Entry};
use crate::entry::{Candidate, Lateness, Rejection};
use crate::languages::Purpose;
use crate::model::{EntryId, GameRef, HostError, Limits, Seed, Unfit};
use crate::support::decimal::Decimal;
use crate::support::files::FileError;
use crate::tournament::EntryFilter;

/// A grading to do. What is `None` or empty is as the stored grades have it, or else the default.
#[derive(Clone, Debug, Default)]
pub struct GradeOptions {
    /// Those who are graded.
    pub entries: Vec<Candidate>,
    /// The folder in which the grades are stored.
    pub out: Option<PathBuf>,
    /// The seed of each part's first game.
    pub seed: Option<Seed>,
    /// How many games each part has.
    pub games: Option<u32>,
    /// The parts and their terms, as a course file has them.
    pub policy: Option<Policy>,
    /// The folder from which the paths of its staff entries start.
    pub staff_folder: PathBuf,
    /// Changes to what passes, and for how many points.
    pub amendments: Amendments,
    /// The CPU time for each entry in each game.
    pub cpu_ms: Option<u32>,
    /// The memory for each entry in each game.
    pub memory_mib: Option<u32>,
    /// Whose stored games are played again.
    pub regrade: EntryFilter,
}

/// What stops a grading. The grades so far are kept.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is the documentation")]
pub enum GradeError {
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    Store(#[from] FileError),
    #[error(transparent)]
    Policy(#[from] PolicyError),
    #[error("these grades come from a course's own test; name its file with --course")]
    OwnTest,
    #[error("--regrade: no entry that can play has the id {0}")]
    Unknown(String),
}

/// A grading that is ready to begin. It holds the lock on its folder, and has stored nothing yet.
#[derive(Debug)]
pub struct GradePlan {
    /// Whose test it is.
    pub game: GameRef,
    /// Those who are graded, in the order of their ids.
    pub candidates: Vec<Candidate>,
    /// The limits that the arena must have.
    pub limits: Limits,
    test: Test,
    staff_folder: PathBuf,
    regrade: EntryFilter,
    store: Option<GradeFolder>,
}

/// A grading under way.
#[derive(Debug)]
pub struct Grading<'a> {
    plan: &'a GradePlan,
    tester: Tester<'a>,
    sheet: Option<Sheet>,
    /// For each candidate, the version that was in time, and then those that were late.
    marks: Vec<Vec<(Lateness, Mark)>>,
    /// Each one's grade, once all those are known.
    grades: Vec<Option<Grade>>,
}

#[derive(Debug)]
enum Mark {
    Known(Grade),
    Pending(Box<Entry>),
}

impl GradePlan {
    /// Fails unless the options make a test of this game.
    pub fn new(game: GameRef, options: GradeOptions) -> Result<Self, GradeError> {
        let mut candidates = options.entries;
        let store =
            options.out.as_deref().map(|folder| GradeFolder::lock(game, folder)).transpose()?;
        let earlier = store.as_ref().and_then(|store| store.earlier.as_ref());
        if let Some(sheet) = earlier {
            Candidate::keep_ids(
                &mut candidates,
                &sheet.profiles().map(Into::into).collect::<Vec<_>>(),
            );
        }
        let stored = earlier.map(|sheet| &sheet.test);
        let policy = match (options.policy, stored.map(|test| &test.policy)) {
            (Some(policy), _) => policy,
            // Its opponents would be code that the user has not named.
            (None, Some(stored)) if stored.is_own() => return Err(GradeError::OwnTest),
            (None, Some(stored)) if stored.fits(game) => stored.clone(),
            (None, _) => Policy::usual(game),
        };
        let test = Test {
            seed: options.seed.or(stored.map(|test| test.seed)).unwrap_or_else(Seed::random),
            games: options.games.or(stored.map(|test| test.games)).unwrap_or(game.games_per_trial),
            policy: policy.amended(game, &options.amendments)?,
        };
        let usual = earlier.map_or(game.limits, |sheet| sheet.limits);
        let limits = Limits {
            cpu_ms: options.cpu_ms.unwrap_or(usual.cpu_ms),
            memory_mib: options.memory_mib.unwrap_or(usual.memory_mib),
        };
        let (staff_folder, regrade) = (options.staff_folder, options.regrade);
        Ok(Self { game, candidates, limits, test, staff_folder, regrade, store })
    }

    /// Admits everyone, and finds the grades that need no game.
    pub fn begin<'a>(&'a self, arena: &'a Arena) -> Result<Grading<'a>, GradeError> {
        let tester = Tester::new(arena, &self.test, &self.staff_folder)?;
        let (mut places, mut versions) = (Vec::new(), Vec::new());
        for (index, candidate) in self.candidates.iter().enumerate() {
            let in_time = (Lateness::default(), candidate.clone());
            for (lateness, version) in [in_time].into_iter().chain(candidate.late_work()) {
                places.push((index, lateness));
                versions.push(version);
            }
        }
        let mut admissions = arena.admissions(Purpose::Assignment, &versions)?;
        for (candidate, admission) in versions.iter().zip(&mut admissions) {
            if let Some(why) = candidate.held() {
                *admission = Err(candidate.rejection(&Unfit::Doubt(why.clone())));
            }
        }
        let entries = || admissions.iter().flatten();
        if let Some(id) =
            self.regrade.named().iter().find(|id| entries().all(|it| *it.profile.entry != ***id))
        {
            return Err(GradeError::Unknown(id.clone()));
        }
        let decided = self.candidates.iter().filter_map(|it| Some((it.id.clone(), decided(it)?)));
        let attempts = places.iter().map(|&(_, lateness)| lateness).zip(&admissions);
        let begin = |store: &GradeFolder| store.begin(&tester, attempts, decided.collect());
        let sheet = self.store.as_ref().map(begin).transpose()?;

        let mut marks: Vec<_> = self.candidates.iter().map(|_| Vec::new()).collect();
        for ((index, lateness), admission) in places.into_iter().zip(admissions) {
            let mark = self.mark(&self.candidates[index], admission, sheet.as_ref(), &tester)?;
            marks[index].push((lateness, mark));
        }
        let grades =
            self.candidates.iter().zip(&marks).map(|(it, marks)| grade_of(it, marks)).collect();
        Ok(Grading { plan: self, tester, sheet, marks, grades })
    }

    fn mark(
        &self,
        candidate: &Candidate,
        admission: Result<Entry, Rejection>,
        sheet: Option<&Sheet>,
        tester: &Tester,
    ) -> Result<Mark, GradeError> {
        let grade = match (admission, sheet) {
            (Err(rejection), _) => Grade::rejected(self.game, rejection, &self.test),
            (Ok(entry), None) => return Ok(Mark::Pending(entry.into())),
            (Ok(entry), Some(sheet)) => {
                if self.regrade.includes(&candidate.id) {
                    sheet.forget(&entry)?;
                }
                // An opponent's fault may have been the machine's, so that test is tried again.
                let is_whole =
                    |parts: &Vec<Played>| parts.iter().all(|it| it.opponent_fault.is_none());
                let Some(mut parts) = sheet.recall(&entry)?.filter(is_whole) else {
                    return Ok(Mark::Pending(entry.into()));
                };
                if tester.readdress(&entry, &mut parts)? {
                    sheet.keep(&entry, &parts)?;
                }
                Grade::of(self.game, &entry.profile, &self.test, parts)
            }
        };
        Ok(Mark::Known(grade))
    }
}

impl Grading<'_> {
    /// The parts of its test.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.tester.parts.iter().map(|(part, _)| part)
    }

    /// Each candidate's id, with their grade if that is known by now.
    pub fn grades(&self) -> impl ExactSizeIterator<Item = (&EntryId, Option<&Grade>)> {
        self.plan.candidates.iter().zip(&self.grades).map(|(it, grade)| (&it.id, grade.as_ref()))
    }

    /// How many have still to play.
    pub fn pending(&self) -> usize {
        self.grades.iter().filter(|grade| grade.is_none()).count()
    }

    /// How many games they have between them.
    pub fn games_left(&self) -> usize {
        let pending =
            self.marks.iter().flatten().filter(|(_, mark)| matches!(mark, Mark::Pending(_)));
        pending.count() * self.tester.parts.len() * self.plan.test.games as usize
    }

    /// The grade of the candidate with this index, who plays now if need be.
    pub fn grade(&mut self, index: usize, on_game: impl Fn() + Sync) -> Result<Grade, GradeError> {
        for (_, mark) in &mut self.marks[index] {
            let Mark::Pending(entry) = mark else { continue };
            log::info!("grading {}", entry.profile.entry);
            let parts = self.tester.play(entry, &on_game)?;
            if let Some(fault) = parts.iter().find_map(|played| played.opponent_fault.as_ref()) {
                log::warn!("an opponent of {} has forfeited: {fault}", entry.profile.entry);
            }
            if let Some(sheet) = &self.sheet {
                sheet.keep(entry, &parts)?;
            }
            *mark = Mark::Known(Grade::of(self.plan.game, &entry.profile, &self.plan.test, parts));
        }
        let candidate = &self.plan.candidates[index];
        let grade = grade_of(candidate, &self.marks[index]);
        let grade =
            grade.ok_or_else(|| HostError::Bug(format!("{} has no grade", candidate.id)))?;
        Ok(self.grades[index].insert(grade).clone())
    }
}

/// A candidate's grade, unless one of their versions has still to play.
fn grade_of(candidate: &Candidate, marks: &[(Lateness, Mark)]) -> Option<Grade> {
    let known = marks.iter().map(|(lateness, mark)| match mark {
        Mark::Known(grade) => Some((*lateness, grade.clone())),
        Mark::Pending(_) => None,
    });
    let mut known = known.collect::<Option<Vec<_>>>()?.into_iter();
    let (_, in_time) = known.next()?;
    Some(late::best(in_time.decided(decided(candidate)), known.collect()))
}

fn decided(candidate: &Candidate) -> Option<Decimal> {
    candidate.decision()?.score
}
