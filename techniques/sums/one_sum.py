"""What one sum says about its own cells."""

from collections.abc import Iterator, Sequence
from itertools import product

from deducer.basics.bits import highest, is_single, lowest, mask_of, union
from deducer.basics.words import agree, listed, numbers
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import MOST_CASES, brief, told
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.sums.linear import CellSum, Difference, LinearSum, added

from ._bounds import Extreme, compared, sides, signed_range
from ._combinations import SumCombinations, shares
from ._fillings import Filling, Fillings, few_terms
from ._open_sum import OpenSum, narrowing, no_repeats, open_sum

_EVEN = mask_of(range(0, 200, 2))


@technique(on=LinearSum, difficulty=1.3)
def last_cell(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """The one open cell of a sum is the total less the rest."""
    rest = open_sum(rule, state)
    if not rest.terms and rest.constant:
        yield rest.deduce([], f"that is out by {abs(rest.constant)}.")
    elif len(rest.terms) == 1 and rest.cells:
        yield last_term(rest)


def last_term(rest: OpenSum) -> Deduction:
    (var, weight), constant = rest.terms[0], rest.constant
    value, odd = divmod(constant, weight)
    if odd or value < 0 or not var.full >> value & 1:
        return rest.deduce([], f"no {'digit' if var.slot else 'sum'} does that.")
    obvious = weight == 1 and (any(other.slot for other in rest.settled) or not isinstance(rest.rule, CellSum))
    return rest.deduce([var.is_(value)], "" if obvious else f"so {var.is_(value)}.")


@technique(on=LinearSum, difficulty=2.1)
def missing_partner(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """With two unknowns left in a sum, each candidate of one needs its partner among the candidates of the other."""
    rest = open_sum(rule, state)
    if len(rest.terms) != 2:
        return
    fillings = rest.view(Fillings)
    facts = fillings.narrowing
    if not fillings.found or (len(facts) == 2 and len(fillings.found) <= MOST_CASES):
        yield fillings.deduce(facts, later(lambda: f". So {told(facts, state)}." if facts else "."))
    else:
        yield from (_without_partners(fillings, fact) for fact in facts)


def _without_partners(fillings: Fillings, conclusion: Fact) -> Deduction:
    rest, (var, values) = fillings.rest, conclusion
    place, others = rest.variables.index(var), [other for other in rest.variables if other is not var]

    def harmless(filling: Filling) -> bool:
        return bool(values >> filling[place] & 1)

    sight = fillings.needs_sight(harmless)
    rules = rest.reasons(rest.cells) if sight else []

    @later
    def argument() -> str:
        gone, outcome = rest.state[var] & ~values, told([conclusion], rest.state)
        if len(others) == 2:
            none = f"no candidates of {listed(others)}{no_repeats(rules)} make that"
            if gone.bit_count() > 4:
                return f"{none} unless {brief(conclusion)}."
            return f"{none} with {numbers(gone)} for {var}, so {outcome}."
        reasons = [brief(fact) for fact in fillings.facts(harmless, sight=sight) if fact.var is not var]
        reasons += [f"the two differ{no_repeats(rules)}"] if sight else []
        plain = f"{others[0]} is from {lowest(others[0].full)} to {highest(others[0].full)}"
        return f"{' and '.join(reasons) or plain}, so {outcome}."

    return rest.deduce([conclusion], argument, facts=later(fillings.facts, harmless, sight=sight), rules=rules)


@technique(on=LinearSum, difficulty=2.2, title="Minimum and maximum")
def minimum_and_maximum(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """If the other cells of a sum leave a gap at their largest, this cell must fill it. Likewise at their smallest.

    So when a sum has little to spare with every cell at its extreme, no cell can stray far from there. Cells that see
    each other cannot all take the same extreme digit.
    """
    return iter(()) if isinstance(rule, Difference) else _bounds(open_sum(rule, state))


@technique(on=Difference, difficulty=2.2)
def battle_bounds(rule: Difference, state: State) -> Iterator[Deduction]:
    """The winner's cells make at least the loser's minimum plus the margin, and the reverse bounds the loser.

    All lie in one line, so the cells of a side cannot take the same extreme digit.
    """
    return _bounds(open_sum(rule, state))


def _bounds(rest: OpenSum) -> Iterator[Deduction]:
    if len(rest.terms) <= 2:
        return
    domains, (least, most) = rest.state.domains, signed_range(rest, rest.terms)
    widest = max([abs(weight) * (highest(domains[var]) - lowest(domains[var])) for var, weight in rest.terms])
    for low, spare in ((True, rest.constant - least), (False, most - rest.constant)):
        for plus, minus in product(*sides(rest, rest.terms, low=low)) if spare < widest else ():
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
        left_with = [Fact(var, one if is_single(one := rest.state[var] & values) else values) for var, values in limits]
        return f"{compared(extremes)}{left}, so {told(left_with, bounds=True)}."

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
    for share in shares(open_sum(rule, state)):
        if not share.family:
            yield share.deduce([], ".")
            continue
        difficulty = 1.8 + 0.2 * min(len(share.sets), 4) + 0.2 * min(len(share.others), 2)
        if facts := _in_no_set(share):
            yield share.deduce(facts, later(_so, ", so", facts, state), difficulty=round(difficulty, 1))
        elif facts := narrowing(state, share.variables, share.support(share.sets)):
            yield share.deduce(
                facts,
                later(_so, f". However {'it is' if len(share.sets) == 1 else 'they are'} dealt out,", facts, state),
                facts=later(share.facts, share.family, facts),
                difficulty=round(difficulty + 0.4, 1),
            )


def _so(lead: str, facts: Sequence[Fact], state: State) -> str:
    return f"{lead} {told(facts, state)}."


def _in_no_set(share: SumCombinations) -> list[Fact]:
    state, used = share.rest.state, union(share.sets)
    return [var.within(used) for var in share.variables if state[var] & ~used] + share.left_to_other(share.sets)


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
        yield fillings.deduce(facts, later(_so, ". So", facts, state))
    elif len(fillings.rest.terms) == 3:
        yield from (_without_partners(fillings, fact) for fact in facts)


@technique(on=LinearSum, difficulty=3.4)
def parity(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """When all the parts of a sum but one are known to be odd or even, the last is too."""
    rest = open_sum(rule, state)
    counting = [var for var, weight in rest.terms if weight % 2]
    mixed = [var for var in counting if state[var] & _EVEN and state[var] & ~_EVEN]
    if len(rest.terms) < 2 or len(mixed) > 1:
        return
    known = [var.within(_EVEN if state[var] & _EVEN else ~_EVEN) for var in counting if var not in mixed]
    is_odd = (rest.constant + sum(not fact.values & _EVEN for fact in known)) % 2
    if mixed or is_odd:
        odd = [str(fact.var) for fact in known if not fact.values & _EVEN]
        even = [str(fact.var) for fact in known if fact.values & _EVEN]
        even += [added([term]) for term in rest.terms if not term.weight % 2]
        kinds = ((odd, "odd"), (even, "even"))
        reasons = [f"{listed(parts)} {agree(len(parts), 'is', 'are')} {kind}" for parts, kind in kinds if parts]
        outcome = f"{mixed[0]} is {'odd' if is_odd else 'even'}" if mixed else "one side is odd and the other even"
        yield rest.deduce(
            [var.within(~_EVEN if is_odd else _EVEN) for var in mixed],
            f"{', and '.join(reasons)}, so {outcome}.",
            facts=known,
        )
