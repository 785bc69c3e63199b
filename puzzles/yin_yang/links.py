from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.formats.puzzlink_codes import PEARLS

PUZZLINK = PuzzlinkGenre("yin-yang", names=("yinyang",), codes={"grid": PEARLS})
