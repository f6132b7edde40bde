"""Mine-opoly: what an entry sees, and the class that it extends.

class Digger(MinePlayerStrategy):
    def turn_action(self, view: View) -> Action:
        return Action.MINE
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from random import Random
from typing import NamedTuple

from joust import Budget

#: How many items a robot can carry, autominers included.
INVENTORY_SIZE = 5
#: A robot's charge at the start, and the most that it can hold.
FULL_CHARGE = 80
#: The charge that a robot gains by ending a turn on a recharger.
RECHARGE_PER_TURN = 8
#: The chance that a robot without charge makes its move.
LOW_POWER_MOVE_CHANCE = 0.25
#: An autominer hits each tile in its reach once in this many turns.
AUTOMINER_PERIOD = 4
#: The number of turns after which the higher score wins.
TURN_LIMIT = 1000
#: What an entry may use in one game, unless the competition says otherwise.
DEFAULT_BUDGET = Budget(2.0, 512 << 20)


class Action(Enum):
    """What a robot does in one turn. An action that cannot apply does nothing, and is no fault."""

    MOVE_UP = 0
    MOVE_DOWN = 1
    MOVE_RIGHT = 2
    MOVE_LEFT = 3
    MINE = 4
    PICK_UP_RESOURCE = 5
    PICK_UP_AUTOMINER = 6
    PLACE_AUTOMINER = 7
    NOTHING = 8


class Direction(Enum):
    """A way to move."""

    UP = (0, 1)
    DOWN = (0, -1)
    RIGHT = (1, 0)
    LEFT = (-1, 0)

    @cached_property
    def action(self) -> Action:
        """The action that moves this way."""
        return Action[f"MOVE_{self.name}"]


class Color(Enum):
    """A player's colour. Red has priority in the first turn."""

    RED = 0
    BLUE = 1

    @property
    def opponent(self) -> "Color":
        return Color(1 - self.value)


class Resource(Enum):
    """A kind of ore, and of the gem that it leaves. The dearest comes first."""

    DIAMOND = 0
    EMERALD = 1
    RUBY = 2

    @cached_property
    def hits_to_mine(self) -> int:
        """How many hits turn the ore into a gem."""
        return (3, 2, 1)[self.value]

    @cached_property
    def start_price(self) -> int:
        return (150, 100, 50)[self.value]

    @cached_property
    def price_rise(self) -> int:
        """How much the price rises in each turn."""
        return (5, 4, 3)[self.value]

    @cached_property
    def top_price(self) -> int:
        """The price at which it stops rising."""
        return (500, 450, 400)[self.value]

    def price_after(self, price: int, turns: int) -> int:
        """What `price` becomes in `turns` turns without a sale."""
        return min(price + turns * self.price_rise, self.top_price)


class Item(Enum):
    """Something that a robot can carry."""

    DIAMOND = 0
    EMERALD = 1
    RUBY = 2
    AUTOMINER = 3


class Tile(Enum):
    """The ground at one point. Gems, autominers and robots are on top of it."""

    EMPTY = 0
    RED_MARKET = 1
    BLUE_MARKET = 2
    RECHARGER = 3
    DIAMOND_ORE = 4
    EMERALD_ORE = 5
    RUBY_ORE = 6

    @cached_property
    def ore(self) -> Resource | None:
        """The kind of ore, if this is one."""
        return Resource(self.value - 4) if self.value >= 4 else None


class Point(NamedTuple):
    """A tile's position. (0, 0) is bottom left, x grows to the right and y grows upward."""

    x: int
    y: int

    def distance(self, other: "Point") -> int:
        """How many moves it takes to get to `other`, with nothing in the way."""
        return abs(self[0] - other[0]) + abs(self[1] - other[1])

    def step(self, direction: Direction) -> "Point":
        """The next point in `direction`. It may be off the board."""
        right, up = direction.value
        return Point(self.x + right, self.y + up)

    def nearest(self, points: Iterable["Point"]) -> "Point | None":
        """The closest of `points`, and the first of them if several are as close."""
        x, y = self
        points = list(points)
        distances = [abs(x - its_x) + abs(y - its_y) for its_x, its_y in points]
        return points[distances.index(min(distances))] if points else None

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"


@dataclass(frozen=True, slots=True)
class Inventory:
    """What a robot carries."""

    diamonds: int = 0
    emeralds: int = 0
    rubies: int = 0
    autominers: int = 0

    def count(self, item: Item | Resource) -> int:
        return (self.diamonds, self.emeralds, self.rubies, self.autominers)[item.value]

    @property
    def gems(self) -> int:
        """How many gems it holds, of all kinds."""
        return self.diamonds + self.emeralds + self.rubies

    @property
    def room(self) -> int:
        """How many more items fit."""
        return INVENTORY_SIZE - self.gems - self.autominers

    @property
    def is_full(self) -> bool:
        return self.room <= 0


