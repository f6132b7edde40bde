//! Single decisions, on boards built by hand. Red's markets on size 14 are (3, 10) and (10, 3).

use joust_plugin_api::mineopoly::{
    Action, MinePlayerStrategy, Point, Resource, Scenario, Setup, Tile,
};
use joust_strategies::mineopoly::{Blocker, Champion, Miner};

/// What a fresh `S` does when it is shown `scenario` over and over.
fn actions<S: MinePlayerStrategy + Default>(scenario: &Scenario) -> impl Iterator<Item = Action> {
    let mut strategy = S::default();
    strategy.initialize(Setup::default(), &scenario.view());
    std::iter::repeat_with(move || strategy.turn_action(&scenario.view()))
}

fn action<S: MinePlayerStrategy + Default>(scenario: &Scenario) -> Action {
    actions::<S>(scenario).next().expect("the actions never end")
}

/// Two gems in hand, with the market three moves to the left and ore one move to the right.
fn between_market_and_ore() -> Scenario {
    Scenario::new(14)
        .position(Point::new(6, 10))
        .carrying(Resource::Ruby, 2)
        .price(Resource::Diamond, Resource::Diamond.top_price())
        .tile(Point::new(7, 10), Tile::Ore(Resource::Diamond))
        .scores(100, 100)
}

#[test]
fn miner_sells_a_part_load_once_no_ore_is_left() {
    let last_ore = between_market_and_ore();
    assert_eq!(action::<Miner>(&last_ore), Action::MoveRight);
    assert_eq!(action::<Miner>(&last_ore.tile(Point::new(7, 10), Tile::Empty)), Action::MoveLeft);
}

#[test]
fn blocker_and_champion_dash_to_market_before_the_turn_limit() {
    for (turn, expected) in [(500, Action::MoveRight), (994, Action::MoveLeft)] {
        let seam = (8..14).flat_map(|x| (11..14).map(move |y| Point::new(x, y)));
        let scenario = seam.fold(between_market_and_ore().turn(turn), |scenario, at| {
            scenario.tile(at, Tile::Ore(Resource::Diamond))
        });
        assert_eq!(action::<Blocker>(&scenario), expected, "turn {turn}");
        assert_eq!(action::<Champion>(&scenario), expected, "turn {turn}");
    }
}

#[test]
fn blocker_mines_only_once_the_opponent_has_scored() {
    let on_ore = between_market_and_ore().position(Point::new(7, 10));
    let on_ore = on_ore.opponent_position(Point::new(12, 12));
    assert_eq!(action::<Blocker>(&on_ore), Action::Mine);
    assert_eq!(action::<Blocker>(&on_ore.scores(100, 0)), Action::MoveRight);
}

#[test]
fn champion_gives_up_on_a_blocked_market() {
    let blocked = between_market_and_ore()
        .position(Point::new(4, 10))
        .carrying(Resource::Ruby, 5)
        .scores(5800, 0)
        .opponent_position(Point::new(3, 10));
    let actions: Vec<_> = actions::<Champion>(&blocked).take(6).collect();
    assert_eq!(actions[0], Action::MoveLeft);
    assert!(matches!(actions[5], Action::MoveRight | Action::MoveDown), "{actions:?}");
}

#[test]
fn champion_waits_beside_the_market_until_its_load_wins() {
    let beside = between_market_and_ore().position(Point::new(4, 10)).scores(5880 - 400, 0);
    for (price, expected) in [(197, Action::Nothing), (200, Action::MoveLeft)] {
        assert_eq!(action::<Champion>(&beside.clone().price(Resource::Ruby, price)), expected);
    }
}
