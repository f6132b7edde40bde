//! Takes an entry, step by step, through what a competition does with it.

use std::time::Duration;

use serde::Serialize;

use super::freshness::newer_source;
use super::{broken, house};
use crate::arena::{Arena, Entry, Isolation, Next, Pairing, Rerun, Sequence};
use crate::entry::{Candidate, Origin};
use crate::languages::{self, Purpose};
use crate::model::{Blame, CallName, FaultKind, Forfeit, HostError, Record, Seat, Seed, Unfit};
use crate::support::text::{Label, counted};

/// One thing that was checked.
#[derive(Debug, Serialize)]
pub struct Step {
    /// Its name in JSON.
    pub step: &'static str,
    /// What it asks of the entry.
    #[serde(skip)]
    pub title: &'static str,
    /// Whether the entry did that.
    pub passed: bool,
    /// Whether there is something to know, though a competition admits the entry.
    pub warning: bool,
    /// What was seen and, after a failure, what to change.
    pub detail: String,
    /// The command that shows a failure again.
    pub reproduce: Option<String>,
}

/// What a step saw, or what is wrong and the command that shows it.
type Finding = Result<String, (String, Option<String>)>;

fn step(step: &'static str, title: &'static str, finding: Finding) -> Step {
    let passed = finding.is_ok();
    let (detail, reproduce) = match finding {
        Ok(seen) => (seen, None),
        Err(failure) => failure,
    };
    Step { step, title, passed, warning: false, detail, reproduce }
}

impl Step {
    /// The same step, with a failure as only a warning.
    fn lenient(self) -> Self {
        Self { passed: true, warning: !self.passed, ..self }
    }
}

/// The steps, up to the first after which the others cannot be tried.
pub fn check(arena: &Arena, candidate: &Candidate, seed: Seed) -> Result<Vec<Step>, HostError> {
    let loads = |finding| step("loads", "loads", finding);
    let fits = |finding| step("game_and_abi", "is for this game and ABI", finding);
    let kind = match candidate.origin.bare() {
        Origin::Project(_) => "its sources build as they will in a competition",
        origin if origin.path().is_some_and(languages::is_code) => "it is a source file",
        origin => languages::kind_of_any(origin.path().unwrap_or("".as_ref())).description,
    };
    let is_a_plugin = || loads(Ok(kind.into()));
    let entry = match arena.admit(candidate, Duration::MAX) {
        Ok(entry) => entry,
        Err(Blame::Entry(
            unfit @ (Unfit::OtherGame(_)
            | Unfit::OtherAbi(_)
            | Unfit::OtherLayout(_)
            | Unfit::CannotAct),
        )) => {
            return Ok(vec![is_a_plugin(), fits(Err((unfit.to_string(), None)))]);
        }
        Err(blame) => return Ok(vec![loads(Err((blame.of_entry()?.in_full(), None)))]),
    };

    let examiner = Examiner { arena, entry: &entry, seed };
    let easy = examiner.play(arena.game().builtins[0].id)?;
    let failure_in = |calls: &[CallName]| {
        let fault = easy[0].record.outcome.fault_of(easy[0].seat)?;
        calls.contains(&fault.call).then(|| no_fault(&easy[..1]))
    };
    if let Some(failure) = failure_in(&[CallName::Load, CallName::Create]) {
        return Ok(vec![loads(failure)]);
    }
    let interface = match &entry.class {
        Some(class) => class.description.to_string(),
        None => format!("ABI version {}", joust_plugin_api::abi::ABI_VERSION),
    };
    let mut steps = vec![is_a_plugin(), fits(Ok(format!("{}, {interface}", arena.game().title)))];
    steps.extend(stale(candidate));
    steps.push(step(
        "name",
        "gives a name",
        failure_in(&[CallName::Name]).unwrap_or_else(|| named(&entry, &easy[0])),
    ));
    steps.push(step("plays", "plays both seats on every board", no_fault(&easy)));

    let obstructed = examiner.play(arena.game().obstructor)?;
    let again = examiner.play(arena.game().obstructor)?;
    let all: Vec<_> = easy.iter().chain(&obstructed).collect();
    steps.push(step("obstructed", "plays against an opponent in its way", no_fault(&obstructed)));
    steps.push(step("limits", "stays within the limits", within_limits(&all, arena)));
    if entry.class.as_ref().is_some_and(|class| !class.serves_both) {
        steps.push(graded_class(arena, candidate, seed)?);
    }
    steps.push(step("silent", "does not print", silent(&all)));
    let is_confined = arena.isolation() == Isolation::Confined;
    let cause = match entry.unrepeatable {
        Some(cause) => cause,
        None if is_confined || entry.class.is_some() => {
            "That is allowed, but a game that it loses cannot be played again. To avoid it, decide by \
            the view and your generator, not by the clock, addresses or the processor's randomness"
        }
        None => {
            "Without the sandbox a HashMap's order is random, so this may not happen in a competition"
        }
    };
    let repeatable = |finding| step("repeatable", "plays the same game twice", finding);
    steps.push(match fails_only_again(&obstructed, &again) {
        Some(failure) if is_confined => repeatable(failure),
        failure => {
            repeatable(failure.unwrap_or_else(|| repeats(&obstructed, &again, cause))).lenient()
        }
    });
    steps.extend(
        entry.sharing.iter().map(|it| step("sharing", it.title, Ok(it.detail.to_string()))),
    );
    if !is_confined {
        let unchecked = "not checked without the sandbox. In a competition, opening a file, starting a \
            thread or a process, or using the network forfeits, and the limits are strict";
        steps.push(
            step("sandbox", "keeps to the sandbox's rules", Err((unchecked.into(), None)))
                .lenient(),
        );
    }
    Ok(steps)
}

