from deducer import kit


@kit.genre(kit.ROOMS, credit="Published by Nikoli.")
def norinori(puzzle: kit.Puzzle) -> kit.Model:
    """Shade two cells in each room. Shaded cells come in dominoes, which may cross a wall and do not touch."""
    rooms = puzzle[kit.ROOMS]
    model = kit.Model(rooms.board)
    shaded = kit.Shading(model).shaded
    model.add(kit.Groups(shaded, "domino", sizes=2))
    for name, cells in rooms.rooms().items():
        model.add(kit.Count(name, shaded.at(cells), 2))
    return model
