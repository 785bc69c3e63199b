"""SudokuPad links that carry their data."""

import json
import re

from deducer.kit import Cell, Grid, Json, Puzzle, PuzzleError, cell_names
from deducer.kit.board import cell_at
from deducer.kit.fields import expected, whole_number
from deducer.kit.formats import Format, Reading, json_object, link_in, short_id, unpacked

from .drawings.figures import Figure, Kind, figures_in, slope_of
from .fpuzzles import (
    LARGEST_SIZE,
    add_answer,
    digit_of,
    digits_key,
    from_fpuzzles,
    is_absent,
    read_note,
    regions_key,
    square,
    with_drawings,
)
from .fpuzzles_rules import FLAGS, Entry, items
from .fpuzzles_writer import link_with_rules
from .grids import in_line

_HOST = re.compile(r"(?:.+\.)?sudokupad\.app|(?:app|test)\.crackingthecryptic\.com|sudokupad\.svencodes\.com")
_SHORTEST_PAYLOAD = 16
_DRAWINGS = ("lines", "arrows", "overlays", "underlays")
_NO_RULES = {"cells", "regions", "id", "cellSize", "settings", "videos", "duration", "solution", "source"}
_HARMLESS_METADATA = {"solution", "msgcorrect", "msgincorrect", "msgvalid", "msginvalid", "msgunknown", "source"}
_GLOBALS = FLAGS | {"disjoint": "disjoint_groups", "antixv": "all_xv", "antiratio": "all_black_dots"}
_LONG_KEYS = {
    **{"ce": "cells", "re": "regions", "ca": "cages", "v": "value", "cs": "cellSize", "t": "title", "vd": "videos"},
    **{"l": "lines", "a": "arrows", "o": "overlays", "u": "underlays", "d": "duration", "c": "color"},
    **{"wp": "wayPoints", "ct": "center", "te": "text", "c2": "backgroundColor", "w": "width", "h": "height"},
    **{"r": "rounded", "c1": "borderColor", "th": "thickness", "hl": "headLength"},
}
_SHORT_PART = re.compile(
    r"'(?P<text>(?:[^'\\]|\\.)*+)'|(?P<key>\w++):|(?P<word>[\w#.+-]++)|(?P<gap>(?<=[\[,])(?=,)|(?<=,)(?=\]))", re.DOTALL
)


def _read(text: str, reading: Reading) -> Puzzle | None:
    if text.lstrip().startswith("{") and '"formatVersion"' not in text:
        return _from_scl(json_object(text, in_link=False), reading)
    link = link_in(text)
    if not link or not _HOST.fullmatch(link.host):
        return None
    asked = re.search("[?&]puzzleid=([^&#]*)", link.rest)
    name = asked[1] if asked else re.sub("^/(?:sudoku/|puzzle/)?", "", re.split("[?#]", link.rest)[0])
    kind = re.match("fpuzzles|fpuz|scl|ctc", name)
    if kind and (
        name[kind.end() :].startswith("N4") or len(name) > kind.end() + _SHORTEST_PAYLOAD or kind[0][0] == "f"
    ):
        data = unpacked(name[kind.end() :])
        if kind[0].startswith("f"):
            return from_fpuzzles(json_object(data, in_link=True), reading, is_for_play=True)
        is_json = re.match(r'\s*\{\s*"', data)
        return _from_scl(json_object(data if is_json else _SHORT_PART.sub(_lengthened, data), in_link=True), reading)
    if in_line(name):
        return None  # a sudoku line
    compact = re.match("scf|classic", name)
    if compact:
        raise PuzzleError(f"SudokuPad's {compact[0]!r} code cannot be read; give the 81 digits as one line")
    raise short_id("SudokuPad", name, "one that goes on with 'fpuzzles' or 'scl', as the setter's editor exports it")


