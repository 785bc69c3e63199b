from deducer import kit


@kit.genre(kit.NUMBERS, credit="Published by Nikoli.")
def nurikabe(puzzle: kit.Puzzle) -> kit.Model:
    """Shade a connected sea with no 2x2 block. Each island of land holds exactly one clue, which is its size. A ? is
    any size.
    """
    grid = puzzle[kit.NUMBERS]
    model = kit.Model(grid.board)
    shading = kit.Shading(model, shaded="sea", unshaded="land")
    model.add(kit.Connected(shading.shaded), kit.NoSquare(shading.shaded))
    model.add(kit.Groups(shading.unshaded, "island", one_clue_each=grid))
    return model
