from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("hashi", names=("hashi", "hashikake", "bridges"))
