"""A Sudoku as Penpa+ has it."""

from deducer.kit import cells_in
from deducer.kit.digits import BOX_SHAPES
from deducer.kit.links import PenpaGenre, Sketch


def _regions(sketch: Sketch) -> str | None:
    """Only where the borders make regions of the right size that are not the usual boxes."""
    size, areas = sketch.board.rows, sketch.areas()
    if any(area.bit_count() != size for area in areas):
        return None
    spans = {(len({cell.row for cell in cells}), len({cell.col for cell in cells})) for cells in map(cells_in, areas)}
    return None if spans == {BOX_SHAPES.get(size)} else sketch.rooms()


PENPA = PenpaGenre("sudoku", tags=("classic", "irregular"), harmless_tags=("latin",), keys={"regions": _regions})
