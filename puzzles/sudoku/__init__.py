from deducer.errors import PuzzleError
from deducer.fields import CODE, add_code
from deducer.genre import genre
from deducer.grid import GridField
from deducer.model import Model
from deducer.puzzle import Puzzle
from deducer.rules.digits import DIGIT_ADDONS, Digits
from deducer.rules.houses import BOX_SHAPES, boxes, rows_and_columns
from deducer.words import listed

GRID = GridField()


@genre(GRID, CODE, credit="First published as Number Place, 1979; credited to Howard Garns.", takes=[DIGIT_ADDONS])
def sudoku(puzzle: Puzzle) -> Model:
    """Fill the grid so that every row, column and box holds each digit once."""
    rows, cols = puzzle[GRID].shape
    if rows != cols or rows not in BOX_SHAPES:
        raise PuzzleError(f"it is {rows}x{cols}; expected a square of side {listed(BOX_SHAPES, 'or')}", key="grid")
    model = Model(puzzle[GRID].board)
    digits = Digits(model, puzzle[GRID])
    model.add(*boxes(digits), *rows_and_columns(digits))
    add_code(model, puzzle[CODE], digits.digit)
    return model
