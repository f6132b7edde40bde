use joust::games::musketeers::{Musketeers, MusketeersMatch, move_code};
use joust::model::{Match, Participant, RawRecord, Seed};
use joust::referee::{Referee, Scripted};
use joust_plugin_api::musketeers::{CellSet, Move, Position};
use proptest::prelude::*;
use serde_json::json;

use crate::{reference, seeded};

fn position(game: &dyn Match) -> Position {
    game.downcast::<MusketeersMatch>().unwrap().position()
}

#[test]
fn move_lists_match_the_reference() {
    for line in reference("musketeers/positions.jsonl") {
        let position: Position = line["board"].as_str().unwrap().parse().unwrap();
        let sorted = |moves: &mut dyn Iterator<Item = Move>| {
            json!(moves.map(|m| m.to_string()).collect::<std::collections::BTreeSet<_>>())
        };
        let every_move = CellSet::ALL
            .iter()
            .flat_map(|from| CellSet::ALL.iter().map(move |to| Move { from, to }));
        assert_eq!(sorted(&mut position.legal_moves()), line["moves"]);
        assert_eq!(
            sorted(&mut every_move.filter(|&candidate| position.play(candidate).is_ok())),
            line["moves"]
        );
        assert_eq!(
            json!(position.winner().map(|side| side.to_string())),
            if line["over"] == true { line["winner"].clone() } else { json!(null) }
        );
        assert_eq!(position.to_string(), line["board"]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undo_restores_and_a_replay_reproduces(choices in prop::collection::vec((0..40_usize, 0..12_usize), 200)) {
        let mut referee = Referee::new(&Musketeers::start(Seed(0), Position::START));
        let mut history = vec![Position::START];
        let mut choices = choices.into_iter();
        while let Some(seat) = referee.to_act() {
            let (choice, undo) = choices.next().unwrap_or((0, 12));
            let before = position(referee.game());
            let chosen = before.legal_moves().cycle().nth(choice).unwrap();
            referee.step(seat, &mut Scripted::new(Participant::default(), vec![move_code(chosen)], None)).unwrap();
            let after = position(referee.game());
            prop_assert_eq!(after.musketeers().len(), 3);
            prop_assert_eq!(before.guards().len() - after.guards().len(), 1 - seat as usize);
            history.push(after);
            if undo < 3 {
                referee.undo(undo);
                history.truncate(history.len().saturating_sub(undo).max(1));
                prop_assert_eq!(Some(&position(referee.game())), history.last());
                prop_assert_eq!(referee.game().turns() as usize, history.len() - 1);
            }
        }
        let [mut first, mut second] = [(); 2].map(|()| Scripted::new(Participant::default(), vec![], None));
        let record = referee.conclude(&mut [&mut first, &mut second], false).unwrap();
        let copy: RawRecord = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
        let copy = copy.check(&Musketeers).unwrap();
        prop_assert_eq!(copy.verify(), Ok(()));
        for (turn, then) in (0..).zip(history) {
            prop_assert_eq!(position(&*copy.game_at(Some(turn))), then);
        }
    }
}
