from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("nurimisaki", names=("nurimisaki",))
