from deducer import kit

GRID = kit.GridField()


def value(digit, kind):
    return 2 * digit if kind == "shaded" else digit


@kit.genre(GRID, kit.CAGES)
def doublers(puzzle):
    """Sudoku rules apply. Each row, column and box has one doubler, which counts twice in the sum of its cage."""
    model = kit.Model(puzzle[GRID].board)
    digits = kit.Digits(model, puzzle[GRID])
    doubled = kit.Shading(model, shaded="a doubler", unshaded="plain")
    for house in (*kit.rows_and_columns(digits), *kit.boxes(digits)):
        model.add(house, kit.Count(house.name, doubled.shaded.at(house.cells), 1))
    for name, (cells, total) in kit.CAGES.named(puzzle[kit.CAGES]).items():
        terms = [kit.Worth(value, digits[cell], doubled[cell]) for cell in cells]
        model.add(kit.Sum(f"the cage at {cells[0]}", terms, total, source=name))
    return model
