"""What is left of a sum once its placed values are taken out, and the words for it. The sum techniques start here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from deducer.basics.bits import bits, highest, is_single, lowest, span, union
from deducer.basics.board import Cells
from deducer.basics.words import agree, capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.rules.digits.digit_sets import digit_sets
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.sums.linear import DistinctSum, Equation, LinearSum, Sum, Term

from ._no_repeats import Seeing

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
_MOST_REMEMBERED = 3000
MOST_CASES = 6
"""The most cases that a sentence may list."""


class Shape(NamedTuple):
    """What is left of a sum, as far as that depends only on which of its variables are placed."""

    terms: tuple[Term, ...]
    variables: list[Var]
    cells: Cells
    settled: list[Var]
    sign: int

    @staticmethod
    def of(rule: LinearSum, placed: int) -> "Shape":
        terms = [term for term in rule.equation.terms if not placed & term.var.bit]
        cells = [term for term in terms if term.var.slot]
        sign = -1 if all(term.weight < 0 for term in cells or terms) else 1
        return Shape(
            tuple(Term(var, sign * weight) for var, weight in terms),
            [term.var for term in terms],
            union(term.var.cells for term in cells),
            [var for var in rule.variables if placed & var.bit],
            sign,
        )


class Remainder:
    """The open `terms` of a sum add up to `constant`. If there are cells among them, one has a positive weight."""

    def __init__(self, rule: LinearSum, shape: Shape, state: State) -> None:
        self.rule, self.state, self.digits = rule, state, rule.digits
        self.seeing = state.model.view(Seeing)
        self.sets = digit_sets(rule.digits.size)
        self.terms, self.variables, self.cells, self.settled, sign = shape
        known = sum([weight * state.value(var) for var, weight in rule.equation.terms if state.placed & var.bit])
        self.constant = sign * (rule.equation.constant - known)
        self._done: dict[object, Any] = {}

    def reasons(self, cells: Cells) -> list[Rule]:
        """Why these cells of the sum cannot repeat, if its own rule does not say so."""
        if isinstance(self.rule, DistinctSum):
            return []
        if cells & cells - 1 and (groups := self.seeing.holding(cells)):
            return [max(reversed(groups), key=lambda group: (group.mask & self.rule.where).bit_count())]
        return self.seeing.reasons(cells)

    def once(self, work: Callable[["Remainder", *Ts], T], *more: *Ts) -> T:
        """`work(self, *more)`, done once. It may read only the variables of the sum."""
        key = (work, *more) if more else work
        if key not in self._done:
            self._done[key] = work(self, *more)
        result: T = self._done[key]
        return result

    def forget(self) -> None:
        """What `once` holds points back here, and the cycle collector is slow to free so much."""
        self._done.clear()

    @property
    def equation(self) -> Equation:
        return Equation(self.terms, self.constant)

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
        lead: object = "",
    ) -> Deduction:
        """A deduction that opens with the sum and then the `lead`, and rests on its placed values as well."""
        own = Deduction(conclusions, rules=(), facts=facts, text=argument)  # it pins the lambdas of the caller's loop
        return Deduction(
            conclusions,
            rules=list(dict.fromkeys((*self.rule.grounds, *rules))),
            facts=partial(self._facts, own),
            text=partial(self._text, lead, own),
            difficulty=difficulty,
        )

    def _facts(self, own: Deduction) -> list[Fact]:
        return [*map(self.state.fact, self.settled), *own.facts]

    def _text(self, lead: object, own: Deduction) -> str:
        argument = f"{lead}{own.text}"
        return f"{self.opening} {capital(argument) if self.terms else argument}".rstrip()


def remainder(rule: LinearSum, state: State) -> Remainder:
    """Most steps leave a sum as it was, so this may be that of an earlier state which agrees on its variables."""
    return state.model.view(_Remainders).get(rule, state)


class _Remainders:
    def __init__(self, model: Model) -> None:
        self._readers = cache(lambda rule: (union(var.bit for var in rule.variables), itemgetter(0, *rule.variables)))
        self._shapes = lru_cache(_MOST_REMEMBERED)(Shape.of)
        self._kept: dict[object, Remainder] = {}

    def get(self, rule: LinearSum, state: State) -> Remainder:
        own, read = self._readers(rule)
        key = rule, state.placed & own, read(state.domains)
        if not (rest := self._kept.get(key)):
            if len(self._kept) > _MOST_REMEMBERED:
                while self._kept:
                    self._kept.popitem()[1].forget()
            rest = self._kept[key] = Remainder(rule, self._shapes(rule, state.placed & own), state)
        return rest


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
