"""Your course's own game, played by its real rules in a unit test.

    game = Simulator("../connect_four", seed)
    assert game.play(agent, "random") == 0

An entry cannot use it during a game, since a view need not show all of a game.
"""

import copy
import os
import random
from collections.abc import Callable

from joust import _engine, _host
from joust.player import Fields, _action_of, _arity, parse

__all__ = ["Simulator"]

_Agent = Callable[..., object]


class Simulator:
    """A game. An illegal action, or a size that the game has not, raises `ValueError`."""

    def __init__(self, game: str | os.PathLike[str], seed: int, size: int | None = None) -> None:
        """The game that `joust match GAME --seed SEED --size SIZE` starts."""
        self._start = (os.fspath(game), seed, "" if size is None else size, "")
        self._go_to("")
        self._configuration = self._ask("first view", 0).decode()

    def copy(self) -> "Simulator":
        """The same game, which can go its own way from here."""
        return copy.copy(self)

    @property
    def to_act(self) -> int | None:
        """The seat whose action is next, or `None` at the end."""
        return None if self.is_over else self._to_act

    @property
    def is_over(self) -> bool:
        return self._to_act < 0

    @property
    def scores(self) -> tuple[int, int]:
        """Those of seat 0 and seat 1. Both are 0 until the game is over."""
        return self._first_score, self._second_score

    @property
    def winner(self) -> int | None:
        """The seat that has won. It is `None` while the game goes on, and for a draw."""
        first, second = self.scores
        return None if first == second else int(second > first)

    @property
    def configuration(self) -> Fields:
        """What both seats are told at the start."""
        return parse(self._configuration)

    @property
    def legal_actions(self) -> list[int]:
        """Those of the seat that is to act. A game that is over has none."""
        return [] if self.is_over else list(self.view(self._to_act)["legal_actions"])

    def view(self, seat: int) -> Fields:
        """The observation that a seat would be given now."""
        return parse(self._ask("view", seat).decode())

    def step(self, action: object) -> None:
        """Takes one action for whoever is to act."""
        if (number := _action_of(action)) is None:
            raise ValueError(f"{action!r} is not one of the legal actions")
        self._go_to(f"{self._actions} {number}")

    def play(self, first: _Agent | str, second: _Agent | str) -> int | None:
        """Lets two agents play to the end, and gives the winner. The built-in is "random".

        It seeds the module `random` as Joust does for the first of your agents.
        """
        _host.current.begin_simulated_game()
        players = (first, second)
        for seat in 1, 0:
            if not isinstance(players[seat], str):
                system = random.Random(int.from_bytes(self._ask("seeds", seat)[32:], "little"))
                random.seed(system.getrandbits(256))
        configurations = (self.configuration, self.configuration)
        while not self.is_over:
            seat = self._to_act
            if isinstance(player := players[seat], str):
                self.step(int(self._ask("choice", seat, player)))
            else:
                self.step(player(*(self.view(seat), configurations[seat])[: _arity(player)]))
        return self.winner

    def __str__(self) -> str:
        """A picture of all of the game."""
        return self._ask("picture").decode()

    def _go_to(self, actions: str) -> None:
        status = _engine.ask("status", "", "", *self._start, actions)
        self._to_act, self._first_score, self._second_score = map(int, status.split())
        self._actions = actions

    def _ask(self, question: str, seat: int | str = "", builtin: str = "") -> bytes:
        return _engine.ask(question, seat, builtin, *self._start, self._actions)
