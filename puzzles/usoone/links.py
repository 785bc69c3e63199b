from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import ROOMS, UP_TO_FOUR

PUZZLINK = PuzzlinkGenre("usoone", names=("usoone",), codes={"rooms": ROOMS, "grid": UP_TO_FOUR})
