from deducer.kit.links import BORDERS, NUMBERS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre(
    "fillomino",
    names=("fillomino",),
    codes={"grid": NUMBERS, "borders": BORDERS},
    flags={"t": "no region has more than three cells"},
)
