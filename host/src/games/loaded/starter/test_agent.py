import unittest
from pathlib import Path

from agent import agent

from joust.player import Fields, parse


def read(name: str) -> Fields:
    return parse(Path(__file__).with_name(name).read_text(encoding="utf-8"))


class AgentTest(unittest.TestCase):
    def test_chooses_a_legal_action(self) -> None:
        observation = read("view.json")
        chosen = agent(observation, read("configuration.json"))
        self.assertIn(chosen, observation.legal_actions)
