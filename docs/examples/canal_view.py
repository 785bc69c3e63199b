from deducer import kit


@kit.genre(kit.COUNTS)
def canal_view(puzzle):
    """Shade one connected canal, with no 2x2 block. A number is unshaded, and counts the shaded cells in the unbroken
    runs that start beside it.
    """
    grid = puzzle[kit.COUNTS]
    model = kit.Model(grid.board)
    shading = kit.Shading(model)
    model.add(kit.Connected(shading.shaded), kit.NoSquare(shading.shaded))
    model.give(*shading.unshaded.at(grid.cells()))
    for cell, number in grid.numbers().items():
        runs = [kit.Run(shading.shaded, cell, way) for way in (kit.UP, kit.DOWN, kit.LEFT, kit.RIGHT)]
        model.add(kit.Sum(f"the {number} at {cell}", runs, number, source=cell))
    return model
