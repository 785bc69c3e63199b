"""No 2x2 block is a checkerboard, and what that costs a clue with land at its corner."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from deducer.basics.bits import each_bit, mask_of, union
from deducer.basics.board import Cell, Cells, around, cells_in
from deducer.basics.words import are, capital, count, listed, named
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.arms import least_seen, opposite_side
from deducer.rules.shading.connectivity import NoCheckerboard, OneBorderRun, corner_blocks
from deducer.rules.shading.layer import LAND, WATER
from deducer.rules.shading.sightlines import Sightline

from .sightlines.one_clue import ends, must_supply, supplied


@technique(on=NoCheckerboard, difficulty=2.0, title="Anti-checkerboard")
def anti_checkerboard(rule: NoCheckerboard, state: State) -> Iterator[Deduction]:
    """No 2x2 block has land on one diagonal and water on the other, so three such cells fix the fourth.

    The path that joined the two land cells would close a ring round one of the water cells.
    """
    terrain = rule.terrain
    land, water = state.known(terrain, LAND), state.known(terrain, WATER)
    for cell, facing, flanks in corner_blocks(land, land, water):
        yield broken(
            rule,
            facts=terrain.land(cell.bit | facing.bit) + terrain.water(flanks),
            text=f"{terrain.unshaded.are(cell.bit | facing.bit)} and {terrain.shaded.are(flanks)}: a checkerboard.",
        )
        return
    for value, same, other in ((LAND, land, water), (WATER, water, land)):
        for cell, facing, flanks in corner_blocks(state.open(terrain), other, same):
            yield Deduction(
                terrain.are(cell.bit, value),
                rules=[rule],
                facts=terrain.are(flanks, value) + terrain.are(facing.bit, 1 - value),
                text=later(_avoiding, flanks, Shade(terrain, value), facing, cell),
            )


def _avoiding(flanks: Cells, shade: Shade, facing: Cell, cell: Cell) -> str:
    return (
        f"{shade.are(flanks)} and {shade.are_not(facing.bit)}. A checkerboard would cut off some {shade.noun} or "
        f"{shade.otherwise} cells, so {shade.are(cell.bit)}."
    )


class RimCell(NamedTuple):
    """A settled cell, with its place in a walk round the border."""

    place: int
    cell: Cell
    value: int


def _settled_rim(rule: OneBorderRun, state: State) -> list[RimCell]:
    found = []
    for place, cell in enumerate(rule.terrain.board.rim):
        var = rule.terrain[cell]
        if state.is_placed(var):
            found.append(RimCell(place, cell, state.value(var)))
    return found


@technique(on=OneBorderRun, difficulty=2.4)
def border_rule(rule: OneBorderRun, state: State) -> Iterator[Deduction]:
    """Where both shades are connected, each has one run round the border. So between two border cells of one shade,
    the side that has none of the other shade is filled in, if the other side has some.
    """
    rim = rule.terrain.board.rim
    settled = _settled_rim(rule, state)
    turns = [here for number, here in enumerate(settled) if here.value != settled[number - 1].value]
    if len(turns) > 2:
        four = [turn.cell for turn in turns[:4]]
        text = f"Round the border, {listed(four)} alternate, so one shade would cut the other in two."
        yield broken(rule, facts=rule.terrain.known_in(mask_of(four), state), text=text)
    if len(turns) != 2:
        return
    for start, end in pairwise([*settled, settled[0]]):
        if start.value != end.value:
            continue
        steps = (end.place - start.place) % len(rim)
        if between := mask_of(rim[(start.place + step) % len(rim)] for step in range(1, steps)):
            shade = Shade(rule.terrain, start.value)
            both = start.cell.bit | end.cell.bit
            rival = next(turn.cell for turn in turns if turn.value != start.value)
            yield Deduction(
                shade.at(between),
                rules=[rule],
                facts=rule.terrain.known_in(both | rival.bit, state),
                text=(
                    f"{shade.are(both)}, and the path that joins them cuts the border in two. "
                    f"{shade.are_not(rival.bit)} on one side, so on the other {shade.are(between)}."
                ),
            )


class Corner(NamedTuple):
    """Land diagonal to a clue, where neither of the two cells that they share is known."""

    land: Cell
    sides: tuple[int, int]
    shared: Cells


class Corners:
    """A clue, the rule against checkerboards, and the clues diagonal to it."""

    def __init__(self, clue: Sightline, rule: NoCheckerboard, clues: dict[int, Sightline]) -> None:
        self.clue, self.rule = clue, rule
        ring = around(clue.cell.bit) & clue.terrain.board.all
        self.diagonal = {cell: clues[cell] for cell in cells_in(ring & ~clue.cross) if cell in clues}
        self.variables = clue.terrain.at(ring | clue.cross | union(other.cross for other in self.diagonal.values()))

    def open(self, state: State) -> list[Corner]:
        terrain, arms = self.clue.terrain, self.clue.arms(state)
        sides = {arm.cells[0].bit: side for side, arm in enumerate(arms) if arm.cells}
        blocks = corner_blocks(self.clue.cell.bit, state.known(terrain, LAND), state.open(terrain))
        found = []
        for _, land, shared in blocks:
            one, other = each_bit(shared)
            found.append(Corner(land, (sides[one], sides[other]), shared))
        return found


def corners(model: Model) -> Iterator[Corners]:
    clues: dict[int, Sightline] = {clue.cell: clue for clue in model.rules_of(Sightline)}
    return (Corners(clue, rule, clues) for rule in model.rules_of(NoCheckerboard) for clue in clues.values())


@technique(on=corners, difficulty=2.4, title="Diagonal 2")
def diagonal_2(view: Corners, state: State) -> Iterator[Deduction]:
    """A 2 with land diagonally next to it must extend into one of the two cells that they share, or those four cells
    are a checkerboard. So its other two neighbours are water. The same goes for any clue that lacks one cell.
    """
    clue, arms = view.clue, view.clue.arms(state)
    if clue.number - least_seen(arms) != 2:
        return
    for land, sides, shared in view.open(state):
        if water := ends([arm for side, arm in enumerate(arms) if side not in sides]):
            yield Deduction(
                clue.terrain.water(water),
                rules=[clue, view.rule],
                facts=clue.land_seen(arms) + clue.terrain.land(land.bit | clue.cell.bit),
                text=capital(
                    f"{clue} has land diagonally next to it at {land}, so {named(shared, 'or')} is land, to avoid a "
                    f"checkerboard. That completes the {clue.number}, so {are(water, 'water')}."
                ),
            )


@technique(on=corners, difficulty=4.0)
def corner_count(view: Corners, state: State) -> Iterator[Deduction]:
    """Seen as a loop, the coast has no edges or two at each grid point, and this passes between diagonal clues.

    If one clue cannot afford both of the cells that it shares with a diagonal clue, one of them is water. So the
    other clue has only one of those two arms.
    """
    clue, arms = view.clue, view.clue.arms(state)
    open_corners = view.open(state)
    spare = clue.number - 1 - least_seen(arms)
    for corner in open_corners:
        other = view.diagonal.get(corner.land)
        if not other:
            continue
        with_both = clue.arms_with(state, corner.shared, 0)
        cost = least_seen(with_both) - least_seen(arms)
        # Land at the opposite corner costs the clue a cell too, to avoid a checkerboard there.
        opposite = [each for each in open_corners if not each.shared & corner.shared]
        if cost + len(opposite) <= spare:
            continue
        owed = opposite if cost <= spare else []

        theirs = other.arms(state)
        facing = [theirs[opposite_side(side)] for side in corner.sides]
        rest = [arm for arm in theirs if arm not in facing]
        longer = max(arm.most for arm in facing)
        needed = other.number - 1 - longer
        if land := must_supply(rest, needed) & state.open(clue.terrain):
            debts = "".join(f", since it also needs {named(debt.shared, 'or')} beside {debt.land}" for debt in owed)
            text = (
                f"{capital(str(clue))} cannot see both {named(corner.shared)}{debts}. So {other} has only one of "
                f"those two arms, worth at most {count(longer, 'cell')}, and needs {needed} "
                f"from the others. {supplied(rest, land)}"
            )
            known = union(arm.seen for arm in with_both) | union(debt.land.bit | clue.cell.bit for debt in owed)
            yield Deduction(
                clue.terrain.land(land),
                rules=[clue, other, view.rule] if owed else [clue, other],
                facts=clue.terrain.known_in(known, state) + other.walls(theirs),
                text=text,
            )
