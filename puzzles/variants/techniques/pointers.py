"""Indexing and counting circles."""

from collections.abc import Iterator, Sequence

from deducer.basics.bits import union
from deducer.basics.words import capital, count, listed, named
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid

from ..pointers import Circled, Indexer


@technique(on=Indexer, difficulty=1.6)
def indexing(rule: Indexer, state: State) -> Iterator[Deduction]:
    """An indexer's digit tells where its own number is. So it loses the places that cannot hold that number, and the
    places that it cannot point at lose the number.
    """
    for pair in rule.pointings:
        for cause, effect in (pair, pair[::-1]):
            if state.knows(cause) and not state.knows(effect):
                yield Deduction([effect], rules=[rule], facts=[cause], text=later(_pointed, rule, [cause], [effect]))
                return
    if barred := [(digit, place) for digit, place in rule.pointings if state.allows(digit) and not state.allows(place)]:
        gone = rule.pointer.without(union(digit.values for digit, _ in barred))
        facts = [place.opposite for _, place in barred]
        yield Deduction([gone], rules=[rule], facts=facts, text=later(_pointed, rule, facts, [gone]))
    if barred := [(digit, place) for digit, place in rule.pointings if state.allows(place) and not state.allows(digit)]:
        known = rule.pointer.without(union(digit.values for digit, _ in barred))
        news = [place.opposite for _, place in barred]
        yield Deduction(news, rules=[rule], facts=[known], text=later(_pointed, rule, [known], news))


def _pointed(rule: Indexer, *sides: Sequence[Fact]) -> str:
    cause, effect = (told(facts) if len(facts) > 1 else str(facts[0]) for facts in sides)
    return capital(f"{rule} tells where {rule.own} is in its {rule.house}. As {cause}, {effect}.")


@technique(on=Circled, difficulty=3.0)
def room_in_the_circles(rule: Circled, state: State) -> Iterator[Deduction]:
    """A circled digit needs circles in as many rows as it counts, and likewise columns and boxes. If there are only
    just enough, it is in a circle in each of them.
    """
    digits, digit, circles = rule.digits, rule.digit, rule.all
    places = state.places(digits, digit) & circles
    for kind in ("row", "column", "box"):
        houses = [house for house in state.model.view(DigitGrid).houses if house.kind == kind and house.mask & places]
        cells = union(house.mask for house in houses)
        if not houses or places & ~cells or len(houses) > digit:
            continue
        facts = digits.are_not(circles & ~cells, digit)
        room = f"{digit} must be in {count(digit, 'circle')}, and those that can hold it all lie in {listed(houses)}."
        if len(houses) < digit:
            yield broken(rule, *houses, facts=facts, text=f"The digit {room} That is too few.")
        elif losers := state.places(digits, digit) & cells & ~circles:
            text = f"The digit {room} So each of those has it in a circle, and it is not in {named(losers)}."
            yield Deduction(digits.are_not(losers, digit), rules=[rule, *houses], facts=facts, text=text)
