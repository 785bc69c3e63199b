"""Boards whose cells hold digits."""

from collections.abc import Iterable, Iterator

from deducer.basics.bits import mask_of
from deducer.basics.board import Cell
from deducer.basics.words import numbers
from deducer.errors import PuzzleError
from deducer.fields.base import whole_number
from deducer.fields.grid import Grid
from deducer.fields.rows import as_rows, filled_cells
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Layer
from deducer.shapes import Label, Pencil, Shape

DIGIT_ADDONS = "digits"
"""The kind of add-on that fits any genre with a layer of digits."""
_HIGHEST = 99
HIGHEST_IN_SETS = 16
"""The sets of digits up to this are few enough to keep a bit for each."""


class Digits(Layer):
    """One of the `values` in every cell: by default, from 1 to the length of the board's longer side.

    A second layer of digits on one board needs a `name` of its own.
    """

    def __init__(
        self, model: Model, givens: Grid | None = None, *, values: Iterable[int] | None = None, name: str = "digit"
    ) -> None:
        board = model.board
        self.key = f"{name}s"
        if values is None:
            values = range(1, max(board.rows, board.cols) + 1)
        self.values = sorted(set(values))
        if not self.values or not 0 <= self.values[0] <= self.values[-1] <= _HIGHEST:
            raise PuzzleError(f"expected some digits from 0 to {_HIGHEST}, found {self.values!r:.40}")
        self.size = len(self.values)
        self.low, self.high = self.values[0], self.values[-1]
        self.is_plain = self.low == 1 and self.high == self.size
        """They run from 1 to `size`, so each can stand for a place in a line."""
        self.is_run = self.is_plain or (self.high - self.low < self.size and self.high <= HIGHEST_IN_SETS)
        """They are consecutive, as the rules and techniques of the Sudoku variants take for granted."""
        self.is_first = not any(isinstance(layer, Digits) for layer in model.layers)
        """The techniques that span houses, those of cages among them, read only the first layer."""
        self.odd = mask_of(digit for digit in self.values if digit % 2)
        super().__init__(model, name, self.values, announced=True)
        if givens and givens.shape != (board.rows, board.cols):
            raise PuzzleError("it is {}x{}; expected {}x{}".format(*givens.shape, board.rows, board.cols), key="grid")
        self.givens = givens.numbers() if givens else {}
        for cell, digit in self.givens.items():
            if digit not in self.values:
                wanted = f"from {self.low} to {self.high}" if self.is_run else f"of {numbers(self.full)}"
                raise PuzzleError(f"{cell}: expected a digit {wanted}, found {digit}", key="grid", row=cell.row)
            model.give(self[cell].is_(digit))
        model.answers.append(self)

    def shade(self, digit: int) -> Shade:
        return Shade(self, digit)

    def digit(self, state: State, cell: Cell) -> int:
        """In a cell that has one candidate left."""
        return state.value(self[cell])

    def write(self, state: State) -> Json:
        return as_rows(self.board, lambda cell: self.digit(state, cell))

    def read(self, value: Json) -> Iterator[Fact]:
        for cell, entry in filled_cells(self.board, value):
            yield self[cell].is_(whole_number(entry, self.low, self.high, f"{cell} to be a digit"))

    def draw(self, state: State) -> Iterable[Shape]:
        for cell in self.board.cells:
            if cell in self.givens:
                yield Label(cell, str(self.givens[cell]))
            elif state.is_placed(self[cell]) and state[self[cell]]:
                yield Label(cell, str(self.digit(state, cell)), "entry")
            else:
                yield Pencil(cell, tuple(state.candidates(self[cell])), max(self.high, self.size))


def check_square(model: Model, key: str) -> None:
    digits = next((layer for layer in model.layers if isinstance(layer, Digits)), None)
    if not (digits and digits.is_run and model.board.rows == model.board.cols == digits.size):
        raise PuzzleError(f"{key} needs a square board with as many consecutive digits as its side", key=key)
