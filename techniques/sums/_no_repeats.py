"""Which cells of a sum cannot repeat, and why."""

from collections import defaultdict
from functools import cache
from itertools import product

from deducer.basics.board import Cells, cells_in
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.variables import Var
from deducer.rules.digits.houses import DigitGrid, NoRepeat
from deducer.rules.sums.linear import Term

Grouping = list[tuple[tuple[Var, ...], int]]


class Seeing:
    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.groups = [rule for rule in grid.sights if isinstance(rule, NoRepeat)]
        self._splits: dict[Cells, list[frozenset[Cells]]] = {0: [frozenset()]}
        self._groupings: dict[tuple[Term, ...], list[Grouping]] = {}
        self.at = cache(grid.digits.at)
        self.parts = cache(self._parts)
        self._reasons: dict[Cells, list[Rule]] = {}
        self._holding: dict[Cells, list[NoRepeat]] = {}
        self._crossing: dict[Cells, list[NoRepeat]] = {}

    def holding(self, cells: Cells) -> list[NoRepeat]:
        """The groups that have all these cells."""
        if cells not in self._holding:
            self._holding[cells] = [group for group in self.groups if not cells & ~group.mask]
        return self._holding[cells]

    def crossing(self, cells: Cells) -> list[NoRepeat]:
        """The groups that have some of these cells, and others."""
        if cells not in self._crossing:
            self._crossing[cells] = [group for group in self.groups if group.mask & cells and group.mask & ~cells]
        return self._crossing[cells]

    def splits(self, cells: Cells) -> list[frozenset[Cells]]:
        """Every way to split cells into parts that see each other, taking a largest part first."""
        if cells not in self._splits:
            parts = self._largest_parts(cells)
            splits = (rest | {part} for part in parts for rest in self.splits(cells ^ part))
            self._splits[cells] = list(dict.fromkeys(splits))
        return self._splits[cells]

    def groupings(self, terms: tuple[Term, ...]) -> list[Grouping]:
        """Every way to split terms into groups of one size of weight that see each other. A total stands alone."""
        if terms not in self._groupings:
            by_weight: dict[int, Cells] = defaultdict(int)
            for var, weight in terms:
                if var.slot:
                    by_weight[abs(weight)] |= var.cells
            totals: Grouping = [((var,), abs(weight)) for var, weight in terms if not var.slot]
            self._groupings[terms] = [
                [
                    (tuple(self.grid.digits.at(cells)), weight)
                    for weight, split in zip(by_weight, splits, strict=True)
                    for cells in sorted(split)
                ]
                + totals
                for splits in product(*map(self.splits, by_weight.values()))
            ]
        return self._groupings[terms]

    def _parts(self, terms: tuple[Term, ...]) -> list[tuple[Cells, int]]:
        """Each group of two or more cells of one weight that see each other, with that weight."""
        by_weight: dict[int, Cells] = defaultdict(int)
        for var, weight in terms:
            if var.slot:
                by_weight[weight] |= var.cells
        return [
            (part, weight)
            for weight, cells in by_weight.items()
            for part in sorted({part for split in self.splits(cells) for part in split if part & part - 1})
        ]

    def all_see(self, cells: Cells) -> bool:
        return all(not cells & ~self.grid.peers[cell] & ~cell.bit for cell in cells_in(cells))

    def reasons(self, cells: Cells) -> list[Rule]:
        """Rules enough for every pair of these cells that see each other."""
        if cells not in self._reasons:
            peers, reasons = self.grid.peers, []
            pairs = {cell.bit | other.bit for cell in cells_in(cells) for other in cells_in(cells & peers[cell])}
            while pairs:
                first, second = cells_in(pair := min(pairs))
                group = max(self.holding(pair), key=lambda group: (group.mask & cells).bit_count(), default=None)
                reasons.append(group or self.grid.sight(first, second))
                pairs = {other for other in pairs if other & ~(group.mask if group else pair)}
            self._reasons[cells] = list(dict.fromkeys(reasons))
        return self._reasons[cells]

    def _largest_parts(self, cells: Cells) -> list[Cells]:
        if self.all_see(cells):
            return [cells]
        parts, peers = [(0, cells)], self.grid.peers
        while grown := [
            (part | cell.bit, more & peers[cell] & -cell.bit) for part, more in parts for cell in cells_in(more)
        ]:
            parts = grown
        return [part for part, _ in parts]
