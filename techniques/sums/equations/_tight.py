"""Finding the equations that have little to spare: their total is close to the least that their cells can make.

They are sought once, from the clues and givens, in three places. Sums that crowd one house are added together. Houses
are laid over other houses (`_overlays.py`). And a guess at which sums pull against each other (`_pulls.py`) is
improved one sum at a time.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations
from operator import mul
from typing import NamedTuple

from deducer.basics.bits import bits, lowest, union
from deducer.basics.board import Cells
from deducer.basics.words import by_noun, capital, clauses, grouped, together
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import (
    DerivedSum,
    HouseTotal,
    Parts,
    combined,
    described,
    equal_cells,
    house_totals,
    houses_named,
)
from deducer.rules.sums.linear import (
    CellSum,
    DistinctSum,
    Equation,
    LinearSum,
    Term,
    cells_of,
    linear_sums,
    sure_sums,
)

from ._overlays import overlaid_sums
from ._pulls import pulls

_MOST_STACKED = 4
_MOST_TERMS_STACKED = 13
_MOST_SUMS_IN_A_HOUSE = 10
"""Beyond that the sums mostly overlap, and the ways to choose among them are too many."""
_PULLS_THAT_COUNT = (2.0, 1.0, 0.5)
"""Each gives a guess: all the sums that pull harder than this."""
_MOST_TIMES = 2
_MOST_SPARE = 12
_MOST_KEPT = 6
_PARTS_WORTH_A_SPARE = 4
"""To add up this many more sums is worth it if it leaves one less to spare."""
_PRICE_A_PIECE = 0.05
"""For each sum that a solver must think of adding, and each term that is then left to bound."""
_DEAREST = 7.9
"""It supposes nothing, so it comes before any what-if."""


class StackedSum(DerivedSum):
    """Sums that are each taken once."""

    @property
    def difficulty(self) -> float:
        return 3.7

    def claim(self, state: State) -> str:
        return f"adding up the sums of {grouped(part for part, _ in self.parts)} gives {self.equation}"


class TightSum(DerivedSum):
    """Clues and houses, each added or taken away. The cells that are left are written house by house of `crowding`."""

    crowding: Sequence[House]

    @property
    def title(self) -> str:
        return "Tight equation"

    @property
    def difficulty(self) -> float:
        return self.price(len(self.equation.terms))

    def price(self, open_terms: int) -> float:
        size = len(self.parts) + 1 + open_terms
        return round(min(5.9 + _PRICE_A_PIECE * size, _DEAREST), 1)

    @cached_property
    def equation(self) -> Equation:
        terms, constant = combined(self.parts)
        house_of = {var: number for number, house in enumerate(self.crowding) for var in house.variables}
        in_order = sorted(terms, key=lambda term: (house_of.get(term.var, len(house_of)), term.var))
        return Equation(tuple(in_order), constant)

    def claim(self, state: State) -> str:
        brought_in = {total for part, _ in self.parts for total in part.totals}
        cancelled = brought_in.difference(self.totals)
        orders = []
        for verb, times in (("add", 1), ("add twice", 2), ("take away", -1), ("take away twice", -2)):
            if sums := [part for part, own in self.parts if own == times]:
                orders.append(f"{verb} {_told(sums, cancelled)}")
        first, *others = orders
        outcome = "The equal sums cancel, which leaves" if cancelled else "That leaves"
        return f"{'. '.join([first, *map(capital, others)])}. {outcome} {self.equation}"


def _told(sums: Sequence[LinearSum], cancelled: set[Var]) -> str:
    """`the stretch r1c7; the cages at r1c1 and r1c3 (7+9 = 16); and boxes 1 and 2 (90)`."""
    only_named = [rule for rule in sums if isinstance(rule, CellSum) and cancelled.intersection(rule.totals)]
    totals = [rule for rule in sums if isinstance(rule, HouseTotal)]
    told = list(map(together, by_noun(only_named)))
    if clues := [rule for rule in sums if rule not in only_named and rule not in totals]:
        told.append(described(clues))
    if totals:
        houses = sorted((rule.house for rule in totals), key=lambda house: (house.kind, lowest(house.mask)))
        told.append(f"{houses_named(houses)} ({sum(rule.equation.constant for rule in totals)})")
    return clauses(told)


class TightEquations:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._grid = model.view(DigitGrid)

    @cached_property
    def stacked(self) -> list[StackedSum]:
        """Cages alone are left to the rule of 45."""
        sums = [rule for rule in linear_sums(self._model) if all(abs(term.weight) == 1 for term in rule.equation.terms)]
        groups = dict.fromkeys(group for house in self._grid.houses for group in _crowding(house, sums))
        stacked = (
            StackedSum(self._grid.digits, tuple((rule, 1) for rule in group))
            for group in groups
            if not all(isinstance(rule, DistinctSum) for rule in group)
        )
        return [rule for rule in stacked if len(rule.variables) <= _MOST_TERMS_STACKED]

    @cached_property
    def overlaid(self) -> list[DerivedSum]:
        return overlaid_sums(self._model)

    @cached_property
    def tightest(self) -> list[TightSum]:
        """The best few of the improved guesses."""
        if len(linear_sums(self._model)) < 2:
            return []
        found = [(guess.spare, guess.as_sum()) for guess in _improved_guesses(self._model)]
        by_terms: dict[frozenset[Term], TightSum] = {}
        for _, rule in sorted(found, key=_cost):
            by_terms.setdefault(frozenset(rule.equation.terms), rule)
        return list(by_terms.values())[:_MOST_KEPT]


def _cost(found: tuple[int, TightSum]) -> int:
    spare, rule = found
    return spare * _PARTS_WORTH_A_SPARE + len(rule.parts)


def _crowding(house: House, sums: Sequence[LinearSum]) -> Iterator[tuple[LinearSum, ...]]:
    """Each few sums that add several cells of a house, and none of the same cells."""
    added: dict[LinearSum, Cells] = {rule: cells_of(rule.equation.side(1)) for rule in sums}
    inside = [rule for rule in sums if (added[rule] & house.mask).bit_count() > 1]
    if len(inside) > _MOST_SUMS_IN_A_HOUSE:
        return
    for size in range(2, _MOST_STACKED + 1):
        for group in combinations(inside, size):
            if not any(added[one] & added[other] for one, other in combinations(group, 2)):
                yield group


class Change(NamedTuple):
    """Some sums to add to a guess, and what they come to."""

    parts: Parts
    equation: Equation

    @staticmethod
    def of(*parts: tuple[LinearSum, int]) -> "Change":
        return Change(parts, combined(parts))


class Guess:
    """Some sums, each taken so many `times`. Its `spare` is how far their total is above the least that its cells
    make, if no digit repeats in any of the houses, which share no cell.
    """

    def __init__(self, model: Model, houses: Sequence[House]) -> None:
        self._model, self._houses = model, houses
        self.times: Counter[LinearSum] = Counter()
        self.spare = 0
        self._weights = [0] * (len(model.variables) + 1)
        # The open cells of each house are a group, and every other variable is a group of one.
        start = model.start
        self._groups = [[var for var in house.variables if not start.is_placed(var)] for house in houses]
        self._groups += [[var] for var in sorted(set(model.variables).difference(*self._groups))]
        self._group_of = {var: number for number, group in enumerate(self._groups) for var in group}
        self._falling_values = [bits(union(start[var] for var in group))[::-1] for group in self._groups]
        self._least = [0] * len(self._groups)

    def add(self, change: Change, *, if_better: bool = False) -> bool:
        """True if it was made."""
        terms, constant = change.equation
        weights = self._weights.copy()
        for var, weight in terms:
            weights[var] += weight
        least = {group: self._least_of(group, weights) for group in {self._group_of[var] for var, _ in terms}}
        spare = self.spare + constant + sum(self._least[group] - value for group, value in least.items())
        if if_better and not self._is_better(change, weights, spare):
            return False
        self._weights, self.spare = weights, spare
        for group, value in least.items():
            self._least[group] = value
        self.times.update(dict(change.parts))
        return True

    def _least_of(self, group: int, weights: Sequence[int]) -> int:
        """The rising weights take the falling values in turn."""
        rising = sorted([weights[var] for var in self._groups[group]])
        falling = self._falling_values[group]
        if rising[0] > 0:  # an unknown total has more values than it needs, and takes its lowest
            falling = falling[-len(rising) :]
        return sum(map(mul, rising, falling))

    def _is_better(self, change: Change, weights: Sequence[int], spare: int) -> bool:
        """It leaves less to spare, or as little with fewer sums and unknown totals."""
        if spare > self.spare or any(abs(self.times[rule] + times) > _MOST_TIMES for rule, times in change.parts):
            return False
        if spare < self.spare:
            return True
        more_sums = sum(abs(self.times[rule] + times) - abs(self.times[rule]) for rule, times in change.parts)
        totals = [term.var for term in change.equation.terms if not term.is_cell]
        more_totals = sum(bool(weights[total]) - bool(self._weights[total]) for total in totals)
        return more_sums + 2 * more_totals < 0

    def improve(self, changes: Sequence[Change]) -> bool:
        """Make each change that is for the better. True if there were any."""
        made = [self.add(change, if_better=True) for change in changes]
        return any(made)

    def as_sum(self) -> TightSum:
        """With each of the houses added or taken away as often as leaves its cells plainest."""
        parts = [(rule, times) for rule, times in self.times.items() if times]
        totals = self._model.view(house_totals)
        for house, group in zip(self._houses, self._groups, strict=False):
            if times := _plainest([self._weights[var] for var in group]):
                parts.append((totals[house], times))
        return TightSum(self._houses[0].digits, tuple(parts), self._houses)


def _plainest(weights: Sequence[int]) -> int:
    """What to add to them all. Few should be left, and none doubled, but one cell less is not worth a house."""

    def clutter(times: int) -> int:
        left = sum(abs(weight + times) ** 3 for weight in weights)
        return left + 1 if times else left

    return min((0, 1, -1, 2, -2), key=clutter)


def _improved_guesses(model: Model) -> Iterator[Guess]:
    """Those that end with little to spare, and with more than one clue."""
    sums = [*sure_sums(model), *equal_cells(model)]
    first_guesses = _first_guesses(sums, model)
    by_sums = _either_way(sums)
    # A shared total drops out only if one group is added just as another is taken away.
    groups = [rule for rule in sums if isinstance(rule, CellSum) and rule.totals]
    by_sums += [Change.of((one, 1), (other, -1)) for one, other in permutations(groups, 2) if one.total is other.total]
    for houses in _kinds_of_house(model):
        by_houses = _either_way([total for house, total in model.view(house_totals).items() if house not in houses])
        for parts in first_guesses:
            guess = Guess(model, houses)
            guess.add(Change.of(*parts))
            while guess.improve(by_houses) or guess.improve(by_sums):
                pass
            clues = [rule for rule in sums if guess.times[rule]]
            if guess.spare <= _MOST_SPARE and len(clues) > 1:
                yield guess


def _first_guesses(sums: Sequence[LinearSum], model: Model) -> list[Parts]:
    """Add the sums that are hard to stay under, and take away those that are hard to reach."""
    found = pulls([rule.equation for rule in sums], model.view(DigitGrid).houses, model.start)
    guesses = (
        tuple((rule, -1 if pull > 0 else 1) for rule, pull in zip(sums, found, strict=True) if abs(pull) > least)
        for least in _PULLS_THAT_COUNT
    )
    return [parts for parts in dict.fromkeys(guesses) if parts]


def _kinds_of_house(model: Model) -> Iterator[list[House]]:
    """The rows, the columns, the boxes, and any other kind of house that covers the board once."""
    every = model.view(DigitGrid).houses
    for kind in dict.fromkeys(house.kind for house in every):
        houses = [house for house in every if house.kind == kind]
        masks = [house.mask for house in houses]
        if sum(masks) == union(masks) == model.board.all:
            yield houses


def _either_way(sums: Sequence[LinearSum]) -> list[Change]:
    return [Change.of((rule, sign)) for rule in sums for sign in (1, -1)]
