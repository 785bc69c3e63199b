from deducer.formats.puzzlink import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("fillomino", names=("fillomino",))