/// Tries the class that `grade` would take, where that is not the one which competes.
fn graded_class(arena: &Arena, candidate: &Candidate, seed: Seed) -> Result<Step, HostError> {
    let graded = |finding| step("graded_class", "has another class for `joust grade`", finding);
    let entry = match arena.admit_for(Purpose::Assignment, candidate, Duration::MAX) {
        Ok(entry) => entry,
        Err(blame) => return Ok(graded(Err((blame.of_entry()?.in_full(), None)))),
    };
    let class = entry.class.as_ref().map(|class| class.name.clone()).unwrap_or_default();
    let games = Examiner { arena, entry: &entry, seed }.play(arena.game().builtins[0].id)?;
    let falls_short = |game: &&Played| {
        let mut trials = arena.game().trials.iter();
        let target = trials.find(|trial| trial.size == game.record.start.size());
        let score = game.record.outcome.scores[game.seat];
        target.and_then(|trial| trial.target).is_some_and(|target| score < target)
    };
    Ok(match (no_fault(&games), games.iter().find(falls_short)) {
        (Err((what, command)), _) => graded(Err((format!("{class} fails, with {what}"), command))),
        (Ok(found), None) => graded(Ok(format!("{class} {found}"))),
        (Ok(_), Some(game)) => graded(game.failure(format!(
            "{class} falls short of the test's target. If it is an old version, remove it, and the \
             class that competes is graded"
        )))
        .lenient(),
    })
}

struct Examiner<'a> {
    arena: &'a Arena,
    entry: &'a Entry,
    seed: Seed,
}

/// A game of the entry's.
struct Played {
    record: Record,
    seat: Seat,
    command: String,
}

impl Played {
    fn failure(&self, what: String) -> Finding {
        Err((what, Some(self.command.clone())))
    }
}

impl Examiner<'_> {
    /// Two rounds of a competition against `opponent`, or up to a time-out, since each costs the whole limit.
    fn play(&self, opponent: &str) -> Result<Vec<Played>, HostError> {
        let game = self.arena.game();
        let opponent = house(game, opponent)?;
        let starts = (0..2).flat_map(|round| game.starts_of_round(self.seed, round, game.sizes));
        let starts = starts.collect::<Result<Vec<_>, _>>().map_err(broken)?;
        let seat = |game: usize| Seat::BOTH[game % 2];
        let entries = |game| seat(game).arrange(self.entry, &opponent);
        let pairing =
            |game: usize| Ok(Pairing { start: starts[game / 2].clone(), entries: entries(game) });
        let mut games = Vec::new();
        self.arena.play_all(Sequence::InOrder, 2 * starts.len(), pairing, |game, record| {
            let command = Rerun::of(self.arena, entries(game)).command(&record.start);
            let kind = record.outcome.fault.as_ref().map(|fault| fault.kind);
            games.push(Played { record, seat: seat(game), command });
            Ok::<_, HostError>(Next::stop_if(kind == Some(FaultKind::Timeout)))
        })?;
        Ok(games)
    }
}

fn named(entry: &Entry, game: &Played) -> Finding {
    if entry.gave_name {
        return Ok(format!("\"{}\"", entry.profile.name));
    }
    if entry.class.as_ref().is_some_and(|class| !class.gives_name) {
        return Ok(format!("it needs none, and plays as \"{}\"", entry.profile.name));
    }
    game.failure(format!(
        "its name call failed or gave nothing, so it plays as \"{}\"; return a name",
        entry.profile.name
    ))
}

