"""A Three Musketeers entry: it looks one move ahead, and otherwise plays at random.

Look further by calling `successors` on each next position, or teach `value` what is good.
"""

from random import Random

from joust.musketeers import Agent, Move, Position, Side


class Strategy(Agent):
    """Whatever you want to remember from move to move goes into `self`."""

    def name(self) -> str:
        return "{{name}}"

    def choose_move(self, position: Position, rng: Random) -> Move:
        options = position.successors()
        # Joust seeds `rng`, so a seed always gives the same game.
        rng.shuffle(options)
        move, _ = max(options, key=lambda option: value(option[1], position.to_move))
        return move


def value(position: Position, side: Side) -> int:
    """How good `position` is for `side`."""
    winner = position.winner()
    if winner is None:
        return 0
    return 1 if winner is side else -1
