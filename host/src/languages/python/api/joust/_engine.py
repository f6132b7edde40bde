"""The way to Joust's own engine, for the simulator.

In a game, the entry's Joust answers. In a unit test it is the program `joust`, which runs beside
the test and ends with it.
"""

import os
from collections.abc import Callable
from functools import cache

from joust import _host

_SIMULATE = 7


def call(request: bytes) -> bytes:
    """The answer to a request. Nothing is kept between requests."""
    answer = _host.current.ask(_SIMULATE, request) or _program(os.getpid())(request)
    # The last byte says whether the rest is a refusal.
    if answer[-1]:
        raise ValueError(answer[:-1].decode())
    return answer[:-1]


def ask(question: str, *fields: object) -> bytes:
    """In a unit test, the answer to a question about a match of any game.

    The fields are the seat, the built-in, the game, the seed, the size, the position and the
    actions, or empty.
    """
    return call("".join(f"{field}\0" for field in ("match", 1, question, *fields)).encode())


@cache
def _program(_process: int) -> Callable[[bytes], bytes]:
    """Starts it, once for each process, since a fork must not share its pipes."""
    # A game needs none of these, and would be charged for them.
    import atexit
    import shutil
    import subprocess
    import sysconfig
    import threading

    # An editor may run a virtual environment's Python without activating that.
    beside_python = shutil.which("joust", path=sysconfig.get_path("scripts"))
    path = os.environ.get("JOUST") or beside_python or "joust"
    advice = (
        f"the simulator needs Joust, and `{path} simulate` does not answer. Put an up-to-date "
        "joust on the PATH, or its path in the environment variable JOUST"
    )
    try:
        program = subprocess.Popen(
            [path, "simulate"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
    except OSError as error:
        raise RuntimeError(advice) from error
    requests, answers, lock = program.stdin, program.stdout, threading.Lock()
    assert requests and answers

    def end() -> None:
        program.kill()
        program.communicate()

    def ask(request: bytes) -> bytes:
        with lock:
            try:
                requests.write(len(request).to_bytes(4, "big") + request)
                requests.flush()
                answer: bytes = answers.read(int.from_bytes(answers.read(4), "big"))
                if answer:
                    return answer
                raise RuntimeError(advice)
            except BaseException:
                # After Ctrl-C in a notebook, the next request would get this one's answer.
                _program.cache_clear()
                raise

    atexit.register(end)
    return ask
