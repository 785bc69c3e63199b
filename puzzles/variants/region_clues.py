"""Clues about regions that the solver must find: arrows, counts, and lines that keep to one or do not."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from deducer import kit
from deducer.basics.bits import bits, mask_of
from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Cell, Cells, cell_named
from deducer.errors import unknown
from deducer.fields.base import expected, table, whole_number
from deducer.model.cnf import Cnf, at_least
from deducer.model.drawings import Printed
from deducer.model.rule import TitledRule
from deducer.model.variables import Fact, Json, Var
from deducer.rules.regions.division import TOGETHER
from deducer.rules.regions.equal_sizes import EqualSizes
from deducer.shapes import Jotting, Line, Token

from ._reading import HIGHEST_DIGIT, Path, blamed, clues, group, group_items, line_title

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
    text = entries.get("directions", " ".join(WAYS))
    if not isinstance(text, str) or not text.strip():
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


def _typed_words(key: str, place: Path, text: str, board: kit.Board) -> Json:
    """A number is the offset, and the other words are the value of `key`."""
    words = " ".join(word for word in text.split() if not word.isdigit())
    offset = next(filter(str.isdigit, text.split()), 0)
    return {"cell": str(place[0]), "offset": offset} | ({key: words} if words else {})


REGION_ARROWS = kit.Items(
    "region_arrows",
    _arrow,
    lambda clue: _written(clue.cell, directions=" ".join(clue.ways), offset=clue.offset),
    lambda clue: f"region arrow {clue.cell}",
    at=lambda place, _: ({"cell": kit.cell_names(place), "directions": ways} for ways in (" ".join(WAYS), *WAYS)),
).edited_as(
    "region arrow",
    "cell",
    "cell",
    ["directions", "offset"],
    asks="directions such as up left, and any offset",
    make=partial(_typed_words, "directions"),
)
REGION_COUNTS = kit.Items(
    "region_counts",
    _count,
    lambda clue: _written(clue.cell, among=kit.cell_names(clue.among), offset=clue.offset),
    lambda clue: f"region count {clue.cell}",
    at=lambda place, _: [{"cell": kit.cell_names(place)}],
).edited_as(
    "region count",
    "cell",
    "cell",
    ["among", "offset"],
    asks="the cells that it counts among, and any offset",
    make=partial(_typed_words, "among"),
)
ONE_REGION = group_items("one_region", "one region")
SEVERAL_REGIONS = group_items("several_regions", "several regions")


def _equal_sizes(model: kit.Model) -> EqualSizes:
    for equal_sizes in model.rules_of(EqualSizes):
        return equal_sizes
    raise kit.PuzzleError("it needs regions of one size that the solver must find, as in chaos-construction")


def share_a_region(model: kit.Model, cell: Cell, other: Cell) -> Fact:
    pair = _equal_sizes(model).division.pairs.get(cell.bit | other.bit)
    if not pair:
        raise kit.PuzzleError(f"{other} is too far from {cell} to be tied to it")
    return pair.is_(TOGETHER)


class RegionTally(TitledRule):
    """The digit of `cell`, with the `offset`, counts that cell and those along each arm until one is in another region.

    Each cell round a count is an arm of its own.
    """

    equal_sizes: EqualSizes
    digits: kit.Digits
    cell: Cell
    arms: Sequence[Path]
    offset: int

    @cached_property
    def digit(self) -> Var:
        return self.digits[self.cell]

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.digit, *self.equal_sizes.variables]

    @property
    def where(self) -> Cells:
        return self.cell.bit

    @cached_property
    def _next_door(self) -> Cells:
        return mask_of(arm[0] for arm in self.arms if arm)

    @cached_property
    def _long_arms(self) -> list[Path]:
        return [arm for arm in self.arms if len(arm) > 1]

    def counted(self, cells: Cells) -> Cells:
        """What it counts if these cells are its region."""
        found = self.cell.bit | cells & self._next_door
        for arm in self._long_arms:
            for cell in arm:
                if not cell.bit & cells:
                    break
                found |= cell.bit
        return found

    def holds(self, state: kit.State) -> bool:
        area = next(area for area in self.equal_sizes.division.areas(state) if area & self.cell.bit)
        return state.value(self.digit) + self.offset == self.counted(area).bit_count()

    def encode(self, cnf: Cnf) -> None:
        same = self.equal_sizes.division.same
        stretches = (arm[: end + 1] for arm in self.arms for end in range(len(arm)))
        seen = cnf.count(cnf.all_of(same(cnf, self.cell, cell) for cell in stretch) for stretch in stretches)
        for digit in bits(self.digit.full):
            cnf.add(-cnf.lit(self.digit, digit), at_least(seen, digit + self.offset - 1))
            cnf.add(-cnf.lit(self.digit, digit), -at_least(seen, digit + self.offset))


@kit.addon(kit.DIGIT_ADDONS, REGION_ARROWS)
def region_arrows(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit with arrows counts the cells of its region that it sees along them, up to a wall, and itself."""
    digits = model.layer(kit.Digits)
    for name, (cell, ways, offset) in clues(REGION_ARROWS, puzzle[REGION_ARROWS], digits, lambda clue: (clue.cell,)):
        with blamed(REGION_ARROWS, name):
            equal_sizes, arms = _equal_sizes(model), [model.board.ray(cell, WAYS[way]) for way in ways]
        model.add(RegionTally(f"the region arrow at {cell}", equal_sizes, digits, cell, arms, offset, source=name))
        text = "".join(_ARROWS[way] for way in ways)
        if offset:
            text += f"-{offset}"
        meaning = "the directions in which a digit counts its region"
        model.drawings.append(Printed(model, [Jotting(cell, text, meaning)]))


