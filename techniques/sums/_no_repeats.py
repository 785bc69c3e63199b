"""Which cells of a sum cannot repeat, and why."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product

from deducer.basics.board import Cells, cells_in, first_cell
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.variables import Var
from deducer.rules.digits.houses import DigitGrid, NoRepeat
from deducer.rules.sums.linear import Term

Grouping = list[tuple[tuple[Var, ...], int]]
"""Groups of variables that cannot repeat, each with their weight."""
_MOST_CELLS_SPLIT_EVERY_WAY = 14
"""The ways to split more are too many, so the fullest group is taken first."""


class Seeing:
    """Ask through `Model.view`. Each method is asked the same again and again, so each is called through a cache."""

    def __init__(self, model: Model) -> None:
        self.grid = model.view(DigitGrid)
        self.groups = [rule for rule in self.grid.sights if isinstance(rule, NoRepeat)]
        self.at = cache(self.grid.digits.at)
        self.holding = cache(self.grid.groups_around)
        self.crossing = cache(self._crossing)
        self.splits = cache(self._splits)
        self.groupings = cache(self._groupings)
        self.by_sign = cache(self._by_sign)
        self.parts = cache(self._parts)
        self.reasons = cache(self._reasons)

    def _crossing(self, cells: Cells) -> list[NoRepeat]:
        """The groups that have some of these cells, and others."""
        return [group for group in self.groups if group.mask & cells and group.mask & ~cells]

    def _splits(self, cells: Cells) -> list[frozenset[Cells]]:
        """Every way to split cells into parts that see each other, taking a largest part first."""
        if not cells:
            return [frozenset()]
        splits = (rest | {part} for part in self._largest_parts(cells) for rest in self.splits(cells ^ part))
        return list(dict.fromkeys(splits))

    def _groupings(self, terms: tuple[Term, ...]) -> list[Grouping]:
        """Every way to split terms into groups of one size of weight that see each other. A total stands alone."""
        by_weight = _by_weight((var, abs(weight)) for var, weight in terms)
        totals: Grouping = [((var,), abs(weight)) for var, weight in terms if not var.slot]
        groupings = []
        for splits in product(*map(self.splits, by_weight.values())):
            groups: Grouping = []
            for weight, split in zip(by_weight, splits, strict=True):
                groups += [(tuple(self.at(cells)), weight) for cells in sorted(split)]
            groupings.append(groups + totals)
        return groupings

    def _by_sign(self, terms: tuple[Term, ...]) -> list[list[Grouping]]:
        """The groupings of the positive terms, and those of the negative."""
        return [self.groupings(tuple(term for term in terms if term.weight * sign > 0)) for sign in (1, -1)]

    def _parts(self, terms: tuple[Term, ...]) -> list[tuple[Cells, int, tuple[Term, ...]]]:
        """Each group of two or more cells of one weight that see each other, with that weight and the other terms."""
        found = []
        for weight, cells in _by_weight(terms).items():
            for part in sorted({part for split in self.splits(cells) for part in split if part.bit_count() > 1}):
                others = tuple(term for term in terms if not (term.is_cell and term.var.cells & part))
                found.append((part, weight, others))
        return found

    def all_see(self, cells: Cells) -> bool:
        return all(not cells & ~self.grid.peers[cell] & ~cell.bit for cell in cells_in(cells))

    def _reasons(self, cells: Cells) -> list[Rule]:
        """Rules enough for every pair of these cells that see each other."""
        peers = self.grid.peers
        pairs = {cell.bit | other.bit for cell in cells_in(cells) for other in cells_in(cells & peers[cell])}
        reasons: list[Rule] = []
        while pairs:
            pair = min(pairs)
            if groups := self.holding(pair):
                fullest = max(groups, key=lambda group: (group.mask & cells).bit_count())
                reasons.append(fullest)
                pairs = {other for other in pairs if other & ~fullest.mask}
            else:
                reasons.append(self.grid.sight(*cells_in(pair)))
                pairs.remove(pair)
        return list(dict.fromkeys(reasons))

    def _largest_parts(self, cells: Cells) -> list[Cells]:
        if self.all_see(cells):
            return [cells]
        if cells.bit_count() > _MOST_CELLS_SPLIT_EVERY_WAY:
            return [max([first_cell(cells).bit, *(group.mask & cells for group in self.groups)], key=int.bit_count)]
        peers = self.grid.peers
        parts = [(0, cells)]  # each with the later cells that see all of it
        while any(joiners for _, joiners in parts):
            parts = [
                (part | cell.bit, joiners & peers[cell] & ~(cell.bit - 1))
                for part, joiners in parts
                for cell in cells_in(joiners)
            ]
        return [part for part, _ in parts]


def _by_weight(terms: Iterable[tuple[Var, int]]) -> dict[int, Cells]:
    cells: dict[int, Cells] = defaultdict(int)
    for var, weight in terms:
        if var.slot:
            cells[weight] |= var.cells
    return cells
