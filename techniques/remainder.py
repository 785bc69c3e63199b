"""What is left of a sum once its placed values are taken out, and the words for it. The sum techniques start here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from deducer.bits import bits, highest, is_single, lowest, span, union
from deducer.board import Cells
from deducer.deduction import Deduction
from deducer.model import Model
from deducer.rules.base import Rule
from deducer.rules.digit_sets import digit_sets
from deducer.rules.houses import NoRepeat
from deducer.rules.sums import DistinctSum, Equation, LinearSum, Sum, Term
from deducer.state import State
from deducer.variables import Fact, Values, Var
from deducer.words import agree, capital, listed, named, numbers

from .seeing import Seeing

T = TypeVar("T")
_MOST_REMEMBERED = 8000
MOST_CASES = 6
"""The most cases that a sentence may list."""


class Remainder:
    """The open `terms` of a sum add up to `constant`. If there are cells among them, one has a positive weight."""

    def __init__(self, rule: LinearSum, state: State) -> None:
        self.rule, self.state, self.digits = rule, state, rule.digits
        self.seeing = state.model.view(Seeing)
        self.sets = digit_sets(rule.digits.size)
        terms, constant = rule.equation
        self.terms: list[Term] = []
        self.settled: list[Var] = []
        for term in terms:
            if state.placed & term.var.bit:
                self.settled.append(term.var)
                constant -= term.weight * state.value(term.var)
            else:
                self.terms.append(term)
        cells = [term for term in self.terms if term.var.slot]
        self.cells = union(term.var.cells for term in cells)
        if all(term.weight < 0 for term in cells or self.terms):
            self.terms, constant = [Term(var, -weight) for var, weight in self.terms], -constant
        self.constant = constant
        self.variables = [term.var for term in self.terms]
        self.done: dict[object, Any] = {}

    def reasons(self, cells: Cells) -> list[Rule]:
        """Why these cells of the sum cannot repeat, if its own rule does not say so."""
        if isinstance(self.rule, DistinctSum):
            return []
        if cells & cells - 1 and (groups := self.seeing.holding(cells)):
            return [max(reversed(groups), key=lambda group: (group.mask & self.rule.where).bit_count())]
        return self.seeing.reasons(cells)

    def once(self, work: Callable[["Remainder"], T]) -> T:
        """`work(self)`, done once. It may read only the variables of the sum."""
        if work not in self.done:
            self.done[work] = work(self)
        return cast(T, self.done[work])

    @property
    def equation(self) -> Equation:
        return Equation(tuple(self.terms), self.constant)

    @property
    def opening(self) -> str:
        """How a step begins: the rule, and what is left of it."""
        rule, state = self.rule, self.state
        claim = capital(rule.claim(state))
        placed = [state.value(var) for var in self.settled if var.slot]
        known = [f"{listed(placed)} placed"] if placed else []
        if not isinstance(rule, Sum):
            known += [f"{var} at {state.value(var)}" for var in self.settled if not var.slot]
        if not self.terms:
            return f"{claim}. With {listed(known)}," if known else f"{claim}, but"
        if known:
            return f"{claim}. With {listed(known)}, {self.equation}."
        return f"{claim}." if rule.claim_has_equation else f"{claim}: {self.equation}."

    def deduce(
        self,
        conclusions: Sequence[Fact],
        argument: Callable[[], str],
        *,
        facts: Callable[[], Iterable[Fact]] = tuple,
        rules: Iterable[Rule] = (),
        difficulty: float = 0.0,
    ) -> Deduction:
        """A deduction that opens with the sum, and rests on its placed values as well."""
        own = Deduction(conclusions, rules=(), facts=facts, text=argument)
        return Deduction(
            conclusions,
            rules=list(dict.fromkeys((*self.rule.grounds, *rules))),
            facts=lambda: [*map(self.state.fact, self.settled), *own.facts],
            text=lambda: f"{self.opening} {capital(own.text) if self.terms else own.text}".rstrip(),
            difficulty=difficulty,
        )


def remainder(rule: LinearSum, state: State) -> Remainder:
    """Most steps leave a sum as it was, so this may be that of an earlier state which agrees on its variables."""
    kept, domains, placed = state.model.view(_remainders), state.domains, state.placed
    key = rule, *[-domains[var] if placed & var.bit else domains[var] for var in rule.variables]
    if key not in kept:
        if len(kept) > _MOST_REMEMBERED:
            kept.clear()
        kept[key] = Remainder(rule, state)
    return kept[key]


def _remainders(model: Model) -> dict[object, Remainder]:
    return {}


def spelled(digits: Values) -> str:
    """`1+2+4`."""
    return "+".join(map(str, bits(digits)))


def no_repeats(reasons: Sequence[Rule]) -> str:
    """An aside on why some cells differ, or nothing."""
    if not reasons:
        return ""
    groups = [rule for rule in reasons if isinstance(rule, NoRepeat)]
    others = [rule for rule in reasons if rule not in groups]
    where = [f"{word} {listed(rules, 'or')}" for word, rules in (("in", groups), ("by", others)) if rules]
    return f" (no repeats {' or '.join(where)})"


def narrowing(state: State, variables: Iterable[Var], kept: Iterable[Values]) -> list[Fact]:
    """That each variable keeps just these of its candidates, where that is news."""
    facts = []
    for var, values in zip(variables, kept, strict=True):
        left, gone = state[var] & values, state[var] & ~values
        if gone:
            facts.append(var.within(left) if is_single(left) or not var.slot else var.without(gone))
    return facts


def brief(fact: Fact) -> str:
    """A fact, with a total under the name that a formula gives it."""
    if fact.var.slot:
        return str(fact)
    values, others = fact.values, fact.opposite.values
    if values.bit_count() > 3 and values == span(1, highest(values)):
        return f"{fact.var} is at most {highest(values)}"
    if values.bit_count() > 3 and others == span(1, highest(others)):
        return f"{fact.var} is at least {lowest(values)}"
    if others.bit_count() < min(values.bit_count(), 4):
        return f"{fact.var} is not {numbers(others)}"
    return f"{fact.var} is {numbers(values)}"


def stated(facts: Iterable[Fact], state: State | None = None, *, bounds: bool = False) -> str:
    """Some facts, with cells that share one said together.

    With a state, no cell is said to have a candidate that it lacks. With `bounds`, a run from one end is `at most 4`.
    """
    alike: dict[tuple[str, bool], Cells] = defaultdict(int)
    totals = []
    for fact in facts:
        var, values = fact
        if not var.slot or not values:
            totals.append(brief(fact))
            continue
        _, _, said = str(fact).partition(" is ")
        if bounds and not is_single(values):
            said = f"at most {highest(values)}" if values & 2 else f"at least {lowest(values)}"
        elif state and values & ~state[var] and not is_single(values):
            said = f"not {numbers(var.full & ~values)}"
        alike[said, said.startswith("not") or is_single(values)] |= var.cells
    parts = [
        f"{named(cells)} {agree(cells.bit_count(), 'is', 'are' if is_plain else 'are each')} {said}"
        for (said, is_plain), cells in alike.items()
    ] + totals
    return ", and ".join(parts) if len(parts) < 3 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"


def loosened(state: State, variables: Sequence[Var], enough: Callable[[tuple[Values, ...]], bool]) -> list[Fact]:
    """As little of what is known of some variables as is still `enough`, which keeps what-ifs short."""
    known = [state[var] for var in variables]

    def forget(place: int, values: Values) -> bool:
        before = known[place]
        known[place] |= values
        if known[place] == before or enough(tuple(known)):
            return True
        known[place] = before
        return False

    needed = [place for place, var in enumerate(variables) if not forget(place, var.full)]
    for place in needed:
        if variables[place].slot:
            for value in bits(variables[place].full & ~known[place]):
                forget(place, 1 << value)
    return [Fact(variables[place], known[place]) for place in needed]
