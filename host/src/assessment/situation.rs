//! One decision of a saved game, as the starting point of an entry's own test.

use std::fmt::{self, Display};

use serde::Serialize;

use super::mistakes;
use crate::languages::Subject;
use crate::model::{Call, Code, Effort, GameRef, Precedent, Record, Seat, SourceLanguage};

/// A test that puts an entry where a seat was.
#[derive(Debug, Serialize)]
pub struct Situation {
    turn: u32,
    seat: Seat,
    language: SourceLanguage,
    test: String,
}

impl Situation {
    /// The test for what `seat` had to decide at `turn`, or why there was no such decision.
    ///
    /// The turn defaults to that of a forfeit, and the seat to the first that acts in the turn.
    /// The language defaults to that of the seat's entry.
    pub fn of(
        record: &Record,
        turn: Option<u32>,
        seat: Option<Seat>,
        language: Option<SourceLanguage>,
    ) -> Result<Self, String> {
        let game = record.game();
        let fault = record.outcome.fault.as_ref().filter(|it| it.call == game.calls.of(Call::Act));
        let (turn, seat) = match (turn, fault) {
            (Some(turn), _) => (turn, seat),
            (None, Some(fault)) => (fault.turn, seat.or(Some(fault.seat))),
            (None, None) => return Err("say where the test starts, with --turn T".into()),
        };
        let actions = record.playback().map(|ply| (ply.turn, ply.seat, Some(ply.code)));
        let decisions: Vec<_> =
            actions.chain(fault.map(|fault| (fault.turn, fault.seat, None))).collect();
        let find =
            |seat: &Seat| decisions.iter().position(|made| (made.0, made.1) == (turn, *seat));
        let index = match seat {
            Some(seat) => find(&seat),
            None => Seat::BOTH.iter().find_map(find),
        };
        let index = index.ok_or_else(|| no_decision(game, &decisions, turn))?;
        let (_, seat, action) = decisions[index];

        let mut playback = record.playback();
        playback.by_ref().take(index).for_each(drop);
        let mistake = mistakes::of_turn(record, turn, Effort::Full).and_then(|mut all| all.pop());
        let winning = mistake.map(|mistake| mistake.winning_moves).unwrap_or_default();
        let language = language.or(record.players[seat].language).unwrap_or_default();
        let subject = Subject::of(game, &record.players[seat], language);
        let precedent = Precedent { action, winning, language, player: subject.name.clone() };
        let body = playback.game().test_body(seat, &precedent);
        playback.game().check().map_err(|bug| bug.to_string())?;
        let body =
            body.ok_or_else(|| format!("{} cannot write a test; leave out --test", game.title))?;

        let [first, second] = record.players.each_ref().map(|player| &player.entry);
        let seed = record.start.seed().to_string().replace('-', "minus_");
        let name = format!("{}_at_turn_{turn}_of_seed_{seed}", game.seats[seat]);
        let test = subject.test(&name, &format!("From {first} v {second}."), &body);
        Ok(Self { turn, seat, language, test })
    }
}

fn no_decision(game: GameRef, decisions: &[(u32, Seat, Option<Code>)], turn: u32) -> String {
    match (decisions.iter().find(|made| made.0 == turn), decisions.last()) {
        (Some(&(_, seat, _)), _) => {
            format!("at turn {turn}, only seat {} ({}) acts", u8::from(seat), game.seats[seat])
        }
        (None, Some((last, ..))) => {
            format!("nobody acts at turn {turn}; the last to be played is turn {last}")
        }
        (None, None) => "nobody acts in this game".into(),
    }
}

impl Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.test)
    }
}
