//! Picks the few games of each entry that the site shows.

use std::cmp::Reverse;

use crate::model::{Seat, Seed};
use crate::store::Roster;
use crate::tournament::{Results, Slot, Standing, Standings, Summary};

const LISTED_FORFEITS: usize = 10;

/// A game as one of its entries saw it.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub slot: Slot,
    pub game: Summary,
    pub seed: Seed,
    pub size: Option<i32>,
    pub seat: Seat,
    /// The opponent's row in the standings.
    pub opponent: usize,
    /// The opponent's place by points, from 0, among the ranked entries and the staff together.
    pub opponent_place: usize,
}

/// Where the entries of a roster are in the standings.
pub struct Rows {
    /// For each roster index, the row and the place by points.
    found: Vec<Option<(usize, usize)>>,
}

impl Rows {
    pub fn new(roster: &Roster, standings: &Standings) -> Self {
        let mut by_points: Vec<_> = standings.everyone().enumerate().collect();
        by_points.sort_by_key(|(_, standing)| Reverse(standing.tally.half_points()));
        let mut found = vec![None; roster.entries.len()];
        for (place, (row, standing)) in by_points.into_iter().enumerate() {
            found[standing.index] = Some((row, place));
        }
        Self { found }
    }

    /// The row of the entry with this roster index, unless it is disqualified.
    pub fn of(&self, entry: usize) -> Option<usize> {
        self.found[entry].map(|(row, _)| row)
    }

    /// An entry's games against those who have a row, in the order of the schedule.
    pub fn meetings(&self, results: &Results, entry: usize) -> impl Iterator<Item = Meeting> {
        let opponents = results.schedule.opponents(entry);
        let others = opponents.filter_map(|other| Some((other, self.found[other]?)));
        others.flat_map(move |(other, (opponent, opponent_place))| {
            results.games.of_pair([entry.min(other), entry.max(other)]).map(move |(slot, &game)| {
                let start = results.schedule.start(slot);
                let seat = if slot.seated()[0] == entry { Seat::First } else { Seat::Second };
                let (seed, size) = (start.seed(), start.size());
                Meeting { slot, game, seed, size, seat, opponent, opponent_place }
            })
        })
    }
}

impl Meeting {
    /// The entry's score, then the opponent's.
    pub fn scores(&self) -> [i32; 2] {
        [self.seat, self.seat.other()].map(|seat| self.game.scores[seat])
    }

    /// How it went for the entry, such as "Lost 30 to 60".
    pub fn outcome(&self) -> String {
        let verb = match self.game.winner {
            _ if self.is_own_forfeit() => return "Lost by forfeit".into(),
            Some(winner) if winner == self.seat => "Won",
            Some(_) => "Lost",
            None => "Drew",
        };
        let [own, other] = self.scores();
        format!("{verb} {own} to {other}")
    }

    pub fn is_lost(&self) -> bool {
        self.game.winner == Some(self.seat.other())
    }

    pub fn is_own_forfeit(&self) -> bool {
        self.game.fault.is_some_and(|(seat, _)| seat == self.seat)
    }
}

/// A reason to watch a game.
#[derive(Clone, Copy)]
pub enum Highlight {
    BestWin,
    Forfeit,
    ClosestGame,
    WorstLoss,
}

impl Highlight {
    /// The most wanted first.
    pub const ALL: [Self; 4] = [Self::BestWin, Self::Forfeit, Self::ClosestGame, Self::WorstLoss];

    pub fn title(self) -> &'static str {
        match self {
            Self::BestWin => "Best win",
            Self::Forfeit => "A forfeit",
            Self::ClosestGame => "Closest game",
            Self::WorstLoss => "Worst loss",
        }
    }

    /// How well a game fits, if it does at all. More is better.
    fn merit(self, meeting: &Meeting) -> Option<[i64; 3]> {
        let Summary { winner, fault, conceded, turns, .. } = meeting.game;
        let [own, other] = meeting.scores().map(i64::from);
        let (lead, turns, opponent) =
            (own - other, i64::from(turns), meeting.opponent_place as i64);
        let (fits, merit) = match self {
            Self::Forfeit => (meeting.is_own_forfeit() && !conceded, [0; 3]),
            _ if fault.is_some() => return None,
            Self::BestWin => (winner == Some(meeting.seat), [-opponent, lead, -turns]),
            // A game in which nobody scores is close, but dull.
            Self::ClosestGame => (own + other > 0, [-lead.abs(), turns, -opponent]),
            Self::WorstLoss => (meeting.is_lost(), [opponent, -lead, -turns]),
        };
        fits.then_some(merit)
    }
}

/// One entry's games on the site.
#[derive(Clone, Default)]
pub struct Selection {
    /// Its first forfeits.
    pub forfeits: Vec<Meeting>,
    best: [Option<([i64; 3], Meeting)>; Highlight::ALL.len()],
}

impl Selection {
    /// Chooses among the games that count in the standings.
    pub fn for_each_row(results: &Results, standings: &Standings) -> Vec<Self> {
        let rows = Rows::new(&results.schedule.roster, standings);
        let select = |standing: &Standing| {
            let mut selection = Self::default();
            rows.meetings(results, standing.index).for_each(|meeting| selection.consider(meeting));
            selection
        };
        standings.everyone().map(select).collect()
    }

    pub fn highlight(&self, highlight: Highlight) -> Option<&Meeting> {
        self.best[highlight as usize].as_ref().map(|(_, meeting)| meeting)
    }

    fn consider(&mut self, meeting: Meeting) {
        if meeting.is_own_forfeit() && self.forfeits.len() < LISTED_FORFEITS {
            self.forfeits.push(meeting);
        }
        for highlight in Highlight::ALL {
            let best = &mut self.best[highlight as usize];
            let merit = highlight.merit(&meeting);
            if merit > best.as_ref().map(|(merit, _)| *merit) {
                *best = merit.map(|merit| (merit, meeting));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::FaultKind;

    /// A game from the first seat, in which a score of -1 is a forfeit.
    fn meeting(opponent: usize, scores: [i32; 2]) -> Meeting {
        let seat_where = |test: &dyn Fn(Seat) -> bool| Seat::BOTH.into_iter().find(|&s| test(s));
        let game = Summary {
            offset: 0,
            scores,
            cpu_us: [0; 2],
            turns: 100,
            winner: seat_where(&|seat| scores[seat] > scores[seat.other()]),
            fault: seat_where(&|seat| scores[seat] == -1).map(|seat| (seat, FaultKind::Panic)),
            printed: [false; 2],
            conceded: false,
        };
        let slot = Slot { pair: [0, 1], number: 0 };
        Meeting {
            slot,
            game,
            seed: Seed(0),
            size: None,
            seat: Seat::First,
            opponent,
            opponent_place: opponent,
        }
    }

    #[test]
    fn each_highlight_gets_the_game_that_fits_it_best() {
        let mut selection = Selection::default();
        for (opponent, scores) in [
            (0, [90, -1]),
            (0, [10, 900]),
            (1, [50, 20]),
            (1, [80, 20]),
            (2, [0, 0]),
            (3, [41, 40]),
            (4, [30, 60]),
            (5, [-1, 7]),
            (6, [-1, 8]),
            (7, [900, 0]),
        ] {
            selection.consider(meeting(opponent, scores));
        }
        let chosen = Highlight::ALL.map(|kind| selection.highlight(kind).unwrap().scores());
        assert_eq!(chosen, [[80, 20], [-1, 7], [41, 40], [30, 60]]);
        assert_eq!(selection.forfeits.len(), 2);
    }
}
