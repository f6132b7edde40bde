//! The simulator in Python, in a game and in a student's own test.

use joust_tests::{Ran, Scratch, assert_holds, final_boards, root};
use serde_json::{Value, json};

use crate::projects::{act, game, printed, python, rogue};

const IMPORTS: &str = "from joust.mineopoly import *\nfrom joust.simulator import Simulator\n";

fn project_with_miner() -> Scratch {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang python").exits(0);
    let miner = std::fs::read(root().join("tests/python/fixtures/miner.py")).unwrap();
    scratch.write("digger/miner.py", miner);
    scratch
}

/// Runs Python in the project, with warnings as errors.
pub fn in_project(scratch: &Scratch, arguments: &[&str]) -> Ran {
    let mut command = python(scratch);
    command.current_dir(scratch.path("digger"));
    Ran::from(command.args(["-W", "error"]).args(arguments))
}

#[test]
fn a_whole_game_in_a_test_is_the_game_that_joust_plays() {
    let scratch = project_with_miner();
    let code = format!(
        "{IMPORTS}from miner import Miner
for size in 15, 20:
    game = Simulator(size, -size)
    winner = game.play(blue=Miner())
    print(f'[{{game.turn}},[{{game.score(Color.RED)}},{{game.score(Color.BLUE)}}],{{winner.value}}]')"
    );
    let expected = [15, 20].map(|size| {
        let line = format!("match mineopoly random miner --size {size} --seed -{size}");
        let game = scratch.json(&line);
        format!("{}\n", json!([game["turns"], game["scores"], game["winner"]]))
    });
    let ran = in_project(&scratch, &["-c", &code]).exits(0);
    assert_eq!([ran.out, ran.err], [expected.concat(), String::new()]);
}

#[test]
fn a_game_is_copied_changed_and_read_back() {
    let scratch = project_with_miner();
    let code = format!(
        "{IMPORTS}start = Simulator(256, 1)
game = start.copy()
game.step(Direction.UP)
assert (start.to_act, game.to_act, game.winner) == (Color.RED, Color.BLUE, None)
assert game.view(Color.BLUE).opponent_position == (64, 193)
assert str(Simulator.parse(str(game))) == str(game)

ore = Point(3, 9)
game = Simulator.from_view(scenario(14, tiles={{ore: Tile.DIAMOND_ORE}}))
game = game.with_load(Color.RED, Resource.RUBY, 4).with_charge(Color.BLUE, 3).with_hits(ore, 2)
assert game.view(Color.BLUE).charge == 3 and 'seed -7,' in str(game.with_seed(-7))
for action in Direction.DOWN, Action.MINE, Action.PICK_UP_RESOURCE, Direction.UP:
    game.step_alone(Color.RED, action)
assert game.score(Color.RED) == 4 * 59 + 165, game

for wrong in lambda: Simulator(3, 1), lambda: game.with_hits(ore, 1), lambda: game.step(4):
    try:
        wrong()
    except (TypeError, ValueError) as error:
        print(error)"
    );
    in_project(&scratch, &["-c", &code])
        .exits(0)
        .says("a board's size must be 10 to 256, not 3")
        .says("there is no ore at (3, 9)")
        .says("4 is not an Action");
    let lost = format!("{IMPORTS}import os\nos.environ['JOUST'] = 'nowhere'\nSimulator(14, 1)");
    let ran = in_project(&scratch, &["-c", &lost]).exits(1);
    assert!(ran.err.contains("in the environment variable JOUST"), "{}", ran.err);
}

#[test]
fn in_a_game_it_foresees_every_turn() {
    let scratch = project_with_miner();
    let seer = "from miner import Miner
class Seer(Miner):
    game = None
    def turn_action(self, view):
        self.game = self.game or Simulator.from_view(view)
        assert str(self.game.view(view.color)) == str(view)
        self.game.copy().step(Action.MOVE_UP)
        action = super().turn_action(view)
        self.game.step_alone(view.color, action)
        return action\n";
    scratch.write("digger/entry.py", format!("{IMPORTS}{seer}"));
    rogue(&scratch, "os", &["pass"], "");
    for flags in ["", "--unconfined"] {
        let record =
            game(&scratch, &format!("mineopoly rogue digger --size 15 --cpu-limit 20 {flags}"));
        let outcome = &record["outcome"];
        assert_eq!([&outcome["fault"], &outcome["winner"]], [&Value::Null, &json!(1)]);
    }
}

