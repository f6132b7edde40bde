//! Plain entries in warm JVMs play as they do alone.

use std::fs;

use joust_tests::Scratch;
use joust_tests::bouts::without_times;
use serde_json::{Value, json};

use crate::projects::{add_fixtures, add_strategy, jar, printed};

const STARTED: &str = "starting a warm worker";

/// The records of a match, and its log.
fn played(scratch: &Scratch, arguments: &str, count: usize) -> (Vec<Value>, String) {
    let line = format!("match {arguments} --games {count} --save g.json -vv");
    let log = scratch.joust(&line).exits(0).err;
    ((0..count).map(|game| without_times(scratch.saved(&format!("g-{game}.json")))).collect(), log)
}

/// The same, once it is seen that each game goes as it does alone, and that a JVM was warmed.
#[track_caller]
fn same_either_way(scratch: &Scratch, arguments: &str, count: usize) -> (Vec<Value>, String) {
    let (alone, log) = played(scratch, &format!("{arguments} --bout-size 1"), count);
    assert!(!log.contains(STARTED), "{log}");
    let (together, log) = played(scratch, &format!("{arguments} --jobs 1"), count);
    assert!(log.contains(STARTED), "{log}");
    assert_eq!(together, alone, "{arguments}");
    (together, log)
}

/// A strategy that runs `act` as each game starts. With `--seed 1`, `luck` is 1, 0, 2, 2, 3 and 3.
fn starting_with(scratch: &Scratch, act: &str, members: &str) {
    let members = format!(
        "public void initialize(int size, int b, int c, int d, mineopoly_three.strategy.PlayerBoardView view,
            java.awt.Point f, boolean g, java.util.Random random) {{ int luck = random.nextInt(1000) % 4; {act} }}
        {members}"
    );
    add_strategy(scratch, "s01/src", "competition.Digger", &members);
}

fn fault_kinds(games: &[Value]) -> Vec<&str> {
    games.iter().map(|game| game["outcome"]["fault"]["kind"].as_str().unwrap_or("")).collect()
}

#[test]
fn each_game_has_its_own_generators_hashes_and_printing_as_in_release_2() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "dicer/src", &["Idle", "Dicer"]);
    let line = "mineopoly dicer dicer --seed 1 --cpu-limit 60";
    let (games, log) = played(&scratch, &format!("{line} --size 10 --jobs 1"), 4);
    assert!(log.contains("a bout of 3") && !log.contains("broke"), "{log}");
    let seen = games.iter().map(|game| json!([game["outcome"]["scores"], printed(game)]));
    let released = json!([
        [[670, 900], "-892314886 -1628875985 -1317362329 "],
        [[2100, 2150], "-688025619 659889277 -1096197901 "],
        [[1111, 4000], "-80191892 689925681 "],
        [[500, 3350], "669861967 1558382952 "],
    ]);
    assert_eq!(seen.collect::<Value>(), released);

    let (games, log) = same_either_way(&scratch, &format!("{line} --size 11"), 5);
    assert!(!log.contains("broke"), "{log}");
    let (in_pairs, log) = played(&scratch, &format!("{line} --size 11 --jobs 1 --bout-size 2"), 5);
    assert_eq!((in_pairs, log.matches(STARTED).count()), (games, 2));
}

/// The games of a run's log, in the order of their ids and without their times.
fn stored(scratch: &Scratch, logs: &[&str]) -> Vec<Value> {
    let text: String = logs.iter().map(|run| scratch.read(&format!("{run}/games.jsonl"))).collect();
    let lines = joust_tests::json_lines(&text).into_iter();
    let mut games: Vec<_> = lines.filter(|line| line["record"].is_object()).collect();
    games.sort_by_key(|game| game["id"].to_string());
    games.into_iter().map(|mut game| without_times(game["record"].take())).collect()
}

