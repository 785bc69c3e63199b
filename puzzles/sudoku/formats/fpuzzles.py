"""Reading f-puzzles links and JSON."""

import re
from math import isqrt
from statistics import fmean

from deducer.kit import Cell, Grid, Json, Puzzle, PuzzleError
from deducer.kit.board import cell_at, cell_named
from deducer.kit.digits import BOX_SHAPES
from deducer.kit.fields import expected, whole_number
from deducer.kit.formats import Format, Reading, damaged, json_object, link_in, short_id, unpacked

from .drawings.figures import Figure, Figures, Kind, figures_in
from .fpuzzles_rules import DIAGONALS, FLAGS, HEADINGS, LOCALS, NEGATIVES, Entry, add_numbered_room, disputed, items
from .fpuzzles_writer import OUR_MARK, fpuzzles_link

LARGEST_SIZE = 16
_DRAWINGS = ("line", "cage", "circle", "rectangle", "text")
_PICTURE_MARKS = ("fromConstraint", "isNewConstraint", "fromRangskSolver")
_NO_RULES = {"size", "grid", "solution", "disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_NO_RULES |= {"successMessage"}
_LOOKS = {"outlineC", "fontC", "baseC", "width", "height", "angle", "size", *_PICTURE_MARKS}
_SOLVERS_OWN = {"centerPencilMarks", "cornerPencilMarks", "highlight", "highlightArray", "candidates"}
_COLOURS = ("c", "cArray")
_NO_COLOUR = (0, "0", "#FFFFFF", "#FFF", "#ffffff", "#fff")


def is_absent(value: Json) -> bool:
    return value is None or value is False or value in ([], "")


def _read(text: str, reading: Reading) -> Puzzle | None:
    if text.lstrip().startswith("{"):
        data = json_object(text, in_link=False)
        if "formatVersion" in data:
            return None
        if not data.keys() & {"size", "cells"}:
            raise PuzzleError("it is JSON, but neither f-puzzles' nor SudokuPad's: it has no 'size' and no 'cells'")
        return None if "cells" in data and "grid" not in data else from_fpuzzles(data, reading)
    link = link_in(text)
    if not link or link.host != "f-puzzles.com":
        return None
    payload = re.search("[?&]load=([^&#]*)", link.rest)
    if payload:
        return from_fpuzzles(json_object(unpacked(payload[1]), in_link=True), reading)
    name = re.search("[?&]id=([^&#]*)", link.rest)
    if name:
        raise short_id("f-puzzles", name[1], "open it there, and export a link with '?load=' in it")
    raise damaged("it has no '?load=' part")


def from_fpuzzles(source: Entry, reading: Reading, *, is_for_play: bool = False) -> Puzzle:
    """Data from the editor may be a draft. Data that is for play, with a text and an answer, is a finished puzzle."""
    size = whole_number(source.get("size"), 1, LARGEST_SIZE, "an f-puzzles 'size'")
    data: Entry = {"genre": "sudoku", **_grid(source.get("grid"), size, reading)}
    drawings: dict[str, list[Entry]] = {}
    add_answer(source.get("solution"), range(1, size + 1), data)
    for key, value in source.items():
        if key not in _NO_RULES and not is_absent(value) and not reading.ignores(key):
            try:
                if key in _DRAWINGS:
                    drawings[key] = _drawings(key, source, data)
                else:
                    _rule(key, value, size, data, reading)
            except PuzzleError as error:
                reading.refuse(key, f"{key!r:.40} cannot be read: {error}")
    reading.notes += disputed(data)
    cages = [Figure(_places(cage), str(cage.get("value") or "")) for cage in drawings.pop("cage", [])]
    shapes = {key: [shape for entry in entries for shape in _shapes(key, entry)] for key, entries in drawings.items()}
    shading = _shading(source["grid"], size)
    if shading and not reading.ignores("c"):
        shapes["c"] = shading
    figures = figures_in(shapes, size) | {Kind("cages", "", "cage"): cages}
    is_ours = isinstance(source.get("cage"), list) and OUR_MARK in source["cage"]
    is_published = is_for_play and not is_ours and ("solution" in data or _tells_more(data))
    return with_drawings(figures, data, reading, is_published=is_published)


def _tells_more(data: Entry) -> bool:
    from .drawings.interpreting import tells_more  # here, since it brings in the exact solver

    return tells_more(data)


def with_drawings(
    figures: Figures, data: Entry, reading: Reading, *, is_published: bool = False, has_keys: bool = True
) -> Puzzle:
    if ("rules" in data or is_published) and reading.ignores("rules"):
        data.pop("rules", None)
        is_published = False
    can_guess = ("digits" in data and not has_keys) or {"rules", "solution"} <= data.keys()
    if not (any(figures.values()) or can_guess or is_published or reading.has_wishes):
        return reading.puzzle(data)
    from .drawings.interpreting import interpreted  # here, since it brings in the exact solver

    return interpreted(figures, data, reading, is_published=is_published, has_keys=has_keys)


def _drawings(key: str, source: Entry, data: Entry) -> list[Entry]:
    """Those that have no rule behind them."""
    entries = [e for e in _entries(source[key]) if not (_is_picture(e, source) or (key == "cage" and _note(e, data)))]
    for entry in entries:
        _shapes(key, entry)  # so that a damaged one is refused by its key
    return entries


def _places(entry: Entry) -> tuple[Cell, ...]:
    return tuple(map(cell_named, items(entry.get("cells") or [])))


def _shapes(key: str, entry: Entry) -> list[Entry]:
    """A drawing as SudokuPad would have it."""
    if key == "line":
        lines = (map(cell_named, items(line)) for line in items(entry.get("lines")))
        points = ([[cell.row - 0.5, cell.col - 0.5] for cell in line] for line in lines)
        return [{"wayPoints": line, "color": entry.get("outlineC")} for line in points]
    places = [(cell.row - 0.5, cell.col - 0.5) for cell in _places(entry)]
    look = {name: entry.get(name) or 0 for name in ("width", "height", "angle")}
    look |= {"text": entry.get("value") or "", "backgroundColor": entry.get("baseC"), "rounded": key == "circle"}
    return [{"center": [fmean(parts) for parts in zip(*places, strict=True)], **look}]


def add_answer(answer: Json, digits: range, data: Entry) -> None:
    """The setter's answer is no rule, so one that is not a grid of digits is passed over."""
    size = len(digits)
    if isinstance(answer, list | str) and len(answer) == size**2:
        words = [str(digit) if str(digit) in map(str, digits) else "." for digit in answer]
        if set(words) != {"."}:
            data["solution"] = "\n".join(" ".join(words[start : start + size]) for start in range(0, size**2, size))


def digits_key(digits: range) -> Entry:
    return {} if digits[0] == 1 else {"digits": list(digits)}


def digit_of(raw: Json, digits: range, what: str = "a digit") -> int:
    return whole_number(raw, digits[0], digits[-1], what)


def _rule(key: str, value: Json, size: int, data: Entry, reading: Reading) -> None:
    if key in HEADINGS:
        data[HEADINGS[key]] = str(value)
    elif key in FLAGS:
        data[FLAGS[key]] = value
    elif key in DIAGONALS:
        if value is not True:
            raise expected("true or false", value)
        data.setdefault("diagonals", []).append(DIAGONALS[key])
    elif key == "negative":
        for name in items(value):
            if not isinstance(name, str) or name not in NEGATIVES:
                raise expected("'ratio' or 'xv'", name)
            data[NEGATIVES[name]] = True
    elif key in LOCALS:
        local = LOCALS[key]
        data[local.ours] = [item for entry in _entries(value, local.parts) for item in local.read(entry, size)]
    elif key == "numberedroom":
        for entry in _entries(value, "cell value"):
            add_numbered_room(data, entry.get("cell"), entry.get("value"), size)
    else:
        reading.refuse(key, f"the rule {key!r:.40} is not one that we know")


def _entries(value: Json, parts: str | None = None) -> list[Entry]:
    for entry in items(value):
        if not isinstance(entry, dict):
            raise expected("an object", entry)
        if not parts:
            continue
        for part in entry:
            if part not in (*_LOOKS, *parts.split()) and not is_absent(entry[part]):
                raise PuzzleError(f"it has {part!r:.40}, which may change the rule")
    return items(value)


def _is_picture(drawing: Entry, source: Entry) -> bool:
    """It draws a user script's rule that is there under a key of its own, and is read or refused there."""
    name = re.sub("[^a-z]", "", str(drawing.get("fromConstraint") or "").lower())
    keys = (key for key in source.keys() - {*_DRAWINGS, *_NO_RULES} if name in key or key in name)
    pictured: list[Json] = []
    for key in keys:
        if isinstance(source[key], list):
            # One cage is drawn over all the indexers of a kind.
            pictured += [source[key]] if key.endswith("indexer") else source[key]
    return any(map(drawing.get, _PICTURE_MARKS)) and any(_cells_in(drawing) <= _cells_in(rule) for rule in pictured)


def _cells_in(entry: Json) -> set[str]:
    return set(re.findall("R[0-9]+C[0-9]+", str(entry).upper()))


def _note(cage: Entry, data: Entry) -> bool:
    """Read a cage that only carries a `name: text` note. False if it is a drawing."""
    unseen = not cage.get("cells") or re.fullmatch("#.{6}00|#...0|transparent", str(cage.get("outlineC")))
    return bool(unseen) and read_note(cage.get("value"), data)


def read_note(text: Json, data: Entry) -> bool:
    note = re.fullmatch(r"(\w+): ?(.*)", text, re.DOTALL) if isinstance(text, str) else None
    if not note or note[1].lower().startswith(("fog", "anti", "norowcol")):
        return False
    name = note[1].lower()
    if name == "rules" and "rules" in data:
        data["rules"] += "\n" + note[2]
    elif name in ("title", "author", "rules", "source"):
        data.setdefault(name, note[2])
    elif name == "code" and re.fullmatch(r"(?:[rc]\d+ ?)+", note[2]):
        data["code"] = note[2].split()
    return True


def default_box(cell: Cell, size: int) -> int:
    high = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
    return (cell.row - 1) // high * high + (cell.col - 1) // (size // high)


def regions_key(regions: dict[Cell, int | None], size: int) -> Entry:
    """Nothing, where the regions are the usual boxes."""
    pairs = {(region, default_box(cell, size)) for cell, region in regions.items()}
    labels = {region for region, _ in pairs}
    if size in BOX_SHAPES and len(pairs) == len(labels) == size and None not in labels:
        return {}
    from_one = {cell: region + 1 for cell, region in regions.items() if region is not None}
    return {"regions": str(Grid.of(size, size, from_one.get))}


def square(rows: Json, size: int) -> dict[Cell, Entry]:
    shaped = isinstance(rows, list) and len(rows) == size
    if not shaped or any(not isinstance(row, list) or len(row) != size for row in rows):
        raise PuzzleError(f"expected a grid of {size} rows of {size} cells")
    cells = {cell_at(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row, 1)}
    for cell, entry in cells.items():
        if not isinstance(entry, dict):
            raise PuzzleError(f"{cell}: {expected('an object', entry)}")
    return cells


def _shading(rows: Json, size: int) -> list[Entry]:
    """The setter's cell colours, as SudokuPad would have them. One from the editor's palette has no name."""
    shapes: list[Entry] = []
    for cell, entry in square(rows, size).items():
        values = (entry.get(key) for key in _COLOURS)
        for colour in (one for value in values for one in (value if isinstance(value, list) else [value])):
            if not is_absent(colour) and colour not in _NO_COLOUR:
                centre = [cell.row - 0.5, cell.col - 0.5]
                shapes.append({"center": centre, "backgroundColor": colour} if isinstance(colour, str) else {})
    return shapes


def _grid(rows: Json, size: int, reading: Reading) -> Entry:
    givens: dict[Cell, int] = {}
    regions: dict[Cell, int | None] = {}
    limits = []
    for cell, entry in square(rows, size).items():
        if entry.get("given") and not is_absent(entry.get("value")):
            givens[cell] = whole_number(entry["value"], 1, size, f"{cell} to be a digit")
        region = entry.get("region", default_box(cell, size))
        regions[cell] = None if region is None else whole_number(region, 0, size**2, f"the region of {cell} to be")
        if entry.get("givenPencilMarks") and not reading.ignores("givenPencilMarks"):
            limits.append({"cell": str(cell), "digits": entry["givenPencilMarks"]})
        for key in entry.keys() - {"value", "given", "region", "givenPencilMarks", *_SOLVERS_OWN}:
            if key not in _COLOURS and not is_absent(entry[key]):
                reading.refuse(key, f"the cell key {key!r:.40} at {cell} is not one that we know")
    grid = str(Grid.of(size, size, givens.get))
    return {"grid": grid} | regions_key(regions, size) | ({"candidates": limits} if limits else {})


FPUZZLES = Format("fpuzzles", _read, fpuzzles_link)
