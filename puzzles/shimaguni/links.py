from deducer.kit.links import ROOM_NUMBERS, WHOLE_ROOMS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("shimaguni", names=("shimaguni",), codes={"rooms": WHOLE_ROOMS, "grid": ROOM_NUMBERS})