@kit.addon(kit.DIGIT_ADDONS, REGION_COUNTS)
def region_counts(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A digit in a square counts the cells of its region in the 3x3 block round it, itself included."""
    digits, found = model.layer(kit.Digits), puzzle[REGION_COUNTS]
    for name, (cell, among, offset) in clues(REGION_COUNTS, found, digits, lambda clue: (clue.cell, *clue.among)):
        others = [other for other in among or model.board.ring(cell) if other and other != cell]
        with blamed(REGION_COUNTS, name):
            equal_sizes, arms = _equal_sizes(model), [(other,) for other in others]
        model.add(RegionTally(f"the region count at {cell}", equal_sizes, digits, cell, arms, offset, source=name))
        meaning = "counts its region"
        if among:
            meaning += f" among {kit.cell_names(among)}"
        if offset:
            meaning += f", less {offset}"
        model.drawings.append(Printed(model, [Token((cell,), "square", mark="#", meaning=meaning)]))


def _steps_joined(
    puzzle: kit.Puzzle, model: kit.Model, field: kit.Items[Path]
) -> Iterator[tuple[str, Path, list[Fact]]]:
    """Each clue's name and cells, and that each cell shares a region with the next."""
    for name, cells in clues(field, puzzle[field], model.layer(kit.Digits), tuple):
        with blamed(field, name):
            facts = [share_a_region(model, *pair) for pair in pairwise(cells)]
        yield name, cells, facts


@kit.addon(kit.DIGIT_ADDONS, ONE_REGION)
def one_region(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A thin teal line lies in one region."""
    for name, cells, facts in _steps_joined(puzzle, model, ONE_REGION):
        model.add(kit.Count(line_title("one-region line", cells), facts, len(facts), source=name))
        model.mark(Line(cells, "teal", 0.08, meaning="in one region"))


@kit.addon(kit.DIGIT_ADDONS, SEVERAL_REGIONS)
def several_regions(puzzle: kit.Puzzle, model: kit.Model) -> None:
    """A thin orange line crosses at least one border between regions."""
    for name, cells, facts in _steps_joined(puzzle, model, SEVERAL_REGIONS):
        model.add(kit.Count(line_title("crossing line", cells), facts, at_most=len(facts) - 1, source=name))
        model.mark(Line(cells, "orange", 0.08, meaning="in several regions"))
