"""Regions that all have one size, each known by a fragment: some cells that are known to share it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cells, beside, cells_in, first_cell
from deducer.basics.edges import Edges
from deducer.basics.words import listed
from deducer.model.cnf import FALSE, Cnf, at_least
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import Facts, later
from deducer.rules.regions.division import APART, TOGETHER, Division, KnownRegions
from deducer.rules.regions.partial import PartialRegion, PartialRegionSource


class EqualSizes(BoardRule, PartialRegionSource):
    """Every region has the same number of cells."""

    division: Division

    @property
    def name(self) -> str:
        return f"the rule that a region has {self.division.size} cells"

    @property
    def in_practice(self) -> str:
        return "growing the regions"

    @property
    def variables(self) -> Sequence[Var]:
        return self.division.variables

    def holds(self, state: State) -> bool:
        return all(area.bit_count() == self.division.size for area in self.division.areas(state))

    def encode(self, cnf: Cnf) -> None:
        division, cells = self.division, self.division.board.cells
        for cell in cells:
            _, *others = sorted(cells, key=cell.distance)
            mates = (division.same(cnf, cell, other) for other in others)
            number = cnf.count([mate for mate in mates if mate != FALSE], division.size)
            cnf.add(at_least(number, division.size - 1))
            cnf.add(-at_least(number, division.size))

    def regions(self, state: State) -> Sequence["Fragment"]:
        """The fragments of which anything is known."""
        return self.division.known(state).view(self._fragments)

    def _fragments(self, known: KnownRegions) -> list["Fragment"]:
        return [self.fragment(known, cells) for cells, apart in known.apart.items() if apart or not is_single(cells)]

    def fragment(self, known: KnownRegions, cells: Cells) -> "Fragment":
        return known.view(self._fragment, cells)

    def _fragment(self, known: KnownRegions, cells: Cells) -> "Fragment":
        return Fragment(self, known, cells)


class Fragment(PartialRegion):
    """The region of some cells that are known to share one. The first of them gives it its name."""

    def __init__(self, rule: EqualSizes, known: KnownRegions, cells: Cells) -> None:
        super().__init__(known, cells, allowed=(known.division.board.all & ~known.apart[cells]) | cells)
        self.rule = rule
        self.first = first_cell(cells)

    def __str__(self) -> str:
        return f"the region of {self.first}"

    @property
    def rules(self) -> Sequence[Rule]:
        return [self.rule]

    @property
    def task(self) -> str:
        _, *others = self.pieces
        return f"link up with {listed(map(first_cell, others))}" if others else ""

    @cached_property
    def _noted(self) -> Cells:
        """The cells that have a variable with one of its own."""
        return union(self.division.noted[cell] for cell in cells_in(self.cells))

    @cached_property
    def _notable(self) -> Cells:
        return self.known.whole(self._noted)

    def notable(self, cells: Cells) -> Cells:
        return cells & self._notable

    @property
    def undecided(self) -> Cells:
        """Only those next to it. A person draws walls, and does not note every cell that is far off."""
        return self.known.open.beside(self.cells) & self.allowed & ~self.cells

    def why_inside(self, cells: Cells) -> list[Fact]:
        return self.known.why_together(cells | self.first.bit)

    def why_outside(self, cells: Cells) -> list[Fact]:
        return self.known.why_apart(self.first.bit, cells)

    def memberships(self, cells: Cells) -> list[Fact]:
        facts = []
        for cell in cells_in(cells & self._noted):
            # An edge is best, since it shows on the board.
            own = beside(cell.bit) & self.cells or self.cells
            facts.append(self.division.pairs[self._pair_between(own, cell.bit)].is_(TOGETHER))
        return facts

    def marks(self, cells: Cells, inside: bool) -> tuple[list[Fact], Facts]:
        """A cell joins, or is parted from it, with the whole of its own fragment."""
        known, division = self.known, self.division
        others = known.whole(cells)
        merged = self.cells | others
        if inside:
            pairs = known.open.between(merged, merged).pairs()
            settled = division.all_edges.flood(self.cells, merged)
        else:
            pairs = known.open.between(self.cells, others).pairs()
            settled = known.whole(union(pairs))
        # Where no edge says it, a pair of cells that do not touch must.
        for cell in cells_in(cells):
            if not cell.bit & settled:
                settled |= known.fragments[cell]
                pairs.append(self._pair_between(self.cells, known.fragments[cell]))
        marks = [division.pairs[pair].is_(TOGETHER if inside else APART) for pair in pairs]
        # A fragment that joins brings its walls along.
        apart = union(map(known.apart_from, cells_in(merged))) & ~merged if inside else 0
        walls = known.open.between(merged, apart)
        return marks + division.walls(walls), later(self._why_marks, cells, union(pairs), walls)

    def _why_marks(self, cells: Cells, paired: Cells, walls: Edges) -> list[Fact]:
        known = self.known
        named_cells = cells | self.first.bit
        merged = self.cells | known.whole(cells)
        at_walls = union(walls.pairs())
        facts = known.why_together(paired | named_cells | (at_walls & merged))
        for outsider in cells_in(at_walls & ~merged):
            member = next(cell for cell in cells_in(merged) if known.apart_from(cell) & outsider.bit)
            facts += known.why_apart(known.fragments[member] & named_cells, outsider.bit)
        return facts

    def _pair_between(self, cells: Cells, others: Cells) -> Cells:
        """The first two cells, one of each set, that have a variable."""
        pairs = (cell.bit | other.bit for cell, other in product(cells_in(cells), cells_in(others)))
        return next(pair for pair in pairs if pair in self.division.pairs)
