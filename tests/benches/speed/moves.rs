//! Three Musketeers move generation, through the public API.

use std::hint::black_box;
use std::time::Instant;

use joust_plugin_api::musketeers::Position;

use crate::measure::{Target, medians, report};

/// Every move is made, the last of a sequence too.
fn sequences(position: &Position, depth: u32) -> usize {
    match depth {
        1 => position.successors().map(|(_, next)| _ = black_box(next)).count(),
        _ => position.successors().map(|(_, next)| sequences(&next, depth - 1)).sum(),
    }
}

pub fn rate() {
    let millions_a_second = || {
        let started = Instant::now();
        assert_eq!(sequences(black_box(&Position::START), 9), 14_915_148);
        14.915_148 / started.elapsed().as_secs_f64()
    };
    let [rate] = medians(9, [&millions_a_second]);
    report(
        "Million move sequences a second, to depth 9",
        rate,
        &Target::AtLeast(90.0),
        "every move made",
    );
}
