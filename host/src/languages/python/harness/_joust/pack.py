"""Imports from the pack of the library's bytecode, since the sandbox has no files."""

import ctypes
import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from types import ModuleType

from _joust.library import Files

# A module's file, its folder if it is a package, and where its bytecode is. A compiled extension
# has no bytecode, and a package without `__init__.py` has no file.
_Module = tuple[str | None, str | None, int, int]


class Pack:
    """What `write_pack.py` wrote. It is mapped, because workers would share a file's position."""

    def __init__(self, path: str, libc: ctypes.CDLL) -> None:
        read, private = 1, 2
        libc.mmap.restype = ctypes.c_ssize_t
        with open(path, "rb") as file:
            self.modules: dict[str, _Module] = marshal.load(file)
            start, length = file.tell(), ctypes.c_size_t(os.fstat(file.fileno()).st_size)
            address = libc.mmap(None, length, read, private, file.fileno(), ctypes.c_long(0))
        if address == -1:
            raise MemoryError(f"cannot map {path}")
        self.start = address + start
        self.opened = {name for name in self.modules if self._open_extension(name)}

    def _open_extension(self, name: str) -> bool:
        """The loader later finds it by its name, without opening any file."""
        file, _, _, length = self.modules[name]
        top = name.partition(".")[0]
        if not file or length or not (top in sys.stdlib_module_names or top in sys.modules):
            return False
        try:
            ctypes.CDLL(file)
        except OSError:
            return False
        return True

    def replace_files(self) -> None:
        sys.meta_path[:] = [self if isinstance(one, Files) else one for one in sys.meta_path]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        file, folder, _, length = self.modules[name]
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        if file and not length:
            if name not in self.opened:
                raise ImportError(f"{name} loads only if an import statement names its package")
            spec.loader = ExtensionFileLoader(name, file)
        spec.has_location = file is not None
        spec.submodule_search_locations = [folder] if folder else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _, _, offset, length = self.modules[vars(module)["__spec__"].name]
        if length:
            exec(marshal.loads(ctypes.string_at(self.start + offset, length)), vars(module))