#[test]
fn a_run_is_the_same_for_any_jobs_shards_and_interruptions() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "class/a/src", &["Idle", "Dicer"]);
    add_fixtures(&scratch, "class/b/src", &["Idle", "Miner"]);
    add_fixtures(&scratch, "class/c/src", &["Idle", "Gambler"]);
    let run = |flags: &str| {
        let line = "run mineopoly class miner --seed 1 --sizes 10,11 --rounds 1 --cpu-limit 60";
        scratch.joust(&format!("{line} {flags}")).exits(0);
    };
    run("--out alone --bout-size 1");
    let alone = stored(&scratch, &["alone"]);
    assert_eq!(alone.len(), 24);

    run("--out whole --jobs 3");
    assert_eq!(stored(&scratch, &["whole"]), alone);
    run("--out 1 --shard 1/2 --jobs 1");
    run("--out 2 --shard 2/2 --jobs 1");
    assert_eq!(stored(&scratch, &["1", "2"]), alone);

    let whole = scratch.read("whole/games.jsonl");
    let lines: Vec<_> = whole.split_inclusive('\n').collect();
    scratch.write("cut/games.jsonl", lines[..lines.len() / 2].concat());
    run("--out cut --jobs 1");
    assert_eq!(stored(&scratch, &["cut"]), alone);
}

#[test]
fn it_plays_in_lockstep_against_rust_and_in_a_grade() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "s01/src", &["Idle", "Miner"]);
    scratch.copy_library("mineopoly_miner", "rusty.so");
    for opponent in ["rusty.so", "miner"] {
        let line = format!("mineopoly s01 {opponent} --size 15 --seed 1 --cpu-limit 60");
        let (_, log) = same_either_way(&scratch, &line, 4);
        assert!(log.contains("a bout of 3") && !log.contains("broke"), "{log}");
    }
    let log = scratch.joust("grade mineopoly s01 --games 10 --jobs 1 --cpu-limit 60 -vv").err;
    assert_eq!(
        (log.matches(STARTED).count(), log.matches("a bout of 10").count()),
        (1, 3),
        "{log}"
    );
}

#[test]
fn so_does_one_for_three_musketeers() {
    let scratch = Scratch::default();
    let source = "package assignment1; public class Hasher extends Agent {
        public Hasher(Board board) { super(board); }
        public Move getMove() {
            var moves = board.getPossibleMoves();
            return moves.get(moves.get(0).hashCode() % moves.size());
        }
    }";
    scratch.write("s01/src/assignment1/Hasher.java", source);
    let line = "musketeers s01 random --seed 1 --cpu-limit 60";
    let (_, log) = same_either_way(&scratch, line, 4);
    assert!(log.contains("a bout of 3") && !log.contains("broke"), "{log}");
}

#[test]
fn what_ends_a_warm_jvm_costs_only_its_own_game() {
    let scratch = Scratch::default();
    let acts = [
        ("System.exit(0);", "exit"),
        ("while (true) {}", "timeout"),
        ("dive(-1);", "stack_overflow"),
        ("hoard = new byte[70 << 20];", "out_of_memory"),
        // Each of these is within the limits, or is caught.
        ("dive(100_000);", ""),
        ("hoard = new byte[40 << 20];", ""),
        ("try { dive(100_000); } catch (Error e) { System.out.print(e); }", ""),
        ("try { hoard = new byte[40 << 20]; } catch (Error e) { System.out.print(e); }", ""),
        ("try { hoard[0]++; } catch (Exception e) { e.printStackTrace(); }", ""),
        ("for (int i = 0; i < 9; i++) System.out.print(\"x\".repeat(9999));", ""),
    ];
    let case = |(size, (act, _))| format!("if (size == {size} && luck == 0) {{ {act} }}");
    let members = "byte[] hoard; int dive(int left) { return left == 0 ? 0 : 1 + dive(left - 1); }";
    starting_with(&scratch, &(10..).zip(acts).map(case).collect::<String>(), members);
    for (size, (act, kind)) in (10..).zip(acts) {
        let line = format!("mineopoly s01 miner --size {size} --seed 1 --memory-limit 64");
        let (games, log) = same_either_way(&scratch, &line, 3);
        assert_eq!(fault_kinds(&games), ["", kind, ""], "{act}");
        assert!(log.contains("s01 broke a bout") && !log.contains("miner broke"), "{act}: {log}");
    }
}

