import unittest
from pathlib import Path

from agent import agent

from joust.player import parse
from joust.simulator import Simulator

HERE = Path(__file__).parent


def read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8-sig").strip()


class AgentTest(unittest.TestCase):
    def test_chooses_a_legal_action(self) -> None:
        observation = parse(read("view.json"))
        chosen = agent(observation, parse(read("configuration.json")))
        self.assertIn(chosen, observation.legal_actions)

    def test_plays_whole_games(self) -> None:
        # If you move the game or this folder, put the game's new path into that file.
        rules = HERE / read("game-path.txt")
        for seed in range(10):
            game = Simulator(rules, seed)
            # An illegal action raises an error. To ask for a win, compare what this gives with 0.
            game.play(agent, "random")
            self.assertTrue(game.is_over)
