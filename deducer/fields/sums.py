"""The black cells of a Kakuro."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deducer.basics.board import DOWN, RIGHT, Board, Cell, cell_named
from deducer.errors import PuzzleError
from deducer.fields.base import Edit, Place, expected
from deducer.fields.grid import Grid, GridField, Token
from deducer.fields.pasted_grid import Rows
from deducer.fields.sketch import BOTTOM_LEFT, TOP_RIGHT, Sketch
from deducer.fields.tools import Brush
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.shapes import Shade, Shape, Split

_DIGITS = 9
_LARGEST = sum(range(_DIGITS + 1))


class SummedRun(NamedTuple):
    """An unbroken run of white cells, and its sum if the black cell before it gives one."""

    name: str
    cells: tuple[Cell, ...]
    total: int | None
    source: Cell


def sums_in(token: Token) -> tuple[str, str]:
    """Down and across. One that is not given is empty."""
    down, _, across = str(token).removeprefix("#").partition("/")
    return down, across


class Sums(GridField):
    """`#` is a black cell. `16/7` is one with a sum down and a sum across, of which either may be left out."""

    def __init__(self) -> None:
        pattern = "[1-9][0-9]?/([1-9][0-9]?)?|/[1-9][0-9]?"
        super().__init__(least=None, symbols="#", clue_symbols="", pattern=pattern, example="sums such as 16/7 or /7")
        self.noun = "sums"

    def typed(self, text: str, cell: Cell) -> Token:
        return super().typed(text.replace("\\", "/"), cell)

    def brushes(self, value: Grid) -> list[Brush]:
        return [("Black cell", "#", "black")]

    def first_value(self, board: Board) -> Grid:
        return Grid.of(board.rows, board.cols, lambda cell: "#" if 1 in (cell.row, cell.col) else None)

    def split(self, text: str) -> Rows:
        """The sums may be parted by a backslash, as they are drawn."""
        rows = super().split(text.replace("\\", "/"))
        return [["#" if cell == "/" else cell for cell in row] for row in rows]

    def white(self, grid: Grid) -> Board:
        board = Board(*grid.shape, outside=sum(cell.bit for cell in grid.cells()))
        if not board.cells:
            raise PuzzleError("it has no white cell", key=self.key)
        return board

    def runs(self, grid: Grid) -> Iterator[SummedRun]:
        white = self.white(grid)
        for cell, token in grid.filled():
            for way, total in zip((DOWN, RIGHT), sums_in(token), strict=True):
                if total and cell + way not in white:
                    raise PuzzleError(f"{cell}: no white cell follows its sum of {total}", key=self.key, row=cell.row)
        for first in white.cells:
            for side, (way, word) in enumerate(((DOWN, "down"), (RIGHT, "across"))):
                before = first.step(-way)
                if before not in white:
                    total = sums_in(grid[before])[side] if before in grid.board else ""
                    name = f"the {word} run from {first}"
                    run = SummedRun(name, white.ray(before, way), int(total) if total else None, before)
                    self._check(run)
                    yield run

    def _check(self, run: SummedRun) -> None:
        if len(run.cells) > _DIGITS:
            fault = f"has {len(run.cells)} cells, and there are only {_DIGITS} digits"
        elif run.total and run.total > _LARGEST:
            fault = f"has a sum of {run.total}, and all the digits add up to {_LARGEST}"
        else:
            return
        raise PuzzleError(f"{run.name} {fault}", key=self.key, row=run.cells[0].row)

    def with_clue(self, value: Grid, name: str, clue: Json) -> Grid | None:
        cleared = (value.with_token(cell, None) for cell in value.cells("#") if str(cell) == name)
        return super().with_clue(next(cleared, value), name, clue)

    def without_clue(self, value: Grid, name: str) -> Grid:
        return value.with_token(cell_named(name), "#")

    def could_hold(self, value: Grid, place: Place, model: Model) -> Iterable[Edit]:
        """One sum is changed, and the other stays."""
        cell = place[0]
        if len(place) > 1 or cell not in value.board or cell in model.board:
            return []
        down, across = sums_in(value[cell])
        totals = range(1, _LARGEST + 1)
        tokens = [f"{total}/{across}" for total in totals if cell + DOWN in model.board]
        tokens += [f"{down}/{total}" for total in totals if cell + RIGHT in model.board]
        return [(str(cell), token) for token in dict.fromkeys(tokens)]

    def draw(self, value: Grid, board: Board) -> Iterator[Shape]:
        for cell, token in value.filled():
            yield Shade(cell, "black", "#") if token == "#" else Split(cell, *sums_in(token))

    def from_sketch(self, sketch: Sketch) -> Json:
        tokens = dict.fromkeys(sketch.take_dark_cells() | sketch.holes, "#")
        for cell in sketch.diagonals:
            down, across = (sketch.corner_texts.pop((cell, corner), "") for corner in (BOTTOM_LEFT, TOP_RIGHT))
            tokens[cell] = f"{down}/{across}"
            if (down or across) and not self._matches(tokens[cell]):
                raise PuzzleError(f"{cell}: {expected(self.example, tokens[cell])}")
            if sketch.shades.get(cell) == "grey":
                del sketch.shades[cell]
        sketch.holes.clear()
        sketch.diagonals.clear()
        return sketch.rows(tokens)
