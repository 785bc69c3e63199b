from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import RUNS

PUZZLINK = PuzzlinkGenre("tapa", names=("tapa",), codes={"grid": RUNS})
