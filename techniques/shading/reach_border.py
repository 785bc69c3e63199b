"""Water must reach the border, unless it is the oasis."""

from collections.abc import Iterator

from deducer.basics.bits import is_single, mask_of
from deducer.basics.board import Cell, Cells, beside, cells_in, components, connects, first_cell, flood, pinches
from deducer.basics.words import capital, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import ReachesBorder, Sea, fenced_by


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
            no_exception = f", and it could not be {sea.rule.exempt}" if sea.exception else ""
            text = (
                f"{capital(sea.rule.shade.area)} at {named(land, 'or')} would be shut in "
                f"{fenced_by(beside(pool), sea.rule.other)}{no_exception}. "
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
    shade, unknown = sea.rule.shade, state.open(sea.terrain)
    water = shade.known(state)
    for body in components(water & ~flood(water & sea.terrain.board.border, water)):
        way_out = beside(body) & unknown
        if not is_single(way_out):
            continue
        gate = first_cell(way_out)
        if captive := sea.captive(body, gate, state):
            yield Deduction(
                shade.at(way_out),
                rules=sea.rules,
                facts=later(sea.held, captive, body, state),
                text=f"{_must_escape(sea, captive, state)}, and its only way out is {gate}. So {shade.are(way_out)}.",
            )


def _must_escape(sea: Sea, captive: Cell, state: State) -> str:
    return f"The {sea.rule.shade.area} at {captive}{sea.remark(captive, state)} must reach the border"


def _straits(sea: Sea, state: State) -> list[tuple[Cell, Cells]]:
    """Each open cell that would shut in some known water if it were land, with the cells that it would shut in."""
    terrain, border = sea.terrain, sea.terrain.board.border
    water, wet = sea.rule.shade.known(state), sea.rule.shade.possible(state)
    wet &= ~state.memo(ReachesBorder.shut_in, sea.rule)
    inland = water & wet & ~flood(water & border, water)
    if not inland:
        return []

    # Only two kinds of cell are worth trying: a narrow place in a lake, and a lake's one door on the border.
    narrow = pinches(wet)
    gates = 0
    for lake in components(flood(inland, wet & ~border)):
        gates |= lake & narrow
        doors = beside(lake) & wet
        if is_single(doors):
            gates |= doors

    straits = []
    for gate in cells_in(gates & state.open(terrain)):
        rest = wet ^ gate.bit
        if connects(rest & border, beside(gate.bit) & rest, rest):
            continue
        if shut_in := inland & ~flood(rest & border, rest):
            straits.append((gate, flood(shut_in, rest)))
    return straits


@technique(on=seas, difficulty=3.0)
def far_escape(sea: Sea, state: State) -> Iterator[Deduction]:
    """If every route from some water to the border passes one cell, however far off, that cell is water. Water that
    may be the oasis need not escape, but of two such cells one must.
    """
    shade = sea.rule.shade
    for gate, pools in _straits(sea, state):
        water = pools & shade.known(state)
        captive = sea.captive(water, gate, state)
        if captive:
            yield Deduction(
                shade.at(gate.bit),
                rules=sea.rules,
                facts=sea.held(captive, flood(captive.bit, pools), state),
                text=f"{_must_escape(sea, captive, state)}, and every route passes {gate}. So {shade.are(gate.bit)}.",
            )
        elif sea.exception and not is_single(water):
            two = mask_of(cells_in(water)[:2])
            yield Deduction(
                shade.at(gate.bit),
                rules=[sea.rule],
                facts=shade.at(two) + sea.rule.other.at(beside(flood(two, pools)) & ~gate.bit),
                text=(
                    f"{capital(sea.rule.other.area)} at {gate} would shut in the {shade.area} at both {named(two)}, "
                    f"and only one of them can be {sea.rule.exempt}. So {shade.are(gate.bit)}."
                ),
            )
