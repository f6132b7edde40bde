import unittest

from entry import Strategy

from joust.mineopoly import Action, Point, Tile, scenario


class StrategyTest(unittest.TestCase):
    def test_walks_to_ore_and_mines_it(self) -> None:
        ore = Point(5, 5)
        tiles = {ore: Tile.RUBY_ORE}
        strategy = Strategy()

        view = scenario(14, tiles=tiles, position=Point(4, 5))
        self.assertEqual(strategy.turn_action(view), Action.MOVE_RIGHT)

        view = scenario(14, tiles=tiles, position=ore)
        self.assertEqual(strategy.turn_action(view), Action.MINE)
