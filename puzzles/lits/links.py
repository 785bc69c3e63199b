from deducer.kit.links import WHOLE_ROOMS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("lits", names=("lits",), codes={"rooms": WHOLE_ROOMS})
