"""Cells, sets of cells, and the board that they lie on.

Every board uses the same numbering, so a set of cells is one int and a flood is a few shifts.
Rows and columns count from 1; row and column 0, and those just past the board, hold outside clues.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import frozen

from deducer.basics.bits import bits, lowest, mask_of
from deducer.errors import PuzzleError

MAX_SIDE = 50
STRIDE = MAX_SIDE + 2
UP, DOWN, LEFT, RIGHT = DIRECTIONS = (-STRIDE, STRIDE, -1, 1)
DIAGONALS = (UP + LEFT, UP + RIGHT, DOWN + LEFT, DOWN + RIGHT)

Cells = int
"""A set of cells: the union of their `bit`s."""


class Cell(int):
    """A cell. It prints as `r1c2`, sorts in reading order, and is its own bit number."""

    row: int
    col: int
    bit: Cells

    def __repr__(self) -> str:
        return f"r{self.row}c{self.col}"

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return cell_at, (self.row, self.col)

    def step(self, direction: int) -> "Cell":
        return CELLS[self + direction]

    def distance(self, other: "Cell") -> int:
        return abs(self.row - other.row) + abs(self.col - other.col)


def _make_cell(number: int) -> Cell:
    cell = Cell(number)
    cell.row, cell.col = divmod(number, STRIDE)
    cell.bit = 1 << number
    return cell


CELLS = tuple(map(_make_cell, range(STRIDE * STRIDE)))


def cell_at(row: int, col: int) -> Cell:
    return CELLS[row * STRIDE + col]


def cell_named(name: object) -> Cell:
    match = re.fullmatch(r"r([0-9]{1,2})c([0-9]{1,2})", name.strip().lower()) if isinstance(name, str) else None
    if not match or max(int(match[1]), int(match[2])) >= STRIDE:
        raise PuzzleError(f"expected a cell name such as r1c2, found {name!r:.40}")
    return cell_at(int(match[1]), int(match[2]))


def cells_in(cells: Cells) -> list[Cell]:
    return [CELLS[number] for number in bits(cells)]


def first_cell(cells: Cells) -> Cell:
    return CELLS[lowest(cells)]


def shift(cells: Cells, direction: int) -> Cells:
    return cells << direction if direction > 0 else cells >> -direction


def beside(cells: Cells) -> Cells:
    """The other cells that touch these. Some may be off the board."""
    return (cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE) & ~cells


def around(cells: Cells) -> Cells:
    """The other cells that touch these, diagonals included. Some may be off the board."""
    wide = cells | cells << 1 | cells >> 1
    return (wide | wide << STRIDE | wide >> STRIDE) & ~cells


def flood(start: Cells, through: Cells) -> Cells:
    """`start`, and all that it connects to by way of `through`."""
    unreached = through & ~start
    front = start
    while front:
        front = (front << 1 | front >> 1 | front << STRIDE | front >> STRIDE) & unreached
        unreached ^= front
    return start | (through ^ unreached)


def connects(start: Cells, goals: Cells, through: Cells) -> bool:
    """Whether a flood reaches all the goals. It stops as soon as it has."""
    unreached = through & ~start
    front = start
    while front and goals & unreached:
        front = (front << 1 | front >> 1 | front << STRIDE | front >> STRIDE) & unreached
        unreached ^= front
    return not goals & unreached


def components(cells: Cells) -> Iterator[Cells]:
    while cells:
        part = flood(cells & -cells, cells)
        yield part
        cells ^= part


def pinches(cells: Cells) -> Cells:
    """Those of the cells whose removal could split them: round each, the others form two arcs or more."""
    ring = [shift(cells, -way) for way in (UP, UP + RIGHT, RIGHT, DOWN + RIGHT, DOWN, DOWN + LEFT, LEFT, UP + LEFT)]
    once = twice = 0
    for side in range(0, 8, 2):
        arc_ends = ring[side] & ~(ring[side + 1] & ring[(side + 2) % 8])
        twice |= once & arc_ends
        once |= arc_ends
    return cells & twice


def blocks(cells: Cells) -> list[Cells]:
    """Each 2x2 block that lies within some cells."""
    block = mask_of((0, RIGHT, DOWN, DOWN + RIGHT))
    top_lefts = cells & (cells >> RIGHT) & (cells >> DOWN) & (cells >> (DOWN + RIGHT))
    return [block << top_left for top_left in bits(top_lefts)]


@frozen(slots=False)
class Board:
    """A rectangle, less the cells in `outside`."""

    rows: int
    cols: int
    outside: Cells = 0

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        rectangle = (cell_at(row, col) for row in range(1, self.rows + 1) for col in range(1, self.cols + 1))
        return tuple(cell for cell in rectangle if not cell.bit & self.outside)

    @cached_property
    def all(self) -> Cells:
        return mask_of(self.cells)

    @cached_property
    def border(self) -> Cells:
        """The cells that touch the outside."""
        return beside(beside(self.all)) & self.all

    def __contains__(self, cell: int) -> bool:
        return cell >= 0 and bool(self.all >> cell & 1)

    def cell(self, name: object) -> Cell:
        cell = cell_named(name)
        if cell not in self:
            raise PuzzleError(f"{cell} is not on the {self.rows}x{self.cols} board")
        return cell

    def row(self, row: int) -> tuple[Cell, ...]:
        return self._only(cell_at(row, col) for col in range(1, self.cols + 1))

    def column(self, col: int) -> tuple[Cell, ...]:
        return self._only(cell_at(row, col) for row in range(1, self.rows + 1))

    def line(self, name: object) -> tuple[Cell, ...]:
        """The cells of a line named like `r2` or `c5`."""
        match = re.fullmatch(r"([rc])([0-9]{1,3})", name.strip().lower()) if isinstance(name, str) else None
        if not match:
            raise PuzzleError(f"expected a line such as r2 or c5, found {name!r:.40}")
        is_row, number = match[1] == "r", int(match[2])
        if not 1 <= number <= (self.rows if is_row else self.cols):
            raise PuzzleError(f"line {match[0]} is not on the {self.rows}x{self.cols} board")
        return self.row(number) if is_row else self.column(number)

    @property
    def lines(self) -> dict[str, tuple[Cell, ...]]:
        """Each row and then each column, by name."""
        rows = {f"row {row}": self.row(row) for row in range(1, self.rows + 1)}
        return rows | {f"column {col}": self.column(col) for col in range(1, self.cols + 1)}

    @cached_property
    def rim(self) -> list[Cell]:
        """The border of a whole rectangle, clockwise."""
        sides = self.row(1), self.column(self.cols), self.row(self.rows)[::-1], self.column(1)[::-1]
        return [cell for side in sides for cell in side[:-1]]

    def ring(self, cell: Cell) -> tuple[Cell | None, ...]:
        """The eight places round a cell, clockwise from the top left. One off the board is None."""
        ways = (UP + LEFT, UP, UP + RIGHT, RIGHT, DOWN + RIGHT, DOWN, DOWN + LEFT, LEFT)
        return tuple(cell.step(way) if cell + way in self else None for way in ways)

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        return self._only(cell.step(direction) for direction in (UP, LEFT, RIGHT, DOWN))

    def ray(self, cell: Cell, direction: int, most: int = MAX_SIDE) -> tuple[Cell, ...]:
        """The cells beyond `cell`, nearest first, as far as the board goes."""
        cells: list[Cell] = []
        while len(cells) < most and cell + direction in self:
            cell = cell.step(direction)
            cells.append(cell)
        return tuple(cells)

    def _only(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if cell in self)
