from deducer import kit


@kit.genre(base="nurikabe")
def one_pool(puzzle, model):
    """Exactly one 2x2 block is all sea: the pool."""
    model.add(kit.Except(kit.NoSquare, "pool"))
