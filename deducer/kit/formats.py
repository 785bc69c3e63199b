"""What the readers of other formats share. These names may change between releases."""

from deducer.basics.characters import as_typed
from deducer.errors import OutOfTime, unknown
from deducer.fields.entries import SOLUTION
from deducer.fields.pasted_grid import Rows, is_square, split_cells
from deducer.formats.bare_grids import Band, Page, is_words, pieces
from deducer.formats.base import Format, Reading, cannot_hold, key_name, rule_keys
from deducer.formats.links import json_object, link_in, packed, short_id, sudokupad_link, unpacked
from deducer.formats.lz_string import damaged
from deducer.puzzle import RULES_TEXT

__all__ = [
    "RULES_TEXT",
    "SOLUTION",
    "Band",
    "Format",
    "OutOfTime",
    "Page",
    "Reading",
    "Rows",
    "as_typed",
    "cannot_hold",
    "damaged",
    "is_square",
    "is_words",
    "json_object",
    "key_name",
    "link_in",
    "packed",
    "pieces",
    "rule_keys",
    "short_id",
    "split_cells",
    "sudokupad_link",
    "unknown",
    "unpacked",
]
