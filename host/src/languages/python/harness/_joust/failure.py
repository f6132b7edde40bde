"""How a worker ends when its entry fails: with its own traceback, and a word to the host."""

import contextlib
import faulthandler
import linecache
import os
import signal
import sys
import traceback
from collections import deque
from collections.abc import Iterable
from types import FrameType
from typing import NoReturn

from _joust import line

_HARNESS = os.path.dirname(__file__)
_MOST_FRAMES = 24
_MOST_CAUSES = 3
_LONGEST_TEXT = 600

_Frames = Iterable[tuple[FrameType, int]]

# Room in which to report that there is no more. It is never touched, so it costs nothing.
_reserve = [bytes(4 << 20)]


class NoActionError(Exception):
    """The entry returned something that is no action at all."""

    def __init__(self, returned: object, wanted: str) -> None:
        super().__init__(f"returned {repr(returned)[:80]}, which is not {wanted}")


def watch_signals() -> None:
    """Has a crash, and the host's signal that time is up, show where the entry was."""
    # Newer versions would also read libraries' files, for a trace of the C stack.
    options = {"c_stack": False} if sys.version_info >= (3, 14) else {}
    faulthandler.enable(2, all_threads=False, **options)
    signal.signal(signal.SIGABRT, _on_abort)


def of_exception(error: BaseException) -> NoReturn:
    """Ends the worker for an exception that the entry did not catch."""
    _make_room()
    if isinstance(error, NoActionError):
        _end(line.NO_ACTION, 0, "", str(error))
    place = _print_exception(error, _MOST_CAUSES)
    if isinstance(error, RecursionError):
        _end(line.TOO_DEEP, 0, place)
    if isinstance(error, MemoryError):
        _end(line.OUT_OF_MEMORY, 0, place)
    if isinstance(error, SystemExit):
        _end(line.EXITED, 0, place)
    _end(line.RAISED, 0, place, type(error).__name__, words_of(error))


def of_stopped_call(number: int, first_argument: int, path: str) -> NoReturn:
    """Ends the worker for a system call that it may not make."""
    # The interpreter may hold locks here, as in `os.fork`, so the recursion limit must stay.
    place = ""
    with contextlib.suppress(RecursionError, MemoryError):
        place = _print_stack(sys._getframe())
    _end(line.STOPPED_CALL, number, place, path, str(first_argument))


def words_of(error: BaseException) -> str:
    try:
        return str(error)[:_LONGEST_TEXT]
    except Exception:
        return ""


def _on_abort(_signal: int, frame: FrameType | None) -> None:
    _make_room()
    _print_stack(frame)
    signal.signal(signal.SIGABRT, signal.SIG_DFL)
    os.abort()


def _make_room() -> None:
    _reserve.clear()
    sys.setrecursionlimit(min(sys.getrecursionlimit(), 1 << 30) + 100)


def _print_stack(innermost: FrameType | None) -> str:
    return _print_frames(reversed(list(traceback.walk_stack(innermost))))


def _print_exception(error: BaseException, most_causes: int) -> str:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause is not None and most_causes > 0:
        _print_exception(cause, most_causes - 1)
        _print("\nThat led to:\n\n")
    place = _print_frames(traceback.walk_tb(error.__traceback__))
    _print(f"{type(error).__name__}: {words_of(error)}".removesuffix(": ") + "\n")
    return place


def _print_frames(frames: _Frames) -> str:
    """Prints those that are not Joust's, and gives the last place in the entry's own code."""
    place = ""
    shown: deque[tuple[str, int, str]] = deque(maxlen=_MOST_FRAMES)
    for frame, number in frames:
        file = frame.f_code.co_filename
        if not file.startswith((_HARNESS, "<frozen importlib")) and frame.f_back:
            shown.append((file, number, frame.f_code.co_name))
        if "__joust_entry__" in frame.f_globals and not file.startswith("<"):
            place = f"{file}:{number}"
    if shown:
        summaries = [(*one, linecache.getline(one[0], one[1] or 0).strip()) for one in shown]
        _print("".join(["Traceback (most recent call last):\n", *traceback.format_list(summaries)]))
    return place


def _print(text: str) -> None:
    # The entry may have replaced or closed its streams.
    with contextlib.suppress(OSError):
        os.write(2, text.encode(errors="replace"))


def _end(kind: int, number: int, *texts: str) -> NoReturn:
    parts = (text[:_LONGEST_TEXT].replace("\0", " ") for text in texts)
    line.send(kind, number, "\0".join(parts).encode(errors="replace"))
    os._exit(1)
