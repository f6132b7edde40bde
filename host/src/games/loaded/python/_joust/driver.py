"""Reads a loaded game's JSON, and calls an agent as Kaggle does."""

from collections.abc import Callable
from typing import Any

# An entry can import only those of Joust's modules that were imported before the sandbox.
import joust.simulator  # noqa: F401
from _joust.failure import NoActionError
from joust import Budget
from joust.player import Fields, _action_of, _arity, parse

_NO_ANSWER = 0xFFFF_FFFF


class Driver:
    configuration: Fields

    def __init__(self, agent: Callable[..., Any]) -> None:
        self.agent = agent
        self.count = _arity(agent)

    def name(self) -> object:
        return ""

    def begin(self, seat: int, seed: int, budget: Budget, view: bytes) -> None:
        self.configuration = parse(view.decode())

    def act(self, view: bytes) -> int:
        chosen = self.agent(*(parse(view.decode()), self.configuration)[: self.count])
        action = _action_of(chosen)
        if action is None or not 0 <= action < _NO_ANSWER:
            raise NoActionError(chosen, "one of the legal actions")
        return action

    def notify(self, kind: int, value: int) -> None:
        """Such a game has no notices."""

    def end(self, seat: int, scores: list[int]) -> None:
        """A function is not told."""
