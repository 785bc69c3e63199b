"""What the keys of a solution share: a value for each cell, as rows."""

from collections.abc import Callable, Iterator

from deducer.basics.board import Board, Cell, cell_at
from deducer.errors import PuzzleError
from deducer.model.variables import Json


def as_rows(board: Board, value: Callable[[Cell], Json]) -> list[list[Json]]:
    """A cell that is outside the board is None."""
    rows = ([cell_at(row, col) for col in range(1, board.cols + 1)] for row in range(1, board.rows + 1))
    return [[value(cell) if cell in board else None for cell in row] for row in rows]


def filled_cells(board: Board, rows: Json) -> Iterator[tuple[Cell, Json]]:
    """The entries of some rows that are on the board and are not None."""
    shaped = isinstance(rows, list | tuple) and len(rows) == board.rows
    if not shaped or any(not isinstance(row, list | tuple) or len(row) != board.cols for row in rows):
        raise PuzzleError(f"expected {board.rows} rows of {board.cols} cells")
    for cell in board.cells:
        entry = rows[cell.row - 1][cell.col - 1]
        if entry is not None:
            yield cell, entry
