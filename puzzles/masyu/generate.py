"""Planting a Masyu: a loop that can bear many pearls is bent wherever they leave it open."""

from deducer.kit import DOWN, RIGHT, Board, Cells, Puzzle, around, cells_in
from deducer.kit.bits import mask_of
from deducer.kit.board import Edges, cell_named
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, climbed, reshaped, winding_area, with_grid


def _outline(area: Cells) -> Edges:
    """The squares of the area lie between the centres of cells, each to the bottom right of its own."""
    return Edges(area ^ area << DOWN, area ^ area << RIGHT)


def _pearls(loop: Edges) -> tuple[Cells, Cells]:
    """The cells that could hold a black pearl, and a white one."""
    straight = loop.right & loop.right << RIGHT | loop.down & loop.down << DOWN
    turns = loop.beside(-1) ^ straight
    return turns & ~loop.beside(turns), straight & loop.beside(turns)


def _worth(area: Cells) -> float:
    black, white = _pearls(loop := _outline(area))
    return 2 * black.bit_count() + white.bit_count() + loop.beside(-1).bit_count() / 2


def planted(planting: PlantingOptions) -> Puzzle | None:
    squares = Board(planting.size - 1, planting.size - 1)

    def puzzle_of(area: Cells) -> Puzzle:
        black, white = _pearls(_outline(area))
        return with_grid(
            "masyu", planting.size, lambda cell: "B" if cell.bit & black else "W" if cell.bit & white else None
        )

    def changed(area: Cells, stuck: Cells) -> Cells:
        for _ in range(planting.size):
            area = reshaped(area, squares, stuck | around(stuck), planting)
        return area

    return climbed(winding_area(squares, _worth, planting), puzzle_of, changed, planting)


def pearls(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    links = [tuple(map(cell_named, line.split())) for line in solution["lines"]]
    loop = Edges(*(mask_of(cell for cell, other in links if other - cell == way) for way in (RIGHT, DOWN)))
    found = ((str(cell), pearl) for pearl, cells in zip("BW", _pearls(loop), strict=True) for cell in cells_in(cells))
    return [(edit,) for edit in found if edit[0] not in puzzle.clues]


RECIPE = Recipe(name="masyu", plant=planted, sizes=range(4, 17), usual_size=8, offers=pearls)
