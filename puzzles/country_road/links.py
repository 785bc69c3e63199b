from deducer.kit.links import ROOM_NUMBERS, WHOLE_ROOMS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre(
    "country-road",
    names=("country",),
    codes={"rooms": WHOLE_ROOMS, "grid": ROOM_NUMBERS},
    flags={"e": "the loop need not visit every room"},
)
