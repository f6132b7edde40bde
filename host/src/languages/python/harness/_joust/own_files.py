"""The entry's own modules and data. They are in memory, and seem to be in the folder `ROOT`."""

import builtins
import io
import linecache
import marshal
import os
import stat
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from struct import Struct
from types import ModuleType
from typing import Any

ROOT = os.path.abspath("/entry")

# The lengths of a file's path, its contents and its bytecode.
_LENGTHS = Struct("<III")

_files: dict[str, bytes] = {}
_bytecode: dict[str, bytes] = {}
_folders = {"."}

_open = io.open
_stat = os.stat


def install() -> None:
    """It must come before any library is imported, since some keep a copy of these functions."""
    # Like those that they replace, they must not become methods when a class holds them.
    vars(builtins)["open"] = vars(io)["open"] = staticmethod(_open_own)
    vars(os)["stat"] = staticmethod(_stat_own)
    # The library asks these sets what the function can do.
    for functions in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if _stat in functions:
            functions.add(os.stat)


def adopt(bundle: bytes) -> tuple[str, str]:
    """Takes the files that `archive.rs` wrote, and gives the file and the member that play."""
    at = 0
    while at < len(bundle):
        name, contents, code = _LENGTHS.unpack_from(bundle, at)
        at += _LENGTHS.size + name + contents + code
        path = bundle[at - code - contents - name : at - code - contents].decode()
        _files[path] = bundle[at - code - contents : at - code]
        _bytecode[path] = bundle[at - code : at]
        while path := path.rpartition("/")[0]:
            _folders.add(path)
    choice = _files.pop("").decode(), _bytecode.pop("").decode()
    # As for any script, its own modules come after those that are built in, and before the library.
    sys.meta_path.insert(2, _Modules())
    sys.path.insert(0, ROOT)
    for path in _files:
        name, _, rest = path.partition("/")
        if rest == "__init__.py" or (not rest and name.endswith(".py")):
            _uncover(name.removesuffix(".py"))
    return choice


def run(file: str) -> ModuleType:
    """Imports the file that plays, whose name need not be one that a module can have."""
    folder, _, name = file.removesuffix(".py").rpartition("/")
    if folder:
        # It finds its neighbours both as a script would, and as a part of a package.
        sys.path.insert(1, os.path.join(ROOT, folder))
        name = f"{folder.replace('/', '.')}.{name}"
        if all(map(str.isidentifier, name.split("."))):
            return import_module(name)
    if not name.isidentifier() or name in sys.modules:
        name = "__entry__"
    sys.modules[name] = module = module_from_spec(_Modules().spec(name, file, None))
    _Modules().exec_module(module)
    return module


def _uncover(name: str) -> None:
    """Forgets a module of the library that only Joust has imported, and that the entry has too."""
    if name in sys.modules and name not in (*sys.builtin_module_names, "joust", "__main__"):
        del sys.modules[name]


def _own_path(path: object) -> str | None:
    """The path from the top of the project, if it is one of the entry's files or folders."""
    if not isinstance(path, str | os.PathLike) or not isinstance(text := os.fspath(path), str):
        return None
    text = os.path.normpath(text) if text else text
    if os.path.isabs(text):
        tops = (top for top in (ROOT, os.getcwd()) if (text + os.sep).startswith(top + os.sep))
        if (top := next(tops, None)) is None:
            return None
        text = text[len(top) + 1 :] or "."
    text = text.replace(os.sep, "/")
    return text if text in _files or text in _folders else None


def _open_own(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
    path = _own_path(file)
    if path not in _files or not set(mode) <= set("rbt"):
        return _open(file, mode, *more, **options)
    stream = io.BytesIO(_files[path])
    vars(stream).update(name=file, mode="rb")
    if "b" in mode:
        return stream
    options.update(zip(["buffering", "encoding", "errors", "newline"], more, strict=False))
    encoding = options.get("encoding") or "utf-8"
    return io.TextIOWrapper(stream, encoding, options.get("errors"), options.get("newline"))


def _stat_own(path: Any, **options: Any) -> os.stat_result:
    own = _own_path(path) if _files else None
    if own is None:
        return _stat(path, **options)
    mode = stat.S_IFREG | 0o444 if own in _files else stat.S_IFDIR | 0o555
    return os.stat_result((mode, 0, 0, 1, 0, 0, len(_files.get(own, b"")), 0, 0, 0))


class _Modules:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] == "joust":
            return None
        last = name.rpartition(".")[2]
        folders = (_own_path(folder or ".") for folder in (sys.path if path is None else path))
        stems = [f"{folder}/{last}".removeprefix("./") for folder in folders if folder]
        for stem in stems:
            for file in (f"{stem}/__init__.py", f"{stem}.py"):
                if file in _files:
                    return self.spec(name, file, stem if file.startswith(f"{stem}/") else None)
        # A folder without `__init__.py` is a package too, unless the library has one of that name.
        bare = next((stem for stem in stems if stem in _folders), None)
        if bare is None or (path is None and name in sys.stdlib_module_names):
            return None
        return self.spec(name, None, bare)

    def spec(self, name: str, file: str | None, folder: str | None) -> ModuleSpec:
        origin = file and os.path.join(ROOT, file)
        spec = ModuleSpec(name, self, origin=origin, loader_state=file)  # type: ignore[arg-type]
        spec.has_location = file is not None
        spec.submodule_search_locations = [os.path.join(ROOT, folder)] if folder else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = module.__spec__ and module.__spec__.loader_state
        if not file:
            return
        code = _bytecode[file]
        # One that the build did not reach, or could not compile, raises its own error here.
        compiled = marshal.loads(code) if code else compile(_files[file], file, "exec")
        lines = [text.decode(errors="replace") for text in _files[file].splitlines(keepends=True)]
        linecache.cache[file] = (len(_files[file]), None, lines, file)
        vars(module)["__joust_entry__"] = True
        exec(compiled, vars(module))
