from deducer.kit.links import ROOMS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("norinori", names=("norinori",), codes={"rooms": ROOMS})
