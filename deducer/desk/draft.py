"""A puzzle in the making. Each key can be read, but the genre may still refuse the whole."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from attrs import evolve, frozen

from deducer.basics.board import MAX_SIDE, Board
from deducer.catalog import registry
from deducer.catalog.genre import Genre
from deducer.errors import PuzzleError, unknown
from deducer.fields.base import Field, Items, Place, expected, whole_number
from deducer.fields.tools import Thing, Tool
from deducer.formats.base import key_name
from deducer.formats.toml import is_toml, laid_out
from deducer.model.variables import Json
from deducer.puzzle import Puzzle, fields_of

USUAL_SIZE = "6"


class Held(NamedTuple):
    """A thing on the board, with what edits it."""

    key: str
    tool: Tool[Any]
    thing: Thing


@frozen(slots=False)
class Draft:
    genre: Genre
    values: Mapping[str, Any]
    """By key. A list is in the file's order, so that an edit finds the line of its item."""

    @staticmethod
    def new(genre: Genre, size: str) -> "Draft":
        board = board_of_size(size)
        return Draft(genre, {field.key: field.first_value(board) for field in genre.fields if field.required})

    @staticmethod
    def read(text: str) -> "Draft":
        try:
            data = (
                {key_name(key): raw for key, raw in tomllib.loads(text).items()} if is_toml(text, surely=True) else {}
            )
        except (ValueError, RecursionError) as error:
            raise PuzzleError(f"it is not valid TOML: {error}") from None
        if not isinstance(data.get("genre"), str):
            raise PuzzleError("it is not a puzzle file in TOML")
        genre = registry.genre_named(data.pop("genre"))
        fields, values = fields_of(genre), dict[str, Any]()
        for key in data.keys() - fields.keys():
            raise unknown(f"{genre.name} key", key, fields)
        for key, field in fields.items():
            if key in data:
                values[key] = field.given(values).read(data[key])
                if isinstance(field, Items):
                    values[key] = tuple(map(field.read_item, data[key]))
        return Draft(genre, values)

    @cached_property
    def fields(self) -> dict[str, Field[Any]]:
        return {key: field.given(self.values) for key, field in fields_of(self.genre).items()}

    @cached_property
    def board(self) -> Board:
        """The whole rectangle. Required keys are believed first."""
        held = sorted((self.fields[key] for key in self.values), key=lambda field: not field.required)
        extents = [field.extent(self.values[field.key]) for field in held]
        rows, cols = (next((extent[side] for extent in extents if extent[side]), 0) for side in (0, 1))
        if not (rows and cols):
            fixed = Draft(self.genre, {field.key: self[field.key] for field in held if field.required}).puzzle()
            rows, cols = fixed.model.board.rows, fixed.model.board.cols
        return Board(min(rows, MAX_SIDE), min(cols, MAX_SIDE))

    @cached_property
    def tools(self) -> list[tuple[str, Tool[Any]]]:
        """Each with its key: the genre's own, then the common ones, then the rest."""
        own = [field.key for field in self.genre.fields]
        tools = [(key, tool) for key, field in self.fields.items() for tool in field.tools(self[key], self.board)]
        return sorted(tools, key=lambda pair: (pair[0] not in own, not pair[1].is_common))

    def __getitem__(self, key: str) -> Any:
        return self.values.get(key, self.fields[key].default)

    def written(self) -> dict[str, Json]:
        return {key: field.write(self[key]) for key, field in self.fields.items() if key in self.values}

    def text(self) -> str:
        keys = {"genre": self.genre.name, **self.written()}
        return "".join(f"{key} = {laid_out(value)}\n" for key, value in keys.items())

    def puzzle(self) -> Puzzle:
        return Puzzle.from_dict({"genre": self.genre.name, **self.written()})

    def things(self) -> Iterator[Held]:
        for key, tool in self.tools:
            if key in self.values:
                yield from (Held(key, tool, thing) for thing in tool.things(self[key], self.board))

    def with_value(self, key: str, value: object) -> "Draft":
        """A key that then says nothing goes, unless it is required."""
        field, values = self.fields[key], {**self.values, key: value}
        if not field.required and value in (field.default, field.blank(self.board)):
            del values[key]
        return evolve(self, values=values)

    def put(self, tool_name: str, place: Place, text: str, instead_of: str = "") -> "Draft":
        named = [(key, tool) for key, tool in self.tools if tool.name == tool_name]
        for key, tool in named:
            if tool.fits(place, self.board) and (place or tool.takes == "nothing"):
                value = self[key] or self.fields[key].blank(self.board)
                if instead_of:
                    old = self._held(tool_name, instead_of).thing
                    return self.with_value(key, tool.change(value, self.board, old, place, text))
                return self.with_value(key, tool.put(value, self.board, place, text))
        raise PuzzleError(f"no {tool_name[:40]} can go there")

    def without(self, tool_name: str, name: str) -> "Draft":
        key, tool, thing = self._held(tool_name, name)
        return self.with_value(key, tool.remove(self[key], self.board, thing))

    def resized(self, size: str) -> "Draft":
        """No clue is cut off with the rows or columns that go."""
        board = board_of_size(size)
        values = {key: self.fields[key].resized(value, board) for key, value in self.values.items()}
        new = evolve(self, values=values)
        if new.board != board:
            raise PuzzleError("the board of this genre has one size")
        kept = {(tool.name, thing.name) for _, tool, thing in new.things()}
        for _, tool, thing in self.things():
            is_cut = any(cell in self.board and cell not in board for cell in thing.place)
            if tool.takes != "paint" and (is_cut or (tool.name, thing.name) not in kept):
                raise PuzzleError(f"{thing.name} would be off the board, so remove it first")
        return new

    def _held(self, tool_name: str, name: str) -> Held:
        for held in self.things():
            if (held.tool.name, held.thing.name) == (tool_name, name):
                return held
        raise PuzzleError(f"{name[:40]} is no longer there")


def board_of_size(size: str) -> Board:
    sides = re.split("[x\u00d7]", size.lower())
    if len(sides) > 2:
        raise expected("a size such as 6, or 6x8 for rows and columns", size)
    return Board(*(whole_number(side, 1, MAX_SIDE, "a side") for side in (sides[0], sides[-1])))
