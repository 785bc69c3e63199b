from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import PEARLS

PUZZLINK = PuzzlinkGenre(
    "masyu", names=("mashu", "masyu", "pearl"), codes={"grid": PEARLS}, flags={"f": "the loop passes every cell"}
)
