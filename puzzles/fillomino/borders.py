"""Borders that are drawn in advance."""

from collections.abc import Iterator

from deducer.kit import Board, Cell, Items, Json, PuzzleError, cell_list, cell_names
from deducer.kit.drawing import Edge, Shape

Border = tuple[Cell, Cell]


def _border(raw: Json) -> Border:
    cells = cell_list(raw)
    if len(cells) != 2 or cells[0].distance(cells[1]) != 1:
        raise PuzzleError(f"expected two cells that share an edge, found {cell_names(cells):.40}")
    return min(cells), max(cells)


class _Borders(Items[Border]):
    def draw(self, value: tuple[Border, ...], board: Board) -> Iterator[Shape]:
        return (Edge(*border) for border in value)


BORDERS = _Borders(
    "borders",
    _border,
    cell_names,
    name=lambda border: f"border {cell_names(border)}",
    at=lambda place, model: (),  # they are rare, so none is suggested
)
