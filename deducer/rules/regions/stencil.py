"""Trying a shape at every place on the board at once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deducer.basics.bits import mask_of, span, union
from deducer.basics.board import DOWN, Cells, cell_at


class Stencil(NamedTuple):
    """A shape at row 0 and column 0. A place for it is named by the cell at its top left corner."""

    cells: Cells
    sweeps: Sequence[Sequence[int]]
    """Each of its cells is one offset of each sweep from the corner, so a rectangle needs only a row and a column."""

    @staticmethod
    def of_spots(spots: Iterable[tuple[int, int]]) -> "Stencil":
        offsets = [cell_at(*spot) for spot in spots]
        return Stencil(mask_of(offsets), [offsets])

    @staticmethod
    def rectangle(rows: int, cols: int) -> "Stencil":
        downward = range(0, rows * DOWN, DOWN)
        return Stencil(union(span(0, cols - 1) << offset for offset in downward), [range(cols), downward])

    def covering(self, marked: Cells) -> tuple[Cells, Cells]:
        """The places where it covers some of these cells, and those where it covers several."""
        some, several = marked, 0
        for sweep in self.sweeps:
            some_before, several_before = some, several
            some = several = 0
            for offset in sweep:
                met = some_before >> offset
                several |= (several_before >> offset) | (some & met)
                some |= met
        return some, several
