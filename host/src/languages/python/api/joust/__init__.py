"""What Joust does for an entry in any game: parameters, the time left, and drawing.

Each game has a module of its own beside this one.
"""

from typing import NamedTuple, TypeVar

from joust import _host, draw

__all__ = ["Budget", "draw", "parameter", "time_left"]

_Value = TypeVar("_Value", bool, int, float, str)


class Budget(NamedTuple):
    """What an entry may use in one game. Using more forfeits the game."""

    cpu_seconds: float
    memory_bytes: int


def parameter(key: str, default: _Value) -> _Value:
    """The value that the user gave as `ENTRY:KEY=VALUE`, or else `default`, which sets its type.

    Read parameters once. If a value is not of the type, the command stops with an error that names
    it. A unit test always gets the default.
    """
    given = _host.current.ask(_host.PARAMETER, key.encode())
    if given is None:
        return default
    text = given.decode()
    try:
        if isinstance(default, bool):
            return {"true": True, "false": False}[text.lower()]
        return type(default)(text)
    except (KeyError, ValueError):
        wanted = (
            "true or false" if isinstance(default, bool) else f"a valid {type(default).__name__}"
        )
        _host.current.ask(_host.REFUSE_PARAMETER, f"{key}=it is not {wanted}".encode())
        return default


def time_left() -> float:
    """The seconds of CPU time that you have left for this game.

    An entry that goes by this does not play the same game twice. In a unit test, it counts down
    from two seconds once it is first asked.
    """
    return _host.current.time_left()
