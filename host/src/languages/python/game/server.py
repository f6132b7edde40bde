"""Plays the matches of a course's own game for the host, which `server.rs` speaks to.

Each request is a line of JSON: the call's name, the match's slot and one argument. Each answer is a
line too: `=` and the result as JSON, or `!` and what the game did instead.
"""

import inspect
import json
import operator
import os
import signal
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from typing import Any

# The host checks each kind of answer against its own, lower limit.
LONGEST_ANSWER = 4 << 20
METHODS = ("to_act", "legal_actions", "act", "view", "scores")
PART_KEYS = {"seat", "size", "win_percent"}
SEQUENCE = (tuple, list)
CONSTANTS: dict[str, tuple[type | tuple[type, ...], str]] = {
    "name": (str, "a string"),
    "seats": (SEQUENCE, "a tuple of two names"),
    "title": (str, "a string"),
    "colors": (SEQUENCE, "a tuple of two colours"),
    "sizes": (SEQUENCE, "a tuple of whole numbers"),
    "cpu_seconds": ((int, float), "a number"),
    "memory_mib": (int, "a whole number"),
    "most_actions": (int, "a whole number"),
    "test": (SEQUENCE, "a tuple of dicts"),
    "files": (dict, "a dict of each path's text"),
    "script": (str, "a string"),
}


class Mistake(Exception):
    """Something that the game must not do, in words that follow a comma."""


class Server:
    """One game's class, and its matches by their slots."""

    def __init__(self) -> None:
        self.path = ""
        self.game: Any = None
        self.matches: dict[int, Any] = {}

    def load(self, _: int, file: tuple[str, str]) -> dict[str, Any]:
        self.path, text = file
        module = types.ModuleType("game")
        module.__file__ = self.path
        sys.modules[module.__name__] = module
        exec(compile(text, self.path, "exec", dont_inherit=True), vars(module))
        self.game = module.Game
        return facts_of(self.game)

    def describe_action(self, _: int, action: int) -> str | None:
        describe = getattr(self.game, "describe_action", None)
        return None if describe is None else str(describe(action))

    def start(self, slot: int, start: tuple[int, int | None]) -> None:
        self.matches[slot] = self.game(*start)

    def to_act(self, slot: int, _: None) -> int | None:
        seat = self.matches[slot].to_act()
        return None if seat is None else whole(seat)

    def legal_actions(self, slot: int, _: None) -> list[int]:
        return [whole(action) for action in self.matches[slot].legal_actions()]

    def act(self, slot: int, action: int) -> None:
        self.matches[slot].act(action)

    def view(self, slot: int, seat: int) -> object:
        return self.matches[slot].view(seat)

    def scores(self, slot: int, _: None) -> list[int]:
        scores = [whole(score) for score in self.matches[slot].scores()]
        if len(scores) != 2:
            raise Mistake(f"it gave {scores}, which is not one score for each seat")
        return scores

    def configuration(self, slot: int, _: None) -> object:
        return getattr(self.matches[slot], "configuration", dict)()

    def picture(self, slot: int, seat: int | None) -> object:
        draw = getattr(self.matches[slot], "picture", None)
        return None if draw is None else draw(seat)

    def answer(self, request: str) -> str:
        call, slot, argument = json.loads(request)
        try:
            text = ENCODE(getattr(self, call)(slot, argument))
            if len(text) > LONGEST_ANSWER:
                raise Mistake(f"it gave {len(text)} characters of JSON, which is far too much")
            return "=" + text
        except BaseException as error:
            return "!" + " ".join(self.explain(error).split())

    def explain(self, error: BaseException) -> str:
        if isinstance(error, Mistake):
            return str(error)
        name = os.path.basename(self.path)
        if isinstance(error, SyntaxError) and error.filename == self.path:
            return f"it has a {type(error).__name__} at {name}:{error.lineno}: {error.msg}"
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.path]
        places = ", called from ".join(f"{name}:{line}" for line in lines[:-5:-1])
        at = f" at {places}" if places else ""
        if isinstance(error, SystemExit):
            return f"it called exit{at}"
        text = f"it raised {type(error).__name__}{at}: {error}".removesuffix(": ")
        if isinstance(error, ModuleNotFoundError):
            text += f"; a game is one file, and can import what {sys.executable} has installed"
        return text


def facts_of(game: Any) -> dict[str, Any]:
    """The constants of a game's class, if it has all that it needs."""
    for name in ("name", "seats", *METHODS):
        if not hasattr(game, name):
            raise Mistake(f"its class Game has no `{name}`")
    if inspect.isfunction(inspect.getattr_static(game, "describe_action", None)):
        raise Mistake("its `describe_action` must be a @staticmethod")
    facts: dict[str, Any] = {name: getattr(game, name, None) for name in CONSTANTS}
    facts = {name: value for name, value in facts.items() if value is not None}
    for name, value in facts.items():
        kind, words = CONSTANTS[name]
        if not isinstance(value, kind) or (name in ("seats", "colors") and len(facts[name]) != 2):
            raise Mistake(f"its `{name}` must be {words}")
    # A misspelt key would leave a part that everyone passes.
    if not all(isinstance(part, dict) and set(part) <= PART_KEYS for part in facts.get("test", ())):
        raise Mistake("each part of its `test` must be a dict of seat, size and win_percent")
    return facts | {"files": list(facts.get("files", {}).items())}


def whole(number: Any) -> int:
    """Any kind of whole number, such as numpy's or 1.0, as a plain one."""
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if not hasattr(number, "__index__") or abs(operator.index(number)) >> 63:
        raise Mistake(f"it gave {number!r:.60}, where a whole number is needed")
    return operator.index(number)


def plain(value: Any) -> object:
    """One of numpy's arrays or numbers, as JSON can hold it."""
    if not hasattr(value, "tolist"):
        raise Mistake(f"it gave a {type(value).__name__}, which JSON cannot hold")
    return value.tolist()


ENCODE: Callable[[object], str] = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=plain
).encode


def end_with(host: int) -> None:
    """A game that loops for ever must not outlive a host that was killed."""
    while os.getppid() == host:
        time.sleep(1)
    os._exit(1)


def main() -> None:
    # The game's own printing goes to standard error, and it reads nothing.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # Only its own file is part of its revision, so no folder is searched for others.
    sys.path = [folder for folder in sys.path if folder]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=(os.getppid(),), daemon=True).start()

    server = Server()
    answers.write(b"\njoust-game\n")
    for request in requests:
        answers.write(server.answer(request).encode(errors="replace") + b"\n")
        answers.flush()


main()
