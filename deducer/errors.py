"""The errors that callers can meet."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path


class PuzzleError(ValueError):
    """Input that is refused. The message names the cause.

    `key` is the key of the puzzle file at fault and `row` the row of its grid, from which the loader finds the line.
    """

    def __init__(self, message: str, *, key: str | None = None, row: int | None = None) -> None:
        super().__init__(message)
        self.key = key
        self.row = row


class OutOfTime(Exception):
    """The clock ran out. Whoever started the clock catches this."""


def unknown(what: str, name: str, known: Iterable[str], *, key: str | None = None) -> PuzzleError:
    """The refusal of a name, with the nearest known one, or else the choices."""
    choices = sorted(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"expected one of {', '.join(choices)}"
    return PuzzleError(f"unknown {what} {name[:60]!r}; {advice}", key=key)


def where_and_what(error: Exception, function: Callable[..., object] | str) -> str:
    """A fault in a setter's own code, with its last line in the file of some function, or in a named file."""
    file = function if isinstance(function, str) else getattr(getattr(function, "__code__", None), "co_filename", "")
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    where = f"{Path(file).name}, line {lines[-1]}: " if lines else ""
    return f"{where}{error}" if isinstance(error, PuzzleError) else f"{where}{type(error).__name__}: {error}"


@contextmanager
def blamed_on(function: Callable[..., object]) -> Iterator[None]:
    """A fault under a plug-in's function becomes a refusal that names its line. One in our code is left alone."""
    try:
        yield
    except Exception as error:
        is_about_the_file = isinstance(error, PuzzleError) and error.key
        if function.__module__.startswith("deducer.") or is_about_the_file or isinstance(error, OutOfTime):
            raise
        raise PuzzleError(where_and_what(error, function)) from error
