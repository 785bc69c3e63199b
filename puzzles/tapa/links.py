from collections.abc import Iterator

from deducer.kit import Board, PuzzleError
from deducer.kit.fields import Proviso
from deducer.kit.formats import damaged
from deducer.kit.links import DIGITS, PuzzlinkGenre, by_cell

from .clues import LONE_UNKNOWN_MAY_BE_ZERO, SOME_SHADED

_STARTS = {2: (360, 6), 3: (396, 4), 4: (460, 2)}
"""For a clue of so many runs: its first code, and the base in which the runs are added to that."""


def _runs(token: str) -> list[str]:
    if len(token) == 1:
        return ["1111" if token == "9" else token]
    code = int(token, 36)
    runs = max(amount for amount, (first, _) in _STARTS.items() if first <= code)
    first, base = _STARTS[runs]
    number = code - first
    if number >= base**runs:
        raise damaged("its clues do not decode")
    lengths = [(number // base**place) % base for place in reversed(range(runs))]
    return ["".join(str(length) if length else "?" for length in lengths)]


def _runs_token(clue: str) -> str:
    if len(clue) == 1 or clue == "1111":
        return "9" if clue == "1111" else clue
    first, base = _STARTS[len(clue)]
    digits = clue.replace("?", "0")
    if int(max(digits)) >= base:
        raise PuzzleError(f"puzz.link cannot hold a clue of {clue}")
    return "".join(DIGITS[digit] for digit in divmod(first + int(digits, base), 36))


def _provisos(clues: set[str], board: Board) -> Iterator[Proviso]:
    if "?" in clues:
        yield LONE_UNKNOWN_MAY_BE_ZERO
    if clues <= {"0", "?"}:
        yield SOME_SHADED


PUZZLINK = PuzzlinkGenre(
    "tapa", names=("tapa",), codes={"grid": by_cell("[0-9]|[a-f][0-9a-z]", _runs, _runs_token)}, provisos=_provisos
)
