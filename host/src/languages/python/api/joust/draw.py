"""Drawing on the board, to see what your entry was thinking.

The replay page shows each turn's drawing. It is not printing, so it may stay in an entry that you
hand in. Unless the game is saved, these functions return at once.

A place is a `Point`, a `Cell`, or any other pair of a column and a row.
"""

import struct
from collections.abc import Iterable
from enum import Enum
from itertools import islice

from joust import _host

# More than a turn holds, so that Joust sees that it is cut.
_LONGEST = 4096
_FAR = 1 << 30


class Ink(Enum):
    """A colour to draw in."""

    RED = 0
    ORANGE = 1
    YELLOW = 2
    GREEN = 3
    BLUE = 4
    PURPLE = 5
    WHITE = 6
    BLACK = 7


def is_on() -> bool:
    """Whether what you draw is kept. Ask before you work something out only to draw it."""
    return _host.current.is_drawing


def mark(at: tuple[int, int], ink: Ink) -> None:
    """Marks a tile."""
    _stroke(_host.MARK, [at], ink)


def path(through: Iterable[tuple[int, int]], ink: Ink) -> None:
    """Draws a line from tile to tile."""
    _stroke(_host.PATH, through, ink)


def note(text: object) -> None:
    """Adds a line to the turn's note."""
    if is_on():
        _host.current.ask(_host.NOTE, str(text)[:_LONGEST].encode(errors="replace"))


def _stroke(operation: int, places: Iterable[tuple[int, int]], ink: Ink) -> None:
    if is_on():
        # No board reaches these bounds, so a place beyond them stays off it.
        pairs = islice(places, _LONGEST)
        numbers = [max(-_FAR, min(int(number), _FAR)) for x, y in pairs for number in (x, y)]
        _host.current.ask(operation, struct.pack(f">i{len(numbers)}i", ink.value, *numbers))
