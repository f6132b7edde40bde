"""The fork server, and how each of its copies seals itself.

The host decides everything: it compiles the filter, says how each stopped call is answered, and
gives the numbers that differ between processors. This only carries that out.
"""

import ctypes
import errno
import gc
import os
import re
import struct
import sys
import time
from collections.abc import Callable
from ctypes import addressof, c_char_p, c_int, c_long, c_ulong, c_void_p, create_string_buffer
from fnmatch import translate
from typing import Any

from _joust import chance, failure, line, own_files
from _joust.pack import Pack

_SOCKET = 3
# A worker has this many descriptors. The server has no others, so it receives the next numbers.
_DESCRIPTORS = 6

_PR_SET_PDEATHSIG, _PR_SET_NAME, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 15, 22, 38
_SECCOMP_MODE_FILTER = 2
_SIGKILL, _SIGSYS = 9, 31
_SA_SIGINFO, _SA_NODEFER = 4, 0x4000_0000
_SYSCALL_IN_SIGINFO = 24
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

# Calls through this keep the interpreter's lock, so a copy starts with it.
_libc = ctypes.PyDLL(None, use_errno=True)
_kept: list[object] = []


def serve(sandbox: dict[str, Any], pack: str) -> Callable[[bytes], None]:
    """Makes a copy of this process whenever the host asks, and returns only in the copies."""
    Pack(pack, _libc).replace_files()
    _answer_stopped_calls(sandbox)
    os.environ.pop("LD_LIBRARY_PATH", None)
    os.environ["HOME"] = "/nonexistent"
    time.localtime()
    _prepare_memory(sandbox["stack_bytes"])
    os.closerange(_DESCRIPTORS, 1 << 16)
    _libc.prctl(_PR_SET_NAME, b"joust-worker")
    _libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(c_ulong, (1, 0, 0, 0)))
    gc.collect()
    # A collection in a copy would otherwise write to every page.
    gc.freeze()

    _fork_on_request(sandbox["clone"], sandbox["clone_flags"])

    for target in range(_DESCRIPTORS):
        os.dup2(_DESCRIPTORS + target, target)
    os.closerange(_DESCRIPTORS, 2 * _DESCRIPTORS)
    os.setpgid(0, 0)
    # If the host has ended already, the worker finds its pipe closed.
    _libc.prctl(_PR_SET_PDEATHSIG, c_ulong(_SIGKILL))
    return _seal


def _prepare_memory(stack_bytes: int) -> None:
    with open("/proc/self/maps") as maps:
        mappings = [mapping.split() for mapping in maps]
    if any(mapping[1] == "rw-s" for mapping in mappings):
        raise RuntimeError("a library has mapped memory that all games would share")
    # A stack that had to grow once memory has run out would crash the interpreter. So the kernel
    # is made to write at its far end now, which reserves all of it.
    top = next(int(one[0].partition("-")[2], 16) for one in mappings if one[-1] == "[stack]")
    _libc.uname(c_void_p(top - stack_bytes))


def _fork_on_request(clone: int, flags: int) -> None:
    """The order of a set can depend on addresses, so every copy must start with the same heap.

    So the loop frees only what it has just allocated, which leaves the free lists as they were.
    """
    byte, rights = create_string_buffer(1), create_string_buffer(16 + 4 * _DESCRIPTORS)
    part = (c_ulong * 2)(addressof(byte), 1)
    message = (c_ulong * 7)(0, 0, addressof(part), 1, addressof(rights), len(rights), 0)
    arguments = tuple(map(c_long, (clone, flags, 0, 0, 0, 0)))
    answer = (c_int * 1)()
    receive, call, write = _libc.recvmsg, _libc.syscall, _libc.write
    # ctypes makes its place for `errno` at the first call.
    ctypes.set_errno(0)
    while receive(_SOCKET, message, 0) == 1:
        answer[0] = call(*arguments)
        if answer[0] == 0:
            return
        if answer[0] < 0:
            answer[0] = -ctypes.get_errno()
        os.closerange(_DESCRIPTORS, 2 * _DESCRIPTORS)
        write(_SOCKET, answer, 4)
    # The end of the socket is the end of the host.
    os._exit(0)


def _seal(program: bytes) -> None:
    header = struct.pack("H6x", len(program) // 8) + bytes(c_char_p(program))
    if _libc.prctl(_PR_SET_SECCOMP, c_ulong(_SECCOMP_MODE_FILTER), header):
        line.send(line.NO_SANDBOX, ctypes.get_errno())
        os._exit(1)


def _answer_stopped_calls(sandbox: dict[str, Any]) -> None:
    """The kernel never runs a stopped call. This gives the answer that honest code needs."""
    answers = {int(number): answer for number, answer in sandbox["answers"].items()}
    # The interpreter looks for sources to show, and OpenSSL for its settings.
    library = (os.path.join(folder, "*.py*") for folder in [*sys.path, own_files.ROOT])
    absent = [*library, "*<*>", "*/openssl.cnf", "*/fipsmodule.cnf"]
    errors = sandbox["files"] | dict.fromkeys(absent, errno.ENOENT)
    files = {
        error: re.compile("|".join(translate(one) for one in errors if errors[one] == error))
        for error in set(errors.values())
    }

    def on_trap(_signal: int, info: int, state: int) -> None:
        number = c_int.from_address(info + _SYSCALL_IN_SIGINFO).value
        arguments = [c_long.from_address(state + at).value for at in sandbox["arguments"]]
        result = _answer(number, answers.get(number, sandbox["otherwise"]), arguments, files)
        c_long.from_address(state + sandbox["result"]).value = result

    handler = ctypes.CFUNCTYPE(None, c_int, c_void_p, c_void_p)(on_trap)
    _kept.append(handler)
    address = ctypes.cast(handler, c_void_p).value
    action = struct.pack("P128xiP", address, _SA_SIGINFO | _SA_NODEFER, 0)
    if _libc.sigaction(_SIGSYS, action, None):
        raise OSError(ctypes.get_errno(), "cannot install a signal handler")


def _answer(
    number: int, answer: dict[str, Any], arguments: list[int], files: dict[int, re.Pattern[str]]
) -> int:
    """Carries out an `Answer` of `answers.rs`."""
    path = ""
    match answer:
        case {"only_if": [index, mask, value]} if arguments[index] & mask != value:
            pass
        case {"result": int(result), "fill": [index, data]}:
            _fill(arguments[index], bytes(data))
            return result
        case {"result": int(result)}:
            return result
        case {"made_up": "randomness"}:
            return _fill(arguments[0], chance.kernel.randbytes(arguments[1]))
        case {"made_up": "folder"}:
            return _fill(arguments[0], f"{own_files.ROOT}\0".encode()[: arguments[1]])
        case {"opens": index}:
            path = os.fsdecode(ctypes.string_at(arguments[index])) if arguments[index] else ""
            for error, pattern in files.items():
                if not arguments[index + 1] & _WRITING and pattern.match(path):
                    return -error
    return failure.of_stopped_call(number, arguments[0], path)


def _fill(address: int, data: bytes) -> int:
    if address:
        ctypes.memmove(address, data, len(data))
    return len(data)
