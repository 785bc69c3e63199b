"""Writing f-puzzles data, which SudokuPad opens too."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator

from deducer.kit import Puzzle, PuzzleError
from deducer.kit.board import cell_named
from deducer.kit.formats import cannot_hold, packed, rule_keys, sudokupad_link
from deducer.kit.words import listed

from .fpuzzles_rules import DIAGONALS, FLAGS, HEADINGS, LOCALS, NEGATIVES, SIDES, Entry, disputed

OUR_MARK = {"cells": [], "value": "writer: deducer"}
"""A note that tells our reader that the rules text hides no rule."""
_PICTURE_OF = {"renban": "Renban", "whispers": "Whispers", "regionsumline": "Region Sum Line"}
_UNDRAWN = (
    "xsum",
    "skyscraper",
    "columnindexer",
    "rowindexer",
    "boxindexer",
    "slowthermometer",
    "lockout",
    "doublearrow",
)
"""SudokuPad shows nothing of these, or a line without its ends."""
_HELD = {"grid", "regions", "candidates", "diagonals", *SIDES, *FLAGS.values(), *NEGATIVES.values()}


def fpuzzles_link(puzzle: Puzzle) -> str:
    source = _object(puzzle, "f-puzzles")
    _warn(_misread_by_fpuzzles(puzzle.to_dict(), source))
    return f"https://www.f-puzzles.com/?load={packed(source)}"


def link_with_rules(puzzle: Puzzle) -> str:
    """For SudokuPad."""
    source = _object(puzzle, "SudokuPad")
    for cell in (cell for row in source["grid"] for cell in row if "givenPencilMarks" in cell):
        cell["centerPencilMarks"] = cell["givenPencilMarks"]  # it shows only these
    if "ruleset" in source:
        source.setdefault("cage", []).append(OUR_MARK)
    _warn(_misread_by_sudokupad(puzzle.to_dict(), source))
    return sudokupad_link("fpuzzles", source)


def _warn(misreadings: Iterable[str]) -> None:
    for sentence in misreadings:
        warnings.warn(sentence, stacklevel=4)


def _misread_by_fpuzzles(data: Entry, source: Entry) -> Iterator[str]:
    yield from disputed(data)
    if "numberedroom" in source:
        yield "f-puzzles and SudokuSolver have no numbered rooms, so they solve the puzzle without those clues."
    if "lockout" in source:
        yield "f-puzzles and SudokuSolver have no lockout lines, so they solve the puzzle without those clues."
    usual = (source["size"] + 1) // 2
    for whisper in source.get("whispers", ()):
        if int(whisper.get("value", usual)) not in (usual, usual - 1):
            yield (
                f"SudokuSolver's script drops the whisper at {whisper['lines'][0][0].lower()}: "
                f"it keeps only a difference of {usual - 1} or {usual}."
            )
    sizes = Counter(cell.get("region") for row in source["grid"] for cell in row)
    if any(size != source["size"] for region, size in sizes.items() if region is not None):
        yield "SudokuSolver refuses regions that are smaller than a row."


def _misread_by_sudokupad(data: Entry, source: Entry) -> Iterator[str]:
    """It shows a picture and the rules text, so a rule with no picture must be in the text."""
    yield from disputed({"arrows": data.get("arrows", ())})
    unseen = [key for key in (*FLAGS.values(), *NEGATIVES.values()) if key in data]
    if any("value" in line for line in source.get("whispers", ())):
        unseen.append("the difference of the whispers")
    unseen += [LOCALS[key].ours for key in _UNDRAWN if key in source]
    if unseen and "rules" not in data:
        yield f"SudokuPad does not show {listed(unseen)}. Tell the solver in the key 'rules'."
    if any(len(region["cells"]) < source["size"] for region in source.get("extraregion", ())):
        yield "SudokuPad gives a small extra region the least sum that it can have, and may flag a right answer."


def _object(puzzle: Puzzle, target: str) -> Entry:
    if puzzle.genre.name != "sudoku":
        raise cannot_hold(target, puzzle)
    held = _HELD.union(local.ours for local in LOCALS.values())
    extra = [key for key in rule_keys(puzzle) if key not in held]
    if extra:
        raise cannot_hold(target, puzzle, extra)
    data, size = puzzle.to_dict(), puzzle.model.board.rows
    source: Entry = {"size": size, "grid": _grid(data, size)}
    source |= {theirs: data[ours] for theirs, ours in (HEADINGS | FLAGS).items() if ours in data}
    source |= {theirs: True for theirs, ours in DIAGONALS.items() if ours in data.get("diagonals", ())}
    source["negative"] = [theirs for theirs, ours in NEGATIVES.items() if ours in data]
    source["line"], source["text"], source["numberedroom"] = [], [], []
    for key, local in LOCALS.items():
        source[key] = [local.write(item, size) for item in data.get(local.ours, ())]
        look = {"outlineC": local.colour, "width": 0.25, "fromConstraint": _PICTURE_OF.get(key, key)}
        source["line"] += [{"lines": entry["lines"], **look} for entry in source[key] if local.colour]
    for side, name in zip(SIDES, ("R0C{}", f"R{size + 1}C{{}}", "R{}C0", f"R{{}}C{size + 1}"), strict=True):
        for place, clue in enumerate(data.get(side, "").split(), 1):
            if clue != ".":
                source["numberedroom"].append({"cell": name.format(place), "value": clue.strip("?")})
                look = {"fontC": "#000000", "size": 0.6, "fromConstraint": "Numbered Room"}
                source["text"].append({"cells": [name.format(place)], "value": clue, **look})
    solution = data["solution"].split() if isinstance(data.get("solution"), str) else []
    if len(solution) == size**2 and set(solution) <= {".", *map(str, range(1, size + 1))}:
        source["solution"] = [word if word == "." else int(word) for word in solution]
    notes = {"source": data.get("source"), "code": " ".join(data.get("code", ()))}
    source["cage"] = [{"cells": [], "value": f"{name}: {text}"} for name, text in notes.items() if text]
    return {key: value for key, value in source.items() if value != []}


def _grid(data: Entry, size: int) -> list[list[Entry]]:
    cells: list[Entry] = [{} if t == "." else {"value": int(t), "given": True} for t in data["grid"].split()]
    labels = data.get("regions", "").split()
    numbers = {label: number for number, label in enumerate(dict.fromkeys(x for x in labels if x != "."))}
    for entry, label in zip(cells, labels, strict=False):
        entry["region"] = numbers.get(label)
    for limit in data.get("candidates", ()):
        cell = cell_named(limit["cell"])
        entry = cells[(cell.row - 1) * size + cell.col - 1]
        allowed = entry.get("givenPencilMarks", limit["digits"])
        entry["givenPencilMarks"] = marks = [digit for digit in limit["digits"] if digit in allowed]
        if not marks or entry.get("value", marks[0]) not in marks:
            raise PuzzleError(f"a link cannot hold 'candidates' that leave {cell} no digit; keep this puzzle as toml")
    return [cells[start : start + size] for start in range(0, len(cells), size)]
