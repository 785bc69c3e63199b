from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("shikaku", names=("shikaku",))
