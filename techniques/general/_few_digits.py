"""A genre for a worked example, since no bundled one counts different digits."""

from deducer import kit

GRID = kit.GridField()


@kit.genre(GRID)
def two_digits(puzzle: kit.Puzzle) -> kit.Model:
    """Each row holds just two different digits."""
    model = kit.Model(puzzle[GRID].board)
    digits = kit.Digits(model, puzzle[GRID])
    for row in range(1, model.board.rows + 1):
        model.add(kit.Different(f"row {row}", [digits[cell] for cell in model.board.row(row)], 2))
    return model
