"""Groups that share a sum which is not given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_, attrgetter
from typing import NamedTuple

from deducer.basics.bits import highest, is_single, lowest, span, union
from deducer.basics.words import agree, capital, listed, named, numbers, together
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import brief
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import Family, members
from deducer.rules.digits.houses import DigitGrid, NoRepeat
from deducer.rules.sums.linear import CellSum

from ._bounds import Extreme, tightest
from ._open_sum import OpenSum, no_repeats, open_sum, spelled


class EqualSums:
    """The `groups` of cells that each add up to `total`."""

    def __init__(self, total: Var, groups: Sequence[CellSum], houses: Sequence[NoRepeat]) -> None:
        self.total, self.groups = total, groups
        self.variables = list(dict.fromkeys(var for group in groups for var in group.variables))
        self.meetings: dict[NoRepeat, list[CellSum]] = {}
        """Each house that several of the groups reach into, with those groups."""
        for house in houses:
            inside = [group for group in groups if group.where & house.mask]
            if len(inside) > 1 and not any(one.where & other.where for one, other in combinations(inside, 2)):
                self.meetings[house] = inside


def equal_sums(model: Model) -> list[EqualSums]:
    by_total: dict[Var, list[CellSum]] = defaultdict(list)
    for rule in model.rules_of(CellSum):
        if isinstance(rule.total, Var):
            by_total[rule.total].append(rule)
    return [EqualSums(total, groups, model.view(DigitGrid).houses) for total, groups in by_total.items()]


@technique(on=equal_sums, difficulty=1.8)
def common_range(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """A shared sum is one that all its groups can make: at least the largest of their minimums, and at most the
    smallest of their maximums. Groups of very unequal sizes pin it down.

    Groups of one cell all hold the same digit, which is the sum.
    """
    if not state.is_placed(equal.total):
        yield from _common_digits(equal, state)
        yield from _common_limits(equal, state)


def _common_digits(equal: EqualSums, state: State) -> Iterator[Deduction]:
    singles = [group for group in equal.groups if len(group.cells) == 1]
    cells = [group.digits[cell] for group in singles for cell in group.cells]
    variables = [*cells, equal.total]
    common = reduce(and_, (state[var] for var in variables))
    if common and any(state[var] != common for var in variables):
        same = capital(f"{together(singles)} {agree(len(cells), 'has', 'each have')} one cell")
        limit = f" It can only be {numbers(common)}." if common != cells[0].full else ""
        yield Deduction(
            [var.within(common) for var in variables],
            rules=singles,
            facts=later(loosened, state, variables, reduce, and_),
            text=f"{same}, so {listed(variables)} are the same digit.{limit}",
        )


class Limit(NamedTuple):
    """The least or the most that a group can make: its placed digits, and its open cells at an `extreme`."""

    value: int
    extreme: Extreme

    @property
    def rest(self) -> OpenSum:
        return self.extreme.rest

    def __str__(self) -> str:
        """`at least 1+2+3 = 6`."""
        parts = [str(self.rest.state.value(var)) for var in self.rest.settled]
        if self.extreme.working:
            parts.append(self.extreme.working)
        working = "+".join(parts)
        shown = f"{working} = {self.value}" if "+" in working else self.value
        return f"at {'least' if self.extreme.low else 'most'} {shown}{no_repeats(self.extreme.rules)}"


def _limit(rest: OpenSum, low: bool) -> Limit:
    """Of a group whose total is open."""
    placed = sum(map(rest.state.value, rest.settled))
    extreme, *_ = rest.view(tightest, tuple(term for term in rest.terms if term.is_cell), low)
    return Limit(placed + extreme.value, extreme)


def _common_limits(equal: EqualSums, state: State) -> Iterator[Deduction]:
    total = equal.total
    rests = [open_sum(group, state) for group in equal.groups]
    floor = max((rest.view(_limit, True) for rest in rests), key=attrgetter("value"))
    ceiling = min((rest.view(_limit, False) for rest in rests), key=attrgetter("value"))
    least, most, limits = 0, highest(total.full), []
    if floor.value > lowest(state[total]):
        least = floor.value
        limits.append(floor)
    if ceiling.value < highest(state[total]):
        most = ceiling.value
        limits.append(ceiling)
    if not limits:
        return
    allowed = span(least, most)
    left = allowed & state[total]
    conclusions = [total.within(left if is_single(left) else allowed)] if allowed else []

    @later
    def facts() -> Iterator[Fact]:
        for limit in limits:
            yield from map(state.fact, limit.rest.settled)
            yield from limit.extreme.facts()
        if any(fact.values != allowed for fact in conclusions):
            yield state.fact(total)

    @later
    def text() -> str:
        claims = [f"{limit.rest.rule} makes {limit}" for limit in limits]
        if len(limits) == 2 and floor.rest is ceiling.rest:
            claims[1] = str(ceiling)
            if floor.value == ceiling.value:
                claims = [f"{floor.rest.rule} can only make {str(floor).removeprefix('at least ')}"]
        reasons = capital(", and ".join(claims))
        return f"{reasons}. So {conclusions[0] if conclusions else 'they cannot have the same sum'}."

    rules = [rule for limit in limits for rule in (limit.rest.rule, *limit.extreme.rules)]
    yield Deduction(conclusions, rules=rules, facts=facts, text=text)


SetsByTotal = dict[int, Sequence[Values]]


@technique(on=equal_sums, difficulty=3.2)
def equal_pairs(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """Groups with one sum use different digits where they meet in a house, so the sum must split in that many ways."""
    if state.is_placed(equal.total):
        return
    rests = {group: open_sum(group, state) for group in equal.groups}
    for house, groups in equal.meetings.items():
        inside = {rests[group]: rests[group].view(_parts_inside, house) for group in groups}
        if sum(map(bool, inside.values())) < 2:
            continue
        for value in state.candidates(equal.total):
            parts = {rest: by_total[value] for rest, by_total in inside.items() if value in by_total}
            if sets := _fewest_that_clash(parts, value):
                yield _must_repeat(equal.total, value, house, sets)


def _fewest_that_clash(parts: dict[OpenSum, Sequence[Values]], value: int) -> dict[OpenSum, Sequence[Values]]:
    """Some groups that cannot all have different digits in a house, with their sets, if those are few."""
    for count in range(2, len(parts) + 1):
        for some in combinations(parts, count):
            if not _can_differ([parts[rest] for rest in some]):
                sets = {rest: rest.view(_sets_by_total)[value] for rest in some}
                if len({digits for own in sets.values() for digits in own}) <= MOST_CASES:
                    return sets
    return {}


def _can_differ(options: Sequence[Sequence[Values]], used: Values = 0) -> bool:
    if not options:
        return True
    return any(not digits & used and _can_differ(options[1:], used | digits) for digits in options[0])


def _parts_inside(rest: OpenSum, house: NoRepeat) -> SetsByTotal:
    """For each total at which a group is sure to put some digit in the house, the part of each set that goes there."""
    inside = rest.digits.full & ~_outside(rest, house)
    if not rest.cells & house.mask or not inside:
        return {}
    parts = {value: [digits & inside for digits in sets] for value, sets in rest.view(_sets_by_total).items()}
    return {value: sets for value, sets in parts.items() if sets and all(sets)}


def _sets_by_total(rest: OpenSum) -> SetsByTotal:
    """For each value of an open total, the sets that the open cells could hold, if they are few."""
    [total] = rest.rule.totals
    if not rest.seeing.all_see(rest.cells):
        return {}
    candidates = tuple(rest.state[var] for var in rest.variables if var.slot)
    families = ((value, _sets_making(rest, value, candidates)) for value in rest.state.candidates(total))
    return {value: members(family) for value, family in families if family.bit_count() <= MOST_CASES}


def _sets_making(rest: OpenSum, total: int, candidates: tuple[Values, ...]) -> Family:
    """Those with which the open cells would bring the group to a total."""
    still_needed = max(total + rest.constant, 0)
    return rest.sets.fitting(candidates) & rest.sets.making(1 << still_needed)


def _outside(rest: OpenSum, house: NoRepeat) -> Values:
    """The digits that a group could hold outside the house."""
    return union(rest.state[var] for var in rest.variables if var.slot and not var.cells & house.mask)


def _must_repeat(total: Var, value: int, house: NoRepeat, sets: dict[OpenSum, Sequence[Values]]) -> Deduction:
    conclusion = total.is_not(value)

    @later
    def facts() -> Iterator[Fact]:
        contested = union(union(own) & union(other) for own, other in combinations(sets.values(), 2))
        for rest in sets:
            yield from map(rest.state.fact, rest.settled)
            yield from loosened(rest.state, rest.digits.at(rest.cells), _sets_making, rest, value)
            confined = contested & ~_outside(rest, house)
            yield from (var.without(confined) for var in rest.digits.at(rest.cells & ~house.mask))

    @later
    def text() -> str:
        needs = (
            f"{named(rest.cells)} {agree(rest.cells.bit_count(), 'needs', 'need')} {listed(map(spelled, own), 'or')}"
            for rest, own in sets.items()
        )
        return capital(
            f"{together([rest.rule for rest in sets])} have the same sum. To make it {value}, {', and '.join(needs)}. "
            f"That would repeat a digit in {house}, so {brief(conclusion)}."
        )

    rules = [rule for rest in sets for rule in (rest.rule, *rest.reasons(rest.cells))]
    return Deduction([conclusion], rules=[*rules, house], facts=facts, text=text)
