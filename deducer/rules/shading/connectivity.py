"""Land that hangs together, water that reaches the border, and the lemma that follows from the two."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.board import DOWN, RIGHT, Cells, beside, cells_in, components, first_cell, flood
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.rules.shading.layer import LAND, NAMES, WATER, TerrainRule
from deducer.rules.shading.oasis import Oasis


class Connected(TerrainRule):
    """All the land, or all the water, is connected."""

    value: int = LAND

    @property
    def name(self) -> str:
        return f"the rule that all {NAMES[self.value]} is connected"

    def holds(self, state: State) -> bool:
        cells = state.places(self.terrain, self.value)
        return flood(cells & -cells, cells) == cells

    def encode(self, cnf: Cnf) -> None:
        """It is all in `cuts`."""

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """Of two parts that are cut off from each other, one is not there, or the fence round it has a gap."""
        board, known = self.terrain.board, state.known(self.terrain, self.value)
        parts = [part for part in components(state.places(self.terrain, self.value)) if part & known]
        anchors = state.model.start.known(self.terrain, self.value)
        parts.sort(key=int.bit_count)

        def witness(part: Cells) -> Cells:
            return first_cell(part & anchors or part & known).bit

        for part in parts[:-1]:
            # Only the fence that faces the largest part keeps them apart.
            fence = beside(part) & beside(flood(witness(parts[-1]), board.all & ~part & ~beside(part)))
            for one in {witness(part), first_cell(part & known).bit}:
                for other in {witness(parts[-1]), first_cell(parts[-1] & known).bit}:
                    absent = self.literals(cnf, one | other, 1 - self.value)
                    yield [*absent, *self.literals(cnf, fence & board.all, self.value)]


class ReachesBorder(TerrainRule):
    """All water is connected to the border, but for the cell that `exempt` names."""

    exempt: Var | None = None

    @property
    def name(self) -> str:
        return f"the rule that {'other ' if self.exempt else ''}water reaches the border"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.terrain.vars.values(), *filter(None, [self.exempt])]

    def shut_in(self, state: State) -> Cells:
        """The cells that may be water, but have no way to the border."""
        wet = state.places(self.terrain, WATER)
        return wet & ~flood(wet & self.terrain.board.border, wet)

    def holds(self, state: State) -> bool:
        return not self.shut_in(state) & ~(state[self.exempt] if self.exempt else 0)

    def encode(self, cnf: Cnf) -> None:
        # The smallest pools are written out; `cuts` has the rest.
        board = self.terrain.board
        for cell in cells_in(board.all & ~board.border):
            for clause in self._way_out(cnf, cell.bit, cell.bit):
                cnf.add(*clause)

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        water = state.known(self.terrain, WATER)
        for pool in components(self.shut_in(state)):
            if pool & water and not (self.exempt and state[self.exempt] == pool & water):
                yield from self._way_out(cnf, pool, pool & water)

    def _way_out(self, cnf: Cnf, pool: Cells, water: Cells) -> Iterable[Sequence[int]]:
        shore = self.literals(cnf, beside(pool), WATER)
        for cell in cells_in(water):
            exempt = [cnf.lit(self.exempt, cell)] if self.exempt else []
            yield [cnf.lit(self.terrain[cell], LAND), *exempt, *shore]


class NoCheckerboard(TerrainRule):
    """No 2x2 block has land on one diagonal and water on the other.

    The path that joins the two land cells closes, across the block, a ring round one of the two water cells, which
    then cannot reach the border. Nor is that cell an oasis, since it has water among its eight neighbours.
    """

    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        yield model.rule(Connected, terrain=self.terrain, value=LAND)
        yield (border := model.rule(ReachesBorder, terrain=self.terrain))
        if border.exempt:
            yield model.rule(Oasis, site=border.exempt)

    @property
    def name(self) -> str:
        return "the rule against checkerboards"

    @cached_property
    def corners(self) -> Cells:
        """The top left cell of every 2x2 block."""
        cells = self.terrain.board.all
        return cells & cells >> RIGHT & cells >> DOWN & cells >> DOWN + RIGHT

    def diagonals(self) -> Iterator[tuple[Cells, Cells]]:
        """Each diagonal of each block, with the other one."""
        for corner in cells_in(self.corners):
            falling, rising = corner.bit | corner.bit << DOWN + RIGHT, corner.bit << RIGHT | corner.bit << DOWN
            yield from ((falling, rising), (rising, falling))

    def holds(self, state: State) -> bool:
        land = state.places(self.terrain, LAND)
        return not any(land & (one | other) == one for one, other in self.diagonals())

    def encode(self, cnf: Cnf) -> None:
        for one, other in self.diagonals():
            cnf.add(*self.literals(cnf, one, WATER), *self.literals(cnf, other, LAND))
