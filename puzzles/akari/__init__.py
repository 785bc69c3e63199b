from itertools import groupby

from deducer import kit

WALLS = kit.Walls(most=lambda board: 4)


@kit.genre(WALLS, credit="Published by Nikoli.")
def akari(puzzle: kit.Puzzle) -> kit.Model:
    """Put bulbs in some white cells. A bulb lights its cell, and its row and column as far as a wall. Every white cell
    is lit, and no bulb lights another. A number counts the bulbs that touch it.
    """
    grid = puzzle[WALLS]
    model = kit.Model(kit.Board(*grid.shape, outside=sum(cell.bit for cell in grid.cells())))
    bulbs = kit.Shading(model, shaded="a bulb", unshaded="empty", sign="\u25cb").shaded
    lit_from = {cell: set[kit.Cell]() for cell in model.board.cells}
    for line in grid.board.lines.values():
        for run in (list(cells) for is_white, cells in groupby(line, model.board.__contains__) if is_white):
            if len(run) > 1:
                model.add(kit.Count(f"the corridor from {run[0]} to {run[-1]}", bulbs.at(run), at_most=1, verb="light"))
            for cell in run:
                lit_from[cell].update(run)
    for cell, sources in lit_from.items():
        model.add(kit.Count(str(cell), bulbs.at(sorted(sources)), at_least=1, verb="light"))
    for cell, number in grid.numbers().items():
        model.add(kit.Count(f"the {number} at {cell}", bulbs.at(kit.beside(cell.bit)), number, source=cell))
    return model
