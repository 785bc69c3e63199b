"""Water must reach the border, unless it is the oasis."""

from collections.abc import Iterator

from deducer.basics.bits import is_single
from deducer.basics.board import Cell, Cells, around, beside, cells_in, components, connects, first_cell, flood, pinches
from deducer.basics.words import are, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import ReachesBorder
from deducer.rules.shading.layer import LAND, WATER
from deducer.rules.shading.oasis import Oasis

from .connectivity import fenced_by


class Sea:
    """The rule that water reaches the border, with the oasis that is exempt from it, if there is one."""

    def __init__(self, rule: ReachesBorder, model: Model) -> None:
        self.rule, self.terrain, self.variables = rule, rule.terrain, rule.variables
        self.oasis = next((oasis for oasis in model.rules_of(Oasis) if oasis.site is rule.exempt), None)
        self.rules: list[Rule] = [rule, self.oasis] if self.oasis else [rule]

    def exempt(self, state: State) -> Cells:
        """The cells that need not reach the border, for all we know."""
        if self.oasis:
            return state.memo(Oasis.sites, self.oasis)
        return state[self.rule.exempt] if self.rule.exempt else 0

    def not_exempt(self, cells: Cells, state: State) -> list[Fact]:
        if self.oasis:
            return self.oasis.why_not(cells, state)
        return [self.rule.exempt.without(cells)] if self.rule.exempt else []

    def remark(self, cell: Cell, state: State) -> str:
        """Why a cell is not the oasis, to follow its name."""
        if not self.oasis:
            return ""
        if state.is_placed(self.oasis.site):
            return f" (the oasis is at {named(state[self.oasis.site])})"
        near = around(cell.bit) & state.known(self.terrain, WATER)
        return f" (no oasis, with water at {first_cell(near)})" if near else " (which is not the oasis)"

    def captive(self, water: Cells, near: Cell, state: State) -> Cell | None:
        """Of some known water, a cell that must reach the border."""
        return min(cells_in(water & ~self.exempt(state)), key=near.distance, default=None)

    def held(self, captive: Cell, pool: Cells, state: State) -> list[Fact]:
        """That the cell is water, is not exempt, and lies in a pool with this shore."""
        shore = beside(pool) & state.known(self.terrain, LAND)
        return [*self.terrain.water(captive.bit), *self.not_exempt(captive.bit, state), *self.terrain.land(shore)]


def seas(model: Model) -> list[Sea]:
    return [Sea(rule, model) for rule in model.rules_of(ReachesBorder)]


@technique(on=seas, difficulty=1.8)
def sealed_pocket(sea: Sea, state: State) -> Iterator[Deduction]:
    """A cell with no possible water route to the border is land, unless it could be the oasis."""
    terrain = sea.terrain
    for pool in components(state.memo(ReachesBorder.shut_in, sea.rule)):
        if captive := sea.captive(pool & state.known(terrain, WATER), first_cell(pool), state):
            yield broken(
                *sea.rules,
                facts=later(sea.held, captive, pool, state),
                text=(
                    f"The water at {captive}{sea.remark(captive, state)} is shut in "
                    f"{fenced_by(beside(pool), 'land')}, and cannot reach the border."
                ),
            )
        elif land := pool & state.open(terrain) & ~sea.exempt(state):
            oasis = ", and it could not be the oasis" if sea.oasis else ""
            text = (
                f"Water at {named(land, 'or')} would be shut in {fenced_by(beside(pool), 'land')}{oasis}. "
                f"So {are(land, 'land')}."
            )
            yield Deduction(
                terrain.land(land),
                rules=sea.rules,
                facts=terrain.land(beside(pool)) + sea.not_exempt(land, state),
                text=text,
            )


@technique(on=seas, difficulty=2.0)
def escape(sea: Sea, state: State) -> Iterator[Deduction]:
    """Water must reach the border. If a body of water that is not the oasis has one way out, that cell is water."""
    terrain, unknown = sea.terrain, state.open(sea.terrain)
    water = state.known(terrain, WATER)
    for body in components(water & ~flood(water & terrain.board.border, water)):
        if is_single(way := beside(body) & unknown) and (captive := sea.captive(body, gate := first_cell(way), state)):
            yield Deduction(
                terrain.water(way),
                rules=sea.rules,
                facts=later(sea.held, captive, body, state),
                text=(
                    f"The water at {captive}{sea.remark(captive, state)} must reach the border, and its only way out "
                    f"is {gate}. So {gate} is water."
                ),
            )


def _straits(sea: Sea, state: State) -> list[tuple[Cell, Cells]]:
    """Each open cell that would shut in some known water if it were land, with the cells that it would shut in."""
    terrain, border = sea.terrain, sea.terrain.board.border
    water, wet = state.known(terrain, WATER), state.places(terrain, WATER)
    wet &= ~state.memo(ReachesBorder.shut_in, sea.rule)
    if not (inland := water & wet & ~flood(water & border, water)):
        return []
    straits = []
    gates, narrow = 0, pinches(wet)
    for lake in components(flood(inland, wet & ~border)):
        doors = beside(lake) & wet
        gates |= lake & narrow | (doors if is_single(doors) else 0)
    for gate in cells_in(gates & state.open(terrain)):
        rest = wet ^ gate.bit
        sides = beside(gate.bit) & rest
        if not connects(rest & border, sides, rest) and (held := inland & ~flood(rest & border, rest)):
            straits.append((gate, flood(held, rest)))
    return straits


@technique(on=seas, difficulty=3.0)
def far_escape(sea: Sea, state: State) -> Iterator[Deduction]:
    """If every route from some water to the border passes one cell, however far off, that cell is water."""
    for gate, pools in state.memo(_straits, sea):
        if captive := sea.captive(pools & state.known(sea.terrain, WATER), gate, state):
            yield Deduction(
                sea.terrain.water(gate.bit),
                rules=sea.rules,
                facts=sea.held(captive, flood(captive.bit, pools), state),
                text=(
                    f"The water at {captive}{sea.remark(captive, state)} must reach the border, and every route "
                    f"passes {gate}. So {gate} is water."
                ),
            )


@technique(on=seas, difficulty=3.0)
def only_one_oasis(sea: Sea, state: State) -> Iterator[Deduction]:
    """Only one water cell may be shut in. So a cell that would shut in two, if it were land, is water."""
    terrain = sea.terrain
    for gate, pools in state.memo(_straits, sea) if sea.oasis else ():
        water = pools & state.known(terrain, WATER)
        if not is_single(water) and not sea.captive(water, gate, state):
            two = sum(cell.bit for cell in cells_in(water)[:2])
            yield Deduction(
                terrain.water(gate.bit),
                rules=[sea.rule],
                facts=terrain.water(two) + terrain.land(beside(flood(two, pools)) & ~gate.bit),
                text=(
                    f"Land at {gate} would shut in the water at both {named(two)}, and only one of them can be the "
                    f"oasis. So {gate} is water."
                ),
            )
