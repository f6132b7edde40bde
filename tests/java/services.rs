//! Parameters, drawing and the time that is left, through the class `joust.Joust`.

use std::fs;

use joust_tests::{Scratch, root};
use serde_json::json;

use crate::projects::{add_fixtures, game, strategy_source};

const MEMBERS: &str = r#"
    static final int DEPTH = Joust.parameter("depth", 3);
    public String getName() {
        return DEPTH + " " + Joust.parameter("greed", 0.5) + " " + Joust.parameter("bold", false)
            + " " + Joust.parameter("style", "plain");
    }
    public TurnAction getTurnAction(PlayerBoardView view, Economy economy, int charge, boolean red) {
        Joust.mark(view.getYourLocation(), Joust.Ink.PURPLE);
        Joust.path(java.util.List.of(view.getYourLocation(), view.getOtherPlayerLocation()), Joust.Ink.BLACK);
        Joust.note(Joust.timeLeft().toMinutes() + " whole minutes");
        return null;
    }"#;

#[test]
fn an_entry_reads_parameters_asks_the_time_and_draws() {
    let scratch = Scratch::default();
    // A new project holds a copy of the class, which Joust's own replaces.
    scratch.joust("new mineopoly s01 --lang java").exits(0);
    assert!(scratch.read("s01/src/main/java/joust/Joust.java").contains("timeLeft"));
    let imports = "import joust.Joust; import mineopoly_three.action.*; \
        import mineopoly_three.game.*; import mineopoly_three.strategy.*;";
    add_fixtures(&scratch, "s01/src/main/java", &["Idle"]);
    let source = strategy_source("competition.Strategy", imports, MEMBERS);
    scratch.write("s01/src/main/java/mineopoly_three/competition/Strategy.java", source);

    let entries = "s01:depth=-7,greed=1e3,bold=true,style=é,typo=1 s01:class=Strategy";
    let line = format!("match mineopoly {entries} --size 14 --cpu-limit 170 --games 2 --jobs 1");
    let warnings = scratch.joust(&format!("{line} --save g.json")).exits(0).err;
    assert_eq!(warnings.matches("never read").count(), 1, "{warnings}");
    assert!(warnings.contains("parameter typo"));
    let players = scratch.saved("g-1.json")["players"].take();
    assert_eq!(
        [&players[0]["name"], &players[1]["name"]],
        ["-7 1000.0 true é", "3 0.5 false plain"]
    );
    let expected = json!({
        "turn": 999,
        "marks": [{"ink": "purple", "tiles": "3,10"}],
        "paths": [{"ink": "black", "tiles": "3,10 10,10"}],
        "note": "2 whole minutes",
        "cut": false,
    });
    assert_eq!(players[0]["drawings"][999], expected);

    for (setting, reason) in
        [("depth=1.5", "whole number"), ("greed=x", "a number"), ("bold=1", "true or false")]
    {
        scratch.joust(&format!("match mineopoly s01:{setting} random")).refuses(reason);
    }
}

#[test]
fn the_frozen_jar_plays_and_draws_as_it_did() {
    let scratch = Scratch::default();
    for name in ["witness.jar", "replay.json"] {
        scratch.write(name, fs::read(root().join("tests/frozen/java").join(name)).unwrap());
    }
    let entry = "witness.jar:text=é,whole=7,real=2,flag=true";
    let now =
        game(&scratch, &format!("mineopoly {entry} random --size 10 --seed 3 --cpu-limit 170"));
    let then = scratch.saved("replay.json");
    for part in ["/actions", "/outcome", "/players/0/drawings"] {
        assert_eq!(now.pointer(part).unwrap(), then.pointer(part).unwrap(), "{part}");
    }
}
