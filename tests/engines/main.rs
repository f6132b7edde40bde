//! The engines and the statistics, against reference values and their own invariants.
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod mineopoly;
mod musketeers;
mod readers;
mod revisions;
mod service;
mod simulator;
mod statistics;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

fn reference(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(joust_tests::data(name)).unwrap();
    let values: Vec<_> =
        serde_json::Deserializer::from_str(&text).into_iter().map(Result::unwrap).collect();
    assert!(!values.is_empty());
    values
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
