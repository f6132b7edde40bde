"""Writes the bytecode of all that entries may import into one file, which `pack.py` reads.

The file is a table of the modules, and then the bytecode of each.
"""

import json
import marshal
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader, SourcelessFileLoader

from _joust.library import is_offered


def main() -> None:
    settings, out = json.loads(sys.argv[2]), sys.argv[3]
    warnings.simplefilter("ignore")
    table, codes = {}, bytearray()
    for spec in _modules("", [*sys.path[1:], *settings["folders"]], settings["packages"]):
        code = b""
        if isinstance(spec.loader, SourceFileLoader | SourcelessFileLoader):
            try:
                code = marshal.dumps(spec.loader.get_code(spec.name))
            except (SyntaxError, ValueError):
                continue
        folder = next(iter(_folders_of(spec)), None)
        table[spec.name] = (spec.origin, folder, len(codes), len(code))
        codes += code
    with open(out, "wb") as file:
        marshal.dump(table, file)
        file.write(codes)


def _modules(prefix: str, folders: Sequence[str], packages: list[str]) -> Iterator[ModuleSpec]:
    items = (item for folder in folders if os.path.isdir(folder) for item in os.listdir(folder))
    for stem in sorted(
        {item.partition(".")[0] for item in items} - {"", "__init__", "__pycache__"}
    ):
        name = prefix + stem
        # Looked for by its last part alone, a package needs no parent that has been imported.
        if is_offered(name, packages) and (spec := PathFinder.find_spec(stem, folders)):
            inner = _folders_of(spec)
            spec.name, spec.submodule_search_locations = name, inner
            if isinstance(spec.loader, SourceFileLoader | SourcelessFileLoader):
                spec.loader.name = name
            yield spec
            yield from _modules(f"{name}.", inner, packages)


def _folders_of(spec: ModuleSpec) -> list[str]:
    return list(spec.submodule_search_locations or [])
