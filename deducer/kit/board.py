"""Cells, sets of cells, and the edges between them."""

from deducer.basics.board import CELLS, DIAGONALS, DIRECTIONS, cell_at, cell_named, components, first_cell, flood, shift
from deducer.basics.edges import Edges

__all__ = [
    "CELLS",
    "DIAGONALS",
    "DIRECTIONS",
    "Edges",
    "cell_at",
    "cell_named",
    "components",
    "first_cell",
    "flood",
    "shift",
]
