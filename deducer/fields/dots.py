"""Dots in cells, on their sides and on their corners."""

from collections.abc import Iterator

from deducer.basics.bits import mask_of
from deducer.basics.board import Board, Cell
from deducer.errors import PuzzleError
from deducer.fields.base import Items, cell_list, cell_names, expected
from deducer.fields.sketch import Sketch
from deducer.model.variables import Json
from deducer.shapes import Shape, Token

Dot = tuple[Cell, ...]
"""The one, two or four cells under it, in reading order."""


def _dot(raw: Json) -> Dot:
    cells = tuple(sorted(cell_list(raw)))
    rows, cols = {cell.row for cell in cells}, {cell.col for cell in cells}
    is_block = len(set(cells)) == len(cells) == len(rows) * len(cols)
    if not is_block or max(rows) - min(rows) > 1 or max(cols) - min(cols) > 1:
        raise expected("one cell, two that touch, or the four of a 2x2 block", raw)
    return cells


class Dots(Items[Dot]):
    """A list of dots, each named like `dot r1c2` by its first cell. No two lie on one cell."""

    def __init__(self, key: str = "dots") -> None:
        super().__init__(key, _dot, cell_names, lambda dot: f"dot {dot[0]}")
        self.edited_as("dot", "point")

    def read(self, raw: Json) -> tuple[Dot, ...]:
        """Their order means nothing."""
        return tuple(sorted(super().read(raw)))

    def with_clue(self, value: tuple[Dot, ...], name: str, clue: Json) -> tuple[Dot, ...] | None:
        dots = super().with_clue(value, name, clue)
        return dots and tuple(sorted(dots))

    def check(self, value: tuple[Dot, ...], board: Board) -> None:
        taken = 0
        for dot in value:
            for cell in dot:
                if cell not in board:
                    raise PuzzleError(f"{cell} is not on the {board.rows}x{board.cols} board", key=self.key)
                if cell.bit & taken:
                    raise PuzzleError(f"{cell} lies under two dots", key=self.key)
            taken |= mask_of(dot)

    def draw(self, value: tuple[Dot, ...], board: Board) -> Iterator[Shape]:
        return (Token(dot, size=0.3, fill="black", meaning="a dot") for dot in value)

    def from_sketch(self, sketch: Sketch) -> Json:
        """Black and white only make a picture."""
        dots = [cells for cells, fill in sketch.dots.items() if fill in ("black", "white")]
        circles = [cell for cell, fill in sketch.circles.items() if fill in ("black", "white")]
        for cells in dots:
            del sketch.dots[cells]
        for cell in circles:
            del sketch.circles[cell]
        return [*map(cell_names, dots), *map(str, circles)] or None
