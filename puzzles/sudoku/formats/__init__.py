"""The formats in which people keep sudokus."""

from deducer.kit.links import PuzzlinkGenre

# At other sizes puzz.link draws different boxes.
PUZZLINK = PuzzlinkGenre("sudoku", names=("sudoku",), sides=(4, 6, 9, 16), unknown=".")
