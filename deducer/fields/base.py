"""The keys of a puzzle file: how each is read and written, and which clues it holds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

from deducer.basics.board import Board, Cell, cell_named
from deducer.basics.words import listed
from deducer.errors import PuzzleError, unknown
from deducer.fields.item_tools import Make, Placing, inferred
from deducer.fields.sketch import Sketch
from deducer.fields.tools import Place as Place
from deducer.fields.tools import Takes, Tool
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.shapes import Shape

T = TypeVar("T")
Edit = tuple[str, Json]
"""A clue's name and its new value, as `Puzzle.with_clues` takes them."""


class Field(ABC, Generic[T]):
    """One key. Its values are immutable, and `read(write(value))` gives the value back."""

    def __init__(self, key: str, default: T, *, required: bool = False) -> None:
        self.key = key
        self.default = default
        self.required = required

    @abstractmethod
    def read(self, raw: Json) -> T:
        """From TOML data, or raise `PuzzleError`."""

    def given(self, values: Mapping[str, Any]) -> "Field[T]":
        """The field to read with, where that depends on the values of earlier keys."""
        return self

    def write(self, value: T) -> Json:
        return value

    def blank(self, board: Board) -> T:
        """The value with no clues, into which the first one is put."""
        return self.default

    def check(self, value: T, board: Board) -> None:
        """Refuse a value that does not fit the board."""
        return

    def draw(self, value: T, board: Board) -> Iterable[Shape]:
        """Its clues. A label is left out where a rule or layer draws one of its own."""
        return ()

    def from_sketch(self, sketch: Sketch) -> Json:
        """The inverse of `draw`: takes its marks out of a drawing, and gives them as a file would, or None."""
        return None

    def tools(self, value: T, board: Board) -> Iterable[Tool[T]]:
        """How it is edited on the board. With none, the desk has a box in which its value is typed."""
        return ()

    def extent(self, value: T) -> tuple[int, int]:
        """The rows and columns that it says the board has. 0 is no word on the matter."""
        return 0, 0

    def first_value(self, board: Board) -> T:
        """Of a required key, in a new draft."""
        return self.resized(self.blank(board), board)

    def resized(self, value: T, board: Board) -> T:
        """For a board that has gained or lost rows at the bottom, or columns at the right."""
        return value

    def clues(self, value: T) -> dict[str, Json]:
        """The clues that it holds, by name, each as a file would give it."""
        return {}

    def with_clue(self, value: T, name: str, clue: Json) -> T | None:
        """With a clue added or changed. None if the name is not one of this field's."""
        return None

    def could_hold(self, value: T, place: Place, model: Model) -> Iterable[Edit]:
        """Each clue that could be written at a place. The genre may still refuse some."""
        return ()

    def without_clue(self, value: T, name: str) -> T:
        raise PuzzleError(f"{name} cannot be removed")


def expected(what: str, found: object) -> PuzzleError:
    shown = str(found).lower() if isinstance(found, bool) else repr(found)
    return PuzzleError(f"expected {what}, found {shown if len(shown) <= 40 else shown[:37] + '...'}")


def whole_number(raw: Json, low: int, high: int, what: str = "a whole number") -> int:
    if isinstance(raw, str) and raw.strip().isascii() and raw.strip().isdigit() and len(raw) < 20:
        raw = int(raw)
    if isinstance(raw, bool) or not isinstance(raw, int) or not low <= raw <= high:
        raise expected(f"{what} from {low} to {high}", raw)
    return int(raw)


def cell_list(raw: Json) -> tuple[Cell, ...]:
    """Cells given as `"r1c1 r1c2"` or as a list of names."""
    names = raw.replace(",", " ").split() if isinstance(raw, str) else raw
    if not isinstance(names, list | tuple) or not names:
        raise expected('cells such as "r1c1 r1c2"', raw)
    return tuple(map(cell_named, names))


