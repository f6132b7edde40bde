"""Makes every source of chance follow the game's seed, in the same way on every system."""

import os
import random
import sys
from typing import Any

_system = random.Random(0)
# What compiled code asks the kernel for. Only the sandbox hears that, so it has its own stream.
kernel = random.Random(0)
_seed_from = random.Random.seed


def _urandom(count: int, /) -> bytes:
    return _system.randbytes(count)


def install() -> None:
    """It must come before any library is imported, since some keep `os.urandom` for themselves."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed_from(self, _system.getrandbits(256) if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = _urandom
    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed


def seed(secret: bytes) -> None:
    _system.seed(int.from_bytes(secret, "little"))
    kernel.seed(int.from_bytes(secret, "big"))
    random.seed()
    # It is drawn either way, so that importing numpy changes no other draw.
    for_numpy = _system.getrandbits(32)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(for_numpy)
