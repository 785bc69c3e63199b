from deducer.kit.links import PEARLS, PuzzlinkGenre

PUZZLINK = PuzzlinkGenre("yin-yang", names=("yinyang",), codes={"grid": PEARLS})
