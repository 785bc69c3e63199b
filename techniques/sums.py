"""What one sum says about its own cells."""

from collections import defaultdict
from collections.abc import Iterator
from math import prod

from deducer.bits import bits, is_single, mask_of, span, union
from deducer.deduction import Deduction, broken
from deducer.rules.houses import NoRepeat
from deducer.rules.sums import LinearSum, Sum, added
from deducer.state import State
from deducer.technique import technique
from deducer.variables import Fact
from deducer.words import capital, listed, named, numbers

from .extremes import Extreme, extremes, told
from .fillings import Filling, Fillings
from .remainder import MOST_CASES, Remainder, brief, narrowing, no_repeats, remainder, stated
from .shares import Share, shares

_MOST_TERMS_IN_CASES = 5
_MOST_TRIED_FOR_CASES = 1500
_EVEN = mask_of(range(0, 200, 2))


@technique(on=LinearSum, difficulty=1.3)
def last_cell(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """The one open cell of a sum is the total less the rest."""
    rest = remainder(rule, state)
    if not rest.terms and rest.constant:
        yield rest.deduce([], lambda: f"that is out by {abs(rest.constant)}.")
    elif len(rest.terms) == 1 and rest.cells:
        yield last_term(rest)


def last_term(rest: Remainder) -> Deduction:
    (var, weight), constant = rest.terms[0], rest.constant
    value, odd = divmod(constant, weight)
    if odd or value < 0 or not var.full >> value & 1:
        return rest.deduce([], lambda: f"no {'digit' if var.slot else 'sum'} does that.")
    obvious = weight == 1 and (any(other.slot for other in rest.settled) or not isinstance(rest.rule, Sum))
    return rest.deduce([var.is_(value)], lambda: "" if obvious else f"so {var.is_(value)}.")


@technique(on=LinearSum, difficulty=2.1)
def missing_partner(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """With two unknowns left in a sum, each candidate of one needs its partner among the candidates of the other.

    With three it needs a pair of partners, which is harder to see.
    """
    rest = remainder(rule, state)
    if len(rest.terms) not in (2, 3):
        return
    fillings = Fillings(rest)
    support = fillings.support(fillings.of(fillings.candidates))
    for fact in narrowing(state, rest.variables, support) if any(support) else ():
        yield _without_partners(fillings, [fact])
    if not any(support):
        yield _without_partners(fillings, [])


def _without_partners(fillings: Fillings, conclusions: list[Fact]) -> Deduction:
    rest = fillings.rest
    kept = [(rest.variables.index(var), values) for var, values in conclusions]

    def harmless(filling: Filling) -> bool:
        return any(values >> filling[place] & 1 for place, values in kept)

    def argument() -> str:
        if not conclusions:
            return f"no candidates of {listed(rest.variables)}{no_repeats(rules)} make that."
        var, values = conclusions[0]
        others, gone = [other for other in rest.variables if other is not var], rest.state[var] & ~values
        if len(others) == 2:
            if gone.bit_count() > 4:
                return f"no candidates of {listed(others)}{no_repeats(rules)} make that unless {brief(conclusions[0])}."
            pair = f"no candidates of {listed(others)}{no_repeats(rules)} make that with {numbers(gone)} for {var}"
            return f"{pair}, so {brief(conclusions[0])}."
        reasons = [brief(fact) for fact in fillings.facts(harmless, sight=sight) if fact.var is not var]
        reasons += [f"they differ{no_repeats(rules)}"] if sight else []
        return f"{' and '.join(reasons) or f'{others[0]} is a digit'}, so {brief(conclusions[0])}."

    sight = fillings.needs_sight(harmless)
    rules = rest.reasons(rest.cells) if sight else []
    return rest.deduce(
        conclusions,
        argument,
        facts=lambda: fillings.facts(harmless, sight=sight),
        rules=rules,
        difficulty=2.1 if len(rest.terms) == 2 else 3.3,
    )


@technique(on=LinearSum, difficulty=2.2, title="Minimum and maximum")
def minimum_and_maximum(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """If the other cells of a sum leave a gap at their largest, this cell must fill it. Likewise at their smallest.

    Cells that see each other cannot all take the same extreme digit.
    """
    rest = remainder(rule, state)
    for low in (True, False) if len(rest.terms) > 1 else ():
        plus, minus = sides = extremes(rest, rest.terms, low=low)
        slack = (rest.constant - plus.value + minus.value) * (1 if low else -1)
        if slack < 0:
            yield _bounded(rest, [], [sides], f"that is out by {-slack} or more.")
            return
        alike: dict[object, list[tuple[Fact, tuple[Extreme, Extreme]]]] = defaultdict(list)
        for term in rest.terms:
            var, weight = term
            if slack >= abs(weight) * (state[var].bit_length() - (state[var] & -state[var]).bit_length()):
                continue
            plus, minus = sides = extremes(rest, [other for other in rest.terms if other is not term], low=low)
            room = rest.constant - plus.value + minus.value
            kept = span(0, room // weight) if low == (weight > 0) else -1 << max(-(-room // weight), 0)
            if state[var] & ~kept:
                alike[weight, room, var.slot or var].append((var.within(kept), sides))
        for found in alike.values():
            facts = [fact for fact, _ in found]
            yield _bounded(rest, facts, [sides for _, sides in found], _limit(facts))


def _limit(facts: list[Fact]) -> str:
    var, values = facts[0]
    if is_single(values) or not var.slot:
        return stated(facts)
    limit = f"at most {bits(values)[-1]}" if values & 2 else f"at least {bits(values)[0]}"
    return (
        f"{var} is {limit}" if len(facts) == 1 else f"{named(union(fact.var.cells for fact in facts))} are each {limit}"
    )


def _bounded(rest: Remainder, facts: list[Fact], proofs: list[tuple[Extreme, Extreme]], outcome: str) -> Deduction:
    sides = [side for proof in proofs for side in proof]
    rules = list(dict.fromkeys(rule for side in sides for rule in side.rules))

    def argument() -> str:
        if not facts:
            return f"{told(sides)}, so {outcome}"
        if len(facts) == 1:
            return f"{told(sides)}, so {outcome}."
        own, across = proofs[0] if dict(rest.terms)[facts[0].var] > 0 else proofs[0][::-1]
        cells = listed((fact.var for fact in facts), "or")
        side = listed(term.var for term in rest.terms if term.weight * dict(rest.terms)[facts[0].var] > 0)
        whichever = f"any one of {side}" if len(own.terms) + 1 == len(facts) else f"{cells} from {side}"
        others = f"if you leave out {whichever}, what remains is {own.bound}{no_repeats(rules)}"
        return f"{f'{across}, and ' if across.terms else ''}{others}. So {outcome}."

    return rest.deduce(facts, argument, facts=lambda: [fact for side in sides for fact in side.facts], rules=rules)


@technique(on=LinearSum, difficulty=2.0)
def cage_combinations(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """List the sets of digits that make the sum and fit its cells, and drop every candidate that is in none.

    Extreme sums have only one set. It is harder to see that a digit of some set cannot go in one particular cell.
    """
    for share in shares(remainder(rule, state)):
        if not share.family:
            yield share.deduce([], lambda: ".")
            continue
        difficulty = 1.8 + 0.2 * min(len(share.sets), 4) + 0.2 * min(len(share.others), 2)
        if facts := _in_no_set(share):
            yield share.deduce(facts, lambda: f", so {stated(facts)}.", difficulty=round(difficulty, 1))
        elif facts := narrowing(state, share.variables, share.support(share.family)):
            yield share.deduce(
                facts,
                lambda: f". However {'it is' if len(share.sets) == 1 else 'they are'} dealt out, {stated(facts)}.",
                facts=lambda: share.facts(share.family, facts),
                difficulty=round(difficulty + 0.4, 1),
            )


def _in_no_set(share: Share) -> list[Fact]:
    state, used = share.rest.state, union(share.sets)
    return [var.within(used) for var in share.variables if state[var] & ~used] + share.left_to_other(share.sets)


@technique(on=LinearSum, difficulty=3.2)
def ways_to_balance(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A sum of a few cells that do not all see each other, or that has cells on both sides, may have few ways to come
    out right. List them, and drop every candidate that is in none.
    """
    rest = remainder(rule, state)
    sizes = sorted(state[var].bit_count() for var in rest.variables)
    if not 3 <= len(sizes) <= _MOST_TERMS_IN_CASES or prod(sizes[:-1]) > _MOST_TRIED_FOR_CASES:
        return
    if any(share.cells == rest.cells for share in shares(remainder(rule, state))):
        return
    fillings = Fillings(rest)
    found = fillings.of(fillings.candidates)
    conclusions = narrowing(state, rest.variables, fillings.support(found)) if found else []
    if found and not conclusions:
        return

    def way(filling: Filling) -> object:
        pairs = zip(rest.terms, filling, strict=True)
        return tuple(sorted((weight, 0 if var.slot else var, value) for (var, weight), value in pairs))

    ways = {way(filling): filling for filling in reversed(found)}
    if len(ways) > MOST_CASES:
        return
    kept = [(rest.variables.index(var), values) for var, values in conclusions]

    def harmless(filling: Filling) -> bool:
        return all(values >> filling[place] & 1 for place, values in kept) and way(filling) in ways

    def argument() -> str:
        if not ways:
            return f"the candidates{no_repeats(rules)} allow no way to make that."
        cases = [
            rest.equation.written(dict(zip(rest.variables, case, strict=True)).__getitem__, "")
            for case in sorted(ways.values())
        ]
        if all(term.weight > 0 for term in rest.terms):
            cases = [case.partition(" = ")[0] for case in cases]
        order = ", in some order" if len(found) > len(ways) else ""
        return f"the candidates{no_repeats(rules)} allow only {listed(cases, 'or')}{order}. So {stated(conclusions)}."

    sight = fillings.needs_sight(harmless)
    rules = rest.reasons(rest.cells) if sight else []
    yield rest.deduce(conclusions, argument, facts=lambda: fillings.facts(harmless, sight=sight), rules=rules)


@technique(on=LinearSum, difficulty=3.4)
def parity(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """When all the parts of a sum but one are known to be odd or even, the last is too."""
    rest = remainder(rule, state)
    counting = [var for var, weight in rest.terms if weight % 2]
    mixed = [var for var in counting if state[var] & _EVEN and state[var] & ~_EVEN]
    if len(rest.terms) < 2 or len(mixed) > 1:
        return
    known = [var.within(_EVEN if state[var] & _EVEN else ~_EVEN) for var in counting if var not in mixed]
    is_odd = (rest.constant + sum(not fact.values & _EVEN for fact in known)) % 2
    if mixed or is_odd:
        reasons = [f"{fact.var} is {'even' if fact.values & _EVEN else 'odd'}" for fact in known]
        reasons += [f"{added([term])} is even" for term in rest.terms if not term.weight % 2]
        outcome = f"{mixed[0]} is {'odd' if is_odd else 'even'}" if mixed else "one side is odd and the other even"
        yield rest.deduce(
            [var.within(~_EVEN if is_odd else _EVEN) for var in mixed],
            lambda: f"{listed(reasons)}, so {outcome}.",
            facts=lambda: known,
        )


@technique(on=NoRepeat, difficulty=1.0)
def too_many_cells(group: NoRepeat, state: State) -> Iterator[Deduction]:
    """A group in which no digit repeats cannot have more cells than there are digits."""
    if len(group.cells) > group.digits.size:
        cells = f"{len(group.cells)} cells ({named(group.mask)})"
        yield broken(group, text=capital(f"{group} has {cells} for only {group.digits.size} digits, so one repeats."))
