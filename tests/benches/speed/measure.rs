use std::process::{Command, Stdio};
use std::time::Instant;

use joust_tests::Ran;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// With this argument the benchmark runs one command and prints what that alone used.
pub const WRAPPER_ARGUMENT: &str = "__measure";

/// What a command and all its processes used.
#[derive(Clone, Copy)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// The part of that which was the kernel's.
    pub kernel_seconds: f64,
    pub wall_seconds: f64,
    pub peak_mb: f64,
}

pub fn wrap(words: &[String]) {
    let started = Instant::now();
    assert!(
        Command::new(&words[0]).args(&words[1..]).stdout(Stdio::null()).status().unwrap().success()
    );
    let used = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let cpu_seconds = (used.user_time() + used.system_time()).num_microseconds() as f64 / 1e6;
    let kernel_seconds = used.system_time().num_microseconds() as f64 / 1e6;
    println!(
        "{:?}",
        [
            cpu_seconds,
            kernel_seconds,
            started.elapsed().as_secs_f64(),
            used.max_rss() as f64 * 1024.0 / 1e6
        ]
    );
}

pub fn usage(command: &Command) -> Usage {
    let mut wrapper = Command::new(std::env::current_exe().unwrap());
    wrapper.arg(WRAPPER_ARGUMENT).arg(command.get_program()).args(command.get_args());
    wrapper.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    wrapper.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
    let [cpu_seconds, kernel_seconds, wall_seconds, peak_mb] =
        serde_json::from_value(Ran::from(&mut wrapper).exits(0).json()).unwrap();
    Usage { cpu_seconds, kernel_seconds, wall_seconds, peak_mb }
}

/// Takes the measures in turn, `rounds` times, and gives the median of each.
pub fn medians<const N: usize>(rounds: usize, measures: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let samples: Vec<[f64; N]> = (0..rounds).map(|_| measures.map(|measure| measure())).collect();
    std::array::from_fn(|index| {
        let mut values: Vec<f64> = samples.iter().map(|round| round[index]).collect();
        values.sort_by(f64::total_cmp);
        values[rounds / 2]
    })
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn report(measure: &str, result: f64, target: &Target, from: &str) {
    let (words, bound, is_met) = match *target {
        Target::AtMost(bound) => ("at most", bound, result <= bound),
        Target::AtLeast(bound) => ("at least", bound, result >= bound),
    };
    let digits = if result < 20.0 { 2 } else { 0 };
    println!(
        "| {measure} | {result:.digits$} | {words} {bound}{} | {from} |",
        if is_met { "" } else { ": **missed**" }
    );
}
