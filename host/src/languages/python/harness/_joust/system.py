"""All that differs between systems, and between a worker in the sandbox and a plain process."""

import _thread
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from _joust import line

# The descriptor of the entry's files in the sandbox.
_BUNDLE = 5


def find_pipes() -> None:
    """Windows hands a process only its standard streams, so there two of those are the pipes."""
    if sys.platform == "win32":
        import msvcrt

        line.requests, line.replies = os.dup(0), os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(1, 2)
        for descriptor in (1, 2, line.requests, line.replies):
            msvcrt.setmode(descriptor, os.O_BINARY)


def become_worker(system: dict[str, Any]) -> Callable[[bytes], None]:
    """Returns in the process that is to play, with the function that installs its filter."""
    if "sandbox" in system:
        # Only Linux has one, and nothing else needs ctypes.
        from _joust import linux

        return linux.serve(system["sandbox"], system["pack"])
    if sys.platform != "win32":
        _thread.start_new_thread(_end_with_host, (os.getppid(),))
    return lambda _: None


def read_bundle(system: dict[str, Any]) -> bytes:
    if "sandbox" not in system:
        with open(system["bundle"], "rb") as file:
            return file.read()
    # Other workers share the descriptor's position.
    bundle = os.pread(_BUNDLE, os.fstat(_BUNDLE).st_size, 0)
    os.close(_BUNDLE)
    return bundle


def _end_with_host(host: int) -> None:
    while os.getppid() == host:
        time.sleep(0.2)
    os._exit(1)
