//! Each command's text, whole. The expected text is in `snapshots`.

use insta::assert_snapshot;
use joust_tests::Scratch;

/// `text` without its CPU times, which differ from run to run.
fn without_times(text: &str) -> String {
    let steady = |line: &str| match line.strip_suffix(" ms") {
        Some(rest) => format!("{}  (time)\n", rest.trim_end_matches(|c: char| c != ' ').trim_end()),
        None => format!("{line}\n"),
    };
    text.lines().filter(|line| !line.contains("ms of CPU")).map(steady).collect()
}

#[test]
fn commands_print_what_they_did_before() {
    let scratch = Scratch::default();
    scratch.write("empty.so", "");
    scratch.write("board.txt", "MUSKETEER\nX O _ _ _\n_ _ O X _\n_ _ _ O _\n_ _ _ _ _\n_ O X _ _");
    let run = "run mineopoly miner blocker random empty.so --sizes 10,14 --rounds 1 --seed 1";
    for (name, line, status) in [
        ("run", format!("{run} --out run --jobs 1").as_str(), 0),
        ("run-shard", &format!("{run} --shard 1/2 --out shard"), 0),
        ("merge", "merge shard --out merged", 0),
        ("games", "games run --entry miner", 0),
        ("match", "match musketeers greedy random --games 2 --seed 1 --save game.json", 0),
        ("match-sizes", "match mineopoly miner blocker --games 2 --sizes 10,12 --swap --seed 1", 0),
        ("replay", "replay game-0.json", 0),
        ("grade-mineopoly", "grade mineopoly miner empty.so --games 2 --seed 1", 1),
        ("grade-musketeers", "grade musketeers greedy --games 3 --seed 1", 0),
        ("compare", "compare mineopoly miner random --sizes 10 --max-pairs 2 --seed 1", 0),
        ("solve", "solve board.txt", 0),
    ] {
        let text = scratch.joust(line).exits(status).out;
        assert_snapshot!(name, without_times(&text));
    }
    let forfeits = joust_tests::root().join("tests/frozen/files/musketeers/games.jsonl");
    scratch.write("forfeits/games.jsonl", std::fs::read(forfeits).unwrap());
    assert_snapshot!("report", scratch.joust("report forfeits").exits(0).out);
}
