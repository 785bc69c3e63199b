"""A small genre for the worked examples of techniques that no bundled genre uses."""

from deducer import kit

ENDS = kit.GridField()


@kit.genre(ENDS, title="paths between equal numbers")
def paths(puzzle: kit.Puzzle) -> kit.Model:
    """Join each pair of equal numbers by a path through the centres of cells. Paths do not branch or meet."""
    grid = puzzle[ENDS]
    model = kit.Model(grid.board)
    model.add(*kit.Links(model, kit.Links.in_sight(grid.board.cells)).paths(grid.numbers()))
    return model
