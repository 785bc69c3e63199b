from deducer.kit import CODE, DIGIT_ADDONS, Digits, Model, Puzzle, PuzzleError, add_code, boxes, genre, rows_and_columns
from deducer.kit.digits import BOX_SHAPES
from deducer.kit.words import listed

from ..variants.houses import REGIONS
from .digit_range import DIGITS, GRID

IRREGULAR_SIZES = range(3, 17)


@genre(
    DIGITS, GRID, CODE, credit="First published as Number Place, 1979; credited to Howard Garns.", takes=[DIGIT_ADDONS]
)
def sudoku(puzzle: Puzzle) -> Model:
    """Fill the grid so that every row, column and box holds each digit once."""
    rows, cols = puzzle[GRID].shape
    irregular = bool(puzzle[REGIONS])
    if rows != cols or rows not in (IRREGULAR_SIZES if irregular else BOX_SHAPES):
        sides = f"{IRREGULAR_SIZES[0]} to {IRREGULAR_SIZES[-1]}" if irregular else listed(BOX_SHAPES, "or")
        advice = ", or else a grid of 'regions'" if rows == cols and rows in IRREGULAR_SIZES else ""
        raise PuzzleError(f"it is {rows}x{cols}; expected a square of side {sides}{advice}", key="grid")
    model = Model(puzzle[GRID].board)
    digits = Digits(model, puzzle[GRID], values=DIGITS.for_side(puzzle[DIGITS], rows))
    model.add(*([] if irregular else boxes(digits)), *rows_and_columns(digits))
    add_code(model, puzzle[CODE], digits.digit)
    return model
