"""A worker's life: it is readied, takes its assignment, and carries out the host's orders."""

import builtins
import json
import sys
from collections.abc import Callable
from importlib.machinery import PathFinder
from struct import Struct
from time import process_time
from types import ModuleType
from typing import Any, NoReturn

from _joust import chance, failure, library, line, own_files, printing, self_test, system
from _joust.driver import Driver
from joust import Budget, _host

# The host's orders, each of which is one call into the entry.
SEED, LOAD, CREATE, NAME, BEGIN, ACT, NOTIFY, END, DROP = range(9)

# The time in microseconds, the memory, whether drawings are kept, and whether this is the entry's
# first worker. The filter follows.
_ASSIGNMENT = Struct("<QQ??")
# The seat and the generator's seed. The view follows.
_BEGINNING = Struct("<B32s")
_NOTICE = Struct("<Bi")
_ENDING = Struct("<Bii")


class _Joust(_host.Host):
    def ask(self, operation: int, arguments: bytes) -> bytes | None:
        line.send(line.QUESTION, operation, arguments)
        has_answer, answer = line.receive()
        # Joust's own work on it is charged too.
        self.started = (self.started or 0.0) - int.from_bytes(answer[:8], "little") / 1e9
        return answer[8:] if has_answer else None


def main() -> NoReturn:
    settings = json.loads(sys.argv[2])
    packages = settings["packages"]
    sys.argv[:] = [""]
    sys.path[:] = [*sys.path[1:], *settings["folders"]]
    # The module `site` would define these.
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    system.find_pipes()
    printing.install()
    chance.install()
    own_files.install()
    failure.watch_signals()
    sys.meta_path[sys.meta_path.index(PathFinder)] = library.Files(packages)
    library.preload(settings["imports"], packages)
    _host.current = host = _Joust()

    seal = system.become_worker(settings["system"])
    _, assignment = line.receive()
    micros, memory_bytes, host.is_drawing, is_first = _ASSIGNMENT.unpack_from(assignment)
    host.seconds = micros / 1e6
    bundle = system.read_bundle(settings["system"])
    seal(assignment[_ASSIGNMENT.size :])
    try:
        if is_first and "sandbox" in settings["system"]:
            self_test.run()
        choice = own_files.adopt(bundle)
        del bundle
        line.send(line.RETURNED)
        _play(choice, Budget(host.seconds, memory_bytes))
    except BaseException as error:
        _explain_import(error, packages)
        failure.of_exception(error)


def _play(choice: tuple[str, str], budget: Budget) -> NoReturn:
    make: Callable[[], Driver]
    driver: Any = None
    while True:
        order, data = line.receive()
        if order == ACT:
            line.send(line.RETURNED, driver.act(data))
            continue
        if order == NAME:
            line.send(line.RETURNED, *_name(driver))
            continue
        if order == SEED:
            _host.current.started = process_time()
            chance.seed(data)
        elif order == LOAD:
            make = _load(*choice)
        elif order == CREATE:
            driver = make()
        elif order == BEGIN:
            seat, seed = _BEGINNING.unpack_from(data)
            driver.begin(seat, int.from_bytes(seed, "little"), budget, data[_BEGINNING.size :])
        elif order == NOTIFY:
            driver.notify(*_NOTICE.unpack(data))
        elif order == END:
            seat, *scores = _ENDING.unpack(data)
            driver.end(seat, scores)
        elif order == DROP:
            driver = None
        line.send(line.RETURNED)


def _load(file: str, member: str) -> Callable[[], Driver]:
    """Runs the entry's file, as a module, so that its `__main__` block is left out."""
    module = own_files.run(file)
    player: Any = getattr(module, member) if member else _last_callable(module)
    return lambda: Driver(player)


def _last_callable(module: ModuleType) -> object:
    """That is Kaggle's rule. What the file only imports from the library is nobody's agent."""
    for name, value in reversed(vars(module).items()):
        home = sys.modules.get(getattr(value, "__module__", None) or type(value).__module__)
        is_imported = getattr(home, name, None) is value and not hasattr(home, "__joust_entry__")
        if callable(value) and not is_imported and not name.startswith("__"):
            return value
    raise LookupError("its file defines no function that could play")


def _name(driver: Driver) -> tuple[int, bytes]:
    """Whether the call failed, and the name. As in Rust, the words of a failure become the name."""
    try:
        failed, name = False, str(driver.name())
    except Exception as error:
        failed, name = True, failure.words_of(error)
    return failed, name[:256].encode(errors="replace")


def _explain_import(error: BaseException, packages: list[str]) -> None:
    if isinstance(error, ModuleNotFoundError) and error.name:
        error.msg = library.refusal(error.name, packages)
