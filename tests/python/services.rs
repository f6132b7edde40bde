//! Parameters, drawing and the time that is left.

use joust_tests::Scratch;
use serde_json::json;

const SOURCE: &str = "
from joust import draw, parameter, time_left
from joust.mineopoly import *
DEPTH = parameter('depth', 3)
class Artist(MinePlayerStrategy):
    def name(self):
        return f\"{DEPTH} {parameter('greed', 0.5)} {parameter('bold', False)} {parameter('style', 'plain')}\"
    def initialize(self, setup, view):
        self.budget = setup.budget
    def turn_action(self, view):
        draw.mark(view.position, draw.Ink.PURPLE)
        draw.path([view.position, (-5, 10**30), view.opponent_position], draw.Ink.BLACK)
        draw.note(f'{time_left() // 60:.0f} minutes of {self.budget.cpu_seconds} s')
        assert time_left() < self.budget.cpu_seconds
        return Action.NOTHING
";

#[test]
fn an_entry_reads_parameters_asks_the_time_and_draws() {
    let scratch = Scratch::default();
    scratch.write("s01.py", SOURCE);
    let entries = "s01.py:depth=-7,greed=1e3,bold=true,style=é,typo=1 s01.py:class=Artist";
    let line = format!("match mineopoly {entries} --size 14 --cpu-limit 170 --save g.json");
    let warnings = scratch.joust(&line).exits(0).err;
    assert_eq!(warnings.matches("never read").count(), 1, "{warnings}");
    assert!(warnings.contains("parameter typo"));
    let players = scratch.saved("g.json")["players"].take();
    assert_eq!(
        [&players[0]["name"], &players[1]["name"]],
        ["-7 1000.0 True é", "3 0.5 False plain"]
    );
    let expected = json!({
        "turn": 999,
        "marks": [{"ink": "purple", "tiles": "3,10"}],
        "paths": [{"ink": "black", "tiles": "3,10 -5,32767 10,10"}],
        "note": "2 minutes of 170.0 s",
        "cut": false,
    });
    assert_eq!(players[0]["drawings"][999], expected);

    for (setting, reason) in
        [("depth=1.5", "valid int"), ("greed=x", "valid float"), ("bold=1", "true or false")]
    {
        scratch.joust(&format!("match mineopoly s01.py:{setting} random")).refuses(reason);
    }
}
