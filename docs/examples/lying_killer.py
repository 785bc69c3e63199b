from deducer import kit

GRID = kit.GridField()


@kit.genre(GRID, kit.CAGES)
def lying_killer(puzzle):
    """Sudoku rules apply, and no digit repeats in a cage. Every cage adds up to its number, but for one."""
    model = kit.Model(puzzle[GRID].board)
    digits = kit.Digits(model, puzzle[GRID])
    model.add(*kit.rows_and_columns(digits), *kit.boxes(digits))
    sums = []
    for name, (cells, total) in kit.CAGES.named(puzzle[kit.CAGES]).items():
        model.add(kit.NoRepeat(digits, cells, f"the cage at {cells[0]}"))
        sums.append(kit.Sum(f"the cage at {cells[0]}", [digits[cell] for cell in cells], total, source=name))
    model.add(kit.Liars(sums))
    return model
