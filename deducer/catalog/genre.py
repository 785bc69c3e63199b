"""Genres, and add-ons that give a genre more keys."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from deducer.errors import PuzzleError, blamed_on
from deducer.fields.base import Field
from deducer.model.model import Model

if TYPE_CHECKING:
    from deducer.puzzle import Puzzle

Blanks = Callable[["Puzzle"], Mapping[str, str]]


@frozen(eq=False)
class Genre:
    name: str
    title: str
    credit: str
    rules: str
    fields: tuple[Field[Any], ...]
    takes: tuple[str, ...]
    build: Callable[..., Model | None]
    """From a puzzle it makes a model. That of a twist is given its base's model too, and changes it."""
    base: "Genre | None" = None
    blanks: Blanks | None = None

    def rules_for(self, puzzle: "Puzzle") -> str:
        if not self.blanks:
            return self.rules
        rules = self.rules
        for blank, words in self.blanks(puzzle).items():
            rules = re.sub(rf"\b{re.escape(blank)}\b", words, rules)
        return rules

    def model_of(self, puzzle: "Puzzle") -> Model:
        if self.base:
            model = self.base.model_of(puzzle)
            with blamed_on(self.build):
                self.build(puzzle, model)
            model.drop_what_no_longer_follows()
            return model
        with blamed_on(self.build):
            built = self.build(puzzle)
        if not isinstance(built, Model) or not built.answers:
            raise PuzzleError(f"the genre {self} must end with `return model`, a Model that has some unknowns")
        return built

    @property
    def folder(self) -> Path:
        """Where it is defined. A bundled genre keeps its samples there."""
        return Path(inspect.getfile(self.build)).parent

    def __repr__(self) -> str:
        return self.name


def genre(
    *fields: Field[Any],
    title: str | None = None,
    credit: str = "",
    takes: Sequence[str] = (),
    base: "str | Genre | None" = None,
    blanks: Blanks | None = None,
    tells_all: bool = False,
) -> Callable[[Callable[..., Model | None]], Genre]:
    """Make a genre of a function from a puzzle to its model. Its docstring is the rules, as a solver is told them.

    `fields` are the keys of its files, and `takes` the kinds of add-on that fit it. With a `base` it is a twist: it
    has that genre's keys too, and the function is given the puzzle and the base's model, to change. The base's
    rules and credit follow its own, unless it `tells_all`. `blanks` fills in the rules for one puzzle, as `{"N": "6"}`
    does.
    """

    def make(build: Callable[..., Model | None]) -> Genre:
        name = build.__name__.replace("_", "-")
        rules = inspect.getdoc(build) or ""
        own_title = title or name.replace("-", " ").title()
        own = Genre(name, own_title, credit, rules, fields, tuple(takes), build, blanks=blanks)
        twist = _twisting(base, own) if base else own
        return evolve(twist, rules=rules, credit=credit) if tells_all else twist

    return make


def _twisting(base: "str | Genre", own: Genre) -> Genre:
    from deducer.catalog.registry import genre_named  # the registry is made of genres

    if isinstance(base, str):
        base = genre_named(base)
    fields = {field.key: field for field in (*base.fields, *own.fields)}
    return evolve(
        own,
        credit=f"{own.credit} A twist on {base.title}. {base.credit}".strip(),
        rules=f"{own.rules} The rules of {base.title} are these. {base.rules}",
        fields=tuple(fields.values()),
        takes=(*base.takes, *own.takes),
        base=base,
        blanks=own.blanks or base.blanks,
    )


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
