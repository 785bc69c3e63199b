"""The places of a link are the centres, inner sides and inner corners of cells, in reading order."""

from itertools import product

from deducer.kit import Board, Json, PuzzleError, cell_list
from deducer.kit.links import DIGITS, Code, PenpaGenre, PuzzlinkGenre, damaged

_RUNS = DIGITS[16:]
_MOST_AFTER_A_DOT = 7


def _places(board: Board) -> list[str]:
    """The cells under each, as a file has them."""
    rows, cols = (
        [sorted({half // 2, (half + 1) // 2}) for half in range(2, 2 * side + 1)] for side in (board.rows, board.cols)
    )
    return [" ".join(f"r{row}c{col}" for row, col in product(*place)) for place in product(rows, cols)]


def _read(body: str, board: Board) -> tuple[list[str], str]:
    places, dots = _places(board), []
    place = used = 0
    while place < len(places):
        sign = body[used : used + 1]
        if not sign or sign not in DIGITS:
            raise damaged("it is cut off, or its dots do not decode")
        used += 1
        if sign in _RUNS:
            place += _RUNS.index(sign) + 1
        else:
            dots.append(places[place])
            place += 1 + int(sign, 16) // 2
    if body[used:].strip("0"):
        raise PuzzleError("it has cells that are off the board, which spiral-galaxies does not")
    return dots, ""


def _write(dots: list[str], board: Board) -> str:
    given = set(map(cell_list, dots))
    signs = "".join("o" if cell_list(place) in given else "." for place in _places(board))
    signs = signs.ljust(signs.rfind("o") + 1 + _MOST_AFTER_A_DOT, ".") if given else signs  # as pzpr ends
    body = ""
    for number, gap in enumerate(map(len, signs.split("o"))):
        if number:
            body += f"{2 * min(gap, _MOST_AFTER_A_DOT):x}"
        whole, rest = divmod(max(gap - _MOST_AFTER_A_DOT, 0) if number else gap, len(_RUNS))
        body += _RUNS[-1] * whole + (_RUNS[rest - 1] if rest else "")
    return body


class _Galaxies(PuzzlinkGenre):
    def decoded(self, body: str, board: Board) -> dict[str, Json]:
        return {"rows": board.rows, "columns": board.cols, **super().decoded(body, board)}


PUZZLINK = _Galaxies(
    "spiral-galaxies", names=("tentaisho",), codes={"dots": Code(_read, _write)}, also=("rows", "columns")
)
PENPA = PenpaGenre("spiral-galaxies", tags=("spiralgalaxies",))
