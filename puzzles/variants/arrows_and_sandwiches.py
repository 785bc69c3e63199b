"""Clues that add digits up: arrows and sandwiches."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from deducer.basics.board import Board, cell_at
from deducer.basics.words import listed
from deducer.catalog.genre import addon
from deducer.errors import PuzzleError
from deducer.fields.base import Items, cell_names, expected, table, whole_number
from deducer.fields.sides import line_at
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.cell_clues import Mark
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.sums.linear import Equation, LinearSum
from deducer.rules.sums.sandwiches import Sandwich
from deducer.shapes import Line, Shape, Token

from ._reading import HIGHEST_DIGIT, Path, blamed, clues, group, line_title

_LONGEST_PILL = 3


class ArrowClue(NamedTuple):
    circle: Path
    line: Path


def _arrow(raw: Json) -> ArrowClue:
    entries = table(raw, ["circle", "line"])
    circle, line = group(entries["circle"], 1), group(entries["line"], 1)
    if len(circle) > _LONGEST_PILL:
        raise PuzzleError(f"the pill has {len(circle)} cells, and the most allowed is {_LONGEST_PILL}")
    for cell in circle:
        if cell in line:
            raise PuzzleError(f"{cell} is in both the circle and the line; the line leaves out the circle")
    return ArrowClue(circle, line)


class SandwichClue(NamedTuple):
    line: str
    total: int


def _sandwich(raw: Json) -> SandwichClue:
    entries = table(raw, ["line", "sum"])
    if not isinstance(entries["line"], str):
        raise expected('a line such as "r2" or "c5"', entries["line"])
    total = whole_number(entries["sum"], 0, sum(range(HIGHEST_DIGIT)), "a sum")
    return SandwichClue(entries["line"].strip().lower(), total)


def _drawn_arrow(place: Path, text: str, board: Board) -> Json:
    length = whole_number(text or 1, 1, _LONGEST_PILL, "a pill's length")
    return {"circle": cell_names(place[:length]), "line": cell_names(place[length:])}


def _pill_length(arrow: Json) -> str:
    length = len(arrow["circle"].split())
    return str(length) if length > 1 else ""


ARROWS = Items(
    "arrows",
    _arrow,
    lambda arrow: {"circle": cell_names(arrow.circle), "line": cell_names(arrow.line)},
    lambda arrow: f"arrow {arrow.circle[0]}",
    at=lambda place, _: [{"circle": str(place[0]), "line": cell_names(place[1:])}],
).edited_as(
    "arrow",
    "path",
    asks="how many cells its pill has, if it has one",
    common=True,
    make=_drawn_arrow,
    text=_pill_length,
)
SANDWICHES = Items(
    "sandwiches",
    _sandwich,
    lambda sandwich: {"line": sandwich.line, "sum": sandwich.total},
    lambda sandwich: f"sandwich {sandwich.line}",
    at=lambda place, model: (
        {"line": line_at(place, model.board), "sum": total} for total in range(sum(model.layer(Digits).values[:-1]))
    ),
).edited_as("sandwich sum", "outside", "line", ["sum"], example="5", common=True)


class Arrow(Mark, LinearSum):
    """The cells add up to the digit in the circle, or to the number that a pill's digits spell."""

    circle: Path

    @cached_property
    def equation(self) -> Equation:
        number = [(self.digits[cell], -(10**place)) for place, cell in enumerate(reversed(self.circle))]
        return Equation.of([*((self.digits[cell], 1) for cell in self.cells[len(self.circle) :]), *number], 0)

    def claim(self, state: State) -> str:
        if len(self.circle) == 1:
            return f"{self} adds up to its circle"
        return f"{self} adds up to the number in its pill, {listed(self.circle, 'then')}"

    def draw(self, state: State) -> Iterable[Shape]:
        line = self.cells[len(self.circle) :]
        yield Line((min(self.circle, key=line[0].distance), *line), width=0.05, arrowhead=True)
        if len(self.circle) == 1:
            yield Token(self.circle, fill="white", mark="A", meaning="arrow's circle")
        else:
            yield from (Line(self.circle, width=0.8), Line(self.circle, "white", 0.72))


@addon(DIGIT_ADDONS, ARROWS)
def arrows(puzzle: Puzzle, model: Model) -> None:
    """The digits along an arrow add up to the digit in its circle, or to the number in its pill. They may repeat."""
    digits = model.layer(Digits)
    for name, (circle, line) in clues(ARROWS, puzzle[ARROWS], digits, lambda arrow: arrow.circle + arrow.line):
        if len(circle) > 1 and digits.high > 9:
            raise PuzzleError(f"{name}: a pill spells a number only where no digit is above 9", key=ARROWS.key)
        model.add(Arrow(digits, circle + line, line_title("arrow", circle + line), name, circle))


@addon(DIGIT_ADDONS, SANDWICHES)
def sandwiches(puzzle: Puzzle, model: Model) -> None:
    """A number outside a row or column is the sum of the digits that lie between its lowest and highest digits."""
    digits = model.layer(Digits)
    for name, (line, total) in SANDWICHES.named(puzzle[SANDWICHES]).items():
        with blamed(SANDWICHES, name):
            cells = model.board.line(line)
            whole_number(total, 0, sum(digits.values[1:-1]), "a sum")
        first = cells[0]
        if line.startswith("r"):
            title, outside = f"row {first.row}", cell_at(first.row, 0)
        else:
            title, outside = f"column {first.col}", cell_at(0, first.col)
        model.add(Sandwich(digits, cells, f"the sandwich of {total} in {title}", name, total, outside))
