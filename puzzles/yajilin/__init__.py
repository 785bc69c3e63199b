from deducer import kit

ARROWS = kit.Arrows()


@kit.genre(ARROWS, credit="Published by Nikoli.")
def yajilin(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some empty cells so that no two touch, and draw one loop through the centres of all the other empty cells,
    which does not branch or cross itself. A number counts the shaded cells from it to the border, along its arrow.
    """
    grid = puzzle[ARROWS]
    model = kit.Model(grid.board)
    model.clues_only_restrict = False  # the loop may not pass a clue
    shading, loop = kit.Shading(model), kit.Loop(model, avoids=grid.cells())
    model.give(*shading.unshaded.at(grid.cells()))
    model.add(kit.Apart(shading.shaded), loop.covers(shading.unshaded))
    for cell, number, way in ARROWS.pointing(grid):
        seen = shading.shaded.at(grid.board.ray(cell, way))
        model.add(kit.Count(f"the {number} at {cell}", seen, number, source=cell))
    return model
