"""Planting a Slitherlink: a long loop, and a number in every cell."""

from collections import Counter

from deducer.kit import DOWN, RIGHT, Board, Cells, Puzzle, beside
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, winding_area, with_grid


def _length(inside: Cells) -> int:
    return (inside ^ inside >> RIGHT).bit_count() + (inside ^ inside >> DOWN).bit_count()


def planted(planting: PlantingOptions) -> Puzzle:
    inside = winding_area(Board(planting.size, planting.size), lambda area: _length(area) / 2, planting)
    return with_grid(
        "slitherlink",
        planting.size,
        lambda cell: (beside(cell.bit) & (~inside if cell.bit & inside else inside)).bit_count(),
    )


def numbers(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    sides, given = Counter(" ".join(solution["lines"]).split()), puzzle.clues
    return [((name, sides[name]),) for name in map(str, puzzle.model.board.cells) if name not in given]


RECIPE = Recipe(name="slitherlink", plant=planted, sizes=range(3, 21), usual_size=7, offers=numbers)
