from deducer import kit

GRID = kit.FullGrid()
_SETS = {2: "pair", 3: "trio"}


@kit.genre(GRID, credit="Published by Nikoli.")
def hitori(puzzle: kit.Puzzle) -> kit.Model:
    """Shade some cells so that no two touch and the unshaded cells are connected. No number is unshaded twice in a row
    or column.
    """
    numbers = puzzle[GRID].numbers()
    model = kit.Model(puzzle[GRID].board)
    shading = kit.Shading(model)
    model.add(kit.Apart(shading.shaded), kit.Connected(shading.unshaded))
    for name, line in model.board.lines.items():
        for number in sorted({numbers[cell] for cell in line if cell in numbers}):
            cells = [cell for cell in line if numbers.get(cell) == number]
            if len(cells) > 1:
                title = f"the {_SETS.get(len(cells), 'set')} of {number}s in {name}"
                model.add(kit.Count(title, shading.unshaded.at(cells), at_most=1))
    return model
