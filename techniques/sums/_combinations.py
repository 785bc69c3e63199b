"""Cells of a sum that cannot repeat, with the few sets of digits that they may hold."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import and_

from deducer.basics.bits import bits, highest, mask_of, span, union
from deducer.basics.board import Cells
from deducer.basics.words import listed, named
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, Facts, Text, later
from deducer.reasoning.fact_words import brief
from deducer.reasoning.minimise import loosened
from deducer.rules.digits.digit_sets import Family, digit_sets, family_of, members
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.sums.linear import Term

from ._bounds import Extreme, at_least, compared, sides, signed_range
from ._open_sum import OpenSum, narrowing, no_repeats, spelled


class DigitCombinations:
    """The `cells`, whose `variables` have these `candidates`, hold one of the `sets`."""

    cells: Cells
    variables: Sequence[Var]
    candidates: tuple[Values, ...]
    sets: Sequence[Values]

    @property
    def required(self) -> Values:
        return reduce(and_, self.sets) if self.sets else 0

    def support(self, sets: Sequence[Values]) -> Sequence[Values]:
        """What these sets leave in each cell."""
        return digit_sets(highest(self.variables[0].full)).support(self.candidates, family_of(sets))

    def narrowed_to(self, sets: Sequence[Values], state: State) -> list[Fact]:
        """All that follows if only these sets are left."""
        return narrowing(state, self.variables, self.support(sets))

    def confined(self, cells: Cells) -> Values:
        """The digits of its sets that it can hold only in these cells."""
        confined = union(self.sets)
        for var, values in zip(self.variables, self.candidates, strict=True):
            if not var.cells & cells:
                confined &= ~values
        return confined


class SumCombinations(DigitCombinations):
    """Two or more open `cells` of one weight that see each other. The sum's `others` leave them some `totals`."""

    def __init__(self, rest: OpenSum, cells: Cells, weight: int, others: tuple[Term, ...]) -> None:
        self.rest, self.cells, self.weight, self.others = rest, cells, weight, others
        self.variables = rest.seeing.at(cells)
        self.candidates = tuple(map(rest.state.domains.__getitem__, self.variables))
        self.limited: list[bool] = []
        """True if it matters how small the others can be, and False if it matters how large."""
        self.totals = self._totals()
        self.family = self.fitting(self.candidates)

    def _totals(self) -> Values:
        return self._exact_totals() if len(self.others) < 2 else self._bounded_totals()

    def _exact_totals(self) -> Values:
        """What each candidate of the one other term leaves, if there is such a term."""
        rest = self.rest
        taken = [0]
        if self.others:
            [(var, weight)] = self.others
            taken = [weight * value for value in rest.state.candidates(var)]
        quotients = (divmod(rest.constant - amount, self.weight) for amount in taken)
        return mask_of(total for total, remainder in quotients if total > 0 and not remainder)

    def _bounded_totals(self) -> Values:
        """What the others leave at their extremes."""
        rest, weight = self.rest, self.weight
        totals = span(0, sum(rest.digits.values))
        reach = rest.sets.totals(self.candidates)
        for low, taken in zip((True, False), signed_range(rest, self.others), strict=True):
            rounded_down, remainder = divmod(rest.constant - taken, weight)
            if low == (weight > 0):
                allowed = span(0, rounded_down)
            else:
                allowed = at_least(rounded_down + 1 if remainder else rounded_down)
            if reach & ~allowed:
                self.limited.append(low)
                totals &= allowed
        return totals

    @cached_property
    def limits(self) -> list[Extreme]:
        return [side[0] for low in self.limited for side in sides(self.rest, self.others, low=low)]

    def fitting(self, candidates: tuple[Values, ...]) -> Family:
        sets = self.rest.sets
        return sets.fitting(candidates) & sets.making(self.totals) & self.rest.allowed_sets

    @cached_property
    def sets(self) -> Sequence[Values]:  # type: ignore[override]
        return members(self.family)

    @cached_property
    def crossed(self) -> list[tuple[NoRepeat, Values]]:
        """Each group that reaches beyond it and is the only place for some of its digits, with those."""
        groups = self.rest.seeing.crossing(self.cells)
        confined = ((group, self.confined(group.mask)) for group in groups)
        return [(group, digits) for group, digits in confined if digits]

    @cached_property
    def demands(self) -> list[tuple[NoRepeat, Values]]:
        """Those of `crossed` in which each of its sets puts a digit."""
        return [(group, own) for group, own in self.crossed if all(digits & own for digits in self.sets)]

    def _forces(self, family: Family, candidates: Sequence[Values], facts: Iterable[Fact]) -> bool:
        """Whether every dealing of these sets to cells with these candidates keeps to the facts."""
        if not family:
            return True
        support = dict(zip(self.variables, self.rest.sets.support(candidates, family), strict=True))
        return not any(support.get(var, 0) & ~values for var, values in facts)

    def left_to_other(self, sets: Iterable[Values]) -> list[Fact]:
        """What these sets leave for the one other term of the sum, if that is news."""
        if len(self.others) != 1:
            return []
        [(var, weight)] = self.others
        left = mask_of((self.rest.constant - self.weight * sum(bits(digits))) // weight for digits in sets)
        return [var.within(left)] if self.rest.state[var] & ~left else []

    @cached_property
    def rules(self) -> list[Rule]:
        return [*self.rest.reasons(self.cells), *(rule for limit in self.limits for rule in limit.rules)]

    def facts(self, left: Family = 0, conclusions: Sequence[Fact] = (), among: Family = -1) -> list[Fact]:
        """Enough for just its sets to fit, `among` some, and for the sets that are `left` to give the conclusions."""
        state = self.rest.state

        def enough(known: tuple[Values, ...]) -> bool:
            changed = self.fitting(known) ^ self.family
            return not changed & among and self._forces(left, known, conclusions)

        known = loosened(state, self.variables, enough)
        if len(self.others) == 1:
            known.append(state.fact(self.others[0].var))
        return known + [fact for limit in self.limits for fact in limit.facts()]

    def whole_facts(self) -> list[Fact]:
        """With the placed values, for a step that opens with another sum."""
        return [*map(self.rest.state.fact, self.rest.settled), *self.facts()]

    @property
    def summary(self) -> str:
        """`r1c1 and r1c2 of the cage at r1c1 (1+4 or 2+3)`."""
        rule, sets = self.rest.rule, listed(map(spelled, self.sets), "or")
        whose = rule.name if self.cells == rule.where else f"{named(self.cells)} of {rule}"
        if not self.given:
            return f"{whose} ({sets})"
        return f"{whose} ({self.given.replace(', and ', ', ')}so {sets})"

    @property
    def given(self) -> str:
        """What the rest of the sum leaves for these cells, to begin a sentence."""
        if len(self.others) == 1:
            fact = self.rest.state.fact(self.others[0].var)
            return f"{brief(fact)}, and " if fact.values != fact.var.full else ""
        return f"{compared(self.limits)}, and " if self.limits else ""

    def listing(self, sets: Sequence[Values], having: str = "") -> str:
        which = "" if self.cells == self.rest.cells else f" {named(self.cells)}"
        where = f"{which}{no_repeats(self.rest.reasons(self.cells))}"
        if not sets:
            return f"no set of digits{having} that fits{where} makes that"
        if len(sets) == 1:
            return f"the only set{having} that fits{where} is {spelled(sets[0])}"
        return f"the sets{having} that fit{where} are {listed(map(spelled, sets))}"

    def __str__(self) -> str:
        return self.given + self.listing(self.sets)

    def confinement(self, digits: Values, cells: Cells) -> list[Fact]:
        """That it can hold some digits only in these cells."""
        return [var.without(digits) for var in self.variables if not var.cells & cells]

    def narrowed_to(self, sets: Sequence[Values], state: State) -> list[Fact]:
        return super().narrowed_to(sets, state) + self.left_to_other(sets)

    def deduce(
        self,
        conclusions: Sequence[Fact],
        argument: Text,
        *,
        facts: Facts | None = None,
        rules: Iterable[Rule] = (),
        difficulty: float = 0.0,
    ) -> Deduction:
        """A deduction whose `argument` carries on from the list of sets."""
        facts, rules = later(self.facts) if facts is None else facts, [*self.rules, *rules]
        return self.rest.deduce(conclusions, argument, facts=facts, rules=rules, difficulty=difficulty, lead=self)


def all_combinations(rest: OpenSum) -> list[SumCombinations]:
    """For each group of cells in whose sets the sum has a say. Ask through `OpenSum.view`."""
    found = [SumCombinations(rest, *part) for part in rest.seeing.parts(rest.terms)]
    return [combos for combos in found if len(combos.others) < 2 or combos.limited]


def few_combinations(rest: OpenSum) -> list[SumCombinations]:
    """Those that have few enough sets to list."""
    return rest.view(_listable)


def _listable(rest: OpenSum) -> list[SumCombinations]:
    return [combos for combos in rest.view(all_combinations) if combos.family.bit_count() <= MOST_CASES]