#[test]
fn an_entry_that_breaks_one_jvm_gets_another_but_not_a_third() {
    let scratch = Scratch::default();
    starting_with(&scratch, "if (luck == 0) System.err.println();", "");
    let line = "mineopoly s01 random --size 10 --seed 1 --cpu-limit 20 --jobs 1 --bout-size 2";
    let (_, log) = played(&scratch, line, 16);
    assert_eq!((log.matches(STARTED).count(), log.matches("s01 broke").count()), (2, 2), "{log}");
}

#[test]
fn the_games_of_a_bout_do_not_share_one_games_memory() {
    let scratch = Scratch::default();
    starting_with(&scratch, "hoard = new byte[12 << 20];", "byte[] hoard;");
    let line = "mineopoly s01 random --size 10 --seed 1 --memory-limit 64 --jobs 1";
    assert_eq!(fault_kinds(&played(&scratch, line, 8).0), [""; 8]);
}

#[test]
fn a_game_that_is_too_slow_alone_is_not_saved_by_the_better_compiler() {
    let scratch = Scratch::default();
    // That compiler would drop the first two loops, and do many steps of the others at once.
    let loops = [
        "for (int i = 0; i < 1_000_000_000; i++) {}",
        "for (int i = 0; i < 1_000_000_000; i++) size += 3;",
        "for (int i = 0; i < 1_000_000; i++) for (int k = 0; k < all.length; k++) all[k] += i;",
        "for (int i = 0; i < 1_000_000; i++) size += text.indexOf('b');",
    ];
    let case = |(size, body)| {
        format!(
            "if (size == {size} && luck == 0) {{ for (int n = 0; n < 16; n++) {body} return; }}"
        )
    };
    let members = "byte[] all = new byte[1000]; String text = \"a\".repeat(1000);";
    starting_with(&scratch, &(10..).zip(loops).map(case).collect::<String>(), members);
    for (size, body) in (10..).zip(loops) {
        let line = format!("mineopoly s01 random --size {size} --seed 1 --cpu-limit 1");
        let (games, _) = same_either_way(&scratch, &line, 3);
        assert_eq!(fault_kinds(&games), ["", "timeout", ""], "{body}");
    }
}

#[test]
fn a_slow_game_goes_alone_and_the_others_stay() {
    let scratch = Scratch::default();
    let act = "long x = size; for (int i = 0; luck == 0 && i < 400_000_000; i++) x = (x ^ x >>> 7) * 31 + i; System.out.print(x);";
    starting_with(&scratch, act, "");
    let (_, log) =
        same_either_way(&scratch, "mineopoly s01 random --size 10 --seed 1 --cpu-limit 6", 4);
    assert_eq!(
        (log.matches("plays a slow game alone").count(), log.matches("broke").count()),
        (1, 0)
    );
}

/// A strategy that runs `act` as each game starts. Its method `all` takes long to compile.
fn with_much_to_compile(scratch: &Scratch, act: &str) {
    let method = |number| {
        format!(
            "static int m{number}(int[] a, int x) {{
                for (int i = 0; i < 4; i++) {{ x = x * {number} + a[x & 15] / (i + 1); a[i] ^= a[x >>> 28] + x; }}
                return x;
            }}"
        )
    };
    let methods: String = (0..300).map(method).collect();
    let calls = (0..300).map(|number| format!("x = m{number}(a, x);")).collect::<Vec<_>>();
    let calls = calls.join(" ");
    let members = format!("static int all(int[] a, int x) {{ {calls} return x; }} {methods}");
    starting_with(scratch, &format!("int[] a = new int[16]; {act}"), &members);
}

