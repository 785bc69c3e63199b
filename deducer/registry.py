"""Finding genres, add-ons and techniques. Ours come in through an entry point, just as a setter's do."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from deducer.errors import PuzzleError, unknown
from deducer.genre import Addon, Genre
from deducer.technique import Technique

T = TypeVar("T")
ENTRY_POINT_GROUP = "deducer.plugins"

_added: list[ModuleType] = []
_found: dict[type, list[Any]] = {}


def register(module: ModuleType) -> None:
    """Take in everything that a module defines."""
    _added.append(module)
    _found.clear()


def every(kind: type[T]) -> list[T]:
    """The module-level values of a class, in every plug-in, in a fixed order."""
    if kind not in _found:
        values = (value for module in (*_installed(), *_added) for value in vars(module).values())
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


@cache
def _installed() -> list[ModuleType]:
    from importlib.metadata import entry_points

    modules = []
    for name in sorted({point.module for point in entry_points(group=ENTRY_POINT_GROUP)}):
        modules.append(root := import_module(name))
        inside = pkgutil.walk_packages(getattr(root, "__path__", []), f"{name}.")
        modules += [import_module(found.name) for found in inside]
    return modules
