import unittest
from random import Random

from entry import Strategy

from joust.musketeers import Move, Position, Side
from joust.simulator import Simulator


class StrategyTest(unittest.TestCase):
    def test_musketeers_stay_out_of_a_line(self) -> None:
        # B5-A5 would put all three in column A, and lose.
        position = Position.parse("""
            MUSKETEER
            X _ _ _ _
            _ _ _ _ _
            X _ _ _ _
            _ _ _ _ _
            O X O _ _
        """)
        for seed in range(10):
            chosen = Strategy().choose_move(position, Random(seed))
            self.assertEqual(chosen, Move.parse("B5-C5"))

    def test_musketeers_mostly_beat_random_guards(self) -> None:
        games = (Simulator(seed, Position.opening(seed)) for seed in range(100))
        percent = sum(game.play(Strategy(), "random") is Side.MUSKETEERS for game in games)
        self.assertGreater(percent, 50)
