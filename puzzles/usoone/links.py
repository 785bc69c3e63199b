from deducer.kit.links import ROOMS, UP_TO_FOUR, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("usoone", names=("usoone",), codes={"rooms": ROOMS, "grid": UP_TO_FOUR})
