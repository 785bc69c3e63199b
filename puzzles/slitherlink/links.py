from deducer.kit.links import UP_TO_FOUR, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre(
    "slitherlink",
    names=("slither", "slitherlink"),
    codes={"grid": UP_TO_FOUR},
    flags={"f": "the loop passes every corner"},
)
