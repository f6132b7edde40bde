//! A course's own game as a Python class.

use joust_tests::manual::blocks;
use joust_tests::{Scratch, assert_holds, column, root};
use serde_json::{Value, json};

/// The least that a game needs.
const NIM: &str = "
class Game:
    name = 'nim'
    seats = ('first', 'second')
    def __init__(self, seed, size): self.left, self.next = 10 + seed % 5, 0
    def to_act(self): return self.next if self.left else None
    def legal_actions(self): return range(1, min(2, self.left) + 1)
    def act(self, action): self.left, self.next = self.left - action, 1 - self.next
    def view(self, seat): return {'left': self.left}
    def scores(self): return (self.next, 1 - self.next)
";

/// It never leaves a multiple of three to itself.
const NIM_PLAYER: &str = "def agent(observation):\n    return observation.left % 3 or 1\n";

/// A folder with `nim.py`, whose class ends with `more`.
fn nim(more: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("nim.py", format!("import os, sys, time{NIM}    {more}\n"));
    scratch
}

#[test]
fn a_new_game_passes_its_own_test_and_the_check() {
    let scratch = Scratch::default();
    scratch.joust("new-game dice --lang python").exits(0).says("dice/game.py");
    scratch.shell("cd dice && ${JOUST_PYTHON:-python3} -B -m unittest").exits(0);
    let steps = &scratch.json("check dice --games 50")["steps"];
    assert_eq!(column(steps, "warning"), json!(vec![false; 5]));
    scratch.json("match dice/game.py random random --size 5 --seed 1 --save g.json --html g.html");
    scratch.joust("replay g.json --rules dice").exits(0).says("bids").says("Liar's Dice");
    scratch.joust("replay g.json").refuses("--rules");
}

#[test]
fn the_manuals_game_works() {
    let scratch = Scratch::default();
    let page = std::fs::read_to_string(root().join("docs/staff/python-games.md")).unwrap();
    scratch.write("nim.py", blocks(&page).find(|(language, _)| *language == "python").unwrap().1);
    scratch.write("player.py", NIM_PLAYER);
    scratch.joust("check nim.py --games 20").exits(0);
    scratch.joust("grade nim.py player.py --games 20 --win-rate 60 --seed 1").exits(0);
}

#[test]
fn entries_in_any_language_go_from_a_class_to_a_site() {
    let scratch = Scratch::default();
    scratch.joust("new-game dice --lang python").exits(0);
    scratch.joust("new dice in/ada --lang c").exits(0);
    scratch.joust("new dice in/bob --lang python").exits(0);
    let doubter = "def agent(seen):\n    return 0 if seen.bids else 10 + seen.dice[0]\n";
    scratch.write("in/cy/agent.py", doubter);
    scratch.write("in/dee/agent.py", doubter.replace("seen", "view"));
    let keys = "grades = { games = 20, seed = 1 }\ncompetition = { rounds = 2, seed = 1 }";
    scratch.write("course.toml", format!("game = 'dice'\nclass.sources = 'in'\n{keys}"));
    let night = scratch.json("course course.toml");
    let scores = ["ada", "cy"].map(|id| &night["entries"][id]["score"]);
    assert_eq!(scores, [0.0, 100.0]);
    assert_eq!(night["entries"]["cy"]["notes"], json!(["same moves as dee"]));
    assert!(scratch.path("course/site/index.html").exists());
    assert_eq!(scratch.json("course course.toml")["played"], 0);
    let finals = "finals course/results --rules dice --top 2 --out finals";
    scratch.joust(finals).exits(0);
}

#[test]
fn a_seat_is_sent_its_view_and_nothing_else() {
    let scratch = nim("def configuration(self): return {'rules': 'ünusual'}");
    let telltale = "def agent(seen, rules):\n    print(sorted(seen), dict(rules))\n    return 1\n";
    scratch.write("telltale.py", telltale);
    scratch.json("match nim.py telltale.py random --seed 1 --save g.json");
    let printed = &scratch.saved("g.json")["players"][0]["output"][0]["text"];
    assert_eq!(printed, "['left', 'legal_actions'] {'rules': 'ünusual'}\n");
}

#[test]
fn games_are_the_same_however_they_share_interpreters() {
    let scratch =
        nim("@staticmethod\n    def describe_action(it): print('noise'); return f'take {it}'");
    scratch.copy_library("view_digest", "digest.so");
    let games = |flags: &str| {
        let line = format!("match nim.py digest.so random --seed 1 --games 40 --json {flags}");
        let games = Value::from(scratch.joust(&line).exits(0).json_lines());
        ["turns", "winner"].map(|field| column(&games, field))
    };
    assert_eq!(games("--jobs 3"), games("--jobs 1 --bout-size 1"));
    scratch.json("match nim.py random random --save g.json");
    let shown = scratch.joust("replay g.json --rules nim.py --turn 1").says("(second): take ");
    assert!(shown.err.contains("noise") && !shown.out.contains("noise"));
}

