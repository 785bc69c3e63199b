"""What one sum says about its own cells."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import gcd

from deducer.basics.bits import bits, highest, lowest, mask_of, union
from deducer.basics.cache import remembered
from deducer.basics.words import agree, listed, numbers
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES, briefest
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import as_seen, brief, told
from deducer.reasoning.technique import technique
from deducer.rules.sums.linear import CellSum, LinearSum, added

from ._bounds import Extreme, compared, sides, signed_range
from ._combinations import SumCombinations, few_combinations
from ._fillings import Filling, Fillings, few_terms
from ._open_sum import OpenSum, narrowing, no_repeats, open_sum

_MOST_VALUES_LISTED = 4


@technique(on=LinearSum, difficulty=1.3)
def last_cell(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """The one open cell of a sum is the total less the rest.

    If it is the total that is left open, the finished cells give it, and so turn all that share it into killer cages.
    """
    rest = open_sum(rule, state)
    if not rest.terms and rest.constant:
        yield rest.deduce([], f"that is out by {abs(rest.constant)}.")
    if len(rest.terms) != 1:
        return
    [(var, weight)] = rest.terms
    value, remainder = divmod(rest.constant, weight)
    if remainder or value < 0 or not var.full >> value & 1:
        yield rest.deduce([], f"no {'digit' if var.slot else 'sum'} does that.")
        return
    shows_equation = any(other.slot for other in rest.settled) or not isinstance(rule, CellSum)
    is_said_already = weight == 1 and shows_equation
    yield rest.deduce([var.is_(value)], "" if is_said_already else f"so {var.is_(value)}.")


@technique(on=LinearSum, difficulty=2.1)
def missing_partner(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """With two unknowns left in a sum, each candidate of one needs its partner among the candidates of the other."""
    rest = open_sum(rule, state)
    if len(rest.terms) != 2:
        return
    fillings = rest.view(Fillings)
    facts = fillings.narrowing
    if not fillings.found or (len(facts) == 2 and len(fillings.found) <= MOST_CASES):
        facts = _briefest(facts, state)
        yield fillings.deduce(facts, later(_so, ". So", facts, state) if facts else ".")
    else:
        yield from (_without_partners(fillings, fact) for fact in facts)


def _briefest(facts: Sequence[Fact], state: State) -> list[Fact]:
    """After a list of all the fillings, what stays is often shorter to say than what goes."""
    return [briefest(var, state[var] & values, state) if var.slot else Fact(var, values) for var, values in facts]


def _without_partners(fillings: Fillings, conclusion: Fact) -> Deduction:
    """That one term loses the candidates with which the other one or two cannot make the sum."""
    rest = fillings.rest
    var, values = conclusion
    place = rest.variables.index(var)
    others = [other for other in rest.variables if other is not var]

    def harmless(filling: Filling) -> bool:
        return bool(values >> filling[place] & 1)

    sight = fillings.needs_sight(harmless)
    rules = rest.reasons(rest.cells) if sight else []

    @later
    def premises() -> list[Fact]:
        facts = fillings.facts(harmless, sight=sight)
        return [as_seen(fact, rest.state) if [fact.var] == others else fact for fact in facts]

    @later
    def argument() -> str:
        gone, outcome = rest.state[var] & ~values, told([conclusion], rest.state)
        reasons = [brief(fact) for fact in premises() if [fact.var] == others]
        if not reasons and (len(others) == 2 or not sight):
            none = f"no candidates of {listed(others)}{no_repeats(rules)} make that"
            if gone.bit_count() > _MOST_VALUES_LISTED:
                return f"{none} unless {brief(conclusion)}."
            return f"{none} with {numbers(gone)} for {var}, so {outcome}."
        if sight:
            reasons.append(f"the two differ{no_repeats(rules)}")
        return f"{' and '.join(reasons)}, so {outcome}."

    return rest.deduce([conclusion], argument, facts=premises, rules=rules)


@technique(on=LinearSum, difficulty=2.2, title="Minimum and maximum")
def minimum_and_maximum(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """If the other cells of a sum leave a gap at their largest, this cell must fill it. Likewise at their smallest.

    So when a sum has little to spare with every cell at its extreme, no cell can stray far from there. Cells that see
    each other cannot all take the same extreme digit.
    """
    rest = open_sum(rule, state)
    if len(rest.terms) <= 2:
        return
    domains = state.domains
    least, most = signed_range(rest, rest.terms)
    widest = max([abs(weight) * (highest(domains[var]) - lowest(domains[var])) for var, weight in rest.terms])
    for low, spare in ((True, rest.constant - least), (False, most - rest.constant)):
        if spare >= widest:  # any one term could go all the way to its other end
            continue
        for plus, minus in product(*sides(rest, rest.terms, low=low)):
            if spare < 0:
                yield _bounded(rest, [], (plus, minus), spare)
                return
            if limits := [*plus.limits(spare), *minus.limits(spare)]:
                yield _bounded(rest, limits, (plus, minus), spare)


def _bounded(rest: OpenSum, limits: list[Fact], extremes: Sequence[Extreme], spare: int) -> Deduction:
    limited = [fact.var for fact in limits]
    if len(limits) == 1:
        extremes = [side.without(limited[0]) for side in extremes]

    @later
    def argument() -> str:
        if not limits:
            return f"{compared(extremes)}, so the two sides differ by at least {-spare}."
        left = f". That leaves {spare or 'nothing'} to spare" if len(limits) > 1 else ""
        return f"{compared(extremes)}{left}, so {told(limits, bounds=True)}."

    return rest.deduce(
        limits,
        argument,
        facts=later(lambda: [fact for side in extremes for fact in side.facts(limited)]),
        rules=[rule for side in extremes for rule in side.rules],
    )


@technique(on=LinearSum, difficulty=2.0)
def cage_combinations(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """List the sets of digits that make the sum and fit its cells, and drop every candidate that is in none.

    Extreme sums have only one set. It is harder to see that a digit of some set cannot go in one particular cell.
    """
    for combos in few_combinations(open_sum(rule, state)):
        if not combos.family:
            yield combos.deduce([], ".")
            continue
        difficulty = 1.8 + 0.2 * min(len(combos.sets), 4) + 0.2 * min(len(combos.others), 2)
        if facts := _in_no_set(combos):
            yield combos.deduce(facts, later(_so, ", so", facts, state), difficulty=round(difficulty, 1))
        elif facts := narrowing(state, combos.variables, combos.support(combos.sets)):
            yield combos.deduce(
                facts,
                later(_so, f". However {'it is' if len(combos.sets) == 1 else 'they are'} dealt out,", facts, state),
                facts=later(combos.facts, combos.family, facts),
                difficulty=round(difficulty + 0.4, 1),
            )


def _so(lead: str, facts: Sequence[Fact], state: State) -> str:
    return f"{lead} {told(facts, state)}."


def _in_no_set(combos: SumCombinations) -> list[Fact]:
    state, used = combos.rest.state, union(combos.sets)
    return [var.within(used) for var in combos.variables if state[var] & ~used] + combos.left_to_other(combos.sets)


@technique(on=LinearSum, difficulty=3.2)
def ways_to_balance(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A sum of a few cells that do not all see each other, or that has cells on both sides, may have few ways to come
    out right. List them, and drop every candidate that is in none.

    With three unknowns it is enough to see that no candidates of the other two go with one of the third.
    """
    fillings = open_sum(rule, state).view(few_terms)
    if not fillings or len(fillings.rest.terms) < 3:
        return
    facts = fillings.narrowing
    if not fillings.found:
        yield fillings.deduce([], ".")
    elif facts and fillings.are_few:
        facts = _briefest(facts, state)
        yield fillings.deduce(facts, later(_so, ". So", facts, state))
    elif len(fillings.rest.terms) == 3:
        yield from (_without_partners(fillings, fact) for fact in facts)


