from deducer import kit

TOP, LEFT = kit.RunLengths("top"), kit.RunLengths("left")
_LARGEST_SIDE = 50


@kit.genre(TOP, LEFT, credit="Invented by Non Ishida and by Tetsuya Nishio.")
def nonogram(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells. A clue gives the lengths of the runs of shaded cells in its row or column, in order. Two runs
    have at least one unshaded cell between them.
    """
    for side in (TOP, LEFT):
        if not 0 < len(puzzle[side]) <= _LARGEST_SIDE:
            raise kit.PuzzleError(f"expected from 1 to {_LARGEST_SIDE} entries, one for each line", key=side.key)
    model = kit.Model(kit.Board(len(puzzle[LEFT]), len(puzzle[TOP])))
    shaded = kit.Shading(model).shaded
    for side in (LEFT, TOP):
        for clue in side.along(puzzle[side], model.board):
            line = f"row {clue.cells[0].row}" if side is LEFT else f"column {clue.cells[0].col}"
            lengths: kit.Json = clue.value
            if lengths != "?":
                model.add(kit.Runs(line, shaded, clue.cells, lengths, source=clue.source))
    return model
