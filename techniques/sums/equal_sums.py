"""Groups that share a sum which is not given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_

from deducer.basics.bits import bits, highest, lowest, mask_of, span, union
from deducer.basics.words import agree, capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES, brief
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import Family, members
from deducer.rules.digits.houses import DigitGrid, NoRepeat
from deducer.rules.sums.lemmas import together
from deducer.rules.sums.linear import CellSum, LinearSum

from ._bounds import Extreme, tightest
from ._combinations import every_share
from ._open_sum import OpenSum, no_repeats, open_sum, spelled
from .one_sum import last_term


class EqualSums:
    def __init__(self, total: Var, sums: Sequence[CellSum], houses: Sequence[NoRepeat]) -> None:
        self.total, self.sums = total, sums
        self.variables = list(dict.fromkeys(var for rule in sums for var in rule.variables))
        reaching = ((house, [rule for rule in sums if rule.where & house.mask]) for house in houses)
        self.meetings = [(house, some) for house, some in reaching if len(some) > 1 and _apart(some)]
        """Each house that several of the groups reach into, with those groups."""


def _apart(sums: Sequence[CellSum]) -> bool:
    return not any(one.where & two.where for one, two in combinations(sums, 2))


def equal_sums(model: Model) -> list[EqualSums]:
    by_total: dict[Var, list[CellSum]] = defaultdict(list)
    for rule in model.rules_of(CellSum):
        if isinstance(rule.total, Var):
            by_total[rule.total].append(rule)
    return [EqualSums(total, sums, model.view(DigitGrid).houses) for total, sums in by_total.items()]


@technique(on=LinearSum, difficulty=1.3)
def sum_carried_over(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A finished group gives the sum of all that share it, and so turns them into killer cages."""
    rest = open_sum(rule, state)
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
        same = capital(f"{together(singles)} {agree(len(cells), 'has', 'each have')} one cell")
        yield Deduction(
            [var.within(common) for var in variables],
            rules=singles,
            facts=later(loosened, state, variables, reduce, and_),
            text=f"{same}, so {listed(variables)} are the same digit. It can only be {numbers(common)}.",
        )


