"""Reading and writing puzz.link."""

from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import BORDERS, COUNT, DIGITS, NUMBERS, PEARLS, ROOMS, UP_TO_FOUR, by_cell

__all__ = ["BORDERS", "COUNT", "DIGITS", "NUMBERS", "PEARLS", "ROOMS", "UP_TO_FOUR", "PuzzlinkGenre", "by_cell"]
