"""Reads the positions of Three Musketeers, as `boundary.rs` writes them, and calls an agent."""

from collections.abc import Callable
from random import Random

# An entry can import only those of Joust's modules that were imported before the sandbox.
import joust.simulator  # noqa: F401
from _joust.failure import NoActionError
from joust import Budget
from joust.musketeers import _CODES, _POSITION, _SIDES, CELLS, Agent, Move, Position, Setup


class Driver:
    rng: Random

    def __init__(self, make: Callable[[], Agent]) -> None:
        self.agent = make()

    def name(self) -> object:
        name = self.agent.name
        return name() if callable(name) else name

    def begin(self, seat: int, seed: int, budget: Budget, view: bytes) -> None:
        self.rng = Random(seed)
        self.agent.initialize(Setup(_SIDES[seat], budget))

    def act(self, view: bytes) -> int:
        musketeers, guards, side = _POSITION.unpack(view)
        chosen: object = self.agent.choose_move(
            Position(musketeers, guards, _SIDES[side]), self.rng
        )
        if not isinstance(chosen, Move) or not all(cell in CELLS for cell in chosen):
            raise NoActionError(chosen, "a Move between two cells of the board")
        return _CODES[chosen]

    def notify(self, kind: int, value: int) -> None:
        """The game has no notices."""

    def end(self, seat: int, scores: list[int]) -> None:
        self.agent.end_game(_SIDES[scores[1] > scores[0]])
