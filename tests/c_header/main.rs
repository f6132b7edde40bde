//! The headers that C entries are built on say what the Rust API says.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod generator;

use std::fmt::Write;
use std::process::Command;
use std::{env, fs};

use joust_plugin_api::mineopoly::{Action, Color, JavaRandom, Point, Resource, Scenario, rules};
use joust_plugin_api::musketeers::{Position, Side};
use joust_tests::{Ran, Scratch, root};

#[test]
fn the_generated_header_is_current() {
    let path = root().join("host/src/languages/c/template/joust_abi.h");
    let generated = generator::header();
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == generated,
        "{} is stale: run `UPDATE_HEADER=1 cargo test --workspace --test c_header`",
        path.display()
    );
}

/// What `helpers.c` prints about a topic, which is the same as C and as C++.
fn from_c(topic: &str) -> String {
    let scratch = Scratch::default();
    let [c, cpp] = [("cc", "-xc", "-std=c11"), ("c++", "-xc++", "-std=c++11")].map(|language| {
        let (compiler, kind, standard) = language;
        Ran::from(
            Command::new(compiler)
                .current_dir(root())
                .args([kind, standard, "-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"])
                .args(["-Ihost/src/languages/c/template", "tests/c_header/helpers.c", "-o"])
                .arg(scratch.path("helpers")),
        )
        .exits(0);
        Ran::from(Command::new(scratch.path("helpers")).arg(topic)).exits(0).out
    });
    assert_eq!(c, cpp);
    c
}

#[test]
fn next_int_draws_what_java_does() {
    let mut rng = JavaRandom::new(42);
    let mut expected = String::new();
    // Nearly half of the draws for the last bound are rejected.
    for bound in [1, 8, 10, i32::MAX, (1 << 30) + 1].repeat(20) {
        writeln!(expected, "{}", rng.next_int(bound)).unwrap();
    }
    assert_eq!(from_c("draws"), expected);
}

#[test]
fn step_toward_takes_the_same_way() {
    let corner = || (0..16).map(|index| Point::new(index % 4, index / 4));
    let mut expected = String::new();
    for here in corner() {
        for other in corner().filter(|&other| other != here) {
            let scenario = Scenario::new(10).position(here).opponent_position(other);
            for goal in corner() {
                let step = scenario.view().step_toward(goal).map_or(Action::Nothing, Action::from);
                write!(expected, "{}", step.code()).unwrap();
            }
        }
    }
    assert_eq!(from_c("steps"), expected);
}

#[test]
fn markets_and_rechargers_are_in_the_same_places() {
    let mut expected = String::new();
    for size in 10..14 {
        let rechargers = rules::rechargers(size);
        let mut points = [&rechargers[..], &rules::autominer_starts(size)].concat();
        for markets in Color::ALL.map(|color| rules::markets(size, color)) {
            points.extend(markets);
            for here in (0..size * size).map(|index| Point::new(index % size, index / size)) {
                points.extend(here.nearest(markets).into_iter().chain(here.nearest(rechargers)));
            }
        }
        expected += &rules::target_score(size).to_string();
        expected.extend(points.iter().map(Point::to_string));
    }
    assert_eq!(from_c("places"), expected);
}

#[test]
fn prices_move_the_same_way() {
    let (mut scenario, mut expected) = (Scenario::new(10), String::new());
    for (gem, index) in Resource::ALL.into_iter().zip(0..) {
        scenario = scenario.price(gem, 333 + index).carrying(gem, 1 + index % 2);
        writeln!(expected, "{} {}", gem.hits_to_mine(), scenario.view().load_value()).unwrap();
        for count in 0..6 {
            let (risen, fallen) =
                (gem.price_after(333, 9 * count), rules::price_after_sale(333, count));
            writeln!(expected, "{risen} {fallen}").unwrap();
        }
    }
    assert_eq!(from_c("prices"), expected);
}

#[test]
fn without_a_host_parameters_have_their_defaults_and_time_runs_out() {
    assert_eq!(from_c("alone"), "3 0.5 1 text 0 2000");
}

#[test]
fn json_is_read_whatever_its_spacing_and_its_escapes() {
    let expected = "3: 1 -2 30, 1 7 3, -2 1, 1110, 9007199254740993 0.5, ],\\ é♥🂡\n/♠ é";
    assert_eq!(from_c("json"), expected);
}

#[test]
fn whole_games_have_the_same_moves_and_winners() {
    let mut rng = JavaRandom::new(42);
    let mut expected = String::new();
    for _ in 0..200 {
        let mut position = Position::START;
        while position.winner().is_none() {
            let mut moves: Vec<_> = position
                .successors()
                .map(|(legal, next)| (legal.from.index() * 25 + legal.to.index(), next))
                .collect();
            moves.sort_by_key(|&(code, _)| code);
            let (code, next) = moves[rng.next_int(moves.len() as i32) as usize];
            write!(expected, "{code}/{} ", moves.len()).unwrap();
            position = next;
        }
        writeln!(expected, "won by {}", position.winner().unwrap() as u8).unwrap();
    }
    assert!(Side::ALL.iter().all(|&side| expected.contains(&format!("by {}", side as u8))));
    assert_eq!(from_c("games"), expected);
}
