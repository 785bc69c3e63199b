"""The symmetries that a generated puzzle's clues may have."""

from collections.abc import Callable

from attrs import frozen

from deducer.basics.board import Cell, cell_at
from deducer.errors import unknown

_MOVES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, col, side: (row, col),
    "rotational": lambda row, col, side: (side + 1 - row, side + 1 - col),
    "quarter": lambda row, col, side: (col, side + 1 - row),
    "mirror": lambda row, col, side: (row, side + 1 - col),
    "diagonal": lambda row, col, side: (col, row),
}
SYMMETRIES = tuple(_MOVES)


@frozen
class Symmetry:
    name: str

    def __attrs_post_init__(self) -> None:
        if self.name not in _MOVES:
            raise unknown("symmetry", str(self.name), _MOVES)

    def __bool__(self) -> bool:
        return self.name != "none"

    def image(self, cell: Cell, side: int) -> Cell:
        """On a square board of this side. A cell just outside the board stays outside."""
        return cell_at(*_MOVES[self.name](cell.row, cell.col, side))

    def orbit(self, cell: Cell, side: int) -> tuple[Cell, ...]:
        """The cell and all its images, in reading order."""
        cells = [cell]
        while (image := self.image(cells[-1], side)) != cell:
            cells.append(image)
        return tuple(sorted(cells))
