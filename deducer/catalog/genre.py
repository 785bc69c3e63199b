"""Genres, and add-ons that give a genre more keys."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import frozen

from deducer.fields.base import Field
from deducer.model.model import Model

if TYPE_CHECKING:
    from deducer.puzzle import Puzzle


@frozen(eq=False)
class Genre:
    name: str
    title: str
    credit: str
    rules: str
    fields: tuple[Field[Any], ...]
    takes: tuple[str, ...]
    build: Callable[["Puzzle"], Model]

    @property
    def folder(self) -> Path:
        """Where it is defined. A bundled genre keeps its samples there."""
        return Path(inspect.getfile(self.build)).parent

    def __repr__(self) -> str:
        return self.name


def genre(
    *fields: Field[Any], title: str | None = None, credit: str = "", takes: Sequence[str] = ()
) -> Callable[[Callable[["Puzzle"], Model]], Genre]:
    """Make a genre of a function from a puzzle to its model. Its docstring is the rules, as a solver is told them.

    `fields` are the keys of its files, and `takes` the kinds of add-on that fit it.
    """

    def make(build: Callable[["Puzzle"], Model]) -> Genre:
        name = build.__name__.replace("_", "-")
        rules = inspect.getdoc(build) or ""
        return Genre(name, title or name.replace("-", " ").title(), credit, rules, fields, tuple(takes), build)

    return make


@frozen(eq=False)
class Addon:
    name: str
    kind: str
    rules: str
    fields: tuple[Field[Any], ...]
    apply: Callable[["Puzzle", Model], None]
    first: bool = False


def addon(kind: str, *fields: Field[Any], first: bool = False) -> Callable[[Callable[["Puzzle", Model], None]], Addon]:
    """Make an add-on of a function that adds rules to a model. Its docstring is those rules, as a solver is told them.

    Every genre that takes this kind gains the keys, unless it has one of them already. The function runs only for
    a puzzle that uses one, and with `first`, before those that may read its rules.
    """

    def make(apply: Callable[["Puzzle", Model], None]) -> Addon:
        return Addon(apply.__name__.replace("_", "-"), kind, inspect.getdoc(apply) or "", fields, apply, first)

    return make
