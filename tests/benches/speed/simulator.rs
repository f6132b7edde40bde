//! What looking ahead costs an entry, through the public API.

use std::hint::black_box;
use std::time::Instant;

use joust_plugin_api::mineopoly::{Action, JavaRandom, Simulator};

use crate::measure::{Target, medians, report};

const TIMES: u32 = 2000;

pub fn clone_and_step() {
    let mut rng = JavaRandom::new(1);
    let actions: Vec<_> = (0..2000).map(|_| Action::ALL[rng.next_int(9) as usize]).collect();
    for size in [14, 32] {
        let start = Simulator::new(size, 1);
        let nanos = |work: &dyn Fn()| {
            let started = Instant::now();
            (0..TIMES).for_each(|_| work());
            1e9 * started.elapsed().as_secs_f64() / f64::from(TIMES)
        };
        let clone = || drop(black_box(black_box(&start).clone()));
        let game = || {
            let mut game = start.clone();
            for &action in &actions {
                game.step(action);
            }
            drop(black_box(game));
        };
        let [clone, step] =
            medians(9, [&|| nanos(&clone), &|| nanos(&game) / actions.len() as f64]);
        let from = format!("{clone:.0} ns against {step:.1} ns");
        let measure = format!("A clone of a simulator of size {size}, in steps");
        report(&measure, clone / step, &Target::AtMost(50.0), &from);
    }
}
