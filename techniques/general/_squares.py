"""A genre for a worked example, since no bundled one adds up more than digits."""

from deducer import kit

GRID = kit.GridField()


@kit.genre(GRID)
def squares(puzzle: kit.Puzzle) -> kit.Model:
    """No digit repeats in a row or column. The squares of the first two digits make one more than the area."""
    model = kit.Model(puzzle[GRID].board)
    digits = kit.Digits(model, puzzle[GRID])
    terms = [kit.Worth(lambda digit: digit * digit, digits[cell]) for cell in model.board.cells[:2]]
    model.add(*kit.rows_and_columns(digits), kit.Sum("the pair of squares", terms, len(model.board.cells) + 1))
    return model
