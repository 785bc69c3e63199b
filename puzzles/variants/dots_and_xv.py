"""Marks on the edge between two cells, and what the lack of a mark may say: Kropki dots, XV, non-consecutive."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations, starmap

from deducer.basics.board import Board, Cell
from deducer.basics.words import listed
from deducer.catalog.genre import addon
from deducer.errors import PuzzleError
from deducer.fields.base import Flag, Items, cell_names, expected, table
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.cell_clues import Mark
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.digits.relations import Ban, Relation, Tie
from deducer.rules.sums.linear import CellSum
from deducer.shapes import Caption, Shape, Token

from ._reading import Path, Valued, clues, edge, valued, write_valued

LETTERS = {5: "V", 10: "X"}


def _dots(key: str, noun: str, value_key: str, usual: int) -> Items[Valued]:
    def read(raw: Json) -> Valued:
        cells, value = valued(raw, edge, "cells", value_key, least=usual)
        return Valued(cells, 0 if value == usual else value)

    write = partial(write_valued, cells_key="cells", value_key=value_key)
    dots = Items(key, read, write, lambda dot: f"{noun} {cell_names(dot.cells)}")
    return dots.edited_as(
        noun, "edge", "cells", [value_key], asks=f"the {value_key}, if it is not {usual}", common=True
    )


def _xv(raw: Json) -> Valued:
    entries = table(raw, ["cells", "sum"])
    if str(entries["sum"]).strip() not in map(str, LETTERS):
        raise expected("a sum of 5 or 10", entries["sum"])
    return Valued(edge(entries["cells"]), int(entries["sum"]))


def _typed_xv(place: Path, text: str, board: Board) -> Json:
    total = next((total for total, letter in LETTERS.items() if text.upper() in (letter, str(total))), None)
    if not total:
        raise expected("X or V", text)
    return {"cells": cell_names(sorted(place)), "sum": total}


WHITE_DOTS = _dots("white_dots", "white dot", "difference", 1)
BLACK_DOTS = _dots("black_dots", "black dot", "ratio", 2)
XV = Items(
    "xv",
    _xv,
    lambda mark: write_valued(mark, "cells", "sum"),
    lambda mark: f"xv {cell_names(mark.cells)}",
    at=lambda place, _: ({"cells": cell_names(place), "sum": total} for total in LETTERS),
).edited_as(
    "X or V", "edge", asks="X or V", example="X", common=True, make=_typed_xv, text=lambda mark: LETTERS[mark["sum"]]
)
NON_CONSECUTIVE = Flag("non_consecutive", "non-consecutive, or all white dots are given")
ALL_BLACK_DOTS = Flag("all_black_dots", "all black dots are given")
ALL_XV = Flag("all_xv", "all Xs and Vs are given")
ALL_X, ALL_V = Flag("all_x", "all Xs are given"), Flag("all_v", "all Vs are given")


class EdgeMark(Mark, Relation):
    value: int

    @property
    def ties(self) -> Sequence[Tie]:
        return [(self.cells[0], self.cells[1])]


class WhiteDot(EdgeMark):
    def allows(self, first: int, second: int) -> bool:
        return abs(first - second) == self.value

    def demand(self, cell: Cell, other: Cell) -> str:
        return "is consecutive with" if self.value == 1 else f"is {self.value} more or less than"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Token(self.cells, size=0.28, fill="white", text="" if self.value == 1 else str(self.value))


class BlackDot(EdgeMark):
    def allows(self, first: int, second: int) -> bool:
        return max(first, second) == self.value * min(first, second)

    def demand(self, cell: Cell, other: Cell) -> str:
        return "is double or half" if self.value == 2 else f"is in ratio 1:{self.value} with"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Token(self.cells, size=0.28, fill="black", text="" if self.value == 2 else str(self.value), mark="*")


class SumMark(EdgeMark):
    def allows(self, first: int, second: int) -> bool:
        return first + second == self.value

    def demand(self, cell: Cell, other: Cell) -> str:
        return f"makes {self.value} with"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Token(self.cells, "none", 0.35, "white", LETTERS[self.value], LETTERS[self.value])


class MarkedSum(CellSum):
    """An X or a V is a sum of two cells, which the equations can add to others."""

    mark: SumMark
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.mark]

    @property
    def clue(self) -> str | None:
        return self.mark.clue

    def claim(self, state: State) -> str:
        return f"{listed(self.cells)} add up to {self.total}, by their {LETTERS[self.mark.value]}"


def _add_marked_sums(model: Model) -> None:
    for mark in model.rules_of(SumMark):
        if mark not in model.conditions:
            model.add(MarkedSum(mark.digits, mark.cells, mark.title, mark.value, mark))


class NonConsecutive(Ban):
    name = "the non-consecutive rule"

    def allows(self, first: int, second: int) -> bool:
        return abs(first - second) != 1

    def demand(self, cell: Cell, other: Cell) -> str:
        return "is not consecutive with"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Caption("Touching cells with no dot between them are not consecutive")


class AllGiven(Ban):
    """What the lack of a mark says."""

    def in_draft(self) -> None:
        return None


class NoBlackDot(AllGiven):
    ratios: tuple[int, ...]
    name = "the rule that all black dots are given"

    def allows(self, first: int, second: int) -> bool:
        return all(max(first, second) != ratio * min(first, second) for ratio in self.ratios)

    def demand(self, cell: Cell, other: Cell) -> str:
        ratios = listed((f"1:{ratio}" for ratio in self.ratios), "or")
        return "is not double or half" if self.ratios == (2,) else f"is not in ratio {ratios} with"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Caption("All black dots are given")


class NoSumMark(AllGiven):
    name = "the rule that every X and V is given"

    def allows(self, first: int, second: int) -> bool:
        return first + second not in LETTERS

    def demand(self, cell: Cell, other: Cell) -> str:
        return "does not make 5 or 10 with"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Caption("Every X and V is given")


class NoLetter(AllGiven):
    """Every X is given, or every V, and nothing is said of the other."""

    total: int

    @property
    def name(self) -> str:
        return f"the rule that every {LETTERS[self.total]} is given"

    def allows(self, first: int, second: int) -> bool:
        return first + second != self.total

    def demand(self, cell: Cell, other: Cell) -> str:
        return f"does not make {self.total} with"

    def draw(self, state: State) -> Iterable[Shape]:
        yield Caption(f"Every {LETTERS[self.total]} is given")


def _unmarked(digits: Digits, marks: Iterable[Valued]) -> tuple[Tie, ...]:
    board = digits.board
    marked = {tuple(sorted(mark.cells)) for mark in marks}
    edges = ((cell, other) for cell in board.cells for other in board.neighbours(cell) if cell < other)
    return tuple(pair for pair in edges if pair not in marked)


def _add_dots(
    puzzle: Puzzle, model: Model, field: Items[Valued], kind: type[EdgeMark], colour: str, usual: int
) -> None:
    digits = model.layer(Digits)
    for name, (cells, value) in clues(field, puzzle[field], digits, lambda dot: dot.cells):
        dot = kind(digits, cells, f"the {colour} dot between {listed(cells)}", name, value or usual)
        if not any(starmap(dot.allows, combinations(digits.values, 2))):
            raise PuzzleError(
                f"{name}: no two digits from {digits.low} to {digits.high} fit its {dot.value}", key=field.key
            )
        model.add(dot)


@addon(DIGIT_ADDONS, WHITE_DOTS)
def white_dots(puzzle: Puzzle, model: Model) -> None:
    """Digits joined by a white dot differ by 1, or by the number in the dot."""
    _add_dots(puzzle, model, WHITE_DOTS, WhiteDot, "white", 1)


@addon(DIGIT_ADDONS, BLACK_DOTS)
def black_dots(puzzle: Puzzle, model: Model) -> None:
    """Of two digits joined by a black dot, one is double the other, or as many times it as the dot says."""
    _add_dots(puzzle, model, BLACK_DOTS, BlackDot, "black", 2)


@addon(DIGIT_ADDONS, NON_CONSECUTIVE)
def non_consecutive(puzzle: Puzzle, model: Model) -> None:
    """Cells that share an edge do not hold consecutive digits, unless a dot lies between them."""
    digits = model.layer(Digits)
    dots = puzzle[WHITE_DOTS] + puzzle[BLACK_DOTS]
    if not (puzzle.is_draft and (dots or puzzle[ALL_BLACK_DOTS])):  # with dots, it says that the white ones are given
        model.add(NonConsecutive(digits, _unmarked(digits, dots)))


@addon(DIGIT_ADDONS, ALL_BLACK_DOTS)
def all_black_dots(puzzle: Puzzle, model: Model) -> None:
    """All black dots are given: cells that share an edge with no dot on it are not in a black dot's ratio."""
    digits = model.layer(Digits)
    ratios = tuple(sorted({dot.value or 2 for dot in puzzle[BLACK_DOTS]})) or (2,)
    model.add(NoBlackDot(digits, _unmarked(digits, puzzle[WHITE_DOTS] + puzzle[BLACK_DOTS]), ratios))


