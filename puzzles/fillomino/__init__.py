from deducer import kit

from .borders import BORDERS


@kit.genre(kit.NUMBERS, BORDERS, credit="Published by Nikoli.")
def fillomino(puzzle: kit.Puzzle) -> kit.Model:
    """Divide the board into connected regions. A number is the size of its region, which may hold any number of them,
    or none. Regions of one size do not touch.
    """
    grid = puzzle[kit.NUMBERS]
    model = kit.Model(grid.board)
    regions = kit.Regions(model)
    model.give(*(regions.wall(*border) for border in puzzle[BORDERS]))
    model.add(kit.Groups(regions, "region", clues=grid, equal_apart=True))
    return model
