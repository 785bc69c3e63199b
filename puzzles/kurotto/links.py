from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("kurotto", names=("kurotto",))
