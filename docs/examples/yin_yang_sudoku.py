from deducer import kit

GRID = kit.GridField()
BLACK, WHITE, CIRCLES = (
    kit.Items(key, lambda name: kit.cell_list(name)[0], str, name=f"{key} {{}}".format)
    for key in ("black", "white", "circles")
)


@kit.genre(GRID, BLACK, WHITE, CIRCLES)
def yin_yang_sudoku(puzzle):
    """Sudoku rules apply. Make each cell black or white, so that each colour is connected and no 2x2 block is of one
    colour. A digit in a circle counts the black cells among its eight neighbours.
    """
    model = kit.Model(puzzle[GRID].board)
    digits = kit.Digits(model, puzzle[GRID])
    colours = kit.Shading(model, shaded="black", unshaded="white")
    model.add(*kit.rows_and_columns(digits), *kit.boxes(digits))
    for colour, given in ((colours.shaded, BLACK), (colours.unshaded, WHITE)):
        model.add(kit.Connected(colour), kit.NoSquare(colour))
        model.give(*colour.at(puzzle[given]))
    for name, cell in CIRCLES.named(puzzle[CIRCLES]).items():
        black = colours.shaded.at(kit.around(cell.bit))
        model.add(kit.Count(f"the circle at {cell}", black, digits[cell], source=name))
        model.mark(kit.Token((cell,), meaning="counts the black cells round it"))
    return model
