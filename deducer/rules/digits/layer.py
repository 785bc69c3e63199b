"""Boards whose cells hold digits."""

from collections.abc import Iterable, Iterator

from deducer.basics.board import Cell
from deducer.errors import PuzzleError
from deducer.fields.base import whole_number
from deducer.fields.grid import Grid
from deducer.fields.rows import as_rows, filled_cells
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Layer
from deducer.shapes import Label, Pencil, Shape

DIGIT_ADDONS = "digits"
"""The kind of add-on that fits any genre with a layer of digits."""


class Digits(Layer):
    """A digit from 1 to `size` in every cell of a square board."""

    key = "digits"

    def __init__(self, model: Model, givens: Grid | None = None) -> None:
        self.size = size = model.board.rows
        self.values = range(1, size + 1)
        super().__init__(model, "digit", self.values, announced=True)
        if givens and givens.shape != (size, size):
            raise PuzzleError(f"it is {givens.shape[0]}x{givens.shape[1]}; expected {size}x{size}", key="grid")
        self.givens = givens.numbers() if givens else {}
        for cell, digit in self.givens.items():
            if digit > size:
                raise PuzzleError(f"{cell}: expected a digit from 1 to {size}, found {digit}", key="grid", row=cell.row)
            model.give(self[cell].is_(digit))
        model.answers.append(self)

    def digit(self, state: State, cell: Cell) -> int:
        """In a cell that has one candidate left."""
        return state.value(self[cell])

    def write(self, state: State) -> Json:
        return as_rows(self.board, lambda cell: self.digit(state, cell))

    def read(self, value: Json) -> Iterator[Fact]:
        for cell, entry in filled_cells(self.board, value):
            yield self[cell].is_(whole_number(entry, 1, self.size, f"{cell} to be a digit"))

    def draw(self, state: State) -> Iterable[Shape]:
        for cell in self.board.cells:
            if cell in self.givens:
                yield Label(cell, str(self.givens[cell]))
            elif state.is_placed(self[cell]) and state[self[cell]]:
                yield Label(cell, str(self.digit(state, cell)), "entry")
            else:
                yield Pencil(cell, tuple(state.candidates(self[cell])), self.size)
