"""Groups that share a sum which is not given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_

from deducer.bits import bits, highest, lowest, mask_of, span, union
from deducer.deduction import Deduction
from deducer.model import Model
from deducer.rules.digit_sets import members
from deducer.rules.houses import NoRepeat
from deducer.rules.sums import LinearSum, Sum
from deducer.state import State
from deducer.technique import technique
from deducer.variables import Fact, Values, Var
from deducer.words import capital, listed, named, numbers

from .extremes import Extreme
from .remainder import MOST_CASES, Remainder, brief, loosened, no_repeats, remainder, spelled
from .shares import every_share
from .sums import last_term


class EqualSums:
    def __init__(self, total: Var, sums: Sequence[Sum]) -> None:
        self.total, self.sums = total, sums
        self.variables = list(dict.fromkeys(var for rule in sums for var in rule.variables))


def equal_sums(model: Model) -> list[EqualSums]:
    by_total: dict[Var, list[Sum]] = defaultdict(list)
    for rule in model.rules_of(Sum):
        if isinstance(rule.total, Var):
            by_total[rule.total].append(rule)
    return [EqualSums(total, sums) for total, sums in by_total.items()]


@technique(on=LinearSum, difficulty=1.3)
def sum_carried_over(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A finished group gives the sum of all that share it, and so turns them into killer cages."""
    rest = remainder(rule, state)
    if len(rest.terms) == 1 and not rest.cells:
        yield last_term(rest)


