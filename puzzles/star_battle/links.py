from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import COUNT, ROOMS

PUZZLINK = PuzzlinkGenre("star-battle", names=("starbattle",), codes={"stars": COUNT, "rooms": ROOMS})
