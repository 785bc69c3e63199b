from deducer import kit

SUMS = kit.Sums()


@kit.genre(SUMS, credit="Named by Nikoli, after Dell's Cross Sums.")
def kakuro(puzzle: kit.Puzzle) -> kit.Model:
    """Fill the white cells with digits from 1 to 9. No digit repeats in an unbroken run across or down. A number below
    a diagonal is the sum of the run under it, and one above is the sum of the run to its right.
    """
    grid = puzzle[SUMS]
    model = kit.Model(SUMS.white(grid))
    digits = kit.Digits(model, values=range(1, 10))
    for name, cells, total, source in SUMS.runs(grid):
        model.add(kit.distinct_run(name, digits, cells, total, source=source))
    return model
