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
from typing import NamedTuple

from joust import Budget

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


def _steps(bits: int) -> tuple[int, int, int, int]:
    """The cells moved up, down, left and right."""
    return bits >> 5, bits << 5 & _ALL, (bits & ~_COLUMN_A) >> 1, (bits & ~_COLUMN_E) << 1


def _is_in_line(bits: int) -> bool:
    off_row, off_column = _OFF_LINES[bits.bit_length() - 1]
    return not bits & off_row or not bits & off_column


@dataclass(frozen=True, slots=True)
class CellSet:
    """A set of cells. It has `len`, `in`, `for`, and the operators `&`, `|`, `^` and `~`."""

    bits: int = 0

    @staticmethod
    def of(cells: Iterable[Cell]) -> "CellSet":
        return CellSet(sum({_BITS[cell] for cell in cells}))

    def neighbors(self) -> "CellSet":
        """The cells that are one step from any of these."""
        up, down, left, right = _steps(self.bits)
        return CellSet(up | down | left | right)

    def is_in_line(self) -> bool:
        """Whether its cells all share a row, or all share a column."""
        return _is_in_line(self.bits)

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


# For moves up, down, left and right: by the bit of the end, the move and the bits of both cells.
_MOVES = [
    {
        1 << end: (Move(CELLS[end + back], CELLS[end]), 1 << end | 1 << end + back)
        for end in range(25)
        if 0 <= end + back < 25
    }
    for back in (5, -5, 1, -1)
]


class Position:
    """The pieces on the board and the side to move. `Position()` is the standard start.

    It never changes: playing a move gives a new position, and the old one is the undo. It can be a
    key in a dictionary. It prints as the course's board file.
    """

    __slots__ = ("_guards", "_musketeers", "to_move")

    def __init__(
        self,
        musketeers: int = 1 << 4 | 1 << 12 | 1 << 20,
        guards: int = _ALL ^ (1 << 4 | 1 << 12 | 1 << 20),
        to_move: Side = Side.MUSKETEERS,
    ) -> None:
        """The pieces are given as the `bits` of a `CellSet`."""
        self._musketeers = musketeers
        self._guards = guards
        #: Whose turn it is.
        self.to_move = to_move

    @staticmethod
    def parse(text: str) -> "Position":
        """Reads a board file: MUSKETEER or GUARD, and then five rows of `X`, `O` and `_`."""
        side, *rows = text.upper().split() or [""]
        pieces = "".join(rows)
        to_move = {"MUSKETEER": _MUSKETEERS, "GUARD": _GUARDS}.get(side.removesuffix("S"))
        if not to_move or len(pieces) != 25 or pieces.count("X") != 3 or set(pieces) - set("XO_"):
            raise ValueError("a board is MUSKETEER or GUARD, and 25 of X, O and _ with three X")
        musketeers, guards = (
            sum(1 << index for index, piece in enumerate(pieces) if piece == kind) for kind in "XO"
        )
        return Position(musketeers, guards, to_move)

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
        if _is_in_line(self._musketeers):
            return _GUARDS
        pieces, targets = self._pieces_and_targets()
        up, down, left, right = _steps(pieces)
        return None if (up | down | left | right) & targets else _MUSKETEERS

    def legal_moves(self) -> list[Move]:
        """Every legal move, always in the same order. A finished game has none."""
        return [move for move, _ in self._moves()]

    def successors(self) -> list[tuple[Move, "Position"]]:
        """Every legal move with the position that it leads to. This is the fast way to search."""
        return [(move, self._after(both)) for move, both in self._moves()]

    def play(self, move: Move) -> "Position":
        """The position after `move`. It raises `ValueError` if that is not legal."""
        for legal, both in self._moves():
            if legal == move:
                return self._after(both)
        raise ValueError(f"{move} is not a legal move")

    def _pieces_and_targets(self) -> tuple[int, int]:
        if self.to_move is _MUSKETEERS:
            return self._musketeers, self._guards
        return self._guards, _ALL ^ self._musketeers ^ self._guards

    def _moves(self) -> list[tuple[Move, int]]:
        if _is_in_line(self._musketeers):
            return []
        pieces, targets = self._pieces_and_targets()
        found = []
        for moves, moved in zip(_MOVES, _steps(pieces), strict=True):
            ends = moved & targets
            while ends:
                found.append(moves[ends & -ends])
                ends &= ends - 1
        return found

    def _after(self, both: int) -> "Position":
        if self.to_move is _MUSKETEERS:
            return Position(self._musketeers ^ both, self._guards & ~both, _GUARDS)
        return Position(self._musketeers, self._guards ^ both, _MUSKETEERS)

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
