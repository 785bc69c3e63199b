"""Files in whatever encoding an editor saved them."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path

from deducer.errors import PuzzleError

LARGEST_INPUT = 1_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def too_large() -> PuzzleError:
    return PuzzleError("it is over 1 MB, and no puzzle is that large")


def _encoding(start: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if start.startswith(mark)), None):
        return marked
    if len(start) > 3 and start[:4].count(0) == 2:
        return "utf-16-le" if start[0] else "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeError:
        return "cp1252"  # what Windows programs save as "ANSI"
    return "utf-8"


def decoded(data: bytes) -> str:
    if len(data) > LARGEST_INPUT:
        raise too_large()
    try:
        return data.decode(_encoding(data))
    except UnicodeError:
        raise PuzzleError("it is not text in UTF-8 or UTF-16") from None


@contextmanager
def opened(path: str | PathLike[str]) -> Iterator[io.BufferedReader]:
    """Every refusal inside names the file."""
    try:
        with Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise PuzzleError(f"{fspath(path):.200}: {error.strerror or error}") from None
    except ValueError as error:
        raise PuzzleError(f"{fspath(path):.200}: {error}") from None


def lines_of(file: io.BufferedReader) -> Iterator[str]:
    """A line too long for any puzzle is cut just past that length, so memory stays small."""
    text = io.TextIOWrapper(file, _encoding(file.peek(io.DEFAULT_BUFFER_SIZE)), errors="replace")
    while line := text.readline(LARGEST_INPUT + 1):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(LARGEST_INPUT)
