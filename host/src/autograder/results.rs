//! What a student is told, as Gradescope's `results.json`.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Outcome, Settings};
use crate::assessment::grade::Grade;
use crate::model::{GameRef, for_student};
use crate::report::grade::GradeReport;
use crate::support::decimal::Decimal;
use crate::support::text::{Label, counted, printable};

const FILES_SHOWN: usize = 10;

/// A part that time ran out in needs this many games for its points, or luck would pass it.
const FEWEST_GAMES: u32 = 100;

/// The result of a submission. `extra_data.outcome` tells a grade from what only has its form.
pub fn results(game: GameRef, outcome: &Outcome, settings: &Settings) -> Value {
    let budget = counted(settings.time_budget, "second");
    let (name, mut results) = match outcome {
        Outcome::Graded(grade) => ("graded", graded(game, grade)),
        Outcome::TooSlow { grade, left, needed } => {
            ("too_slow", too_slow(game, grade, left, *needed, settings))
        }
        Outcome::NeverPlayed => (
            "out_of_time",
            not_graded(&format!(
                "time ran out before your entry had been built and had played one game, so \
                 it is too slow for this autograder. Look for a macro, a template or a constant that \
                 takes long to compile, and try `joust check {game} .` in its folder."
            )),
        ),
        Outcome::NoProject(files) => ("no_submission", no_score(&no_project(game, files))),
        Outcome::Rejected(unfit) => (
            "rejected",
            no_score(&format!("FAILED: your entry cannot play, since {}", unfit.in_full())),
        ),
        Outcome::Held(unfit) => (
            "held",
            not_graded(&format!(
                "the autograder cannot tell what your entry should get, so this 0 is not a grade. If you \
                 can mend what follows, submit again. Otherwise show it to the course staff.\n\n{}",
                for_student(&unfit.in_full())
            )),
        ),
        Outcome::HostError(why) => (
            "host_error",
            not_graded(&format!(
                "the autograder failed, so this 0 is not a grade. Submit again, and show this \
                 to the course staff if it happens twice.\n\n{why}"
            )),
        ),
    };
    if let Outcome::Graded(grade) | Outcome::TooSlow { grade, .. } = outcome {
        results["leaderboard"] = leaderboard(grade, &results["score"], settings);
    }
    let said = results["output"].as_str().unwrap_or_default().trim_end();
    results["output"] = printable(&format!(
        "{said}\n\nThis autograder has {budget} to build an entry and play its {}. In each game, \
         an entry has {}.",
        counted(u64::from(settings.games) * settings.policy.terms().len() as u64, "game"),
        settings.limits
    ))
    .into();
    results["extra_data"]["outcome"] = name.into();
    results
}

fn graded(game: GameRef, grade: &Grade) -> Value {
    GradeReport { grade, seats: game.seats }.gradescope()
}

/// The columns of Gradescope's leaderboard. A game that time ran out before is no success.
fn leaderboard(grade: &Grade, score: &Value, settings: &Settings) -> Value {
    let played = || grade.parts.iter().map(|result| &result.played);
    let successes: f64 = played().map(|played| f64::from(played.successes)).sum();
    let turns: u64 = played().map(|played| played.turns).sum();
    let games = f64::from(settings.games) * grade.parts.len() as f64;
    let rounded = |number: f64| (number * 100.0).round() / 100.0;
    let mut columns = vec![
        json!({ "name": "Score", "value": score }),
        json!({ "name": "Success (%)", "value": rounded(100.0 * successes / games) }),
    ];
    if successes > 0.0 {
        let mean = rounded(turns as f64 / successes);
        columns.push(json!({ "name": "Mean turns", "value": mean, "order": "asc" }));
    }
    columns.into()
}

fn no_score(output: &str) -> Value {
    json!({
        "score": 0,
        "output": output,
        "output_format": "text",
        "extra_data": { "format": "joust-grade", "version": 1 },
    })
}

/// Gradescope needs a score. A failed test stands beside it wherever that is shown.
fn not_graded(why: &str) -> Value {
    let mut results = no_score(&format!("NOT GRADED: {why}"));
    results["tests"] = json!([{ "name": "NOT GRADED: this 0 is not a grade", "status": "failed" }]);
    results
}

fn no_project(game: GameRef, files: &[Label]) -> String {
    let shown: Vec<&str> = files.iter().take(FILES_SHOWN).map(|name| &**name).collect();
    let found = match files.len() {
        0 => "nothing was submitted".into(),
        1..=FILES_SHOWN => format!("no project is among your files ({})", shown.join(", ")),
        _ => format!("no project is among your files ({} and more)", shown.join(", ")),
    };
    format!(
        "FAILED: {found}. Submit your entry's source, in {}, with its folders as \
         `joust new {game}` lays them out. A zip of the project keeps those. A library or a jar is not enough.",
        crate::languages::titles()
    )
}

fn too_slow(
    game: GameRef,
    grade: &Grade,
    left: &[u32],
    needed: Duration,
    settings: &Settings,
) -> Value {
    let mut results = graded(game, grade);
    let mut points = Vec::new();
    for (nth, (result, &left)) in grade.parts.iter().zip(left).enumerate() {
        let (test, played) = (&mut results["tests"][nth], result.played.games);
        let is_withheld = left > 0 && (settings.require_all_games || played < FEWEST_GAMES);
        points.push(if is_withheld { Decimal::default() } else { grade.points(result) });
        test["score"] = json!(points[nth]);
        if is_withheld {
            test["status"] = "failed".into();
        }
        if left > 0 {
            let title = test["name"].as_str().unwrap_or_default();
            test["name"] = format!("{title} (only {played} of {} games)", settings.games).into();
        }
    }
    results["score"] = json!(points.into_iter().sum::<Decimal>());

    let all = u64::from(settings.games) * left.len() as u64;
    let played = all - left.iter().copied().map(u64::from).sum::<u64>();
    let consequence = if settings.require_all_games {
        "A part earns its points only if all its games are played, so make your entry faster."
            .into()
    } else {
        format!(
            "So this score is PROVISIONAL: it is for the games that were played, and the whole test may \
             give another. A part earns nothing with fewer than {}.",
            counted(FEWEST_GAMES.min(settings.games), "game")
        )
    };
    let exit = if grade.called_exit() { "FAILED: it called exit, which scores 0.\n\n" } else { "" };
    results["output"] = format!(
        "{exit}TOO SLOW: your entry got through only {played} of its {all} games before time ran out. All \
         would take about {} here. {consequence} `joust grade {game} . --seed {}` in its folder plays on \
         without this budget.",
        counted(needed.as_secs().max(u64::from(settings.time_budget) + 1), "second"),
        grade.seed
    )
    .into();
    results
}