@technique(on=equal_sums, difficulty=1.5)
def single_cells_match(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """Groups of one cell that share a sum hold the same digit, which is the sum."""
    singles = [rule for rule in equal.sums if len(rule.cells) == 1]
    cells = [rule.digits[rule.cells[0]] for rule in singles]
    if not singles or state.is_placed(equal.total):
        return
    variables = [*cells, equal.total]
    common = reduce(and_, (state[var] for var in variables))
    if common and any(state[var] & ~common for var in variables):
        same = f"{listed(cells)} {'is a group' if len(cells) == 1 else 'are groups'} of one cell"
        yield Deduction(
            [var.within(common) for var in variables],
            rules=singles,
            facts=lambda: loosened(state, variables, lambda known: reduce(and_, known) == common),
            text=lambda: (
                f"{same}, so {listed(variables)} are the same digit. "
                f"{'Both' if len(cells) == 1 else 'All'} allow only {numbers(common)}."
            ),
        )


@technique(on=equal_sums, difficulty=1.8)
def common_range(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """A shared sum is at least the largest minimum of its groups, and at most their smallest maximum.

    Groups of very unequal sizes pin it down.
    """
    total = equal.total
    if state.is_placed(total):
        return
    ranges = [remainder(rule, state).once(_range) for rule in equal.sums]
    (least, floor), (most, ceiling) = max((r[0] for r in ranges), key=_number), min((r[1] for r in ranges), key=_number)
    limits = [(least, floor)] * (least > lowest(state[total])) + [(most, ceiling)] * (most < highest(state[total]))
    if not limits:
        return
    kept = span(least if limits[0][1].low else 0, highest(total.full) if limits[-1][1].low else most)
    conclusions = (
        [total.within(kept & state[total] if (kept & state[total]).bit_count() == 1 else kept)] if kept else []
    )

    def facts() -> Iterator[Fact]:
        for _, limit in limits:
            yield from (*map(state.fact, limit.rest.settled), *limit.facts)
        yield from (state.fact(total) for fact in conclusions if fact.values != kept)

    def text() -> str:
        reasons = capital(", and ".join(_limit(value, limit) for value, limit in limits))
        return f"{reasons}. So {conclusions[0] if conclusions else 'they cannot have the same sum'}."

    rules = [rule for _, limit in limits for rule in (limit.rest.rule, *limit.rules)]
    yield Deduction(conclusions, rules=list(dict.fromkeys(rules)), facts=facts, text=text)


def _number(limit: tuple[int, Extreme]) -> int:
    return limit[0]


def _range(rest: Remainder) -> list[tuple[int, Extreme]]:
    """The least and the most that a group with an open total can make."""
    cells, placed = [term for term in rest.terms if term.var.slot], sum(map(rest.state.value, rest.settled))
    return [(placed + limit.value, limit) for limit in (Extreme(rest, cells, low=low) for low in (True, False))]


def _limit(value: int, limit: Extreme) -> str:
    rest = limit.rest
    working = "+".join(filter(None, [*(str(rest.state.value(var)) for var in rest.settled), limit.working]))
    shown = f"{working} = {value}" if "+" in working else value
    return f"{rest.rule} makes at {'least' if limit.low else 'most'} {shown}{no_repeats(limit.rules)}"


@technique(on=LinearSum, difficulty=2.8)
def impossible_sum(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A sum that one group cannot make from its candidates is impossible for all that share it."""
    rest = remainder(rule, state)
    for share in rest.once(every_share):
        if len(share.others) != 1 or share.others[0].var.slot or share.family.bit_count() <= MOST_CASES:
            continue
        (total, weight), reach = share.others[0], rest.sets.totals(share.candidates)
        if not (gaps := share.totals & ~reach):
            continue
        pool = union(share.candidates)
        tried = rest.sets.fitting((pool,) * len(share.candidates)) & rest.sets.making(gaps)
        if tried.bit_count() <= MOST_CASES:
            gone = total.without(mask_of((rest.constant - share.weight * gap) // weight for gap in bits(gaps)))
            unfit = f"only as {listed(map(spelled, members(tried)), 'or')}, which their candidates do not allow"
            yield rest.deduce(
                [gone],
                lambda: (
                    f"{named(share.cells)}{no_repeats(share.rules)} have only {numbers(pool, 'and')} between them, "
                    f"which {'make' if tried else 'cannot make'} {numbers(gaps)}{f' {unfit}' if tried else ''}. "
                    f"So {brief(gone)}."
                ),
                facts=lambda: (
                    [var.within(pool) for var in share.variables]
                    + loosened(state, share.variables, lambda known: not rest.sets.fitting(known) & tried)
                ),
                rules=share.rules,
            )


@technique(on=equal_sums, difficulty=3.2)
def equal_pairs(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """Groups with one sum that lie in one house use different digits, so the sum must split in that many ways."""
    if state.is_placed(equal.total):
        return
    rests = [rest for rule in equal.sums if (rest := remainder(rule, state)).cells]
    houses = (house for one, two in combinations(rests, 2) for house in one.seeing.holding(one.cells | two.cells))
    for house in dict.fromkeys(houses):
        inside = [rest for rest in rests if not rest.cells & ~house.mask]
        if union(rest.cells for rest in inside).bit_count() == sum(rest.cells.bit_count() for rest in inside):
            yield from _unsplit(equal.total, house, inside, state)


def _unsplit(total: Var, house: NoRepeat, inside: Sequence[Remainder], state: State) -> Iterator[Deduction]:
    sets, variables = inside[0].sets, [rest.digits.at(rest.cells) for rest in inside]

    def ways(value: int, known: Sequence[Values]) -> list[list[Values]]:
        candidates = iter(known)
        fitting = [sets.fitting(tuple(next(candidates) for _ in own)) for own in variables]
        making = [sets.making(1 << max(value + rest.constant, 0)) for rest in inside]
        return [members(one & two) for one, two in zip(fitting, making, strict=True)]

    cells = [var for own in variables for var in own]
    for value in state.candidates(total):
        found = ways(value, [state[var] for var in cells])
        if all(found) and len({one for own in found for one in own}) <= MOST_CASES and not _can_differ(found):
            choices = (
                f"{named(rest.cells)} ({listed(map(spelled, own), 'or')})"
                for rest, own in zip(inside, found, strict=True)
            )
            needs = listed(choices)
            yield Deduction(
                [total.is_not(value)],
                rules=[*(rest.rule for rest in inside), house],
                facts=lambda: (
                    [state.fact(var) for rest in inside for var in rest.settled]
                    + loosened(state, cells, lambda known: ways(value, known) == found)
                ),
                text=lambda: capital(
                    f"{listed(rest.rule for rest in inside)} have the same sum. To make it {value}, {needs} "
                    f"would repeat a digit in {house}. So {total} is not {value}."
                ),
            )


def _can_differ(ways: Sequence[Sequence[Values]], used: Values = 0) -> bool:
    return not ways or any(not one & used and _can_differ(ways[1:], used | one) for one in ways[0])
