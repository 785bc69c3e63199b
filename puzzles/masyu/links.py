from deducer.kit.links import PEARLS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre(
    "masyu", names=("mashu", "masyu", "pearl"), codes={"grid": PEARLS}, flags={"f": "the loop passes every cell"}
)
