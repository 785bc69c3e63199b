from deducer import kit

GRID = kit.GridField(least=None, symbols="?", pattern="[0-4]", example="a number from 0 to 4")


@kit.genre(GRID, kit.ROOMS, credit="Published by Nikoli.")
def usoone(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells so that no two touch and the unshaded cells are connected. A number is unshaded, and counts the
    shaded cells that touch it. But in each room exactly one number is wrong.
    """
    grid = puzzle[GRID]
    model = kit.Model(grid.board)
    shading = kit.Shading(model)
    model.give(*shading.unshaded.at(grid.cells()))
    model.add(kit.Apart(shading.shaded), kit.Connected(shading.unshaded))
    clues = {
        cell: kit.Count(f"the {n} at {cell}", shading.shaded.at(grid.board.neighbours(cell)), n, source=cell)
        for cell, n in grid.numbers().items()
    }
    for room, cells in puzzle[kit.ROOMS].rooms().items():
        model.add(kit.Liars((clues[cell] for cell in cells if cell in clues), where=room))
    return model
