//! The `[[part]]` tables, with which a course writes its own test.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::assessment::part::Part;
use crate::assessment::policy::{Policy, Setting, Terms};
use crate::model::{Board, GameRef, Seat, Seed};
use crate::support::decimal::Decimal;
use crate::support::text::Label;

const MOST_PARTS: usize = 100;

/// One table, as it was written.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct PartKeys {
    name: Option<String>,
    opponent: String,
    seat: Option<String>,
    size: Option<i32>,
    win_rate: Option<Decimal>,
    pass_rate: Option<Decimal>,
    target: Option<i32>,
    points: Decimal,
}

/// The test that the tables describe, or what is wrong with one. Paths start from `folder`.
pub(super) fn policy(game: GameRef, tables: &[PartKeys], folder: &Path) -> Result<Policy, String> {
    if tables.len() > MOST_PARTS {
        return Err(format!("a test has at most {MOST_PARTS} parts, not {}", tables.len()));
    }
    let mut parts: Vec<(Part, Terms)> = Vec::new();
    for (keys, number) in tables.iter().zip(1..) {
        let wrong = |why| format!("[[part]] number {number}: {why}");
        let (part, terms) = keys.checked(game, folder).map_err(wrong)?;
        // Names become columns, which a gradebook knows in any case and with any spaces.
        let column = |part: &Part| part.name.to_lowercase().replace([' ', '-'], "_");
        if parts.iter().any(|(other, _)| column(other) == column(&part)) {
            return Err(wrong(format!("another is called \"{}\"; give each a name", part.name)));
        }
        parts.push((part, terms));
    }
    Ok(Policy::own(parts))
}

impl PartKeys {
    fn checked(&self, game: GameRef, folder: &Path) -> Result<(Part, Terms), String> {
        let board = Board { size: self.size, position: None };
        let size = game.chosen_start(Seed(0), board).map_err(|why| format!("size: {why}"))?.size();
        let (setting, rate, target) = match (self.win_rate, self.pass_rate, self.target) {
            (Some(rate), None, None) => (Setting::WinRate, rate, None),
            (None, Some(rate), _) => (Setting::PassRate, rate, Some(self.target(game, size)?)),
            (Some(_), None, Some(_)) => return Err("a target goes with a pass_rate".into()),
            _ => return Err("give either a win_rate, or a pass_rate for a target score".into()),
        };
        setting.check(rate).map_err(|why| format!("{}: {why}", setting.key()))?;
        if self.opponent.is_empty() {
            return Err("opponent: name a built-in, a project or a library".into());
        }

        let name = Label::name(self.name.as_deref().unwrap_or_default());
        let (opponent, seat) = (self.opponent.clone(), self.seat(game)?);
        let mut part = Part { name, opponent, seat, size, target };
        let opponent =
            part.find_opponent(game, folder).map_err(|why| format!("opponent: {why}"))?;
        if part.name.is_empty() {
            part.name = Part::name_for(game, seat, &opponent.id, size);
        }
        Ok((part, Terms { rate, points: self.points }))
    }

    fn seat(&self, game: GameRef) -> Result<Seat, String> {
        let Some(name) = &self.seat else { return Ok(Seat::First) };
        let seat = Seat::BOTH.into_iter().find(|&seat| game.seats[seat].eq_ignore_ascii_case(name));
        seat.ok_or_else(|| {
            let [first, second] = game.seats;
            format!("seat: write \"{first}\" or \"{second}\", and for both seats two parts")
        })
    }

    /// The target that is given, or else that of the game's own test on this size.
    fn target(&self, game: GameRef, size: Option<i32>) -> Result<i32, &'static str> {
        let mut usual = game.trials.iter().filter(|trial| trial.size == size);
        let target = self.target.or_else(|| usual.find_map(|trial| trial.target));
        target.ok_or("pass_rate: give the score to reach as target, or count wins with win_rate")
    }
}
