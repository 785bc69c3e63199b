"""Keys that most genres have: numbers, pearls and rooms."""

from collections.abc import Iterator, Sequence

from deducer.basics.board import DOWN, RIGHT, Board
from deducer.errors import PuzzleError
from deducer.fields.grid import Grid, GridField
from deducer.shapes import Edge, Shape, Token

NUMBERS = GridField(symbols="?")
"""Numbers from 1, and `?`."""
COUNTS = GridField(least=0, symbols="?")
"""Numbers from 0, and `?`."""


class Pearls(GridField):
    """`B` and `W`, drawn as black and white circles."""

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell, token in value.filled():
            yield Token((cell,), size=0.7, fill="black" if token == "B" else "white", mark=str(token), meaning="given")


PEARLS = Pearls(least=None, symbols="BW", clue_symbols="BW")


class Rooms(GridField):
    """A label in each cell. Cells of one label that are connected make a room."""

    def __init__(self, key: str = "rooms") -> None:
        super().__init__(key, words=True)

    def _grid(self, rows: Sequence[Sequence[str]]) -> Grid:
        grid = super()._grid(rows)
        if bare := [cell for cell in grid.board.cells if grid[cell] is None]:
            raise PuzzleError(f"{bare[0]} is in no room; give every cell its room's label", row=bare[0].row)
        return grid

    def check(self, value: Grid, board: Board) -> None:
        if value.shape != (board.rows, board.cols):
            raise PuzzleError(
                "it is {}x{}; expected {}x{}, like the grid".format(*value.shape, board.rows, board.cols), key=self.key
            )

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell in board.cells:
            for other in (cell.step(RIGHT), cell.step(DOWN)):
                if other in board and value[cell] != value[other]:
                    yield Edge(cell, other)


ROOMS = Rooms()
