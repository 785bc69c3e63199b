"""Digits in regions that the solver must find."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, is_single
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Rule
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Values, Var
from deducer.rules.digits.houses import House, rows_and_columns
from deducer.rules.digits.layer import Digits
from deducer.rules.regions.division import APART, Division
from deducer.rules.regions.equal_sizes import EqualSizes
from deducer.rules.regions.partial import PartialRegion
from deducer.shapes import HUES, Shade, Shape, Tone, hues_for

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"


class RegionNeed(NamedTuple):
    """Why a region must hold a digit. `words` follow the region's name: `needs a 4`."""

    words: str
    rules: list[Rule]
    facts: list[Fact]


class RegionDigits(BoardRule):
    """A rule on which digits may repeat in a region. Techniques ask it where their argument holds."""

    digits: Digits
    division: Division

    def setting(self, model: Model) -> Iterable[Rule]:
        """This rule, with the rows, columns and equal regions that counting its digits takes for granted."""
        yield from (self, model.rule(EqualSizes, division=self.division))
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

    def is_telling(self, region: PartialRegion, state: State) -> bool:
        """Whether its digits are worth a look. A lone cell says little that its row and column do not."""
        return not is_single(region.cells)

    def needs(self, region: PartialRegion, state: State) -> Values:
        """The digits that a region must hold."""
        return self.ordinary(state) if region.cells else 0

    def unrepeated(self, region: PartialRegion, state: State) -> Values:
        """The digits that a region is known not to repeat."""
        return self.digits.full & ~region.may_repeat if region.may_repeat else self.ordinary(state)

    def why_unrepeated(self, region: PartialRegion, digit: int) -> list[Fact]:
        return [] if region.may_repeat else self.why_ordinary(digit)

    def why_needed(self, region: PartialRegion, digit: int, state: State) -> RegionNeed:
        lemma = self.every_digit(first_cell(region.cells))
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
        for cell, other in combinations(self.digits.board.cells, 2):
            same = self.division.same(cnf, cell, other)
            if same != FALSE:
                yield cell, other, same


class NoRepeatInRegion(RegionDigits):
    """No digit repeats in a region. Placing a digit marks its cell as apart from the other copies."""

    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return "the rule that no digit repeats in a region"

    @property
    def in_practice(self) -> str:
        return "keeping equal digits in different regions"

    def draw(self, state: State) -> Iterable[Shape]:
        """Each fragment has a colour, and a letter of its own. The largest choose first, and so keep theirs."""
        large = sorted(self.division.known(state).large, key=lambda cells: -cells.bit_count())
        fragments = {first_cell(cells): cells for cells in large}
        rounds: Counter[Tone] = Counter()
        for first, hue in hues_for(fragments, all_differ=True).items():
            letter = _LETTERS[(HUES.index(hue) + len(HUES) * rounds[hue]) % len(_LETTERS)]
            rounds[hue] += 1
            yield from (Shade(cell, hue, letter, "known to share a region") for cell in cells_in(fragments[first]))

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.digits.vars.values(), *self.division.variables]

    def plain(self, state: State) -> Cells:
        return self.digits.board.all

    def why_plain(self, cells: Cells) -> list[Fact]:
        return []

    def ordinary(self, state: State) -> Values:
        return self.digits.full

    def why_ordinary(self, digit: int) -> list[Fact]:
        return []

    def holds(self, state: State) -> bool:
        areas = self.division.areas(state)
        return all((state.places(self.digits, n) & area).bit_count() < 2 for area in areas for n in self.digits.values)

    def encode(self, cnf: Cnf) -> None:
        for cell, other, same in self.near_pairs(cnf):
            for digit in self.digits.values:
                cnf.add(-same, -cnf.lit(self.digits[cell], digit), -cnf.lit(self.digits[other], digit))

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        if var.slot == self.digits.slot:
            cell, digit = first_cell(var.cells), state.value(var)
            for other in cells_in(state.known(self.digits, digit) & self.division.noted[cell]):
                apart = self.division.pairs[cell.bit | other.bit].is_(APART)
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
        area = next(area for area in self.rule.division.areas(state) if area & self.cell.bit)
        held = [digit for digit in digits.values if state.places(digits, digit) & area]
        if len(held) == area.bit_count():
            return len(held) == digits.size
        return all(digit in held for digit in bits(self.rule.ordinary(state)))

    def encode(self, cnf: Cnf) -> None:
        rule, digits = self.rule, self.rule.digits
        mates = [(rule.division.same(cnf, self.cell, other), digits[other]) for other in digits.board.cells]
        for digit in digits.values:
            held = cnf.any_of(cnf.all_of((same, cnf.lit(var, digit))) for same, var in mates)
            cnf.add(-rule.is_ordinary(cnf, digit), held)
            cnf.add(-rule.has_no_repeat(cnf, self.cell), held)
