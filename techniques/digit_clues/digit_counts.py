"""Counting the digits of one kind, such as 7, 8 and 9, over some houses and the clues that draw on them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, span, union
from deducer.basics.board import Cells
from deducer.basics.words import agree, capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES, told
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import together

from ..sums._open_sum import narrowing
from ..sums.equations._short import house_groups
from ._digit_sets import Candidates
from ._tables import Rows, TabledClue, places_of, tabled_clues

_MOST_LINES = 3
_MOST_CLUES = MOST_CASES
_MOST_CLAIMS = 14


class Claim(NamedTuple):
    """A clue has at `least` so many digits of a kind in some `cells`: a `gain` on what those cells tell one by one."""

    gain: int
    least: int
    cells: Cells
    clue: TabledClue
    rows: Rows
    """Its fillings that have no more."""


class Census:
    """Some houses, and the parts of clues that lie in them."""

    def __init__(self, grid: DigitGrid, houses: Sequence[House], clues: Sequence[TabledClue], kinds: Sequence[Values]):
        self.digits, self.houses, self.kinds = grid.digits, houses, kinds
        self.cells = union(house.mask for house in houses)
        self.parts = [(clue, cells) for clue in clues for cells in _parts(clue, self.cells) if cells & cells - 1]
        own = (var for clue, _ in self.parts for var in clue.variables)
        self.variables = list(dict.fromkeys([*self.digits.at(self.cells), *own]))


def _parts(clue: TabledClue, area: Cells) -> set[Cells]:
    """Arrows may share a circle, so each side of a sum also counts alone."""
    return {side & area for side in clue.sides}


def _kinds(digits: Sequence[int], *, any_few: bool) -> Sequence[Values]:
    """Each digit, the lowest few, and the odd ones; and all the others of each."""
    full = mask_of(digits)
    kinds = [*(1 << digit for digit in digits), *(span(digits[0], top) for top in digits[1:-2]), mask_of(digits[::2])]
    kinds += map(mask_of, combinations(digits, 2)) if any_few else ()
    return tuple(dict.fromkeys(kind for own in kinds for kind in (own, full ^ own)))


def _censuses(model: Model) -> Iterator[Census]:
    clues = model.view(tabled_clues)
    if not clues:
        return
    grid = model.view(DigitGrid)
    kinds_in_a_house = _kinds(grid.digits.values, any_few=True)
    kinds_in_a_band = _kinds(grid.digits.values, any_few=False)
    for houses in house_groups(grid.houses):
        if len(houses) <= _MOST_LINES:
            census = Census(grid, houses, clues, kinds_in_a_house if len(houses) == 1 else kinds_in_a_band)
            if len(census.parts) >= len(houses):
                yield census


@technique(on=_censuses, difficulty=4.7)
def digits_of_a_kind(census: Census, state: State) -> Iterator[Deduction]:
    """Count the digits of one kind in a house: the low ones, the odd ones, or any two. If its clues need them all, no
    other cell has one. If its clues can take so few that every other place is needed, those places have them.

    Two or three houses side by side are counted in the same way, which is harder.
    """
    return _counted(census, state)


def _claims(_: Model) -> Callable[..., dict[Values, Claim]]:
    """They are kept with the model, so that they go when it does."""
    return lru_cache(4000)(_claims_of)


def _claims_of(clue: TabledClue, cells: Cells, candidates: Candidates, kinds: Sequence[Values]) -> dict[Values, Claim]:
    if not (left := clue.left(candidates)) or not left[1]:
        return {}
    (table, alive), places, claims = left, places_of(clue, cells), {}
    for kind in kinds:
        mixed, without = [], alive
        for place in places:
            if 0 < candidates[place] & kind < candidates[place]:
                mixed.append(lacking := table.lacking(place, kind))
                without &= lacking
        if len(mixed) > 1 and not without:
            at_most = [alive] * (len(mixed) + 1)
            for lacking in mixed:
                at_most = [rows & lacking | fewer for rows, fewer in zip(at_most, [0, *at_most], strict=False)]
            gain, sure = at_most.count(0), sum(not candidates[place] & ~kind for place in places)
            claims[kind] = Claim(gain, gain + sure, cells, clue, at_most[gain])
    return claims


def _counted(census: Census, state: State) -> Iterator[Deduction]:
    digits, empty, known = census.digits, state.open(census.digits), state.model.view(_claims)
    by_kind: dict[Values, list[Claim]] = defaultdict(list)
    for clue, cells in census.parts:
        if (cells & empty).bit_count() > 1:
            for kind, claim in known(clue, cells, clue.candidates(state), census.kinds).items():
                by_kind[kind].append(claim)
    places = {digit: state.places(digits, digit) & census.cells for digit in digits.values}
    for kind in census.kinds:
        if claims := by_kind.get(kind):
            sure = census.cells & ~union(cells for digit, cells in places.items() if not kind >> digit & 1)
            spare = len(census.houses) * kind.bit_count() - sure.bit_count()
            if 0 < spare <= sum([claim.gain for claim in claims]):
                claims.sort(key=lambda claim: (-claim.gain, claim.cells.bit_count()))
                if chosen := _enough(claims[:_MOST_CLAIMS], spare, _MOST_CLUES):
                    yield from Count(census, kind, chosen, sure, state).deductions(spare)


def _enough(claims: Sequence[Claim], spare: int, most: int) -> list[Claim] | None:
    """Claims on different cells that gain as much as there is to spare."""
    if spare <= 0:
        return []
    for number, claim in enumerate(claims):
        if sum(other.gain for other in claims[number : number + most]) < spare:
            break
        apart = [other for other in claims[number + 1 :] if not other.cells & claim.cells]
        if (rest := _enough(apart, spare - claim.gain, most - 1)) is not None:
            return [claim, *rest]
    return None


class Count:
    """The `claims` and the cells that are `sure` to be of a kind use it up. The other kind is told if it is shorter."""

    def __init__(self, census: Census, kind: Values, claims: list[Claim], sure: Cells, state: State) -> None:
        self.census, self.kind, self.state = census, kind, state
        self.claims = sorted(claims, key=lambda claim: claim.cells & -claim.cells)
        claimed = union(claim.cells for claim in claims)
        self.sure, self.rest = sure & ~claimed, census.cells & ~sure & ~claimed
        self.others = census.digits.full ^ kind

    def deductions(self, spare: int) -> Iterator[Deduction]:
        digits, state = self.census.digits, self.state
        if sum(claim.gain for claim in self.claims) > spare:
            yield self._deduce([], "That is too few." if self._is_turned else "That is too many.")
        elif facts := [var.without(self.kind) for var in digits.at(self.rest) if state[var] & self.kind]:
            yield self._deduce(facts, f"That is {self._all}, so {told(facts, state)}.")
        else:
            yield from (deduction for claim in self.claims for deduction in self._exactly(claim))

    def _exactly(self, claim: Claim) -> Iterator[Deduction]:
        clue, state = claim.clue, self.state
        left = clue.left(clue.candidates(state))
        assert left
        kept = [mask_of(value for value, rows in having.items() if rows & claim.rows) for having in left[0].having]
        if facts := narrowing(state, clue.variables, kept):
            fillings = (left[0].fillings[row] for row in bits(claim.rows))
            sets = sorted({clue.spelled(filling) for filling in fillings})
            if len(sets) <= MOST_CASES:
                ending = f"That is {self._all}, so {clue} has no {'fewer' if self._is_turned else 'more'}."
                yield self._deduce(facts, f"{ending} It can only be {listed(sets, 'or')}, and {told(facts, state)}.")

    @cached_property
    def _is_turned(self) -> bool:
        return self.others.bit_count() < self.kind.bit_count()

    @property
    def _all(self) -> str:
        return "only just enough" if self._is_turned else "all of them"

    def _deduce(self, conclusions: Sequence[Fact], ending: str) -> Deduction:
        digits, state = self.census.digits, self.state
        own = [state.fact(var) for claim in self.claims for var in claim.clue.variables if state[var] != var.full]
        return Deduction(
            conclusions,
            rules=[*self.census.houses, *(rule for claim in self.claims for rule in claim.clue.rules)],
            facts=[*own, *(var.within(self.kind) for var in digits.at(self.sure))],
            text=later(self._text, ending),
            difficulty=4.7 if len(self.census.houses) == 1 else 5.8,
            look=union(claim.cells for claim in self.claims),
        )

    def _text(self, ending: str) -> str:
        houses, is_turned = self.census.houses, self._is_turned
        counted = self.others if is_turned else self.kind
        parts = []
        for _, least, cells, clue, _ in self.claims:
            amount = f"can take at most {most}" if (most := cells.bit_count() - least) else "can take none"
            amount = amount if is_turned else f"needs at least {least}"
            parts.append(f"{clue} {amount}{'' if cells == clue.cells else f' in {named(cells)}'}")
        if alone := self.rest if is_turned else self.sure:
            size = alone.bit_count()
            parts.append(f"the only other {agree(size, 'place is', 'places are')} {named(alone)}" if is_turned
                         else f"{named(alone)} {agree(size, 'is one', f'are {size} more')}")  # fmt: skip
        total = len(houses) * counted.bit_count()
        cells_are = agree(total, "cell that is", "cells that are")
        supply = f"{together(houses)} {agree(len(houses), 'has', 'have')} {total} {cells_are} {numbers(counted)}"
        return f"{capital(supply)}. {capital('; '.join(parts))}. {ending}"
