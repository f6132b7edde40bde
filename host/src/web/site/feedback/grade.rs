//! A grade as a student's page shows it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::arena::{Isolation, Rerun};
use crate::assessment::grade::{Grade, LateResult, PartResult};
use crate::assessment::stored::Sheet;
use crate::entry::{Lateness, Source};
use crate::model::{
    Commit, EntryId, Forfeit, GameRef, Limits, Participant, Record, Revision, Seat, Seed,
};
use crate::report::grade::GradeReport;
use crate::store::Roster;
use crate::support::decimal::Decimal;
use crate::support::files::FileError;
use crate::support::text::Label;

const SEEDS_SHOWN: usize = 200;

/// What the grades say of one student.
pub enum Grading {
    /// Why there is no score yet.
    Held(Label),
    Done(GradeCard),
}

pub struct GradeCard {
    pub score: Decimal,
    pub max_score: Decimal,
    pub passed: bool,
    /// None if it could not play, which the page has said already.
    pub verdict: Option<String>,
    /// That of each part's first game.
    pub seed: Seed,
    /// Whether staff gave the score, so that the parts need not add up to it.
    pub is_decided: bool,
    /// What to say if the version that earned it did not play in the run.
    pub caveat: Option<&'static str>,
    /// The commit of that version, if it has one.
    pub commit: Option<Commit>,
    /// How late the version that earned it is, if it is, and the points that this costs.
    pub lateness: Option<Lateness>,
    pub penalty: Decimal,
    /// What each late version is worth.
    pub late_work: Vec<LateResult>,
    /// None if it could not play.
    pub parts: Vec<Part>,
}

/// One part of the test.
pub struct Part {
    pub title: String,
    pub seat: Seat,
    /// The score that a game must reach, unless it must be won.
    pub target: Option<i32>,
    /// How many games must succeed.
    pub needed: u32,
    pub games: u32,
    pub successes: u32,
    pub unplayed: u32,
    pub faults: u32,
    pub first_fault: Option<(Seed, Forfeit)>,
    pub earned: bool,
    pub points: [Decimal; 2],
    /// The first of the failed seeds.
    pub seeds: Vec<Seed>,
    pub seeds_left_out: usize,
    /// The command that plays the first failure again, in the student's own project.
    pub command: Option<String>,
    /// That game, if it was kept and has cost the part's points.
    pub failure: Option<Failure>,
}

/// A game of the test, ready to be watched.
pub struct Failure {
    pub record: Record,
    /// As that of a [`Watchable`](super::losses::Watchable).
    pub page: String,
}

impl Part {
    /// What went wrong in a failed game, and by how much.
    pub fn shortfall(&self, Failure { record, .. }: &Failure) -> String {
        let outcome = &record.outcome;
        let [own, other] = [self.seat, self.seat.other()].map(|seat| outcome.scores[seat]);
        match self.target {
            _ if outcome.fault.is_some() => "Lost by forfeit".into(),
            Some(target) => {
                format!("Scored {own}, which is {} short of {target}", target.abs_diff(own))
            }
            None if own == other => format!("Drew {own} to {other}"),
            None => format!("Lost {own} to {other}"),
        }
    }
}

