"""Clues about regions that the solver must find: arrows that see along a region, and counts of its cells."""

from itertools import pairwise
from typing import NamedTuple

from deducer import kit
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, cell_named
from deducer.errors import unknown
from deducer.fields.base import expected, table, whole_number
from deducer.model.drawings import Printed
from deducer.model.variables import Json, Var
from deducer.rules.regions.division import Regions
from deducer.shapes import Jotting, Token

from ._reading import HIGHEST_DIGIT, Path, blamed, clues, group

WAYS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_ARROWS = dict(zip(WAYS, "^v<>", strict=True))


class RegionArrow(NamedTuple):
    cell: Cell
    ways: tuple[str, ...]
    offset: int


class RegionCount(NamedTuple):
    cell: Cell
    among: Path
    offset: int


def _cell_and_offset(entries: dict[str, Json]) -> tuple[Cell, int]:
    return cell_named(entries["cell"]), whole_number(entries.get("offset", 0), 0, HIGHEST_DIGIT, "an offset")


def _arrow(raw: Json) -> RegionArrow:
    entries = dict(table(raw, ["cell"], ["directions", "offset"]))
    if not isinstance(text := entries.get("directions", " ".join(WAYS)), str) or not text.strip():
        raise expected('directions such as "up left"', text)
    if wrong := [way for way in text.lower().split() if way not in WAYS]:
        raise unknown("direction", wrong[0], WAYS)
    cell, offset = _cell_and_offset(entries)
    return RegionArrow(cell, tuple(way for way in WAYS if way in text.lower()), offset)


def _count(raw: Json) -> RegionCount:
    entries = dict(table(raw, ["cell"], ["among", "offset"]))
    cell, offset = _cell_and_offset(entries)
    return RegionCount(cell, group(entries["among"], 1) if "among" in entries else (), offset)


def _written(cell: Cell, **parts: Json) -> Json:
    return {"cell": str(cell)} | {key: part for key, part in parts.items() if part}


REGION_ARROWS = kit.Items(
    "region_arrows",
    _arrow,
    lambda clue: _written(clue.cell, directions=" ".join(clue.ways), offset=clue.offset),
    lambda clue: f"region arrow {clue.cell}",
)
REGION_COUNTS = kit.Items(
    "region_counts",
    _count,
    lambda clue: _written(clue.cell, among=kit.cell_names(clue.among), offset=clue.offset),
    lambda clue: f"region count {clue.cell}",
)


def _together(model: kit.Model, cell: Cell, other: Cell) -> Var:
    regions = next((answer for answer in model.answers if isinstance(answer, Regions)), None)
    if not regions:
        raise kit.PuzzleError("it needs regions that the solver must find, as in chaos-construction")
    if not (var := regions.pairs.get(cell.bit | other.bit)):
        raise kit.PuzzleError(f"{other} is too far from {cell} to be counted")
    return var


def _stepping(left: int, value: int | str) -> int | None:
    """The length of the run comes first. So many edges are joined, and the next is a wall. Beyond that, -1."""
    if isinstance(value, int):
        return value
    return -1 if left < 0 else left - 1 if (value == "joined") == bool(left) else None


@kit.addon(kit.DIGIT_ADDONS, REGION_ARROWS)
def region_arrows(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit with arrows counts the cells of its region that it sees along them, up to a wall, and itself."""
    digits = model.layer(kit.Digits)
    for name, (cell, ways, offset) in clues(REGION_ARROWS, puzzle[REGION_ARROWS], digits, lambda clue: (clue.cell,)):
        runs = []
        for way in ways:
            with blamed(REGION_ARROWS, name):
                edges = [_together(model, *pair) for pair in pairwise((cell, *model.board.ray(cell, WAYS[way])))]
            if edges:
                noun = f"the run {way} from {cell}"
                runs.append(model.variable(f"{name} {way}", (2 << len(edges)) - 1, noun=noun, supposed=False))
                model.add(kit.Along(f"the arrow {way} from {cell}", (runs[-1], *edges), _stepping, source=name))
        others = kit.Worth((offset - 1).__add__, digits[cell])
        model.add(kit.Sum(f"what {cell} sees besides itself", runs, others, source=name))
        text = "".join(_ARROWS[way] for way in ways) + f"-{offset}" * bool(offset)
        model.drawings.append(
            Printed(model, [Jotting(cell, text, "the directions in which a digit counts its region")])
        )


@kit.addon(kit.DIGIT_ADDONS, REGION_COUNTS)
def region_counts(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit in a square counts the cells of its region in the 3x3 block round it, itself included."""
    digits, found = model.layer(kit.Digits), puzzle[REGION_COUNTS]
    for name, (cell, among, offset) in clues(REGION_COUNTS, found, digits, lambda clue: (clue.cell, *clue.among)):
        others = [other for other in among or model.board.ring(cell) if other and other != cell]
        with blamed(REGION_COUNTS, name):
            terms = [kit.Worth(_is_together, _together(model, cell, other)) for other in others]
        title = f"the count of cells that share {cell}'s region"
        model.add(kit.Sum(title, terms, kit.Worth((offset - 1).__add__, digits[cell]), source=name))
        meaning = (
            "counts its region" + f" among {kit.cell_names(among)}" * bool(among) + f", less {offset}" * bool(offset)
        )
        model.drawings.append(Printed(model, [Token((cell,), "square", mark="#", meaning=meaning)]))


def _is_together(pair: str) -> int:
    return int(pair in ("joined", "together"))
