"""Clues in cells and on their corners: candidates, odd and even, minimum and maximum, quadruples, clones."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple

from deducer.basics.bits import mask_of
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Board, Cell, cell_named
from deducer.basics.words import numbers
from deducer.catalog.genre import addon
from deducer.errors import PuzzleError
from deducer.fields.base import Items, cell_names, expected, table, whole_number
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.cell_clues import CellMark, Mark, Quadruple
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.digits.lines import Match
from deducer.rules.digits.relations import Relation, Tie
from deducer.shapes import Label, Shade, Shape, Token

from ._reading import HIGHEST_DIGIT, Path, blamed, cell_items, clues, group, shaded
from .houses import EXTRA_REGIONS

POINTING = {UP: "^", DOWN: "v", LEFT: "<", RIGHT: ">"}


class Listing(NamedTuple):
    cells: Path
    digits: tuple[int, ...]


class ClonedCells(NamedTuple):
    cells: Path
    copy: Path


def _digit_list(raw: Json) -> tuple[int, ...]:
    if not isinstance(raw, list | tuple) or not raw:
        raise expected("digits such as [1, 2]", raw)
    return tuple(sorted(whole_number(digit, 0, HIGHEST_DIGIT, "a digit") for digit in raw))


def _candidates(raw: Json) -> Listing:
    entries = table(raw, ["cell", "digits"])
    digits = () if entries["digits"] == [] else _digit_list(entries["digits"])  # a position may have none left
    return Listing((cell_named(entries["cell"]),), tuple(dict.fromkeys(digits)))


def _quadruple(raw: Json) -> Listing:
    entries = table(raw, ["cells", "digits"])
    cells = tuple(sorted(group(entries["cells"], 1)))
    digits = _digit_list(entries["digits"])
    if [cell - cells[0] for cell in cells] != [0, RIGHT, DOWN, DOWN + RIGHT]:
        raise PuzzleError(f"expected the four cells round one corner, found {cell_names(cells):.40}")
    if len(digits) > len(cells):
        raise PuzzleError(f"it lists {len(digits)} digits for four cells")
    return Listing(cells, digits)


def _clone(raw: Json) -> ClonedCells:
    entries = table(raw, ["cells", "copy"])
    cells, copy = group(entries["cells"], 1), group(entries["copy"], 1)
    if len(cells) != len(copy):
        raise PuzzleError(f"cells and copy differ in length: {len(cells)} and {len(copy)}")
    for cell, other in zip(cells, copy, strict=True):
        if cell == other:
            raise PuzzleError(f"{cell} is its own copy")
    return ClonedCells(cells, copy)


def _typed_digits(key: str, place: Path, text: str, board: Board) -> Json:
    """Where they are all below 10, they need no spaces."""
    digits = re.findall("[0-9]+|[^ ,]" if " " in text or board.rows > 9 else "[^ ,]", text)
    return {key: cell_names(place), "digits": digits or None}


def _drawn_clone(place: Path, text: str, board: Board) -> Json:
    half = len(place) // 2
    return {"cells": cell_names(place[:half]), "copy": cell_names(place[half:])}


CANDIDATES = Items(
    "candidates",
    _candidates,
    lambda item: {"cell": str(item.cells[0]), "digits": list(item.digits)},
    lambda item: f"candidates {item.cells[0]}",
).edited_as("candidates", "cell", "cell", ["digits"], example="1 2", make=partial(_typed_digits, "cell"))
QUADRUPLES = Items(
    "quadruples",
    _quadruple,
    lambda item: {"cells": cell_names(item.cells), "digits": list(item.digits)},
    lambda item: f"quadruple {item.cells[0]}",
    at=lambda place, model: (
        {"cells": cell_names(place), "digits": digits}
        for length in range(1, 5)
        if len(place) == 4
        for digits in combinations_with_replacement(model.layer(Digits).values, length)
    ),
).edited_as("quadruple", "corner", "cells", ["digits"], example="1 2", make=partial(_typed_digits, "cells"))
CLONES = Items(
    "clones",
    _clone,
    lambda item: {"cells": cell_names(item.cells), "copy": cell_names(item.copy)},
    lambda item: f"clone {item.cells[0]}",
).edited_as(
    "clone", "group", asks="nothing, after a Shift-drag over the copy in the same order", example=" ", make=_drawn_clone
)
ODD, EVEN, MINIMUM, MAXIMUM = (cell_items(key, f"{key} digit") for key in ("odd", "even", "minimum", "maximum"))


class Extreme(Mark, Relation):
    """The first cell is higher than each of the others, or else lower."""

    highest: bool

    @property
    def ties(self) -> Sequence[Tie]:
        return [(self.cells[0], other) for other in self.cells[1:]]

    def allows(self, first: int, second: int) -> bool:
        return first > second if self.highest else first < second

    def demand(self, cell: Cell, other: Cell) -> str:
        return "is higher than" if (cell == self.cells[0]) == self.highest else "is lower than"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Shade(self.cells[0], "grey", "+" if self.highest else "-")
        for cell, other in self.ties:
            sign = POINTING[other - cell if self.highest else cell - other]
            yield Token((cell, other), "none", 0.3, text=sign, mark=sign)


class Clone(Match):
    """The second half of the cells copies the first."""

    number: int

    @property
    def ties(self) -> Sequence[Tie]:
        half = len(self.cells) // 2
        return list(zip(self.cells[:half], self.cells[half:], strict=True))

    def draw(self, state: State) -> Iterable[Shape]:
        return shaded(self.cells, self.number, "clones: shapes with the same letter")


def _listings(field: Items[Listing], puzzle: Puzzle, digits: Digits) -> Iterable[tuple[str, Listing]]:
    for name, listing in clues(field, puzzle[field], digits, lambda item: item.cells):
        with blamed(field, name):
            for digit in listing.digits:
                whole_number(digit, digits.low, digits.high, "a digit")
        yield name, listing


def _marked(field: Items[Cell], puzzle: Puzzle, digits: Digits) -> Iterable[tuple[str, Cell]]:
    return clues(field, puzzle[field], digits, lambda cell: (cell,))


def _add_extremes(puzzle: Puzzle, model: Model, field: Items[Cell]) -> None:
    digits = model.layer(Digits)
    for name, cell in _marked(field, puzzle, digits):
        others = [other for other in model.board.neighbours(cell) if other not in puzzle[field]]
        model.add(Extreme(digits, (cell, *others), f"the {field.key} at {cell}", name, field is MAXIMUM))


@addon(DIGIT_ADDONS, CANDIDATES)
def candidates(puzzle: Puzzle, model: Model) -> None:
    """A cell with small digits in it holds one of them."""
    digits = model.layer(Digits)
    for name, ((cell,), allowed) in _listings(CANDIDATES, puzzle, digits):
        fact = digits[cell].within(mask_of(allowed))
        separator = " " if digits.high > 9 else ""
        note = Label(cell, separator.join(map(str, allowed)) or "none", "note")
        mark = CellMark(digits, (cell,), f"the list of digits in {cell}", name, fact, numbers(fact.values), note)
        model.add_as_given(mark, fact)


@addon(DIGIT_ADDONS, ODD)
def odd(puzzle: Puzzle, model: Model) -> None:
    """A grey circle holds an odd digit."""
    digits = model.layer(Digits)
    for name, cell in _marked(ODD, puzzle, digits):
        fact = digits[cell].within(digits.odd)
        circle = Token((cell,), fill="grey", meaning="odd")
        model.add(CellMark(digits, (cell,), f"the grey circle at {cell}", name, fact, "odd", circle))


@addon(DIGIT_ADDONS, EVEN)
def even(puzzle: Puzzle, model: Model) -> None:
    """A grey square holds an even digit."""
    digits = model.layer(Digits)
    for name, cell in _marked(EVEN, puzzle, digits):
        fact = digits[cell].without(digits.odd)
        square = Token((cell,), "square", fill="grey", mark="e", meaning="even")
        model.add(CellMark(digits, (cell,), f"the grey square at {cell}", name, fact, "even", square))


@addon(DIGIT_ADDONS, MINIMUM)
def minimum(puzzle: Puzzle, model: Model) -> None:
    """A minimum cell is lower than each cell that shares an edge with it, other minimum cells aside."""
    _add_extremes(puzzle, model, MINIMUM)


@addon(DIGIT_ADDONS, MAXIMUM)
def maximum(puzzle: Puzzle, model: Model) -> None:
    """A maximum cell is higher than each cell that shares an edge with it, other maximum cells aside."""
    _add_extremes(puzzle, model, MAXIMUM)


@addon(DIGIT_ADDONS, QUADRUPLES)
def quadruples(puzzle: Puzzle, model: Model) -> None:
    """The digits in a circle on a corner are among the four cells round it, as often as they are listed."""
    digits = model.layer(Digits)
    for name, (cells, wanted) in _listings(QUADRUPLES, puzzle, digits):
        model.add(Quadruple(digits, cells, f"the quadruple between {cells[0]} and {cells[-1]}", name, wanted))


@addon(DIGIT_ADDONS, CLONES)
def clones(puzzle: Puzzle, model: Model) -> None:
    """A shaded shape and its clone hold the same digits in the same positions."""
    digits = model.layer(Digits)
    named = clues(CLONES, puzzle[CLONES], digits, lambda clone: clone.cells + clone.copy)
    for number, (name, (cells, copy)) in enumerate(named, len(puzzle[EXTRA_REGIONS])):  # those take the first shades
        title = f"the clone of {cells[0]} at {copy[0]}"
        model.add(Clone(digits, cells + copy, title, name, number))
