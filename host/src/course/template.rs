//! The file that `joust course --init` writes.

use std::path::Path;

use super::file::{CourseFile, usual_out};
use crate::assessment::part::Part;
use crate::assessment::policy::{Policy, Setting};
use crate::model::GameRef;
use crate::support::files;

const TEMPLATE: &str = include_str!("template.toml");

/// A course file with comments, and with every default written out. `name` is the file's.
pub fn template(game: GameRef, name: &Path) -> String {
    let usual = CourseFile::usual();
    let (competition, limits) = (&usual.competition, game.limits);
    let terms = Policy::usual(game).as_amendments(game).into_iter().map(|(setting, values)| {
        let meaning = match setting {
            Setting::PassRate => {
                "The percentage of games in which an entry must reach the target score"
            }
            Setting::WinRate => "The percentage of games that an entry must win",
            Setting::Points => "What passing a part is worth",
        };
        let list = values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let value = if values.len() == 1 { list } else { format!("[{list}]") };
        format!("# {meaning}\n{} = {value}", setting.key())
    });
    let parts: Vec<_> = Part::usual(game).iter().map(|part| part.name.to_string()).collect();
    let part_size = game.sizes.first().map(|size| format!("# size = {size}\n")).unwrap_or_default();
    let sizes =
        if game.sizes.is_empty() { String::new() } else { format!("sizes = {:?}\n", game.sizes) };
    let fields = [
        ("game_path", toml::Value::from(game_from(name, game)).to_string()),
        ("game", game.to_string()),
        ("title", toml::Value::from(game.title).to_string()),
        ("games", game.games_per_trial.to_string()),
        ("parts", parts.join(", ")),
        ("terms", terms.collect::<Vec<_>>().join("\n")),
        ("seat", game.seats[0].into()),
        ("part_size", part_size),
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

/// What names the game in the course file at `file`, whose paths start from its folder.
fn game_from(file: &Path, game: GameRef) -> String {
    let Some(path) = game.path().map(files::full_path) else { return game.to_string() };
    let inner = path.strip_prefix(files::full_path(file).with_file_name("")).unwrap_or(&path);
    if inner.as_os_str().is_empty() { ".".into() } else { inner.to_string_lossy().into() }
}
