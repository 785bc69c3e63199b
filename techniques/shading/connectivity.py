"""A shade that hangs together. Its techniques are named for land, and speak in the words of the genre."""

from collections.abc import Iterator
from functools import lru_cache

from deducer.basics.bits import is_single
from deducer.basics.board import Cell, Cells, beside, cells_in, components, connects, first_cell, flood, pinches
from deducer.basics.words import are, named
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import Connected

_MOST_CELLS_NAMED = 8


def fenced_by(fence: Cells, shade: Shade) -> str:
    """`by water at r1c2 and r2c1`, where that is short enough to help."""
    kind = shade.noun if shade.noun == shade.area else shade.amount(2).removeprefix("2 ")
    return f"by {kind} at {named(fence)}" if 0 < fence.bit_count() <= _MOST_CELLS_NAMED else f"by {kind}"


def _fence(rule: Connected, part: Cells, far: Cells) -> Cells:
    """The cells round a part that keep it from a far cell."""
    board = rule.terrain.board.all
    return beside(part) & board & beside(flood(far, board & ~part & ~beside(part)))


def _parted(rule: Connected, one: Cells, other: Cells, fence: Cells) -> list[Fact]:
    return rule.terrain.are(one | other, rule.value) + rule.terrain.are(fence, 1 - rule.value)


def _nearest(cells: Cells, cell: Cell) -> Cell:
    return min(cells_in(cells), key=cell.distance)


@lru_cache(maxsize=64)
def _bodies(cells: Cells) -> tuple[Cells, ...]:
    """Half of all suppositions leave the land as it was."""
    return tuple(components(cells))


@technique(on=Connected, difficulty=1.8)
def cut_off(rule: Connected, state: State) -> Iterator[Deduction]:
    """All land is connected, so a cell that the land cannot reach is water."""
    kind, barrier = rule.shade.area, rule.other
    known, possible = state.known(rule.terrain, rule.value), state.places(rule.terrain, rule.value)
    if not known or len(_bodies(possible)) == 1:
        return
    *parts, main = sorted(_bodies(possible), key=lambda part: (bool(part & known), part.bit_count()))
    for part in parts:
        here = first_cell(part & known or part)
        there = _nearest(main & known, here)
        fence = _fence(rule, part, there.bit)
        if part & known:
            yield broken(
                rule,
                facts=later(_parted, rule, here.bit, there.bit, fence),
                text=f"The {kind} at {here} is cut off from that at {there} {fenced_by(fence, barrier)}.",
            )
        else:
            yield Deduction(
                rule.terrain.are(part, 1 - rule.value),
                rules=[rule],
                facts=later(_parted, rule, 0, there.bit, fence),
                text=(
                    f"{are(part, 'cut off')} from the {kind} at {there} {fenced_by(fence, barrier)}, "
                    f"so {'it is' if is_single(part) else 'they are'} {barrier.noun}."
                ),
            )


@technique(on=Connected, difficulty=2.0, title="Only way to connect")
def land_must_connect(rule: Connected, state: State) -> Iterator[Deduction]:
    """If some land has one way to join the rest, that cell is land."""
    terrain, kind = rule.terrain, rule.shade.area
    known, unknown = state.known(terrain, rule.value), state.open(terrain)
    for part in _bodies(known):
        if is_single(way := beside(part) & unknown) and part != known:
            gate = first_cell(way)
            here, there = _nearest(part, gate), _nearest(known ^ part, gate)
            yield Deduction(
                terrain.are(way, rule.value),
                rules=[rule],
                facts=_parted(rule, here.bit, there.bit, beside(part) & terrain.board.all & ~way),
                text=f"The {kind} at {here} can join the rest only through {gate}, so {rule.shade.are(gate.bit)}.",
            )


def _parts(gate: Cell, cells: Cells) -> bool:
    """Whether the cells fall apart without this one. Most are joined round it close by, which is quick to see."""
    rest = cells ^ gate.bit
    sides = beside(gate.bit) & rest
    return not connects(sides & -sides, sides, rest)


def _splits(rule: Connected, state: State) -> list[tuple[Cell, Cell, Cell, Cells]]:
    """Each open cell that all paths between two known cells pass, with those two and the rest of the fence."""
    known, possible = state.known(rule.terrain, rule.value), state.places(rule.terrain, rule.value)
    splits = []
    for gate in cells_in(pinches(possible) & state.open(rule.terrain)) if known else ():
        if _parts(gate, possible):
            sides = [part for part in components(possible ^ gate.bit) if part & known and part & beside(gate.bit)]
            if len(sides) > 1:
                small, *_, large = sorted(sides, key=int.bit_count)
                here, there = _nearest(small & known, gate), _nearest(large & known, gate)
                splits.append((gate, here, there, (beside(small) & rule.terrain.board.all) ^ gate.bit))
    return splits


def _divides(rule: Connected, fence: Cells) -> bool:
    return (fence & rule.terrain.board.border).bit_count() > 1


@technique(on=Connected, difficulty=3.0)
def no_dividing_wall(rule: Connected, state: State) -> Iterator[Deduction]:
    """Water may not run from border to border with land on both sides. The cell that would close the wall is land."""
    kind, barrier = rule.shade.area, rule.other
    for gate, here, there, fence in state.memo(_splits, rule):
        if _divides(rule, fence | gate.bit):
            yield Deduction(
                rule.terrain.are(gate.bit, rule.value),
                rules=[rule],
                facts=later(_parted, rule, here.bit, there.bit, fence),
                text=(
                    f"If {gate} were {barrier.noun}, that would close a wall from border to border, between the "
                    f"{kind} at {here} and that at {there}. So {rule.shade.are(gate.bit)}."
                ),
            )


@technique(on=Connected, difficulty=3.0, title="Bridge")
def land_bridge(rule: Connected, state: State) -> Iterator[Deduction]:
    """If every path from some land to the rest passes one cell, however far off, that cell is land."""
    kind = rule.shade.area
    for gate, here, there, fence in state.memo(_splits, rule):
        if not _divides(rule, fence | gate.bit):
            yield Deduction(
                rule.terrain.are(gate.bit, rule.value),
                rules=[rule],
                facts=later(_parted, rule, here.bit, there.bit, fence),
                text=(
                    f"Every path from the {kind} at {here} to that at {there} passes {gate}, "
                    f"so it is {rule.shade.noun}."
                ),
            )
