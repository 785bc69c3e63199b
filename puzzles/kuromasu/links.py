from deducer.kit.links import PenpaGenre, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("kuromasu", names=("kurodoko",))
PENPA = PenpaGenre("kuromasu", tags=("kuromasu", "kurodoko"))
