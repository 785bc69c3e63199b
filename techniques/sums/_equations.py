"""Finding the short equations that are left when sums are set against house totals, or against each other."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import beside
from deducer.model.model import Model
from deducer.model.state import State
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.digits.layer import Digits
from deducer.rules.sums.lemmas import DerivedSum, HouseTotal
from deducer.rules.sums.linear import Difference, DistinctSum, LinearSum, linear_sums
from deducer.rules.sums.renbans import RenbanTotal

from ._open_sum import OpenSum, open_sum

_MOST_UNKNOWNS = 5
_MOST_BOXES = 4
_MOST_LINES_WITH_AN_EXTRA = 2

Kind = Literal["single", "split", "difference", "unknown", "doubled", "overlap"]
Parts = tuple[tuple[LinearSum, int], ...]


class SumsTaken(NamedTuple):
    """Taking a sum so many `times` leaves these of its `cells` in the equation. Sets of variables are their bits."""

    tile: LinearSum
    times: int
    cells: int
    totals: int


class EquationSeed:
    """An equation to start from, and the ways to take from it each of the sums that overlap it and not each other."""

    def __init__(self, start: Parts, tiles: Sequence[LinearSum]) -> None:
        self.start = start
        digits = start[0][0].digits
        weights = dict(DerivedSum(digits, start).equation.terms)
        area = union(var.cells for var in weights if var.slot)
        self.choices: list[list[SumsTaken]] = []
        self.bare = union(var.bit for var in weights)
        for tile in tiles:
            if tile.where & area:
                own = [(var, weight) for var, weight in tile.equation.terms if var.slot]
                totals = union(var.bit for var in tile.variables if not var.slot)
                cancelling = {-weights[var] // w for var, w in own if var in weights and not weights[var] % w}
                self.bare &= ~union(var.bit for var, _ in own)
                self.choices.append(
                    [
                        SumsTaken(
                            tile, n, union(var.bit for var, w in own if weights.get(var, 0) + n * w), totals * bool(n)
                        )
                        for n in (0, *sorted(cancelling))
                        if abs(n) <= 2
                    ]
                )
        self._watched = self.bare | union(choice.cells | choice.totals for own in self.choices for choice in own)
        self._made: dict[tuple[int, ...], DerivedSum] = {}
        self._last: dict[int, tuple[int, list[DerivedSum]]] = {}

    def combinations(self, placed: int, most: int) -> list[DerivedSum]:
        """Those with at `most` so many unknowns, once these variables are placed."""
        if (self.bare & ~placed).bit_count() > most:
            return []
        placed &= self._watched
        last_placed, found = self._last.get(most, (None, []))
        if placed != last_placed:
            found = [self._combination(chosen) for chosen in self._short(~placed, most)]
            self._last[most] = placed, found
        return found

    def _short(self, unknown: int, most: int) -> list[tuple[SumsTaken, ...]]:
        options, ahead = [], 0
        for own in self.choices:
            for choice in own:
                if not (choice.cells | choice.totals) & unknown:
                    options.append(([choice], 0))
                    break
            else:
                options.append((own, min([(choice.cells & unknown).bit_count() for choice in own])))
                if (ahead := ahead + options[-1][1]) > most:
                    return []
        found: list[tuple[tuple[SumsTaken, ...], int]] = [((), self.bare & unknown)]
        for own, least in options:
            ahead -= least
            found = [
                ((*chosen, choice), left)
                for chosen, before in found
                for choice in own
                if (left := before | (choice.cells | choice.totals) & unknown).bit_count() + ahead <= most
            ]
        return [chosen for chosen, _ in found if any(choice.times for choice in chosen) or self.has_extra]

    @property
    def has_extra(self) -> bool:
        return len(self.start) > 1 and not isinstance(self.start[-1][0], HouseTotal)

    def _combination(self, chosen: Sequence[SumsTaken]) -> DerivedSum:
        key = tuple(choice.times for choice in chosen)
        if key not in self._made:
            taken = ((choice.tile, choice.times) for choice in chosen if choice.times)
            self._made.setdefault(key, DerivedSum(self.start[0][0].digits, (*self.start, *taken)))
        return self._made[key]


class EquationFinder:
    """Tiles are the sums that can be taken away side by side. The extras are used one or two at a time."""

    def __init__(self, model: Model) -> None:
        digits, sums = model.layer(Digits), linear_sums(model)
        self.variables = list(dict.fromkeys((*digits.vars.values(), *(var for rule in sums for var in rule.variables))))
        self._model, self._sums = model, sums
        self._last: dict[int, tuple[object, list[tuple[DerivedSum, Kind]]]] = {}

    @cached_property
    def accounts(self) -> list[EquationSeed]:
        sums, grid = self._sums, self._model.view(DigitGrid)
        tiles = [rule for rule in sums if not any(_rivals(rule, other) for other in sums)]
        extras = [rule for rule in sums if rule not in tiles]
        totals = {house: HouseTotal(grid.digits, house) for house in grid.houses}
        starts: list[Parts] = [((extra, 1),) for extra in extras]
        starts += [((one, 1), (two, times)) for one, two in combinations(extras, 2) for times in _cancelling(one, two)]
        for houses in house_groups(grid.houses):
            start, area = tuple((totals[house], 1) for house in houses), union(house.mask for house in houses)
            starts.append(start)
            for extra in extras if len(houses) <= _MOST_LINES_WITH_AN_EXTRA else ():
                if 2 * (extra.where & area).bit_count() > extra.where.bit_count():
                    signs = {
                        1 if weight < 0 else -1 for var, weight in extra.equation.terms if var.slot and var.cells & area
                    }
                    starts += [(*start, (extra, sign)) for sign in sorted(signs)]
        return [EquationSeed(start, tiles) for start in starts]

    def equations(self, state: State, kind: Kind | None = None) -> list[OpenSum]:
        """Each short equation of a kind, or of every kind, once."""
        most = 1 if kind == "single" else _MOST_UNKNOWNS
        settled = state.placed, [state.domains[var] for var in self.variables if state.placed & var.bit]
        last_settled, found = self._last.get(most, (None, []))
        if settled != last_settled:
            found = self._short(state, most)
            self._last[most] = settled, found
        return [open_sum(combination, state) for combination, own in found if kind in (own, None)]

    def _short(self, state: State, most: int) -> list[tuple[DerivedSum, Kind]]:
        """Where several say the same, the one by way of the fewest houses."""
        found: dict[object, tuple[DerivedSum, Kind]] = {}
        for account in self.accounts:
            for combination in account.combinations(state.placed, most):
                rest = open_sum(combination, state)
                if (key := rest.view(gist)) and key not in found:
                    found[key] = combination, _kind(combination, rest)
        return list(found.values())


def _kind(combination: DerivedSum, rest: OpenSum) -> Kind:
    if not combination.houses:
        return "overlap"
    if any(isinstance(part, Difference) for part, _ in combination.parts) and (
        any(abs(weight) == 2 for var, weight in combination.equation.terms if var.slot)
        or any(abs(times) == 2 for _, times in combination.parts)
    ):
        return "doubled"
    if any(not var.slot for var in rest.variables):
        return "unknown"
    if any(weight < 0 for _, weight in rest.terms):
        return "difference"
    return "split" if len(rest.terms) > 1 else "single"


def gist(rest: OpenSum) -> object:
    """What two equations that say the same have in common, or None for one that says nothing."""
    terms = sorted(rest.terms)
    if not terms and not rest.constant:
        return None
    sign = -1 if terms and terms[0].weight < 0 else 1
    return *((var, sign * weight) for var, weight in terms), sign * rest.constant


def equation_finder(model: Model) -> list[EquationFinder]:
    return [model.view(EquationFinder)] if linear_sums(model) else []


def _rivals(rule: LinearSum, other: LinearSum) -> bool:
    return other is not rule and bool(rule.where & other.where) and _rank(other) >= _rank(rule)


def _rank(rule: LinearSum) -> int:
    if isinstance(rule, RenbanTotal):
        return 0
    return 2 if isinstance(rule, DistinctSum) else 1


def _cancelling(one: LinearSum, two: LinearSum) -> list[int]:
    """The signs with which adding the second sum to the first makes some cell drop out."""
    weights = dict(one.equation.terms)
    shared = ((weights[var], weight) for var, weight in two.equation.terms if var.slot and var in weights)
    return sorted({-own // other for own, other in shared if abs(own) == abs(other)})


def house_groups(houses: Sequence[House]) -> Iterator[tuple[House, ...]]:
    """Each house, then each run of rows or of columns and each small group of touching boxes, smallest first."""
    level: list[tuple[House, ...]] = [(house,) for house in houses]
    while level:
        yield from level
        grown = {}
        for region in level:
            kind, area = region[0].kind, union(house.mask for house in region)
            if kind in ("row", "column") or (kind != "extra" and len(region) < _MOST_BOXES):
                for house in houses:
                    if house.kind == kind and house.mask & beside(area) and not house.mask & area:
                        grown[area | house.mask] = tuple(sorted((*region, house), key=houses.index))
        level = list(grown.values())
