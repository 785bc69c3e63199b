"""Finding the equations that have few unknowns left.

Start from the total of some houses, or from one sum, and add or take away other sums so that cells cancel. Sums that
lie side by side can each be chosen without a thought for the others, so every way to use them is tried. Sums that
cross bring in each other's cells, so those are followed only so far.

A set of variables is kept as their bits.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells, beside
from deducer.model.model import Model
from deducer.model.variables import Var
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.lemmas import HouseTotal, Parts, combined, equal_cells, house_totals
from deducer.rules.sums.linear import DistinctSum, LinearSum, cells_of, linear_sums, sure_sums
from deducer.rules.sums.renbans import RenbanTotal

MOST_UNKNOWNS = 5
_MOST_TIMES = 2
_MOST_BOXES = 4
_MOST_HOUSES_WITH_A_CROSSING_SUM = 2
_MOST_HOUSES_LINKED = 4
_MOST_SUMS_LINKED = 8
_MOST_TRIES_A_START = 150
_MOST_KEPT_A_START = 4

Weights = dict[Var, int]


class ShortEquations:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.linked = lru_cache(2)(self._linked)

    def side_by_side(self, placed: int, most: int) -> list[Parts]:
        """All that leave at `most` so many unknowns, and take at most two sums that cross others."""
        return [parts for start in self._starts for parts in start.completed(placed, most)]

    @cached_property
    def _house_groups(self) -> list[tuple[Parts, Cells]]:
        """The totals of each group, and its cells."""
        totals = self._model.view(house_totals)
        return [
            (tuple((totals[house], 1) for house in houses), union(house.mask for house in houses))
            for houses in house_groups(self._model.view(DigitGrid).houses)
        ]

    @cached_property
    def _starts(self) -> list["Start"]:
        sums = linear_sums(self._model)
        crossing = [rule for rule in sums if any(_gives_way(rule, other) for other in sums)]
        starts: list[Parts] = [((rule, 1),) for rule in crossing]
        for one, other in combinations(crossing, 2):
            starts += [((one, 1), (other, sign)) for sign in _cancelling_signs(one, other)]
        for totals, area in self._house_groups:
            starts.append(totals)
            if len(totals) <= _MOST_HOUSES_WITH_A_CROSSING_SUM:
                starts += [(*totals, (rule, sign)) for rule in crossing for sign in _signs_within(rule, area)]
        side_by_side = [rule for rule in sums if rule not in crossing]
        return [Start(parts, side_by_side) for parts in starts]

    @cached_property
    def _sums_to_link(self) -> list[LinearSum]:
        """It is empty if no two cross, since `side_by_side` then finds all that there is."""
        sums = [*sure_sums(self._model), *equal_cells(self._model)]
        return sums if any(one.where & other.where for one, other in combinations(sums, 2)) else []

    def _linked(self, placed: int) -> list[Parts]:
        """The best few from each start, with any sums and equal cells put in. Those of the fewest parts come first."""
        if not self._sums_to_link:
            return []
        starts: list[Parts] = [((rule, 1),) for rule in sure_sums(self._model)]
        starts += [totals for totals, _ in self._house_groups if len(totals) <= _MOST_HOUSES_LINKED]
        linker = Linker(self._sums_to_link, placed)
        return sorted((parts for start in starts for parts in linker.best_from(start)), key=len)


def _gives_way(rule: LinearSum, other: LinearSum) -> bool:
    """Of two sums that cross, one at most can count as lying side by side with the rest."""
    return other is not rule and bool(rule.where & other.where) and _rank(other) >= _rank(rule)


def _rank(rule: LinearSum) -> int:
    """A solver thinks first of cages, and last of what a renban adds up to."""
    if isinstance(rule, RenbanTotal):
        return 0
    return 2 if isinstance(rule, DistinctSum) else 1


def _cancelling_signs(one: LinearSum, other: LinearSum) -> list[int]:
    """Those with which adding the other sum to the one makes some cell drop out."""
    weights = dict(one.equation.terms)
    shared = (term for term in other.equation.terms if term.is_cell and term.var in weights)
    return sorted({-weights[var] // weight for var, weight in shared if abs(weights[var]) == abs(weight)})


def _signs_within(rule: LinearSum, area: Cells) -> list[int]:
    """Those with which a sum that lies mostly in some houses cancels one of their cells."""
    if 2 * (rule.where & area).bit_count() <= rule.where.bit_count():
        return []
    inside = (term for term in rule.equation.terms if term.is_cell and term.var.cells & area)
    return sorted({1 if term.weight < 0 else -1 for term in inside})


def house_groups(houses: Sequence[House]) -> Iterator[tuple[House, ...]]:
    """Each house, then each run of rows or of columns and each small group of touching boxes, smallest first."""
    groups: list[tuple[House, ...]] = [(house,) for house in houses]
    while groups:
        yield from groups
        grown = {}
        for group in filter(_may_grow, groups):
            kind = group[0].kind
            area = union(house.mask for house in group)
            for house in houses:
                if house.kind == kind and house.mask & beside(area) and not house.mask & area:
                    grown[area | house.mask] = tuple(sorted((*group, house), key=houses.index))
        groups = list(grown.values())


def _may_grow(group: Sequence[House]) -> bool:
    kind = group[0].kind
    return kind in ("row", "column") or (kind != "extra" and len(group) < _MOST_BOXES)


class Use(NamedTuple):
    """One way to use a sum: added so many `times`, which may be none."""

    rule: LinearSum
    times: int
    cells_left: int
    """Those of its cells that are then in the equation."""
    left: int
    """The same, with its unknown totals."""


class Start:
    """An equation to start from, and the ways to use each of the sums that overlap it and not each other."""

    def __init__(self, parts: Parts, sums: Sequence[LinearSum]) -> None:
        self._parts = parts
        terms = combined(parts).terms
        weights, area = dict(terms), cells_of(terms)
        overlapping = [rule for rule in sums if rule.where & area]
        self._uses = [_uses(rule, weights) for rule in overlapping]
        in_sums = union(term.var.bit for rule in overlapping for term in rule.equation.terms if term.is_cell)
        self._sure_to_stay = union(var.bit for var in weights) & ~in_sums
        self._watched = self._sure_to_stay | union(use.left for uses in self._uses for use in uses)
        last_rule, _ = parts[-1]
        self._is_news_alone = len(parts) > 1 and not isinstance(last_rule, HouseTotal)
        self._last: dict[int, tuple[int, list[Parts]]] = {}

    def completed(self, placed: int, most: int) -> list[Parts]:
        """Those with at `most` so many unknowns, once these variables are placed."""
        if (self._sure_to_stay & ~placed).bit_count() > most:
            return []
        placed &= self._watched
        last_placed, found = self._last.get(most, (None, []))
        if placed != last_placed:
            found = [(*self._parts, *more) for more in self._choices(~placed, most) if more or self._is_news_alone]
            self._last[most] = placed, found
        return found

    def _choices(self, unknown: int, most: int) -> list[Parts]:
        """Each choice of uses, one for each sum, that leaves few enough unknowns."""
        options: list[tuple[list[Use], int]] = []
        still_to_come = 0  # the fewest cells that the sums not yet chosen must leave
        for uses in self._uses:
            for use in uses:
                if not use.left & unknown:  # no other use can do better
                    options.append(([use], 0))
                    break
            else:
                fewest = min([(use.cells_left & unknown).bit_count() for use in uses])
                options.append((uses, fewest))
                still_to_come += fewest
                if still_to_come > most:
                    return []
        begun: list[tuple[Parts, int]] = [((), self._sure_to_stay & unknown)]
        for uses, fewest in options:
            still_to_come -= fewest
            longer: list[tuple[Parts, int]] = []
            for parts, left_before in begun:
                for use in uses:
                    left = left_before | (use.left & unknown)
                    if left.bit_count() + still_to_come <= most:
                        longer.append(((*parts, (use.rule, use.times)) if use.times else parts, left))
            begun = longer
        return [parts for parts, _ in begun]


def _uses(rule: LinearSum, weights: Weights) -> list[Use]:
    """Leaving the sum out, and each multiple of it that cancels some cell."""
    cells = [term for term in rule.equation.terms if term.is_cell]
    cancelling = {-weights[var] // weight for var, weight in cells if var in weights and not weights[var] % weight}
    uses = []
    for times in (0, *sorted(cancelling)):
        if abs(times) <= _MOST_TIMES:
            cells_left = union(var.bit for var, weight in cells if weights.get(var, 0) + times * weight)
            totals_left = union(total.bit for total in rule.totals) if times else 0
            uses.append(Use(rule, times, cells_left, cells_left | totals_left))
    return uses


Links = tuple[tuple[int, int], ...]
"""Sums by their places in a list, each with how often it is added."""


class Linked(NamedTuple):
    """The best comes first."""

    unknowns: int
    length: int
    links: Links


class Linker:
    """Cancels the cells of an equation one at a time, always the one that the fewest sums could cancel."""

    def __init__(self, sums: Sequence[LinearSum], placed: int) -> None:
        self._sums, self._placed = sums, placed
        self._weights = [self._open_weights(rule) for rule in sums]
        self._sums_with: dict[Var, int] = defaultdict(int)
        for number, rule in enumerate(sums):
            for term in rule.equation.terms:
                if term.is_cell:
                    self._sums_with[term.var] |= 1 << number

    def _open_weights(self, rule: LinearSum) -> Weights:
        return {var: weight for var, weight in rule.equation.terms if not self._placed & var.bit}

    def best_from(self, start: Parts) -> list[Parts]:
        """The parts of a start share no cell."""
        weights: Weights = {}
        for rule, _ in start:
            weights |= self._open_weights(rule)
        first, _ = start[0]
        used = mask_of(number for number, rule in enumerate(self._sums) if rule is first)
        tries = islice(self._tries(weights, (), used, kept=0), _MOST_TRIES_A_START)
        best = sorted(set(filter(None, tries)))[:_MOST_KEPT_A_START]
        return [(*start, *((self._sums[number], times) for number, times in found.links)) for found in best]

    def _tries(self, weights: Weights, links: Links, used: int, kept: int) -> Iterator[Linked | None]:
        """Each cell is cancelled by a sum that is not yet `used`, or else `kept`. A dead end gives None."""
        staying, cell, fewest_ways = 0, None, len(self._sums) + 1
        for var in weights:
            ways = (self._sums_with[var] & ~used).bit_count()
            if not ways or kept & var.bit:
                staying += 1
            elif ways < fewest_ways:
                cell, fewest_ways = var, ways
        if staying > MOST_UNKNOWNS:
            yield None
            return
        if cell is None:
            yield Linked(len(weights), len(links), tuple(sorted(links))) if links else None
            return
        if len(links) < _MOST_SUMS_LINKED:
            for number in bits(self._sums_with[cell] & ~used):
                own = self._weights[number]
                times, remainder = divmod(-weights[cell], own[cell])
                if not remainder and abs(times) <= _MOST_TIMES:
                    after = _added(weights, own, times)
                    yield from self._tries(after, (*links, (number, times)), used | 1 << number, kept)
        yield from self._tries(weights, links, used, kept | cell.bit)


def _added(weights: Weights, more: Weights, times: int) -> Weights:
    total = weights.copy()
    for var, weight in more.items():
        total[var] = total.get(var, 0) + times * weight
        if not total[var]:
            del total[var]
    return total
