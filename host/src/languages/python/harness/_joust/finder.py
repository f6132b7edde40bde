"""Builds an entry, in the jail. It reads and compiles the student's code, and runs none of it.

It chooses what plays, and follows the imports from there. An error in a file that the entry does
not reach costs nothing.
"""

import ast
import json
import marshal
import os
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NoReturn

from _joust import library

# A file with such a name is meant to play, rather than any other.
_USUAL_FILES = ("agent.py", "entry.py", "main.py", "submission.py")

_Function = ast.FunctionDef


class RefusalError(Exception):
    """The entry has nothing to play, or, if it is a doubt, more than one thing."""

    def __init__(self, reason: str, is_doubt: bool = False) -> None:
        super().__init__(reason)
        self.is_doubt = is_doubt


@dataclass
class Source:
    path: str
    text: bytes
    tree: ast.Module
    error: Exception | None

    @classmethod
    def read(cls, path: str) -> "Source":
        with open(path, "rb") as file:
            text = file.read()
        try:
            return cls(path, text, ast.parse(text, path), None)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return cls(path, text, ast.Module([], []), error)

    def compile(self) -> bytes:
        try:
            if self.error:
                raise self.error
            return marshal.dumps(compile(self.text, self.path, "exec", dont_inherit=True))
        except SyntaxError as error:
            source = (error.text or "").rstrip()[:200]
            caret = " " * ((error.offset or 1) - 1) + "^" if source else ""
            lines = "".join(f"\n    | {line}" for line in (*source.splitlines(), caret) if line)
            _fail(self.path, error.lineno, f"{type(error).__name__}: {error.msg}{lines}")
        except ValueError as error:
            _fail(self.path, None, f"SyntaxError: {error}; save the file as UTF-8")
        except (RecursionError, MemoryError):
            _fail(self.path, None, "SyntaxError: an expression is nested too deeply")


@dataclass
class Player:
    """What may play. Without a name, it is the last callable that its file leaves defined."""

    source: Source
    name: str
    node: ast.AST

    def __str__(self) -> str:
        module = self.source.path.removesuffix(".py").replace("/", ".")
        return f"{module}.{self.name}" if self.name else module


def main() -> None:
    settings, out = json.loads(sys.argv[2]), sys.argv[3]
    warnings.simplefilter("ignore")
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(".") for name in names)
    own = sorted(path[2:].replace(os.sep, "/") for path in paths if path.endswith(".py"))
    sources = {path: Source.read(path) for path in own}
    outline: dict[str, Any]
    try:
        player = _choose(list(sources.values()), settings["bases"], settings["named"])
    except RefusalError as refusal:
        outline = {"doubt" if refusal.is_doubt else "refusal": str(refusal)}
    else:
        reached, imports = _follow_imports(player.source, sources, settings["packages"])
        for index, source in enumerate(reached):
            with open(os.path.join(out, f"{index}.pyc"), "wb") as file:
                file.write(source.compile())
        choice = {"file": player.source.path, "member": player.name, "imports": sorted(imports)}
        compiled = [source.path for source in reached]
        outline = {"found": {"choice": choice, "compiled": compiled}}
    with open(os.path.join(out, "outline.json"), "w", encoding="utf-8") as file:
        json.dump(outline, file)


def _fail(path: str, line: int | None, message: str) -> NoReturn:
    sys.exit(f"{path}:{line}: {message}" if line else f"{path}: {message}")


