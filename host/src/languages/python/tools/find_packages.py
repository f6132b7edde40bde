"""Prints those of the named packages that are installed, and all that they need, as JSON."""

import json
import os
import re
import sys
from importlib import metadata


def modules_of(package: metadata.Distribution) -> list[str]:
    """The modules that it puts at the top."""
    listed = (package.read_text("top_level.txt") or "").split()
    # Not every installer lists the files, and checking that each exists is slow.
    paths = (row.split(",")[0] for row in (package.read_text("RECORD") or "").splitlines())
    tops = {re.split("[/.]", path)[0] for path in paths if path.endswith((".py", ".so", ".pyd"))}
    names = listed or tops or [package.metadata["Name"].lower().replace("-", "_")]
    return sorted(name for name in names if name.isidentifier() and name != "__pycache__")


def main() -> None:
    found: dict[str, dict[str, object]] = {}
    wanted = sys.argv[1:]
    while wanted:
        name = re.sub("[-_.]+", "-", wanted.pop()).lower()
        package = next(iter(metadata.distributions(name=name)), None)
        if name in found or package is None:
            continue
        folder = os.path.abspath(str(package.locate_file("")))
        found[name] = {"version": package.version, "folder": folder, "modules": modules_of(package)}
        needs = (need for need in package.requires or [] if not re.search(r";.*\bextra\b", need))
        wanted += (re.split(r"[^\w.-]", need)[0] for need in needs)
    print(json.dumps(found))


main()