def cell_names(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


def table(raw: Json, required: Iterable[str], optional: Iterable[str] = ()) -> dict[str, Json]:
    """An inline table with these keys and no others."""
    required = list(required)
    if not isinstance(raw, Mapping):
        raise expected(f"a table with {', '.join(required)}", raw)
    entries = {str(key).lower(): value for key, value in raw.items()}
    if len(entries) < len(raw):
        raise PuzzleError("a key is given twice, in different letter case")
    for key in entries:
        known = [*required, *optional]
        if key not in known:
            raise unknown("key", key, known)
    for key in required:
        if key not in entries:
            raise PuzzleError(f"the key {key!r} is missing")
    return entries


class Text(Field[str]):
    def __init__(self, key: str) -> None:
        super().__init__(key, "")

    def read(self, raw: Json) -> str:
        if not isinstance(raw, str):
            raise expected("text in quotes", raw)
        return raw


class Flag(Field[bool]):
    """`words` say to a setter what it turns on."""

    def __init__(self, key: str, words: str = "") -> None:
        super().__init__(key, False)
        self.words = words or key.replace("_", " ")

    def read(self, raw: Json) -> bool:
        if not isinstance(raw, bool):
            raise expected("true or false", raw)
        return raw


class Number(Field[int]):
    """A whole number. Left out, it is 0."""

    def __init__(self, key: str, low: int, high: int, *, required: bool = False) -> None:
        super().__init__(key, 0, required=required)
        self.low, self.high = low, high

    def read(self, raw: Json) -> int:
        return whole_number(raw, self.low, self.high)

    @property
    def is_side(self) -> bool:
        """It tells the size of the board."""
        return self.key in ("size", "rows", "columns")

    def extent(self, value: int) -> tuple[int, int]:
        return value if self.key in ("size", "rows") else 0, value if self.key in ("size", "columns") else 0

    def first_value(self, board: Board) -> int:
        return self.resized(self.low, board)

    def resized(self, value: int, board: Board) -> int:
        if self.key == "size" and board.rows != board.cols:
            raise PuzzleError("the board of this genre is a square")
        return self.read(board.cols if self.key == "columns" else board.rows) if self.is_side else value

    def from_sketch(self, sketch: Sketch) -> Json:
        if self.is_side:
            return sketch.board.cols if self.key == "columns" else sketch.board.rows
        number = sketch.take_count(self.key)
        if number is None and self.required:
            raise PuzzleError(f"it does not say how many {self.key} there are; pass --read {self.key}=NUMBER")
        return number


class Items(Field[tuple[T, ...]]):
    """A list. With `name`, each item is a clue. `with_clue` adds one under the key's own name.

    `at` gives the items that could go at a place, as a file has them. By default that is the names of its cells.
    """

    def __init__(
        self,
        key: str,
        read: Callable[[Json], T],
        write: Callable[[T], Json],
        name: Callable[[T], str] | None = None,
        at: Callable[[Place, Model], Iterable[Json]] | None = None,
    ) -> None:
        super().__init__(key, ())
        self.read_item, self.write_item, self.name, self.at = read, write, name, at
        self._tool: Placing | None = None

    def edited_as(
        self,
        noun: str,
        takes: Takes,
        where: str = "",
        typed: Sequence[str] = (),
        *,
        asks: str = "",
        example: str = "",
        common: bool = False,
        make: Make | None = None,
        text: Callable[[Json], str] | None = None,
    ) -> Self:
        """Say how the desk edits an item. One that is only a cell, an edge or a line needs no such word.

        `where` is the key of an item's table that gives its place, and the words that are typed fill the `typed` keys.
        With an `example` of them, the desk waits for them. `make` builds any other item, and `text` is its inverse.
        """
        self._tool = tool = Placing(self, noun, takes, where, typed, make, text)
        tool.asks = asks or (f"the {listed(typed)}" if typed else "")
        tool.example, tool.waits, tool.is_common = example, bool(example), common
        return self

    def tools(self, value: tuple[T, ...], board: Board) -> Iterable[Tool[tuple[T, ...]]]:
        return [self._tool] if self._tool else inferred(self)

    def read(self, raw: Json) -> tuple[T, ...]:
        if not isinstance(raw, list | tuple):
            raise expected("a list in [brackets]", raw)
        items = []
        for number, item in enumerate(raw, 1):
            try:
                items.append(self.read_item(item))
            except PuzzleError as error:
                raise PuzzleError(f"entry {number}: {error}") from None
        return tuple(items)

    def write(self, value: tuple[T, ...]) -> Json:
        return [self.write_item(item) for item in value]

    def from_sketch(self, sketch: Sketch) -> Json:
        is_edges = self.key in ("walls", "borders")
        return list(map(cell_names, sketch.borders)) if is_edges and sketch.borders else None

    def named(self, value: tuple[T, ...]) -> dict[str, T]:
        """The items by clue name. A name that comes again is numbered."""
        items: dict[str, T] = {}
        for item in value:
            if self.name:
                name = base = self.name(item)
                copies = 1
                while name in items:
                    copies += 1
                    name = f"{base} ({copies})"
                items[name] = item
        return items

    def clues(self, value: tuple[T, ...]) -> dict[str, Json]:
        return {name: self.write_item(item) for name, item in self.named(value).items()}

    def with_clue(self, value: tuple[T, ...], name: str, clue: Json) -> tuple[T, ...] | None:
        if self.name and name == self.key:
            return (*value, self.read_item(clue))
        items = self.named(value)
        return tuple((items | {name: self.read_item(clue)}).values()) if name in items else None

    def could_hold(self, value: tuple[T, ...], place: Place, model: Model) -> Iterable[Edit]:
        """If the list has one of them already, they are changes to that one."""
        items: list[T] = []
        items_at = self.at or _its_cells
        for raw in items_at(place, model):
            with suppress(PuzzleError):
                items.append(self.read_item(raw))
        name = next((name for name, item in self.named(value).items() if item in items), self.key)
        return [(name, self.write_item(item)) for item in items if self.name]

    def without_clue(self, value: tuple[T, ...], name: str) -> tuple[T, ...]:
        return tuple(item for other, item in self.named(value).items() if other != name)


def _its_cells(place: Place, model: Model) -> list[Json]:
    return [cell_names(place)] if place[0] in model.board else []


def _line_name(raw: Json) -> str:
    if not isinstance(raw, str):
        raise expected('a line such as "r2" or "c5"', raw)
    return raw.strip().lower()


CODE = Items("code", _line_name, str)
"""The lines that make the solution code."""


def code_cells(board: Board, lines: Iterable[str]) -> list[Cell]:
    try:
        return [cell for line in lines for cell in board.line(line)]
    except PuzzleError as error:
        raise PuzzleError(str(error), key=CODE.key) from None


def add_code(model: Model, lines: Iterable[str], text: Callable[[State, Cell], object]) -> None:
    """The usual solution code: something for each cell of the lines, run together."""
    cells = code_cells(model.board, lines)
    if cells:
        model.code = lambda state: "".join(str(text(state, cell)) for cell in cells)
