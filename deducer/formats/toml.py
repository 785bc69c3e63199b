"""Our own puzzle file."""

import json
import re
import tomllib

from deducer.errors import PuzzleError
from deducer.puzzle import Puzzle
from deducer.variables import Json

_WIDTH = 100


def read_toml(text: str) -> Puzzle:
    try:
        return Puzzle.from_dict(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise PuzzleError(f"not a puzzle file: {error}") from None
    except PuzzleError as error:
        raise _located(error, text) from None


def _located(error: PuzzleError, text: str) -> PuzzleError:
    """The error with the line and key that it is about."""
    if not error.key:
        return error
    lines = text.splitlines()
    opening = re.compile(rf"""\s*\[*["']?{re.escape(error.key)}["']?\s*[=\].]""", re.IGNORECASE)
    start = next((number for number, line in enumerate(lines) if opening.match(line)), None)
    message = str(error) if repr(error.key) in str(error) or error.key == "genre" else f"{error.key}: {error}"
    if start is None:
        return PuzzleError(message, key=error.key)
    if error.row:
        lines[start] = lines[start].partition("=")[2].strip().lstrip("\"'")
        rows = [number for number in range(start, len(lines)) if lines[number].strip()]
        start = rows[error.row - 1] if error.row <= len(rows) else start
    return PuzzleError(f"line {start + 1}: {message}", key=error.key)


def write_toml(puzzle: Puzzle) -> str:
    """Written by hand, since no library keeps a grid as rows and a list of clues as one clue a line."""
    lines = []
    for key, value in puzzle.to_dict().items():
        if isinstance(value, str) and value.endswith("\n"):
            text = '"""\n' + "".join(_inline(row)[1:-1] + "\n" for row in value.split("\n")[:-1]) + '"""'
        elif isinstance(value, list) and len(_inline(value)) > _WIDTH:
            text = "[\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]"
        else:
            text = _inline(value)
        lines.append(f"{key} = {text}\n")
    return "".join(lines)


def _inline(value: Json) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", json.dumps(value, ensure_ascii=False))
