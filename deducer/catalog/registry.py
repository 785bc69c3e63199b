"""Finding genres, add-ons and techniques. Ours come in through an entry point, just as a setter's do."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from deducer.catalog.genre import Addon, Genre
from deducer.errors import PuzzleError, unknown
from deducer.reasoning.technique import Technique

T = TypeVar("T")
ENTRY_POINT_GROUP = "deducer.plugins"

_added: list[Any] = []
_found: dict[type, list[Any]] = {}
_environment_read = False


def register(*parts: Any) -> None:
    """Take in genres, add-ons and techniques, or all those of a module.

    One that is given directly replaces an earlier such one of its name, as when a notebook's cell is run again.
    """
    _read_environment()
    before = list(_added)
    for part in parts:
        if not isinstance(part, ModuleType):
            if not hasattr(part, "name"):
                raise PuzzleError(f"expected a genre, an add-on, a technique or a module, found {part!r:.60}")
            _added[:] = [old for old in _added if type(old) is not type(part) or old.name != part.name]
        _added.append(part)
    _found.clear()
    try:
        genres(), techniques()
    except PuzzleError:
        _added[:] = before
        _found.clear()
        raise


def every(kind: type[T]) -> list[T]:
    """The module-level values of a class, in every plug-in, in a fixed order."""
    if kind not in _found:
        _read_environment()
        parts = (*_installed(), *_added)
        values = (v for part in parts for v in (vars(part).values() if isinstance(part, ModuleType) else [part]))
        _found[kind] = list(dict.fromkeys(value for value in values if isinstance(value, kind)))
    return list(_found[kind])


def techniques() -> dict[str, Technique]:
    return _by_name(Technique)


def genres() -> dict[str, Genre]:
    return _by_name(Genre)


def genre_named(name: str) -> Genre:
    found = genres().get("-".join(name.lower().replace("_", " ").split()))
    if not found:
        raise unknown("genre", name, genres(), key="genre")
    return found


def addons(genre: Genre) -> list[Addon]:
    own = {field.key for field in genre.fields}
    return [a for a in every(Addon) if a.kind in genre.takes and own.isdisjoint(field.key for field in a.fields)]


Named = TypeVar("Named", Genre, Technique)


def _by_name(kind: type[Named]) -> dict[str, Named]:
    named: dict[str, Named] = {}
    for value in every(kind):
        if named.setdefault(value.name, value) is not value:
            raise PuzzleError(f"two {kind.__name__.lower()}s are named {value.name!r}; rename the plug-in's")
    return named


def _read_environment() -> None:
    from deducer.catalog.plugins import load_from_environment

    global _environment_read
    if not _environment_read:
        _environment_read = True  # first, since a plug-in may use deducer as it runs
        try:
            load_from_environment()
        except PuzzleError:
            _environment_read = False
            raise


@cache
def _installed() -> list[ModuleType]:
    from importlib.metadata import entry_points

    modules = []
    for name in sorted({point.module for point in entry_points(group=ENTRY_POINT_GROUP)}):
        try:
            modules.append(root := import_module(name))
            inside = pkgutil.walk_packages(getattr(root, "__path__", []), f"{name}.")
            modules += [import_module(found.name) for found in inside if not found.name.endswith(".__main__")]
        except Exception as error:
            raise PuzzleError(f"the installed plug-in {name} fails: {type(error).__name__}: {error}") from error
    return modules
