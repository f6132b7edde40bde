//! The file that `joust course --init` writes.

use std::path::Path;

use super::file::{CourseFile, usual_out};
use crate::assessment::policy::Policy;
use crate::model::GameRef;

const TEMPLATE: &str = include_str!("template.toml");

/// A course file with comments, and with every default written out. `name` is the file's.
pub fn template(game: GameRef, name: &Path) -> String {
    let usual = CourseFile::usual(game);
    let (competition, limits) = (&usual.competition, game.limits);
    let terms = Policy::usual(game).terms()[0];
    let (rate, rate_meaning) = if Policy::has_targets(game) {
        ("pass_rate", "The percentage of games in which an entry must reach the target score")
    } else {
        ("win_rate", "The percentage of games that an entry must win")
    };
    let parts: Vec<_> = game.trials.iter().map(|trial| trial.title(game.seats)).collect();
    let sizes =
        if game.sizes.is_empty() { String::new() } else { format!("sizes = {:?}\n", game.sizes) };
    let fields = [
        ("game", game.to_string()),
        ("title", game.title.into()),
        ("games", game.games_per_trial.to_string()),
        ("parts", parts.join(", ")),
        ("rate_meaning", rate_meaning.into()),
        ("rate", format!("{rate} = {}", terms.rate)),
        ("points", terms.points.to_string()),
        ("rounds", competition.rounds.to_string()),
        ("sizes", sizes),
        ("hall_of_fame", competition.hall_of_fame.to_string()),
        ("least_credit", competition.extra_credit[0].to_string()),
        ("most_credit", competition.extra_credit[1].to_string()),
        ("cpu_limit", limits.cpu().as_secs_f64().to_string()),
        ("memory_limit", limits.memory_mib.to_string()),
        ("out", toml::Value::from(usual_out(name)).to_string()),
    ];
    let fill = |text: String, (name, value): &(&str, String)| {
        text.replace(&format!("{{{{{name}}}}}"), value)
    };
    fields.iter().fold(TEMPLATE.into(), fill)
}
