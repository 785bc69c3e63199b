from deducer import kit

GRID = kit.GridField(least=0, symbols="?", most=lambda board: 9)


@kit.genre(GRID, credit="Invented by Zotmeister.")
def smullyanic_dynasty(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells so that no two touch and the unshaded cells are connected. An unshaded number counts the shaded
    cells in the 3x3 block round it. A shaded number lies: it differs from that count, which includes its own cell.
    """
    grid = puzzle[GRID]
    model = kit.Model(grid.board)
    shading = kit.Shading(model)
    shaded = shading.shaded
    model.add(kit.Apart(shaded), kit.Connected(shading.unshaded))
    for cell, number in grid.numbers().items():
        [lies], ring = shaded.at(cell), kit.around(cell.bit)
        model.add(kit.Count(f"the {number} at {cell}", shaded.at(ring), number, source=cell), only_if=lies.opposite)
        model.add(
            kit.CountIsNot(f"the lying {number} at {cell}", shaded.at(ring | cell.bit), number, source=cell),
            only_if=lies,
        )
    return model
