from deducer import kit


@kit.genre(kit.PEARLS, title="Yin-Yang", credit="A Japanese genre, also called Shiromaru-Kuromaru.")
def yin_yang(puzzle: kit.Puzzle) -> kit.Model:
    """Make every cell black or white. Each colour is connected, and no 2x2 block is all of one colour."""
    grid = puzzle[kit.PEARLS]
    model = kit.Model(grid.board)
    shading = kit.Shading(model, shaded="black", unshaded="white")
    for shade, pearl in ((shading.shaded, "B"), (shading.unshaded, "W")):
        model.give(*shade.at(grid.cells(pearl)))
        model.add(kit.Connected(shade), kit.NoSquare(shade))
    return model
