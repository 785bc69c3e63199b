"""More cells that may not repeat a digit: irregular and extra regions, diagonals, disjoint groups, chess moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, product

from deducer.basics.bits import mask_of, union
from deducer.basics.board import Board, Cell, Cells, cell_at, cells_in
from deducer.basics.words import together
from deducer.catalog.genre import addon
from deducer.errors import PuzzleError
from deducer.fields.base import Flag, Items, expected
from deducer.fields.grid import Grid, GridField
from deducer.fields.item_tools import Switch
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.cell_clues import Mark
from deducer.rules.digits.houses import Exclusion, House, NoRepeat
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.shapes import Caption, Line, Shape

from ._reading import check_fits, clues, group_items, shaded


def _slope(raw: Json) -> str:
    if not isinstance(raw, str) or raw.strip().lower() not in ("falling", "rising"):
        raise expected('"falling" or "rising"', raw)
    return raw.strip().lower()


class _Regions(GridField):
    """Labels mean nothing beyond who shares them, so they are numbered afresh and equal layouts read equal."""

    room = "region"

    def read(self, raw: Json) -> Grid:
        labels = super().read(raw)
        numbers = {label: str(n) for n, label in enumerate(dict.fromkeys(label for _, label in labels.filled()), 1)}
        return Grid.of(*labels.shape, lambda cell: numbers.get(labels[cell] or ""))


class _Diagonals(Items[str]):
    def read(self, raw: Json) -> tuple[str, ...]:
        return tuple(sorted(set(super().read(raw))))

    def tools(self, value: tuple[str, ...], board: Board) -> list[Switch]:
        return [Switch(f"no repeat on the {slope} diagonal", slope) for slope in ("falling", "rising")]


REGIONS = _Regions("regions", words=True, required=False)
EXTRA_REGIONS = group_items("extra_regions", "extra region")
DIAGONALS = _Diagonals("diagonals", _slope, str, lambda slope: f"{slope} diagonal")
DISJOINT_GROUPS = Flag("disjoint_groups")
ANTI_KNIGHT, ANTI_KING = Flag("anti_knight", "anti-knight"), Flag("anti_king", "anti-king")


class SmallRegion(NoRepeat):
    """A region with too few cells to be a house."""

    def draw(self, state: State) -> Iterable[Shape]:
        return self.outline()


class ExtraGroup(Mark, NoRepeat):
    shapes: tuple[Shape, ...]

    def draw(self, state: State) -> Iterable[Shape]:
        return self.shapes


class ExtraHouse(ExtraGroup, House):
    pass


class HiddenHouse(House):
    """There is one more of the `lines` than of the `regions` inside them, so their other cells hold each digit once."""

    lines: tuple[House, ...]
    regions: tuple[House, ...]
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return *self.lines, *self.regions


def _hidden_houses(model: Model) -> Iterator[HiddenHouse]:
    """As in a Windoku, whose four windows bring four more houses."""
    houses = [house for house in model.rules_of(House) if house not in model.conditions]
    extras = [house for house in houses if isinstance(house, ExtraHouse)]
    for kind, amount in product(("row", "column"), (2, 3)):
        for regions in combinations(extras, amount):
            covered = union(region.mask for region in regions)
            lines = tuple(line for line in houses if line.kind == kind and line.mask & covered)
            cells = tuple(cells_in(union(line.mask for line in lines) & ~covered))
            if (
                len(lines) == amount + 1
                and len(cells) == regions[0].digits.size
                and covered.bit_count() == amount * len(cells)
            ):
                title = f"the house that {together(regions)} leave of {together(lines)}"
                yield HiddenHouse(regions[0].digits, cells, title, "extra", lines, regions)


class DisjointGroup(House):
    def draw(self, state: State) -> Iterable[Shape]:
        if self.cells[0] == cell_at(1, 1):
            yield Caption("Disjoint groups")


class ChessMove(Exclusion):
    """Cells that are one move of a piece apart."""

    piece: str
    moves: frozenset[tuple[int, int]]

    @property
    def name(self) -> str:
        return f"the anti-{self.piece} rule"

    @cached_property
    def _seen(self) -> dict[Cell, Cells]:
        cells = self.digits.board.cells
        return {
            cell: mask_of(to for to in cells if (abs(to.row - cell.row), abs(to.col - cell.col)) in self.moves)
            for cell in cells
        }

    def seen_from(self, cell: Cell) -> Cells:
        return self._seen[cell]

    def draw(self, state: State) -> Iterable[Shape]:
        yield Caption(f"Anti-{self.piece}")


def outlined(model: Model) -> list[NoRepeat]:
    """The boxes, or the regions that replace them."""
    return [
        rule
        for rule in model.rules_of(NoRepeat)
        if isinstance(rule, SmallRegion) or (isinstance(rule, House) and rule.kind in ("box", "region"))
    ]


@addon(DIGIT_ADDONS, REGIONS, first=True)
def irregular_regions(puzzle: Puzzle, model: Model) -> None:
    """The outlined regions take the place of the boxes. No digit repeats in a region."""
    digits, labels = model.layer(Digits), puzzle[REGIONS]
    if labels.shape != (digits.size, digits.size):
        rows, cols = labels.shape
        size = digits.size
        raise PuzzleError(f"it is {rows}x{cols}; expected {size}x{size}, like the grid", key=REGIONS.key)
    members = defaultdict(list)
    for cell, label in labels.filled():
        members[label].append(cell)
    regions: list[NoRepeat] = []
    for cells in members.values():
        if len(cells) > digits.size:
            message = f"the region at {cells[0]} has {len(cells)} cells, and there are only {digits.size} digits"
            raise PuzzleError(message, key=REGIONS.key, row=cells[0].row)
        region = digits, tuple(cells), f"the region at {cells[0]}"
        regions.append(House(*region, "region") if len(cells) == digits.size else SmallRegion(*region))
    boxes = outlined(model)
    model.rules[:] = [*regions, *(rule for rule in model.rules if rule not in boxes)]


@addon(DIGIT_ADDONS, EXTRA_REGIONS)
def extra_regions(puzzle: Puzzle, model: Model) -> None:
    """No digit repeats in a shaded region."""
    digits = model.layer(Digits)
    for number, (name, cells) in enumerate(clues(EXTRA_REGIONS, puzzle[EXTRA_REGIONS], digits, tuple)):
        check_fits(EXTRA_REGIONS, name, cells, digits)
        title = f"the extra region at {cells[0]}"
        shades = shaded(cells, number, "extra region")
        if len(cells) == digits.size:
            model.add(ExtraHouse(digits=digits, cells=cells, title=title, key=name, shapes=shades, kind="extra"))
        else:
            model.add(ExtraGroup(digits, cells, title, name, shades))
    model.when_complete.append(lambda model: model.add(*_hidden_houses(model)))


@addon(DIGIT_ADDONS, DIAGONALS)
def diagonals(puzzle: Puzzle, model: Model) -> None:
    """No digit repeats along a marked diagonal."""
    digits = model.layer(Digits)
    for name, slope in DIAGONALS.named(puzzle[DIAGONALS]).items():
        cells = tuple(cell_at(n, n if slope == "falling" else digits.size + 1 - n) for n in range(1, digits.size + 1))
        title = f"the {slope} diagonal"
        line = Line(cells, "blue", 0.04)
        model.add(ExtraHouse(digits=digits, cells=cells, title=title, key=name, shapes=(line,), kind="extra"))


@addon(DIGIT_ADDONS, DISJOINT_GROUPS)
def disjoint_groups(puzzle: Puzzle, model: Model) -> None:
    """Cells at the same position in their boxes hold different digits."""
    digits = model.layer(Digits)
    boxes = sorted(sorted(region.cells) for region in outlined(model) if isinstance(region, House))
    if len(boxes) != digits.size:
        raise PuzzleError("disjoint groups need boxes or full regions that cover the grid", key=DISJOINT_GROUPS.key)
    for cells in zip(*boxes, strict=True):
        model.add(DisjointGroup(digits, cells, f"the disjoint group of {cells[0]}", "extra"))


@addon(DIGIT_ADDONS, ANTI_KNIGHT)
def anti_knight(puzzle: Puzzle, model: Model) -> None:
    """Cells a knight's move apart hold different digits."""
    model.add(ChessMove(model.layer(Digits), "knight", frozenset({(1, 2), (2, 1)})))


@addon(DIGIT_ADDONS, ANTI_KING)
def anti_king(puzzle: Puzzle, model: Model) -> None:
    """Cells a king's move apart hold different digits."""
    model.add(ChessMove(model.layer(Digits), "king", frozenset({(0, 1), (1, 0), (1, 1)})))
