"""Cells that may not hold the same digit: houses, other groups, and all that a cell sees."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeVar, TypeVarTuple

import attrs

from deducer.basics.bits import mask_of, union
from deducer.basics.board import DIRECTIONS, Board, Cell, Cells, cell_at, cells_in, first_cell
from deducer.basics.cache import remembered
from deducer.basics.words import listed
from deducer.errors import PuzzleError
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import Elimination, State, eliminations
from deducer.model.variables import Var
from deducer.reasoning.choices import Choice
from deducer.rules.digits.layer import Digits
from deducer.shapes import Edge, Shape

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

BOX_SHAPES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 10: (2, 5), 12: (3, 4), 14: (2, 7), 15: (3, 5), 16: (4, 4)}
"""Rows by columns."""
_FEW_PLACES = 3


Kind = Literal["row", "column", "box", "region", "extra"]


class Exclusion(Rule):
    """Cells that see each other hold different digits. Placing a digit rubs it out of the cells that see it."""

    digits: Digits
    eliminates = True

    @abstractmethod
    def seen_from(self, cell: Cell) -> Cells: ...

    @property
    def variables(self) -> Sequence[Var]:
        return [self.digits[cell] for cell in self.digits.board.cells if self.seen_from(cell)]

    def pairs(self) -> Iterable[tuple[Cell, Cell]]:
        cells = self.digits.board.cells
        return ((cell, other) for cell in cells for other in cells_in(self.seen_from(cell)) if cell < other)

    def holds(self, state: State) -> bool:
        return all(state[self.digits[cell]] != state[self.digits[other]] for cell, other in self.pairs())

    def encode(self, cnf: Cnf) -> None:
        for cell, other in self.pairs():
            for digit in self.digits.values:
                cnf.add(-cnf.lit(self.digits[cell], digit), -cnf.lit(self.digits[other], digit))

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        if var.slot != self.digits.slot:
            return ()
        because = (state.fact(var),)
        seen = self.digits.are_not(self.seen_from(first_cell(var.cells)), state.value(var))
        return eliminations(seen, self, because)


class NoRepeat(Exclusion):
    """No digit repeats in these cells."""

    cells: tuple[Cell, ...] = attrs.field(converter=tuple)
    title: str
    upkeep_reads_state = True  # four marks in five are gone already

    def add_to(self, model: Model) -> None:
        is_house = type(self) is NoRepeat and len(self.cells) == self.digits.size
        model.rules.append(House(self.digits, self.cells, self.title, "extra") if is_house else self)

    @property
    def name(self) -> str:
        return self.title

    @cached_property
    def mask(self) -> Cells:
        return mask_of(self.cells)

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.digits[cell] for cell in self.cells]

    def seen_from(self, cell: Cell) -> Cells:
        return self.mask ^ cell.bit if self.mask & cell.bit else 0

    def outline(self) -> Iterable[Edge]:
        for cell in self.cells:
            for other in map(cell.step, DIRECTIONS):
                if other in self.digits.board and other not in self.cells:
                    yield Edge(cell, other)

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        digit = state.value(var)
        others = state.places(self.digits, digit) & self.mask & ~var.cells
        return eliminations(self.digits.are_not(others, digit), self, (state.fact(var),)) if others else ()

    def holds(self, state: State) -> bool:
        return len({state[var] for var in self.variables}) == len(self.cells)

    def encode(self, cnf: Cnf) -> None:
        for digit in self.digits.values:
            cnf.at_most_one([cnf.lit(var, digit) for var in self.variables])
        if len(self.cells) > self.digits.size:
            cnf.add()


class House(NoRepeat):
    """Each digit once. The walls of a `box` or `region` are drawn; an `extra` house draws itself, if at all."""

    kind: Kind

    @property
    def is_line(self) -> bool:
        return self.kind in ("row", "column")

    @property
    def goes_without_saying(self) -> bool:
        return self.kind != "extra"

    @property
    def can_be_dropped(self) -> bool:
        """The clues of many variants count on rows, columns and regions."""
        return self.kind == "box"

    def encode(self, cnf: Cnf) -> None:
        for digit in self.digits.values:
            cnf.exactly_one([cnf.lit(var, digit) for var in self.variables])

    def choices(self, state: State) -> Iterable[Choice]:
        """Where a digit goes, if it has few places."""
        for digit in self.digits.values:
            places = state.places(self.digits, digit) & self.mask
            if 1 < places.bit_count() <= _FEW_PLACES:
                sides = self.digits.are(places, digit)
                gone = self.digits.are_not(self.mask ^ places, digit)
                yield Choice(tuple(sides), tuple(gone), self)

    def draw(self, state: State) -> Iterable[Shape]:
        return self.outline() if self.kind in ("box", "region") else ()


def no_repeats_in(digits: Digits, cells: Iterable[Cell], title: str, kind: Kind = "extra") -> NoRepeat:
    """A house, if the cells are as many as the digits."""
    cells = tuple(cells)
    return House(digits, cells, title, kind) if len(cells) == digits.size else NoRepeat(digits, cells, title)


def rows_and_columns(digits: Digits) -> list[NoRepeat]:
    return [
        no_repeats_in(digits, cells, name, "row" if name[0] == "r" else "column")
        for name, cells in digits.board.lines.items()
    ]


def boxes(digits: Digits) -> list[House]:
    if digits.size not in BOX_SHAPES or digits.board != Board(digits.size, digits.size):
        raise PuzzleError(f"boxes need a square board with a side of {listed(BOX_SHAPES, 'or')}, and as many digits")
    high, wide = BOX_SHAPES[digits.size]
    corners = [(row, col) for row in range(1, digits.size, high) for col in range(1, digits.size, wide)]
    found = []
    for number, (top, left) in enumerate(corners, 1):
        cells = tuple(cell_at(row, col) for row in range(top, top + high) for col in range(left, left + wide))
        found.append(House(digits, cells, f"box {number}", "box"))
    return found


class DigitGrid:
    """All the digits, with what each cell sees through any rule: the subject of techniques that span houses."""

    def __init__(self, model: Model) -> None:
        digits = model.layer(Digits)
        self.digits = digits
        self.variables = list(digits.vars.values())
        self.sights = [
            rule
            for rule in model.rules
            if isinstance(rule, Exclusion) and rule.digits is digits and rule not in model.conditions
        ]
        self.houses = [rule for rule in self.sights if isinstance(rule, House)]
        self.peers: dict[int, Cells] = dict.fromkeys(model.board.cells, 0)
        self.groups_of: dict[int, list[NoRepeat]] = {cell: [] for cell in model.board.cells}
        """The houses and other no-repeat groups that each cell lies in."""
        self.remembered: Callable[..., Any] = remembered(lambda work, *given: work(self, *given))
        self.seeing_all = remembered(self._seeing_all)
        for rule in self.sights:
            if isinstance(rule, NoRepeat):
                for cell in rule.cells:
                    self.peers[cell] |= rule.seen_from(cell)
                    self.groups_of[cell].append(rule)
            else:
                for cell in model.board.cells:
                    self.peers[cell] |= rule.seen_from(cell)

    @cached_property
    def houses_of(self) -> dict[Cell, list[House]]:
        cells = self.digits.board.cells
        return {cell: [group for group in self.groups_of[cell] if isinstance(group, House)] for cell in cells}

    def groups_around(self, cells: Cells) -> list[NoRepeat]:
        """The no-repeat groups that each hold all of these cells."""
        return [group for group in self.groups_of[cells.bit_length() - 1] if cells & group.mask == cells]

    def _seeing_all(self, cells: Cells) -> Cells:
        """The cells that see every one of these."""
        seeing = self.digits.board.all
        while cells:
            cell = cells.bit_length() - 1
            seeing &= self.peers[cell]
            cells ^= 1 << cell
        return seeing

    def sight(self, cell: Cell, other: Cell) -> Exclusion:
        """A rule by which two cells see each other."""
        return next(rule for rule in (*self.groups_of[cell], *self.sights) if rule.seen_from(cell) & other.bit)

    def sights_between(self, cells: Cells, others: Cells) -> list[Exclusion]:
        """Rules enough to show that each of some cells sees each of some others."""
        rules: list[Exclusion] = []
        for cell in cells_in(cells):
            unseen = others & ~cell.bit & ~union(rule.seen_from(cell) for rule in rules)
            while unseen:
                # One group that holds them all is the plainest reason.
                whole = self.groups_around(unseen | cells) or self.groups_around(unseen | cell.bit)
                rules.append(whole[0] if whole else self.sight(cell, first_cell(unseen)))
                unseen &= ~rules[-1].seen_from(cell)
        return rules


def digit_grid(model: Model) -> list[DigitGrid]:
    """For `technique(on=...)`."""
    return [model.view(DigitGrid)] if any(isinstance(layer, Digits) for layer in model.layers) else []


def by_places(work: Callable[[DigitGrid, Cells, *Ts], T]) -> Callable[[DigitGrid, Cells, *Ts], T]:
    """Remember the patterns in one digit's places, since a step leaves most digits' places as they were."""

    return lambda grid, *given: grid.remembered(work, *given)


@by_places
def choices(grid: DigitGrid, places: Cells) -> list[tuple[House, Cells]]:
    """Each house that has several of a digit's places, with those places."""
    found = []
    for house in grid.houses:
        here = places & house.mask
        if here.bit_count() > 1:
            found.append((house, here))
    return found
