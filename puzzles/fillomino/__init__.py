from deducer import kit


@kit.genre(kit.NUMBERS, credit="Published by Nikoli.")
def fillomino(puzzle: kit.Puzzle) -> kit.Model:
    """Divide the board into connected regions. A number is the size of its region, which may hold any number of them,
    or none. Regions of one size do not touch.
    """
    grid = puzzle[kit.NUMBERS]
    model = kit.Model(grid.board)
    model.add(kit.Groups(kit.Regions(model), "region", clues=grid, equal_apart=True))
    return model
