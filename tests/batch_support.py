"""What the tests of batches share."""

import json
from pathlib import Path

import deducer

TRAPS = Path(__file__).with_name("batch_traps.py")
_SOLVED = "".join(str((3 * row + row // 3 + col) % 9 + 1) for row in range(9) for col in range(9))
LINES = ["." * blanks + _SOLVED[blanks:] for blanks in (12, 3, 9, 6, 10)]
"""Sudokus that take no time, each with a score of its own."""
SCORES = [deducer.rate(deducer.loads(line)).score for line in LINES]
assert len(set(SCORES)) == len(LINES)


def titled(title, genre="sudoku"):
    return f'genre = "{genre}"\ntitle = {json.dumps(title)}\ngrid = """\n. 2 3 4\n3 . 1 2\n2 1 . 3\n4 3 2 .\n"""\n'
