"""Run this with `python3 -m unittest`."""

import unittest

from game import LIAR, Game


class GameTest(unittest.TestCase):
    def test_whoever_was_right_wins(self) -> None:
        for bid, scores in [(34, (1, 0)), (44, (0, 1))]:
            game = Game(seed=1, size=3)
            game.hands = [[1, 4, 4], [2, 4, 6]]
            game.act(bid)
            game.act(LIAR)
            self.assertEqual((game.to_act(), game.scores()), (None, scores))

    def test_a_seat_learns_nothing_of_the_other_hand(self) -> None:
        game = Game(seed=1, size=3)
        seen = repr([game.view(0), game.picture(0)])
        game.hands[1] = [face % 6 + 1 for face in game.hands[1]]
        self.assertEqual(repr([game.view(0), game.picture(0)]), seen)
