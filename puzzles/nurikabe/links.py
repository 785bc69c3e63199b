from deducer.kit.links import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("nurikabe", names=("nurikabe",), marks=("#", "+"))
