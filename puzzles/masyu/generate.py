"""Planting a Masyu: a loop that can bear many pearls is bent wherever they leave it open."""

from deducer.kit import DOWN, RIGHT, Board, Cell, Cells, Puzzle, around, cells_in
from deducer.kit.bits import mask_of
from deducer.kit.board import Edges, cell_named
from deducer.kit.generating import (
    Offer,
    PlantingOptions,
    Recipe,
    Solution,
    climbed,
    outline,
    reshaped,
    winding_area,
    with_grid,
)


def _passed(loop: Edges) -> Cells:
    return loop.beside(-1)


def _pearls(loop: Edges) -> tuple[Cells, Cells]:
    """The cells that could hold a black pearl, and a white one."""
    level = loop.right & (loop.right << RIGHT)
    upright = loop.down & (loop.down << DOWN)
    straight = level | upright
    turns = _passed(loop) ^ straight
    return turns & ~loop.beside(turns), straight & loop.beside(turns)


def _worth(area: Cells) -> float:
    loop = outline(area)
    black, white = _pearls(loop)
    return 2 * black.bit_count() + white.bit_count() + _passed(loop).bit_count() / 2


def _tokens(loop: Edges) -> dict[Cell, str]:
    """Every pearl that the loop can bear, the black ones first."""
    black, white = _pearls(loop)
    return dict.fromkeys(cells_in(black), "B") | dict.fromkeys(cells_in(white), "W")


def planted(planting: PlantingOptions) -> Puzzle | None:
    squares = Board(planting.size - 1, planting.size - 1)

    def puzzle_of(area: Cells) -> Puzzle:
        return with_grid("masyu", planting.size, _tokens(outline(area)).get)

    def changed(area: Cells, stuck: Cells) -> Cells:
        for _ in range(planting.size):
            area = reshaped(area, squares, stuck | around(stuck), planting)
        return area

    return climbed(winding_area(squares, _worth, planting), puzzle_of, changed, planting)


def pearls(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    links = [tuple(map(cell_named, line.split())) for line in solution["lines"]]
    right = mask_of(cell for cell, other in links if other - cell == RIGHT)
    down = mask_of(cell for cell, other in links if other - cell == DOWN)
    tokens = _tokens(Edges(right, down))
    return [((str(cell), pearl),) for cell, pearl in tokens.items() if str(cell) not in puzzle.clues]


RECIPE = Recipe(name="masyu", plant=planted, sizes=range(4, 17), usual_size=8, offers=pearls)
