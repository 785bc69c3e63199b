"""What the few sets of a sum mean for the cells and sums around it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import agree, capital, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import members
from deducer.rules.digits.houses import DigitGrid, House, NoRepeat
from deducer.rules.sums.linear import LinearSum, linear_sums

from ._combinations import Share, every_share, shares
from ._fillings import few_terms
from ._remainder import MOST_CASES, Remainder, remainder, stated


class HouseSums:
    """A house, and the sums that have two cells or more in it."""

    def __init__(self, house: House, sums: Sequence[LinearSum]) -> None:
        self.house, self.sums = house, sums
        self.variables = list(dict.fromkeys(var for rule in (house, *sums) for var in rule.variables))


def houses_with_sums(model: Model) -> list[HouseSums]:
    sums = linear_sums(model)
    houses = model.view(DigitGrid).houses if sums else []
    found = (HouseSums(house, [rule for rule in sums if (rule.where & house.mask).bit_count() > 1]) for house in houses)
    return [subject for subject in found if subject.sums]


@technique(on=LinearSum, difficulty=2.6)
def required_digit(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A digit that is in every set of a sum must be in its cells.

    With one place it goes there. With all its places in one house, it leaves the rest of that house, and so it does
    any other cell that sees them all.
    """
    rest = remainder(rule, state)
    for share in shares(rest):
        for need in requirements(rest, share.cells, share.required(share.sets)):
            yield share.deduce(
                need.conclusions,
                lambda: f"{'. It' if len(share.sets) == 1 else '. Each'} has {need.outcome()}.",
                facts=lambda: share.facts() + need.facts,
                rules=need.rules,
                difficulty=round(2.6 + need.effort, 1),
            )


@technique(on=LinearSum, difficulty=3.4)
def digit_in_every_way(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """If each of the few ways to balance a sum uses some digit, on either side, a cell that sees all its places there
    cannot have it.
    """
    rest = remainder(rule, state)
    fillings = rest.once(few_terms)
    if fillings and fillings.found and not fillings.narrowing and fillings.are_few:
        for need in requirements(rest, rest.cells, fillings.required):
            yield fillings.deduce(
                need.conclusions,
                lambda: f". {'That' if len(fillings.found) == 1 else 'Each'} has {need.outcome()}.",
                facts=need.facts,
                rules=need.rules,
                difficulty=round(3.4 + need.effort, 1),
            )


class Need(NamedTuple):
    """What follows from a digit that some cells must hold. The `outcome` carries on from "each set has"."""

    conclusions: list[Fact]
    facts: list[Fact]
    rules: Sequence[Rule]
    outcome: Callable[[], str]
    effort: float = 0.0


def requirements(rest: Remainder, cells: Cells, required: Values) -> Iterator[Need]:
    digits, grid = rest.digits, rest.seeing.grid
    by_group: dict[NoRepeat, Values] = defaultdict(int)
    by_peers: dict[Cells, Values] = defaultdict(int)
    for digit in bits(required):
        places = rest.state.places(digits, digit) & cells
        if is_single(places):
            outcome = partial("{}, whose only place there is {}".format, digit, first_cell(places))
            yield Need(digits.are(places, digit), digits.are_not(cells ^ places, digit), (), outcome)
            continue
        peers = grid.seeing_all(places) & ~rest.cells & ~rest.rule.where
        for group in rest.seeing.holding(places):
            if group.mask & ~cells:
                by_group[group] |= 1 << digit
                peers &= ~group.mask
        if peers:
            by_peers[peers] |= 1 << digit
    for group, wanted in by_group.items():
        conclusions = [var.without(wanted) for var in digits.at(group.mask & ~cells)]
        facts = [var.without(wanted) for var in digits.at(cells & ~group.mask)]
        yield Need(conclusions, facts, [group], partial(_confined, wanted, group, is_inside=not facts))
    for peers, wanted in by_peers.items():
        places = cells & union(rest.state.places(digits, digit) for digit in bits(wanted))
        conclusions = [var.without(wanted) for var in digits.at(peers)]
        facts = [var.without(wanted) for var in digits.at(cells ^ places)]
        yield Need(conclusions, facts, grid.sights_between(peers, places), partial(_seen, wanted, places, peers), 0.4)


def _seen(wanted: Values, places: Cells, peers: Cells) -> str:
    see, are = agree(peers.bit_count(), "sees", "see"), agree(peers.bit_count(), "it is", "they are")
    which = "both" if places.bit_count() == 2 else "them all"
    return (
        f"{numbers(wanted, 'and')}, which can go only in {named(places, 'or')}. "
        f"{named(peers)} {see} {which}, so {are} not {numbers(wanted)}"
    )


def _confined(wanted: Values, group: NoRepeat, *, is_inside: bool) -> str:
    they = agree(wanted.bit_count(), "it", "them")
    where = ", so" if is_inside else f". Those cells can hold {they} only in {group}, so"
    return f"{numbers(wanted, 'and')}{where} no other cell of {group} is {numbers(wanted)}"


@technique(on=houses_with_sums, difficulty=3.0, title="Cage/unit overlap")
def cage_unit_overlap(subject: HouseSums, state: State) -> Iterator[Deduction]:
    """If a house has a digit only within the cells of one sum, the sets without that digit go."""
    for rule in subject.sums:
        if _only_in(subject.house, rule.where & state.open(rule.digits), state):
            for share in remainder(rule, state).once(every_share):
                yield from overlap(share, subject.house, state)


def _only_in(house: House, cells: Cells, state: State) -> Values:
    """The digits that the house has nowhere but in these cells."""
    elsewhere = 0
    for var in house.variables:
        if not var.cells & cells:
            elsewhere |= state.domains[var]
    return house.digits.full & ~elsewhere


def overlap(share: Share, house: House, state: State) -> Iterator[Deduction]:
    digits, outside = house.digits, house.mask & ~share.cells
    if (house.mask & share.cells).bit_count() < 2:
        return
    needed, having = _only_in(house, share.cells, state), share.rest.sets.having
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
        reason, outcome = (
            f"{house} has {wanted} only in {places}.",
            f", so {stated(conclusions, state)}" if sets else "",
        )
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
        cleared = union(fact.var.cells for fact in conclusions)
        outcome = f"That uses up {numbers(wanted, 'and')} in {house}, so they leave {named(cleared)}."
        return " ".join([*holders, *cells, outcome])

    rules = [rule for share, _ in chosen for rule in (*share.rest.rule.grounds, *share.rules)]
    return Deduction(conclusions, rules=list(dict.fromkeys([*rules, house])), facts=facts, text=text)