def _choose(sources: list[Source], bases: list[str], named: str | None) -> Player:
    players = _classes(sources, bases) if bases else _agents(sources)
    if named:
        players = _named(sources, named, players)
    else:
        players = [one for one in players if not _is_test(one.source.path)] or players
        players = [one for one in players if one.source.path in _USUAL_FILES] or players
        players = [one for one in players if not _is_used(one, players)] or players
    # No other plays in the place of one that does not compile.
    for player in players:
        player.source.compile()
    if len(players) == 1:
        return players[0]
    if players:
        names = " and ".join(map(str, players[:4]))
        raise RefusalError(
            f"it has more than one player, {names}; keep one, or name it as in "
            f":class={players[0]}. Staff can name it as `class` in a [[decision]]",
            is_doubt=True,
        )
    for source in sources:
        source.compile()
    if named:
        raise RefusalError(f"it has no class, function or module {named}")
    if bases:
        raise RefusalError(f"it has no subclass of {' or '.join(bases)}; start from `joust new`")
    raise RefusalError("it has no function `agent(observation, configuration)`; add one")


def _is_test(path: str) -> bool:
    return any(re.fullmatch(r"tests?(_.*|\.py)?|.*_test\.py", part) for part in path.split("/"))


def _definitions(node: ast.AST) -> Iterator[ast.ClassDef | _Function]:
    """Those at the top of a module, which may be inside an `if` or a `try`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ClassDef | _Function):
            yield child
        elif isinstance(child, ast.stmt | ast.ExceptHandler) and not _is_main_block(child):
            yield from _definitions(child)


def _is_main_block(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"


def _names_in(node: ast.AST) -> set[str]:
    names = (getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node))
    return set(filter(None, names))


def _classes(sources: list[Source], bases: list[str]) -> list[Player]:
    """The subclasses of the game's base classes."""
    known = set(bases)
    for source in sources:
        aliases = (node for node in ast.walk(source.tree) if isinstance(node, ast.alias))
        known.update(alias.asname for alias in aliases if alias.asname and alias.name in bases)
    classes = {
        (source.path, node.name): (Player(source, node.name, node), node.bases)
        for source in sources
        for node in _definitions(source.tree)
        if isinstance(node, ast.ClassDef)
    }
    players: list[Player] = []
    while found := [
        key for key, (_, its) in classes.items() if any(known & _names_in(base) for base in its)
    ]:
        players += (classes.pop(key)[0] for key in found)
        known.update(name for _, name in found)
    subclass = re.compile(rf"class\s+\w+\s*\(.*\b({'|'.join(map(re.escape, known))})\b".encode())
    broken = (one for one in sources if one.error and subclass.search(one.text))
    return players + [Player(source, "", source.tree) for source in broken]


def _agents(sources: list[Source]) -> list[Player]:
    """Each file that has an agent, with that agent."""
    sign = re.compile(rb"^(def\s+agent\b|agent\s*=|def\s+\w+\s*\(\s*obs)", re.MULTILINE)
    files = [source for source in sources if sign.search(source.text)]
    usual = [source for source in sources if source.path in _USUAL_FILES]
    files = files or usual or (sources if len(sources) == 1 else [])
    agents = [Player(source, _agent_in(source), source.tree) for source in files]
    return [one for one in agents if one.source.error or _binds_a_name(one.source.tree)]


def _binds_a_name(tree: ast.Module) -> bool:
    kinds = ast.ClassDef | _Function | ast.Assign | ast.AnnAssign | ast.ImportFrom
    return any(isinstance(node, kinds) for node in ast.walk(tree))


def _agent_in(source: Source) -> str:
    """`agent`, or the last function if there is none, or if a later one looks like an agent."""
    functions = [node for node in _definitions(source.tree) if isinstance(node, _Function)]
    names = [function.name for function in functions]
    if "agent" not in names:
        return _last_function(source.tree)
    used = set().union(*(_names_in(function) - {function.name} for function in functions))
    for later in functions[names.index("agent") + 1 :]:
        takes_observation = any(first.arg.startswith("obs") for first in later.args.args[:1])
        if takes_observation and later.name not in used:
            return _last_function(source.tree)
    return "agent"


