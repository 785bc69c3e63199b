from deducer import kit


@kit.genre(kit.SIGHT_GRID, credit="Also called Kurodoko. Published by Nikoli.", takes=[kit.COUNTING_ADDONS])
def kuromasu(puzzle: kit.Puzzle) -> kit.Model:
    """Make every cell land or water. A clue is land, and a number counts the land cells that it sees in the four
    directions, itself included, up to the first water or the border. All land is connected, and no two water cells
    touch.
    """
    grid = puzzle[kit.SIGHT_GRID]
    model = kit.Model(grid.board)
    terrain = kit.Terrain(model)
    kit.add_sightlines(model, terrain, grid)
    model.add(kit.Connected(terrain), kit.Apart(terrain.shaded))
    return model
