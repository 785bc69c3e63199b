from deducer import kit

CIRCLES = kit.Circles(least=0)


@kit.genre(CIRCLES, credit="Published by Nikoli.")
def kurotto(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells, but no circle. A number is the total size of the connected groups of shaded cells that touch
    its circle, each counted once. An empty circle may touch any number.
    """
    grid = puzzle[CIRCLES]
    model = kit.Model(grid.board)
    shading = kit.Shading(model)
    model.give(*shading.unshaded.at(grid.cells()))
    for cell, number in grid.numbers().items():
        model.add(kit.GroupsBeside(shading.shaded, cell, number))
    return model
