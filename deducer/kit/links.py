"""Reading and writing puzz.link."""

from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import (
    ARROWS,
    BORDERS,
    COUNT,
    DIGITS,
    NUMBERS,
    PEARLS,
    ROOM_NUMBERS,
    ROOMS,
    UP_TO_FOUR,
    WHOLE_ROOMS,
    by_cell,
)
from deducer.rules.links.links import Links

__all__ = [
    "ARROWS",
    "BORDERS",
    "COUNT",
    "DIGITS",
    "NUMBERS",
    "PEARLS",
    "ROOMS",
    "ROOM_NUMBERS",
    "UP_TO_FOUR",
    "WHOLE_ROOMS",
    "Links",
    "PuzzlinkGenre",
    "by_cell",
]
