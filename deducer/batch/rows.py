"""A batch's output: one line a puzzle, as a table, CSV or JSON Lines, and a file of such lines that can be resumed."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from deducer.basics.words import plain
from deducer.batch.rate_many import Entry
from deducer.engine.options import Options
from deducer.errors import PuzzleError
from deducer.model.variables import Json
from deducer.rating.card import Rating

Form = Literal["table", "csv", "json"]

COLUMNS = (
    *("source", "title", "genre", "status", "score", "grade", "hardest", "hardest_technique", "needs_search"),
    *("steps", "calibrated", "error", "version", "options", "checksum"),
)
_TABLE_ROW = "{:>5}  {:10}  {:22}  {:>7}  {:24}  {}"
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_LONGEST_NAME = 90
_LONGEST_CELL = 2000


def header(form: Form) -> str:
    table = _TABLE_ROW.format("score", "grade", "among", "hardest", "technique", "puzzle")
    return {"table": f"{table}\n", "csv": f"{','.join(COLUMNS)}\n", "json": ""}[form]


def line(form: Form, entry: Entry, rating: Rating) -> str:
    if form == "table":
        return _table_line(entry, rating)
    row = {"source": entry.source, **rating.to_dict(), "checksum": entry.checksum}
    if form == "json":
        return json.dumps(row) + "\n"
    row["steps"] = None if rating.score is None else len(rating.difficulties)
    row["error"] = rating.verdict if rating.score is None else None
    row["options"] = " ".join(changed(rating.options))
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(_cell(row[column]) for column in COLUMNS)
    return text.getvalue()


def changed(options: Options) -> list[str]:
    """The options that are not the defaults, as `max-chain=5`."""
    given, defaults = options.to_dict(), Options().to_dict()
    values = {name: "+".join(v) if isinstance(v, list) else json.dumps(v) for name, v in given.items()}
    return [f"{name.replace('_', '-')}={values[name]}" for name in given if given[name] != defaults[name]]


def _table_line(entry: Entry, rating: Rating) -> str:
    name = entry.source if len(entry.source) <= _LONGEST_NAME else f"...{entry.source[-_LONGEST_NAME:]}"
    name = f"{name} ({rating.title:.{_LONGEST_NAME}})" if rating.title else name
    if rating.score is None:
        cause = rating.verdict.removeprefix(f"{entry.source}: ")
        text = _TABLE_ROW.format("-", rating.status, "-", "-", "-", f"{name}: {cause}")
    else:
        hardest = f"{rating.hardest:.1f}", rating.hardest_technique or "-"
        text = _TABLE_ROW.format(f"{rating.score:.1f}", rating.grade, _among(rating), *hardest, name)
    return _one_line(text) + "\n"


def _among(rating: Rating) -> str:
    """Each kind has its own limits, so a table of several must say which gave the grade."""
    if rating.percentile is None:
        return f"as for {rating.compared_with}"
    return f"{rating.compared_with} ({rating.percentile}%)"


def _one_line(text: str) -> str:
    return plain(" ".join(text.splitlines()))


def _cell(value: Json) -> Json:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(value, bool):
        return json.dumps(value)
    if not isinstance(value, str):
        return value
    text = _one_line(value[:_LONGEST_CELL])
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def finished(path: Path, form: Form, entries: Iterator[Entry]) -> Iterator[str]:
    """The status of each row that the file has, passing over its entry. Then a last, half-written line is cut off.

    A file that is not the start of this very batch is refused, and left as it is.
    """
    start = header(form).encode()
    with path.open("r+b") as file:
        begun = file.read(len(start))
        if not start.startswith(begun):
            raise PuzzleError(f"cannot resume {path}: it does not start with the header that `rate --csv` writes")
        kept = len(start) if begun == start else 0
        for number, text in enumerate(file, 2 if start else 1):
            if _is_half_written(form, text):
                break
            checksum, status = _read_back(form, text)
            if not checksum:
                raise PuzzleError(f"cannot resume {path}: line {number} is not a row that `rate --{form}` writes")
            entry = next(entries, None)
            if not entry or entry.checksum != checksum:
                fault = f"is not the rating of {entry.source:.200}" if entry else "comes after the last puzzle"
                raise PuzzleError(
                    f"cannot resume {path}: line {number} {fault}. The puzzles, their order, the options and the "
                    "version of deducer must be as they were"
                )
            kept += len(text)
            yield status
        file.truncate(kept)


def _is_half_written(form: Form, text: bytes) -> bool:
    if text.endswith(b"\n"):
        return False
    opening = b'{"source": '
    return form == "csv" or opening.startswith(text[: len(opening)])


def _read_back(form: Form, text: bytes) -> tuple[str, str]:
    try:
        row = json.loads(text) if form == "json" else dict(zip(COLUMNS, next(csv.reader([text.decode()])), strict=True))
        return str(row["checksum"]), str(row["status"])
    except (ValueError, KeyError, TypeError, csv.Error):
        return "", ""
