from deducer.kit.links import ARROWS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre(
    "yajilin",
    names=("yajilin", "yajirin"),
    codes={"grid": ARROWS},
    flags={"o": "shaded cells lie outside the loop"},
    looks=("b",),
)
