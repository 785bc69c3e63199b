from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("kuromasu", names=("kurodoko",))
