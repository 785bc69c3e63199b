"""Reading and writing puzz.link, and reading Penpa+."""

from deducer.fields.sketch import BOTTOM_RIGHT, Sketch
from deducer.formats.lz_string import damaged
from deducer.formats.penpa import PenpaGenre
from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import (
    ARROWS,
    BORDERS,
    COUNT,
    DIGITS,
    NUMBER_PLACES,
    NUMBERS,
    PEARLS,
    ROOM_NUMBERS,
    ROOMS,
    UP_TO_FOUR,
    WHOLE_ROOMS,
    Code,
    by_cell,
)

__all__ = [
    "ARROWS",
    "BORDERS",
    "BOTTOM_RIGHT",
    "COUNT",
    "DIGITS",
    "NUMBERS",
    "NUMBER_PLACES",
    "PEARLS",
    "ROOMS",
    "ROOM_NUMBERS",
    "UP_TO_FOUR",
    "WHOLE_ROOMS",
    "Code",
    "PenpaGenre",
    "PuzzlinkGenre",
    "Sketch",
    "by_cell",
    "damaged",
]
