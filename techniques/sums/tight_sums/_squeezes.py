"""Looking for sums and houses that, added and taken away, leave cells with little to spare."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from operator import mul

from deducer.basics.bits import bits, union
from deducer.model.model import Model
from deducer.model.variables import Var
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import HouseTotal, equal_cells
from deducer.rules.sums.linear import CellSum, Equation, LinearSum, sure_sums

from .._equations import Parts
from ._leanings import leanings

_LEANINGS_THAT_COUNT = (2.0, 1.0, 0.5)
_MOST_TIMES = 2
_MOST_SPARE = 12

Change = tuple[Parts, Equation]


class Squeeze:
    """Some sums, each taken so many times. Its `spare` is how far their total is above the least that its cells make,
    if no digit repeats in any of `houses`, which share no cell.
    """

    def __init__(self, model: Model, houses: Sequence[House]) -> None:
        self.houses, start = houses, model.start
        self.times: Counter[LinearSum] = Counter()
        self.spare = 0
        self._weights = [0] * (len(model.variables) + 1)
        self._groups = [[var for var in house.variables if not start.is_placed(var)] for house in houses]
        self._groups += [[var] for var in sorted({*model.variables}.difference(*self._groups))]
        self._group_of = {var: number for number, group in enumerate(self._groups) for var in group}
        self._values = [bits(union(start[var] for var in group))[::-1] for group in self._groups]
        self._least = [0] * len(self._groups)

    def add(self, change: Change, *, if_tighter: bool = False) -> bool:
        parts, (terms, constant) = change
        weights, spare, least = self._weights.copy(), self.spare + constant, {}
        for var, weight in terms:
            weights[var] += weight
        for number in {self._group_of[var] for var, _ in terms}:
            least[number] = _least(sorted([weights[var] for var in self._groups[number]]), self._values[number])
            spare += self._least[number] - least[number]
        if if_tighter:
            times = self.times
            more = sum(abs(times[rule] + n) - abs(times[rule]) for rule, n in parts)
            more += 2 * sum(bool(weights[var]) - bool(self._weights[var]) for var, _ in terms if not var.slot)
            if (spare, more) >= (self.spare, 0) or any(abs(times[rule] + n) > _MOST_TIMES for rule, n in parts):
                return False
        self._weights, self.spare = weights, spare
        for number, value in least.items():
            self._least[number] = value
        self.times.update(dict(parts))
        return True

    def tighten(self, changes: Sequence[Change]) -> bool:
        """Make those that leave less to spare, or as little with fewer sums and unknowns. True if there were any."""
        return sum(self.add(change, if_tighter=True) for change in changes) > 0

    def parts(self) -> Parts:
        """With each of the houses taken away as often as leaves its cells plainest."""
        parts = [(rule, times) for rule, times in self.times.items() if times]
        for house, group in zip(self.houses, self._groups, strict=False):
            if times := _plainest([self._weights[var] for var in group]):
                parts.append((HouseTotal(house.digits, house), times))
        return tuple(parts)


def _least(weights: Sequence[int], falling: Sequence[int]) -> int:
    """The rising weights take the falling values in turn. An unknown total is alone with more values than it needs."""
    return sum(map(mul, weights, falling[-len(weights) :] if weights[0] > 0 else falling))


def _plainest(weights: Sequence[int]) -> int:
    """What to add to them all. Few should be left, and none doubled, but one cell less is not worth a house."""
    return min((0, 1, -1, 2, -2), key=lambda times: sum(abs(own + times) ** 3 for own in weights) + bool(times))


def squeezes(model: Model) -> Iterator[tuple[int, Parts, tuple[House, ...]]]:
    """What each has to spare, its parts, and the houses that crowd it."""
    grid = model.view(DigitGrid)
    sums = [*sure_sums(model), *equal_cells(model)]
    pulls = leanings([rule.equation for rule in sums], grid.houses, model.start)
    guesses = dict.fromkeys(
        tuple((rule, -1 if pull > 0 else 1) for rule, pull in zip(sums, pulls, strict=True) if abs(pull) > least)
        for least in _LEANINGS_THAT_COUNT
    )
    sharing = [rule for rule in sums if isinstance(rule, CellSum) and isinstance(rule.total, Var)]
    of_sums = _either_way(sums)
    of_sums += [_change((a, 1), (b, -1)) for a, b in permutations(sharing, 2) if a.total is b.total]
    for houses in _tilings(model):
        of_houses = _either_way([HouseTotal(grid.digits, house) for house in grid.houses if house not in houses])
        for guess in filter(None, guesses):
            squeeze = Squeeze(model, houses)
            squeeze.add(_change(*guess))
            while squeeze.tighten(of_houses) or squeeze.tighten(of_sums):
                pass
            if squeeze.spare <= _MOST_SPARE and sum(bool(squeeze.times[rule]) for rule in sums) > 1:
                yield squeeze.spare, squeeze.parts(), tuple(houses)


def _tilings(model: Model) -> Iterator[list[House]]:
    """The rows, the columns, the boxes, and any other kind of house that covers the board once."""
    every = model.view(DigitGrid).houses
    for kind in dict.fromkeys(house.kind for house in every):
        houses = [house for house in every if house.kind == kind]
        if sum(house.mask for house in houses) == union(house.mask for house in houses) == model.board.all:
            yield houses


def _either_way(sums: Sequence[LinearSum]) -> list[Change]:
    return [_change((rule, sign)) for rule in sums for sign in (1, -1)]


def _change(*parts: tuple[LinearSum, int]) -> Change:
    return parts, Equation.combined([(rule.equation, times) for rule, times in parts])
