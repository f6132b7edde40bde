//! The API's simulator plays the host's games.

use joust::arena::Entry;
use joust::games::mineopoly::{MineMatch, Mineopoly};
use joust::model::{Game, Record, Seat, Seed};
use joust_plugin_api::mineopoly::{
    Action, Color, Item, Point, Resource, Scenario, Simulator, Tile,
};
use joust_strategies::mineopoly::{Champion, Random};
use proptest::prelude::*;

use crate::seeded;

/// `champion` listens to notices, and `random` uses its generator, autominers and an empty battery.
fn hosted(size: i32, seed: i64) -> Record {
    let entries = ["champion", "random"].map(|id| Entry::house(&Mineopoly, id).unwrap());
    let [mut red, mut blue] =
        entries.each_ref().map(|entry| entry.player(Mineopoly.description().limits));
    let start = Mineopoly::start(Seed(seed), size).unwrap();
    joust::referee::play(&start, [&mut *red, &mut *blue], false).unwrap()
}

fn actions(record: &Record) -> Vec<Action> {
    record.actions.iter().map(|&code| Action::ALL[code as usize]).collect()
}

#[test]
fn a_whole_game_ends_as_the_hosts_does() {
    for (size, seed) in [(10, -1), (14, 1), (20, 2)] {
        let record = hosted(size, seed);
        let mut game = Simulator::new(size, seed);
        let winner = game.play(&mut Champion::default(), &mut Random::default());
        assert_eq!((winner, record.outcome.winner), (Some(Color::Red), Some(Seat::First)));
        assert_eq!(
            game.to_string(),
            record.game_at(None).downcast::<MineMatch>().unwrap().simulator().to_string()
        );

        let end = game.to_string();
        game.step(Action::MoveUp);
        assert_eq!((game.to_act(), game.to_string()), (None, end));
    }
}

#[test]
fn a_game_goes_on_from_its_text_as_it_would_have() {
    let record = hosted(20, 3);
    let (mut whole, mut reread) = (Simulator::new(20, 3), Simulator::new(20, 3));
    for action in actions(&record) {
        whole.step(action);
        reread.step(action);
        reread = reread.to_string().parse().unwrap();
    }
    assert_eq!(reread.to_string(), whole.to_string());
    assert_eq!(Color::ALL.map(|color| reread.score(color)), record.outcome.scores);
}

#[test]
fn a_view_and_what_it_hides_give_the_next_step() {
    let mut game = Simulator::new(14, 4);
    let mut compared = 0;
    // The autominers' work is hidden too, and is over by then.
    for action in actions(&hosted(14, 4)) {
        let color = game.to_act().unwrap();
        let (view, other) = (game.view(color), game.view(color.opponent()));
        let mut guess = Simulator::from_view(&view).with_charge(color.opponent(), other.charge());
        for item in Item::ALL {
            guess = guess.with_load(color.opponent(), item, other.inventory().count(item));
        }
        let is_known = game.turn() > 20 && view.charge() > 0 && action != Action::Mine;
        guess.step(action);
        game.step(action);
        if is_known {
            let seen = |game: &Simulator| Color::ALL.map(|color| game.view(color).to_string());
            assert_eq!((seen(&guess), guess.to_act()), (seen(&game), game.to_act()));
            compared += 1;
        }
    }
    assert!(compared > 100);
}

#[test]
fn hits_can_be_given_and_a_robot_can_step_alone() {
    let at = Point::new(5, 5);
    let scenario =
        Scenario::new(10).color(Color::Blue).position(at).tile(at, Tile::Ore(Resource::Diamond));
    for hits in 0..3 {
        let mut game = scenario.simulator().with_hits(at, hits);
        while game.view(Color::Blue).gem_at(at).is_none() {
            game.step_alone(Color::Blue, Action::Mine);
            assert_eq!(game.to_act(), Some(Color::Blue));
        }
        assert_eq!(game.turn(), 3 - hits);
    }
}

#[test]
fn a_view_prints_as_a_board() {
    let scenario = Scenario::new(10)
        .tile(Point::new(0, 9), Tile::Ore(Resource::Emerald))
        .gem(Point::new(1, 9), Resource::Ruby)
        .autominer(Point::new(2, 9))
        .carrying(Resource::Diamond, 2);
    let text = scenario.view().to_string();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(
        lines[..8],
        [
            "turn: 0",
            "seen by: red",
            "prices: diamond 150, emerald 100, ruby 50",
            "red @: score 0, charge 80, carries 2 d, 0 e, 0 r, 0 A",
            "blue &: score 0",
            "  9: e  *r A  .  .  .  .  .  .  .",
            "  8: .  .  .  .  .  .  .  .  .  .",
            "  7: .  .  R@ .  .  .  .  B& .  .",
        ]
    );
    assert_eq!(lines.last(), Some(&"  x: 0  1  2  3  4  5  6  7  8  9"));
}

#[test]
fn what_is_wrong_with_a_text_is_named() {
    let text = Simulator::new(10, 1).to_string();
    assert!(text.replace('\n', "\r\n    ").parse::<Simulator>().is_ok());
    for (good, bad, cause) in [
        ("turn: 0", "turn: 1001", "the turn must be 0 to 1000"),
        ("turn: 0", "", "there is no line \"turn\""),
        ("charge 80", "charge 81", "a charge must be 0 to 80"),
        ("0 d, 0 e", "3 d, 3 e", "what a robot carries"),
        ("R@", "R", "the board needs one @"),
        ("R@", "R@ .", "row 7 has 11 tiles"),
        ("R@", "R1@", "\"R1@\" at (2, 7) is no tile"),
    ] {
        let error = text.replace(good, bad).parse::<Simulator>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_text_panics_the_reader_or_the_game(changes in prop::collection::vec((0..600_usize, "[-0-9derA*@&: \n]"), 1..4)) {
        let mut text = Simulator::new(10, 1).to_string();
        for (at, symbol) in changes {
            let at = at % text.len();
            text.replace_range(at..=at, &symbol);
        }
        if let Ok(mut game) = text.parse::<Simulator>() {
            game.play(&mut Random::default(), &mut Random::default());
            prop_assert_eq!(game.to_act(), None);
        }
    }
}
