"""Reading and writing the keys of a puzzle file."""

from deducer.fields.base import Edit, Field, Place, code_cells, expected, table, whole_number
from deducer.fields.clues import Proviso
from deducer.fields.rows import as_rows, filled_cells
from deducer.fields.sides import line_at

__all__ = [
    "Edit",
    "Field",
    "Place",
    "Proviso",
    "as_rows",
    "code_cells",
    "expected",
    "filled_cells",
    "line_at",
    "table",
    "whole_number",
]
