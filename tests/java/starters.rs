//! What an untouched starter earns.

use joust_tests::{Scratch, column};
use serde_json::json;

#[test]
fn the_mineopoly_starter_leaves_the_assignment_undone() {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang java").exits(0);
    let line = "grade mineopoly digger --games 5 --seed 1 --cpu-limit 20 --json";
    let grade = scratch.joust(line).exits(1).json();
    assert_eq!(grade["score"], 0.0);
    for field in ["reached", "faults"] {
        assert_eq!(column(&grade["sizes"], field), json!([0, 0, 0, 0]), "{field}");
    }
}
