//! The page that shows a knockout to a lecture hall, and a game of each of its matches.

use std::path::Path;

use askama::Template;
use serde::Serialize;

use super::film::script_json;
use super::privacy::Names;
use super::{INDEX, folder, replay};
use crate::model::{GameRef, Participant};
use crate::report::finals::{remark, rules};
use crate::store::finals::{Draw, Finalist};
use crate::store::{Aliases, Roster};
use crate::support::files::{FileError, InFile};
use crate::support::text::Label;
use crate::tournament::finals::{Bracket, Stage, Tie};

const REPLAYS: &str = "replays";
const STYLE: &str = include_str!("assets/bracket.css");
const SCRIPTS: [&str; 3] = [
    include_str!("assets/dom.js"),
    include_str!("assets/theatre.js"),
    include_str!("assets/bracket.js"),
];

/// No result is in the markup, so nothing shows one before the script does.
#[derive(Template)]
#[template(path = "bracket.html")]
struct BracketPage {
    title: String,
    rules: String,
    knockout: String,
}

/// What `bracket.js` reads.
#[derive(Serialize)]
struct Knockout {
    finalists: Vec<Contender>,
    stages: Vec<Column>,
}

#[derive(Serialize)]
struct Contender {
    name: Label,
    /// Its id, where that is not its name.
    id: Option<Label>,
}

#[derive(Serialize)]
struct Column {
    title: String,
    ties: Vec<Card>,
}

#[derive(Serialize)]
struct Card {
    sides: Vec<usize>,
    winner: usize,
    /// A bye has none.
    result: Option<Score>,
}

#[derive(Serialize)]
struct Score {
    points: [f64; 2],
    remark: &'static str,
    replay: String,
}

/// Writes the bracket into `folder`, in place of any that is there.
pub fn write_bracket(
    game: GameRef,
    folder: &Path,
    draw: &Draw,
    bracket: Bracket,
    roster: &Roster,
    aliases: Option<&Aliases>,
) -> Result<(), FileError> {
    let names = Names { roster, aliases };
    let mut pages = folder::Pages::new();
    let mut stages = Vec::new();
    for (stage, ties) in bracket.stages {
        let mut cards = Vec::new();
        for tie in ties {
            let played = match tie {
                Tie::Bye(winner) => {
                    cards.push(Card { sides: vec![winner], winner, result: None });
                    continue;
                }
                Tie::Played(played) => played,
            };
            let link = format!("{REPLAYS}/{}.html", played.name());
            let (points, remark) = (played.points(), remark(played.decision()));
            let result = Some(Score { points, remark, replay: link.clone() });
            cards.push(Card { sides: played.sides.into(), winner: played.winner(), result });
            if let Some(game) = played.into_highlight() {
                // The way back shows this match, which the watcher has seen, and none after it.
                let home = format!("../{INDEX}#shown={}", pages.len() + 1);
                let page = replay::render(&names.public(game), Some(&home));
                pages.insert(link, page.in_file(folder)?);
            }
        }
        stages.push(Column { title: heading(stage), ties: cards });
    }
    let finalists = draw.finalists.iter().map(|finalist| contender(finalist, names)).collect();
    let knockout = script_json(&Knockout { finalists, stages }).in_file(folder)?;
    let title = format!("{} · Finals", roster.title.as_deref().unwrap_or(game.title));
    let page = BracketPage { title, rules: rules(draw), knockout };
    pages.insert(INDEX.into(), page.render().in_file(folder)?);
    for other in folder::publish(folder, &pages, &[REPLAYS])? {
        if aliases.is_some() {
            log::warn!("{} is no part of the bracket, and may name students", other.display());
        }
    }
    Ok(())
}

fn contender(Finalist { profile, .. }: &Finalist, names: Names) -> Contender {
    let Participant { entry, name, .. } = names.participant(&profile.entry);
    Contender { id: Some(entry.as_name()).filter(|id| !id.eq_ignore_ascii_case(&name)), name }
}

fn heading(stage: Stage) -> String {
    let plural = if matches!(stage.places, 4 | 8) { "s" } else { "" };
    format!("{stage}{plural}")
}
