//! Entries for a course's own game, which are functions, as on Kaggle.

use joust_tests::{Scratch, assert_holds, column};
use serde_json::{Value, json};

use crate::projects::{game, printed};

fn with_connect_four() -> Scratch {
    let scratch = Scratch::default();
    scratch.copy_library("connect_four", "four.so");
    scratch
}

/// The game of an entry with this source, as the first seat.
fn play(scratch: &Scratch, source: &str) -> Value {
    scratch.write("bot.py", source);
    game(scratch, "four.so bot.py random")
}

#[test]
fn an_agent_sees_what_it_would_on_kaggle() {
    let source = "
import copy, json, pickle
def agent(observation, configuration):
    observation.mine = observation['step']
    for twin in copy.deepcopy(observation), pickle.loads(pickle.dumps(observation)):
        assert twin == observation == json.loads(json.dumps(observation))
        twin['mark'] = 9
        assert (twin.mark, observation.mark, twin['mine']) == (9, 1, observation.step)
    print(len(observation.board), observation.legal_actions, configuration.inarow, configuration['rows'], getattr(observation, 'no', 0))
    return None";
    let record = play(&with_connect_four(), source);
    assert_eq!(printed(&record), "42 [0, 1, 2, 3, 4, 5, 6] 4 6 0\n");
    assert_eq!(record["outcome"]["fault"]["kind"], "illegal_move");
    assert_holds(
        &record["outcome"]["fault"]["message"],
        "returned None, which is not one of the legal",
    );
}

#[test]
fn the_function_that_is_meant_plays() {
    let scratch = with_connect_four();
    // Each that is meant drops its first disc into column 5.
    for source in [
        "def first(obs, config): return 1\ndef last(obs, config): return 5",
        "def play(a): return 5",
        "def play(): return 5.0",
        "import numpy\ndef play(*all): return numpy.int64(len(all) + 3)",
        "def agent(obs, config): return helper(obs)\ndef helper(obs): return 5\ndef main(): pass",
        "def agent(obs, config): return 1\ndef better_agent(obs, config): return 5",
        "class Bot:\n    def __call__(self, obs, config): return 5\nbot = Bot()",
        "class Bot:\n    def act(self, obs, config): return 5\nagent = Bot().act",
        "import functools\n@functools.cache\ndef depth(): return 5\nmove = lambda obs: depth()",
        "def play(obs): return 5\nif __name__ == '__main__':\n    def test(): pass",
        "def play(obs): return 5\nfrom random import choice",
        "def old(obs): return 1\ndef play(obs): return 5\ndef old(obs): return 2",
        "def play(obs): return 5\ndef gone(obs): return 1\ndel gone",
        "def make():\n    global play\n    def play(obs): return 5\nmake()",
    ] {
        let record = play(&scratch, source);
        assert!(record["actions"].as_str().unwrap().starts_with('5'), "{source}: {record}");
    }
    for (source, reason) in [("", "no function `agent"), ("import os", "no function `agent")] {
        scratch.write("bot.py", source);
        scratch.joust("match four.so bot.py random").refuses(reason);
    }
    let fault = play(&scratch, "depth = 3")["outcome"]["fault"].take();
    assert_holds(&fault["message"], "defines no function");
}

#[test]
fn a_class_of_agents_is_collected_and_run() {
    let scratch = with_connect_four();
    let first = "(o, c):\n    return o.legal_actions[0]\n";
    scratch.write("class/s01/whatever.py", format!("def play{first}"));
    scratch.write(
        "class/s02/main.py",
        "from search import agent as inner\ndef agent(o, c): return inner(o, c)",
    );
    scratch.write("class/s02/search.py", format!("def agent{first}"));
    scratch.write("class/s03/one.py", format!("def agent{first}"));
    scratch.write("class/s03/two.py", format!("def agent{first}# better"));
    scratch.joust("new four.so class/s04 --lang python").exits(0);
    scratch.joust("check four.so class/s04").exits(0).says("the function agent of agent.py");

    let rows = scratch.joust("collect four.so class --out entries --json").exits(3).json();
    assert_eq!(column(&rows["entries"], "status"), json!(["built", "built", "held", "built"]));
    let run = scratch.json("run four.so entries --rounds 2");
    assert_eq!(column(&run["standings"], "forfeits"), json!([0, 0, 0]));
    scratch.joust("match four.so class/s03:class=two random").exits(0);
}

#[test]
fn a_helper_that_plays_for_being_last_is_named() {
    let scratch = with_connect_four();
    let source = "def play(obs, config): return middle()\ndef middle(): return 3\nSEEN = {}";
    scratch.write("class/s01/bot.py", source);
    scratch.write("class/s02/bot.py", "def agent(obs): return obs.legal_actions[0]");
    scratch.joust("check four.so class/s01").says("the function middle of bot.py");
    scratch.joust("run four.so class --rounds 1 --out results").exits(0);
    scratch.joust("report results --feedback feedback --rules four.so").exits(0);
    assert!(scratch.read("feedback/s01/index.html").contains("the function middle of bot.py"));
}
