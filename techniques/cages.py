"""What the few sets of a sum mean for the cells and sums around it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import and_

from deducer.bits import bits, is_single, mask_of, union
from deducer.board import first_cell
from deducer.deduction import Deduction
from deducer.model import Model
from deducer.rules.digit_sets import members
from deducer.rules.houses import DigitGrid, House, NoRepeat
from deducer.rules.sums import LinearSum, linear_sums
from deducer.state import State
from deducer.technique import technique
from deducer.variables import Fact, Values
from deducer.words import agree, capital, named, numbers

from .remainder import MOST_CASES, remainder, stated
from .shares import Share, every_share, shares


class HouseSums:
    """A house, and the sums that reach into it."""

    def __init__(self, house: House, sums: Sequence[LinearSum]) -> None:
        self.house, self.sums = house, sums
        self.variables = list(dict.fromkeys(var for rule in (house, *sums) for var in rule.variables))


def houses_with_sums(model: Model) -> list[HouseSums]:
    sums = linear_sums(model)
    houses = model.view(DigitGrid).houses if sums else []
    found = (HouseSums(house, [rule for rule in sums if rule.where & house.mask]) for house in houses)
    return [subject for subject in found if subject.sums]


@technique(on=LinearSum, difficulty=2.6)
def required_digit(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A digit that is in every set of a sum must be in its cells.

    With one place it goes there. With all its places in one house, it leaves the rest of that house.
    """
    for share in shares(remainder(rule, state)):
        for conclusions, facts, group, outcome in requirements(share, share.sets):
            every = "so it" if len(share.sets) == 1 else "and each"
            yield share.deduce(
                conclusions,
                lambda: f", {every} has {outcome}.",
                facts=lambda: share.facts() + facts,
                rules=filter(None, [group]),
            )


def requirements(share: Share, sets: Sequence[Values]) -> Iterator[tuple[list[Fact], list[Fact], NoRepeat | None, str]]:
    """What follows from the digits that all these sets have: conclusions, facts, the group cleared, and the words."""
    digits = share.rest.digits
    by_group: dict[NoRepeat, Values] = defaultdict(int)
    for digit in bits(reduce(and_, sets)) if sets else ():
        if is_single(places := share.places(digit)):
            facts = share.confinement(1 << digit, places)
            yield digits.are(places, digit), facts, None, f"a {digit}, whose only place there is {first_cell(places)}"
            continue
        for group in share.rest.seeing.holding(places):
            if group.mask & ~share.cells:
                by_group[group] |= 1 << digit
    for group, required in by_group.items():
        they = agree(required.bit_count(), "it", "them")
        where = "" if not share.cells & ~group.mask else f"Those cells can hold {they} only in {group}, so "
        outcome = f"{numbers(required, 'and')}. {where or 'So '}no other cell of {group} is {numbers(required)}"
        conclusions = [var.without(required) for var in digits.at(group.mask & ~share.cells)]
        yield conclusions, share.confinement(required, group.mask), group, outcome


@technique(on=houses_with_sums, difficulty=3.0, title="Cage/unit overlap")
def cage_unit_overlap(subject: HouseSums, state: State) -> Iterator[Deduction]:
    """If a house has a digit only within the cells of one sum, the sets without that digit go."""
    for rule in subject.sums:
        for share in remainder(rule, state).once(every_share):
            yield from overlap(share, subject.house, state)


