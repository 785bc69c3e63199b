from deducer import kit

ISLANDS = kit.Circles(most=lambda board: 8)


@kit.genre(ISLANDS, credit="Published by Nikoli, as Hashiwokakero.")
def hashi(puzzle: kit.Puzzle) -> kit.Model:
    """Join the islands by straight bridges along rows and columns, at most two between a pair. A bridge crosses no
    island and no other bridge. A number counts the bridges of its island. All the islands are connected.
    """
    grid = puzzle[ISLANDS]
    if not grid.cells():
        raise kit.PuzzleError("it has no island", key="grid")
    model = kit.Model(grid.board)
    model.clues_only_restrict = False  # a clue is an island too
    bridges = kit.Links(model, kit.Links.in_sight(grid.cells()), most=2, name="bridge", place="island")
    model.add(bridges.network(grid.cells()))
    for cell, number in grid.numbers().items():
        if number > 8:
            raise kit.PuzzleError(f"{cell}: an island has 8 bridges at most, not {number}", key="grid", row=cell.row)
        model.add(bridges.meet(cell, number))
    return model
