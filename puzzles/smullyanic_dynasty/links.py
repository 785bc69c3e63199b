from deducer.kit.links import NUMBERS, Code, PuzzlinkGenre

_FROM_ZERO = Code(NUMBERS.read, NUMBERS.write)
PUZZLINK = PuzzlinkGenre("smullyanic-dynasty", names=("smullyan",), codes={"grid": _FROM_ZERO})
