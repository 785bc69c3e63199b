"""Digits that tell of other digits: indexing and counting circles."""

import operator
from collections.abc import Callable
from functools import cached_property, partial

import attrs

from deducer import kit
from deducer.basics.board import Cell
from deducer.model.cnf import Cnf
from deducer.model.drawings import Printed
from deducer.model.variables import Fact
from deducer.rules.digits.cell_clues import Pointer
from deducer.shapes import Shade, Token, Tone

from ._reading import Path, cell_items, clues, counting_digits, group_items
from .houses import outlined

COLUMN_INDEXERS, ROW_INDEXERS, BOX_INDEXERS = (
    cell_items(f"{kind}_indexers", f"{kind} indexer") for kind in ("column", "row", "box")
)
COUNTING_CIRCLES = group_items("counting_circles", "counting circles", 1)


class Indexer(Pointer):
    """The digit in `cell` is the place, among the `cells` of a house, of the number of its own place there."""

    house: str

    @property
    def own(self) -> int:
        return self.cells.index(self.cell) + 1

    @cached_property
    def pointings(self) -> list[tuple[Fact, Fact]]:
        """Pairs of facts that hold together or not at all. It works both ways, as the house has the number once."""
        others = ((place, other) for place, other in enumerate(self.cells, 1) if other != self.cell)
        return [(self.pointer.is_(place), self.digits[other].is_(self.own)) for place, other in others]

    def placed_by(self, digit: int) -> list[tuple[Cell, int]]:
        return list({self.cell: digit, self.cells[digit - 1]: self.own}.items())

    def holds(self, state: kit.State) -> bool:
        return all(state.knows(digit) == state.knows(place) for digit, place in self.pointings)

    def encode(self, cnf: Cnf) -> None:
        for digit, place in self.pointings:
            cnf.add(-cnf.fact(digit), cnf.fact(place))
            cnf.add(cnf.fact(digit), -cnf.fact(place))


class Circled(kit.Count):
    """A digit is in as many circles as it counts."""

    digits: kit.Digits = attrs.field(kw_only=True)
    digit: int = attrs.field(kw_only=True)


def _add_indexers(
    puzzle: kit.Puzzle,
    model: kit.Model,
    field: kit.Items[Cell],
    tone: Tone,
    within: str,
    house_of: Callable[[Cell], Path],
) -> None:
    """The house holds the marked cell's own number once, so each pointing works both ways."""
    digits = counting_digits(model, field.key)
    noun = field.key.replace("_indexers", " indexer")
    for name, cell in clues(field, puzzle[field], digits, lambda cell: (cell,)):
        house = house_of(cell)
        if len(house) != digits.size:
            raise kit.PuzzleError(f"{name}: {cell} is in no box or region of {digits.size} cells", key=field.key)
        model.add(Indexer(digits, house, f"the {noun} at {cell}", name, cell, within))
    model.drawings.append(Printed(model, [Shade(cell, tone, noun[0], noun) for cell in puzzle[field]]))


@kit.addon(kit.DIGIT_ADDONS, COLUMN_INDEXERS)
def column_indexers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit V in a red cell of column C puts C in column V of the same row."""
    _add_indexers(puzzle, model, COLUMN_INDEXERS, "red", "row", lambda cell: model.board.row(cell.row))


@kit.addon(kit.DIGIT_ADDONS, ROW_INDEXERS)
def row_indexers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit V in a blue cell of row R puts R in row V of the same column."""
    _add_indexers(puzzle, model, ROW_INDEXERS, "blue", "column", lambda cell: model.board.column(cell.col))


@kit.addon(kit.DIGIT_ADDONS, BOX_INDEXERS)
def box_indexers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit V in a green cell, the P-th of its box in reading order, puts P in the V-th cell of that box."""
    boxes = {cell: tuple(sorted(box.cells)) for box in outlined(model) for cell in box.cells}
    _add_indexers(puzzle, model, BOX_INDEXERS, "green", "box", lambda cell: boxes.get(cell, ()))


def _is_circled(digit: int, title: str, fact: Fact) -> str:
    return f"{digit} is {('neither in nor out of', 'not in', 'in', 'perhaps in')[fact.values]} {title}"


@kit.addon(kit.DIGIT_ADDONS, COUNTING_CIRCLES)
def counting_circles(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit in a circle is in exactly that many circles of its set."""
    digits = counting_digits(model, COUNTING_CIRCLES.key)
    sets = puzzle[COUNTING_CIRCLES]
    for number, (name, cells) in enumerate(clues(COUNTING_CIRCLES, sets, digits, tuple), 1):
        title = f"the circles of set {number}" if len(sets) > 1 else "the circles"
        count = f"the count of {title}"
        shares = []
        for digit in digits.values:
            facts = [digits[cell].is_(digit) for cell in cells]
            phrase = partial(_is_circled, digit, title)
            used = model.variable(f"{name} {digit}", 0b11, noun=f"the circled {digit}s", phrase=phrase)
            model.add(kit.Count(count, facts, 0, source=name), only_if=used.is_(0))
            model.add(Circled(count, facts, digit, source=name, digits=digits, digit=digit), only_if=used.is_(1))
            shares.append(kit.Worth(partial(operator.mul, digit), used))
        model.add(kit.Sum(f"the number of {title}", shares, len(cells), source=name))
        mark = str(number) if len(sets) > 1 else "o"
        model.drawings.append(Printed(model, [Token((cell,), mark=mark, meaning=title) for cell in cells]))
