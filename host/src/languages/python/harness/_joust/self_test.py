"""Does what honest entries do, in the sandbox, before any of an entry's code is there.

If a new Python or C library makes a call that is forbidden, the command then stops, where every
entry would otherwise lose its games.
"""

import _thread
import contextlib
import importlib
import os
import sys
import time


def run() -> None:
    # These come from the pack, and the last two use compiled extensions.
    for name in ("textwrap", "encodings.cp1252", "unicodedata", "hashlib"):
        importlib.import_module(name)
    # A stopped call must get its answer, and the bytes that go with it.
    if os.getcwd() != "/entry" or os.path.exists("/") or len(os.getrandom(8)) != 8:
        raise RuntimeError("a stopped call got a wrong answer")
    with contextlib.suppress(SyntaxError):
        compile("(", "<string>", "eval")
    print(time.strftime("%c"), time.process_time(), os.cpu_count())
    time.sleep(1e-6)
    lock = _thread.allocate_lock()
    lock.acquire()
    lock.acquire(timeout=1e-6)
    if numpy := sys.modules.get("numpy"):
        square = numpy.random.default_rng().random((128, 128))
        numpy.linalg.solve(square @ square, square)
