"""Mine-opoly on the engine that Joust itself plays on.

An entry can look ahead with it, and a unit test can play whole games:

    game = Simulator(14, seed)
    game.play(red=Strategy())
    assert game.score(Color.RED) >= game.target_score
"""

from collections.abc import Callable
from functools import cache
from random import Random
from struct import Struct

from joust import _engine, _host
from joust.mineopoly import (
    Action,
    Color,
    Direction,
    Inventory,
    Item,
    MinePlayerStrategy,
    Point,
    Resource,
    Setup,
    View,
    _Layer,
    target_score,
)

__all__ = ["Simulator"]

# Each request starts with the game's name and the version of these layouts.
_ADDRESS = b"mineopoly\n\1"
_NEW, _FROM_VIEW, _PARSE, _STEP, _STEP_ALONE = range(5)
_WITH_CHARGE, _WITH_LOAD, _WITH_HITS, _WITH_SEED, _TEXT, _RANDOM_ACTIONS = range(5, 11)
_OPERATION = Struct("<B3Q")

# A game starts with who is to act, who has won, and a notice's kind and value.
_HEAD = Struct("<4i")
_VIEW = Struct("<17i")
_GENERATOR = _HEAD.size + 2 * _VIEW.size
_CELLS = _GENERATOR + 32
_RECEIVED_ITEM, _SOLD_INVENTORY = range(2)
_SIZE, _TURN, _SCORE = 0, 2, 8

# The code for nobody is -1.
_COLORS = (Color.RED, Color.BLUE, None)
_inventory = cache(Inventory)
_point = cache(Point)


def _call(operation: int, body: bytes, first: int = 0, second: int = 0, third: int = 0) -> bytes:
    numbers = (first % 2**64, second % 2**64, third % 2**64)
    return _engine.call(_ADDRESS + _OPERATION.pack(operation, *numbers) + body)


def _code(action: Action | Direction) -> int:
    if isinstance(action, Direction):
        action = action.action
    if not isinstance(action, Action):
        raise TypeError(f"{action!r} is not an Action")
    return action._value_