def _last_function(tree: ast.Module) -> str:
    """The name of its last callable, or nothing if only running it can tell."""
    # Each name, in the order in which it is first bound, with the statement that binds it last.
    bound: dict[str, ast.stmt] = {}
    for statement in tree.body:
        if isinstance(statement, _Function | ast.ClassDef):
            bound[statement.name] = statement
        elif not _is_main_block(statement):
            bound.update((name, statement) for name in _bound_by(statement))
    declared = (node for node in ast.walk(tree) if isinstance(node, ast.Global))
    if any(name not in bound for node in declared for name in node.names):
        return ""
    functions = [statement for statement in tree.body if isinstance(statement, _Function)]
    for name, statement in reversed(bound.items()):
        if statement in functions[-1:] and not name.startswith("__"):
            return name
        value = statement.value if isinstance(statement, ast.Assign | ast.AnnAssign) else None
        if not isinstance(value, ast.Constant | ast.Dict | ast.List | ast.Set | ast.ListComp):
            break
    return ""


def _bound_by(statement: ast.stmt) -> Iterator[str]:
    """At least the names that it binds or deletes."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, _Function | ast.ClassDef):
            yield node.name


def _is_used(player: Player, players: list[Player]) -> bool:
    """Whether another builds on it, and so is the one that is meant."""
    others = [other for other in players if other is not player]
    if isinstance(player.node, ast.ClassDef):
        return any(player.name in _names_in(other.node) for other in others)
    module = player.source.path.removesuffix(".py").rpartition("/")[2]
    imported = (name for other in others for name, _ in _imports(other.source))
    return any(module in name.split(".") for name in imported)


def _named(sources: list[Source], named: str, players: list[Player]) -> list[Player]:
    """What the user means by a class, a function or a module, with any part of its path."""
    defined = [Player(one, node.name, node) for one in sources for node in _definitions(one.tree)]
    distinct = {str(one): one for one in defined if f".{one}".endswith(f".{named}")}
    in_module = (one for one in players if f"/{one.source.path}".endswith(f"/{named}.py"))
    return list(distinct.values()) or list(in_module)


def _imports(source: Source) -> Iterator[tuple[str, ast.AST]]:
    """The full name of each thing that it imports, which need not be a module."""
    package = source.path.split("/")[:-1]
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, node) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            parts = [*start, *filter(None, [node.module])]
            yield from ((".".join([*parts, alias.name]), node) for alias in node.names)
        elif isinstance(node, ast.Call) and {"__import__", "import_module"} & _names_in(node.func):
            constants = (one.value for one in node.args[:1] if isinstance(one, ast.Constant))
            yield from ((name, node) for name in constants if isinstance(name, str))


def _follow_imports(
    first: Source, sources: dict[str, Source], packages: list[str]
) -> tuple[list[Source], set[str]]:
    """The files that the entry may load, and the modules of the library that they name."""
    reached, offered = {first.path: first}, set()
    own_names = {part.removesuffix(".py") for path in sources for part in path.split("/")}
    tops = {"", first.path[: first.path.rfind("/") + 1]}
    unread = [first]
    while unread:
        source = unread.pop()
        for name, node in _imports(source):
            parts = name.split(".")
            for count in range(1, len(parts) + 1):
                stems = [top + "/".join(parts[:count]) for top in tops]
                paths = [stem + end for stem in stems for end in (".py", "/__init__.py")]
                own = [sources[path] for path in sorted(paths) if path in sources]
                unread += (one for one in own if one.path not in reached)
                reached.update((one.path, one) for one in own)
                module = ".".join(parts[:count])
                # A package may keep a large part for itself until that is named.
                if not own and count <= (2 if parts[0] in packages else 1):
                    offered.add(module)
            is_missing = not library.is_offered(parts[0], packages) and parts[0] not in own_names
            if is_missing and parts[0] != "joust" and source is first and node in first.tree.body:
                first.compile()
                message = f"ModuleNotFoundError: {library.refusal(parts[0], packages)}"
                _fail(first.path, getattr(node, "lineno", None), message)
    return list(reached.values()), {name for name in offered if library.is_offered(name, packages)}
