from deducer.kit.links import COUNT, ROOMS, PenpaGenre, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("star-battle", names=("starbattle",), codes={"stars": COUNT, "rooms": ROOMS})
PENPA = PenpaGenre("star-battle", tags=("starbattle",))
