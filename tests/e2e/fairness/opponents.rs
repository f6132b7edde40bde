//! A time-out stands only if the entry also has it without its opponent on the core.
//!
//! What a sweep of the caches costs depends on the machine. So these entries play unconfined, and a
//! file stands for the caches: the opponent makes it, and the entry is slow whenever it finds it.

use joust_tests::Scratch;
use serde_json::{Value, json};

use super::c_turn;

/// In `body`, `is_cold` says whether the opponent has swept since the last turn.
fn against_a_sweeper(body: &str, limit: &str) -> (Value, usize) {
    let scratch = Scratch::default();
    let sweep =
        r#"-DTURN=static int turn; if (turn++ < 100) fclose(fopen("swept", "w")); return 8;"#;
    scratch.c_entry("sweeper.so", &[sweep]);
    let think = "-DBESIDE=static void think(int ms) { long end = clock() + 1000 * ms; while (clock() < end); }";
    let turn = format!(r#"static int turn; int is_cold = !unlink("swept"); turn++; {body}"#);
    c_turn(&scratch, &turn, &[think]);
    let line = "match mineopoly c.so sweeper.so --size 10 --seed 1 --unconfined --save g.json -vv";
    let log = scratch.joust(&format!("{line} --cpu-limit {limit}")).exits(0).err;
    (scratch.saved("g.json"), log.matches("c is tried alone").count())
}

#[test]
fn an_opponent_cannot_time_an_entry_out() {
    let body = r#"think(10 * is_cold); if (turn <= 100) printf("%d", turn); return turn % 4;"#;
    let (slowed, trials) = against_a_sweeper(body, "0.15");
    assert!(trials >= 2, "{trials}");
    assert_eq!(slowed["outcome"]["fault"], Value::Null);

    let (roomy, trials) = against_a_sweeper(body, "60");
    assert_eq!((&slowed["actions"], trials), (&roomy["actions"], 0));
    assert_eq!(slowed["players"][0]["output"], roomy["players"][0]["output"]);
}

#[test]
fn an_entry_that_is_too_slow_alone_still_runs_out_of_time() {
    let (record, trials) = against_a_sweeper(r#"printf("%d", turn); think(3); return 8;"#, "0.2");
    let fault = &record["outcome"]["fault"];
    assert_eq!(json!([fault["kind"], fault["seat"]]), json!(["timeout", 0]));
    assert!((1..4).contains(&trials), "{trials}");
}

#[test]
fn other_answers_in_a_second_worker_buy_no_time() {
    let (record, trials) = against_a_sweeper("think(5 * is_cold); return is_cold;", "0.1");
    assert_eq!((&record["outcome"]["fault"]["kind"], trials), (&json!("timeout"), 1));
}

#[test]
fn an_entry_that_hangs_does_so_once() {
    let (record, trials) = against_a_sweeper("while (turn == 4) think(1); return 8;", "2");
    assert_eq!((&record["outcome"]["fault"]["kind"], trials), (&json!("timeout"), 0));
}
