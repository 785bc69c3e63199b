"""Files in whatever encoding an editor saved them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import BinaryIO

from deducer.errors import PuzzleError

LARGEST_INPUT = 1_000_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NOT_TEXT = "it is not text in an encoding that we can tell; save it as UTF-8"


def too_large() -> PuzzleError:
    return PuzzleError("it is over 1 MB, and no puzzle is that large")


def encoding_of(data: bytes) -> str:
    from chardet import detect

    # A stray control character makes it name no encoding, and such a file is most likely UTF-8.
    return detect(data, include_encodings=_ENCODINGS, max_bytes=LARGEST_INPUT)["encoding"] or "utf-8"


def decoded(data: bytes) -> str:
    if len(data) > LARGEST_INPUT:
        raise too_large()
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise PuzzleError(NOT_TEXT) from None


def text_of(file: BinaryIO) -> str:
    return decoded(file.read(LARGEST_INPUT + 1))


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
    text = io.TextIOWrapper(file, encoding_of(file.peek(io.DEFAULT_BUFFER_SIZE)), errors="replace")
    while line := text.readline(LARGEST_INPUT + 1):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(LARGEST_INPUT)