@addon(DIGIT_ADDONS, XV)
def xv(puzzle: Puzzle, model: Model) -> None:
    """Digits joined by an X add up to 10, and by a V to 5."""
    digits = model.layer(Digits)
    for name, (cells, total) in clues(XV, puzzle[XV], digits, lambda mark: mark.cells):
        model.add(SumMark(digits, cells, f"the {LETTERS[total]} between {listed(cells)}", name, total))
    model.when_complete.append(_add_marked_sums)


@addon(DIGIT_ADDONS, ALL_XV)
def all_xv(puzzle: Puzzle, model: Model) -> None:
    """Every X and V is given: cells that share an edge with neither on it do not add up to 5 or 10."""
    digits = model.layer(Digits)
    model.add(NoSumMark(digits, _unmarked(digits, puzzle[XV])))


@addon(DIGIT_ADDONS, ALL_X)
def all_x(puzzle: Puzzle, model: Model) -> None:
    """Every X is given: cells that share an edge with no X on it do not add up to 10."""
    digits = model.layer(Digits)
    model.add(NoLetter(digits, _unmarked(digits, puzzle[XV]), 10))


@addon(DIGIT_ADDONS, ALL_V)
def all_v(puzzle: Puzzle, model: Model) -> None:
    """Every V is given: cells that share an edge with no V on it do not add up to 5."""
    digits = model.layer(Digits)
    model.add(NoLetter(digits, _unmarked(digits, puzzle[XV]), 5))
