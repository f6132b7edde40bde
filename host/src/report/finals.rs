//! The result of a knockout, as text and as JSON.

use std::fmt::{self, Display};
use std::path::Path;

use serde::Serialize;

use super::table;
use crate::model::{Commit, EntryId, GameRef, Revision, Seed};
use crate::store::finals::{Draw, FinalsFolder};
use crate::support::text::{Label, counted};
use crate::tournament::finals::{Bracket, Decision, Match, TIE_BREAKS, Tie};

/// Who won what.
#[derive(Serialize)]
pub struct FinalsReport<'a> {
    game: GameRef,
    seed: Seed,
    winner: &'a EntryId,
    finalists: Vec<FinalistRow<'a>>,
    matches: Vec<MatchRow<'a>>,
    /// How many games this command played.
    played: usize,
    page: Label,
    #[serde(skip)]
    rules: String,
}

#[derive(Serialize)]
struct FinalistRow<'a> {
    seeding: usize,
    rank: usize,
    entry: &'a EntryId,
    name: &'a Label,
    revision: &'a Revision,
    commit: Option<&'a Commit>,
    bye: bool,
}

#[derive(Serialize)]
struct MatchRow<'a> {
    stage: String,
    entries: [&'a EntryId; 2],
    points: [f64; 2],
    winner: &'a EntryId,
    decided_by: Decision,
    forfeits: [usize; 2],
    games: Vec<Label>,
}

/// How a match is played and decided, in two sentences.
pub fn rules(draw: &Draw) -> String {
    let boards = draw.stages.first().map_or(0, |stage| stage.starts.len());
    format!(
        "A match is {} from both seats. If it is level, up to {TIE_BREAKS} more are played one at a \
         time, and then the better seed goes through.",
        counted(boards, "fresh board")
    )
}

/// What there is to say of how a match was decided, beside its points.
pub fn remark(decision: Decision) -> &'static str {
    match decision {
        Decision::Points => "",
        Decision::TieBreak => "after a tie-break",
        Decision::Seeding => "as the better seed",
    }
}

impl<'a> FinalsReport<'a> {
    /// The report of finals that are stored in `folder`, and shown on `page`.
    pub fn new(
        draw: &'a Draw,
        bracket: &Bracket,
        folder: &FinalsFolder,
        page: &Path,
        played: usize,
    ) -> Self {
        let id = |finalist: usize| &draw.finalists[finalist].profile.entry;
        let ties = || bracket.stages.iter().flat_map(|(_, ties)| ties);
        let finalists = draw.finalists.iter().enumerate().map(|(index, finalist)| FinalistRow {
            seeding: index + 1,
            rank: finalist.rank,
            entry: &finalist.profile.entry,
            name: &finalist.profile.name,
            revision: &finalist.profile.revision,
            commit: finalist.profile.commit.as_ref(),
            bye: ties().any(|tie| matches!(tie, Tie::Bye(lucky) if *lucky == index)),
        });
        let matches = bracket.matches().map(|played| MatchRow {
            stage: played.stage.to_string(),
            entries: played.sides.map(id),
            points: played.points(),
            winner: id(played.winner()),
            decided_by: played.decision(),
            forfeits: played.sides.map(|finalist| forfeits(played, finalist)),
            games: (0..played.games.len())
                .map(|game| Label::of_path(&folder.game_path(&played.game_name(game))))
                .collect(),
        });
        Self {
            game: folder.game,
            seed: draw.seed,
            winner: id(bracket.winner),
            finalists: finalists.collect(),
            matches: matches.collect(),
            played,
            page: Label::of_path(page),
            rules: rules(draw),
        }
    }

    fn seeded(&self, id: &EntryId) -> String {
        let row = self.finalists.iter().find(|row| row.entry == id);
        format!("{id} ({})", row.map_or(0, |row| row.seeding))
    }
}

fn forfeits(played: &Match, finalist: usize) -> usize {
    let games = played.games.iter().enumerate();
    let losers = games
        .filter_map(|(index, game)| Some(played.seated(index)[game.outcome.fault.as_ref()?.seat]));
    losers.filter(|&loser| loser == finalist).count()
}

impl Display for FinalsReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = counted(self.finalists.len(), "entry");
        writeln!(
            f,
            "Finals of {entries}, seed {}: played {}",
            self.seed,
            counted(self.played, "game")
        )?;
        writeln!(f, "{}\n", self.rules)?;
        let rows = self.matches.iter().map(|row| {
            let (winner, loser) = if row.entries[0] == row.winner { (0, 1) } else { (1, 0) };
            let forfeits = [winner, loser].into_iter().filter(|&side| row.forfeits[side] > 0);
            let forfeits = forfeits.map(|side| {
                format!("{} forfeited {}", row.entries[side], counted(row.forfeits[side], "game"))
            });
            let mut notes: Vec<_> =
                [remark(row.decided_by).into()].into_iter().chain(forfeits).collect();
            notes.retain(|note| !note.is_empty());
            vec![
                row.stage.clone(),
                self.seeded(row.entries[winner]),
                self.seeded(row.entries[loser]),
                format!("{} to {}", row.points[winner], row.points[loser]),
                notes.join("; "),
            ]
        });
        let header = ["Stage", "Winner (seed)", "Loser (seed)", "Points", ""];
        writeln!(f, "{}", table(header, rows, &[0, 1, 2, 3, 4]))?;
        let byes = self.finalists.iter().filter(|row| row.bye).map(|row| &**row.entry);
        let byes: Vec<_> = byes.collect();
        if !byes.is_empty() {
            writeln!(f, "Byes: {}", byes.join(", "))?;
        }
        writeln!(f, "Winner: {}", self.winner)?;
        writeln!(f, "The bracket, with its results hidden: {}", self.page)
    }
}
