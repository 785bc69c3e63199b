"""A puzzle: a genre, and a value for each key of its file."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

import attrs

from deducer.basics.words import some
from deducer.catalog import registry
from deducer.catalog.genre import Addon, Genre
from deducer.errors import PuzzleError, blamed_on, unknown
from deducer.fields.base import CODE, Field, Flag, Text, code_cells, expected
from deducer.fields.entries import POSITION, SOLUTION
from deducer.model.drawings import Printed
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.model.written import written
from deducer.rules.digits.layer import DIGIT_ADDONS, check_square

T = TypeVar("T")

TITLE, AUTHOR, SOURCE, RULES_TEXT = Text("title"), Text("author"), Text("source"), Text("rules")
DRAFT = Flag("draft")
HEADINGS: tuple[Field[Any], ...] = (TITLE, AUTHOR, SOURCE, RULES_TEXT, DRAFT)
BREAK_IN = Text("break_in")
ENTRIES: tuple[Field[Any], ...] = (SOLUTION, POSITION, BREAK_IN)
"""Keys that are about a puzzle and no part of it. No model is built from them."""
_DRAFT_RULE = "This is a draft: more clues are to come, so nothing follows from the lack of one."


def _own_fields(genre: Genre) -> tuple[Field[Any], ...]:
    """Every genre has a solution code."""
    has_its_own = any(field.key == CODE.key for field in genre.fields)
    return tuple(genre.fields) if has_its_own else (*genre.fields, CODE)


def _addons(genre: Genre, keys: Iterable[str] | None) -> list[Addon]:
    own = {"genre", *(field.key for field in (*HEADINGS, *_own_fields(genre), *ENTRIES))}
    return [] if keys is not None and own.issuperset(keys) else registry.addons(genre)


def fields_of(genre: Genre, keys: Iterable[str] | None = None) -> dict[str, Field[Any]]:
    """By key. If `keys` are all the genre's own, the add-ons are left out, and need not be imported."""
    added = (field for addon in _addons(genre, keys) for field in addon.fields)
    return {field.key: field for field in (*HEADINGS, *_own_fields(genre), *added, *ENTRIES)}


def _tidied(name: object) -> str:
    text = " ".join(str(name).split())
    return text.lower() if re.fullmatch(r"[Rr][0-9]+[Cc][0-9]+", text) else text


