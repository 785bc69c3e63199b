from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("smullyanic-dynasty", names=("smullyan",))
