"""Parts of the board, as a person points to them."""

from deducer.basics.bits import mask_of
from deducer.basics.board import Board, Cells, cells_in

_SHARE_INSIDE = 0.8
"""Of some cells, that a part of the board must hold to stand for them."""


class Part:
    def __init__(self, name: str, board: Board, rows: range, cols: range) -> None:
        self.name = name
        self.cells = mask_of(cell for cell in board.cells if cell.row in rows and cell.col in cols)

    def __str__(self) -> str:
        return self.name


def part_with(cells: Cells, board: Board) -> Part | None:
    """The smallest that holds nearly all of some cells. None if they lie all over the board."""
    cells &= board.all
    holding = (part for part in _parts(cells, board) if _holds(part, cells))
    return min(holding, key=lambda part: part.cells.bit_count(), default=None) if cells else None


def _holds(part: Part, cells: Cells) -> bool:
    return (part.cells & cells).bit_count() >= _SHARE_INSIDE * cells.bit_count()


def _parts(cells: Cells, board: Board) -> list[Part]:
    every_row, every_col = range(1, board.rows + 1), range(1, board.cols + 1)
    down, across = _halves(board.rows, "top", "bottom"), _halves(board.cols, "left", "right")
    parts = [Part(f"the {high} {wide}", board, down[high], across[wide]) for high in down for wide in across]
    parts += [Part(f"the {high} half", board, rows, every_col) for high, rows in down.items()]
    parts += [Part(f"the {wide} half", board, every_row, cols) for wide, cols in across.items()]
    parts.append(Part("the middle", board, _middle(board.rows), _middle(board.cols)))
    members = cells_in(cells)
    if len({cell.row for cell in members}) == 1 < len(members):
        parts.append(Part(f"row {members[0].row}", board, range(members[0].row, members[0].row + 1), every_col))
    if len({cell.col for cell in members}) == 1 < len(members):
        parts.append(Part(f"column {members[0].col}", board, every_row, range(members[0].col, members[0].col + 1)))
    return parts


def _halves(size: int, near: str, far: str) -> dict[str, range]:
    """A middle line is in both."""
    return {near: range(1, (size + 1) // 2 + 1), far: range(size // 2 + 1, size + 1)}


def _middle(size: int) -> range:
    margin = size // 4
    return range(margin + 1, size - margin + 1)