#[test]
fn a_failure_of_the_game_is_never_a_forfeit() {
    for (more, said) in [
        ("def act(self, action): {}[action]", "it raised KeyError at nim.py:11: "),
        ("def view(self, seat): self.view(seat)", "RecursionError at nim.py:11, called from"),
        ("def act(self, action): sys.exit(0)", "it called exit at nim.py:11"),
        ("def act(self, action): os._exit(0)", "its interpreter has ended (exit status: 0)"),
        ("def view(self, seat): os.abort()", "SIGABRT"),
        ("def view(self, seat): input()", "EOFError"),
        ("def scores(self): time.sleep(99)", "in `scores`, it has not returned after 10 seconds"),
        ("def scores(self): return 0.5, 0", "it gave 0.5, where a whole number is needed"),
        ("def scores(self): return [1]", "not one score for each seat"),
        ("def to_act(self): return 'first'", "it gave 'first', where"),
        ("def legal_actions(self): return [2 ** 64]", "where a whole number is needed"),
        ("def view(self, seat): return {'a': {1}}", "it gave a set, which JSON cannot hold"),
        ("def view(self, seat): return {'a': float('nan')}", "ValueError"),
        ("def view(self, seat): return {'a': 'a' * 10 ** 7}", "far too much"),
        ("def view(self, seat): pass", "which is no JSON object"),
    ] {
        let scratch = nim(more);
        scratch.write("player.py", NIM_PLAYER);
        scratch.joust("grade nim.py player.py --games 2 --out grades").refuses(said);
        assert_eq!(scratch.path("grades/played").read_dir().unwrap().count(), 1, "only its lock");
    }
}

#[test]
fn a_file_that_is_no_game_is_told_why() {
    for (more, said) in [
        ("def act(self action): pass", "nim.py: it has a SyntaxError at nim.py:11"),
        ("import helper", "a game is one file"),
        ("del scores", "its class Game has no `scores`"),
        ("seats = 'ab'", "its `seats` must be a tuple of two names"),
        ("sizes = 3", "its `sizes` must be"),
        ("name = 'two words'", "must be one word"),
        ("name = 'mineopoly'", "give this one another name"),
        ("test = [{'seat': 0, 'win_rate': 90}]", "a dict of seat, size and win_percent"),
        ("def describe_action(self, action): pass", "must be a @staticmethod"),
        ("os._exit(3)", "exit status: 3"),
    ] {
        let scratch = nim(more);
        scratch.write("helper.py", "");
        scratch.joust("match nim.py random random").refuses(said);
    }
    let scratch = nim("");
    let ran = scratch.path("ran");
    scratch.write("entry.py", format!("open({:?}, 'w')\n{NIM_PLAYER}", ran.display().to_string()));
    scratch.joust("check entry.py").refuses("name its game first");
    assert!(!ran.exists());
    scratch.shell("JOUST_PYTHON=/nowhere joust check nim.py").refuses("install Python");
}

#[test]
fn the_check_finds_chance_that_does_not_come_from_the_seed() {
    let scratch = nim("def view(self, seat): return {'die': __import__('random').random()}");
    scratch.joust("check nim.py").exits(1).says("FAIL  repeats from its seed");
}

#[test]
fn numpys_numbers_and_the_optional_constants_work() {
    let scratch = nim(r"import numpy
    sizes, cpu_seconds = [4, 6], 0.5
    test = [{'seat': 1, 'size': 6, 'win_percent': 1}] * 1
    files = {'rules.py': open(__file__).read()}
    def legal_actions(self): return self.numpy.arange(1, min(2, self.left) + 1)
    def view(self, seat): return {'left': self.numpy.int8(self.left), 'eye': self.numpy.eye(1)}
    def scores(self): return float(self.next), self.numpy.int64(1 - self.next)");
    scratch.joust("new nim.py mine --lang python").exits(0);
    assert_eq!(scratch.read("mine/rules.py"), scratch.read("nim.py"));
    assert!(scratch.read("mine/view.json").contains(r#""eye":[[1.0]]"#));
    scratch.write("player.py", NIM_PLAYER);
    let part = &scratch.json("grade nim.py player.py --games 9 --seed 1")["sizes"][0];
    assert_eq!(json!([part["side"], part["size"], part["max_score"]]), json!(["second", 6, 100.0]));
}

#[test]
fn only_a_change_to_the_text_is_a_new_revision() {
    let scratch = nim("");
    scratch.write("player.py", NIM_PLAYER);
    let run = || scratch.joust("run nim.py player.py random --rounds 1 --out run --json");
    run().exits(0);
    let text = scratch.read("nim.py");
    scratch.write("nim.py", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    run().exits(0);
    scratch.write("nim.py", text.replace("10 +", "11 +"));
    run().refuses("revision");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn an_autograder_holds_the_game() {
    let source = nim("");
    let game = source.path("nim.py");
    let scratch = joust_tests::gradescope::unpacked(&format!("{} --games 3", game.display()));
    drop(source);
    scratch.write("submission/agent.py", NIM_PLAYER);
    let results = joust_tests::gradescope::results(&scratch, "", "graded");
    assert_holds(&results["tests"][1]["name"], "second against random");
    assert_eq!(results["score"], 100.0);
}
