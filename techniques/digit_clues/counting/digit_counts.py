"""Counting the digits of one kind, such as 7, 8 and 9, over some houses and the clues that draw on them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import union
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import agree, capital, named, numbers, together
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House

from ...sums.equations._short import house_groups
from ._demands import Counted, Demand, counted_clues, demands_of, kinds_of

_MOST_LINES = 3
_MOST_CLUES = MOST_CASES
_MOST_DEMANDS = 14


class CountedHouses:
    """Some houses, and the parts of clues that lie in them."""

    def __init__(self, grid: DigitGrid, houses: Sequence[House], clues: Sequence[Counted], kinds: Sequence[Values]):
        self.digits = grid.digits
        self.houses = houses
        self.kinds = kinds
        self.cells = union(house.mask for house in houses)
        self.parts = [(clue, cells) for clue in clues for cells in _parts(clue, self.cells) if cells.bit_count() > 1]
        own = (var for clue, _ in self.parts for var in clue.variables)
        self.variables = list(dict.fromkeys([*self.digits.at(self.cells), *own]))


def _parts(clue: Counted, area: Cells) -> set[Cells]:
    """Arrows may share a circle, so each side of a sum also counts alone."""
    return {side & area for side in clue.sides}


def _areas(model: Model) -> Iterator[CountedHouses]:
    clues = model.view(counted_clues)
    if not clues:
        return
    grid = model.view(DigitGrid)
    kinds_in_a_house = kinds_of(grid.digits.values, any_two=True)
    kinds_in_a_band = kinds_of(grid.digits.values)
    for houses in house_groups(grid.houses):
        if len(houses) <= _MOST_LINES:
            area = CountedHouses(grid, houses, clues, kinds_in_a_house if len(houses) == 1 else kinds_in_a_band)
            if len(area.parts) >= len(houses):
                yield area


@technique(on=_areas, difficulty=4.7)
def digits_of_a_kind(area: CountedHouses, state: State) -> Iterator[Deduction]:
    """Count the digits of one kind in a house: the low ones, the odd ones, or any two. If its clues need them all, no
    other cell has one. If its clues can take so few that every other place is needed, those places have them.

    Two or three houses side by side are counted in the same way, which is harder.
    """
    by_kind = _demands_by_kind(area, state)
    places = {digit: state.places(area.digits, digit) & area.cells for digit in area.digits.values}
    for kind in area.kinds:
        demands = by_kind.get(kind)
        if not demands:
            continue
        may_be_other = union(cells for digit, cells in places.items() if not kind >> digit & 1)
        sure = area.cells & ~may_be_other
        spare = len(area.houses) * kind.bit_count() - sure.bit_count()
        if 0 < spare <= sum([demand.gain for demand in demands]):
            demands.sort(key=lambda demand: (-demand.gain, demand.cells.bit_count()))
            if chosen := _enough(demands[:_MOST_DEMANDS], spare, _MOST_CLUES):
                yield from UsedUp(area, kind, chosen, sure, state).deductions(spare)


def _demands_by_kind(area: CountedHouses, state: State) -> dict[Values, list[Demand]]:
    empty = state.open(area.digits)
    by_kind: dict[Values, list[Demand]] = defaultdict(list)
    for clue, cells in area.parts:
        if (cells & empty).bit_count() > 1:
            for kind, demand in demands_of(clue, cells, area.kinds, state).items():
                by_kind[kind].append(demand)
    return by_kind


def _enough(demands: Sequence[Demand], spare: int, most: int) -> list[Demand] | None:
    """Demands on different cells that gain as much as there is to spare."""
    if spare <= 0:
        return []
    for number, demand in enumerate(demands):
        if sum(other.gain for other in demands[number : number + most]) < spare:
            break
        apart = [other for other in demands[number + 1 :] if not other.cells & demand.cells]
        if (rest := _enough(apart, spare - demand.gain, most - 1)) is not None:
            return [demand, *rest]
    return None


class UsedUp:
    """The `demands`, and the cells that are `sure` to be of a kind, use it up. The other digits are told if fewer."""

    def __init__(self, area: CountedHouses, kind: Values, demands: list[Demand], sure: Cells, state: State) -> None:
        self.area = area
        self.kind = kind
        self.others = area.digits.full ^ kind
        self.state = state
        self.demands = sorted(demands, key=lambda demand: first_cell(demand.cells))
        demanded = union(demand.cells for demand in demands)
        self.sure = sure & ~demanded
        self.rest = area.cells & ~sure & ~demanded

    def deductions(self, spare: int) -> Iterator[Deduction]:
        digits, state = self.area.digits, self.state
        if sum(demand.gain for demand in self.demands) > spare:
            yield self._deduce([], "That is too few." if self._tells_the_others else "That is too many.")
        elif facts := [var.without(self.kind) for var in digits.at(self.rest) if state[var] & self.kind]:
            yield self._deduce(facts, f"That is {self._all}, so {told(facts, state)}.")
        else:
            for demand in self.demands:
                yield from self._exactly(demand)

    def _exactly(self, demand: Demand) -> Iterator[Deduction]:
        """The clue has no more of the kind than it must."""
        facts, sets = demand.met_exactly(self.state)
        if facts:
            ending = f"That is {self._all}, so {demand.clue} has no {'fewer' if self._tells_the_others else 'more'}."
            yield self._deduce(facts, f"{ending} It can only be {sets}, and {told(facts, self.state)}.")

    @cached_property
    def _tells_the_others(self) -> bool:
        return self.others.bit_count() < self.kind.bit_count()

    @property
    def _all(self) -> str:
        return "only just enough" if self._tells_the_others else "all of them"

    def _deduce(self, conclusions: Sequence[Fact], ending: str) -> Deduction:
        digits, state = self.area.digits, self.state
        own = [fact for demand in self.demands for fact in demand.facts(state)]
        return Deduction(
            conclusions,
            rules=[*self.area.houses, *(rule for demand in self.demands for rule in demand.clue.rules)],
            facts=[*own, *(var.within(self.kind) for var in digits.at(self.sure))],
            text=later(self._text, ending),
            difficulty=4.7 if len(self.area.houses) == 1 else 5.8,
            look=union(demand.cells for demand in self.demands),
        )

    def _text(self, ending: str) -> str:
        houses = self.area.houses
        counted = self.others if self._tells_the_others else self.kind
        total = len(houses) * counted.bit_count()
        cells_are = agree(total, "cell that is", "cells that are")
        supply = f"{together(houses)} {agree(len(houses), 'has', 'have')} {total} {cells_are} {numbers(counted)}"

        parts = [self._demand_told(demand) for demand in self.demands]
        if self._tells_the_others and self.rest:
            parts.append(f"the only other {agree(self.rest.bit_count(), 'place is', 'places are')} {named(self.rest)}")
        elif not self._tells_the_others and self.sure:
            size = self.sure.bit_count()
            parts.append(f"{named(self.sure)} {agree(size, 'is one', f'are {size} more')}")
        return f"{capital(supply)}. {capital('; '.join(parts))}. {ending}"

    def _demand_told(self, demand: Demand) -> str:
        where = "" if demand.cells == demand.clue.cells else f" in {named(demand.cells)}"
        if not self._tells_the_others:
            return f"{demand.clue} needs at least {demand.least}{where}"
        most = demand.cells.bit_count() - demand.least
        amount = f"at most {most}" if most else "none"
        return f"{demand.clue} can take {amount}{where}"
