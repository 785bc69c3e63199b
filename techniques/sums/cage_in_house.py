"""What the few sets of a sum mean for the cells and sums around it."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import Cells
from deducer.basics.words import capital, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import members
from deducer.rules.digits.houses import DigitGrid, House
from deducer.rules.sums.linear import LinearSum, linear_sums

from ..latin._required_digit import Requirement
from ._combinations import SumCombinations, all_combinations, few_combinations
from ._fillings import few_terms
from ._open_sum import OpenSum, open_sum


class HouseSums:
    """A house, and the sums that have two cells or more in it."""

    def __init__(self, house: House, sums: Sequence[LinearSum]) -> None:
        self.house, self.sums = house, sums
        self.variables = list(dict.fromkeys(var for rule in (house, *sums) for var in rule.variables))


def houses_with_sums(model: Model) -> list[HouseSums]:
    sums = linear_sums(model)
    if not sums:
        return []
    found = []
    for house in model.view(DigitGrid).houses:
        if inside := [rule for rule in sums if (rule.where & house.mask).bit_count() > 1]:
            found.append(HouseSums(house, inside))
    return found


@technique(on=LinearSum, difficulty=2.6)
def required_digit(rule: LinearSum, state: State) -> Iterator[Deduction]:
    """A digit that is in every set of a sum must be in its cells. It is harder to see the same of each of the few ways
    to balance a sum whose cells may repeat, or lie on both sides.

    With one place it goes there. With all its places in one house, it leaves the rest of that house, and so it does
    any other cell that sees them all.
    """
    rest = open_sum(rule, state)
    yield from digits_in_every_set(rest)
    yield from _digits_in_every_way(rest)


def digits_in_every_set(rest: OpenSum) -> Iterator[Deduction]:
    for combos in few_combinations(rest):
        for need in rest.requirements(combos.cells, combos.required):
            yield combos.deduce(
                need.conclusions,
                later(_has, "" if len(combos.sets) == 1 else "Each", need),
                facts=later(_why_required, combos, need),
                rules=need.rules,
                difficulty=round(2.6 + need.effort, 1),
            )


def _digits_in_every_way(rest: OpenSum) -> Iterator[Deduction]:
    fillings = rest.view(few_terms)
    if not fillings or not fillings.found or not fillings.are_few or fillings.narrowing:
        return
    for need in rest.requirements(rest.cells, fillings.required):
        yield fillings.deduce(
            need.conclusions,
            later(_has, "That" if len(fillings.found) == 1 else "Each", need),
            facts=need.facts,
            rules=need.rules,
            difficulty=round(3.4 + need.effort, 1),
        )


def _has(which: str, need: Requirement) -> str:
    has = f" {which} has {numbers(need.digits, 'and')}." if which else ""
    return f".{has} {now(need.outcome)}"


def _why_required(combos: SumCombinations, need: Requirement) -> list[Fact]:
    return [*combos.facts(), *need.facts]


@technique(on=houses_with_sums, difficulty=3.0, title="Cage/unit overlap")
def cage_unit_overlap(subject: HouseSums, state: State) -> Iterator[Deduction]:
    """If a house has a digit only within the cells of one sum, the sets without that digit go."""
    for rule in subject.sums:
        if _only_in(subject.house, rule.where & state.open(rule.digits), state):
            for combos in open_sum(rule, state).view(all_combinations):
                yield from _sets_that_serve(combos, subject.house, state)


def _only_in(house: House, cells: Cells, state: State) -> Values:
    """The digits that the house has nowhere but in these cells."""
    elsewhere = 0
    for var in house.variables:
        if not var.cells & cells:
            elsewhere |= state.domains[var]
    return house.digits.full & ~elsewhere


def _sets_that_serve(combos: SumCombinations, house: House, state: State) -> Iterator[Deduction]:
    if (house.mask & combos.cells).bit_count() < 2:
        return
    having = combos.rest.sets.having
    needed = _only_in(house, combos.cells, state)
    for digit in bits(needed):  # leave out those that rule out no more sets
        others = needed & ~(1 << digit)
        if combos.family & having(needed) == combos.family & having(others):
            needed = others
    family = combos.family & having(needed)
    if not needed or family.bit_count() > MOST_CASES:
        return
    sets = members(family)
    conclusions = combos.narrowed_to(sets, state) if sets else []
    if sets and not conclusions:
        return

    @later
    def facts() -> list[Fact]:
        nowhere_else = [var.without(needed) for var in house.digits.at(house.mask & ~combos.cells)]
        return combos.facts(family, conclusions, having(needed)) + nowhere_else

    @later
    def argument() -> str:
        wanted = numbers(needed, "and")
        reason = f"{house} has {wanted} only in {named(house.mask & combos.cells)}."
        listing = capital(combos.given + combos.listing(sets, f" with {wanted}"))
        outcome = f", so {told(conclusions, state)}" if sets else ""
        return f"{reason} {listing}{outcome}."

    yield combos.rest.deduce(conclusions, argument, facts=facts, rules=[*combos.rules, house])


@technique(on=houses_with_sums, difficulty=4.2)
def killer_pair(subject: HouseSums, state: State) -> Iterator[Deduction]:
    """A sum that needs one of two digits, with another cell or sum in the house that needs one of the same two, uses
    up both. They leave the rest of the house.
    """
    house = subject.house
    empty = state.open(house.digits) & house.mask
    confined = {
        combos: combos.confined(house.mask)
        for rule in subject.sums
        for combos in few_combinations(open_sum(rule, state))
        if combos.sets and (combos.cells & empty).bit_count() > 1
    }
    if not confined:
        return
    cells = house.digits.at(empty)
    for pair in map(mask_of, combinations(bits(union(state[var] for var in cells)), 2)):
        # One that is sure of both digits needs no partner.
        needy = [combos for combos, inside in confined.items() if _fewest_of(pair & inside, combos) == 1]
        for combos in needy:
            for var in cells:
                if not state[var] & ~pair and not var.cells & combos.cells:
                    yield from _used_up(house, pair, [combos], [state.fact(var)], state)
        for one, other in combinations(needy, 2):
            if not one.cells & other.cells:
                yield from _used_up(house, pair, [one, other], [], state)


def _fewest_of(digits: Values, combos: SumCombinations) -> int:
    """How many of some digits each of its sets has, at the least."""
    return min((each & digits).bit_count() for each in combos.sets)


def _used_up(
    house: House, pair: Values, sums: Sequence[SumCombinations], cells: Sequence[Fact], state: State
) -> Iterator[Deduction]:
    """Two holders, which are `sums` or `cells`, each have one digit of the pair."""
    holders = union(combos.cells for combos in sums) | union(fact.var.cells for fact in cells)
    others = house.digits.at(state.open(house.digits) & house.mask & ~holders)
    conclusions = [var.without(state[var] & pair) for var in others if state[var] & pair]
    if not conclusions:
        return

    @later
    def facts() -> Iterator[Fact]:
        yield from cells
        for combos in sums:
            yield from combos.whole_facts()
            yield from combos.confinement(pair & combos.confined(house.mask), house.mask)

    @later
    def text() -> str:
        both = numbers(pair, "and")
        sentences = []
        for combos in sums:
            places = named(combos.cells & house.mask, "or")
            sentences.append(f"{combos.rest.opening} {capital(str(combos))}, so one of {both} is in {places}.")
        if cells:
            sentences.append(f"{capital(told(cells))}.")
        cleared = named(union(fact.var.cells for fact in conclusions))
        return " ".join([*sentences, f"That uses up {both} in {house}, so they leave {cleared}."])

    rules = [rule for combos in sums for rule in (*combos.rest.rule.grounds, *combos.rules)]
    yield Deduction(conclusions, rules=[*rules, house], facts=facts, text=text)
