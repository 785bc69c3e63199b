"""A board as text."""

from deducer.board import cell_at
from deducer.shapes import Label, Shade
from deducer.state import State


def board_text(state: State) -> str:
    shapes = list(state.model.draw(state))
    texts = {shape.cell: shape.mark for shape in shapes if isinstance(shape, Shade)}
    texts |= {shape.cell: shape.text for shape in shapes if isinstance(shape, Label)}
    board = state.model.board
    rows = (
        " ".join(f"{texts.get(cell_at(row, col)) or '_':>2}" for col in range(1, board.cols + 1))
        for row in range(1, board.rows + 1)
    )
    return "\n".join(rows)
