"""Whole games of Three Musketeers, on the engine that Joust itself plays on.

    game = Simulator(seed, Position.opening(seed))
    assert game.play(Strategy(), "random") is Side.MUSKETEERS

To search, an entry needs only `Position`, which is that engine too.
"""

import copy
from collections.abc import Callable
from random import Random

from joust import _engine, _host
from joust.musketeers import _CODES, _GENERATOR, _MOVES, Agent, Move, Position, Setup, Side

__all__ = ["Simulator"]


class Simulator:
    """A game. An illegal move raises `ValueError`, which says why."""

    def __init__(self, seed: int = 0, position: Position | None = None) -> None:
        """The game that `joust match --seed SEED` starts, from `position` if there is one."""
        self._seed = seed
        self._start = position or Position()
        self._codes: tuple[int, ...] = ()
        #: The pieces and the side to move.
        self.position = self._start

    def copy(self) -> "Simulator":
        """The same game, which can go its own way from here."""
        return copy.copy(self)

    @property
    def winner(self) -> Side | None:
        """Who has won, or `None` while the game goes on."""
        return self.position.winner()

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    def step(self, move: Move) -> None:
        """Makes a move for the side to move."""
        self.position = self.position.play(move)
        self._codes += (_CODES[move],)

    def play(self, musketeers: Agent | str, guards: Agent | str) -> Side:
        """Plays to the end with all the calls that Joust would make, and gives the winner.

        In a unit test, a player may be the name of a built-in, such as "random" or "greedy".
        """
        _host.current.begin_simulated_game()
        players = dict(zip(Side, (musketeers, guards), strict=True))
        choosers = {side: self._seat(side, player) for side, player in players.items()}
        while (winner := self.winner) is None:
            self.step(choosers[self.position.to_move]())
        for player in players.values():
            if not isinstance(player, str):
                player.end_game(winner)
        return winner

    def __str__(self) -> str:
        return str(self.position)

    def _seat(self, side: Side, player: Agent | str) -> Callable[[], Move]:
        """Starts a player's game, and gives what chooses its next move."""
        if isinstance(player, str):
            fields = (side.value, player, "musketeers", self._seed, "", self._start)
            return lambda: _MOVES[
                int(_engine.ask("choice", *fields, " ".join(map(str, self._codes))))
            ]
        seeds = _engine.call(_GENERATOR + (self._seed % 2**64).to_bytes(8, "little"))
        rng = Random(int.from_bytes(seeds[32 * side.value :][:32], "little"))
        player.initialize(Setup(side))
        return lambda: player.choose_move(self.position, rng)
