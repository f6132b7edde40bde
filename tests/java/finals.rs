//! Finals among entries in Java.

use joust_tests::Scratch;

#[test]
fn finals_are_played_from_the_jars_that_the_run_has_kept() {
    let scratch = Scratch::default();
    for folder in ["in/s1", "own"] {
        scratch.joust(&format!("new musketeers {folder} --lang java")).exits(0);
    }
    scratch.json("collect musketeers in --out class");
    scratch.json("run musketeers class own --rounds 1 --seed 1 --cpu-limit 20 --out run");
    scratch.shell("rm -r in class own").exits(0);
    let finals = scratch.json("finals run --rounds 1 --seed 1 --out finals");
    assert_eq!(finals["matches"][0]["forfeits"], serde_json::json!([0, 0]));
    assert!(finals["played"].as_u64().unwrap() >= 2);
}
