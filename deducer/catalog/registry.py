"""Finding genres, add-ons and techniques. A bundled one is imported when first needed, and a plug-in's may hide it."""

import pkgutil
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from deducer.catalog import plugins
from deducer.catalog.genre import Addon, Genre
from deducer.errors import unknown
from deducer.model.model import Model
from deducer.reasoning.cases import HasCases
from deducer.reasoning.technique import Technique

T = TypeVar("T")
_GENRES, _ADDONS, _FAMILIES = "deducer.puzzles", "deducer.puzzles.variants", "deducer.techniques"


def every(kind: type[T], genre: Genre | None = None) -> list[T]:
    """The module-level values of a class, in the plug-ins and then in the folder of each genre, or of one."""
    folders = [folder for name, folder in _packages().items() if not genre or name == genre.name]
    return list(dict.fromkeys([*plugins.every(kind), *_bundled(kind, folders)]))


def genres() -> dict[str, Genre]:
    return {name: genre_named(name) for name in genre_folders()}


def genre_folders() -> dict[str, Path]:
    """Where each genre is defined, found without importing any."""
    root = Path(import_module(_GENRES).__path__[0])
    bundled = {name: root / package.rpartition(".")[2] for name, package in _packages().items()}
    return bundled | {genre.name: genre.folder for genre in plugins.every(Genre)}


def genre_named(name: str) -> Genre:
    wanted = "-".join(name.lower().replace("_", " ").split())
    package = _packages().get(wanted)
    found = plugins.values_in([import_module(package)], Genre) if package else plugins.every(Genre)
    for genre in found:
        if genre.name == wanted:
            return genre
    raise unknown("genre", name, genre_folders(), key="genre")


def addons(genre: Genre) -> list[Addon]:
    """Those that fit a genre. A key belongs first to the genre, and then to a plug-in."""

    def free(addons: Iterable[Addon], owners: Iterable[Genre | Addon]) -> list[Addon]:
        taken = {field.key for owner in owners for field in owner.fields}
        return [a for a in addons if a.kind in genre.takes and taken.isdisjoint(field.key for field in a.fields)]

    plugged = free(plugins.every(Addon), [genre])
    return free(_bundled(Addon, [_ADDONS]), [genre, *plugged]) + plugged


def techniques(model: Model | None = None) -> dict[str, Technique]:
    """All that there are, or with a model, those of the families that serve its rules."""
    folders = model.view(_serving) if model else technique_folders()
    return {technique.name: technique for technique in (*_bundled(Technique, folders), *plugins.every(Technique))}


def technique_named(name: str, others: Iterable[str] = ()) -> Technique:
    """A refusal may suggest `others` too."""
    known = techniques()
    if name in known:
        return known[name]
    raise unknown("technique", name, [*known, *others])


def _packages() -> dict[str, str]:
    """The package of each bundled genre that no plug-in hides. Its samples, links and generator are hidden with it."""
    hidden = {genre.name for genre in plugins.every(Genre)}
    names = {package.rpartition(".")[2].replace("_", "-"): package for package in _inside(_GENRES)}
    return {name: package for name, package in names.items() if name not in hidden and package != _ADDONS}


@cache
def technique_folders() -> dict[str, tuple[str, ...]]:
    """Each package of techniques, with the packages or modules whose rules it serves."""
    root = Path(import_module(_GENRES).__path__[0])
    owners = [f"{_GENRES}.{folder.parent.name}" for folder in sorted(root.glob("*/techniques"))]
    shared = {family: import_module(family).SERVES for family in _inside(_FAMILIES)}
    return shared | {f"{genre}.techniques": (genre,) for genre in owners}


def _serving(model: Model) -> list[str]:
    kinds = set(map(type, [*model.rules, *model.layers]))
    homes = {base.__module__ for kind in kinds for base in kind.__mro__}
    if any(issubclass(kind, HasCases) for kind in kinds):
        homes.add(HasCases.__module__)
    return [folder for folder, serves in technique_folders().items() if any(h.startswith(serves) for h in homes)]


@cache
def _inside(package: str) -> list[str]:
    return [found.name for found in pkgutil.iter_modules(import_module(package).__path__, f"{package}.")]


def _bundled(kind: type[T], packages: Iterable[str]) -> list[T]:
    return [value for package in packages for value in _of_kind(package, cast(type, kind))]


@cache
def _of_kind(package: str, kind: type) -> list[Any]:
    return [value for value in _values(package) if isinstance(value, kind)]


@cache
def _values(package: str) -> list[object]:
    """By identity, since one module may import what another defines."""
    by_identity = {id(value): value for module in plugins.modules_in(package) for value in vars(module).values()}
    return list(by_identity.values())
