//! Python sees the games that Rust sees.

use std::fs;

use joust_tests::{Ran, Scratch, data, root};

use crate::projects::{game, printed, python};

fn with_fixture(name: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write(name, fs::read(root().join("tests/python/fixtures").join(name)).unwrap());
    scratch
}

fn assert_twins(scratch: &Scratch, arguments: &str, [port, native]: [&str; 2]) {
    let play = |twin| game(scratch, &format!("{} --cpu-limit 60", arguments.replace("TWIN", twin)));
    let (ported, original) = (play(port), play(native));
    for part in ["actions", "outcome"] {
        assert_eq!(ported[part], original[part], "{arguments}");
    }
}

#[test]
fn a_port_of_the_miner_plays_its_games() {
    let scratch = with_fixture("miner.py");
    for arguments in [
        "TWIN random --size 14 --seed 1",
        "blocker TWIN --size 15 --seed 2",
        "TWIN champion --size 20 --seed 3",
        "TWIN TWIN --size 15 --seed 4 --unconfined",
        "random TWIN --size 32 --seed 5",
    ] {
        assert_twins(&scratch, &format!("mineopoly {arguments}"), ["miner.py", "miner"]);
    }
}

#[test]
fn a_port_of_greedy_plays_its_games() {
    let scratch = with_fixture("greedy.py");
    for seed in 0..6 {
        let seats = ["TWIN random", "random TWIN"][seed % 2];
        assert_twins(
            &scratch,
            &format!("musketeers {seats} --seed {seed}"),
            ["greedy.py", "greedy"],
        );
    }
}

#[test]
fn a_position_has_the_reference_moves() {
    let scratch = Scratch::default();
    scratch.joust("new musketeers . --lang python").exits(0);
    let script = "
import json, sys
from joust.musketeers import Move, Position
rows = [json.loads(line) for line in open(sys.argv[1])]
for row in rows:
    position = Position.parse(row['board'])
    assert str(position).split() == row['board'].split() and position == Position.parse(str(position))
    assert sorted(map(str, position.legal_moves())) == row['moves'], row
    assert (position.winner() is not None) == row['over'], row
    assert not row['over'] or position.winner().name.lower() == row['winner'], row
    assert all(position.play(Move.parse(str(move))) == after for move, after in position.successors())
def leaves(position, depth):
    return sum(leaves(after, depth - 1) for _, after in position.successors()) if depth else 1
print(len(rows), leaves(Position(), 6))";
    let positions = data("musketeers/positions.jsonl");
    Ran::from(python(&scratch).args(["-c", script]).arg(positions)).exits(0).says("416 38740");
}

#[test]
fn a_strategy_hears_of_each_item_and_sale_and_may_keep_its_views() {
    let scratch = with_fixture("miner.py");
    let source = "
from miner import *
class Witness(Miner):
    views, items, sold = [], [], 0
    def turn_action(self, view):
        self.views.append((view, str(view)))
        return super().turn_action(view)
    def on_receive_item(self, item):
        self.items.append(item.name)
    def on_sold_inventory(self, total):
        self.sold += total
    def end_round(self, score, opponent_score):
        print(score == self.sold > opponent_score, sorted(set(self.items)), all(str(view) == text for view, text in self.views))";
    scratch.write("entry.py", source);
    let record = game(&scratch, "mineopoly . random --size 14 --cpu-limit 60");
    assert_eq!(printed(&record), "True ['DIAMOND', 'EMERALD', 'RUBY'] True\n");
}
