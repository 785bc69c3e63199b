"""Laying some houses over others, and finding the few such overlays that a puzzle's sums nearly fill.

An overlay counts each cell once for its row and once for its column, if those are chosen, less once for its box. Its
spare is how far the cells that the sums leave over are from their extreme digits.

That adds up cluster by cluster. So all choices of columns are tried at once: one long number has a lane of bits for
each choice, and one addition adds a cluster's spare to them all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import agree, named_or
from deducer.model.model import Model
from deducer.model.state import State
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import DerivedSum, Parts, combined, equal_cells, house_totals, houses_named
from deducer.rules.sums.linear import CellSum, Equation, LinearSum, cells_of, sure_sums

_LARGEST_GRID = 9
_FEWEST_SUMS = 3
_MOST_SUMS_IN_A_CLUSTER = 3
_MOST_LINES_THROUGH_A_CLUSTER = 9
_MOST_SPARE = 30
_MOST_OVERLAYS = 40
LANE = 12
"""The bits in each."""
_TOP_BIT = 1 << (LANE - 1)


class Equivalence(DerivedSum):
    """The totals of some houses, less those of others."""

    added: tuple[House, ...]
    taken: tuple[House, ...]

    @property
    def title(self) -> str:
        return "Equal sets"

    @property
    def difficulty(self) -> float:
        return 5.7

    def claim(self, state: State) -> str:
        plus, minus = cells_of(self.equation.side(1)), cells_of(self.equation.side(-1))
        house_total, excess = sum(self.digits.values), self.equation.constant
        gap = f"{abs(excess)} {'more' if excess > 0 else 'less'} than" if excess else "the same as"
        crossing = ", counting twice where they cross" if self.added[0].kind != self.added[-1].kind else ""
        return (
            f"set {houses_named(self.added)} ({len(self.added) * house_total}{crossing}) "
            f"against {houses_named(self.taken)} ({len(self.taken) * house_total}). What they share drops out, "
            f"so {named_or(plus, 'the other cells of the first')} {agree(plus.bit_count(), 'adds', 'add')} "
            f"up to {gap} {named_or(minus, 'the other cells of the second')}"
        )


class HousesTaken(NamedTuple):
    """Rows, columns and boxes, each as a set of numbers from 0. With a `sign` of -1 the count is turned round."""

    rows: int
    columns: int
    boxes: int
    sign: int


class OverlayGrid:
    """The rows, columns and boxes by number. Ask through `Model.view`."""

    def __init__(self, model: Model) -> None:
        grid = model.view(DigitGrid)
        self.digits, self.size = grid.digits, grid.digits.size
        self.rows = [house for house in grid.houses if house.kind == "row"]
        self.columns = [house for house in grid.houses if house.kind == "column"]
        self.boxes = [house for house in grid.houses if house.kind == "box"]
        self.box_of = {cell: number for number, box in enumerate(self.boxes) for cell in box.cells}
        self.is_whole = len(self.rows) == len(self.columns) == len(self.boxes) == self.size <= _LARGEST_GRID
        given = model.board.all ^ model.start.open(grid.digits)
        self._givens = {cell: grid.digits.digit(model.start, cell) for cell in cells_in(given)}

    def least(self, weights: Sequence[tuple[Cell, int]]) -> int:
        """The least that some cells make, each times its weight, if no digit repeats in a box."""
        next_low, next_high = [self.digits.low] * self.size, [self.digits.high] * self.size
        total = 0
        for cell, weight in weights:
            box = self.box_of[cell]
            if cell in self._givens:
                total += weight * self._givens[cell]
            elif weight > 0:
                total += weight * next_low[box]
                next_low[box] += 1
            else:
                total += weight * next_high[box]
                next_high[box] -= 1
        return total

    def houses(self, choice: HousesTaken) -> tuple[tuple[House, ...], tuple[House, ...]]:
        """Those to add and those to take away, as few as give the same count."""
        rows = tuple(self.rows[number] for number in bits(choice.rows))
        columns = tuple(self.columns[number] for number in bits(choice.columns))
        boxes = tuple(self.boxes[number] for number in bits(choice.boxes))
        if len(boxes) < self.size:
            return rows + columns, boxes
        other_columns = tuple(column for column in self.columns if column not in columns)
        if len(rows) + len(other_columns) <= self.size:
            return rows, other_columns
        return columns, tuple(row for row in self.rows if row not in rows)


class Use(NamedTuple):
    """One way to add and take away the sums of a cluster: their total, and the weight that each cell gains."""

    parts: Parts
    total: int
    weights: list[int]


class Spare(NamedTuple):
    twice: int
    cells_left: int
    parts: Parts


class Cluster:
    """Sums that share cells, or else the cells of a box that are in no sum."""

    def __init__(self, grid: OverlayGrid, cells: Cells, sums: Sequence[LinearSum]) -> None:
        self._grid, self._cells = grid, cells_in(cells)
        self.rows, self.columns = lines_of(cells)
        self.boxes = mask_of(grid.box_of[cell] for cell in self._cells)
        self._houses = [(cell.row - 1, cell.col - 1, grid.box_of[cell]) for cell in self._cells]
        self._uses = [self._use(sums, signs) for signs in product((0, 1, -1), repeat=len(sums))]
        self._least_spare = cache(self._least_spare_by_counts)
        self.lanes = cache(self._lanes)

    def _use(self, sums: Sequence[LinearSum], signs: Sequence[int]) -> Use:
        parts = tuple((rule, sign) for rule, sign in zip(sums, signs, strict=True) if sign)
        terms, total = combined(parts)
        weights = {first_cell(var.cells): weight for var, weight in terms}
        return Use(parts, total, [weights.get(cell, 0) for cell in self._cells])

    def least_spare(self, choice: HousesTaken) -> Spare:
        rows, columns, boxes, sign = choice
        counts = [(rows >> row & 1) + (columns >> col & 1) - (boxes >> box & 1) for row, col, box in self._houses]
        return self._least_spare(tuple([sign * count for count in counts]))

    def _least_spare_by_counts(self, counts: tuple[int, ...]) -> Spare:
        # A house's total is shared out evenly among its cells. Twice a cell's part of it is a whole number.
        digits = self._grid.digits
        twice_from_houses = (digits.low + digits.high) * sum(counts)
        found = []
        for use in self._uses:
            weights = (count + gain for count, gain in zip(counts, use.weights, strict=True))
            left = [(cell, weight) for cell, weight in zip(self._cells, weights, strict=True) if weight]
            found.append(Spare(twice_from_houses + 2 * (use.total - self._grid.least(left)), len(left), use.parts))
        return min(found, key=lambda spare: (spare.twice, spare.cells_left))

    def _lanes(self, rows: int, boxes: int, sign: int) -> int:
        """Twice its least spare, in the lane of each choice of columns."""
        lanes = 0
        for columns, ones in lanes_by_part(self._grid.size, self.columns).items():
            lanes += self.least_spare(HousesTaken(rows, columns, boxes, sign)).twice * ones
        return lanes


def overlaid_sums(model: Model) -> list[DerivedSum]:
    """Those with the least to spare. A tie is kept or dropped whole, so that a turned puzzle gets the same."""
    grid, sums_by_cells = model.view(OverlayGrid), _clustered(model)
    if not grid.is_whole or sum(map(len, sums_by_cells.values())) < _FEWEST_SUMS:
        return []
    clusters = [Cluster(grid, cells, sums) for cells, sums in sums_by_cells.items()]
    for box in grid.boxes:
        if in_no_sum := box.mask & ~union(sums_by_cells):
            clusters.append(Cluster(grid, in_no_sum, ()))
    tight = sorted(_tight_overlays(grid, clusters))
    if len(tight) > _MOST_OVERLAYS:
        too_much, _ = tight[_MOST_OVERLAYS]
        tight = [(spare, choice) for spare, choice in tight if spare < too_much]
    by_equation: dict[Equation, DerivedSum] = {}
    for _, choice in tight:
        rule = _as_sum(model, choice, clusters)
        by_equation.setdefault(rule.equation, rule)
    return list(by_equation.values())


def _as_sum(model: Model, choice: HousesTaken, clusters: Sequence[Cluster]) -> DerivedSum:
    grid, totals = model.view(OverlayGrid), model.view(house_totals)
    added, taken = grid.houses(choice)
    houses = (*((totals[house], 1) for house in added), *((totals[house], -1) for house in taken))
    sums = ((rule, sign * choice.sign) for cluster in clusters for rule, sign in cluster.least_spare(choice).parts)
    return DerivedSum(grid.digits, ((Equivalence(grid.digits, houses, added, taken), 1), *sums))


def _tight_overlays(grid: OverlayGrid, clusters: Sequence[Cluster]) -> Iterator[tuple[int, HousesTaken]]:
    """Each with its lane, which grows with its spare."""
    ones = lanes_by_part(grid.size, 0)[0]
    # With this start, the top bit of a lane stays clear just while its spare is small enough.
    start = (_TOP_BIT - 1 - 2 * _MOST_SPARE) * ones
    for family in _families(grid):
        top_bits = sum(_TOP_BIT << (LANE * columns) for columns in family.columns)
        for rows, sign in product(family.rows, family.signs):
            lanes = start
            for cluster in clusters:
                lanes += cluster.lanes(rows & cluster.rows, family.boxes & cluster.boxes, sign)
            for top_bit in bits(top_bits & ~lanes):
                columns = top_bit // LANE
                lane = (lanes >> (LANE * columns)) & (_TOP_BIT - 1)
                yield lane, HousesTaken(rows, columns, family.boxes, sign)


class OverlayFamily(NamedTuple):
    """Some boxes, with each of some choices of rows, of columns and of a sign."""

    boxes: int
    rows: Sequence[int]
    columns: Sequence[int]
    signs: Sequence[int]


def _families(grid: OverlayGrid) -> Iterator[OverlayFamily]:
    """Any rows against any columns; and the boxes where some bands and stacks cross, against lines through them."""
    everything = (1 << grid.size) - 1
    yield OverlayFamily(everything, range(1, everything), range(1, everything), (1,))
    box_lines = [lines_of(box.mask) for box in grid.boxes]
    bands = _lines_within(sorted({band for band, _ in box_lines}))
    stacks = _lines_within(sorted({stack for _, stack in box_lines}))
    for rows, columns in product(bands, stacks):
        boxes = mask_of(number for number, (band, stack) in enumerate(box_lines) if band & rows and stack & columns)
        if boxes != everything:
            yield OverlayFamily(boxes, bands[rows], stacks[columns], (1, -1))


def _lines_within(bands: Sequence[int]) -> dict[int, list[int]]:
    """For the lines of each choice of bands, the sets of them that hold no band whole."""
    found = {}
    for chosen in range(1, 1 << len(bands)):
        lines = union(bands[number] for number in bits(chosen))
        parts = (part for part in range(1, lines) if not part & ~lines)
        found[lines] = [part for part in parts if all(band & ~part for band in bands)]
    return found


def _clustered(model: Model) -> dict[Cells, list[LinearSum]]:
    """The plain sums that share cells, by the cells that they cover. Those that sprawl are left out."""
    clusters: dict[Cells, list[LinearSum]] = {}
    sums = sure_sums(model)
    for rule in (*sums, *_as_good_as_sums(model)):
        is_plain = all(term.is_cell and abs(term.weight) == 1 for term in rule.equation.terms)
        if not is_plain or not _is_small(rule.where, [rule]):
            continue
        met = [cells for cells in clusters if cells & rule.where]
        all_cells = rule.where | union(met)
        all_sums = [*(other for cells in met for other in clusters[cells]), rule]
        # What is only as good as a sum must not spoil a cluster of real ones.
        if rule in sums or _is_small(all_cells, all_sums):
            for cells in met:
                del clusters[cells]
            clusters[all_cells] = all_sums
    return {cells: own for cells, own in clusters.items() if _is_small(cells, own)}


def _is_small(cells: Cells, sums: Sequence[LinearSum]) -> bool:
    rows, columns = lines_of(cells)
    lines = rows.bit_count() + columns.bit_count()
    return len(sums) <= _MOST_SUMS_IN_A_CLUSTER and lines <= _MOST_LINES_THROUGH_A_CLUSTER


def _as_good_as_sums(model: Model) -> Iterator[LinearSum]:
    yield from equal_cells(model)
    yield from (total for house, total in model.view(house_totals).items() if house.kind == "extra")
    groups = [rule for rule in sure_sums(model) if isinstance(rule, CellSum) and rule.totals]
    for one, other in pairwise(groups):
        if one.total is other.total:
            yield DerivedSum(one.digits, ((one, 1), (other, -1)))


def lines_of(cells: Cells) -> tuple[int, int]:
    """The rows and the columns that some cells lie in."""
    return mask_of(cell.row - 1 for cell in cells_in(cells)), mask_of(cell.col - 1 for cell in cells_in(cells))


@cache
def lanes_by_part(size: int, columns: int) -> dict[int, int]:
    """For each part of some columns, a 1 in the lane of every choice that has just that part of them."""
    lanes = Counter[int]()
    for choice in range(1 << size):
        lanes[choice & columns] += 1 << (LANE * choice)
    return lanes
