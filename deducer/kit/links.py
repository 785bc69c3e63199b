"""Reading and writing puzz.link."""

from deducer.formats.lz_string import damaged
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
    "PuzzlinkGenre",
    "by_cell",
    "damaged",
]
