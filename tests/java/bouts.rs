//! Games that share a JVM come out as they do alone.

use joust_tests::Scratch;
use serde_json::Value;

use crate::projects::{add_fixtures, add_strategy, games, printed};

/// A strategy that runs `act` as each game starts, with its first draw in `luck`.
fn starting_with(scratch: &Scratch, act: &str) {
    let members = format!(
        "static int statics; int fields;
        public void initialize(int a, int b, int c, int d, mineopoly_three.strategy.PlayerBoardView e,
            java.awt.Point f, boolean g, java.util.Random random) {{ int luck = random.nextInt(1000); {act} }}"
    );
    add_strategy(scratch, "s01/src", "competition.Digger", &members);
}

#[test]
fn no_generator_or_table_tells_a_bout_from_a_game_alone() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "gambler/src", &["Idle", "Gambler"]);
    let line = "mineopoly gambler gambler --size 10 --seed 1 --cpu-limit 60";
    let together = games(&scratch, &format!("{line} --jobs 1"), 4);
    assert_eq!(together, games(&scratch, &format!("{line} --bout-size 1"), 4));
    assert!(together.iter().all(|game| game["outcome"]["fault"].is_null()));
    assert_ne!(printed(&together[0]), printed(&together[1]));
    assert_ne!(printed(&together[0]), together[0]["players"][1]["output"][0]["text"]);
}

#[test]
fn a_bout_shares_a_jvm_but_no_statics_unless_state_is_kept() {
    let scratch = Scratch::default();
    let process = "java.lang.management.ManagementFactory.getRuntimeMXBean().getPid()";
    starting_with(
        &scratch,
        &format!("System.out.print(statics++ + \"\" + fields++ + \" \" + {process});"),
    );
    let play = |flags: &str| {
        let games =
            games(&scratch, &format!("mineopoly s01 random --size 10 --cpu-limit 20 {flags}"), 3);
        let lines: Vec<_> = games.iter().map(printed).collect();
        let (counts, mut processes): (Vec<_>, Vec<_>) =
            lines.iter().filter_map(|line| line.split_once(' ')).unzip();
        processes.dedup();
        (counts.join(" "), processes.len())
    };
    assert_eq!(play("--jobs 1"), ("00 00 00".into(), 1));
    assert_eq!(play("--jobs 1 --bout-size 2"), ("00 00 00".into(), 2));
    assert_eq!(play("--bout-size 1"), ("00 00 00".into(), 3));
    assert_eq!(play("--keep-state"), ("00 11 22".into(), 1));
}

#[test]
fn a_fault_costs_only_its_own_game() {
    let scratch = Scratch::default();
    starting_with(
        &scratch,
        "if (statics++ > 0 || luck % 5 == 0) throw new Error();
        if (luck % 5 == 1) System.exit(0);
        while (luck % 5 == 2) {}",
    );
    let line = "mineopoly s01 random --size 10 --seed 0 --cpu-limit 0.5";
    let together = games(&scratch, &format!("{line} --jobs 1"), 10);
    assert_eq!(together, games(&scratch, &format!("{line} --bout-size 1"), 10));
    for kind in ["panic".into(), "exit".into(), "timeout".into(), Value::Null] {
        assert!(together.iter().any(|game| game["outcome"]["fault"]["kind"] == kind), "{kind}");
    }
}

#[test]
fn each_game_has_the_whole_of_the_limits() {
    let scratch = Scratch::default();
    let members = "static byte[] hoard = new byte[40 << 20];
        static { try { Thread.sleep(400); } catch (InterruptedException never) {} }";
    add_strategy(&scratch, "s01/src", "competition.Digger", members);
    let line = "mineopoly s01 random --size 10 --cpu-limit 1.5 --memory-limit 64 --jobs 1";
    for game in games(&scratch, line, 5) {
        assert_eq!(game["outcome"]["fault"], Value::Null);
    }
}
