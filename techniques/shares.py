"""Cells of a sum that cannot repeat, with the few sets of digits that they may hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from deducer.bits import bits, mask_of, span
from deducer.board import Cells
from deducer.deduction import Deduction
from deducer.rules.base import Rule
from deducer.rules.digit_sets import Family, members
from deducer.rules.sums import LinearSum
from deducer.state import State
from deducer.variables import Fact, Values
from deducer.words import agree, listed, named

from .extremes import Extreme, extremes, told
from .remainder import MOST_CASES, Remainder, loosened, no_repeats, remainder, spelled


class Share:
    """Two or more open `cells` of one weight that see each other. The sum's `others` leave them some `totals`."""

    def __init__(self, rest: Remainder, cells: Cells, weight: int) -> None:
        self.rest, self.cells, self.weight = rest, cells, weight
        self.variables = rest.digits.at(cells)
        self.candidates = tuple(rest.state[var] for var in self.variables)
        self.others = [term for term in rest.terms if not (term.var.slot and term.var.cells & cells)]
        self._limits: list[Extreme] = []
        self.totals = self._totals()
        self.family = self.fitting(self.candidates)

    def _totals(self) -> Values:
        rest, weight = self.rest, self.weight
        if len(self.others) < 2:
            taken = [w * value for var, w in self.others for value in rest.state.candidates(var)] or [0]
            shares = (divmod(rest.constant - amount, weight) for amount in taken)
            return mask_of(total for total, odd in shares if total > 0 and not odd)
        totals, reach = span(0, sum(rest.digits.values)), rest.sets.totals(self.candidates)
        for low in (True, False):
            plus, minus = extremes(rest, self.others, low=low)
            room = rest.constant - plus.value + minus.value
            allowed = span(0, room // weight) if low == (weight > 0) else -1 << max(-(-room // weight), 0)
            if reach & ~allowed:
                self._limits += [plus, minus]
                totals &= allowed
        return totals

    @property
    def is_useful(self) -> bool:
        """The sum has a say in its sets, and they are few enough to list."""
        return self.family.bit_count() <= MOST_CASES and (len(self.others) < 2 or bool(self._limits))

    def fitting(self, candidates: tuple[Values, ...]) -> Family:
        return self.rest.sets.fitting(candidates) & self.rest.sets.making(self.totals)

    @cached_property
    def sets(self) -> list[Values]:
        return members(self.family)

    def support(self, family: Family) -> list[Values]:
        return self.rest.sets.support(self.candidates, family)

    def forces(self, family: Family, candidates: Sequence[Values], facts: Iterable[Fact]) -> bool:
        """Whether every dealing of these sets to cells with these candidates keeps to the facts."""
        support = dict(zip(self.variables, self.rest.sets.support(candidates, family), strict=True))
        return not any(support.get(var, 0) & ~values for var, values in facts)

    def left_to_other(self, sets: Iterable[Values]) -> list[Fact]:
        """What these sets leave for the one other term of the sum, if that is news."""
        if len(self.others) != 1:
            return []
        var, weight = self.others[0]
        left = mask_of((self.rest.constant - self.weight * sum(bits(digits))) // weight for digits in sets)
        return [var.within(left)] if self.rest.state[var] & ~left else []

    @property
    def rules(self) -> list[Rule]:
        return [*self.rest.reasons(self.cells), *(rule for limit in self._limits for rule in limit.rules)]

    def facts(self, also: Callable[[tuple[Values, ...]], bool] | None = None) -> list[Fact]:
        """Enough for just these sets to fit, and for `also` to hold of the cells' candidates."""
        state = self.rest.state
        known = loosened(state, self.variables, lambda c: self.fitting(c) == self.family and (not also or also(c)))
        if len(self.others) == 1:
            known.append(state.fact(self.others[0].var))
        return known + [fact for limit in self._limits for fact in limit.facts]

    def __str__(self) -> str:
        """A sentence with no full stop, which lists the sets."""
        state, why = self.rest.state, no_repeats(self.rest.reasons(self.cells))
        if len(self.others) == 1:
            var = self.others[0].var
            given = f"{state.fact(var)}, and " if state[var] != var.full else ""
        else:
            given = f"{told(self._limits)}, and " if self._limits else ""
        where = f"{named(self.cells)}{why}"
        if not self.family:
            return f"{given}no set of digits that fits {where} makes that"
        only = agree(len(self.sets), "set that fits", "sets that fit")
        return f"{given}the only {only} {where} {agree(len(self.sets), 'is', 'are')} {listed(map(spelled, self.sets))}"

    def deduce(
        self,
        conclusions: Sequence[Fact],
        argument: Callable[[], str],
        *,
        facts: Callable[[], Iterable[Fact]] | None = None,
        rules: Iterable[Rule] = (),
        difficulty: float = 0.0,
    ) -> Deduction:
        """A deduction whose `argument` carries on from the list of sets."""
        own = Deduction(conclusions, rules=(), facts=facts or self.facts, text=argument)
        return self.rest.deduce(
            conclusions,
            lambda: f"{self}{own.text}",
            facts=lambda: own.facts,
            rules=[*self.rules, *rules],
            difficulty=difficulty,
        )


def _shares(rule: LinearSum, state: State) -> list[Share]:
    rest = remainder(rule, state)
    by_weight: dict[int, Cells] = defaultdict(int)
    for var, weight in rest.terms:
        if var.slot:
            by_weight[weight] |= var.cells
    found = [
        Share(rest, part, weight)
        for weight, cells in by_weight.items()
        for part in sorted({part for split in rest.seeing.splits(cells) for part in split if part & part - 1})
    ]
    return [share for share in found if share.is_useful]


def shares(rule: LinearSum, state: State) -> list[Share]:
    """The shares of a sum that have few enough sets to list."""
    return state.memo(_shares, rule)