def _lengthened(part: re.Match[str]) -> str:
    """A piece of the shortened form, as JSON."""
    if part.lastgroup == "text":
        return '"' + re.sub(r"\\(.)|\"|\n", _requoted, part["text"], flags=re.DOTALL) + '"'
    if part.lastgroup == "key":
        return f'"{_LONG_KEYS.get(part["key"], part["key"])}":'
    word = part["word"]
    if not word:
        return "{}"
    if re.fullmatch(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|true|false|null", word):
        return word
    return {"t": "true", "f": "false"}.get(word, json.dumps(word))


def _requoted(found: re.Match[str]) -> str:
    escaped = found[1]
    if escaped == "'":
        return "'"
    return found[0] if escaped else json.dumps(found[0])[1:-1]


def _from_scl(source: Entry, reading: Reading) -> Puzzle:
    size = whole_number(len(items(source.get("cells"))), 1, LARGEST_SIZE, "a number of rows")
    cells = square(source["cells"], size)
    marks = {key for entry in cells.values() for key, value in entry.items() if not is_absent(value)}
    for key in sorted(marks - {"value", "given"}):
        reading.refuse(key, f"the cell key {key!r:.40} is a mark with no rule behind it")
    regions: dict[Cell, int | None] = dict.fromkeys(cells)
    for number, region in enumerate(items(source.get("regions") or [])):
        for cell in _cells(region, size):
            if regions[cell] not in (None, number):
                raise PuzzleError(f"{cell} is in two regions")
            regions[cell] = number
    data: Entry = {"genre": "sudoku", **regions_key(regions, size)}
    drawings: dict[str, list[Json]] = {}
    cages: list[Figure] = []
    for key, value in source.items():
        if key == "solution":
            data["answer"] = value
        if key in _NO_RULES or is_absent(value) or reading.ignores(key):
            continue
        if key == "cages":
            for cage in items(value):
                cages += _cage(cage, size, data, reading)
        elif key == "global":
            for name in items(value):
                _setting(str(name), True, data, reading)
        elif key.lower() == "metadata" and isinstance(value, dict):
            for name, setting in value.items():
                _setting(name, setting, data, reading)
        elif key in _DRAWINGS:
            drawings[key] = items(value)
        else:
            _setting(key, value, data, reading)
    answer = data.pop("answer", None)
    digits = _digits(data.get("rules", ""), answer, size)
    givens = {
        cell: digit_of(_given(entry), digits, f"{cell} to be a digit")
        for cell, entry in cells.items()
        if not is_absent(_given(entry))
    }
    data |= {"grid": str(Grid.of(size, size, givens.get)), **digits_key(digits)}
    add_answer(answer, digits, data)
    figures = figures_in(drawings, size) | {Kind("cages", "", "cages"): cages}
    is_published = bool(source.get("id") or answer or data.get("rules"))
    return with_drawings(figures, data, reading, is_published=is_published, has_keys=False)


def _digits(rules: str, answer: Json, size: int) -> range:
    """From 1, unless the text names another run and the answer has just those."""
    for low, high in re.findall(r"\b([02-9]) ?(?:[-\u2013]|to|through) ?([0-9])\b", rules):
        digits = range(int(low), int(high) + 1)
        if len(digits) == size and isinstance(answer, str) and set(answer) == set(map(str, digits)):
            return digits
    return range(1, size + 1)


def _given(entry: Entry) -> Json:
    """`given` says whether the value is one, or else is the digit itself."""
    given = entry.get("given", True)
    return entry.get("value") if given is True else given and entry.get("value", given)


def _setting(name: str, value: Json, data: Entry, reading: Reading) -> None:
    if name == "solution":
        data["answer"] = value
    if is_absent(value) or name in _HARMLESS_METADATA or reading.ignores(name):
        return
    if name in ("title", "author", "rules"):
        data[name] = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
    elif name in _GLOBALS:
        data[_GLOBALS[name]] = True if value == "true" else value
    else:
        reading.refuse(name, f"the rule {name!r:.40} is not one that we know")


def _cells(places: Json, size: int) -> list[Cell]:
    if any(not isinstance(place, list) or len(place) != 2 for place in items(places)):
        raise expected("a list of [row, column]", places)
    return [cell_at(*(1 + whole_number(n, 0, size - 1, "a row or column") for n in place)) for place in places]


def _cage(cage: Json, size: int, data: Entry, reading: Reading) -> list[Figure]:
    """Read it, or give it back if it is only a drawing."""
    if not isinstance(cage, dict):
        raise expected("a cage", cage)
    cells, label = _cells(cage.get("cells") or [], size), cage.get("value")
    if not cells and (is_absent(label) or isinstance(label, int | float) or read_note(label, data)):
        if str(label).startswith("solution:"):
            data["answer"] = str(label).removeprefix("solution:").strip()
        return []
    total = label if is_absent(cage.get("sum")) else cage["sum"]
    slope = slope_of(cells, size)
    if cage.get("type") == "disjoint":
        data["disjoint_groups"] = True
    elif cage.get("hidden") and cage.get("unique") is False and is_absent(total):
        pass  # the cells that are in no region
    elif "unique" not in cage and cells and not cage.get("hidden") and total == label:
        return [Figure(tuple(cells), "" if is_absent(label) else str(label))]
    elif cage.get("unique") is not True or not cells or not re.fullmatch("[0-9]*", str(total or "")):
        reading.refuse("cages", "one of its 'cages' is only a drawing: it does not say that it is a killer cage")
    elif not is_absent(label) and str(label) != str(total):
        reading.refuse("cages", f"one of its 'cages' shows {label!r:.20}, but has the sum {total!r:.20}")
    elif cage.get("style") == "extraregion":  # its sum is the converter's, and no clue
        data.setdefault("extra_regions", []).append(cell_names(cells))
    elif cage.get("hidden") and not total and slope:
        data["diagonals"] = sorted({slope, *data.get("diagonals", ())})
    elif total and total != "0":
        data.setdefault("cages", []).append({"cells": cell_names(cells), "sum": whole_number(total, 1, 10**6)})
    elif not cage.get("hidden") or min(len({cell.row for cell in cells}), len({cell.col for cell in cells})) > 1:
        data.setdefault("cages", []).append({"cells": cell_names(cells)})
    return []


SUDOKUPAD = Format("sudokupad", _read, link_with_rules)
