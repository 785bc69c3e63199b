"""A link leaves the top row and the left column out of its size, and gives their sums last."""

import re
from itertools import groupby
from string import ascii_uppercase

from deducer.kit import Board, PuzzleError
from deducer.kit.links import DIGITS, Code, PuzzlinkGenre, damaged

_SUMS = DIGITS[:20] + ascii_uppercase
_RUNS = DIGITS[20:]
_CELL = re.compile(rf"[{_RUNS}.]|[{_SUMS}-]{{2}}")


def _sum(sign: str) -> str:
    if sign not in f"{_SUMS}-" or not sign:
        raise damaged("it is cut off, or its sums do not decode")
    return "" if sign in "-0" else str(_SUMS.index(sign))


def _black(down: str, across: str) -> str:
    return f"{down}/{across}" if down or across else "#"


def _read(body: str, board: Board) -> tuple[str, str]:
    cells: list[str] = []
    while len(cells) < len(board.cells) and (found := _CELL.match(body)):
        token, body = found[0], body[found.end() :]
        if len(token) == 2:
            cells.append(_black(*map(_sum, token)))
        else:
            cells += "#" if token == "." else "." * (_RUNS.index(token) + 1)
    if len(cells) != len(board.cells):
        raise damaged(f"it describes {len(cells)} cells of {len(board.cells)}")
    rows = [cells[start : start + board.cols] for start in range(0, len(cells), board.cols)]
    signs = iter(body)
    top = [_black(_sum(next(signs, "")), "") if cell == "." else "#" for cell in rows[0]]
    rows = [[_black("", _sum(next(signs, ""))) if row[0] == "." else "#", *row] for row in rows]
    return "\n".join(map(" ".join, [["#", *top], *rows])), "".join(signs)


def _signs(cell: str) -> str:
    return "".join(_SUMS[int(total)] if total else "-" for total in cell.replace("#", "/").split("/"))


def _write(grid: str, board: Board) -> str:
    top, *rows = map(str.split, grid.splitlines())
    if not rows or "." in top or any(row[0] == "." for row in rows):
        raise PuzzleError("puzz.link cannot hold a white cell in the top row or the left column")
    body = ""
    for is_white, group in groupby((cell for row in rows for cell in row[1:]), ".".__eq__):
        cells = list(group)
        if is_white:
            whole, rest = divmod(len(cells), len(_RUNS))
            body += _RUNS[-1] * whole + (_RUNS[rest - 1] if rest else "")
        else:
            body += "".join("." if cell == "#" else _signs(cell) for cell in cells)
    body += "".join(_signs(cell)[0] for cell, below in zip(top, rows[0], strict=True) if below == ".")
    return body + "".join(_signs(row[0])[1] for row in rows if row[1] == ".")


PUZZLINK = PuzzlinkGenre("kakuro", names=("kakuro",), codes={"grid": Code(_read, _write)}, margin=1, has_capitals=True)
