"""Groups and regions whose shapes have names."""

from collections.abc import Iterator

from deducer.basics.bits import union
from deducer.basics.board import cells_in
from deducer.basics.words import capital, count, listed
from deducer.model.state import State
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.groups.places import InPlaces, NumberOfShapes, is_drawn
from deducer.rules.regions.pieces import shape_named


@technique(on=InPlaces, difficulty=1.6)
def only_shape(rule: InPlaces, state: State) -> Iterator[Deduction]:
    """A finished group has the name of its shape. It is harder to see that only one shape has room to cover a cell."""
    layer = rule.layer
    for cell in cells_in(state.open(layer)):
        numbers = rule.covering[cell]
        places = rule.fitting(numbers, state)
        if len({place.shape for place in places}) != 1:
            continue
        first = places[0]
        if is_drawn(first, state):
            text = f"{cell} is in {rule.called(first)}."
            yield Deduction(layer.are(first.cells, first.shape), rules=[rule], facts=first.drawn, text=text)
        elif len(places) > 1:
            facts = later(rule.obstacles, numbers, state)
            text = f"Only {layer.called(first.shape)} has room to cover {cell}."
            yield Deduction(layer.are(cell.bit, first.shape), rules=[rule], facts=facts, text=text, difficulty=3.6)


@technique(on=NumberOfShapes, difficulty=1.4)
def enough_of_a_shape(rule: NumberOfShapes, state: State) -> Iterator[Deduction]:
    """Once all the ships of one kind are found, no other ship is of that kind."""
    layer, found = rule.of.layer, rule.found(state)
    if len(found) < rule.number:
        return
    facts = [fact for place in found for fact in place.drawn]
    where = f" (at {listed(shape_named(place.cells) for place in found)})" if found else ""
    has = f"the board has {count(len(found), rule.kind)}{where}"
    others = state.places(layer, rule.shape) & ~union(place.cells for place in found)
    if len(found) > rule.number:
        yield broken(rule, facts=facts, text=capital(f"{has}, and may have only {rule.number}."))
    elif others:
        text = capital(f"{has}, which is all that it may. So no other {layer.group} is {layer.called(rule.shape)}.")
        yield Deduction(layer.are_not(others, rule.shape), rules=[rule, rule.of], facts=facts, text=text)


@technique(on=InPlaces, difficulty=3.4)
def however_it_lies(rule: InPlaces, state: State) -> Iterator[Deduction]:
    """A shape that is known to cover a cell takes the cells that all its places there have, and closes off those
    that they all touch.
    """
    layer = rule.layer
    for cell in cells_in(layer.board.all & ~state.open(layer)):
        numbers = rule.covering[cell]
        places = rule.fitting(numbers, state)
        if len(places) <= MOST_CASES:
            continue  # they can be listed
        first, *others = places
        shared = [fact for fact in first.drawn if state.is_news(fact) and all(fact in it.drawn for it in others)]
        if shared:
            yield Deduction(
                shared,
                rules=[rule],
                facts=later(rule.obstacles, numbers, state),
                text=f"However the {layer.names[first.shape]} at {cell} lies, {told(shared, near=cell.bit)}.",
            )
