"""The regions of a board in Interactive Sudoku Solver, where boxes, jigsaw pieces and chaos may all hold at once."""

import re
from collections import defaultdict
from itertools import product

from deducer.kit import DOWN, LEFT, RIGHT, UP, Board, Cell, Grid, PuzzleError, cell_names
from deducer.kit.board import cell_at
from deducer.kit.digits import BOX_SHAPES
from deducer.kit.fields import expected

from ..fpuzzles_rules import Entry

Region = tuple[Cell, ...]


class Layout:
    def __init__(self, size: int, *, has_boxes: bool, is_chaos: bool) -> None:
        self.size, self.board, self.is_chaos = size, Board(size, size), is_chaos
        self.usual_boxes = self._blocks(gap=0)
        self.windows = self._blocks(gap=1)
        self.boxes = self.usual_boxes if has_boxes else []
        self.pieces: list[Region] = []

    def _blocks(self, gap: int) -> list[Region]:
        """Blocks of a box's shape, with a gap round each. A prime side has none."""
        if self.size not in BOX_SHAPES:
            return []
        high, wide = BOX_SHAPES[self.size]
        tops = range(1 + gap, self.size + 2 - gap - high, high + gap)
        lefts = range(1 + gap, self.size + 2 - gap - wide, wide + gap)
        return [
            tuple(cell_at(top + down, left + across) for down, across in product(range(high), range(wide)))
            for top, left in product(tops, lefts)
        ]

    def ends(self, line: str = "", *clues: str) -> list[tuple[str, int, Cell, str]]:
        """The side, the place along it, the cell outside and the text of the clues at the two ends of a line."""
        if not re.fullmatch("[RC][1-9][0-9]?", line) or int(line[1:]) > self.size or len(clues) > 2:
            raise expected("a row or column and up to two clues", line)
        n, far = int(line[1:]), self.size + 1
        ends = {"R": {"left": (n, 0), "right": (n, far)}, "C": {"top": (0, n), "bottom": (far, n)}}[line[0]]
        return [(side, n, cell_at(*at), clue) for (side, at), clue in zip(ends.items(), clues, strict=False) if clue]

    def diagonal_from(self, cell: Cell) -> tuple[str, int]:
        """The name and the step of a little killer. They run anticlockwise from the left, each from its first cell."""
        last = self.size
        for is_start, direction, way in (
            (cell.col == 1 and cell.row < last, "down-right", DOWN + RIGHT),
            (cell.col == last and 1 < cell.row < last, "up-left", UP + LEFT),
            (cell.row == 1, "down-left", DOWN + LEFT),
            (cell.row == last, "up-right", UP + RIGHT),
        ):
            if is_start:
                return direction, way
        raise PuzzleError(f"{cell} is not at the edge")

    def add_jigsaw(self, labels: str) -> None:
        if len(labels) != self.size**2:
            raise expected(f"a label for each of {self.size**2} cells", labels)
        members = defaultdict(list)
        for cell, label in zip(self.board.cells, labels, strict=True):
            members[label].append(cell)
        # A label that has not a whole region's cells marks those that are in none.
        pieces = [tuple(cells) for cells in members.values() if len(cells) == self.size]
        if self.pieces and pieces != self.pieces:
            raise PuzzleError("there are two sets of pieces")
        self.pieces = pieces

    @property
    def outlined(self) -> list[Region]:
        """Those whose borders cut a region sum line."""
        return self.boxes or self.pieces

    @property
    def extra_regions(self) -> list[str]:
        """Those that hold beside the genre's own regions."""
        own = [] if self.is_chaos else self.outlined
        return [cell_names(region) for region in dict.fromkeys(self.boxes + self.pieces) if region not in own]

    @property
    def keys(self) -> Entry:
        if self.is_chaos:
            return {"genre": "chaos-construction", "size": self.size}
        if self.boxes:
            return {"genre": "sudoku"}
        numbers = {cell: number for number, piece in enumerate(self.pieces, 1) for cell in piece}
        rows = {cell: cell.row for cell in self.board.cells}  # as regions, they add nothing
        return {"genre": "sudoku", "regions": str(Grid.of(self.size, self.size, (numbers or rows).get))}
