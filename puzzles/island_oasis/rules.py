"""One water cell with a ring of land."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from deducer.kit import LAND, WATER, Cell, Cells, Fact, Model, State, Terrain, Token, Var, around, cells_in
from deducer.kit.bits import is_single, union
from deducer.kit.board import CELLS, DIAGONALS, DIRECTIONS, first_cell, shift
from deducer.kit.clauses import Cnf
from deducer.kit.drawing import Shape
from deducer.kit.shading import Exemption
from deducer.kit.words import named

_MOST_SITES_DRAWN = 12


def _site_words(fact: Fact) -> str:
    sites, others = fact.values, fact.var.full & ~fact.values
    if not sites:
        return "no site is left for the oasis"
    if is_single(sites) or sites.bit_count() <= others.bit_count():
        return f"the oasis is at {named(sites, 'or')}"
    return f"the oasis is not at {named(others, 'or')}"


def oasis_site(model: Model, terrain: Terrain) -> Var:
    """Which cell is the oasis. A set of its values is a set of cells."""
    terrain.sites["oasis"] = site = model.variable(
        "oasis",
        model.board.all,
        noun="the oasis",
        label=lambda cell: str(CELLS[cell]),
        phrase=_site_words,
        answer=True,
        announced=True,
    )
    return site


class Oasis(Exemption):
    """The cell that `site` names is water, and all eight of its neighbours exist and are land."""

    @property
    def name(self) -> str:
        return "the oasis rule"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.terrain.vars.values(), self.site]

    def sites(self, state: State) -> Cells:
        """The candidates that a glance does not rule out: inland, not land, and with no water round them."""
        return state.memo(Oasis._sites, self)

    def _sites(self, state: State) -> Cells:
        return state[self.site] & self._at_a_glance(state)

    def ruled_out(self, state: State) -> Cells:
        """The cells that look like sites, but that some argument has ruled out."""
        return self._at_a_glance(state) & ~state[self.site]

    def _at_a_glance(self, state: State) -> Cells:
        return self.inland & state.places(self.terrain, WATER) & ~self._near_water(state)

    def why_not(self, cells: Cells, state: State) -> list[Fact]:
        """The facts by which these cells are no sites. Where a glance will do, no earlier step is cited."""
        cells &= self.inland
        struck, land = cells & self.ruled_out(state), cells & state.known(self.terrain, LAND)
        water = 0
        for cell in cells_in(cells & ~struck & ~land):
            near = around(cell.bit) & state.known(self.terrain, WATER)
            if near and not near & water:
                water |= first_cell(near).bit
        at_a_glance = self.terrain.land(land) + self.terrain.water(water)
        return [self.site.without(struck), *at_a_glance] if struck else at_a_glance

    def remark(self, cell: Cell, state: State) -> str:
        if state.is_placed(self.site):
            return f"the oasis is at {named(state[self.site])}"
        near = around(cell.bit) & state.known(self.terrain, WATER)
        return f"no oasis, with water at {first_cell(near)}" if near else "which is not the oasis"

    @cached_property
    def inland(self) -> Cells:
        board = self.terrain.board
        return board.all & ~around(around(board.all))

    def _near_water(self, state: State) -> Cells:
        water = state.known(self.terrain, WATER)
        return union(shift(water, way) for way in (*DIRECTIONS, *DIAGONALS))

    def holds(self, state: State) -> bool:
        site, land = state[self.site], state.places(self.terrain, LAND)
        return not site & land and not around(site) & ~land

    def encode(self, cnf: Cnf) -> None:
        board = self.terrain.board
        for cell in cells_in(board.all):
            here = cnf.lit(self.site, cell)
            if around(cell.bit) & ~board.all:
                cnf.add(-here)
                continue
            for literal in (*self.literals(cnf, cell.bit, WATER), *self.literals(cnf, around(cell.bit), LAND)):
                cnf.add(-here, literal)

    def draw(self, state: State) -> Iterable[Shape]:
        if state.is_placed(self.site) and state[self.site]:
            yield Token((first_cell(state[self.site]),), size=0.55, fill="teal", mark="O", meaning="oasis")
        elif state is not state.model.start:
            sites = self.sites(state)
            if sites.bit_count() <= _MOST_SITES_DRAWN:
                for cell in cells_in(sites):
                    yield Token((cell,), size=0.4, mark="o", meaning="the oasis can still be here")
            for cell in cells_in(self.ruled_out(state)):
                yield Token((cell,), "none", 0.4, text="x", mark="x", meaning="not the oasis")
