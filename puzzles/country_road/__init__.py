from deducer import kit

GRID = kit.GridField(required=False)


@kit.genre(kit.ROOMS, GRID, credit="Published by Nikoli.")
def country_road(puzzle: kit.Puzzle) -> kit.Model:
    """Draw one loop through the centres of some cells, which does not branch or cross itself. It enters and leaves each
    room exactly once. A number counts the cells that it visits in that room. Of two cells that touch across a wall,
    it visits at least one.
    """
    rooms, numbers = puzzle[kit.ROOMS], puzzle[GRID].numbers()
    model = kit.Model(rooms.board)
    loop = kit.Loop(model)
    for name, cells in rooms.rooms().items():
        model.add(loop.enters_once(name, cells))
        for cell in filter(numbers.__contains__, cells):
            model.add(kit.Count(name, loop.visited.at(cells), numbers[cell], source=cell))
    for cell in model.board.cells:
        for other in model.board.neighbours(cell):
            if cell < other and rooms[cell] != rooms[other]:
                model.add(kit.Count(f"the wall between {cell} and {other}", loop.visited.at([cell, other]), at_least=1))
    return model
