from deducer.kit import (
    CODE,
    DIGIT_ADDONS,
    Board,
    Digits,
    GridField,
    Model,
    Number,
    Puzzle,
    Regions,
    add_code,
    genre,
    rows_and_columns,
)
from deducer.kit.regions import WALLS, NoRepeatInRegion, add_walls

SIZE = Number("size", 4, 9, required=True)
GRID = GridField(required=False, most=lambda board: board.rows, noun="digit")


def _size(puzzle: Puzzle) -> dict[str, str]:
    size = puzzle[SIZE]
    return {"NxN": f"{size}x{size}", "N": str(size)}


@genre(
    SIZE,
    WALLS,
    GRID,
    CODE,
    credit="A Sudoku variant in which the solver finds the regions.",
    takes=[DIGIT_ADDONS],
    blanks=_size,
)
def chaos_construction(puzzle: Puzzle) -> Model:
    """Fill the NxN grid so that every row and column holds 1 to N once each. Divide it into N connected regions of N
    cells, each of which holds every digit once. A wall lies between two regions.
    """
    size = puzzle[SIZE]
    model = Model(Board(size, size))
    digits, regions = Digits(model, puzzle[GRID]), Regions(model, size)
    model.add(*rows_and_columns(digits), NoRepeatInRegion(digits, regions))
    add_walls(model, regions, puzzle[WALLS])
    add_code(model, puzzle[CODE], digits.digit)
    return model
