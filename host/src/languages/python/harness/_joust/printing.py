"""The entry's standard streams. They hold nothing back, so no way of ending loses any printing."""

import errno
import io
import sys
from typing import Any


class _Journal(io.FileIO):
    def seekable(self) -> bool:
        return False

    def isatty(self) -> bool:
        return False

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # Printing for which there is no room is dropped.
            if error.errno == errno.EFBIG:
                return len(data)
            raise


def install() -> None:
    for name, descriptor in [("stdout", 1), ("stderr", 2)]:
        journal = _Journal(descriptor, "w", closefd=False)
        stream = io.TextIOWrapper(journal, "utf-8", "backslashreplace", "\n", write_through=True)
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream
