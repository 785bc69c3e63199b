"""Clues that read a row or column from outside: skyscrapers and X-sums."""

from collections.abc import Iterator
from typing import NamedTuple

from deducer import kit
from deducer.basics.board import DIRECTIONS, Cell, cell_named
from deducer.fields.base import Flag, table, whole_number
from deducer.fields.sides import line_at
from deducer.model.cnf import Cnf
from deducer.model.variables import Json
from deducer.rules.digits.cell_clues import Mark
from deducer.rules.digits.skyscrapers import skyscraper
from deducer.rules.general.totals import ClueSum
from deducer.shapes import Caption, Label

from ._reading import HIGHEST_DIGIT, Path, blamed, counting_digits


class Outside(NamedTuple):
    start: Cell
    number: int


def outside_items(key: str, noun: str, number: str, most: int) -> kit.Items[Outside]:
    def read(raw: Json) -> Outside:
        entries = table(raw, ["from", number])
        return Outside(cell_named(entries["from"]), whole_number(entries[number], 1, most, f"a {number}"))

    def at(place: Path, model: kit.Model) -> Iterator[Json]:
        size = model.board.rows
        if not line_at(place, model.board):
            return
        for value in range(1, max(4 * size, sum(range(size + 1))) + 1):
            yield {"from": str(place[0]), number: value}

    return kit.Items(
        key, read, lambda clue: {"from": str(clue.start), number: clue.number}, lambda clue: f"{noun} {clue.start}", at
    ).edited_as(noun, "outside", "from", [number], example="3")


def lines_of(field: kit.Items[Outside], puzzle: kit.Puzzle, model: kit.Model) -> Iterator[tuple[str, int, Path]]:
    """Each clue's name and number, and its line from the nearest cell on. The numbers are drawn."""
    model.mark(*(Label(start, str(number)) for start, number in puzzle[field]))
    for name, (start, number) in field.named(puzzle[field]).items():
        with blamed(field, name):
            line = max((model.board.ray(start, way) for way in DIRECTIONS), key=len)
            if start in model.board or not line:
                raise kit.PuzzleError("expected a cell at the end of a row or column, just outside, such as r0c4")
        yield name, number, line


SKYSCRAPERS = outside_items("skyscrapers", "skyscraper", "count", HIGHEST_DIGIT)
ZERO_IS_NO_SKYSCRAPER = Flag("zero_is_no_skyscraper")
X_SUMS = outside_items("x_sums", "x-sum", "sum", sum(range(HIGHEST_DIGIT + 1)))


class XSum(Mark):
    """The first X of the cells add up to `total`, where X is the first digit."""

    total: int

    def part(self, length: int) -> ClueSum:
        title = f"the X-sum of {self.total} from {self.cells[0]} to {self.cells[length - 1]}"
        return ClueSum(self.digits, self.cells[:length], title, self.total, self.key)

    def holds(self, state: kit.State) -> bool:
        digits = self.read(state)
        return sum(digits[: digits[0]]) == self.total

    def encode(self, cnf: Cnf) -> None:
        for length in self.digits.values:
            cnf.add(-cnf.lit(self.variables[0], length), self.part(length).truth(cnf))


@kit.addon(kit.DIGIT_ADDONS, SKYSCRAPERS)
def skyscrapers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A skyscraper clue counts the digits of its line that are higher than all before them."""
    digits = model.layer(kit.Digits)
    counts_zero = not puzzle[ZERO_IS_NO_SKYSCRAPER]
    for name, seen, line in lines_of(SKYSCRAPERS, puzzle, model):
        title = f"the skyscraper clue of {seen} by {line[0]}"
        model.add(skyscraper(title, digits, line, seen, source=name, counts_zero=counts_zero))


@kit.addon(kit.DIGIT_ADDONS, ZERO_IS_NO_SKYSCRAPER)
def zero_is_no_skyscraper(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A 0 is no skyscraper, so no clue counts it."""
    model.mark(Caption("A 0 is no skyscraper"))


@kit.addon(kit.DIGIT_ADDONS, X_SUMS)
def x_sums(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """An X-sum is the sum of the first X digits of its line, where X is the first of them."""
    digits = counting_digits(model, X_SUMS.key)
    for name, total, line in lines_of(X_SUMS, puzzle, model):
        clue = XSum(digits, line, f"the X-sum of {total} by {line[0]}", name, total)
        model.add(clue)
        for length in digits.values:  # once X is known, it has all the techniques of a cage
            model.add(clue.part(length), only_if=digits[line[0]].is_(length))
