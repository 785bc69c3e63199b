"""Reading puzzles, by their content, and writing them."""

from os import PathLike
from pathlib import Path

from deducer.errors import PuzzleError
from deducer.formats.toml import read_toml, write_toml
from deducer.puzzle import Puzzle

LARGEST_INPUT = 1_000_000


def loads(text: str) -> Puzzle:
    if len(text) > LARGEST_INPUT:
        raise PuzzleError("the puzzle is over 1 MB")
    if not text.strip():
        raise PuzzleError("it is empty; expected a puzzle")
    line = text.strip()
    if len(line) == 81 and set(line) <= set(".0123456789"):
        rows = (" ".join(line[start : start + 9].replace("0", ".")) for start in range(0, 81, 9))
        return Puzzle.from_dict({"genre": "sudoku", "grid": "\n".join(rows)})
    return read_toml(text)


def load(path: str | PathLike[str]) -> Puzzle:
    try:
        with Path(path).open("rb") as file:
            return loads(file.read(LARGEST_INPUT + 1).decode())
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
    except (PuzzleError, UnicodeError) as error:
        raise PuzzleError(f"{path}: {error}") from None


def dumps(puzzle: Puzzle) -> str:
    return write_toml(puzzle)
