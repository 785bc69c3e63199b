"""A link has one base-36 digit for each cell, or `-` and two."""

import re

from deducer.kit import Board, PuzzleError
from deducer.kit.links import DIGITS, Code, PuzzlinkGenre, damaged

_TOKEN = re.compile(r"-[0-9a-z]{2}|[0-9a-z.@%]")
_SIGNS = {".": ".", "@": "?", "%": "?"}


def _read(body: str, board: Board) -> tuple[str, str]:
    tokens = _TOKEN.findall(body)[: len(board.cells)]
    if len(tokens) < len(board.cells) or not body.startswith("".join(tokens)):
        raise damaged("it is cut off, or its clues do not decode")
    cells = [_SIGNS.get(token) or str(int(token.lstrip("-"), 36)) for token in tokens]
    rows = (" ".join(cells[start : start + board.cols]) for start in range(0, len(cells), board.cols))
    return "\n".join(rows), body.removeprefix("".join(tokens))


def _written(clue: str) -> str:
    if not clue.isdigit():
        return "@" if clue == "?" else "."
    high, low = divmod(int(clue), 36)
    if high >= 36:
        raise PuzzleError(f"puzz.link cannot hold a clue of {clue}")
    return f"-{DIGITS[high]}{DIGITS[low]}" if high else DIGITS[low]


_CELLS = Code(_read, lambda grid, board: "".join(map(_written, grid.split())))
PUZZLINK = PuzzlinkGenre("hitori", names=("hitori",), codes={"grid": _CELLS})
