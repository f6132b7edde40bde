"""Reads Mine-opoly's views, as `boundary.rs` writes them, and calls a strategy."""

from collections.abc import Callable
from functools import cache
from random import Random
from struct import Struct

# An entry can import only those of Joust's modules that were imported before the sandbox.
import joust.simulator  # noqa: F401
from _joust.failure import NoActionError
from joust import Budget
from joust.mineopoly import (
    Action,
    Color,
    Direction,
    Inventory,
    Item,
    MinePlayerStrategy,
    Point,
    Setup,
    View,
    _Layer,
)

# The packed view, and whether all cells follow it or only those that have changed.
_VIEW = Struct("<10B5H2i?")
_CHANGE = Struct("<H3B")
_COLORS = tuple(Color)
_RECEIVED_ITEM = 0

_inventory = cache(Inventory)
_point = cache(Point)


class Driver:
    def __init__(self, make: Callable[[], MinePlayerStrategy]) -> None:
        self.strategy = make()
        self.layers: list[_Layer] = []

    def name(self) -> object:
        name = self.strategy.name
        return name() if callable(name) else name

    def begin(self, seat: int, seed: int, budget: Budget, view: bytes) -> None:
        self.strategy.initialize(Setup(Random(seed), budget), self._read(view))

    def act(self, view: bytes) -> int:
        chosen: object = self.strategy.turn_action(self._read(view))
        if isinstance(chosen, Direction):
            chosen = chosen.action
        if not isinstance(chosen, Action):
            raise NoActionError(chosen, "an Action")
        return chosen._value_

    def notify(self, kind: int, value: int) -> None:
        if kind == _RECEIVED_ITEM:
            self.strategy.on_receive_item(Item(value))
        else:
            self.strategy.on_sold_inventory(value)

    def end(self, seat: int, scores: list[int]) -> None:
        self.strategy.end_round(scores[seat], scores[1 - seat])

    def _read(self, message: bytes) -> View:
        numbers = _VIEW.unpack_from(message)
        color, charge, x, y, other_x, other_y = numbers[:6]
        size, turn = numbers[10:12]
        score, opponent_score, is_whole = numbers[15:]
        if is_whole:
            self.layers = [_Layer(size, message[_VIEW.size + part :: 3]) for part in range(3)]
        elif len(message) > _VIEW.size:
            for index, *codes in _CHANGE.iter_unpack(message[_VIEW.size :]):
                pairs = zip(self.layers, codes, strict=True)
                self.layers = [layer.changed(index, code) for layer, code in pairs]
        return View(
            size,
            _COLORS[color],
            turn,
            _point(x, y),
            _point(other_x, other_y),
            charge,
            _inventory(*numbers[6:10]),
            score,
            opponent_score,
            numbers[12:15],
            *self.layers,
        )
