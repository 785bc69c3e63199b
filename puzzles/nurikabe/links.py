from deducer.formats.puzzlink import PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("nurikabe", names=("nurikabe",), marks=("#", "+"))