@attrs.frozen(slots=False, repr=False)
class Puzzle:
    """Immutable, and always well formed: its model is built, and so checked, as it is made."""

    genre: Genre
    _values: Mapping[str, Any] = attrs.field(hash=False)
    ignored: tuple[str, ...] = attrs.field(default=(), eq=False)
    """Keys of the input that the user told us to pass over."""
    notes: tuple[str, ...] = attrs.field(default=(), eq=False)
    """Sentences: what was assumed or passed over in reading."""

    def __attrs_post_init__(self) -> None:
        _ = self.model

    @staticmethod
    def from_dict(data: Mapping[str, Json], ignored: tuple[str, ...] = (), notes: tuple[str, ...] = ()) -> "Puzzle":
        """From the data of a puzzle file."""
        if "genre" not in data:
            raise PuzzleError(
                f"the key 'genre' is missing; expected one of {', '.join(sorted(registry.genre_folders()))}"
            )
        if not isinstance(data["genre"], str):
            raise PuzzleError(str(expected("the name of a genre", data["genre"])), key="genre")
        genre = registry.genre_named(data["genre"])
        fields = fields_of(genre, data)
        for key in data:
            if key != "genre" and key not in fields:
                raise unknown(f"{genre.name} key", key, fields, key=key)
        values: dict[str, Any] = {}
        for key, reader in fields.items():
            if reader.required and key not in data:
                raise PuzzleError(f"the key {key!r} is missing; {genre.name} needs it")
            if key not in data:
                continue
            try:
                value = reader.given(values).read(data[key])
            except PuzzleError as error:
                raise PuzzleError(str(error), key=key, row=error.row) from None
            if value != reader.default:
                values[key] = value
        return Puzzle(genre, values, ignored, notes)

    def to_dict(self) -> dict[str, Json]:
        fields = fields_of(self.genre, self._values)
        keys = {key: field.write(self._values[key]) for key, field in fields.items() if key in self._values}
        return {"genre": self.genre.name, **keys}

    def __getitem__(self, field: Field[T]) -> T:
        return cast(T, self._values.get(field.key, field.default))

    @property
    def title(self) -> str:
        return self[TITLE]

    @property
    def author(self) -> str:
        return self[AUTHOR]

    @property
    def is_draft(self) -> bool:
        """More clues are to come, so nothing follows from the lack of one."""
        return self[DRAFT]

    @property
    def addons(self) -> list[Addon]:
        """Those that it uses."""
        return [a for a in _addons(self.genre, self._values) if any(field.key in self._values for field in a.fields)]

    @property
    def rules(self) -> list[str]:
        """The rules that were read, as a solver is told them."""
        rules = [self.genre.rules_for(self), *(addon.rules for addon in self.addons)]
        return [*rules, _DRAFT_RULE] if self.is_draft else rules

    @property
    def clues(self) -> dict[str, Json]:
        """Each clue as a file would give it, by name. A clue in the grid is named by its cell."""
        return {
            name: clue
            for field in fields_of(self.genre, self._values).values()
            for name, clue in field.clues(self[field]).items()
        }

    def with_clue(self, name: str, clue: Json) -> "Puzzle":
        """A copy with a clue added or changed. To add to a list, such as `cages`, give the list's key as the name."""
        return self.with_clues([(name, clue)])

    def without_clue(self, *names: str) -> "Puzzle":
        """A copy with these clues removed."""
        # Last first, since clues that would share a name are numbered in order.
        order = {name: number for number, name in enumerate(self.clues)}
        last_first = sorted(set(map(_tidied, names)), key=lambda name: (-order.get(name, 0), name))
        return self.with_clues((name, None) for name in last_first)

    def with_clues(self, edits: Iterable[tuple[str, Json]]) -> "Puzzle":
        """A copy with several edits made in turn, each a name and a clue. A clue of None removes it."""
        values, fields = dict(self._values), list(fields_of(self.genre).values())
        for name, clue in edits:
            field, value = self._edit(fields, values, _tidied(name), clue)
            values[field.key] = value
            if not field.required and value in (field.default, field.blank(self.model.board)):
                del values[field.key]
        return Puzzle(self.genre, values, self.ignored, self.notes)

    def with_keys(self, **keys: Json) -> "Puzzle":
        """A copy with some keys of its file set, such as `title` or `solution`. None removes a key."""
        data = {key: value for key, value in (self.to_dict() | keys).items() if value is not None}
        return Puzzle.from_dict(data, self.ignored, self.notes)

    def _edit(
        self, fields: list[Field[Any]], values: Mapping[str, Any], name: str, clue: Json
    ) -> tuple[Field[Any], Any]:
        """The field that an edit falls to, and its new value."""
        held = {field: values.get(field.key, field.default) for field in fields}
        owner = next((field for field in fields if name in field.clues(held[field])), None)
        if clue is None and owner:
            return owner, owner.without_clue(held[owner], name)
        if clue is not None:
            for field in [owner] if owner else fields:
                value = field.blank(self.model.board) if held[field] == field.default else held[field]
                if (edited := field.given(values).with_clue(value, name, clue)) is not None:
                    return field, edited
        advice = f"its clues are {some(self.clues)}" if self.clues else "it has no clues"
        raise PuzzleError(f"the puzzle has no {'clue' if clue is None else 'place for a clue'} {name[:60]!r}; {advice}")

    @cached_property
    def model(self) -> Model:
        model = self.genre.model_of(self)
        for addon in sorted(self.addons, key=lambda addon: not addon.first):
            if addon.kind == DIGIT_ADDONS and addon.apply.__module__.startswith("deducer."):
                check_square(model, addon.fields[0].key)
            with blamed_on(addon.apply):
                addon.apply(self, model)
        for complete in model.when_complete:
            complete(model)
        if not model.code and CODE in _own_fields(self.genre) and code_cells(model.board, self[CODE]):
            lines = list(map(model.board.line, self[CODE]))
            model.code = lambda state: "".join(map(written(state).code, lines))
        if self.is_draft:
            model.loosen()
        fields = [field for key, field in fields_of(self.genre, self._values).items() if key in self._values]
        for field in fields:
            field.check(self[field], model.board)
        model.drawings.append(Printed(model, (shape for f in fields for shape in f.draw(self[f], model.board))))
        return model

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Puzzle.from_dict, (self.to_dict(), self.ignored, self.notes)

    def _repr_svg_(self) -> str:
        from deducer.render.display import puzzle_svg

        return puzzle_svg(self)

    def __repr__(self) -> str:
        board = self.model.board
        return f"<{board.rows}x{board.cols} {self.genre.name}{f' {self.title!r}' if self.title else ''}>"