fn no_fault(games: &[Played]) -> Finding {
    for game in games {
        if let Some(fault) = game.record.outcome.fault_of(game.seat) {
            return game.failure(format!("{fault}. {}{}", remedy(fault), fault.trace));
        }
    }
    let wins = games.iter().filter(|game| game.record.outcome.winner == Some(game.seat)).count();
    let opponent = games
        .first()
        .map(|game| game.record.players[game.seat.other()].entry.to_string())
        .unwrap_or_default();
    Ok(format!("won {wins} of {} against {opponent}", counted(games.len(), "game")))
}

fn remedy(fault: &Forfeit) -> &'static str {
    let has_dialect = fault.heading.is_some();
    match fault.kind {
        FaultKind::Panic if !has_dialect => "Handle that case instead of panicking",
        FaultKind::Panic => "Handle that case, so that the call returns",
        FaultKind::Timeout => "Look for a loop that never ends, or think less in each turn",
        FaultKind::OutOfMemory => "Look for a collection that keeps growing",
        FaultKind::IllegalMove => "Choose only among the legal actions",
        FaultKind::ForbiddenCall | FaultKind::Protocol | FaultKind::Exit => {
            "Remove that call: an entry may only compute, on one thread"
        }
        _ if !has_dialect => "To find the line, run the command under gdb with --in-process",
        FaultKind::StackOverflow => "Look at the calls that repeat",
        FaultKind::Crash | FaultKind::Unknown => "Look for code that reaches native memory",
    }
}

fn within_limits(games: &[&Played], arena: &Arena) -> Finding {
    for game in games {
        let fault = game.record.outcome.fault_of(game.seat);
        if let Some(fault) =
            fault.filter(|fault| matches!(fault.kind, FaultKind::Timeout | FaultKind::OutOfMemory))
        {
            return game.failure(format!("it {}. {}", fault.message, remedy(fault)));
        }
    }
    let own = || games.iter().map(|game| &game.record.players[game.seat]);
    let cpu_ms = own().map(|player| player.cpu_us).max().unwrap_or(0) as f64 / 1e3;
    let memory = own().filter_map(|player| player.peak_memory).max();
    let memory = memory.map_or_else(
        || "an unknown amount".into(),
        |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
    );
    let limits = arena.limits();
    Ok(format!(
        "at most {cpu_ms:.1} ms of {} ms of CPU, and {memory} of {} MiB",
        limits.cpu_ms, limits.memory_mib
    ))
}

fn silent(games: &[&Played]) -> Finding {
    let Some(game) = games.iter().find(|game| game.record.players[game.seat].printed > 0) else {
        return Ok("nothing on standard output or standard error".into());
    };
    let first = game.record.players[game.seat].output.first();
    let first =
        first.map(|first| format!(" {:?} at turn {}", &*Label::name(&first.text), first.turn));
    let what = format!(
        "it printed{}. Remove the printing: a competition may disqualify for it",
        first.unwrap_or_default()
    );
    Err((
        what,
        Some(format!("{} --save game.json && joust replay game.json --output", game.command)),
    ))
}

/// A warning about a library whose project has changed since it was built.
fn stale(candidate: &Candidate) -> Option<Step> {
    let Origin::Named(library) = candidate.origin.bare() else { return None };
    let detail = format!(
        "{} has changed since the library was built. Build it again, or check the project's folder, \
         which Joust builds",
        Label::of_path(&newer_source(library)?)
    );
    Some(step("fresh", "is as new as its sources", Err((detail, None))).lenient())
}

fn fails_only_again(games: &[Played], again: &[Played]) -> Option<Finding> {
    let mut pairs = games.iter().zip(again).filter(|(game, _)| game.record.outcome.fault.is_none());
    pairs.find_map(|(game, again)| {
        let fault = again.record.outcome.fault.as_ref()?;
        Some(game.failure(format!(
            "a game that went well failed when it was played again, with {fault}"
        )))
    })
}

fn repeats(games: &[Played], again: &[Played], cause: &str) -> Finding {
    for (game, again) in games.iter().zip(again) {
        if let Some((ply, _)) =
            game.record.playback().zip(again.record.playback()).find(|(ply, other)| ply != other)
        {
            let (seed, turn) = (game.record.start.seed(), ply.turn);
            return game
                .failure(format!("two games with seed {seed} differ from turn {turn}. {cause}"));
        }
    }
    Ok(format!("{} went the same way again", counted(games.len().min(again.len()), "game")))
}
