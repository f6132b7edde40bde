"""Three Musketeers: what an entry sees, and the classes that it may extend.

class FirstMove(Agent):
    def choose_move(self, position: Position, rng: Random) -> Move:
        return position.legal_moves()[0]
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from random import Random
from struct import Struct
from typing import NamedTuple

from joust import Budget, _engine

#: What an agent may use in one game, unless the competition says otherwise.
DEFAULT_BUDGET = Budget(10.0, 512 << 20)


class Side(Enum):
    """One of the two players."""

    #: Each of their moves captures a guard. They win when the side to move cannot move.
    MUSKETEERS = 0
    #: They move onto empty cells, and win when the musketeers share a row or a column.
    GUARDS = 1

    @property
    def opponent(self) -> "Side":
        return _GUARDS if self is _MUSKETEERS else _MUSKETEERS


_MUSKETEERS, _GUARDS = Side


class Cell(NamedTuple):
    """One of the 25 cells, from A1 at the top left to E5. Columns and rows count from 0."""

    column: int
    row: int

    @staticmethod
    def parse(text: str) -> "Cell":
        """The cell with a name such as "C3"."""
        if (cell := _CELLS_BY_NAME.get(text.strip().upper())) is None:
            raise ValueError("a cell is a column from A to E and a row from 1 to 5, such as C3")
        return cell

    def distance(self, other: "Cell") -> int:
        """How many steps up, down, left or right it is to `other`."""
        return abs(self.column - other.column) + abs(self.row - other.row)

    def __repr__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"


#: Every cell, row by row. Bit `n` of a `CellSet` stands for `CELLS[n]`.
CELLS = tuple(Cell(column, row) for row in range(5) for column in range(5))

_CELLS_BY_NAME = {repr(cell): cell for cell in CELLS}
_BITS = {cell: 1 << index for index, cell in enumerate(CELLS)}
_ALL = (1 << 25) - 1
_COLUMN_A = sum(1 << 5 * row for row in range(5))
_COLUMN_E = _COLUMN_A << 4
# For each cell, all that lie outside its row, and outside its column.
_OFF_LINES = [(~(31 << 5 * cell.row), ~(_COLUMN_A << cell.column)) for cell in CELLS]


@dataclass(frozen=True, slots=True)
class CellSet:
    """A set of cells. It has `len`, `in`, `for`, and the operators `&`, `|`, `^` and `~`."""

    bits: int = 0

    @staticmethod
    def of(cells: Iterable[Cell]) -> "CellSet":
        return CellSet(sum({_BITS[cell] for cell in cells}))

    def neighbors(self) -> "CellSet":
        """The cells that are one step from any of these."""
        bits = self.bits
        sideways = (bits & ~_COLUMN_A) >> 1 | (bits & ~_COLUMN_E) << 1
        return CellSet(bits >> 5 | bits << 5 & _ALL | sideways)

    def is_in_line(self) -> bool:
        """Whether its cells all share a row, or all share a column."""
        off_row, off_column = _OFF_LINES[self.bits.bit_length() - 1]
        return not self.bits & off_row or not self.bits & off_column

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, cell: Cell) -> bool:
        return self.bits & _BITS.get(cell, 0) != 0

    def __iter__(self) -> Iterator[Cell]:
        bits = self.bits
        while bits:
            yield CELLS[(bits & -bits).bit_length() - 1]
            bits &= bits - 1

    def __and__(self, other: "CellSet") -> "CellSet":
        return CellSet(self.bits & other.bits)

    def __or__(self, other: "CellSet") -> "CellSet":
        return CellSet(self.bits | other.bits)

    def __xor__(self, other: "CellSet") -> "CellSet":
        return CellSet(self.bits ^ other.bits)

    def __invert__(self) -> "CellSet":
        return CellSet(self.bits ^ _ALL)

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}"


class Move(NamedTuple):
    """A piece going from one cell to another. Whether it is legal depends on the position."""

    start: Cell
    end: Cell

    @staticmethod
    def parse(text: str) -> "Move":
        """The move with a name such as "C3-C4"."""
        text = text.strip()
        return Move(Cell.parse(text[:2]), Cell.parse(text[2:].lstrip(" ->,")))

    def __repr__(self) -> str:
        return f"{self.start}-{self.end}"


# Each move, at the number that the engine has for it.
_MOVES = [Move(start, end) for start in CELLS for end in CELLS]
_CODES = {move: code for code, move in enumerate(_MOVES)}

# Each request starts with the game's name, the version of these layouts, and the operation.
_SUCCESSORS, _PLAY, _PARSE, _OPENING, _GENERATOR = (b"musketeers\n\1%c" % code for code in range(5))
_POSITION = Struct("<3I")
# A move, the position after it, and the winner. The code for nobody is -1.
_NODE = Struct("<5i")
_SIDES = (_MUSKETEERS, _GUARDS)
_WINNERS = (*_SIDES, None)


class Position:
    """The pieces on the board and the side to move. `Position()` is the standard start.

    It never changes: playing a move gives a new position, and the old one is the undo. It can be a
    key in a dictionary. It prints as the course's board file. Its moves and its winner come from
    the engine that Joust itself plays on.
    """

    __slots__ = ("_guards", "_musketeers", "_nodes", "_winner", "to_move")

    def __init__(
        self,
        musketeers: int = 1 << 4 | 1 << 12 | 1 << 20,
        guards: int = _ALL ^ (1 << 4 | 1 << 12 | 1 << 20),
        to_move: Side = Side.MUSKETEERS,
        _winner: int | None = None,
    ) -> None:
        """The pieces are given as the `bits` of a `CellSet`."""
        self._musketeers = musketeers
        self._guards = guards
        #: Whose turn it is.
        self.to_move = to_move
        # What the engine has said of it so far.
        self._winner = _winner
        self._nodes = b""

    @staticmethod
    def parse(text: str) -> "Position":
        """Reads a board file: MUSKETEER or GUARD, and then five rows of `X`, `O` and `_`."""
        return Position._of(_engine.call(_PARSE + text.encode()))

    @staticmethod
    def opening(number: int) -> "Position":
        """Where the game with this number starts in `joust match --openings --seed 0`, from 0."""
        return Position._of(_engine.call(_OPENING + (number % 2**32).to_bytes(4, "little")))

    @property
    def musketeers(self) -> CellSet:
        return CellSet(self._musketeers)

    @property
    def guards(self) -> CellSet:
        return CellSet(self._guards)

    @property
    def empty(self) -> CellSet:
        return CellSet(_ALL ^ self._musketeers ^ self._guards)

    def piece_at(self, cell: Cell) -> Side | None:
        """Whose piece stands on `cell`, if any."""
        bit = _BITS[cell]
        return _MUSKETEERS if self._musketeers & bit else _GUARDS if self._guards & bit else None

    def winner(self) -> Side | None:
        """Who has won, or `None` while the game goes on."""
        if self._winner is None:
            self._winner = int(_NODE.unpack_from(self._ask())[4])
        return _WINNERS[self._winner]

    def legal_moves(self) -> list[Move]:
        """Every legal move, always in the same order. A finished game has none."""
        return [_MOVES[node[0]] for node in self._children()]

    def successors(self) -> list[tuple[Move, "Position"]]:
        """Every legal move with the position that it leads to. This is the fast way to search."""
        return [
            (_MOVES[code], Position(musketeers, guards, _SIDES[side], winner))
            for code, musketeers, guards, side, winner in self._children()
        ]

    def play(self, move: Move) -> "Position":
        """The position after `move`. It raises `ValueError` if that is not legal."""
        if (wanted := _CODES.get(move)) is None:
            raise ValueError(f"{move!r} is not a Move between two cells of the board")
        for code, musketeers, guards, side, winner in self._children():
            if code == wanted:
                return Position(musketeers, guards, _SIDES[side], winner)
        # The engine says what is wrong with it.
        return Position._of(_engine.call(_PLAY + self._pack() + wanted.to_bytes(4, "little")))

    @staticmethod
    def _of(node: bytes) -> "Position":
        _, musketeers, guards, side, winner = _NODE.unpack(node)
        return Position(musketeers, guards, _SIDES[side], winner)

    def _pack(self) -> bytes:
        return _POSITION.pack(self._musketeers, self._guards, self.to_move is _GUARDS)

    def _ask(self) -> bytes:
        """Its own node, and one for each legal move."""
        if not self._nodes:
            self._nodes = _engine.call(_SUCCESSORS + self._pack())
        return self._nodes

    def _children(self) -> Iterator[tuple[int, ...]]:
        return _NODE.iter_unpack(self._ask()[_NODE.size :])

    def __hash__(self) -> int:
        return self._musketeers << 26 | self._guards << 1 | (self.to_move is _GUARDS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and hash(self) == hash(other)

    def __repr__(self) -> str:
        symbols = {_MUSKETEERS: "X", _GUARDS: "O", None: "_"}
        pieces = [symbols[self.piece_at(cell)] for cell in CELLS]
        rows = (" ".join(pieces[start : start + 5]) for start in range(0, 25, 5))
        return "\n".join([self.to_move.name.removesuffix("S"), *rows])


class Setup(NamedTuple):
    """What an agent is told at the start of a game."""

    side: Side
    budget: Budget = DEFAULT_BUDGET


class Agent(ABC):
    """A Three Musketeers player. Its constructor takes nothing.

    An exception in any call forfeits the game, except in `name`, where its words become the name.
    """

    def name(self) -> str:
        """The name to display."""
        return type(self).__name__

    def initialize(self, setup: Setup) -> None:
        """Starts a game."""

    @abstractmethod
    def choose_move(self, position: Position, rng: Random) -> Move:
        """Chooses a move for the side to move, which has at least one. An illegal move forfeits.

        `rng` is seeded for the game, and so is the module `random`. Against a human, who may undo,
        `position` need not follow from the last one.
        """

    def end_game(self, winner: Side) -> None:
        """Ends a game. Under `joust match --keep-state` the same object plays the next one."""


class BoardEvaluator(Agent):
    """A player that only scores positions, and plays the move whose result it scores best."""

    @abstractmethod
    def evaluate(self, position: Position) -> float:
        """How good `position` is for the musketeers."""

    def best_move(self, position: Position) -> Move:
        """The move whose result scores best for the side to move, and the first if several do."""
        best = max if position.to_move is _MUSKETEERS else min
        return best(position.successors(), key=lambda pair: self.evaluate(pair[1]))[0]

    def choose_move(self, position: Position, rng: Random) -> Move:
        return self.best_move(position)
