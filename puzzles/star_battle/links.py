from deducer.kit.links import COUNT, ROOMS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("star-battle", names=("starbattle",), codes={"stars": COUNT, "rooms": ROOMS})