def overlap(share: Share, house: House, state: State) -> Iterator[Deduction]:
    digits, outside = house.digits, house.mask & ~share.cells
    if (house.mask & share.cells).bit_count() < 2:
        return
    needed = mask_of(digit for digit in digits.values if not state.places(digits, digit) & outside)
    having = share.rest.sets.having
    for digit in bits(needed):
        if share.family & having(needed) == share.family & having(needed ^ 1 << digit):
            needed ^= 1 << digit
    family = share.family & having(needed)
    if not needed or family.bit_count() > MOST_CASES:
        return
    sets = members(family)
    conclusions = share.narrowed_to(sets) if sets else []
    if conclusions or not sets:
        wanted, places = numbers(needed, "and"), named(house.mask & share.cells)
        reason, outcome = f"{house} has {wanted} only in {places}.", f", so {stated(conclusions)}" if sets else ""
        yield share.rest.deduce(
            conclusions,
            lambda: f"{reason} {capital(share.given + share.listing(sets, f' with {wanted}'))}{outcome}.",
            facts=lambda: (
                share.facts(family, conclusions, having(needed)) + [var.without(needed) for var in digits.at(outside)]
            ),
            rules=[*share.rules, house],
        )


@technique(on=houses_with_sums, difficulty=4.2)
def killer_pair(subject: HouseSums, state: State) -> Iterator[Deduction]:
    """A sum that needs one of two digits, with another cell or sum in the house that needs one of the same two, uses
    up both. They leave the rest of the house.
    """
    found = [share for rule in subject.sums for share in shares(remainder(rule, state))]
    return used_up(subject.house, found, state, 2)


@technique(on=houses_with_sums, difficulty=5.0)
def killer_triple(subject: HouseSums, state: State) -> Iterator[Deduction]:
    """Sums and cells of a house that need three of three digits between them use up all three."""
    found = [share for rule in subject.sums for share in shares(remainder(rule, state))]
    return used_up(subject.house, found, state, 3)


def used_up(house: House, found: Iterable[Share], state: State, size: int) -> Iterator[Deduction]:
    digits, empty = house.digits, state.open(house.digits) & house.mask
    inside = [
        (share, share.confined(house.mask)) for share in found if share.sets and (share.cells & empty).bit_count() > 1
    ]
    if not inside:
        return
    cells = digits.at(empty)
    small = [var for var in cells if state[var].bit_count() <= size]
    for wanted in map(mask_of, combinations(bits(union(state[var] for var in cells)), size)):
        needs = [
            (share, least)
            for share, confined in inside
            if (least := min((one & wanted & confined).bit_count() for one in share.sets)) and least < size
        ]
        loose = [var for var in small if not state[var] & ~wanted] if needs else []
        if sum(least for _, least in needs) + len(loose) < size:
            continue
        for chosen in (chosen for count in range(1, size + 1) for chosen in combinations(needs, count)):
            taken = union(share.cells for share, _ in chosen)
            short = size - sum(least for _, least in chosen)
            if short < 0 or taken.bit_count() < sum(share.cells.bit_count() for share, _ in chosen):
                continue
            for alone in combinations([var for var in loose if not var.cells & taken], short):
                rest = empty & ~taken & ~union(var.cells for var in alone)
                if conclusions := [var.without(state[var] & wanted) for var in digits.at(rest) if state[var] & wanted]:
                    yield _used_up(house, wanted, chosen, [state.fact(var) for var in alone], conclusions)


def _used_up(
    house: House, wanted: Values, chosen: Sequence[tuple[Share, int]], alone: list[Fact], conclusions: list[Fact]
) -> Deduction:
    def facts() -> Iterator[Fact]:
        yield from alone
        for share, _ in chosen:
            yield from share.whole_facts()
            yield from share.confinement(wanted & share.confined(house.mask), house.mask)

    def text() -> str:
        holders = [
            f"{share.rest.opening} {capital(str(share))}, so {'one' if least == 1 else 'two'} of "
            f"{numbers(wanted, 'and')} {agree(least, 'is', 'are')} in {named(share.cells & house.mask, 'or')}."
            for share, least in chosen
        ]
        cells = [f"{capital(stated(alone))}."] if alone else []
        outcome = f"That uses up {numbers(wanted, 'and')} in {house}, so {stated(conclusions)}."
        return " ".join([*holders, *cells, outcome])

    rules = [rule for share, _ in chosen for rule in (*share.rest.rule.grounds, *share.rules)]
    return Deduction(conclusions, rules=list(dict.fromkeys([*rules, house])), facts=facts, text=text)