class Simulator:
    """A game. A number that no game can have, such as a size of 3, raises `ValueError`."""

    # All of the game. A change replaces it, so copies can share it.
    _game: bytes
    # The cells that a view last showed, and their layers.
    _cells: bytes = b""
    _layers: tuple[_Layer, ...] = ()

    def __init__(self, size: int, seed: int) -> None:
        """The game that `joust match --size SIZE --seed SEED` starts."""
        self._game = _call(_NEW, b"", size, seed)

    @staticmethod
    def from_view(view: View) -> "Simulator":
        """The game that `view` shows, with its player to act.

        For what a view hides, it takes it that the opponent has a full charge and carries nothing,
        that no ore has been hit, and that the seed is 0. The `with_` methods say otherwise.
        """
        fields = _VIEW.pack(
            *(view.size, view.color.value, view.turn, *view.position, *view.opponent_position),
            *(view.charge, view.score, view.opponent_score),
            *map(view.price, Resource),
            *map(view.inventory.count, Item),
        )
        layers = (view._tiles, view._gems, view._autominers)
        cells = bytearray(3 * view.size**2)
        cells[0::3], cells[1::3], cells[2::3] = (layer.codes for layer in layers)
        return Simulator._of(_call(_FROM_VIEW, fields + cells), bytes(cells), layers)

    @staticmethod
    def parse(text: str) -> "Simulator":
        """The game that prints as `text`."""
        return Simulator._of(_call(_PARSE, text.encode()), b"", ())

    def copy(self) -> "Simulator":
        """The same game, which can go its own way from here."""
        return Simulator._of(self._game, self._cells, self._layers)

    def with_charge(self, color: Color, charge: int) -> "Simulator":
        """A copy in which a robot has this charge."""
        return self._with(_WITH_CHARGE, color.value, charge)

    def with_load(self, color: Color, item: Item | Resource, count: int) -> "Simulator":
        """A copy in which a robot carries so many of an item."""
        return self._with(_WITH_LOAD, color.value, item.value, count)

    def with_hits(self, at: Point, hits: int) -> "Simulator":
        """A copy in which the ore at a point has taken so many hits."""
        return self._with(_WITH_HITS, *at, hits)

    def with_seed(self, seed: int) -> "Simulator":
        """A copy with another seed, for moves without charge and for the players' generators."""
        return self._with(_WITH_SEED, seed)

    @property
    def to_act(self) -> Color | None:
        """Whose action is next, or `None` at the end. The order is red, blue, blue, red, red."""
        return _COLORS[int(_HEAD.unpack_from(self._game)[0])]

    @property
    def is_over(self) -> bool:
        return self.to_act is None

    @property
    def winner(self) -> Color | None:
        """Who has won. It is `None` while the game goes on, and for a draw."""
        return _COLORS[int(_HEAD.unpack_from(self._game)[1])]

    @property
    def turn(self) -> int:
        """How many turns are complete."""
        return self._fields(Color.RED)[_TURN]

    @property
    def target_score(self) -> int:
        """The score that ends the game."""
        return target_score(self._fields(Color.RED)[_SIZE])

    def score(self, color: Color) -> int:
        return self._fields(color)[_SCORE]

    def step(self, action: Action | Direction) -> None:
        """Takes one action for whoever is to act. A game that is over stays as it is."""
        self._game = _call(_STEP, self._game, _code(action))

    def step_alone(self, color: Color, action: Action | Direction) -> None:
        """Takes one action for a robot while the other waits, until it is to act again."""
        self._game = _call(_STEP_ALONE, self._game, color._value_, _code(action))

    def view(self, color: Color) -> View:
        """The game as a player sees it now."""
        fields = self._fields(color)
        size, _, turn, x, y, other_x, other_y, charge, score, opponent_score = fields[:10]
        cells = self._game[_CELLS : _CELLS + 3 * size * size]
        if cells != self._cells:
            # A layer that stays keeps what has been found in it.
            old = {layer.codes: layer for layer in self._layers}
            parts = (cells[part::3] for part in range(3))
            self._layers = tuple(old.get(codes) or _Layer(size, codes) for codes in parts)
            self._cells = cells
        return View(
            size,
            color,
            turn,
            _point(x, y),
            _point(other_x, other_y),
            charge,
            _inventory(*fields[13:]),
            score,
            opponent_score,
            fields[10:13],
            *self._layers,
        )

    def ask(self, strategy: MinePlayerStrategy) -> Action:
        """Initializes a strategy as the player who is to act, and gives what it would do."""
        if (color := self.to_act) is None:
            raise ValueError("the game is over, so nobody is to act")
        return Action(_code(self._seat(color, strategy)()))

    def play(
        self, red: MinePlayerStrategy | None = None, blue: MinePlayerStrategy | None = None
    ) -> Color | None:
        """Plays to the end with all the calls that Joust would make, and gives the winner.

        The built-in `random` plays for a colour that is left out.
        """
        _host.current.begin_simulated_game()
        strategies = {Color.RED: red, Color.BLUE: blue}
        players = {color: self._seat(color, strategy) for color, strategy in strategies.items()}
        while (color := self.to_act) is not None:
            self.step(players[color]())
            _, _, notice, value = _HEAD.unpack_from(self._game)
            if (strategy := strategies[color]) is None:
                continue
            if notice == _RECEIVED_ITEM:
                strategy.on_receive_item(Item(value))
            elif notice == _SOLD_INVENTORY:
                strategy.on_sold_inventory(value)
        for color, strategy in strategies.items():
            if strategy is not None:
                strategy.end_round(self.score(color), self.score(color.opponent))
        return self.winner

    def __str__(self) -> str:
        """All of the game, with a picture of its board."""
        return _call(_TEXT, self._game).decode()

    def _seat(self, color: Color, strategy: MinePlayerStrategy | None) -> Callable[[], Action]:
        """Starts a player's game, and gives what chooses its next action."""
        if strategy is None:
            return map(Action, _call(_RANDOM_ACTIONS, self._game)).__next__
        seed = int.from_bytes(self._game[_GENERATOR : _GENERATOR + 8], "little")
        strategy.initialize(Setup(Random(seed)), self.view(color))
        return lambda: strategy.turn_action(self.view(color))

    def _fields(self, color: Color) -> tuple[int, ...]:
        return _VIEW.unpack_from(self._game, _HEAD.size + color._value_ * _VIEW.size)

    def _with(self, operation: int, *arguments: int) -> "Simulator":
        return Simulator._of(_call(operation, self._game, *arguments), self._cells, self._layers)

    @staticmethod
    def _of(game: bytes, cells: bytes, layers: tuple[_Layer, ...]) -> "Simulator":
        made = object.__new__(Simulator)
        made._game, made._cells, made._layers = game, cells, layers
        return made
