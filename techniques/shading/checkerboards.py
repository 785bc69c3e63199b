"""No 2x2 block is a checkerboard, and what that costs a clue with land at its corner."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, around, cells_in, shift
from deducer.basics.words import are, capital, count, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import NoCheckerboard
from deducer.rules.shading.layer import LAND, NAMES, WATER
from deducer.rules.shading.sightlines import Sightline, least_seen

from .sightlines.one_clue import ends, must_supply, supplied

_CORNERS = tuple(product((UP, DOWN), (LEFT, RIGHT)))


def corner_blocks(cells: Cells, facing: Cells, flanks: Cells) -> Iterator[tuple[Cell, Cell, Cells]]:
    """Each 2x2 block with one of `cells`, one of `facing` diagonally opposite, and two of `flanks`."""
    for up, left in _CORNERS:
        for cell in cells_in(cells & shift(facing, -up - left) & shift(flanks, -up) & shift(flanks, -left)):
            yield cell, cell.step(up + left), cell.step(up).bit | cell.step(left).bit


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
            text=f"Land at {cell} and {facing} and water at {named(flanks)} make a checkerboard.",
        )
        return
    for value, same, other in ((LAND, land, water), (WATER, water, land)):
        for cell, facing, flanks in corner_blocks(state.open(terrain), other, same):
            yield Deduction(
                terrain.are(cell.bit, value),
                rules=[rule],
                facts=terrain.are(flanks, value) + terrain.are(facing.bit, 1 - value),
                text=later(_avoiding, flanks, value, facing, cell),
            )


def _avoiding(flanks: Cells, value: int, facing: Cell, cell: Cell) -> str:
    return (
        f"{are(flanks, NAMES[value])} and {facing} is {NAMES[1 - value]}. "
        f"To avoid a checkerboard, {cell} is {NAMES[value]}."
    )


class Corner(NamedTuple):
    """Land diagonal to a clue, where neither of the two cells that they share is known."""

    land: Cell
    sides: tuple[int, int]
    shared: Cells


class Corners:
    """A clue, the rule against checkerboards, and the clues diagonal to it."""

    def __init__(self, clue: Sightline, rule: NoCheckerboard, clues: list[Sightline]) -> None:
        self.clue, self.rule = clue, rule
        ring = around(clue.cell.bit) & clue.terrain.board.all
        self.diagonal = {other.cell: other for other in clues if other.cell.bit & ring & ~clue.cross}
        self.variables = clue.terrain.at(ring | clue.cross | union(other.cross for other in self.diagonal.values()))

    def open(self, state: State) -> list[Corner]:
        terrain, arms = self.clue.terrain, self.clue.arms(state)
        sides = {arm.cells[0].bit: side for side, arm in enumerate(arms) if arm.cells}
        blocks = corner_blocks(self.clue.cell.bit, state.known(terrain, LAND), state.open(terrain))
        return [Corner(land, (sides[two & -two], sides[two & two - 1]), two) for _, land, two in blocks]


def corners(model: Model) -> list[Corners]:
    clues = model.rules_of(Sightline)
    return [Corners(clue, rule, clues) for rule in model.rules_of(NoCheckerboard) for clue in clues]


@technique(on=corners, difficulty=2.4, title="Diagonal 2")
def diagonal_2(view: Corners, state: State) -> Iterator[Deduction]:
    """A 2 with land diagonally next to it must extend into one of the two cells that they share, or those four cells
    are a checkerboard. So its other two neighbours are water. The same goes for any clue that lacks one cell.
    """
    clue, arms = view.clue, view.clue.arms(state)
    for land, sides, shared in view.open(state) if clue.number - least_seen(arms) == 2 else ():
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
