"""Groups that hold the same digits, and cells that count the different digits of a group."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, highest, is_single, lowest, span, union
from deducer.basics.words import agree, capital, count, listed, numbers, some
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import NoRepeat
from deducer.rules.general.same import DifferentCount, SameValues


@technique(on=SameValues, difficulty=2.4)
def same_digits(rule: SameValues, state: State) -> Iterator[Deduction]:
    """Of two groups with the same digits, one has a digit only as often as the other has room for it, and must find
    room for each that the other holds.
    """
    for own, other in ((rule.one, rule.other), (rule.other, rule.one)):
        opening = capital(f"by {rule}, {some(own)} hold the same digits as {some(other)}")
        room = union(state[var] for var in other)
        if lacking := union(state[var] for var in own) & ~room:
            yield Deduction(
                [var.without(lacking) for var in own if state[var] & lacking],
                rules=[rule],
                facts=[var.without(lacking) for var in other],
                text=f"{opening}, which cannot have {numbers(lacking)}. So neither can they.",
            )
        for digit in bits(union(state[var] for var in own if is_single(state[var]))):
            yield from _matching(rule, digit, own, other, opening, state)


def _matching(
    rule: SameValues, digit: int, own: Sequence[Var], other: Sequence[Var], opening: str, state: State
) -> Iterator[Deduction]:
    """Where one group holds a digit as often as the other has places for it."""
    holders = [var for var in own if state[var] == 1 << digit]
    places = [var for var in other if state[var] >> digit & 1]
    if not places or len(places) > len(holders):
        return
    held = [var.is_(digit) for var in holders]
    facts = [*held, *(var.is_not(digit) for var in other if var not in places)]
    because = f"{opening}. {capital(told(held))}, and in the other group only {listed(places)} can be {digit}"
    if len(places) < len(holders):
        yield broken(rule, facts=facts, text=f"{because}, which is too few.")
        return
    news = [var.is_(digit) for var in places if not is_single(state[var])]
    news += [var.is_not(digit) for var in own if state[var] >> digit & 1 and var not in holders]
    if news:
        yield Deduction(news, rules=[rule], facts=facts, text=f"{because}. So {told(news)}.")


class _Floor(NamedTuple):
    """Why a group holds at least so many different digits: some cells that differ, and digits that those cannot be."""

    apart: list[Var]
    house: Rule | None
    others: Values
    facts: list[Fact]

    @property
    def amount(self) -> int:
        return len(self.apart) + self.others.bit_count()

    def __str__(self) -> str:
        digits = numbers(self.others, "and")
        if not self.apart:
            return f"it has {digits}"
        differ = f"{some(self.apart, 8)} differ, being in {self.house}"
        return f"{differ}, and it has {digits} besides, which they cannot be" if self.others else differ


def _floor(rule: DifferentCount, state: State) -> _Floor:
    def beside(apart: list[Var], house: Rule | None) -> _Floor:
        others = rule.held(state) & ~union(state[var] for var in apart)
        holders = {state[var]: var for var in rule.unknowns if is_single(state[var]) and state[var] & others}
        facts = [*map(state.fact, holders.values()), *(var.without(others) for var in apart if others)]
        return _Floor(apart, house, others, facts)

    floors = [beside([], None)]
    for house in state.model.rules_of(NoRepeat):
        if (house.mask & rule.where).bit_count() > 1 and house not in state.model.conditions:
            floors.append(beside([var for var in rule.unknowns if var in house.variables], house))
    return max(floors, key=lambda floor: floor.amount)


@technique(on=DifferentCount, difficulty=2.6)
def count_of_different(rule: DifferentCount, state: State) -> Iterator[Deduction]:
    """A cell that counts the different digits of a group is at least the number that the group surely has, and at most
    the number that it has room for. At the lower limit no cell brings another digit. At the upper, each that can does.
    """
    opening = f"{rule.counter} counts the different digits in {rule}"
    yield from _from_below(rule, opening, state)
    yield from _from_above(rule, opening, state)


def _from_below(rule: DifferentCount, opening: str, state: State) -> Iterator[Deduction]:
    floor, counter = _floor(rule, state), rule.counter
    if not floor.amount:
        return
    rules: list[Rule] = [rule, floor.house] if floor.house else [rule]
    because = f"{opening}, and {floor}"
    if state[counter] & span(0, floor.amount - 1):
        enough = counter.without(span(0, floor.amount - 1))
        yield Deduction(
            [enough], rules=rules, facts=floor.facts, text=f"{because}. So {counter} is at least {floor.amount}."
        )
    elif highest(state[counter]) == floor.amount:
        allowed = union([floor.others, *(state[var] for var in floor.apart)])
        if news := [var.within(allowed) for var in rule.unknowns if state[var] & ~allowed]:
            yield Deduction(
                news,
                rules=rules,
                facts=[state.fact(counter), *floor.facts, *map(state.fact, floor.apart)],
                text=f"{because}. As {state.fact(counter)}, there is no other digit. So {told(news, state)}.",
            )


def _from_above(rule: DifferentCount, opening: str, state: State) -> Iterator[Deduction]:
    counter, held = rule.counter, rule.held(state)
    bringers = [var for var in rule.unknowns if state[var] & ~held]
    possible = union(state[var] for var in rule.unknowns)
    by_cells = held.bit_count() + len(bringers)
    known = [state.fact(var) for var in rule.unknowns if state[var] != var.full]
    if possible.bit_count() < by_cells:
        because = f"{opening}, which can only hold {numbers(possible, 'and')}"
    elif not held:
        because, known = f"{opening}, which has {count(len(bringers), 'cell')}", []
    else:
        more = f"only {some(bringers, 8)} can bring {agree(len(bringers), 'another', 'more')}"
        because = f"{opening}, which has {numbers(held, 'and')}, and {more if bringers else 'no cell can bring more'}"
    most = min(by_cells, possible.bit_count())
    if highest(state[counter]) > most:
        text = f"{because}. So {counter} is at most {most}."
        yield Deduction([counter.within(span(0, most))], rules=[rule], facts=known, text=text)
    elif lowest(state[counter]) == by_cells and (news := [var.without(held) for var in bringers if state[var] & held]):
        text = f"{because}. As {state.fact(counter)}, none of those repeats a digit. So {told(news, state)}."
        yield Deduction(news, rules=[rule], facts=[state.fact(counter), *known], text=text)