#[test]
fn the_hosts_work_for_it_is_charged_to_the_entry() {
    let scratch = Scratch::default();
    // The first sum falls only by what is charged beside the entry's own time.
    let acts = [
        "before = joust.time_left() + time.process_time(); str(joust.simulator.Simulator(256, 1)); \
         print(joust.time_left() + time.process_time() < before - 0.001)",
        "[joust.simulator.Simulator(256, 1).turn for _ in iter(int, 1)]",
    ];
    rogue(&scratch, "joust.simulator, time", &acts, "");
    assert_eq!(printed(&act(&scratch, 0, "--cpu-limit 20")), "True\n");
    let fault = act(&scratch, 1, "--cpu-limit 0.5")["outcome"]["fault"].take();
    assert_holds(&fault["message"], "its 0.5 s");
}

#[test]
fn three_musketeers_in_a_test_is_the_game_that_joust_plays() {
    let scratch = Scratch::default();
    scratch.joust("new musketeers digger --lang python").exits(0);
    let code = "from entry import Strategy
from joust.musketeers import *
from joust.simulator import Simulator
for number in range(3):
    first = Simulator(number, Position.opening(number))
    second = first.copy()
    first.play(Strategy(), 'random')
    assert not second.is_over and second.play('greedy', Strategy()) is second.winner
    print(*(''.join(str(game).split()[1:]) for game in (first, second)))
for wrong in lambda: Simulator().step(Move.parse('A1-B1')), lambda: Position.parse('GUARD\\nXY'):
    try:
        wrong()
    except ValueError as error:
        print(error)";
    let [first, second] =
        ["digger random", "greedy digger"].map(|it| final_boards(&scratch, it, 3));
    let games = first.iter().zip(second).map(|(first, second)| format!("{first} {second}"));
    in_project(&scratch, &["-c", code])
        .exits(0)
        .says(&games.collect::<Vec<_>>().join("\n"))
        .says("A1-B1 is illegal: the musketeers have no piece on A1")
        .says("line 2: 'Y' is no piece");
}

#[test]
fn in_three_musketeers_an_entry_plays_whole_games_but_cannot_ask_a_builtin() {
    let scratch = Scratch::default();
    let source = "from joust.musketeers import *
from joust.simulator import Simulator
class Dreamer(Agent):
    def choose_move(self, position, rng):
        first = type('First', (Agent,), {'choose_move': lambda _, it, rng: it.legal_moves()[0]})
        print(Simulator(1, position).play(first(), first()))
        Simulator(1, position).play('perfect', first())";
    scratch.write("dreamer.py", source);
    let record = game(&scratch, "musketeers dreamer.py random");
    assert!(printed(&record).starts_with("Side."), "{record}");
    assert_holds(
        &record["outcome"]["fault"]["message"],
        "only a unit test can simulate a built-in",
    );
}

#[test]
fn a_courses_own_game_in_a_test_is_the_game_that_joust_plays() {
    let scratch = Scratch::default();
    scratch.copy_library("connect_four", "four.so");
    scratch.joust("new-game nim --lang python").exits(0);
    for rules in ["four.so", "nim"] {
        std::fs::remove_dir_all(scratch.path("digger")).ok();
        scratch.joust(&format!("new {rules} digger --lang python")).exits(0);
        assert_eq!(scratch.read("digger/game-path.txt"), format!("../{rules}\n"));
        assert!(in_project(&scratch, &["-m", "unittest"]).exits(0).err.contains("Ran 2 tests"));
        let code = format!(
            "import json
from agent import agent
from joust.simulator import Simulator
start = Simulator('../{rules}', -3)
game = start.copy()
game.step(game.legal_actions[0])
assert (start.to_act, game.to_act, game.winner) == (0, 1, None) and str(game) != str(start)
for wrong in lambda: game.step(99), lambda: Simulator('../{rules}', 1, 99), lambda: Simulator('no', 1):
    try:
        wrong()
    except ValueError as error:
        print(error)
winner = start.play('random', agent)
print(json.dumps([winner, start.scores, [start.view(0), start.view(1)]]))"
        );
        let ran = in_project(&scratch, &["-c", &code]).exits(0);
        let real = scratch.json(&format!("match {rules} random digger --seed -3 --save g.json"));
        let end = scratch.json(&format!("replay g.json --rules {rules}"));
        let simulated: Value = serde_json::from_str(ran.out.lines().last().unwrap()).unwrap();
        assert_eq!(simulated, json!([real["winner"], real["scores"], end["views"]]));
        ran.says("99 is none of the legal actions").says(" size").says("no: this is no game");
    }
    let peek = "from joust.simulator import Simulator\ndef agent(view): Simulator('four.so', 1)";
    scratch.write("peek.py", peek);
    let fault = scratch.json("match four.so peek.py random")["fault"].take();
    assert_holds(&fault["message"], "only a unit test can simulate");
}
