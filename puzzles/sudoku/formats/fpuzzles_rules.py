"""Each f-puzzles rule beside our key for it, with the way there and back."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from deducer.kit import Json, PuzzleError
from deducer.kit.board import cell_named
from deducer.kit.fields import expected, whole_number

Entry = dict[str, Json]
_DIRECTIONS = {"UL": "up-left", "UR": "up-right", "DL": "down-left", "DR": "down-right"}
_STEPS = {"U": -1, "D": 1, "L": -1, "R": 1}


class Local(NamedTuple):
    """A rule that is a list of entries. Both ways are told the size of the board."""

    ours: str
    parts: str
    """The keys that an entry may have."""
    read: Callable[[Entry, int], list[Json]]
    write: Callable[[Json, int], Entry]
    colour: str = ""
    """For a line that only a user script knows: SudokuPad shows it only if it is drawn as well."""


def items(value: Json) -> list[Json]:
    if not isinstance(value, list):
        raise expected("a list", value)
    return value


def _cells(names: Json) -> str:
    return " ".join(str(cell_named(name)) for name in items(names))


def _names(cells: Json) -> list[str]:
    return (cells if isinstance(cells, str) else " ".join(cells)).upper().split()


def _value(entry: Entry, key: str, *unset: Json) -> Entry:
    value = entry.get("value")
    return {} if value in (None, "", *unset) else {key: whole_number(value, 0, 10**6, "its value to be a number")}


def _written(item: Json, key: str) -> Entry:
    return {"value": str(item[key])} if isinstance(item, dict) and key in item else {}


def _part(item: Json, key: str) -> list[str]:
    return _names(item[key] if isinstance(item, dict) else item)


def _lines(ours: str, colour: str = "") -> Local:
    return Local(ours, "lines", lambda e, _: list(map(_cells, items(e.get("lines")))), _line, colour)


def _valued_lines(ours: str, key: str, colour: str) -> Local:
    return Local(
        ours,
        "lines value",
        lambda e, _: [{"line": _cells(line), **_value(e, key)} for line in items(e.get("lines"))],
        lambda item, size: _line(item, size) | _written(item, key),
        colour,
    )


def _outside(ours: str, key: str) -> Local:
    return Local(
        ours,
        "cell value",
        lambda e, _: [{"from": _cells([e.get("cell")]), **_needed(e, key)}],
        lambda item, _: {"cell": item["from"].upper(), **_written(item, key)},
    )


def _indexers(ours: str) -> Local:
    return Local(ours, "cells", lambda e, _: _cells(e.get("cells")).split(), lambda cell, _: {"cells": [cell.upper()]})


def _modular_line(item: Json, size: int) -> Entry:
    if isinstance(item, dict) and item["modulus"] != 3:
        raise PuzzleError("a link cannot hold 'modular_lines' with a modulus other than 3; keep this puzzle as toml")
    return _line(item, size)


def _line(item: Json, size: int) -> Entry:
    return {"lines": [_part(item, "line")]}


def _marks(ours: str) -> Local:
    return Local(ours, "cell", lambda e, _: [_cells([e.get("cell")])], lambda cell, _: {"cell": cell.upper()})


def _valued(ours: str, key: str, *unset: Json) -> Local:
    return Local(
        ours,
        "cells value",
        lambda e, _: [{"cells": _cells(e.get("cells")), **_value(e, key, *unset)}],
        lambda item, _: {"cells": _part(item, "cells"), **_written(item, key)},
    )


def _arrows(entry: Entry, size: int) -> list[Json]:
    circle = list(map(cell_named, items(entry.get("cells"))))  # SudokuSolver reads a pill in this order
    lines = [items(line) for line in items(entry.get("lines"))]
    if any(not line or cell_named(line[0]) not in circle for line in lines):
        raise PuzzleError("an arrow does not start in its circle")
    return [{"circle": " ".join(map(str, circle)), "line": _cells(line[1:])} for line in lines if line[1:]]


def _arrow(item: Json, size: int) -> Entry:
    circle, line = _names(item["circle"]), _names(item["line"])
    start = min(circle, key=lambda name: cell_named(name).distance(cell_named(line[0])))
    return {"cells": circle, "lines": [[start, *line]]}


def _xv(entry: Entry, size: int) -> list[Json]:
    letter = str(entry.get("value")).upper()
    if letter not in ("X", "V"):
        raise expected("X or V", entry.get("value"))
    return [{"cells": _cells(entry.get("cells")), "sum": 10 if letter == "X" else 5}]


def _diagonal(start: str, direction: str, size: int) -> Iterator[str]:
    down, right = (_STEPS[letter] for letter in direction)
    clue = cell_named(start)
    row, col = clue.row + down, clue.col + right
    while 1 <= row <= size and 1 <= col <= size:
        yield f"R{row}C{col}"
        row += down
        col += right


def _little_killers(entry: Entry, size: int) -> list[Json]:
    direction = str(entry.get("direction")).upper()
    if direction not in _DIRECTIONS:
        raise expected("the direction UL, UR, DL or DR", entry.get("direction"))
    start = _cells([entry.get("cell")])
    if entry.get("cells") and set(_names(_cells(entry["cells"]))) != set(_diagonal(start, direction, size)):
        raise PuzzleError(f"its cells are not the diagonal from {start}")
    return [{"from": start, "direction": _DIRECTIONS[direction], **_needed(entry, "sum")}]


def _little_killer(item: Json, size: int) -> Entry:
    direction = next(short for short, word in _DIRECTIONS.items() if word == item["direction"])
    cells = list(_diagonal(item["from"], direction, size))
    return {"cell": item["from"].upper(), "cells": cells, "direction": direction, **_written(item, "sum")}


def _needed(entry: Entry, key: str) -> Entry:
    value = _value(entry, key)
    if not value:
        raise PuzzleError("it has no value, so its rule must be in the text")
    return value


def outside(entry: Entry, size: int) -> tuple[str, int]:
    """The side on which an outside clue stands, and its place along it."""
    cell = cell_named(entry.get("cell"))
    for across, along, sides in ((cell.row, cell.col, ("top", "bottom")), (cell.col, cell.row, ("left", "right"))):
        if across in (0, size + 1) and 1 <= along <= size:
            return sides[bool(across)], along
    raise PuzzleError(f"{cell} is not beside a row or column")


def add_numbered_room(data: Entry, cell: Json, clue: Json, size: int) -> None:
    side, place = outside({"cell": cell}, size)
    clues = data.get(side, ". " * size).split()
    if clues[place - 1] != ".":
        raise PuzzleError(f"{cell_named(cell)} has two clues")
    clues[place - 1] = str(whole_number(clue, 1, size)) if clue and clue != "?" else "?"
    data[side] = " ".join(clues)


def _sandwiches(entry: Entry, size: int) -> list[Json]:
    side, place = outside(entry, size)
    return [{"line": f"{'c' if side in ('top', 'bottom') else 'r'}{place}", **_needed(entry, "sum")}]


def _sandwich(item: Json, size: int) -> Entry:
    return {"cell": re.sub("^C", "R0C", re.sub(r"^R(\d+)", r"R\1C0", item["line"].upper())), **_written(item, "sum")}


LOCALS = {
    "killercage": _valued("cages", "sum", "0", 0),
    "extraregion": Local(
        "extra_regions", "cells", lambda e, _: [_cells(e.get("cells"))], lambda cells, _: {"cells": _names(cells)}
    ),
    "thermometer": _lines("thermometers"),
    "arrow": Local("arrows", "cells lines", _arrows, _arrow),
    "difference": _valued("white_dots", "difference"),
    "ratio": _valued("black_dots", "ratio"),
    "xv": Local("xv", "cells value", _xv, lambda x, _: {"cells": _names(x["cells"]), "value": "VX"[x["sum"] > 5]}),
    "littlekillersum": Local("little_killers", "cell cells direction value", _little_killers, _little_killer),
    "sandwichsum": Local("sandwiches", "cell value", _sandwiches, _sandwich),
    "odd": _marks("odd"),
    "even": _marks("even"),
    "minimum": _marks("minimum"),
    "maximum": _marks("maximum"),
    "quadruple": Local(
        "quadruples",
        "cells values",
        lambda e, _: [{"cells": _cells(e.get("cells")), "digits": e.get("values")}],
        lambda item, _: {"cells": _names(item["cells"]), "values": list(item["digits"])},
    ),
    "clone": Local(
        "clones",
        "cells cloneCells",
        lambda e, _: [{"cells": _cells(e.get("cells")), "copy": _cells(e.get("cloneCells"))}],
        lambda item, _: {"cells": _names(item["cells"]), "cloneCells": _names(item["copy"])},
    ),
    "palindrome": _lines("palindromes"),
    "betweenline": _lines("between_lines"),
    "renban": _lines("renbans", "#F067F0"),
    "whispers": _valued_lines("whispers", "difference", "#67F067"),
    "regionsumline": _lines("region_sum_lines", "#2ECBFF"),
    "entropicline": _lines("entropic_lines", "#FFCCAA"),
    "modularline": _lines("modular_lines", "#33BBAA")._replace(write=_modular_line),
    "nabner": _lines("nabners", "#C9C883"),
    "zipperline": _lines("zippers", "#D9B3FF"),
    "slowthermometer": _lines("slow_thermometers", "#C8C8C8"),
    "doublearrow": _lines("double_arrows", "#EE6666"),
    "lockout": _valued_lines("lockout_lines", "difference", "#AABEEF"),
    "xsum": _outside("x_sums", "sum"),
    "skyscraper": _outside("skyscrapers", "count"),
    **{f"{kind}indexer": _indexers(f"{kind}_indexers") for kind in ("column", "row", "box")},
}
FLAGS = {
    "antiknight": "anti_knight",
    "antiking": "anti_king",
    "disjointgroups": "disjoint_groups",
    "nonconsecutive": "non_consecutive",
}
DIAGONALS = {"diagonal-": "falling", "diagonal+": "rising"}
NEGATIVES = {"ratio": "all_black_dots", "xv": "all_xv"}
HEADINGS = {"title": "title", "author": "author", "ruleset": "rules"}
SIDES = ("top", "bottom", "left", "right")


def disputed(data: Entry) -> Iterator[str]:
    """Where the picture in f-puzzles says one thing to a person, and its data another to SudokuSolver."""
    for arrow in data.get("arrows", ()):
        pill = _names(arrow["circle"])
        if pill != sorted(pill, key=cell_named):
            yield f"The pill {_cells(pill)} is read in that order, which its picture does not show."
    for cells in map(_names, data.get("region_sum_lines", ())):
        if cells[1:] and cells[0] == cells[-1]:
            yield f"The region sum line at {cells[0].lower()} is a loop here, but an open line to SudokuSolver."
    for cells in map(_names, data.get("renbans", ())):
        if len(set(cells)) < len(cells):
            yield f"The renban at {cells[0].lower()} comes back to a cell, which only SudokuSolver counts twice."
