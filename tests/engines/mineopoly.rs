use joust::games::mineopoly::{MineMatch, Mineopoly, course_file};
use joust::model::{Game, Match, Participant, RawRecord, Record, Seat, Seed, Start};
use joust::referee::Scripted;
use joust_plugin_api::mineopoly::{
    JavaRandom, MinePlayerStrategy, Point, Resource, Scenario, Setup, rules,
};
use joust_strategies::mineopoly::Random;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{list, reference, seeded};

fn seed(line: &Value) -> i64 {
    line["seed"].as_str().unwrap().parse().unwrap()
}

fn state(game: &dyn Match) -> Value {
    serde_json::to_value(game.state()).unwrap()
}

#[test]
fn worlds_match_the_course() {
    for world in reference("mineopoly/worlds.jsonl") {
        let start =
            Mineopoly::start(Seed(seed(&world)), world["size"].as_i64().unwrap() as i32).unwrap();
        assert_eq!(state(&*start.new_match())["tiles"], world["tiles"], "{start:?}");
    }
}

#[test]
fn games_and_traces_match_the_course() {
    for game in [reference("mineopoly/games.jsonl"), reference("mineopoly/trace.jsonl")].concat() {
        let record = course_file::read(game["replay"].as_str().unwrap()).unwrap().record;
        let (end, along_the_way) = list(&game["states"]).split_last().unwrap();
        for expected in along_the_way {
            let turn = expected["turn"].as_u64().unwrap() as u32;
            assert_eq!(
                state(&*record.game_at(Some(turn))),
                *expected,
                "{} at turn {turn}",
                game["name"]
            );
        }
        assert_eq!(state(&*record.game_at(None)), *end, "{}", game["name"]);
        assert_eq!(
            json!(
                record
                    .outcome
                    .fault
                    .as_ref()
                    .map(|fault| Mineopoly.description().seats[fault.seat])
            ),
            game["forfeit"]
        );
        assert_eq!(
            course_file::read(&course_file::write(&record)).unwrap().record.outcome,
            record.outcome
        );
    }
}

#[test]
fn random_numbers_and_the_random_strategy_match_the_course() {
    for line in reference("mineopoly/random.jsonl") {
        let first = |field: &str, mut draw: Box<dyn FnMut(&mut JavaRandom) -> f64>| {
            let mut rng = JavaRandom::new(seed(&line));
            for expected in list(&line[field]) {
                assert!(
                    (draw(&mut rng) - expected.as_f64().unwrap()).abs() < 1e-15,
                    "{field} of {}",
                    line["seed"]
                );
            }
        };
        if line["kind"] == "java-random" {
            first("nextInt8", Box::new(|rng| rng.next_int(8).into()));
            first("nextInt3", Box::new(|rng| rng.next_int(3).into()));
            first("nextFloat", Box::new(|rng| rng.next_float().into()));
            first("nextDouble", Box::new(JavaRandom::next_double));
        } else {
            let (mut strategy, board) = (Random::default(), Scenario::new(14));
            strategy.initialize(
                Setup::new(JavaRandom::new(seed(&line)), rules::DEFAULT_BUDGET),
                &board.view(),
            );
            first("actions", Box::new(move |_| strategy.turn_action(&board.view()).code().into()));
        }
    }
}

/// How many of each gem and of the autominers exist: as ore, on the ground, or carried.
fn goods(game: &MineMatch) -> [i32; 4] {
    let grid = game.grid();
    let mut goods = [0, 1, 2, 3]
        .map(|item| Seat::BOTH.iter().map(|&seat| game.robot(seat).inventory[item]).sum());
    for at in grid.points() {
        grid.tile(at)
            .ore()
            .into_iter()
            .chain(grid.gem(at))
            .for_each(|resource| goods[resource as usize] += 1);
        goods[3] += i32::from(grid.has_autominer(at));
    }
    goods
}

/// Actions that mine and pick up often enough to fill inventories and to sell.
fn actions() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(prop_oneof![3 => 0..4_u32, 2 => 4..6_u32, 1 => 6..9_u32], 1000)
}

fn play(start: &Start, actions: [Vec<u32>; 2]) -> Record {
    let [mut red, mut blue] = actions
        .map(|codes| Scripted::new(Participant::default(), codes, Mineopoly.description().pass));
    joust::referee::play(start, [&mut red, &mut blue], false).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn goods_leave_the_game_only_by_sale(seed: i64, size in 10..16, red in actions(), blue in actions()) {
        let record = play(&Mineopoly::start(Seed(seed), size).unwrap(), [red, blue]);
        let mut playback = record.playback();
        let mut before = playback.game().downcast::<MineMatch>().unwrap().clone();
        let mut held = goods(&before);
        while let Some(ply) = playback.next() {
            let after = playback.game().downcast::<MineMatch>().unwrap();
            let left = goods(after);
            let sold = Resource::ALL.map(|gem| held[gem as usize] - left[gem as usize]);
            let earned: i32 = sold.iter().zip(before.prices()).map(|(count, price)| count * price).sum();
            prop_assert!(sold.iter().all(|&count| count >= 0));
            prop_assert_eq!(after.robot(ply.seat).score - before.robot(ply.seat).score, earned);
            prop_assert_eq!(left[3], 2);

            let (own, other) = (after.robot(ply.seat), after.robot(ply.seat.other()));
            prop_assert!(own.position != other.position && after.grid().contains(own.position));
            prop_assert!((0..=80).contains(&own.charge) && own.inventory.iter().sum::<i32>() <= 5);
            (before, held) = (after.clone(), left);
        }
    }

    #[test]
    fn a_stored_game_reproduces_itself(seed: i64, size in 10..40, red in actions(), blue in actions()) {
        let record = play(&Mineopoly::start(Seed(seed), size).unwrap(), [red, blue]);
        let own: RawRecord = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
        for copy in [own.check(&Mineopoly).unwrap(), course_file::read(&course_file::write(&record)).unwrap().record] {
            prop_assert_eq!(copy.verify(), Ok(()));
            prop_assert_eq!(&copy.outcome, &record.outcome);
            prop_assert_eq!(state(&*copy.game_at(None)), state(&*record.game_at(None)));
        }
    }

    #[test]
    fn steps_reach_any_goal_around_a_robot_that_stands_still(x in 0..10, y in 0..10, goal_x in 0..10, goal_y in 0..10) {
        let (start, goal) = (Point::new(x, y), Point::new(goal_x, goal_y));
        for other in (0..100).map(|index| Point::new(index % 10, index / 10)).filter(|&other| other != start && other != goal) {
            let mut here = start;
            for _ in 0..start.distance(goal) + 2 {
                let step = Scenario::new(10).position(here).opponent_position(other).view().step_toward(goal);
                here = step.map_or(here, |direction| here.step(direction));
                prop_assert_ne!(here, other);
            }
            prop_assert_eq!(here, goal);
        }
    }
}
