from deducer import kit

GRID = kit.GridField(required=False)


@kit.genre(kit.ROOMS, GRID, credit="Published by Nikoli.")
def shimaguni(puzzle: kit.Puzzle) -> kit.Model:
    """Shade one island of connected cells in each room. A number is the size of its room's island, and may be shaded
    itself. Islands do not touch across a wall. Rooms that touch have islands of different sizes.
    """
    rooms = puzzle[kit.ROOMS]
    model = kit.Model(rooms.board)
    shaded = kit.Shading(model).shaded
    model.add(kit.Islands(shaded, rooms, clues=puzzle[GRID], apart=True, sizes_differ=True))
    return model
