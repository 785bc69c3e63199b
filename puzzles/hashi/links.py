from deducer.kit.links import PenpaGenre, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("hashi", names=("hashi", "hashikake", "bridges"))
PENPA = PenpaGenre("hashi", tags=("hashiwokakero (hashi/bridges)",))
