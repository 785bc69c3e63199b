"""Counting arguments about regions that the exact solver would find hard.

Each holds for any choice of cells, so a technique makes the instance that it needs, and no model lists them.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from deducer.basics.bits import union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.model.cnf import FALSE, Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.rules.regions.division import APART, Division
from deducer.rules.regions.equal_sizes import EqualSizes


class RegionLemma(BoardRule):
    division: Division
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [model.rule(EqualSizes, division=self.division)]

    @property
    def variables(self) -> Sequence[Var]:
        return self.division.variables

    def region_of(self, cell: Cell, state: State) -> Cells:
        return next(area for area in self.division.areas(state) if area & cell.bit)

    def exits(self, area: Cells) -> list[Cells]:
        """The edges that lead out of an area."""
        return self.division.all_edges.between(area, self.division.board.all & ~area).pairs()


class NumberOfRegions(RegionLemma):
    """As many cells as there are regions, if no two share one, have a cell in every region."""

    anchors: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return f"the rule that there are {self.division.count} regions"

    def holds(self, state: State) -> bool:
        found = {self.region_of(anchor, state) for anchor in self.anchors}
        return len(found) < len(self.anchors) or union(found) == self.division.board.all

    def encode(self, cnf: Cnf) -> None:
        same = self.division.same
        two_share = cnf.any_of(same(cnf, *pair) for pair in combinations(self.anchors, 2))
        for cell in self.division.board.cells:
            cnf.add(two_share, *(same(cnf, cell, anchor) for anchor in self.anchors))


class Pocket(RegionLemma):
    """Whole regions fill an area that walls close off, but for what the region of `door` takes of it.

    Here every way out of the area must be a wall or lead into that region. Then any other region lies all inside
    the area or all outside it.
    """

    area: Cells
    door: Cell | None = None

    @property
    def name(self) -> str:
        return "the rule that whole regions fill a closed area"

    def holds(self, state: State) -> bool:
        region = self.region_of(self.door, state) if self.door else 0
        pairs = self.division.pairs
        closed = all(
            pair & region & ~self.area or state.knows(pairs[pair].is_(APART)) for pair in self.exits(self.area)
        )
        return not closed or not (self.area & ~region).bit_count() % self.division.size

    def encode(self, cnf: Cnf) -> None:
        division = self.division

        def taken(cells: Cells) -> list[int]:
            return [division.same(cnf, self.door, cell) if self.door else FALSE for cell in cells_in(cells)]

        shut = [
            cnf.any_of([cnf.lit(division.pairs[pair], APART), *taken(pair & ~self.area)])
            for pair in self.exits(self.area)
        ]
        number = cnf.count([literal for literal in taken(self.area) if literal != FALSE], division.size + 1)
        left_over = self.area.bit_count() % division.size
        is_closed, takes_those_left_over = cnf.all_of(shut), cnf.equals(number, left_over)
        lies_all_inside = FALSE if left_over else cnf.equals(number, division.size)
        cnf.add(-is_closed, takes_those_left_over, lies_all_inside)


class NoCrossing(RegionLemma):
    """Two regions do not take turns round the border, or round a 2x2 block.

    A path from the first cell to the third, closed through the outside or across the block, is a ring that has the
    second cell on one side and the fourth on the other.
    """

    cells: tuple[Cell, ...]
    """Four, in their order round the ring."""

    @property
    def name(self) -> str:
        return "the rule that regions cannot cross"

    def holds(self, state: State) -> bool:
        first, second, third, fourth = (self.region_of(cell, state) for cell in self.cells)
        return first == second or first != third or second != fourth

    def encode(self, cnf: Cnf) -> None:
        same = self.division.same
        first, second, third, fourth = self.cells
        cnf.add(-same(cnf, first, third), -same(cnf, second, fourth), same(cnf, first, second))
