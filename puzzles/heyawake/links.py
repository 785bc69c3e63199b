from deducer.kit.links import ROOM_NUMBERS, WHOLE_ROOMS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre(
    "heyawake", names=("heyawake", "heyawacky"), codes={"rooms": WHOLE_ROOMS, "grid": ROOM_NUMBERS}
)
