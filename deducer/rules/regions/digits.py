"""Digits in regions that the solver must find."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import is_single
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Values, Var
from deducer.rules.digits.houses import House, rows_and_columns
from deducer.rules.digits.layer import Digits
from deducer.rules.regions.division import APART, Regions
from deducer.rules.regions.partial import EqualSizes, PartialRegion


class RegionNeed(NamedTuple):
    """Why a region must hold a digit. `words` follow the region's name: `needs a 4`."""

    words: str
    rules: list[Rule]
    facts: list[Fact]


class RegionDigits(BoardRule):
    """A rule on which digits may repeat in a region. Techniques ask it where their argument holds."""

    digits: Digits
    regions: Regions

    def setting(self, model: Model) -> Iterable[Rule]:
        """This rule, with the rows, columns and equal regions that counting its digits takes for granted."""
        yield from (self, model.rule(EqualSizes, regions=self.regions))
        for line in rows_and_columns(self.digits):
            yield model.rule(House, digits=self.digits, mask=line.mask)

    @abstractmethod
    def plain(self, state: State) -> Cells:
        """The cells whose digit is known not to repeat in their region."""

    @abstractmethod
    def why_plain(self, cells: Cells) -> list[Fact]: ...

    @abstractmethod
    def ordinary(self, state: State) -> Values:
        """The digits that are known to repeat in no region."""

    @abstractmethod
    def why_ordinary(self, digit: int) -> list[Fact]: ...

    def is_telling(self, plot: PartialRegion, state: State) -> bool:
        """Whether its digits are worth a look. A lone cell says little that its row and column do not."""
        return not is_single(plot.cells)

    def needs(self, plot: PartialRegion, state: State) -> Values:
        """The digits that a region must hold."""
        return self.ordinary(state) if plot.cells else 0

    def single(self, plot: PartialRegion, state: State) -> Values:
        """The digits that a region is known not to repeat."""
        return self.digits.full & ~plot.may_repeat if plot.may_repeat else self.ordinary(state)

    def why_needed(self, plot: PartialRegion, digit: int, state: State) -> RegionNeed:
        lemma = self.every_digit(first_cell(plot.cells))
        return RegionNeed(f"needs a {digit}", [lemma], self.why_ordinary(digit))

    def is_ordinary(self, cnf: Cnf, digit: int) -> int:
        return cnf.all_of(map(cnf.fact, self.why_ordinary(digit)))

    def has_no_repeat(self, cnf: Cnf, cell: Cell) -> int:
        """A literal that is true when no digit repeats in the region of a cell."""
        return TRUE

    def every_digit(self, cell: Cell) -> "EveryDigit":
        return self._lemmas[cell]

    @cached_property
    def _lemmas(self) -> dict[Cell, "EveryDigit"]:
        return {cell: EveryDigit(self, cell) for cell in self.digits.board.cells}

    def near_pairs(self, cnf: Cnf) -> Iterable[tuple[Cell, Cell, int]]:
        """Each two cells that could share a region, and the literal that says that they do."""
        pairs = combinations(self.digits.board.cells, 2)
        return ((cell, other, same) for cell, other in pairs if (same := self.regions.same(cnf, cell, other)) != FALSE)


class NoRepeatInRegion(RegionDigits):
    """No digit repeats in a region. Placing a digit marks its cell as apart from the other copies."""

    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return "the rule that no digit repeats in a region"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.digits.vars.values(), *self.regions.variables]

    def plain(self, state: State) -> Cells:
        return self.digits.board.all

    def why_plain(self, cells: Cells) -> list[Fact]:
        return []

    def ordinary(self, state: State) -> Values:
        return self.digits.full

    def why_ordinary(self, digit: int) -> list[Fact]:
        return []

    def holds(self, state: State) -> bool:
        areas = self.regions.areas(state)
        return all((state.places(self.digits, n) & area).bit_count() < 2 for area in areas for n in self.digits.values)

    def encode(self, cnf: Cnf) -> None:
        for cell, other, same in self.near_pairs(cnf):
            for digit in self.digits.values:
                cnf.add(-same, -cnf.lit(self.digits[cell], digit), -cnf.lit(self.digits[other], digit))

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        if var.slot == self.digits.slot:
            cell, digit = first_cell(var.cells), state.value(var)
            for other in cells_in(state.known(self.digits, digit) & self.regions.noted[cell]):
                apart = self.regions.pairs[cell.bit | other.bit].is_(APART)
                yield Elimination(apart, self, (var.is_(digit), self.digits[other].is_(digit)))


class EveryDigit(BoardRule):
    """The region of a cell holds every ordinary digit, and every digit at all if none repeats in it.

    An ordinary digit is in each row, so it has as many copies as there are regions, and no region has two of them.
    A region without a repeat has as many different digits as there are digits.
    """

    rule: RegionDigits
    cell: Cell
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.rule.setting(model)

    @property
    def name(self) -> str:
        return f"the rule that the region of {self.cell} has its digits"

    @property
    def variables(self) -> Sequence[Var]:
        return self.rule.variables

    def holds(self, state: State) -> bool:
        digits = self.rule.digits
        area = next(area for area in self.rule.regions.areas(state) if area & self.cell.bit)
        held = [digit for digit in digits.values if state.places(digits, digit) & area]
        if len(held) == area.bit_count():
            return len(held) == digits.size
        return all(digit in held for digit in digits.values if self.rule.ordinary(state) >> digit & 1)

    def encode(self, cnf: Cnf) -> None:
        rule, digits = self.rule, self.rule.digits
        mates = [
            (rule.regions.same(cnf, self.cell, other), var)
            for other, var in zip(digits.board.cells, digits.vars.values(), strict=True)
        ]
        for digit in digits.values:
            held = cnf.any_of(cnf.all_of((same, cnf.lit(var, digit))) for same, var in mates)
            cnf.add(-rule.is_ordinary(cnf, digit), held)
            cnf.add(-rule.has_no_repeat(cnf, self.cell), held)


def why_only(plot: PartialRegion, digits: Digits, digit: int, state: State) -> list[Fact]:
    """Why a region can get a digit from no cells but the digit's places within its reach."""
    places = state.places(digits, digit)
    return plot.why_short_of(places & ~plot.reach, why_unfit=lambda near: digits.are_not(near & ~places, digit))
