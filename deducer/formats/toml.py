"""Our own puzzle file."""

import json
import re
import tomllib

from deducer.errors import PuzzleError
from deducer.formats.base import Format, Reading, key_name
from deducer.model.variables import Json
from deducer.puzzle import Puzzle

_WIDTH = 100
_ANY_KEY = re.compile(r"""^[^\S\n]*["']?[A-Za-z][\w -]{0,40}["']?[^\S\n]*=""", re.MULTILINE)
_GENRE_KEY = re.compile(r"""^[^\S\n]*["']?genre["']?[^\S\n]*=""", re.MULTILINE | re.IGNORECASE)
_DOUBLE, _SINGLE = "\u201c\u201d\u201e", "\u2018\u2019"
_PART = re.compile(
    rf"""(?P<kept>\"\"\".*?\"\"\"|'''.*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#[^\n]*)
    |[{_DOUBLE}"]{{3}}(?P<block>.*?)[{_DOUBLE}"]{{3}}
    |[{_DOUBLE}](?P<double>[^\n]*?)[{_DOUBLE}"](?=[^\S\n]*(?:[,\]}}\#\n]|\Z))
    |[{_SINGLE}](?P<single>[^\n]*?)[{_SINGLE}](?=[^\S\n]*(?:[,\]}}\#\n]|\Z))
    |(?P<flag>\b(?i:true|false)\b)|[^\S\n]|\u200b""",
    re.VERBOSE | re.DOTALL,
)
_LARGEST_TIDIED = 30_000


def is_toml(text: str, *, surely: bool = False) -> bool:
    return bool((_GENRE_KEY if surely else _ANY_KEY).search(text))


def _read(text: str, reading: Reading) -> Puzzle | None:
    if not is_toml(text):
        return None
    try:
        data: dict[str, Json] = {}
        for key, value in _parsed(text).items():
            if data.setdefault(key_name(key), value) is not value:
                raise PuzzleError(f"the key {key!r:.40} is given twice, in different spellings")
        return reading.puzzle(data)
    except PuzzleError as error:
        raise _located(error, text) from None


def _parsed(text: str) -> dict[str, Json]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_PART.sub(_tidied, text) if len(text) < _LARGEST_TIDIED else text)
    except RecursionError:
        raise PuzzleError("it is nested deeper than any real puzzle") from None
    except ValueError as error:
        advice = '; text needs "quotes", and a grid """three"""' if "Invalid value" in str(error) else ""
        raise PuzzleError(f"not valid TOML: {error}{advice}") from None


def _tidied(part: re.Match[str]) -> str:
    """Undo what a word processor does to quotes, spaces and capitals. Text inside a string is left alone."""
    if part.lastgroup == "block":
        return f'"""{part["block"]}"""'
    if part.lastgroup in ("double", "single"):
        return inline(part[part.lastgroup])
    return part["kept"] or (part["flag"] or " ").lower()


def _located(error: PuzzleError, text: str) -> PuzzleError:
    """The error with the line and key that it is about."""
    if not error.key:
        return error
    lines, key = text.split("\n"), re.escape(error.key).replace("_", "[_-]")
    opening = re.compile(rf"""\s*\[*["']?{key}["']?\s*[=\].]""", re.IGNORECASE)
    start = next((number for number, line in enumerate(lines) if opening.match(line)), None)
    message = str(error) if repr(error.key) in str(error) or error.key == "genre" else f"{error.key}: {error}"
    if start is None:
        return PuzzleError(message, key=error.key)
    if error.row:
        lines[start] = lines[start].partition("=")[2].strip().lstrip("\"'")
        rows = [number for number in range(start, len(lines)) if lines[number].strip()]
        start = rows[error.row - 1] if error.row <= len(rows) else start
    return PuzzleError(f"line {start + 1}: {message}", key=error.key)


def _write(puzzle: Puzzle) -> str:
    """Written by hand, since no library keeps a grid as rows and a list of clues as one clue a line."""
    return "".join(_entry(key, value) for key, value in puzzle.to_dict().items())


def _entry(key: str, value: Json) -> str:
    if isinstance(value, dict):
        return "".join(_entry(f"{key}.{part}", item) for part, item in value.items())
    return f"{key} = {laid_out(value)}\n"


def laid_out(value: Json, width: int = _WIDTH) -> str:
    """A grid as its rows, and a list that is longer than `width` as an item a line."""
    if isinstance(value, str) and value.endswith("\n"):
        rows = [inline(row).removeprefix('"').removesuffix('"') for row in value.split("\n")]
        return '"""\n' + "\n".join(rows) + '"""'
    if isinstance(value, list) and len(inline(value)) > width:
        return "[\n" + "".join(f"  {inline(item)},\n" for item in value) + "]"
    return inline(value)


def inline(value: Json) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return re.sub(
        "[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]",
        lambda c: f"\\u{ord(c[0]):04x}",
        json.dumps(value, ensure_ascii=False),
    )


TOML = Format("toml", _read, _write)
