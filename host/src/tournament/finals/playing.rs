//! Takes a knockout from its draw to its winner, and plays only the games that are not stored.

use super::bracket::first_places;
use super::{Bracket, Field, Match, Stage, Tie};
use crate::arena::{Next, Pairing, Sequence};
use crate::model::{Record, Start};
use crate::store::finals::{Boards, Draw, Finalist, FinalsFolder};
use crate::store::replay_file::Replay;
use crate::support::files::FileError;
use crate::tournament::RunError::{self, Refused};

/// Admits the finalists with these indices.
type Admit<'a, E> = &'a dyn Fn(&[usize]) -> Result<Field, E>;

/// A draw, and the folder in which its games are kept.
pub struct Knockout<'a> {
    draw: &'a Draw,
    folder: &'a FinalsFolder,
    is_stored: bool,
    /// It is made when the first game is missing, so finished finals need no entries.
    field: Option<Field>,
    /// How many games it has played.
    pub played: usize,
}

/// A game that is not stored.
struct Missing<'a> {
    name: String,
    start: &'a Start,
    seated: [usize; 2],
}

impl<'a> Knockout<'a> {
    /// Fails if the folder has a `stored` draw that is not this one.
    pub fn new(
        draw: &'a Draw,
        stored: Option<&Draw>,
        folder: &'a FinalsFolder,
    ) -> Result<Self, RunError> {
        if let Some(difference) = stored.and_then(|stored| difference(stored, draw)) {
            return Err(Refused(format!(
                "{}: the finals stored here have {difference}; for new finals, choose another --out",
                folder.draw_path().display()
            )));
        }
        Ok(Self { draw, folder, is_stored: stored.is_some(), field: None, played: 0 })
    }

    /// Plays to the end, and calls `on_stage` after each stage with how many matches it had.
    pub fn play<E: From<RunError>>(
        &mut self,
        admit: Admit<E>,
        on_stage: impl Fn(usize),
    ) -> Result<Bracket, E> {
        let mut places = first_places(self.draw.finalists.len());
        let mut stages = Vec::new();
        for boards in &self.draw.stages {
            let stage = Stage { places: places.len() };
            let mut ties = Vec::new();
            for (number, tie) in (1..).zip(places.chunks(2)) {
                if let [Some(upper), Some(lower)] = *tie {
                    ties.push(Tie::Played(Match::new(stage, number, [upper, lower], boards)));
                } else {
                    ties.extend(tie[0].map(Tie::Bye));
                }
            }
            loop {
                let missing = self.load(&mut ties, boards).map_err(RunError::from)?;
                if missing.is_empty() {
                    break;
                }
                let field = match self.field.take() {
                    Some(field) => field,
                    None => admit(&places.iter().flatten().copied().collect::<Vec<_>>())?,
                };
                self.play_games(&field, &missing)?;
                self.field = Some(field);
            }
            on_stage(ties.iter().filter(|tie| matches!(tie, Tie::Played(_))).count());
            let goes_through = |tie: &Tie| match tie {
                Tie::Bye(finalist) => Some(*finalist),
                Tie::Played(played) => Some(played.winner()),
            };
            places = ties.iter().map(goes_through).collect();
            stages.push((stage, ties));
        }
        Ok(Bracket { stages, winner: places[0].unwrap_or_default() })
    }

    /// Takes each match as far as the stored games go, and lists the games that it then waits for.
    fn load(&self, ties: &mut [Tie], boards: &'a Boards) -> Result<Vec<Missing<'a>>, FileError> {
        let mut missing = Vec::new();
        for tie in ties {
            let Tie::Played(current) = tie else { continue };
            while let starts @ [_, ..] = current.next_starts(boards) {
                let (mut found, first) = (Vec::new(), current.games.len());
                for (index, start) in (first..).zip(starts.iter().flat_map(|start| [start; 2])) {
                    let (name, seated) = (current.game_name(index), current.seated(index));
                    let game = Missing { name, start, seated };
                    match self.stored(&game)? {
                        Some(record) => found.push(record),
                        None => missing.push(game),
                    }
                }
                if found.len() < 2 * starts.len() {
                    break;
                }
                current.games.extend(found);
            }
        }
        Ok(missing)
    }

    fn stored(&self, game: &Missing) -> Result<Option<Record>, FileError> {
        let Some(record) = self.folder.record(&game.name)? else { return Ok(None) };
        let ids = game.seated.map(|finalist| &self.draw.finalists[finalist].profile.entry);
        if record.start != *game.start || record.players.each_ref().map(|who| &who.entry) != ids {
            let cause = format!(
                "this is not the game of {} against {} that belongs here; delete it to have that played",
                ids[0], ids[1]
            );
            return Err(FileError::new(&self.folder.game_path(&game.name), cause));
        }
        Ok(Some(record))
    }

    fn play_games(&mut self, field: &Field, games: &[Missing]) -> Result<(), RunError> {
        if !self.is_stored {
            self.folder.save_draw(self.draw)?;
            self.is_stored = true;
        }
        let pairing = |nth: usize| {
            let [first, second] = games[nth].seated.map(|finalist| field.entry(finalist));
            Ok(Pairing { start: games[nth].start.clone(), entries: [first?, second?] })
        };
        let (folder, limits) = (self.folder, self.draw.limits);
        field.arena.play_all(Sequence::AsFinished, games.len(), pairing, |nth, record| {
            folder.save_game(&games[nth].name, &Replay::new(record, limits))?;
            Ok::<_, RunError>(Next::Continue)
        })?;
        self.played += games.len();
        Ok(())
    }
}

/// The first thing that `stored` has and `asked` has not.
fn difference(stored: &Draw, asked: &Draw) -> Option<String> {
    let facts = |draw: &Draw| {
        let place = |(seed, Finalist { rank, profile }): (usize, &Finalist)| {
            format!(
                "{} at revision {} as seed {seed} (rank {rank})",
                profile.entry, profile.revision
            )
        };
        let mut facts = vec![
            format!("--seed {}", draw.seed),
            format!("--top {}", draw.top),
            format!("--rounds {}", draw.rounds),
            format!("limits of {}", draw.limits),
        ];
        facts.extend((1..).zip(&draw.finalists).map(place));
        facts.push(format!("no seed {}", draw.finalists.len() + 1));
        facts
    };
    let mut pairs = facts(stored).into_iter().zip(facts(asked));
    if let Some((stored, asked)) = pairs.find(|(stored, asked)| stored != asked) {
        return Some(format!("{stored}, not {asked}"));
    }
    let boards = |draw: &'_ Draw| -> Vec<_> {
        draw.stages.iter().map(|stage| (stage.starts.clone(), stage.tie_breaks.clone())).collect()
    };
    (boards(stored) != boards(asked)).then(|| "other boards than this run leaves them".into())
}
