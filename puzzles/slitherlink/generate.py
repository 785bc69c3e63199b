"""Planting a Slitherlink: a long loop, and a number in every cell."""

from collections import Counter

from deducer.kit import DOWN, RIGHT, Board, Cell, Cells, Puzzle, beside
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, winding_area, with_grid


def _length(inside: Cells) -> int:
    return (inside ^ (inside >> RIGHT)).bit_count() + (inside ^ (inside >> DOWN)).bit_count()


def planted(planting: PlantingOptions) -> Puzzle:
    inside = winding_area(Board(planting.size, planting.size), lambda area: _length(area) / 2, planting)

    def lines_round(cell: Cell) -> int:
        across_the_loop = ~inside if cell.bit & inside else inside
        return (beside(cell.bit) & across_the_loop).bit_count()

    return with_grid("slitherlink", planting.size, lines_round)


def numbers(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    sides = Counter(name for line in solution["lines"] for name in line.split())
    given = puzzle.clues
    return [((name, sides[name]),) for name in map(str, puzzle.model.board.cells) if name not in given]


RECIPE = Recipe(name="slitherlink", plant=planted, sizes=range(3, 21), usual_size=7, offers=numbers)
