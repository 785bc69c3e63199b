"""A link gives each line a place for every two of its cells. Its runs come last first, and the rest are empty."""

import re
from collections.abc import Callable

from deducer.kit import Board, PuzzleError
from deducer.kit.links import NUMBERS, Code, PuzzlinkGenre


def _one_by_one(body: str) -> str:
    """A letter for several empty places may span lines."""
    return re.sub("[g-z]", lambda letter: "g" * (ord(letter[0]) - ord("f")), body)


def _together(body: str) -> str:
    return re.sub("g{1,20}", lambda empty: chr(ord("f") + len(empty[0])), _one_by_one(body))


def _side(shape: Callable[[Board], tuple[int, int]]) -> Code:
    """`shape` gives the number of lines, and their length."""

    def read(body: str, board: Board) -> tuple[str, str]:
        lines, length = shape(board)
        body, entries = _one_by_one(body), []
        for _ in range(lines):
            places, body = NUMBERS.read(body, Board(1, (length + 1) // 2))
            runs = [run for run in reversed(places.split()) if run not in (".", "0")]
            if "?" in runs:
                raise PuzzleError("it has a run of unknown length, which nonogram does not have")
            entries.append(",".join(runs) or "0")
        return " ".join(entries), body

    def write(entries: str, board: Board) -> str:
        places, body = (shape(board)[1] + 1) // 2, ""
        for entry in entries.split():
            runs = [] if entry == "0" else entry.split(",")[::-1]
            if entry in (".", "?") or len(runs) > places:
                raise PuzzleError("puzz.link cannot hold a line with no clue, or with more runs than fit")
            body += NUMBERS.write(" ".join(runs + ["."] * (places - len(runs))), board)
        return _together(body)

    return Code(read, write)


_SIDES = {"top": _side(lambda board: (board.cols, board.rows)), "left": _side(lambda board: (board.rows, board.cols))}
PUZZLINK = PuzzlinkGenre("nonogram", names=("nonogram",), codes=_SIDES)
