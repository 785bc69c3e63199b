from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import BORDERS, NUMBERS

PUZZLINK = PuzzlinkGenre(
    "fillomino",
    names=("fillomino",),
    codes={"grid": NUMBERS, "borders": BORDERS},
    flags={"t": "no region has more than three cells"},
)
