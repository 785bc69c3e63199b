"""What is left of a sum once its placed values are taken out, and the words for it. The sum techniques start here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.cache import Viewed
from deducer.basics.words import capital, listed
from deducer.model.model import Model
from deducer.model.recall import Recall
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, Facts, Text, later, now
from deducer.rules.digits.digit_sets import Family, digit_sets, family_of
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.sums.lemmas import WITH
from deducer.rules.sums.linear import CellSum, DistinctSum, Equation, LinearSum, Term, cells_of

from ..latin._required_digit import Requirement, requirements
from ._no_repeats import Seeing

_MOST_REMEMBERED = 800
_ANY_SET: Family = -1


class OpenTerms(NamedTuple):
    """What is left of a sum, as far as that depends only on which of its variables are placed."""

    terms: tuple[Term, ...]
    variables: list[Var]
    cells: Cells
    settled: list[Var]
    sign: int
    """The equation is turned round, with -1, if that gives some cell a positive weight."""

    @staticmethod
    def of(rule: LinearSum, placed: int) -> "OpenTerms":
        terms = [term for term in rule.equation.terms if not placed & term.var.bit]
        cells = [term for term in terms if term.is_cell]
        sign = -1 if all(term.weight < 0 for term in cells or terms) else 1
        return OpenTerms(
            tuple(Term(var, sign * weight) for var, weight in terms),
            [term.var for term in terms],
            cells_of(cells),
            [var for var in rule.variables if placed & var.bit],
            sign,
        )


class OpenSum(Viewed):
    """The rest of a sum: its open `terms` add up to `constant`, and its other variables are `settled`.

    If there are `cells` among the terms, one has a positive weight.
    """

    def __init__(self, rule: LinearSum, open_terms: OpenTerms, state: State) -> None:
        self.rule, self.state, self.digits = rule, state, rule.digits
        self._views = {}  # every one is viewed, and this is quicker than on first use
        self.seeing = state.model.view(Seeing)
        self.sets = digit_sets(rule.digits.high)
        self.terms, self.variables, self.cells, self.settled, sign = open_terms
        known = sum([weight * state.value(var) for var, weight in rule.equation.terms if state.placed & var.bit])
        self.constant = sign * (rule.equation.constant - known)
        self.allowed_sets = self._rest_of_its_sets() if rule.only_sets else _ANY_SET
        """What the claim lets the open cells hold, beyond the equation."""

    def _rest_of_its_sets(self) -> Family:
        placed = mask_of(self.state.value(var) for var in self.settled if var.slot)
        return family_of(digits ^ placed for digits in self.rule.only_sets if not placed & ~digits)

    def requirements(self, cells: Cells, required: Values) -> Iterator[Requirement]:
        return requirements(self.seeing.grid, self.state, required, cells, self.cells | self.rule.where)

    def reasons(self, cells: Cells) -> list[Rule]:
        """Why these cells of the sum cannot repeat, if its own rule does not say so."""
        if isinstance(self.rule, DistinctSum):
            return []
        if cells.bit_count() > 1 and (groups := self.seeing.holding(cells)):
            return [max(reversed(groups), key=lambda group: (group.mask & self.rule.where).bit_count())]
        return self.seeing.reasons(cells)

    @property
    def equation(self) -> Equation:
        return Equation(self.terms, self.constant)

    @property
    def opening(self) -> str:
        """How a step begins: the rule, and what is left of it."""
        rule, state = self.rule, self.state
        placed = [state.value(var) for var in self.settled if var.slot]
        known = [f"{listed(placed)} placed"] if placed else []
        if not isinstance(rule, CellSum):
            known += [f"{var} = {state.value(var)}" for var in self.settled if not var.slot]
        # With no terms left, the argument can only be that it is wrong, and runs on in the same sentence.
        what_is_left = f"{WITH}{listed(known)}," + (
            f" {self.equation}{self.equation.divided_out}." if self.terms else ""
        )
        if rule.is_proved:  # the step itself opens with a lemma
            return what_is_left if known else ""
        if placed and self.terms and isinstance(rule, CellSum) and any(not var.slot for var in self.variables):
            return f"In {rule}, with {listed(placed)} placed, {self.equation}."  # which names the total
        claim = capital(rule.claim(state))
        if known:
            return f"{claim}. {what_is_left}"
        if not self.terms:
            return f"{claim}, but"
        return f"{claim}." if rule.claim_has_equation else f"{claim}: {self.equation}."

    def deduce(
        self,
        conclusions: Sequence[Fact],
        argument: Text,
        *,
        facts: Facts = (),
        rules: Iterable[Rule] = (),
        difficulty: float = 0.0,
        lead: object = "",
    ) -> Deduction:
        """A deduction that opens with the sum and then the `lead`, and rests on its placed values as well."""
        return Deduction(
            conclusions,
            rules=(*self.rule.grounds, *rules),
            facts=later(self._facts, facts),
            text=later(self._text, lead, argument),
            difficulty=difficulty,
        )

    def _facts(self, own: Facts) -> list[Fact]:
        return [*map(self.state.fact, self.settled), *now(own)]

    def _text(self, lead: object, own: Text) -> str:
        argument = f"{lead}{now(own)}"
        opening = self.opening
        return f"{opening} {capital(argument) if self.terms or not opening else argument}".strip()


def open_sum(rule: LinearSum, state: State) -> OpenSum:
    """Most steps leave a sum as it was, so this may be that of an earlier state which agrees on its variables."""
    return state.model.view(_open_sums)(rule)(state)


def _open_sums(model: Model) -> Callable[[LinearSum], Callable[[State], OpenSum]]:
    recall = Recall(_MOST_REMEMBERED)
    open_terms = lru_cache(_MOST_REMEMBERED)(OpenTerms.of)

    def reader(rule: LinearSum) -> Callable[[State], OpenSum]:
        own = union(var.bit for var in rule.variables)
        return recall.by(rule.variables, lambda state: OpenSum(rule, open_terms(rule, state.placed & own), state))

    return cache(reader)


def spelled(digits: Values) -> str:
    """`1+2+4`."""
    return "+".join(map(str, bits(digits)))


def no_repeats(reasons: Sequence[Rule]) -> str:
    """An aside on why some cells differ. That they lie in one row, column or box goes without saying."""
    if all(rule.goes_without_saying for rule in reasons):
        return ""
    groups = [rule for rule in reasons if isinstance(rule, NoRepeat)]
    others = [rule for rule in reasons if rule not in groups]
    where = []
    if groups:
        where.append(f"in {listed(groups, 'or')}")
    if others:
        where.append(f"by {listed(others, 'or')}")
    return f" (no repeats {' or '.join(where)})"


def narrowing(state: State, variables: Iterable[Var], kept: Iterable[Values]) -> list[Fact]:
    """That each variable keeps just these of its candidates, where that is news."""
    facts = []
    for var, values in zip(variables, kept, strict=True):
        left, gone = state[var] & values, state[var] & ~values
        if gone:
            facts.append(var.within(left) if is_single(left) or not var.slot else var.without(gone))
    return facts
