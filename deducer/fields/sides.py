"""Clues outside the grid."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Board, Cell, cell_at
from deducer.basics.words import count
from deducer.errors import PuzzleError
from deducer.fields.base import Edit, Field, Place, expected
from deducer.fields.sketch import Sketch
from deducer.fields.tools import Thing, Tool
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.shapes import Label, Shape

Token = int | str | tuple[int, ...] | None
Entries = tuple[Token, ...]
_SIDES = {
    "top": (DOWN, "above column"),
    "bottom": (UP, "below column"),
    "left": (RIGHT, "left of row"),
    "right": (LEFT, "right of row"),
}


class OutsideClue(NamedTuple):
    name: str
    """As a sentence has it: `the 3 left of row 2`."""
    source: str
    """As `Puzzle.clues` has it: `left r2`."""
    value: Token
    cells: tuple[Cell, ...]
    """Its line, nearest first."""


class Side(Field[Entries]):
    """The clues along one side, left to right or top to bottom. They are named like `top c3` and `left r2`.

    An entry is a number, a `?`, or several numbers with commas between them.

    With `marks_stay`, a clue counts even when its number is unknown, so taking one away leaves a `?`. The
    numbers worth trying go up to `most(board)`. `noun` is a setter's word for a clue.
    """

    is_series = False
    """The numbers of an entry are drawn one after another, along their line."""

    def __init__(
        self,
        key: str,
        *,
        marks_stay: bool = False,
        most: Callable[[Board], int] = lambda board: len(board.cells),
        noun: str = "outside clue",
    ) -> None:
        super().__init__(key, ())
        self.marks_stay, self.most, self.noun = marks_stay, most, noun
        self.direction, self.words = _SIDES[key]

    def read(self, raw: Json) -> Entries:
        if not isinstance(raw, str):
            raise expected('entries in quotes, such as ". 3 . ?"', raw)
        return tuple(self._entry(text, number) for number, text in enumerate(raw.split(), 1))

    def write(self, value: Entries) -> Json:
        return " ".join(map(_written, value))

    def blank(self, board: Board) -> Entries:
        return (None,) * (board.cols if self.direction in (UP, DOWN) else board.rows)

    def check(self, value: Entries, board: Board) -> None:
        wanted = len(self.blank(board))
        if value and len(value) != wanted:
            found = count(len(value), "entry", "entries")
            raise PuzzleError(f"it has {found}; expected {wanted}, with . where there is no clue", key=self.key)

    def along(self, value: Entries, board: Board) -> Iterator[OutsideClue]:
        self.check(value, board)
        for number, entry in enumerate(value, 1):
            if entry is not None:
                line = board.ray(self.spot(number, board), self.direction)
                yield OutsideClue(f"the {_written(entry)} {self.words} {number}", self.name(number), entry, line)

    def draw(self, value: Entries, board: Board) -> Iterator[Shape]:
        for number, entry in enumerate(value, 1):
            if entry is not None:
                spot, text = self.spot(number, board), _written(entry)
                yield Label(spot, text.replace(",", " "), "series") if self.is_series else Label(spot, text)

    def from_sketch(self, sketch: Sketch) -> Json:
        entries = self.take_entries(sketch)
        return " ".join(entry or "." for entry in entries) if any(entries) else None

    def take_entries(self, sketch: Sketch) -> list[str]:
        """One for each line, which is empty if it has no clue."""
        down, across = {DOWN: (-1, 0), UP: (1, 0), RIGHT: (0, -1), LEFT: (0, 1)}[self.direction]
        entries = []
        for number in range(1, len(self.blank(sketch.board)) + 1):
            spot, texts = self.spot(number, sketch.board), []
            place = spot.row, spot.col
            while re.fullmatch(r"[0-9]+(?:[ ,][0-9]+)*|\?", sketch.outside_texts.get(place, "")):
                texts.append(sketch.outside_texts.pop(place).replace(" ", ","))
                if not self.is_series:
                    break
                place = place[0] + down, place[1] + across
            entries.append(",".join(texts if down + across > 0 else texts[::-1]))
        return entries

    def tools(self, value: Entries, board: Board) -> Iterable[Tool[Entries]]:
        return [_Typing(self, board)]

    def extent(self, value: Entries) -> tuple[int, int]:
        return (0, len(value)) if self.direction in (UP, DOWN) else (len(value), 0)

    def resized(self, value: Entries, board: Board) -> Entries:
        blank = self.blank(board)
        return (*value, *blank)[: len(blank)]

    def name(self, number: int) -> str:
        return f"{self.key} {'c' if self.direction in (UP, DOWN) else 'r'}{number}"

    def clues(self, value: Entries) -> dict[str, Json]:
        return {
            self.name(n): _written(entry) if isinstance(entry, tuple) else entry
            for n, entry in enumerate(value, 1)
            if entry is not None
        }

    def with_clue(self, value: Entries, name: str, clue: Json) -> Entries | None:
        for number in range(1, len(value) + 1):
            if name == self.name(number):
                return (*value[: number - 1], self._entry(str(clue), number), *value[number:])
        return None

    def could_hold(self, value: Entries, place: Place, model: Model) -> Iterable[Edit]:
        numbers = range(1, len(self.blank(model.board)) + 1)
        names = [self.name(number) for number in numbers if place == (self.spot(number, model.board),)]
        return [(name, clue) for name in names for clue in (*range(self.most(model.board) + 1), "?")]

    def without_clue(self, value: Entries, name: str) -> Entries:
        if self.marks_stay and self.clues(value).get(name) == "?":
            raise PuzzleError(f"{name} cannot be removed: a ? still points at a twin")
        return self.with_clue(value, name, "?" if self.marks_stay else ".") or value

    def outside(self, number: int, size: int) -> Cell:
        """Where a clue stands, by a line of so many cells."""
        edge = 0 if self.direction in (DOWN, RIGHT) else size + 1
        return cell_at(edge, number) if self.direction in (UP, DOWN) else cell_at(number, edge)

    def spot(self, number: int, board: Board) -> Cell:
        return self.outside(number, board.rows if self.direction in (UP, DOWN) else board.cols)

    def _entry(self, text: str, number: int) -> Token:
        if text.isascii() and text.isdigit() and len(text) < 7:
            return int(text)
        if re.fullmatch("[0-9]{1,3}(,[0-9]{1,3})+", text):
            return tuple(map(int, text.split(",")))
        if text not in (".", "?"):
            raise PuzzleError(f"entry {number}: {expected('a number, ? or .', text)}")
        return None if text == "." else text


class _Typing(Tool[Entries]):
    """The sides share a name, and so are one tool to a setter. Unlike `without_clue`, it never leaves a `?`."""

    waits, example = True, "3"

    def __init__(self, side: Side, board: Board) -> None:
        super().__init__(side.noun, "outside")
        self.side, self.asks = side, "numbers such as 3 1, or 0" if side.is_series else "? or a number"
        self.is_one_key = not side.is_series and side.most(board) < 10
        self._names = {side.spot(n, board): side.name(n) for n in range(1, len(side.blank(board)) + 1)}

    def fits(self, place: Place, board: Board) -> bool:
        return len(place) == 1 and place[0] in self._names

    def things(self, value: Entries, board: Board) -> list[Thing]:
        entries = zip(self._names.items(), value, strict=False)
        return [Thing(name, (spot,), _written(entry)) for (spot, name), entry in entries if entry is not None]

    def put(self, value: Entries, board: Board, place: Place, text: str) -> Entries:
        entry = ",".join(text.replace(",", " ").split()) or "."
        return self.side.with_clue(self.side.resized(value, board), self._names[place[0]], entry) or value

    def remove(self, value: Entries, board: Board, thing: Thing) -> Entries:
        return self.put(value, board, thing.place, "")


def _written(entry: Token) -> str:
    if isinstance(entry, tuple):
        return ",".join(map(str, entry))
    return "." if entry is None else str(entry)


SIDES = tuple(map(Side, _SIDES))


def line_at(place: Place, board: Board) -> str | None:
    """The line, such as `c2`, at an end of which a place is."""
    cell, *others = place
    rows, cols = range(1, board.rows + 1), range(1, board.cols + 1)
    if others or (cell.row in rows) == (cell.col in cols):
        return None
    return f"r{cell.row}" if cell.row in rows else f"c{cell.col}"