#[test]
fn no_game_alone_is_charged_for_compiling() {
    let scratch = Scratch::default();
    // The time left goes by all of the process's time.
    let act = "for (int i = 0; i < 300; i++) a[0] = all(a, i);
        System.out.print(60_000_000 - joust.Joust.timeLeft().toNanos() / 1000); throw new Error();";
    with_much_to_compile(&scratch, act);
    scratch.joust("match mineopoly s01 random --cpu-limit 60 --save g.json").exits(0);
    let game = scratch.saved("g.json");
    let spent: u64 = printed(&game).parse().unwrap();
    let charged = game["players"][0]["cpu_us"].as_u64().unwrap();
    assert!(charged < spent, "{charged} of {spent}");
}

#[test]
fn no_game_is_charged_for_the_others_or_for_compiling() {
    let scratch = Scratch::default();
    with_much_to_compile(&scratch, "for (int i = 0; i < 1000 * (luck ^ 1); i++) a[0] = all(a, i);");
    let line = "mineopoly s01 random --size 10 --seed 1 --cpu-limit 4 --jobs 1";
    let (games, log) = played(&scratch, line, 60);
    assert!(log.contains("a bout of") && !log.contains("broke"), "{log}");
    assert_eq!(fault_kinds(&games), [""; 60]);
}

#[test]
fn an_exception_is_confirmed_alone_until_it_is_believed() {
    let scratch = Scratch::default();
    starting_with(&scratch, "System.out.print(luck); if (luck != 1) none[0]++;", "int[] none;");
    let line = "mineopoly s01 random --size 10 --seed 1 --cpu-limit 60";
    let (games, log) = same_either_way(&scratch, line, 6);
    assert_eq!(fault_kinds(&games), ["", "panic", "panic", "panic", "panic", "panic"]);
    assert_eq!((log.matches("is tried alone").count(), log.matches("broke").count()), (3, 0));
}

#[test]
fn an_initialiser_that_throws_does_so_in_every_game() {
    let scratch = Scratch::default();
    let table = "static class Table { static int none, share = 1 / none; }";
    let act = "try { size = Table.share; } catch (Error e) { System.out.print(e); }";
    starting_with(&scratch, act, table);
    let (games, _) = same_either_way(&scratch, "mineopoly s01 random --size 10 --seed 1", 3);
    assert_eq!(printed(&games[2]), "java.lang.ExceptionInInitializerError");
}

#[test]
fn a_class_is_played_in_blocks_with_a_bounded_number_of_jvms() {
    const ENTRIES: usize = 19;
    const MOST_KEPT: usize = 16;
    let scratch = Scratch::default();
    add_fixtures(&scratch, "miner/src", &["Idle", "Miner"]);
    jar(&scratch, "miner", "miner.jar");
    let enrol = |entry| {
        scratch
            .write(format!("class/s{entry:02}.jar"), fs::read(scratch.path("miner.jar")).unwrap());
    };
    let line =
        "run mineopoly class --seed 1 --sizes 15 --rounds 1 --jobs 1 --cpu-limit 60 --out run -vv";
    (1..ENTRIES).for_each(enrol);
    let log = scratch.joust(line).exits(0).err;
    let waiting = log.lines().filter_map(|line| line.split("warm workers that wait: ").nth(1));
    assert_eq!(waiting.map(|count| count.parse().unwrap()).max(), Some(MOST_KEPT), "{log}");
    assert!(log.matches(STARTED).count() < 2 * ENTRIES, "{log}");

    // A new submission warms one JVM of its own, and at most one for each opponent.
    enrol(ENTRIES);
    assert!(scratch.joust(line).exits(0).err.matches(STARTED).count() <= ENTRIES);
}
