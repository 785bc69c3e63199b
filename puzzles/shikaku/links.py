from deducer.formats.puzzlink import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("shikaku", names=("shikaku",))
