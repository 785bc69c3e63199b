"""The digits that a growing region needs and has not got."""

from typing import NamedTuple

from deducer.basics.bits import bits
from deducer.basics.board import Cells
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Facts, later, now
from deducer.reasoning.region import Grounds
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.regions.digits import RegionDigits, RegionNeed
from deducer.rules.regions.partial import PartialRegion, PartialRegionSource, partial_region_sources


class MissingDigit(NamedTuple):
    rule: RegionDigits
    state: State
    region: PartialRegion
    digit: int
    places: Cells
    """Of the digit, all over the board."""

    @property
    def suppliers(self) -> Cells:
        """The cells from which the region could get it."""
        return self.places & self.region.reach

    @property
    def need(self) -> RegionNeed:
        return self.rule.why_needed(self.region, self.digit, self.state)

    def why_not_in(self, cells: Cells) -> list[Fact]:
        """That those of some cells which are no places for the digit do not hold it."""
        return self.rule.digits.are_not(cells & ~self.places, self.digit)

    def why_no_other_supplier(self) -> list[Fact]:
        return self.region.why_short_of(self.places & ~self.region.reach, why_unfit=self.why_not_in)

    def grounds(self, facts: Facts, *rules: Rule) -> Grounds:
        """That the region needs the digit, with some more facts and rules."""
        need = self.need
        return Grounds([*need.rules, *self.region.goal_rules, *rules], later(lambda: [*need.facts, *now(facts)]))


class RegionsWithDigits:
    """A subject: the regions that one rule names, with the rule on their digits."""

    def __init__(self, source: PartialRegionSource, rule: RegionDigits, grid: DigitGrid) -> None:
        self.source = source
        self.rule = rule
        self.grid = grid
        self.digits = rule.digits
        self.variables = list(dict.fromkeys([*source.variables, *rule.variables]))

    def regions(self, state: State) -> list[PartialRegion]:
        """Those whose digits are worth a look."""
        return state.memo(RegionsWithDigits._regions, self)

    def _regions(self, state: State) -> list[PartialRegion]:
        return [region for region in self.source.regions(state) if self.rule.is_telling(region, state) and region.reach]

    def missing_digits(self, state: State) -> list[MissingDigit]:
        return state.memo(RegionsWithDigits._missing_digits, self)

    def _missing_digits(self, state: State) -> list[MissingDigit]:
        return [
            MissingDigit(self.rule, state, region, digit, state.places(self.digits, digit))
            for region in self.regions(state)
            for digit in bits(self.rule.needs(region, state))
            if not state.known(self.digits, digit) & region.cells
        ]


def regions_with_digits(model: Model) -> list[RegionsWithDigits]:
    """For `technique(on=...)`. The subjects are made once, so that the techniques share what they work out."""
    return list(model.view(_subjects))


def _subjects(model: Model) -> list[RegionsWithDigits]:
    return [
        RegionsWithDigits(source, rule, model.view(DigitGrid))
        for rule in model.rules
        if isinstance(rule, RegionDigits)
        for source in partial_region_sources(model)
    ]
