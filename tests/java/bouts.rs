//! Games that share a JVM come out as they do alone.

use joust_tests::Scratch;
use serde_json::Value;

use crate::projects::{add_fixtures, add_strategy, games, printed, rogue};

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

/// Whether an earlier game has used this JVM. No harness resets a logger's level.
const IS_USED: &str = "static boolean isUsed() {
    var root = java.util.logging.Logger.getLogger(\"\");
    var level = root.getLevel();
    root.setLevel(java.util.logging.Level.OFF);
    return level == java.util.logging.Level.OFF;
}";

/// The faults in a match that shares its JVMs, and how often an entry was tried alone.
fn faults_and_trials(scratch: &Scratch, arguments: &str) -> (usize, usize) {
    let ran = scratch.joust(&format!("match {arguments} --seed 1 --jobs 1 --json -vv")).exits(0);
    let faults = ran.json_lines().iter().filter(|game| !game["fault"].is_null()).count();
    (faults, ran.err.matches("is tried alone").count())
}

#[test]
fn a_fault_that_an_earlier_game_caused_does_not_stand() {
    let scratch = Scratch::default();
    let failures = [
        "throw new Error();",
        "System.exit(0);",
        "say(new byte[1 << 30]);",
        "while (size > 0) {}",
        "new FileReader(\"secret\");",
    ];
    let acts = failures
        .map(|failure| format!("say(new Random().nextInt()); if (isUsed()) {{ {failure} }}"));
    let say = "void say(Object text) { System.out.print(text); }";
    rogue(&scratch, &acts.each_ref().map(String::as_str), &format!("{IS_USED} {say}"));
    for (size, failure) in (10..).zip(failures) {
        let line = format!("mineopoly rogue miner --size {size} --seed 1 --cpu-limit 1.5");
        let together = games(&scratch, &format!("{line} --jobs 1"), 2);
        assert_eq!(together[1]["outcome"]["fault"], Value::Null, "{failure}");
        assert_eq!(together, games(&scratch, &format!("{line} --bout-size 1"), 2), "{failure}");
    }
}

#[test]
fn nor_does_an_illegal_move() {
    let scratch = Scratch::default();
    let source = format!(
        "package assignment1; public class Moody extends Agent {{
            final boolean isUsed = isUsed();
            public Moody(Board board) {{ super(board); }}
            public Move getMove() {{ return isUsed ? null : board.getPossibleMoves().get(0); }}
            {IS_USED}
        }}"
    );
    scratch.write("s01/src/assignment1/Moody.java", source);
    assert_eq!(faults_and_trials(&scratch, "musketeers s01 random --games 6"), (0, 5));
}

#[test]
fn an_entry_that_always_throws_is_soon_believed() {
    let scratch = Scratch::default();
    starting_with(&scratch, "throw new Error(\"no way to tile \" + luck);");
    assert_eq!(faults_and_trials(&scratch, "mineopoly s01 random --size 10 --games 30"), (30, 2));
}

#[test]
fn no_hook_or_finalizer_outlasts_its_game() {
    let scratch = Scratch::default();
    for members in [
        "static { Runtime.getRuntime().addShutdownHook(new Thread(() -> table[0]++)); }",
        "protected void finalize() { table[0]++; System.exit(0); }",
    ] {
        let members = format!("static byte[] table = new byte[40 << 20]; {members}");
        add_strategy(&scratch, "s01/src", "competition.Digger", &members);
        let line = "mineopoly s01 random --size 10 --games 5 --memory-limit 64";
        assert_eq!(faults_and_trials(&scratch, line), (0, 0), "{members}");
    }
}

#[test]
fn the_compiled_code_of_earlier_games_costs_none_a_fault() {
    let scratch = Scratch::default();
    let method = |number| {
        format!(
            "static int m{number}(int[] a, int x) {{
                for (int i = 0; i < 4; i++) {{ x = x * {number} + a[x & 15] / (i + 1); a[i] ^= a[x >>> 28] + x; }}
                return x;
            }}"
        )
    };
    let methods: Vec<_> = (0..700).map(method).collect();
    let calls: Vec<_> = (0..700).map(|number| format!("x = m{number}(a, x);")).collect();
    let members = format!(
        "static {{ int[] a = new int[16]; int x = 1; for (int i = 0; i < 400; i++) x = Hot.all(a, x); }}
        static class Hot {{ static int all(int[] a, int x) {{ {} return x; }} {} }}",
        calls.concat(),
        methods.concat()
    );
    add_strategy(&scratch, "s01/src", "competition.Digger", &members);
    assert_eq!(faults_and_trials(&scratch, "mineopoly s01 random --size 10 --games 24").0, 0);
}

#[test]
fn a_jvm_that_keeps_growing_is_replaced_before_any_fault() {
    let scratch = Scratch::default();
    starting_with(
        &scratch,
        "byte[] table = new byte[12 << 20];
        java.util.logging.Logger.getLogger(\"\").addHandler(
            new java.util.logging.ConsoleHandler() { public void flush() { table[0]++; } });",
    );
    let line = "mineopoly s01 random --size 10 --games 10 --memory-limit 80 --cpu-limit 20";
    assert_eq!(faults_and_trials(&scratch, line), (0, 0));
}
