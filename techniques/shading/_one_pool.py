"""A genre for the worked example of an exception, which no bundled genre has."""

from deducer import kit


@kit.genre(kit.NUMBERS)
def one_pool(puzzle: kit.Puzzle) -> kit.Model:
    """Exactly one 2x2 block is all sea: the pool."""
    model = kit.Model(puzzle[kit.NUMBERS].board)
    sea = kit.Shading(model, shaded="sea", unshaded="land").shaded
    model.add(kit.NoSquare(sea), kit.Except(kit.NoSquare, "pool"))
    return model
