"""Planting a Fillomino: regions grow one by one, and two of one size that touch become one."""

from collections import Counter

from deducer.kit import Board, Cells, Puzzle, beside, cells_in
from deducer.kit.board import first_cell
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, with_grid

_SIZES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7)
_LARGEST = 9


def _twin_of(region: Cells, others: list[Cells]) -> Cells:
    """Another of its size that touches it, or 0."""
    return next((other for other in others if other & beside(region) and other.bit_count() == region.bit_count()), 0)


def planted(planting: PlantingOptions) -> Puzzle | None:
    chance = planting.chance
    free = Board(planting.size, planting.size).all
    regions: list[Cells] = []
    while free:
        region = first_cell(free).bit
        for _ in range(chance.choice(_SIZES) - 1):
            region |= chance.choice(cells_in(beside(region) & free or region)).bit
        while twin := _twin_of(region, regions):
            if more := beside(region) & free:
                region |= chance.choice(cells_in(more)).bit
            else:
                regions.remove(twin)
                region |= twin
        regions.append(region)
        free &= ~region
    sizes = {cell: region.bit_count() for region in regions for cell in cells_in(region)}
    return with_grid("fillomino", planting.size, sizes.get) if max(sizes.values()) <= _LARGEST else None


def sizes_of(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    labels = dict(filled_cells(puzzle.model.board, solution["regions"]))
    sizes = Counter(labels.values())
    given = puzzle.clues
    return [((str(cell), sizes[label]),) for cell, label in labels.items() if str(cell) not in given]


RECIPE = Recipe(name="fillomino", plant=planted, sizes=range(4, 15), usual_size=8, offers=sizes_of)
