//! The bundled players keep their promises, on fewer games than `table.rs` plays.

mod hauler;
mod musketeers;
mod series;
mod situations;
mod sparring;

use joust::games::mineopoly::Mineopoly;
use joust::model::Seed;
use joust::referee;
use joust_plugin_api::mineopoly::rules;
use joust_strategies::mineopoly::BUILTINS;

use self::hauler::HAULERS;
use self::series::{SIZES, Series, builtin, held_out, play, player};
use self::sparring::PARTNERS;

#[test]
fn miner_meets_the_assignment() {
    for size in SIZES {
        let series = Series::play(builtin("miner"), builtin("random"), size, held_out(1000));
        assert!(series.reached >= 990, "size {size}: {series:?}");
    }
}

#[test]
fn blocker_holds_a_seller_that_insists_on_one_market_to_nothing() {
    for size in SIZES {
        let series = Series::play(builtin("blocker"), builtin("miner"), size, held_out(400));
        assert!(series.percent(series.shutouts) >= 80.0, "size {size}: {series:?}");
    }
}

#[test]
fn sprinter_is_as_fast_as_the_fastest_real_entry() {
    let [(_, sprinter), ..] = PARTNERS;
    for (size, real_turns) in SIZES.into_iter().zip([125.0, 235.0, 424.0, 676.0]) {
        let turns = Series::play(sprinter, builtin("random"), size, held_out(300)).mean_turns();
        assert!((turns / real_turns - 1.0).abs() <= 0.05, "size {size}: {turns} turns");
    }
}

#[test]
fn champion_always_reaches_the_target_and_quickly() {
    for (size, most_turns) in SIZES.into_iter().zip([106.0, 200.0, 360.0, 575.0]) {
        let series = Series::play(builtin("champion"), builtin("random"), size, held_out(50));
        assert_eq!(series.reached, series.games, "size {size}");
        assert!(series.mean_turns() <= most_turns, "size {size}: {series:?}");
    }
}

#[test]
fn champion_beats_every_opponent() {
    let bundled = ["miner", "blocker"].map(|id| (id, builtin(id)));
    let beats = |name, opponent| {
        // Luck counts most on the smallest board, so that one gets the most games.
        for (size, games) in SIZES.into_iter().zip([100, 20, 10, 10]) {
            let series = Series::play(builtin("champion"), opponent, size, held_out(games));
            assert!(series.percent(series.wins) >= 95.0, "{name} on size {size}: {series:?}");
        }
    };
    // This takes longer than all the other tests together, so it uses every core.
    std::thread::scope(|scope| {
        for (name, opponent) in bundled.into_iter().chain(PARTNERS) {
            scope.spawn(move || beats(name, opponent));
        }
    });
}

#[test]
fn an_autominer_saves_champion_next_to_nothing() {
    let turns = |table| Series::play(table, builtin("random"), 20, held_out(30)).mean_turns();
    let without = turns(builtin("champion"));
    for (name, hauler) in HAULERS {
        assert!(turns(hauler) > 0.98 * without, "{name}");
    }
}

#[test]
fn every_strategy_scores_on_boards_of_odd_and_extreme_sizes() {
    for size in [10, 11, 13, 47, 101, 256] {
        for id in ["miner", "blocker", "champion"] {
            let outcome = play([builtin(id), builtin("random")], size, 0).outcome;
            assert!(outcome.scores[0] > 0, "{id} on size {size}");
        }
    }
}

#[test]
fn no_strategy_fails_when_the_ore_runs_out() {
    for id in ["miner", "champion"] {
        let games = (0..60).map(|seed| play([builtin(id); 2], 10, seed).outcome);
        let ran_out = games.filter(|outcome| outcome.turns == rules::TURN_LIMIT as u32).count();
        assert!(ran_out > 0, "the ore outlasted every game of {id}");
    }
}

#[test]
fn a_strategy_that_is_kept_between_games_plays_like_a_fresh_one() {
    let blocker = builtin("blocker");
    for strategy in BUILTINS {
        let mut kept = player(strategy.table);
        for (size, seed) in [(26, 1), (14, 2), (20, 3)] {
            let start = Mineopoly::start(Seed(seed), size).expect("a valid size");
            let again = referee::play(&start, [&mut kept, &mut player(blocker)], true);
            let fresh = play([strategy.table, blocker], size, seed);
            let again = again.expect("a local game");
            assert_eq!(again.actions, fresh.actions, "{}", strategy.id);
        }
    }
}