@technique(on=equal_sums, difficulty=1.8)
def common_range(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """A shared sum is at least the largest minimum of its groups, and at most their smallest maximum.

    Groups of very unequal sizes pin it down.
    """
    total = equal.total
    if state.is_placed(total):
        return
    ranges = [open_sum(rule, state).view(_range) for rule in equal.sums]
    (least, floor), (most, ceiling) = max((r[0] for r in ranges), key=_number), min((r[1] for r in ranges), key=_number)
    limits = [(least, floor)] * (least > lowest(state[total])) + [(most, ceiling)] * (most < highest(state[total]))
    if not limits:
        return
    kept = span(least if limits[0][1].low else 0, highest(total.full) if limits[-1][1].low else most)
    conclusions = (
        [total.within(kept & state[total] if (kept & state[total]).bit_count() == 1 else kept)] if kept else []
    )

    @later
    def facts() -> Iterator[Fact]:
        for _, limit in limits:
            yield from (*map(state.fact, limit.rest.settled), *limit.facts())
        yield from (state.fact(total) for fact in conclusions if fact.values != kept)

    @later
    def text() -> str:
        claims = [f"{limit.rest.rule} makes {_limit(value, limit)}" for value, limit in limits]
        if len(limits) == 2 and floor.rest is ceiling.rest:
            claims[1] = _limit(most, ceiling)
        reasons = capital(", and ".join(claims))
        return f"{reasons}. So {conclusions[0] if conclusions else 'they cannot have the same sum'}."

    rules = [rule for _, limit in limits for rule in (limit.rest.rule, *limit.rules)]
    yield Deduction(conclusions, rules=rules, facts=facts, text=text)


def _number(limit: tuple[int, Extreme]) -> int:
    return limit[0]


def _range(rest: OpenSum) -> list[tuple[int, Extreme]]:
    """The least and the most that a group with an open total can make."""
    cells = tuple(term for term in rest.terms if term.var.slot)
    placed = sum(map(rest.state.value, rest.settled))
    return [(placed + limit.value, limit) for limit in (rest.view(tightest, cells, low)[0] for low in (True, False))]


def _limit(value: int, limit: Extreme) -> str:
    rest = limit.rest
    working = "+".join(filter(None, [*(str(rest.state.value(var)) for var in rest.settled), limit.working]))
    shown = f"{working} = {value}" if "+" in working else value
    return f"at {'least' if limit.low else 'most'} {shown}{no_repeats(limit.rules)}"


@technique(on=LinearSum, difficulty=2.8)
def impossible_sum(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A sum that one group cannot make from its candidates is impossible for all that share it."""
    rest = open_sum(rule, state)
    for share in rest.view(every_share):
        if len(share.others) != 1 or share.others[0].var.slot or share.family.bit_count() <= MOST_CASES:
            continue
        (total, weight), reach = share.others[0], rest.sets.totals(share.candidates)
        if not (gaps := share.totals & ~reach & span(lowest(reach), highest(reach))):
            continue
        pool = union(share.candidates)
        tried = rest.sets.fitting((pool,) * len(share.candidates)) & rest.sets.making(gaps)
        if tried.bit_count() <= MOST_CASES:
            gone = total.without(mask_of((rest.constant - share.weight * gap) // weight for gap in bits(gaps)))
            unfit = f"only as {listed(map(spelled, members(tried)), 'or')}, which their candidates do not allow"
            yield rest.deduce(
                [gone],
                (
                    f"{named(share.cells)}{no_repeats(share.rules)} have only {numbers(pool, 'and')} between them, "
                    f"which {'make' if tried else 'cannot make'} {numbers(gaps)}{f' {unfit}' if tried else ''}. "
                    f"So {brief(gone)}."
                ),
                facts=[
                    *(var.within(pool) for var in share.variables),
                    *loosened(state, share.variables, _fitting, rest, tried),
                ],
                rules=share.rules,
            )


def _fitting(rest: OpenSum, family: Family, known: tuple[Values, ...]) -> Family:
    return rest.sets.fitting(known) & family


@technique(on=equal_sums, difficulty=3.2)
def equal_pairs(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """Groups with one sum use different digits where they meet in a house, so the sum must split in that many ways."""
    if state.is_placed(equal.total):
        return
    rests = {rule: open_sum(rule, state) for rule in equal.sums}
    for house, sums in equal.meetings:
        inside = {rest: parts for rule in sums if (parts := (rest := rests[rule]).view(_within, house))}
        for value in state.candidates(equal.total) if len(inside) > 1 else ():
            bound = [rest for rest in inside if value in inside[rest]]
            for some in (some for count in range(2, len(bound) + 1) for some in combinations(bound, count)):
                if not _can_differ([inside[rest][value] for rest in some]):
                    ways = {rest: rest.view(_sets_by_total)[value] for rest in some}
                    if len({one for sets in ways.values() for one in sets}) <= MOST_CASES:
                        yield _unsplit(equal.total.is_not(value), house, ways)
                        break


def _within(rest: OpenSum, house: NoRepeat) -> dict[int, list[Values]]:
    """For each total at which a group is sure to put some digit in the house, the part of each set that goes there."""
    inside = ~_outside(rest, house)
    if not rest.cells & house.mask or not rest.digits.full & inside:
        return {}
    parts = {value: [one & inside for one in sets] for value, sets in rest.view(_sets_by_total).items()}
    return {value: sets for value, sets in parts.items() if sets and all(sets)}


def _can_differ(ways: Sequence[Sequence[Values]], used: Values = 0) -> bool:
    return not ways or any(not one & used and _can_differ(ways[1:], used | one) for one in ways[0])


def _sets_by_total(rest: OpenSum) -> dict[int, Sequence[Values]]:
    """For each value of an open total, the sets that the open cells could hold, if they are few."""
    (total,) = (var for var in rest.variables if not var.slot)
    if not rest.seeing.all_see(rest.cells):
        return {}
    family = rest.sets.fitting(tuple(rest.state[var] for var in rest.variables if var.slot))
    families = ((value, family & _making(rest, value)) for value in rest.state.candidates(total))
    return {value: members(sets) for value, sets in families if sets.bit_count() <= MOST_CASES}


def _making(rest: OpenSum, total: int) -> Family:
    return rest.sets.making(1 << max(total + rest.constant, 0))


def _outside(rest: OpenSum, house: NoRepeat) -> Values:
    """The digits that a group could hold outside the house."""
    return union(rest.state[var] for var in rest.variables if var.slot and not var.cells & house.mask)


def _unsplit(conclusion: Fact, house: NoRepeat, ways: dict[OpenSum, Sequence[Values]]) -> Deduction:
    value = lowest(conclusion.opposite.values)
    shared = union(one & two for sets, others in combinations(ways.values(), 2) for one in sets for two in others)

    @later
    def facts() -> Iterator[Fact]:
        for rest in ways:
            cells, making = rest.digits.at(rest.cells), _making(rest, value)
            yield from map(rest.state.fact, rest.settled)
            yield from loosened(rest.state, cells, _fitting, rest, making)
            confined = shared & ~_outside(rest, house)
            yield from (var.without(confined) for var in rest.digits.at(rest.cells & ~house.mask))

    @later
    def text() -> str:
        needs = (
            f"{named(rest.cells)} {agree(rest.cells.bit_count(), 'needs', 'need')} {listed(map(spelled, sets), 'or')}"
            for rest, sets in ways.items()
        )
        return capital(
            f"{together([rest.rule for rest in ways])} have the same sum. To make it {value}, {', and '.join(needs)}. "
            f"That would repeat a digit in {house}, so {brief(conclusion)}."
        )

    rules = [rule for rest in ways for rule in (rest.rule, *rest.reasons(rest.cells))]
    return Deduction([conclusion], rules=[*rules, house], facts=facts, text=text)
