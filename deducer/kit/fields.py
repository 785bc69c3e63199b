"""Reading and writing the keys of a puzzle file."""

from deducer.fields.base import Edit, Field, Place, code_cells, expected
from deducer.fields.clues import Proviso
from deducer.fields.rows import as_rows, filled_cells

__all__ = ["Edit", "Field", "Place", "Proviso", "as_rows", "code_cells", "expected", "filled_cells"]
