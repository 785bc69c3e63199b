from deducer.kit.links import NUMBERS, PuzzlinkGenre

# A copy of the code, since with `NUMBERS` itself a link may have no 0.
PUZZLINK = PuzzlinkGenre("kurotto", names=("kurotto",), codes={"grid": NUMBERS._replace()})
