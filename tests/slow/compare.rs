//! Comparisons that go on until the sequential test decides.

use joust_tests::Scratch;
use serde_json::json;

#[test]
fn compare_says_stronger_weaker_or_no_difference() {
    let scratch = Scratch::default();
    scratch.rogue("slow.so", "play idle_percent 10");
    let compare =
        |rest: &str| scratch.json(&format!("compare mineopoly {rest} --sizes 15,16 --seed 1"));
    let stronger = compare("miner slow.so --jobs 3");
    assert_eq!(json!([stronger["verdict"], stronger["capped"]]), json!(["stronger", false]));
    assert!(stronger["elo_low"].as_f64() > Some(0.0));
    assert_eq!(compare("miner slow.so --jobs 1 --in-process"), stronger);
    assert_eq!(compare("slow.so miner --in-process")["verdict"], "weaker");
    let same = compare("slow.so slow.so --in-process");
    assert_eq!(
        json!([same["verdict"], same["capped"], same["elo"]]),
        json!(["no_difference", false, 0.0])
    );
    let capped = compare("miner slow.so --max-pairs 3");
    assert_eq!(
        json!([capped["verdict"], capped["capped"], capped["games"]]),
        json!(["no_difference", true, 6])
    );
    scratch
        .joust("compare musketeers greedy random --seed 1")
        .exits(0)
        .says("greedy is stronger than random")
        .says("as guards");
}
