"""Water must reach the border, unless it is the oasis."""

from collections.abc import Iterator

from deducer.basics.bits import is_single
from deducer.basics.board import Cell, Cells, beside, cells_in, components, connects, first_cell, flood, pinches
from deducer.basics.words import capital, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import ReachesBorder, Sea

from .connectivity import fenced_by


def seas(model: Model) -> list[Sea]:
    return [model.view(Sea, rule) for rule in model.rules_of(ReachesBorder)]


@technique(on=seas, difficulty=1.8)
def sealed_pocket(sea: Sea, state: State) -> Iterator[Deduction]:
    """A cell with no possible water route to the border is land, unless it could be the oasis."""
    terrain = sea.terrain
    for pool in components(state.memo(ReachesBorder.shut_in, sea.rule)):
        if captive := sea.captive(pool & sea.rule.shade.known(state), first_cell(pool), state):
            yield broken(
                *sea.rules,
                facts=later(sea.held, captive, pool, state),
                text=(
                    f"The {sea.rule.shade.area} at {captive}{sea.remark(captive, state)} is shut in "
                    f"{fenced_by(beside(pool), sea.rule.other)}, and cannot reach the border."
                ),
            )
        elif land := pool & state.open(terrain) & ~sea.exempt(state):
            oasis = ", and it could not be the oasis" if sea.oasis else ""
            text = (
                f"{capital(sea.rule.shade.area)} at {named(land, 'or')} would be shut in "
                f"{fenced_by(beside(pool), sea.rule.other)}{oasis}. "
                f"So {sea.rule.other.are(land)}."
            )
            yield Deduction(
                sea.rule.other.at(land),
                rules=sea.rules,
                facts=sea.rule.other.at(beside(pool)) + sea.not_exempt(land, state),
                text=text,
            )


@technique(on=seas, difficulty=2.0)
def escape(sea: Sea, state: State) -> Iterator[Deduction]:
    """Water must reach the border. If a body of water that is not the oasis has one way out, that cell is water."""
    terrain, unknown = sea.terrain, state.open(sea.terrain)
    water = sea.rule.shade.known(state)
    for body in components(water & ~flood(water & terrain.board.border, water)):
        if is_single(way := beside(body) & unknown) and (captive := sea.captive(body, gate := first_cell(way), state)):
            yield Deduction(
                sea.rule.shade.at(way),
                rules=sea.rules,
                facts=later(sea.held, captive, body, state),
                text=(
                    f"The {sea.rule.shade.area} at {captive}{sea.remark(captive, state)} must reach the "
                    "border, and its only way out "
                    f"is {gate}. So {sea.rule.shade.are(gate.bit)}."
                ),
            )


def _straits(sea: Sea, state: State) -> list[tuple[Cell, Cells]]:
    """Each open cell that would shut in some known water if it were land, with the cells that it would shut in."""
    terrain, border = sea.terrain, sea.terrain.board.border
    water, wet = sea.rule.shade.known(state), sea.rule.shade.possible(state)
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
        if captive := sea.captive(pools & sea.rule.shade.known(state), gate, state):
            yield Deduction(
                sea.rule.shade.at(gate.bit),
                rules=sea.rules,
                facts=sea.held(captive, flood(captive.bit, pools), state),
                text=(
                    f"The {sea.rule.shade.area} at {captive}{sea.remark(captive, state)} must reach the "
                    "border, and every route "
                    f"passes {gate}. So {sea.rule.shade.are(gate.bit)}."
                ),
            )


@technique(on=seas, difficulty=3.0)
def only_one_oasis(sea: Sea, state: State) -> Iterator[Deduction]:
    """Only one water cell may be shut in. So a cell that would shut in two, if it were land, is water."""
    for gate, pools in state.memo(_straits, sea) if sea.oasis else ():
        water = pools & sea.rule.shade.known(state)
        if not is_single(water) and not sea.captive(water, gate, state):
            two = sum(cell.bit for cell in cells_in(water)[:2])
            yield Deduction(
                sea.rule.shade.at(gate.bit),
                rules=[sea.rule],
                facts=sea.rule.shade.at(two) + sea.rule.other.at(beside(flood(two, pools)) & ~gate.bit),
                text=(
                    f"Land at {gate} would shut in the water at both {named(two)}, and only one of them can be the "
                    f"oasis. So {sea.rule.shade.are(gate.bit)}."
                ),
            )
