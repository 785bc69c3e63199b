"""Two small genres for the worked examples of techniques that no bundled genre uses."""

from deducer import kit

MARKS = kit.GridField(least=None, symbols="OIT", clue_symbols="OIT")


@kit.genre(MARKS, title="a loop with marks")
def through_centres(puzzle: kit.Puzzle) -> kit.Model:
    """Draw one loop that passes through each O, turns on each T and has each I inside it."""
    grid = puzzle[MARKS]
    model = kit.Model(grid.board)
    loop = kit.Loop(model)
    model.give(*loop.visited.at(grid.cells("O")), *loop.inside.at(grid.cells("I")))
    model.give(*map(loop.turns, grid.cells("T")))
    return model


@kit.genre(MARKS, title="a loop with marks")
def on_borders(puzzle: kit.Puzzle) -> kit.Model:
    """Draw one loop along the borders of cells that has each I inside it."""
    grid = puzzle[MARKS]
    model = kit.Model(grid.board)
    loop = kit.Loop(model, on_borders=True)
    model.give(*loop.inside.at(grid.cells("I")))
    return model
