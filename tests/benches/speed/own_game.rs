//! What a game costs that is loaded as a plugin, and whose view is JSON.

use joust_tests::Scratch;

use crate::measure::Target::AtLeast;
use crate::measure::{medians, report, usage};

pub fn connect_four() {
    let scratch = Scratch::default();
    scratch.copy_library("connect_four", "four.so");
    scratch.copy_library("connect_four_greedy", "one.so");
    scratch.copy_library("connect_four_greedy", "other.so");
    let ms_a_game = |games: u32, flag: &str| {
        let line = format!("match four.so one.so other.so --games {games} --seed 1 {flag}");
        1e3 * usage(&scratch.command(&line)).cpu_seconds / f64::from(games)
    };
    let [alone, together] =
        medians(3, [&|| ms_a_game(300, "--bout-size 1"), &|| ms_a_game(5000, "")]);
    let from = format!("{alone:.2} ms against {together:.3} ms a game");
    let measure = "Connect Four between entries that win or block, alone over in bouts";
    report(measure, alone / together, &AtLeast(10.0), &from);
}
