from deducer.kit.links import UP_TO_FOUR, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("akari", names=("akari", "lightup"), codes={"grid": UP_TO_FOUR}, unknown="#")
