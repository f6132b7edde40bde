"""What an entry may import beside its own modules: the standard library and allowed packages."""

import importlib
import importlib.util
import sys
from collections.abc import Collection, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# These need a screen or a terminal, only develop Python itself, or act as they are imported.
_WITHHELD = {
    "_curses",
    "_curses_panel",
    "_dbm",
    "_gdbm",
    "_tkinter",
    "antigravity",
    "curses",
    "ensurepip",
    "idlelib",
    "lib2to3",
    "nis",
    "pydoc_data",
    "readline",
    "this",
    "tkinter",
    "turtle",
    "turtledemo",
    "venv",
}

_NO_LIBRARY_CODE = {"__main__", "conftest", "test", "tests"}


def is_offered(name: str, packages: Collection[str]) -> bool:
    """Whether an entry may import the module, where `packages` has the top of each allowed one."""
    parts = name.split(".")
    is_standard = parts[0] in sys.stdlib_module_names or name.startswith("_sysconfigdata")
    is_known = (is_standard and parts[0] not in _WITHHELD) or parts[0] in packages
    return is_known and _NO_LIBRARY_CODE.isdisjoint(parts)


def refusal(name: str, packages: Collection[str]) -> str:
    """Why the module cannot be imported."""
    allowed = ", ".join(packages)
    return (
        f"there is no module {name} among the entry's own files, in the standard library, or in "
        f"the allowed packages ({allowed})"
    )


class Files:
    """Finds what is offered where the interpreter would."""

    def __init__(self, packages: Collection[str]) -> None:
        self.packages = {*packages, "_joust", "joust"}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path) if is_offered(name, self.packages) else None


def preload(names: Sequence[str], packages: Collection[str]) -> None:
    """Imports those of the entry's imports that are offered, so that it is not charged for them.

    The sandbox is not in place yet. So this leaves out the modules inside a package, which may be
    scripts, and takes only packages and what stands at the top.
    """
    for name in names:
        if not is_offered(name, packages):
            continue
        try:
            _preload(name)
        except Exception:
            # A package that staff allow must work. Part of the library is for other systems.
            if name in packages:
                raise
    if "numpy" in sys.modules:
        _ready_numpy()


def _preload(name: str) -> None:
    parent = name.rpartition(".")[0]
    if parent and parent not in sys.modules:
        return
    spec = importlib.util.find_spec(name)
    if spec and (not parent or spec.submodule_search_locations is not None):
        importlib.import_module(name)


def _ready_numpy() -> None:
    numpy = sys.modules["numpy"]
    importlib.import_module("numpy.random")
    # OpenBLAS takes its buffer at the first large product, and ends the process if it is refused.
    square = numpy.ones((128, 128))
    numpy.dot(square, square)