/// The cards of those on the sheet, by their ids.
pub fn cards(
    game: GameRef,
    sheet: &Sheet,
    roster: &Roster,
) -> Result<BTreeMap<EntryId, Grading>, FileError> {
    let card = |grade: Grade| {
        let Some(score) = grade.score() else {
            return (grade.entry, Grading::Held(grade.held.unwrap_or_default()));
        };
        let report = GradeReport { grade: &grade, seats: game.seats };
        let played = roster.find(&grade.entry).map(|index| &roster.entries[index].revision);
        let profile = sheet.profile_of(&grade);
        let mut parts = Vec::new();
        if let Some(profile) = profile.filter(|_| grade.has_played()) {
            let own = profile.source.in_own_folder();
            let part = |result| part(game, &report, result, &own, sheet.limits);
            parts.extend(grade.parts.iter().map(part));
        }
        let is_in_time = grade.lateness.is_none();
        let card = GradeCard {
            score,
            is_decided: grade.decided.is_some(),
            max_score: grade.max_score(),
            passed: grade.passed(),
            verdict: (grade.has_played() || grade.decided.is_some()).then(|| report.verdict()),
            seed: grade.seed,
            commit: grade.commit.clone(),
            lateness: grade.lateness,
            penalty: grade.penalty(),
            late_work: grade.late_work.clone(),
            caveat: caveat(played, profile.map(|one| &one.revision)).filter(|_| is_in_time),
            parts,
        };
        (grade.entry, Grading::Done(card))
    };
    let cards: BTreeMap<_, _> = sheet.grades()?.into_iter().map(card).collect();
    for id in roster.ids().filter(|&id| !cards.contains_key(id) && !roster.staff.contains(id)) {
        log::warn!("{id} has no grade, so its feedback shows none");
    }
    let in_run: BTreeSet<_> = roster.ids().collect();
    for id in cards.keys().filter(|id| !in_run.contains(id)) {
        log::warn!("{id} has a grade but is not in the run, so it gets no feedback");
    }
    Ok(cards)
}

fn part(
    game: GameRef,
    report: &GradeReport,
    result: &PartResult,
    own: &Source,
    limits: Limits,
) -> Part {
    let PartResult { part, terms, played } = result;
    let first_fault = played.first_fault.as_ref().map(|first| (first.seed, first.fault.clone()));
    let first_failure = first_fault.as_ref().map(|(seed, _)| seed).or(played.failed_seeds.first());
    let command = first_failure.and_then(|&seed| {
        let start = part.start(game, seed).ok()?;
        let opponent = part.opponent_for_students(game);
        let sources = part.seat.arrange(own, &opponent);
        let rerun = Rerun::new(sources, limits, Isolation::Confined);
        Some(rerun.command_for_students(&start))
    });
    let earned = report.grade.earns(result);
    let record = failed_game(game, report.grade, result).filter(|_| !earned);
    Part {
        title: part.name.to_string(),
        seat: part.seat,
        target: part.target,
        needed: terms.needed(played.games),
        games: played.games,
        successes: played.successes,
        unplayed: played.unplayed,
        faults: played.faults,
        first_fault,
        earned,
        points: [report.grade.points(result), terms.points],
        seeds: played.failed_seeds.iter().take(SEEDS_SHOWN).copied().collect(),
        seeds_left_out: played.failed_seeds.len().saturating_sub(SEEDS_SHOWN),
        command,
        failure: record.and_then(|record| {
            Some(Failure { page: serde_json::to_string(&record).ok()?, record })
        }),
    }
}

/// None if it was not kept, or is damaged: no grade rests on it.
fn failed_game(game: GameRef, grade: &Grade, result: &PartResult) -> Option<Record> {
    let (part, kept) = (&result.part, result.played.failed_game.as_ref()?);
    let opponent = Path::new(&part.opponent).file_name().unwrap_or_default().to_string_lossy();
    let [own, other] = [&grade.entry, &EntryId::new(&opponent)].map(Participant::named);
    let record = Record {
        start: part.start(game, kept.seed).ok()?,
        players: part.seat.arrange(own, other),
        outcome: kept.outcome.clone(),
        actions: game.parse_actions(&kept.actions).ok()?,
    };
    record.verify().is_ok().then_some(record)
}

fn caveat(played: Option<&Revision>, graded: Option<&Revision>) -> Option<&'static str> {
    match played {
        _ if played == graded => None,
        Some(_) => Some(
            "This is the grade of another version than the one that played in the competition.",
        ),
        None => Some(
            "Your entry could not play in the competition, so this may be the grade of another version.",
        ),
    }
}