@technique(on=LinearSum, difficulty=3.4)
def parity(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """When all the parts of a sum but one are known to be odd or even, the last is too.

    Likewise, if its unknown totals are all multiples of a larger number, its one or two open cells have a known
    remainder. So the cell that 10-sum lines leave over in a box of a 9x9 is 5.
    """
    rest = open_sum(rule, state)
    if len(rest.terms) > 1:
        yield from _odd_or_even(rest)
        yield from _by_remainder(rest)


@remembered
def _evens(values: Values) -> Values:
    return mask_of(value for value in bits(values) if value % 2 == 0)


def _odd_or_even(rest: OpenSum) -> Iterator[Deduction]:
    odd, even, unsure = list[Var](), list[Var](), list[Var]()
    for var, weight in rest.terms:
        if weight % 2:
            evens = _evens(rest.state[var])
            if evens == rest.state[var]:
                even.append(var)
            elif evens:
                unsure.append(var)
            else:
                odd.append(var)
    needs_an_odd = (rest.constant + len(odd)) % 2 == 1
    if len(unsure) > 1 or not (unsure or needs_an_odd):
        return
    doubled = [added([term]) for term in rest.terms if term.weight % 2 == 0]
    reasons = [
        f"{listed(parts)} {agree(len(parts), 'is', 'are')} {kind}"
        for parts, kind in ((odd, "odd"), ([*even, *doubled], "even"))
        if parts
    ]
    conclusions, outcome = [], "one side is odd and the other even"
    if unsure:
        [last] = unsure
        conclusions = [_is_odd(last) if needs_an_odd else _is_odd(last).opposite]
        outcome = f"{last} is {'odd' if needs_an_odd else 'even'}"
    known = [*map(_is_odd, odd), *(_is_odd(var).opposite for var in even)]
    yield rest.deduce(conclusions, f"{', and '.join(reasons)}, so {outcome}.", facts=known)


def _is_odd(var: Var) -> Fact:
    return var.without(_evens(var.full))


@remembered
def _common_factor(values: Values) -> int:
    return gcd(*bits(values))


def _by_remainder(rest: OpenSum) -> Iterator[Deduction]:
    if not 1 <= rest.cells.bit_count() <= 2:
        return
    modulus = gcd(*(weight * _common_factor(var.full) for var, weight in rest.terms if not var.slot))
    if modulus < 3:
        return
    state = rest.state
    cells = [term for term in rest.terms if term.is_cell]
    variables = [term.var for term in cells]
    sight = rest.reasons(rest.cells)

    def fits(digits: Filling) -> bool:
        made = sum(digit * term.weight for digit, term in zip(digits, cells, strict=True))
        repeats = bool(sight) and len(set(digits)) < len(digits)
        return (made - rest.constant) % modulus == 0 and not repeats

    fitting = list(filter(fits, product(*map(state.candidates, variables))))
    kept = [mask_of(digits[place] for digits in fitting) for place in range(len(cells))]
    if conclusions := narrowing(state, variables, kept):
        signed = " ".join(f"{'+' if term.weight > 0 else '-'} {added([term])}" for term in cells)
        argument = (
            f"the rest are multiples of {modulus}, so {signed.removeprefix('+ ')} leaves {rest.constant % modulus} "
            f"when divided by {modulus}{no_repeats(sight)}. So {told(conclusions)}."
        )
        known = [state.fact(var) for var in variables if state[var] != var.full]
        yield rest.deduce(conclusions, argument, facts=known, rules=sight)
