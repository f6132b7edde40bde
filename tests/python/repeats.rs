//! Each game has fresh state, and repeats from its seed.

use std::collections::HashSet;

use joust_tests::Scratch;
use serde_json::Value;

use crate::projects::{agent, game};

/// The name of each game's first player, where the entry gives this expression as its name.
fn names(scratch: &Scratch, imports: &str, expression: &str, flags: &str) -> Vec<Value> {
    let members = format!("def name(self): return str(hash(str({expression})))");
    scratch.write("bot.py", format!("import {imports}\n{}", agent("Bot", &members)));
    let line = format!("match musketeers bot.py bot.py --games 40 --seed 1 {flags} --save g.json");
    scratch.joust(&line).exits(0);
    (0..40)
        .map(|nth| scratch.saved(&format!("g-{nth}.json"))["players"][0]["name"].take())
        .collect()
}

#[test]
fn every_source_of_chance_follows_the_seed() {
    let scratch = Scratch::default();
    let sources = [
        "random.random()",
        "random.Random().random()",
        "random.seed() or random.random()",
        "random.SystemRandom().random()",
        "os.urandom(8)",
        "uuid.uuid4()",
        "np.random.rand()",
        "np.random.default_rng().random()",
        "rng.random()",
    ];
    let members = format!(
        "def choose_move(self, position, rng):\n    print({}, list(set('abcdefgh')), sep='\\n')\n    raise SystemExit",
        sources.join(", ")
    );
    scratch.write(
        "bot.py",
        format!("import os, random, uuid, numpy as np\n{}", agent("Bot", &members)),
    );
    let draws = |flags: &str| -> Vec<String> {
        let record = game(&scratch, &format!("musketeers bot.py random {flags}"));
        crate::projects::printed(&record).lines().take(sources.len() + 1).map(Into::into).collect()
    };
    let (first, other) = (draws("--seed 1"), draws("--seed 2"));
    for flags in ["--seed 1", "--seed 1 --unconfined", "--seed 1 --in-process"] {
        assert_eq!(draws(flags), first, "{flags}");
    }
    for (index, source) in sources.iter().enumerate() {
        assert_ne!(first[index], other[index], "{source}");
    }
    assert_eq!(first[sources.len()], other[sources.len()]);
}

#[test]
fn a_set_of_plain_objects_has_the_same_order_in_every_game() {
    let scratch = Scratch::default();
    let order =
        "[(id(one), id([0] * size)) for size in range(99) for one in {object(), Bot(), (size,)}]";
    let all = [names(&scratch, "os", order, "--jobs 1"), names(&scratch, "os", order, "--jobs 2")];
    let distinct: HashSet<_> = all.iter().flatten().collect();
    assert_eq!(distinct.len(), 1, "{all:?}");
}

#[test]
fn nothing_is_left_from_an_earlier_game_unless_that_is_asked_for() {
    let scratch = Scratch::default();
    let change = "[sys.getrecursionlimit(), sys.setrecursionlimit(sys.getrecursionlimit() + 1)]";
    let distinct =
        |flags| names(&scratch, "sys", change, flags).iter().collect::<HashSet<_>>().len();
    assert_eq!(distinct("--jobs 1"), 1);
    assert!(distinct("--keep-state") >= 20);
}

#[test]
fn check_says_where_addresses_change() {
    let scratch = Scratch::default();
    let method = "def choose_move(self, position, rng):\n    return random.Random(time.time()).choice(position.legal_moves())";
    scratch.write("bot.py", format!("import random, time\n{}", agent("Bot", method)));
    scratch.joust("check musketeers bot.py").says("not by the clock");
    scratch.joust("check musketeers bot.py --unconfined").says("a set of plain objects");
}
