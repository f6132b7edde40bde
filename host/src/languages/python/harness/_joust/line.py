"""The two pipes to the host. `relay.rs` is their other end."""

from os import _exit, read, write
from struct import Struct

requests = 3
replies = 4

# What the host says: an order or an answer, and the length of what follows.
_FROM_HOST = Struct("<II")
# What the worker says: how many messages it has had, a kind, a number, and a length.
_TO_HOST = Struct("<IIII")

# The kinds of message to the host.
RETURNED = 0
QUESTION = 1
NO_SANDBOX = 2
RAISED = 3
TOO_DEEP = 4
OUT_OF_MEMORY = 5
EXITED = 6
NO_ACTION = 7
STOPPED_CALL = 8
PIPE_CLOSED = 9

_received = 0


def receive() -> tuple[int, bytes]:
    """The host's next message. It sends no second one before the first is answered."""
    global _received
    message = _read(4096)
    while len(message) < _FROM_HOST.size:
        message += _read(4096)
    kind, length = _FROM_HOST.unpack_from(message)
    message = message[_FROM_HOST.size :]
    while len(message) < length:
        message += _read(length - len(message))
    _received += 1
    return kind, message


def send(kind: int, number: int = 0, data: bytes = b"") -> None:
    message = _TO_HOST.pack(_received, kind, number, len(data)) + data
    try:
        while message:
            message = message[write(replies, message) :]
    except OSError:
        _exit(1)


def _read(most: int) -> bytes:
    try:
        return read(requests, most) or _exit(1)
    except OSError:
        # The entry has closed the pipe, and the host is told so if it still can be.
        send(PIPE_CLOSED)
        _exit(1)
