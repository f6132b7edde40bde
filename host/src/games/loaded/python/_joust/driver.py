"""Reads a loaded game's JSON, and calls an agent as Kaggle does."""

from collections.abc import Callable
from operator import index
from types import FunctionType
from typing import Any

from _joust.failure import NoActionError
from joust import Budget
from joust.player import Fields, parse

_NO_ANSWER = 0xFFFF_FFFF
_TAKES_ANY_NUMBER = 0x04


class Driver:
    configuration: Fields

    def __init__(self, agent: Callable[..., Any]) -> None:
        self.agent = agent
        # A function is given only as many arguments as it takes.
        self.count = 2
        if isinstance(agent, FunctionType) and not agent.__code__.co_flags & _TAKES_ANY_NUMBER:
            self.count = agent.__code__.co_argcount

    def name(self) -> object:
        return ""

    def begin(self, seat: int, seed: int, budget: Budget, view: bytes) -> None:
        self.configuration = parse(view.decode())

    def act(self, view: bytes) -> int:
        chosen = self.agent(*(parse(view.decode()), self.configuration)[: self.count])
        try:
            # That takes numpy's numbers too.
            action = (
                int(chosen) if isinstance(chosen, float) and chosen.is_integer() else index(chosen)
            )
        except TypeError:
            action = -1
        if not 0 <= action < _NO_ANSWER:
            raise NoActionError(chosen, "one of the legal actions")
        return action

    def notify(self, kind: int, value: int) -> None:
        """Such a game has no notices."""

    def end(self, seat: int, scores: list[int]) -> None:
        """A function is not told."""
