"""Laying some houses over others, and finding the few such overlays that a puzzle's sums nearly fill.

An overlay counts each cell once for its row and once for its column, if those are chosen, less once for its box. Its
spare is how far the cells that the sums leave over are from their extreme digits. That adds up patch by patch, so all
choices of columns are tried at once, each in a lane of one long number.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from operator import itemgetter
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.model.model import Model
from deducer.model.variables import Var
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import EqualGroups, HouseTotal, equal_cells
from deducer.rules.sums.linear import CellSum, LinearSum, sure_sums

_LARGEST_GRID = 9
_FEWEST_SUMS = 3
_MOST_SUMS_IN_A_PATCH = 3
_MOST_LINES_THROUGH_A_PATCH = 9
_MOST_SPARE = 30
_MOST_OVERLAYS = 40
LANE = 12
_TOP = 1 << LANE - 1

Parts = tuple[tuple[LinearSum, int], ...]


class HousesTaken(NamedTuple):
    """Rows, columns and boxes, each as a set of numbers from 0. With a `sign` of -1 the count is turned round."""

    rows: int
    columns: int
    boxes: int
    sign: int


class Overlay(NamedTuple):
    """The houses to add, those to take away, and how often to add each sum."""

    added: tuple[House, ...]
    taken: tuple[House, ...]
    sums: Parts


class Patch:
    """Sums that share cells, or else the cells of a box that are in no sum."""

    def __init__(self, board: "Patchwork", cells: Cells, sums: Sequence[LinearSum]) -> None:
        self.board, self.cells, self.sums = board, cells_in(cells), sums
        self.rows, self.columns = lines_of(cells)
        self.boxes = mask_of(board.box_of[cell] for cell in self.cells)
        self._houses = [(cell.row - 1, cell.col - 1, board.box_of[cell]) for cell in self.cells]
        terms = [{first_cell(var.cells): weight for var, weight in rule.equation.terms} for rule in sums]
        self._ways = [
            (
                tuple((rule, n) for rule, n in zip(sums, times, strict=True) if n),
                sum(rule.equation.constant * n for rule, n in zip(sums, times, strict=True)),
                [sum(n * own.get(cell, 0) for n, own in zip(times, terms, strict=True)) for cell in self.cells],
            )
            for times in product((0, 1, -1), repeat=len(sums))
        ]
        self._best, self.lanes = cache(self._least_spare), cache(self._lanes)

    def best(self, choice: HousesTaken) -> tuple[int, int, Parts]:
        """Twice its least spare, how many cells that leaves over, and the sums to add for it."""
        rows, columns, boxes, sign = choice
        counts = [(rows >> row & 1) + (columns >> col & 1) - (boxes >> box & 1) for row, col, box in self._houses]
        return self._best(tuple([sign * count for count in counts]))

    def _least_spare(self, counts: tuple[int, ...]) -> tuple[int, int, Parts]:
        # A house's total is shared out evenly among its cells.
        found, share = [], (self.board.low + self.board.high) * sum(counts)
        for parts, total, shifts in self._ways:
            left = [(cell, n + shift) for cell, n, shift in zip(self.cells, counts, shifts, strict=True) if n + shift]
            found.append((2 * (total - self.board.least(left)) + share, len(left), parts))
        return min(found, key=itemgetter(0, 1))

    def _lanes(self, rows: int, boxes: int, sign: int) -> int:
        lanes = lanes_by_part(self.board.size, self.columns)
        return sum(self.best(HousesTaken(rows, columns, boxes, sign))[0] * ones for columns, ones in lanes.items())


class Patchwork:
    def __init__(self, model: Model) -> None:
        grid = model.view(DigitGrid)
        digits = grid.digits
        self.size, self.low, self.high = digits.size, digits.low, digits.high
        self.rows, self.columns, self.boxes = (
            [house for house in grid.houses if house.kind == kind] for kind in ("row", "column", "box")
        )
        self.box_of = {cell: number for number, box in enumerate(self.boxes) for cell in box.cells}
        self._givens = {
            cell: model.start.value(digits[cell]) for cell in cells_in(model.board.all ^ model.start.open(digits))
        }
        self._groups = _groups(_known_sums(model))
        self.is_whole = len(self.rows) == len(self.columns) == len(self.boxes) == self.size <= _LARGEST_GRID
        self.is_worth_a_look = self.is_whole and sum(map(len, self._groups.values())) >= _FEWEST_SUMS

    def least(self, terms: Sequence[tuple[Cell, int]]) -> int:
        """The least that some cells make, each times its weight, if no digit repeats in a box."""
        total, taken = 0, [0] * 2 * self.size
        for cell, weight in terms:
            if (digit := self._givens.get(cell)) is None:
                taken[side := 2 * self.box_of[cell] + (weight > 0)] += 1
                digit = self.low - 1 + taken[side] if weight > 0 else self.high + 1 - taken[side]
            total += weight * digit
        return total

    def overlays(self) -> list[Overlay]:
        """Those with the least to spare. A tie is kept or dropped whole, so that a turned puzzle gets the same."""
        patches = [Patch(self, cells, sums) for cells, sums in self._groups.items()]
        patches += [Patch(self, bare, ()) for box in self.boxes if (bare := box.mask & ~union(self._groups))]
        found = sorted(self._tight(patches))
        if len(found) > _MOST_OVERLAYS:
            found = [each for each in found if each[0] < found[_MOST_OVERLAYS][0]]
        return [self._overlay(choice, patches) for _, choice in found]

    def _tight(self, patches: Sequence[Patch]) -> Iterator[tuple[int, HousesTaken]]:
        # With this start, the top bit of a lane stays clear just while its spare is small enough.
        start = (_TOP - 1 - 2 * _MOST_SPARE) * lanes_by_part(self.size, 0)[0]
        for boxes, row_sets, column_sets, signs in self._families():
            tops = sum(_TOP << LANE * columns for columns in column_sets)
            for rows, sign in product(row_sets, signs):
                lanes = sum([patch.lanes(rows & patch.rows, boxes & patch.boxes, sign) for patch in patches], start)
                for columns in (bit // LANE for bit in bits(tops & ~lanes)):
                    yield lanes >> LANE * columns & _TOP - 1, HousesTaken(rows, columns, boxes, sign)

    def _families(self) -> Iterator[tuple[int, Sequence[int], Sequence[int], Sequence[int]]]:
        """Any rows against any columns; and the boxes where some bands and stacks cross, against lines through them."""
        everything = (1 << self.size) - 1
        yield everything, range(1, everything), range(1, everything), (1,)
        spans = [lines_of(box.mask) for box in self.boxes]
        bands, stacks = (_parts_of_some(sorted({span[way] for span in spans})) for way in (0, 1))
        for rows, columns in product(bands, stacks):
            boxes = mask_of(n for n, (band, stack) in enumerate(spans) if band & rows and stack & columns)
            if boxes != everything:
                yield boxes, bands[rows], stacks[columns], (1, -1)

    def _overlay(self, choice: HousesTaken, patches: Sequence[Patch]) -> Overlay:
        sums = tuple((rule, times * choice.sign) for patch in patches for rule, times in patch.best(choice)[2])
        return Overlay(*self.houses(choice), sums)

    def houses(self, choice: HousesTaken) -> tuple[tuple[House, ...], tuple[House, ...]]:
        """Those to add and those to take away, as few as give the same count."""
        rows, columns, boxes = (
            tuple(houses[number] for number in bits(chosen))
            for houses, chosen in zip((self.rows, self.columns, self.boxes), choice[:3], strict=True)
        )
        if len(boxes) < self.size:
            return rows + columns, boxes
        others = tuple(column for column in self.columns if column not in columns)
        if len(rows) + len(others) <= self.size:
            return rows, others
        return columns, tuple(row for row in self.rows if row not in rows)


def _known_sums(model: Model) -> list[list[LinearSum]]:
    """The sums of cells alone; and then what else is as good as one, where it does not crowd them."""
    sums, grid = sure_sums(model), model.view(DigitGrid)
    sharing = [rule for rule in sums if isinstance(rule, CellSum) and isinstance(rule.total, Var)]
    more: list[LinearSum] = [HouseTotal(grid.digits, house) for house in grid.houses if house.kind == "extra"]
    more += [EqualGroups(grid.digits, ((a, 1), (b, -1))) for a, b in pairwise(sharing) if a.total is b.total]
    return [sums, [*equal_cells(model), *more]]


def lines_of(cells: Cells) -> tuple[int, int]:
    """The rows and the columns that some cells lie in."""
    return mask_of(cell.row - 1 for cell in cells_in(cells)), mask_of(cell.col - 1 for cell in cells_in(cells))


def _groups(kinds: Sequence[Sequence[LinearSum]]) -> dict[Cells, list[LinearSum]]:
    """The plain sums that share cells, by the cells that they cover. Those that sprawl are left out."""

    def is_compact(cells: Cells) -> bool:
        return sum(map(int.bit_count, lines_of(cells))) <= _MOST_LINES_THROUGH_A_PATCH

    groups: dict[Cells, list[LinearSum]] = {}
    for rule, is_optional in ((rule, bool(rank)) for rank, sums in enumerate(kinds) for rule in sums):
        if all(var.slot and abs(weight) == 1 for var, weight in rule.equation.terms) and is_compact(rule.where):
            met = [cells for cells in groups if cells & rule.where]
            cells, own = rule.where | union(met), [*(other for cells in met for other in groups[cells]), rule]
            if not is_optional or (len(own) <= _MOST_SUMS_IN_A_PATCH and is_compact(cells)):
                groups = {old: theirs for old, theirs in groups.items() if old not in met} | {cells: own}
    return {cells: own for cells, own in groups.items() if len(own) <= _MOST_SUMS_IN_A_PATCH and is_compact(cells)}


def _parts_of_some(bands: Sequence[int]) -> dict[int, list[int]]:
    """For the lines of each choice of bands, the sets of them that hold no band whole."""
    found = {}
    for chosen in range(1, 1 << len(bands)):
        lines = union(bands[number] for number in bits(chosen))
        parts = (part for part in range(1, lines) if not part & ~lines)
        found[lines] = [part for part in parts if all(band & ~part for band in bands)]
    return found


@cache
def lanes_by_part(size: int, columns: int) -> dict[int, int]:
    """For each part of some columns, a 1 in the lane of every choice that has just that part of them."""
    lanes = Counter[int]()
    for choice in range(1 << size):
        lanes[choice & columns] += 1 << LANE * choice
    return lanes
