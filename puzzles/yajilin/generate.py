"""Planting a Yajilin: a loop fills most of the board, and each cell that it leaves is shaded or a clue."""

from typing import NamedTuple

from deducer.kit import Board, Cell, Cells, Puzzle, around, beside, cells_in
from deducer.kit.generating import PlantingOptions, Recipe, climbed, outline, reshaped, winding_area, with_grid

from . import ARROWS

_SHARE_OFF_THE_LOOP = 0.27
_MOST_OFF_THE_LOOP = 0.36
_WORTH_TO_SPARE = 4


class Plan(NamedTuple):
    area: Cells
    """The squares that the loop encloses."""
    turn: int
    """Which way the arrows point where several would do."""


def planted(planting: PlantingOptions) -> Puzzle | None:
    size = planting.size
    board, squares = Board(size, size), Board(size - 1, size - 1)

    def off_the_loop(area: Cells) -> Cells:
        return board.all & ~outline(area).beside(-1)

    def worth(area: Cells) -> float:
        """Lone cells off the loop can be shaded, so there are few clues."""
        off = off_the_loop(area)
        return -2 * abs(off.bit_count() - _SHARE_OFF_THE_LOOP * size * size) - (off & beside(off)).bit_count()

    def puzzle_of(plan: Plan) -> Puzzle:
        off = off_the_loop(plan.area)
        shaded = 0
        for cell in cells_in(off):
            if not beside(cell.bit) & shaded:
                shaded |= cell.bit
        clues = {cell: _clue(board, cell, shaded, plan.turn) for cell in cells_in(off ^ shaded)}
        return with_grid("yajilin", size, clues.get)

    def changed(plan: Plan, stuck: Cells) -> Plan:
        if planting.chance.random() < 0.3:
            return plan._replace(turn=planting.chance.randrange(size * size))
        for _ in range(size):
            area = reshaped(plan.area, squares, stuck | around(stuck), planting)
            if area != plan.area and worth(area) >= worth(first) - _WORTH_TO_SPARE:
                return plan._replace(area=area)
        return plan

    first = winding_area(squares, worth, planting)
    if off_the_loop(first).bit_count() > _MOST_OFF_THE_LOOP * size * size:
        return None
    return climbed(Plan(first, 0), puzzle_of, changed, planting)


def _clue(board: Board, cell: Cell, shaded: Cells, turn: int) -> str:
    """It points along one of its two longest lines, which tell most."""
    longest = sorted(ARROWS.ways, key=lambda arrow: -len(board.ray(cell, ARROWS.ways[arrow])))
    arrow = longest[(turn >> cell.row + cell.col) % 2]
    return f"{sum(bool(other.bit & shaded) for other in board.ray(cell, ARROWS.ways[arrow]))}{arrow}"


RECIPE = Recipe(name="yajilin", plant=planted, sizes=range(5, 13), usual_size=7, has_symmetry=False, may_be_nudged=True)
