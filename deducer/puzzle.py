"""A puzzle: a genre, and a value for each key of its file."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from attrs import field, frozen

from deducer import registry
from deducer.errors import PuzzleError, unknown
from deducer.fields import Field, Text, expected
from deducer.genre import Addon, Genre
from deducer.model import Model
from deducer.variables import Json

T = TypeVar("T")

TITLE, AUTHOR, SOURCE, RULES_TEXT = Text("title"), Text("author"), Text("source"), Text("rules")
HEADINGS: tuple[Field[Any], ...] = (TITLE, AUTHOR, SOURCE, RULES_TEXT)


def fields_of(genre: Genre) -> dict[str, Field[Any]]:
    added = (field for addon in registry.addons(genre) for field in addon.fields)
    return {field.key: field for field in (*HEADINGS, *genre.fields, *added)}


@frozen(slots=False, repr=False)
class Puzzle:
    """Immutable, and always well formed: its model is built, and so checked, as it is made."""

    genre: Genre
    _values: Mapping[str, Any] = field(hash=False)
    ignored: tuple[str, ...] = field(default=(), eq=False)
    """Keys of the input that the user told us to pass over."""

    def __attrs_post_init__(self) -> None:
        _ = self.model

    @staticmethod
    def from_dict(data: Mapping[str, Json], ignored: tuple[str, ...] = ()) -> "Puzzle":
        """From the data of a puzzle file."""
        if "genre" not in data:
            raise PuzzleError(f"the key 'genre' is missing; expected one of {', '.join(sorted(registry.genres()))}")
        if not isinstance(data["genre"], str):
            raise PuzzleError(str(expected("the name of a genre", data["genre"])), key="genre")
        genre = registry.genre_named(data["genre"])
        fields = fields_of(genre)
        for key in data:
            if key != "genre" and key not in fields:
                raise unknown(f"{genre.name} key", key, fields, key=key)
        values = {}
        for key, reader in fields.items():
            if reader.required and key not in data:
                raise PuzzleError(f"the key {key!r} is missing; {genre.name} needs it")
            try:
                if key in data and (value := reader.read(data[key])) != reader.default:
                    values[key] = value
            except PuzzleError as error:
                raise PuzzleError(str(error), key=key, row=error.row) from None
        return Puzzle(genre, values, ignored)

    def to_dict(self) -> dict[str, Json]:
        fields = fields_of(self.genre)
        written = {key: field.write(self._values[key]) for key, field in fields.items() if key in self._values}
        return {"genre": self.genre.name, **written}

    def __getitem__(self, field: Field[T]) -> T:
        return cast(T, self._values.get(field.key, field.default))

    @property
    def title(self) -> str:
        return self[TITLE]

    @property
    def author(self) -> str:
        return self[AUTHOR]

    @property
    def addons(self) -> list[Addon]:
        """Those that it uses."""
        return [a for a in registry.addons(self.genre) if any(field.key in self._values for field in a.fields)]

    @property
    def rules(self) -> list[str]:
        """The rules that were read, as a solver is told them."""
        return [self.genre.rules, *(addon.rules for addon in self.addons)]

    @cached_property
    def model(self) -> Model:
        model = self.genre.build(self)
        for addon in self.addons:
            addon.apply(self, model)
        return model

    def __reduce__(self) -> tuple[object, tuple[dict[str, Json], tuple[str, ...]]]:
        return Puzzle.from_dict, (self.to_dict(), self.ignored)

    def __repr__(self) -> str:
        board = self.model.board
        return f"<{board.rows}x{board.cols} {self.genre.name}{f' {self.title!r}' if self.title else ''}>"
