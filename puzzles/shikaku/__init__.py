from deducer import kit


@kit.genre(kit.NUMBERS, credit="Published by Nikoli.")
def shikaku(puzzle: kit.Puzzle) -> kit.Model:
    """Divide the board into rectangles. Each holds exactly one clue, which is its area. A ? is any area."""
    grid = puzzle[kit.NUMBERS]
    model = kit.Model(grid.board)
    model.add(kit.Groups(kit.Regions(model, shapes="rectangles"), "rectangle", one_clue_each=grid))
    return model
