"""A setter's own genres, add-ons and techniques. Only the user names a file of them: a puzzle file never does."""

import os
import pkgutil
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any, TypeVar

from deducer.catalog.genre import Addon, Genre
from deducer.errors import PuzzleError, where_and_what
from deducer.reasoning.technique import Technique

T = TypeVar("T")
ENTRY_POINT_GROUP = "deducer.plugins"
ENVIRONMENT_VARIABLE = "DEDUCER_PLUGINS"

Source = str | os.PathLike[str]
_added: list[Any] = []
_loaded: list[Path] = []
_found: dict[type, list[Any]] = {}
_environment_read = False
_loading = RLock()
"""A thread waits while another takes in plug-ins, or it would see only some of them."""


def register(*parts: Any) -> None:
    """Take in genres, add-ons and techniques, or all those of a module.

    One that is given directly replaces an earlier such one of its name, as when a notebook's cell is run again.
    """
    with _loading:
        _read_environment()
        _added[:] = _added_with(parts)
        _found.clear()


def _added_with(parts: Iterable[Any]) -> list[Any]:
    added = list(_added)
    for part in parts:
        if not isinstance(part, ModuleType):
            if not hasattr(part, "name"):
                raise PuzzleError(f"expected a genre, an add-on, a technique or a module, found {part!r:.60}")
            added = [old for old in added if type(old) is not type(part) or old.name != part.name]
        added.append(part)
    _refuse_clashes([*_installed(), *added])
    return added


def load_plugins(paths: Source | Iterable[Source]) -> None:
    """Run Python files and take in the genres, add-ons and techniques that they define. Each file is run once."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    for path in paths:
        file = Path(path).expanduser().resolve()
        with _loading:
            if file in _loaded:
                continue
            _loaded.append(file)  # first, since the file may use deducer as it runs
            try:
                register(_run(file))
            except PuzzleError as error:
                _loaded.remove(file)
                raise PuzzleError(f"plug-in {path}: {error}") from error.__cause__


def loaded_plugins() -> list[Path]:
    """The files to load in a worker process, so that it knows what this one does."""
    return list(_loaded)


def every(kind: type[T]) -> list[T]:
    """The module-level values of a class, in every plug-in."""
    with _loading:
        if kind not in _found:
            _read_environment()
            _found[kind] = values_in([*_installed(), *_added], kind)
        return list(_found[kind])


def values_in(parts: Iterable[Any], kind: type[T]) -> list[T]:
    values = (value for part in parts for value in (vars(part).values() if isinstance(part, ModuleType) else [part]))
    return list(dict.fromkeys(value for value in values if isinstance(value, kind)))


def modules_in(package: str) -> list[ModuleType]:
    root = import_module(package)
    inside = pkgutil.walk_packages(getattr(root, "__path__", []), f"{package}.")
    return [root, *(import_module(found.name) for found in inside if not found.name.endswith(".__main__"))]


def _refuse_clashes(parts: list[Any]) -> None:
    named: list[tuple[str, object]] = [
        *((f"genres are named {genre.name!r}", genre) for genre in values_in(parts, Genre)),
        *((f"techniques are named {technique.name!r}", technique) for technique in values_in(parts, Technique)),
        *((f"keys for {a.kind} are named {field.key!r}", field) for a in values_in(parts, Addon) for field in a.fields),
    ]
    first: dict[str, object] = {}
    for name, value in named:
        if first.setdefault(name, value) is not value:
            raise PuzzleError(f"two {name}; rename one of the plug-ins'")


def _read_environment() -> None:
    global _environment_read
    if not _environment_read:
        _environment_read = True  # first, since a plug-in may use deducer as it runs
        try:
            load_plugins(filter(None, os.environ.get(ENVIRONMENT_VARIABLE, "").split(os.pathsep)))
        except PuzzleError as error:
            _environment_read = False
            raise PuzzleError(f"{ENVIRONMENT_VARIABLE}: {error}") from error.__cause__


@cache
def _installed() -> list[ModuleType]:
    from importlib.metadata import entry_points

    modules = []
    for name in sorted({point.module for point in entry_points(group=ENTRY_POINT_GROUP)}):
        try:
            modules += modules_in(name)
        except Exception as error:
            raise PuzzleError(f"the installed plug-in {name} fails: {type(error).__name__}: {error}") from error
    _refuse_clashes(modules)
    return modules


def _run(file: Path) -> ModuleType:
    try:
        source = file.read_bytes()
    except OSError as error:
        raise PuzzleError(str(error.strerror)) from None
    if file.suffix != ".py":
        raise PuzzleError("expected a Python file, with a name that ends in .py")
    # Under its own name, a setter's `random.py` or `puzzles.py` would hide another module.
    module = ModuleType(f"deducer_plugin_{len(_loaded)}_{file.stem}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, file, "exec"), vars(module))
    except Exception as error:
        del sys.modules[module.__name__]
        raise PuzzleError(where_and_what(error, str(file)).removeprefix(f"{file.name}, ")) from error
    return module
