"""Colouring an entropic or modular line in threes."""

from collections.abc import Iterator
from itertools import product

from deducer.basics.board import Cells
from deducer.basics.words import named, numbers
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique

from ..patterns import Cycle


@technique(on=Cycle, difficulty=2.0)
def colouring_in_threes(rule: Cycle, state: State) -> Iterator[Deduction]:
    """Every third cell of an entropic or modular line is of one kind. So what one of them cannot be, none can. And if
    two of the three sets have only two kinds between them, the other set is of the third kind.
    """
    digits = rule.digits

    def one_that_is_not(kind: Values, cells: Cells) -> Var | None:
        return next((var for var in digits.at(cells) if not state[var] & kind), None)

    for cells, kind in product(rule.colours, rule.kinds):
        lacking = one_that_is_not(kind, cells)
        if lacking and (news := [var.without(kind) for var in digits.at(cells) if state[var] & kind]):
            text = f"On {rule}, {named(cells)} are of one kind. As {lacking.without(kind)}, none of them is."
            yield Deduction(news, rules=[rule], facts=[lacking.without(kind)], text=text)
    if len(rule.colours) != 3:
        return
    for cells, kind in product(rule.colours, rule.kinds):
        others = [one_that_is_not(kind, colour) for colour in rule.colours if colour != cells]
        one, other = others[0], others[1]
        if one and other and any(state[var] & ~kind for var in digits.at(cells)):
            yield Deduction(
                [var.within(kind) for var in digits.at(cells)],
                rules=[rule, rule.near],
                facts=[one.without(kind), other.without(kind)],
                text=(
                    f"Colour {rule} in threes: one colour is {numbers(kind, 'or')}. It is not that of {one} or of "
                    f"{other}, so it is that of {named(cells)}."
                ),
                difficulty=2.8,
            )
