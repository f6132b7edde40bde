//! Who meets whom, and who goes through. A finalist is known here by its index in the draw.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use crate::model::{Record, Seat, Start};
use crate::store::finals::Boards;

/// Finals that have been played to the end.
#[derive(Debug)]
pub struct Bracket {
    /// Each stage with its ties from top to bottom. Two neighbours feed one tie of the next.
    pub stages: Vec<(Stage, Vec<Tie>)>,
    /// Who won the final.
    pub winner: usize,
}

impl Bracket {
    /// Every match, stage by stage.
    pub fn matches(&self) -> impl Iterator<Item = &Match> {
        self.stages.iter().flat_map(|(_, ties)| ties).filter_map(|tie| match tie {
            Tie::Bye(_) => None,
            Tie::Played(played) => Some(played),
        })
    }
}

/// One round of the knockout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// How many entries it has room for.
    pub places: usize,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.places {
            2 => f.write_str("final"),
            4 => f.write_str("semifinal"),
            8 => f.write_str("quarterfinal"),
            places => write!(f, "round of {places}"),
        }
    }
}

/// Two neighbouring places of a stage.
#[derive(Debug)]
pub enum Tie {
    /// This finalist had no opponent.
    Bye(usize),
    /// Both were taken.
    Played(Match),
}

/// What decided a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// The games that every match has.
    Points,
    /// The games that were added because it was level.
    TieBreak,
    /// It stayed level, so the better seed went through.
    Seeding,
}

/// The games between two finalists.
#[derive(Debug)]
pub struct Match {
    /// Its stage.
    pub stage: Stage,
    /// Its number in the stage, from 1 at the top. A bye takes a number too.
    pub number: usize,
    /// The upper finalist and the lower.
    pub sides: [usize; 2],
    /// Two for each start. The upper finalist has seat 0 in the first of them.
    pub games: Vec<Record>,
    /// How many games it has unless it is level.
    regular_games: usize,
}

impl Match {
    pub(super) fn new(stage: Stage, number: usize, sides: [usize; 2], boards: &Boards) -> Self {
        Self { stage, number, sides, games: Vec::new(), regular_games: 2 * boards.starts.len() }
    }

    /// What its files are called, such as `semifinal-2`. It gives nobody away.
    pub fn name(&self) -> String {
        match self.stage.places {
            2 => self.stage.to_string(),
            _ => format!("{}-{}", self.stage.to_string().replace(' ', "-"), self.number),
        }
    }

    /// What the game with this index is stored as.
    pub fn game_name(&self, game: usize) -> String {
        format!("{}-game-{}", self.name(), game + 1)
    }

    /// The finalist in each seat of the game with this index.
    pub fn seated(&self, game: usize) -> [usize; 2] {
        Self::upper_seat(game).arrange(self.sides[0], self.sides[1])
    }

    /// Each side's points: 1 for a win and a half for a draw.
    pub fn points(&self) -> [f64; 2] {
        self.half_points().map(|half_points| half_points as f64 / 2.0)
    }

    /// The finalist that goes through.
    pub fn winner(&self) -> usize {
        let [upper, lower] = self.half_points();
        match upper.cmp(&lower) {
            Ordering::Greater => self.sides[0],
            Ordering::Less => self.sides[1],
            Ordering::Equal => self.sides[0].min(self.sides[1]),
        }
    }

    /// What decided that.
    pub fn decision(&self) -> Decision {
        if self.is_level() {
            Decision::Seeding
        } else if self.games.len() > self.regular_games {
            Decision::TieBreak
        } else {
            Decision::Points
        }
    }

    /// The game to watch: the closest that the winner won, and if possible not by a forfeit.
    pub fn into_highlight(mut self) -> Option<Record> {
        let winner = self.winner();
        let dullness = |&(index, game): &(usize, &Record)| {
            let outcome = &game.outcome;
            let is_winners = outcome.winner.is_some_and(|seat| self.seated(index)[seat] == winner);
            let margin = outcome.scores[0].abs_diff(outcome.scores[1]);
            (!is_winners, outcome.fault.is_some(), margin, u32::MAX - outcome.turns)
        };
        let (index, _) = self.games.iter().enumerate().min_by_key(dullness)?;
        Some(self.games.swap_remove(index))
    }

    /// The starts of the games that it needs next, two for each. There are none once it is over.
    pub(super) fn next_starts<'a>(&self, boards: &'a Boards) -> &'a [Start] {
        match self.games.len().checked_sub(self.regular_games) {
            None => &boards.starts,
            Some(extra) if self.is_level() => {
                boards.tie_breaks.get(extra / 2..=extra / 2).unwrap_or_default()
            }
            Some(_) => &[],
        }
    }

    fn upper_seat(game: usize) -> Seat {
        Seat::BOTH[game % 2]
    }

    fn half_points(&self) -> [usize; 2] {
        let games = self.games.iter().enumerate();
        let upper = games.map(|(index, game)| game.outcome.half_points(Self::upper_seat(index)));
        let upper = upper.sum();
        [upper, 2 * self.games.len() - upper]
    }

    fn is_level(&self) -> bool {
        self.half_points()[0] == self.games.len()
    }
}

/// The places of the first stage from top to bottom. The best meets the worst, the best two can
/// meet only in the final, and the empty places face the best.
pub(super) fn first_places(finalists: usize) -> Vec<Option<usize>> {
    let mut places = vec![0];
    while places.len() < finalists {
        let worst = 2 * places.len() - 1;
        places = places.iter().flat_map(|&seed| [seed, worst - seed]).collect();
    }
    places.into_iter().map(|seed| (seed < finalists).then_some(seed)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_meet_last_and_get_the_byes() {
        assert_eq!(first_places(8), [0, 7, 3, 4, 1, 6, 2, 5].map(Some));
        let five = [Some(0), None, Some(3), Some(4), Some(1), None, Some(2), None];
        assert_eq!(first_places(5), five);
    }

    #[test]
    fn everybody_has_one_place_and_no_tie_is_empty() {
        for finalists in 2..=70 {
            let places = first_places(finalists);
            assert_eq!(places.len(), finalists.next_power_of_two());
            assert!(places.chunks(2).all(|tie| tie[0].is_some()));
            let mut seeds: Vec<_> = places.into_iter().flatten().collect();
            seeds.sort_unstable();
            assert!(seeds.into_iter().eq(0..finalists));
        }
    }
}