def target_score(size: int) -> int:
    """The score that ends the game, at the end of the turn in which it is reached."""
    return 30 * size * size


def price_after_sale(price: int, sold: int) -> int:
    """What `price` falls to when `sold` gems of its kind are sold. The players share the prices."""
    return price * (8 - sold) // 8


def markets(size: int, color: Color) -> list[Point]:
    """A colour's two markets. Its robot starts on the first."""
    low, high = size // 4, 3 * size // 4
    if color is Color.RED:
        return [Point(low, high), Point(high, low)]
    return [Point(high, high), Point(low, low)]


def rechargers(size: int) -> list[Point]:
    """The four rechargers in the centre."""
    middle = (size // 2 - 1, size // 2)
    return [Point(x, y) for y in middle for x in middle]


def autominer_starts(size: int) -> list[Point]:
    """Where the two autominers lie at the start."""
    return [Point(1, size - 2), Point(size - 2, size - 2)]


_TILES = tuple(Tile)
_RESOURCES = tuple(Resource)
_STEPS = [(direction, *direction.value) for direction in Direction]
_NO_GEM = 255
_ORE = re.compile(b"[\4\5\6]")
_GEM = re.compile(b"[\0\1\2]")
_AUTOMINER = re.compile(b"\1")


class _Layer:
    """A byte for each tile. Most turns change none, so views share a layer and its searches."""

    def __init__(self, size: int, codes: bytes) -> None:
        self.size = size
        self.codes = codes
        self._found: dict[re.Pattern[bytes], list[tuple[Point, int]]] = {}

    def find(self, pattern: re.Pattern[bytes]) -> list[tuple[Point, int]]:
        if pattern not in self._found:
            size, indices = self.size, (found.start() for found in pattern.finditer(self.codes))
            self._found[pattern] = [
                (Point(at % size, at // size), self.codes[at]) for at in indices
            ]
        return self._found[pattern]

    def changed(self, index: int, code: int) -> "_Layer":
        if self.codes[index] == code:
            return self
        return _Layer(self.size, self.codes[:index] + bytes([code]) + self.codes[index + 1 :])


@dataclass(slots=True, eq=False, repr=False)
class View:
    """The game as one player sees it in one turn. It stays as it is if you keep it.

    It does not show the hits on a tile, or the opponent's charge and inventory. `print(view)` draws
    it. Its lists go row by row from the bottom left.
    """

    #: The number of tiles along each side of the board.
    size: int
    color: Color
    #: How many turns are complete: 0 in the first turn and 999 in the last.
    turn: int
    position: Point
    #: Where the other robot stands. You cannot move onto it.
    opponent_position: Point
    charge: int
    inventory: Inventory
    score: int
    opponent_score: int
    _prices: tuple[int, ...]
    _tiles: _Layer
    _gems: _Layer
    _autominers: _Layer

    @property
    def has_priority(self) -> bool:
        """Whether you act first in this turn."""
        return self.turn % 2 == self.color.value

    @property
    def target_score(self) -> int:
        """The score that ends the game."""
        return target_score(self.size)

    @property
    def load_value(self) -> int:
        """What the gems that you carry would sell for now."""
        return sum(self.inventory.count(gem) * self.price(gem) for gem in _RESOURCES)

    def price(self, resource: Resource) -> int:
        """What one gem of this kind sells for now."""
        return self._prices[resource.value]

    def contains(self, point: Point) -> bool:
        """Whether `point` is on the board."""
        return 0 <= point[0] < self.size and 0 <= point[1] < self.size

    def tile_at(self, point: Point) -> Tile | None:
        """The tile at `point`, or `None` off the board."""
        return _TILES[self._code(self._tiles, point)] if self.contains(point) else None

    def gem_at(self, point: Point) -> Resource | None:
        """The gem that lies at `point`, if any."""
        code = self._code(self._gems, point) if self.contains(point) else _NO_GEM
        return None if code == _NO_GEM else _RESOURCES[code]

    def has_autominer(self, point: Point) -> bool:
        return self.contains(point) and self._code(self._autominers, point) != 0

    def tiles_of(self, kind: Tile) -> list[Point]:
        """Every tile of one kind."""
        return [at for at, _ in self._tiles.find(re.compile(bytes([kind.value])))]

    def ores(self) -> list[tuple[Point, Resource]]:
        """All ore that is still to be mined."""
        return [(at, _RESOURCES[code - 4]) for at, code in self._tiles.find(_ORE)]

    def gems(self) -> list[tuple[Point, Resource]]:
        """All gems that lie on the ground."""
        return [(at, _RESOURCES[code]) for at, code in self._gems.find(_GEM)]

    def autominers(self) -> list[Point]:
        """All autominers that lie on the ground."""
        return [at for at, _ in self._autominers.find(_AUTOMINER)]

    def step_toward(self, goal: Point) -> Direction | None:
        """The first step of a shortest way to `goal`, around the other robot if it is in the way.

        It is `None` if you are there. If the other robot stands on `goal` itself, the last step
        bumps into it, which does nothing and costs nothing.
        """
        here, other = self.position, self.opponent_position
        if here == goal:
            return None
        best, least = None, None
        for direction, right, up in _STEPS:
            to = Point(here.x + right, here.y + up)
            if not self.contains(to) or (to == other and to != goal):
                continue
            wide, high = abs(to.x - goal[0]), abs(to.y - goal[1])
            is_in_line = wide == 0 or high == 0
            is_blocked = (
                is_in_line
                and other != goal
                and to.distance(other) + other.distance(goal) == wide + high
            )
            # Among equal ways, closing the wider gap first keeps a way around open.
            cost = (wide + high + 2 * is_blocked, max(wide, high))
            if least is None or cost < least:
                best, least = direction, cost
        return best

    def _code(self, layer: _Layer, point: Point) -> int:
        return layer.codes[point[1] * self.size + point[0]]

    def __str__(self) -> str:
        def word(at: Point) -> str:
            gem, robots = self.gem_at(at), "@&" if self.color is Color.RED else "&@"
            parts = (
                " RB+der"[self._code(self._tiles, at)].strip(),
                "*" + "der"[gem.value] if gem else "",
                "A" * self.has_autominer(at),
                robots[0] * (at == self.position) + robots[1] * (at == self.opponent_position),
            )
            return "".join(parts) or "."

        span = range(self.size)
        rows = {str(y): [word(Point(x, y)) for x in span] for y in reversed(span)}
        rows["x"] = [str(x) for x in span]
        width = max(len(one) for row in rows.values() for one in row)
        lines = (f"{y:>3}: {' '.join(one.ljust(width) for one in row)}" for y, row in rows.items())
        heading = (
            f"turn {self.turn}, {self.color.name.lower()}: score {self.score} to "
            f"{self.opponent_score}, charge {self.charge}, {self.inventory}"
        )
        return "\n".join([heading, *map(str.rstrip, lines)])


def scenario(
    size: int,
    *,
    color: Color = Color.RED,
    turn: int = 0,
    position: Point | None = None,
    opponent_position: Point | None = None,
    charge: int = FULL_CHARGE,
    inventory: Inventory | None = None,
    scores: tuple[int, int] = (0, 0),
    prices: Mapping[Resource, int] | None = None,
    tiles: Mapping[Point, Tile] | None = None,
    gems: Mapping[Point, Resource] | None = None,
    autominers: Iterable[Point] = (),
) -> View:
    """A view for a test: a board with only its markets and rechargers, and whatever you add."""

    def layer(blank: int, codes: Mapping[Point, int]) -> _Layer:
        points = (Point(x, y) for y in range(size) for x in range(size))
        return _Layer(size, bytes(codes.get(at, blank) for at in points))

    ground = dict.fromkeys(rechargers(size), Tile.RECHARGER)
    ground |= dict.fromkeys(markets(size, Color.RED), Tile.RED_MARKET)
    ground |= dict.fromkeys(markets(size, Color.BLUE), Tile.BLUE_MARKET)
    return View(
        size,
        color,
        turn,
        position or markets(size, color)[0],
        opponent_position or markets(size, color.opponent)[0],
        charge,
        inventory or Inventory(),
        *scores,
        tuple((prices or {}).get(gem, gem.start_price) for gem in Resource),
        layer(0, {at: tile.value for at, tile in {**ground, **(tiles or {})}.items()}),
        layer(_NO_GEM, {at: gem.value for at, gem in (gems or {}).items()}),
        layer(0, dict.fromkeys(autominers, 1)),
    )


@dataclass
class Setup:
    """What a strategy is handed at the start of a round, beside its view."""

    #: A generator that is seeded for this game. So is the module `random`.
    rng: Random = field(default_factory=lambda: Random(0))
    budget: Budget = DEFAULT_BUDGET


class MinePlayerStrategy(ABC):
    """A Mine-opoly player. Its constructor takes nothing.

    An exception in any call forfeits the game, except in `name`, where its words become the name.
    """

    def name(self) -> str:
        """The name to display."""
        return type(self).__name__

    def initialize(self, setup: Setup, view: View) -> None:
        """Starts a round. The view has the board's size, the colour and the start tile."""

    @abstractmethod
    def turn_action(self, view: View) -> Action:
        """Chooses this turn's action, which takes effect at once."""

    def on_receive_item(self, item: Item) -> None:
        """Reports that the last action picked up `item`."""

    def on_sold_inventory(self, total: int) -> None:
        """Reports that the last action sold the gems, for `total` points."""

    def end_round(self, score: int, opponent_score: int) -> None:
        """Ends a round. An opponent that failed has a score of -1.

        Under `joust match --keep-state` the same object plays the next round, so reset it here.
        """
