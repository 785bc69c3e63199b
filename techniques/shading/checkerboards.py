"""No 2x2 block is a checkerboard, and what that costs a clue with land at its corner."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from deducer.basics.bits import mask_of, union
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, around, cells_in
from deducer.basics.words import are, capital, count, listed, named
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.arms import least_seen
from deducer.rules.shading.connectivity import NoCheckerboard, OneBorderRun, corner_blocks
from deducer.rules.shading.layer import LAND, WATER
from deducer.rules.shading.sightlines import Sightline

from .sightlines.one_clue import ends, must_supply, supplied

_CORNERS = tuple(product((UP, DOWN), (LEFT, RIGHT)))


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


@technique(on=OneBorderRun, difficulty=2.4)
def border_rule(rule: OneBorderRun, state: State) -> Iterator[Deduction]:
    """Where both shades are connected, each has one run round the border. So between two border cells of one shade,
    the side that has none of the other shade is filled in, if the other side has some.
    """
    rim = rule.terrain.board.rim
    marked = [
        (place, cell, state.value(var)) for place, cell in enumerate(rim) if state.is_placed(var := rule.terrain[cell])
    ]
    turns = [mark for number, mark in enumerate(marked) if mark[2] != marked[number - 1][2]]
    if len(turns) > 2:
        four = union(cell.bit for _, cell, _ in turns[:4])
        text = (
            f"Round the border, {listed(cell for _, cell, _ in turns[:4])} alternate, "
            "so one shade would cut the other in two."
        )
        yield broken(rule, facts=rule.terrain.known_in(four, state), text=text)
    for (start, one, value), (end, other, same) in zip(marked, marked[1:] + marked[:1], strict=True):
        between = mask_of(rim[place % len(rim)] for place in range(start + 1, end + len(rim) * (end <= start)))
        if len(turns) == 2 and value == same and between:
            shade, rival = Shade(rule.terrain, value), next(cell for _, cell, held in turns if held != value)
            yield Deduction(
                shade.at(between),
                rules=[rule],
                facts=rule.terrain.known_in(one.bit | other.bit | rival.bit, state),
                text=(
                    f"{shade.are(one.bit | other.bit)}, and the path that joins them cuts the border in two. "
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
        return [Corner(land, (sides[two & -two], sides[two & two - 1]), two) for _, land, two in blocks]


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
    open_corners, spare = view.open(state), clue.number - 1 - least_seen(arms)
    for corner in open_corners:
        both = clue.arms_with(state, corner.shared, 0)
        opposite = [other for other in open_corners if not other.shared & corner.shared]
        cost = least_seen(both) - least_seen(arms)
        if not (other := view.diagonal.get(corner.land)) or cost + len(opposite) <= spare:
            continue
        owed = opposite if cost <= spare else []
        theirs = other.arms(state)
        facing = [theirs[side ^ 1] for side in corner.sides]
        rest, longer = [arm for arm in theirs if arm not in facing], max(arm.most for arm in facing)
        if land := must_supply(rest, other.number - 1 - longer) & state.open(clue.terrain):
            debts = "".join(f", since it also needs {named(debt.shared, 'or')} beside {debt.land}" for debt in owed)
            text = (
                f"{capital(str(clue))} cannot see both {named(corner.shared)}{debts}. So {other} has only one of "
                f"those two arms, worth at most {count(longer, 'cell')}, and needs {other.number - 1 - longer} "
                f"from the others. {supplied(rest, land)}"
            )
            known = union(arm.seen for arm in both) | union(debt.land.bit | clue.cell.bit for debt in owed)
            yield Deduction(
                clue.terrain.land(land),
                rules=[clue, other, view.rule] if owed else [clue, other],
                facts=clue.terrain.known_in(known, state) + other.walls(theirs),
                text=text,
            )
