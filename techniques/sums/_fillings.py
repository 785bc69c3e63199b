"""The ways to fill the last few terms of a sum, one value each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from math import prod
from operator import and_
from typing import NamedTuple

from deducer.basics.bits import bits, highest, lowest, mask_of
from deducer.basics.board import first_cell
from deducer.basics.words import listed, numbers
from deducer.model.rule import Rule
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, Text, later, now
from deducer.reasoning.minimise import loosened

from ._combinations import few_combinations
from ._open_sum import OpenSum, narrowing, no_repeats

Filling = tuple[int, ...]
Kinds = tuple[tuple[int, int], ...]
"""For each term, its weight and which total it is, if any. Terms of one kind can swap their values."""

_MOST_TERMS = 5
_MOST_TERMS_UNLISTED = 3
_MOST_TRIED = 600
_MOST_REMEMBERED = 200


class Tried(NamedTuple):
    fillings: Sequence[Filling]
    ways: Mapping[object, Filling]
    """One for all the fillings that differ only in order, until those are too many."""
    support: Sequence[Values]
    """The values that each term takes in some filling."""


class Fillings:
    """Ask through `OpenSum.view`."""

    def __init__(self, rest: OpenSum) -> None:
        self.rest = rest
        variables = rest.variables
        self._candidates = tuple(rest.state[var] for var in variables)
        self._sees = tuple(self._earlier_seen(place) for place in range(len(variables)))
        self._blind = ((),) * len(variables)
        """As `_sees`, if digits could repeat."""
        self._weights = tuple(term.weight for term in rest.terms)
        self._kinds = tuple((weight, 0 if var.slot else int(var)) for var, weight in rest.terms)
        self.found, self._ways, self._support = _tried(self._candidates, self._kinds, self._sees, rest.constant)
        self.is_usable = self.are_few or len(variables) <= _MOST_TERMS_UNLISTED
        """If not, `found` is cut short."""
        self.narrowing = narrowing(rest.state, variables, self._support) if self.found else []

    def _earlier_seen(self, place: int) -> tuple[int, ...]:
        """The places before one whose digits must differ from its own."""
        variables = self.rest.variables
        if not variables[place].slot:
            return ()
        peers = self.rest.seeing.grid.peers[first_cell(variables[place].cells)]
        return tuple(earlier for earlier, var in enumerate(variables[:place]) if var.slot and var.cells & peers)

    @property
    def _order_matters(self) -> bool:
        """Some cells on one side take different digits."""
        supported = zip(self.rest.terms, self._support, strict=True)
        kinds = {(term.weight, values) for term, values in supported if term.is_cell}
        return len(kinds) > len({weight for weight, _ in kinds})

    @property
    def are_few(self) -> bool:
        return len(self._ways) <= MOST_CASES

    @cached_property
    def cases(self) -> Sequence[Filling]:
        """The fillings that a sentence lists: all of them if their order matters and there is room."""
        return self.found if 0 < len(self.found) <= MOST_CASES and self._order_matters else list(self._ways.values())

    def digits_in(self, filling: Filling) -> Values:
        return mask_of(value for var, value in zip(self.rest.variables, filling, strict=True) if var.slot)

    @property
    def required(self) -> Values:
        """The digits that every filling puts in some cell."""
        return reduce(and_, map(self.digits_in, self.cases))

    def needs_sight(self, harmless: Callable[[Filling], bool]) -> bool:
        """Whether a filling that is not `harmless` is ruled out only because digits cannot repeat."""
        if not any(self._sees):
            return False
        blind = each_filling(self._candidates, self._weights, self._blind, self.rest.constant)
        return not all(map(harmless, blind))

    def facts(self, harmless: Callable[[Filling], bool], *, sight: bool) -> list[Fact]:
        """Enough to rule out every filling that is not `harmless`."""
        rest = self.rest
        sees = self._sees if sight else self._blind

        def enough(known: tuple[Values, ...]) -> bool:
            return all(map(harmless, each_filling(known, self._weights, sees, rest.constant)))

        return loosened(rest.state, rest.variables, enough)

    def deduce(
        self,
        conclusions: Sequence[Fact],
        argument: Text,
        *,
        facts: Iterable[Fact] = (),
        rules: Iterable[Rule] = (),
        difficulty: float = 0.0,
    ) -> Deduction:
        """A deduction whose `argument` carries on from the list of fillings, which must be few."""
        rest = self.rest
        in_order = len(self.cases) == len(self.found)
        kept = [(rest.variables.index(var), values) for var, values in conclusions if var in rest.variables]

        def harmless(filling: Filling) -> bool:
            if in_order:
                return filling in self.found
            is_kept = all(values >> filling[place] & 1 for place, values in kept)
            return _way(self._kinds, filling) in self._ways and is_kept

        sight = self.needs_sight(harmless)
        reasons = rest.reasons(rest.cells) if sight else []

        @later
        def text() -> str:
            if self.found and not rest.constant and sorted(self._weights) == [-1, 1]:
                return f"of their candidates, the two share only {numbers(self._support[0], 'and')}{now(argument)}"
            cases = listed(map(self.written, self.cases), "or")
            ways = (
                f"only {cases}{'' if in_order else ', in any order that fits'}" if self.found else "no way to make that"
            )
            return f"the candidates{no_repeats(reasons)} allow {ways}{now(argument)}"

        return rest.deduce(
            conclusions,
            text,
            facts=later(lambda: [*self.facts(harmless, sight=sight), *facts]),
            rules=[*reasons, *rules],
            difficulty=difficulty,
        )

    def written(self, filling: Filling) -> str:
        """`1+4`, or with cells on both sides, `1 + 4 = 5`."""
        rest = self.rest
        written = rest.equation.written(dict(zip(rest.variables, filling, strict=True)).__getitem__, "")
        return written.partition(" = ")[0] if min(self._weights) > 0 else written


def _way(kinds: Kinds, filling: Filling) -> object:
    return tuple(sorted(zip(kinds, filling, strict=True)))


@lru_cache(_MOST_REMEMBERED)
def _tried(candidates: tuple[Values, ...], kinds: Kinds, sees: tuple[tuple[int, ...], ...], constant: int) -> Tried:
    found: list[Filling] = []
    ways: dict[object, Filling] = {}
    for filling in each_filling(candidates, [weight for weight, _ in kinds], sees, constant):
        found.append(filling)
        if len(ways) <= MOST_CASES:
            ways.setdefault(_way(kinds, filling), filling)
        elif len(kinds) > _MOST_TERMS_UNLISTED:
            break
    return Tried(found, ways, [mask_of(set(column)) for column in zip(*found, strict=True)])


def few_terms(rest: OpenSum) -> Fillings | None:
    """The fillings of a sum that is short enough to try, and is not just one list of sets."""
    if not 2 <= len(rest.terms) <= _MOST_TERMS or any(combos.cells == rest.cells for combos in few_combinations(rest)):
        return None
    sizes = sorted(rest.state[var].bit_count() for var in rest.variables)
    if prod(sizes[:-1]) > _MOST_TRIED:
        return None
    fillings = rest.view(Fillings)
    return fillings if fillings.is_usable else None


def each_filling(
    candidates: Sequence[Values], weights: Sequence[int], sees: Sequence[Sequence[int]], constant: int
) -> Iterator[Filling]:
    """`sees` gives for each place the earlier ones that it must differ from."""
    least, most = [0], [0]  # what the terms from each place on can make
    for values, weight in zip(reversed(candidates), reversed(weights), strict=True):
        low, high = sorted((weight * lowest(values), weight * highest(values)))
        least.insert(0, least[0] + low)
        most.insert(0, most[0] + high)

    started: list[tuple[Filling, int]] = [((), constant)]
    last = len(candidates) - 1
    while started:
        start, left = started.pop()
        place = len(start)
        values = candidates[place]
        for other in sees[place]:
            values &= ~(1 << start[other])
        weight = weights[place]
        if place == last:
            value, remainder = divmod(left, weight)
            if value >= 0 and not remainder and values >> value & 1:
                yield (*start, value)
            continue
        low, high = least[place + 1], most[place + 1]
        for value in reversed(bits(values)):
            after = left - weight * value
            if low <= after <= high:
                started.append(((*start, value), after))
