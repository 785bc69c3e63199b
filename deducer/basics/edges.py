"""Sets of edges between cells, and floods that cross only those."""

from collections.abc import Iterator
from typing import NamedTuple

from deducer.basics.bits import bits
from deducer.basics.board import DOWN, RIGHT, Cells


class Edges(NamedTuple):
    """A set of edges that can be crossed, as the cells that have one on their right and those that have one below."""

    right: Cells
    down: Cells

    @staticmethod
    def within(cells: Cells) -> "Edges":
        """Every edge between two of these cells."""
        return Edges(cells & (cells >> RIGHT), cells & (cells >> DOWN))

    def beside(self, cells: Cells) -> Cells:
        """One step from any of these, which may be onto another of them."""
        right, down = self
        sideways = ((cells & right) << RIGHT) | ((cells >> RIGHT) & right)
        upright = ((cells & down) << DOWN) | ((cells >> DOWN) & down)
        return sideways | upright

    def flood(self, start: Cells, through: Cells) -> Cells:
        """`start`, and all that it connects to by way of `through`."""
        reached = front = start
        while front:
            front = self.beside(front) & through & ~reached
            reached |= front
        return reached

    def spread(self, start: Cells, through: Cells, steps: int) -> Cells:
        """A flood that stops after so many steps."""
        reached = front = start
        while front and steps > 0:
            front = self.beside(front) & through & ~reached
            reached |= front
            steps -= 1
        return reached

    def areas(self, cells: Cells) -> Iterator[Cells]:
        """The connected parts of some cells."""
        while cells:
            area = self.flood(cells & -cells, cells)
            yield area
            cells ^= area

    def between(self, cells: Cells, others: Cells) -> "Edges":
        """Its edges that have one end in each set."""
        right = (cells & (others >> RIGHT)) | (others & (cells >> RIGHT))
        down = (cells & (others >> DOWN)) | (others & (cells >> DOWN))
        return Edges(self.right & right, self.down & down)

    def less(self, other: "Edges") -> "Edges":
        return Edges(self.right & ~other.right, self.down & ~other.down)

    def pairs(self) -> list[Cells]:
        """Each edge, as its two cells."""
        side_by_side, one_above_other = 1 | 1 << RIGHT, 1 | 1 << DOWN
        rightward = [side_by_side << cell for cell in bits(self.right)]
        downward = [one_above_other << cell for cell in bits(self.down)]
        return rightward + downward
