"""What a numbered room says about its first digit and the cell that it points at."""

from collections.abc import Iterator

from deducer.basics.bits import is_single, mask_of, union
from deducer.basics.board import cells_in, first_cell
from deducer.basics.words import are, capital, named, numbers
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.digits.numbered_rooms import NumberedRoom

_ONE = 1 << 1
"""The digit that points at itself, as a set."""


@technique(on=NumberedRoom, difficulty=1.2)
def follow_the_pointer(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    """A known first digit places the clue's digit, and a known place for the clue's digit fixes the first digit. A ?
    is the digit that it points at.
    """
    digits, pointer = room.digits, room.pointer
    number = room.number(state)
    if state.is_placed(pointer) and state[pointer]:
        yield from _at_the_target(room, state)
    elif number and room.house and (found := state.known(digits, number) & room.mask & ~pointer.cells):
        cell = first_cell(found)
        depth = room.depth(cell)
        yield Deduction(
            [pointer.is_(depth)],
            rules=[room, room.house],
            facts=[digits[cell].is_(number), *room.within(1 << number)],
            text=capital(f"{room.called(state)} must point at the {number} at {cell}, so {pointer} is {depth}."),
        )


def _at_the_target(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    """The first digit is known. The clue narrows its target, or each narrows the other, or the target narrows a ?."""
    pointer = room.pointer
    target = room.digits[first_cell(room.targets(state))]
    aim = f"{pointer} is {state.value(pointer)}, so {room.called(state)} points at {target}"
    values = room.values(state)
    both = values & state[target]
    if room.number(state) or both == values != state[target]:
        fact = target.within(values)
        facts = [state.fact(pointer), *room.within(values)]
        yield Deduction([fact], rules=[room], facts=facts, text=later(lambda: f"{aim}, and {fact}."))
    elif both and (both != state[target] or (is_single(both) and not state.is_placed(target))):
        facts = [state.fact(pointer), state.fact(target), *room.within(values)]
        text = f"{aim}, and only {numbers(both)} suits both the ? and that cell."
        yield Deduction([target.within(both), *room.within(both)], rules=[room], facts=facts, text=text)
    elif values != both:
        facts = [state.fact(pointer), state.fact(target)]
        text = f"{aim}, and is {numbers(both or state[target])}."
        yield Deduction(room.within(state[target]), rules=[room], facts=facts, text=text)


@technique(on=NumberedRoom, difficulty=1.5)
def self_reference(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    """A first digit of 1 points at itself, so it needs a clue of 1. Under a clue k above 1 the first digit is not k
    either, and nor is the k-th cell, since the line would then have k twice.
    """
    number, pointer = room.number(state), room.pointer
    cell = room.digits[room.line[number - 1]]
    if number > 1 and room.house and (state[pointer] | state[cell]) >> number & 1:
        yield Deduction(
            [pointer.without(_ONE | 1 << number), cell.is_not(number)],
            rules=[room, room.house],
            facts=room.within(1 << number),
            text=(
                f"By {room.called(state)}, {pointer} is not 1, which would point at itself. "
                f"And a {number} at {pointer} or {cell} would need one at the other too, so neither is {number}."
            ),
        )
    elif state[pointer] & ~room.values(state) & _ONE:
        yield Deduction(
            [pointer.is_not(1)],
            rules=[room],
            facts=room.within(~_ONE),
            text=f"A 1 at {pointer} would point at itself, but {room} is not 1. So {pointer} is not 1.",
        )


@technique(on=NumberedRoom, difficulty=2.0)
def dead_target(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    """If the X-th cell cannot hold the clue's digit, the first digit is not X. And if the first digit cannot be X, the
    clue's digit is not in the X-th cell. A ? is not a digit that none of its targets can hold.
    """
    yield from _not_pointing_at(room, state)
    yield from _not_pointed_at(room, state)


def _not_pointing_at(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    pointer, values = room.pointer, room.values(state)
    lines = [room.house] if room.house else []
    options = {cell: room.options(state, depth) for depth, cell in room.aims(state)}
    if dead := mask_of(cell for cell, found in options.items() if not found & values):
        depths = mask_of(map(room.depth, cells_in(dead)))
        would_repeat = any(state[var] & values for var in room.digits.at(dead))
        unless = " without repeating its first digit" if would_repeat else ""
        yield Deduction(
            [pointer.without(depths)],
            rules=[room, *lines],
            facts=room.why_unfit(state, dead, values) + room.within(values),
            text=capital(
                f"{room.called(state)} can find no {numbers(values)} at {named(dead, 'or')}{unless}, "
                f"so {pointer} is not {numbers(depths)}."
            ),
        )
    elif room.unknown and not state.is_placed(pointer) and (unfound := values & ~union(options.values())):
        own = f" It points at {pointer} only as a 1." if state[pointer] & _ONE else ""
        yield Deduction(
            room.within(~unfound),
            rules=[room, *lines],
            facts=[state.fact(pointer), *room.why_unfit(state, room.targets(state), unfound)],
            text=capital(f"{room} points at {named(room.targets(state), 'or')}.{own} So it is not {numbers(unfound)}."),
        )


def _not_pointed_at(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    digits, pointer, number = room.digits, room.pointer, room.number(state)
    if number and room.house and (cells := state.places(digits, number) & room.mask & ~room.targets(state)):
        depths = mask_of(map(room.depth, cells_in(cells)))
        yield Deduction(
            digits.are_not(cells, number),
            rules=[room, room.house],
            facts=[pointer.without(depths), *room.within(1 << number)],
            text=later(
                lambda: (
                    f"{pointer} is not {numbers(depths)}, so {room.called(state)} does not point at "
                    f"{named(cells, 'or')}, and {are(cells, f'not {number}')}."
                )
            ),
        )
