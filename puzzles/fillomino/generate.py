"""Planting a Fillomino: regions grow one by one, and two of one size that touch become one."""

from deducer.kit import Board, Cells, Puzzle, beside, cells_in
from deducer.kit.fields import filled_cells
from deducer.kit.generating import Offer, PlantingOptions, Recipe, Solution, with_grid

_SIZES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7)
_LARGEST = 9


def planted(planting: PlantingOptions) -> Puzzle | None:
    free, chance, regions = Board(planting.size, planting.size).all, planting.chance, list[Cells]()
    while free:
        region = free & -free
        for _ in range(chance.choice(_SIZES) - 1):
            region |= chance.choice(cells_in(beside(region) & free or region)).bit
        while twins := [
            other for other in regions if other & beside(region) and other.bit_count() == region.bit_count()
        ]:
            if more := beside(region) & free:
                region |= chance.choice(cells_in(more)).bit
            else:
                regions.remove(twins[0])
                region |= twins[0]
        regions.append(region)
        free &= ~region
    sizes = {cell: region.bit_count() for region in regions for cell in cells_in(region)}
    return with_grid("fillomino", planting.size, sizes.get) if max(sizes.values()) <= _LARGEST else None


def sizes_of(puzzle: Puzzle, solution: Solution) -> list[Offer]:
    labels, given = dict(filled_cells(puzzle.model.board, solution["regions"])), puzzle.clues
    return [
        ((str(cell), list(labels.values()).count(label)),) for cell, label in labels.items() if str(cell) not in given
    ]


RECIPE = Recipe(name="fillomino", plant=planted, sizes=range(4, 15), usual_size=8, offers=sizes_of)
