"""Reading links to Interactive Sudoku Solver, whose text is constraints such as `.Cage~18~R1C1~R1C2`."""

import re
from collections.abc import Iterator

from deducer.kit import Grid, Puzzle, PuzzleError
from deducer.kit.fields import whole_number
from deducer.kit.formats import Format, Reading, link_in

from .fpuzzles import LARGEST_SIZE, digits_key
from .iss_constraints import KNOWN, Draft
from .iss_layout import Layout

Constraint = tuple[str, list[str]]
"""A name and its arguments."""

_NO_CLUES = ("Shape", "NoBoxes", "ChaosConstruction", "SearchPriority")
_AT_BOTH_ENDS = ("XSum", "Skyscraper", "FullRank", "NumberedRoom")


def _digits(shapes: set[str]) -> range:
    shape = re.fullmatch(r"([0-9]+)x\1(?:~(?:([0-9]{1,2})-([0-9]{1,2})|\1)?)?", " ".join(shapes) or "9x9")
    if shape:
        side, low, high = shape.groups()
        size = whole_number(side, 1, LARGEST_SIZE, "a side")
        digits = range(int(low or 1), int(high or size) + 1)
        if len(digits) == size:
            return digits
    raise PuzzleError(f"its Shape is {' '.join(sorted(shapes))!r:.40}; expected one square, with a digit for each row")


def _by_place(name: str, args: list[str]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """The clues of a constraint, each with the place at which it replaces an earlier one of its kind."""
    if name in _AT_BOTH_ENDS and len(args) == 3:
        line, near, far = args
        yield from _by_place(name, [line, near])
        if far:
            yield (line, "far"), [line, "", far]
    elif name in _AT_BOTH_ENDS and len(args) == 2:
        line, near = args
        if near:
            yield (line, "near"), args
    elif name in ("Sandwich", "LittleKiller"):
        yield tuple(args[1:]), args
    elif name == "Quad":
        yield tuple(args[:1]), args
    else:
        yield tuple(args), args


def _in_force(constraints: list[Constraint]) -> list[Constraint]:
    """Of two clues at one place, the last holds. The jigsaw comes first, since other constraints depend on it."""
    latest = {(name, place): clue for name, args in constraints for place, clue in _by_place(name, args)}
    kept = [(name, clue) for (name, _), clue in latest.items() if name not in _NO_CLUES]
    return sorted(kept, key=lambda constraint: constraint[0] != "Jigsaw")


def _add(name: str, args: list[str], draft: Draft, reading: Reading) -> None:
    try:
        if name == "Jigsaw":
            draft.layout.add_jigsaw("".join(args[-1:]))  # older links give the shape first
        elif name in KNOWN:
            draft.add(name, args)
        else:
            reading.refuse(name, f"the constraint {name!r:.40} is not one that we know")
    except PuzzleError as error:
        reading.refuse(name, f"{name!r} cannot be read: {error}")


def _read(text: str, reading: Reading) -> Puzzle | None:
    link = link_in(text)
    query = link and link.host == "sigh.github.io" and re.search(r"[?&]q=(\.[^&#]*)", "".join(link.rest.split()))
    if not query:
        return None
    parts = [part.split("~") for part in query[1].split(".")[1:]]
    constraints = [(name or "Given", args) for name, *args in parts]
    names = {name for name, _ in constraints}
    digits = _digits({"~".join(args) for name, args in constraints if name == "Shape"})
    size = len(digits)
    layout = Layout(size, has_boxes="NoBoxes" not in names, is_chaos="ChaosConstruction" in names)
    if layout.is_chaos and digits[0] != 1:
        raise PuzzleError(f"its digits run from {digits[0]}, and those of our chaos construction run from 1")
    draft = Draft(digits, layout)
    for name, args in _in_force(constraints):
        if not reading.ignores(name):
            _add(name, args, draft, reading)
    if "AntiConsecutive" in names and draft.lists.keys() & {"white_dots", "black_dots"}:
        reading.refuse("AntiConsecutive", "'AntiConsecutive' holds across dots too, and our rule does not")
    draft.lists["extra_regions"] += layout.extra_regions
    reading.notes += draft.notes
    grid = str(Grid.of(size, size, draft.givens.get))
    lists = {key: clues for key, clues in draft.lists.items() if clues}
    return reading.puzzle({**layout.keys, "grid": grid, **digits_key(digits), **draft.data, **lists})


ISS = Format("iss", _read)
