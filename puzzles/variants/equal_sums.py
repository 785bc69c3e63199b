"""Sums that match each other: zippers, sum lines, and groups with equal sums."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise

import attrs

from deducer import kit
from deducer.basics.bits import mask_of, span
from deducer.fields.base import expected, table, whole_number
from deducer.fields.clues import LARGEST_SUM
from deducer.model.variables import Json
from deducer.rules.digits.cell_clues import Mark
from deducer.rules.general.totals import ClueSum
from deducer.rules.sums.linear import Equation, LinearSum
from deducer.shapes import Cage, Line, Token

from ._reading import Path, Valued, clues, group, line_items, line_title, path_or_loop, shared_total, write_valued


def _sum_line(raw: Json) -> Valued:
    entries = table(raw, ["line", "sum"])
    return Valued(path_or_loop(entries["line"]), whole_number(entries["sum"], 1, LARGEST_SUM, "a sum"))


def _groups(raw: Json) -> tuple[Path, ...]:
    if not isinstance(raw, list | tuple) or len(raw) < 2:
        raise expected('two or more groups of cells, such as ["r1c1 r1c2", "r3c3"]', raw)
    return tuple(group(cells, 1) for cells in raw)


def _drawn_groups(place: Path, text: str, board: kit.Board) -> Json:
    """Unless their sizes are typed, a group ends where the next cell does not touch it."""
    sizes = [whole_number(size, 1, len(place), "a size") for size in text.split()]
    gaps = [number for number in range(1, len(place)) if place[number - 1].distance(place[number]) > 1]
    ends = sorted({0, *(accumulate(sizes) if sizes else gaps), len(place)})
    return [kit.cell_names(place[start:end]) for start, end in pairwise(ends)]


ZIPPERS = line_items("zippers", "zipper", lambda raw: group(raw, 3))
SUM_LINES = kit.Items(
    "sum_lines", _sum_line, partial(write_valued, cells_key="line", value_key="sum"), lambda s: f"sum line {s.cells[0]}"
).edited_as("sum line", "path", "line", ["sum"], example="10")
EQUAL_SUMS = kit.Items(
    "equal_sums", _groups, lambda groups: list(map(kit.cell_names, groups)), lambda groups: f"equal sums {groups[0][0]}"
).edited_as(
    "equal sums",
    "group",
    asks="the size of each group, after a Shift-drag over each",
    example="1 2",
    make=_drawn_groups,
    text=lambda groups: " ".join(str(len(cells.split())) for cells in groups),
)


class ZipperPair(Mark, LinearSum):
    """The first two cells add up to the third, which is the middle."""

    @cached_property
    def equation(self) -> Equation:
        one, other, middle = (self.digits[cell] for cell in self.cells)
        return Equation.of([(one, 1), (other, 1), (middle, -1)], 0)

    def claim(self, state: kit.State) -> str:
        one, other, _ = self.cells
        return f"on {self}, {one} and {other} add up to the middle"


def _add_equal(model: kit.Model, name: str, title: str, noun: str, groups: Sequence[Path]) -> None:
    digits = model.layer(kit.Digits)
    total = shared_total(model, name, groups, title)
    for cells in groups:
        model.add(ClueSum(digits, cells, f"the {noun} {'+'.join(map(str, cells))}", total, name))


@kit.addon(kit.DIGIT_ADDONS, ZIPPERS)
def zippers(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Digits equally far from the middle of a pink line have one sum. If it has a middle cell, that holds the sum."""
    digits = model.layer(kit.Digits)
    for name, line in clues(ZIPPERS, puzzle[ZIPPERS], digits, tuple):
        title, half = line_title("zipper", line), len(line) // 2
        pairs = list(zip(line[:half], reversed(line), strict=False))
        if len(line) % 2:
            middle = line[half : half + 1]
            model.add(*(ZipperPair(digits, (*pair, *middle), title, name) for pair in pairs))
        else:
            middle = line[half - 1 : half + 1]
            _add_equal(model, name, title, "pair", pairs)
        dot = Token(middle, size=0.45, fill="pink", mark="Z", meaning="middle of a zipper")
        model.mark(Line(line, "pink", meaning="zipper"), dot)


class SumLine(kit.Along):
    digits: kit.Digits = attrs.field(kw_only=True)
    line: Path = attrs.field(kw_only=True)
    """A loop ends on its first cell."""
    total: int = attrs.field(kw_only=True)


def _running(total: int, memory: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
    """What the line starts with in hand, which is read first; and the sum of the stretch so far."""
    if not memory:
        return digit, digit
    carried, so_far = memory
    return (carried, (so_far + digit) % total) if so_far + digit <= total else None


def _closes(memory: tuple[int, ...]) -> bool:
    carried, so_far = memory
    return so_far == carried


@kit.addon(kit.DIGIT_ADDONS, SUM_LINES)
def sum_lines(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A thin black line splits into stretches that each add up to its number."""
    digits = model.layer(kit.Digits)
    for name, (line, total) in clues(SUM_LINES, puzzle[SUM_LINES], digits, lambda clue: clue.cells):
        title, cells = line_title(f"{total}-sum line", line), tuple(dict.fromkeys(line))
        # A loop may start in the middle of a stretch, which its last cells then begin.
        most_carried = total - 1 if line[0] == line[-1] else 0
        carried = model.variable(name, span(0, most_carried), noun=f"the part of a stretch before {line[0]}")
        unknowns = carried, *(digits[cell] for cell in cells)
        clue = partial(SumLine, digits=digits, line=line, total=total, source=name)
        model.add(clue(title, unknowns, partial(_running, total), start=(), end=_closes))
        # As an equation, the whole line is a multiple of its number.
        if multiples := mask_of(range(total, digits.high * len(cells) + 1, total)):
            whole = model.variable(f"{name} total", multiples, noun=f"the total from {line[0]}")
            whole.letter = ""
            model.add(ClueSum(digits, cells, title, whole, name))
        number = Token(line[:2], "none", 0.35, "white", str(total))
        model.mark(Line(line, "black", 0.06, meaning=f"{total}-sum line"), number)


@kit.addon(kit.DIGIT_ADDONS, EQUAL_SUMS)
def equal_sums(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """Cages that are marked alike, such as =1, have the same sum. Digits may repeat where the other rules allow."""
    found = clues(EQUAL_SUMS, puzzle[EQUAL_SUMS], model.layer(kit.Digits), lambda groups: sum(groups, ()))
    for number, (name, groups) in enumerate(found, 1):
        _add_equal(model, name, f"the set ={number}", "cage", groups)
        model.mark(*(Cage(mask_of(cells), f"={number}") for cells in groups))
