"""What a numbered room says about its first digit and the cell that it points at."""

from collections import defaultdict
from collections.abc import Iterator

from deducer.basics.bits import is_single, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import are, capital, listed, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.numbered_rooms import NumberedRoom

_ONE = 1 << 1
"""The digit that points at itself, as a set."""


@technique(on=NumberedRoom, difficulty=1.2)
def follow_the_pointer(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    """A known first digit places the clue's digit, and a known place for the clue's digit fixes the first digit. So
    the last place for either places both. A ? is the digit that it points at.
    """
    number = room.number(state)
    if state.is_placed(room.pointer) and state[room.pointer]:
        yield from _at_the_target(room, state)
    elif number and room.house:
        places = state.places(room.digits, number) & room.mask
        found = places & ~state.open(room.digits)
        if found:
            yield _back_from(room, state, first_cell(found))
        elif is_single(places) and places != room.pointer.cells:
            yield _last_place(room, state, first_cell(places))


def _back_from(room: NumberedRoom, state: State, cell: Cell) -> Deduction:
    number, aim = room.number(state), room.pointer.is_(room.depth(cell))
    return Deduction(
        [aim],
        rules=room.with_line,
        facts=[room.digits[cell].is_(number), *room.within(1 << number)],
        text=capital(f"{room.called(state)} must point at the {number} at {cell}, so {aim}."),
    )


def _last_place(room: NumberedRoom, state: State, cell: Cell) -> Deduction:
    number, aim = room.number(state), room.pointer.is_(room.depth(cell))
    return Deduction(
        [room.digits[cell].is_(number), aim],
        rules=room.with_line,
        facts=[*room.digits.are_not(room.mask & ~cell.bit, number), *room.within(1 << number)],
        text=f"The only place for {number} in {room.house} is {cell}, so by {room.called(state)}, {aim}.",
        difficulty=1.5,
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
        text = f"{aim}, and the ? is {numbers(both or state[target])}."
        yield Deduction(room.within(state[target]), rules=[room], facts=facts, text=text)


class ShownNumbers:
    """A subject: the clues that show a number above 1, since one remark serves them all."""

    def __init__(self, rooms: list[NumberedRoom]) -> None:
        self.rooms = rooms
        self.variables = list(dict.fromkeys(var for room in rooms for var, _ in _not_itself(room, room.shown)))


def _not_itself(room: NumberedRoom, number: int) -> list[Fact]:
    return [room.pointer.without(_ONE | 1 << number), room.digits[room.line[number - 1]].is_not(number)]


def _rooms_and_numbers(model: Model) -> list[NumberedRoom | ShownNumbers]:
    rooms = model.rules_of(NumberedRoom)
    shown = [room for room in rooms if room.house and room.shown > 1]
    sure = [room for room in shown if room not in model.conditions]
    if len(sure) < 2:
        return list(rooms)
    return [ShownNumbers(sure), *(room for room in rooms if room not in sure)]


@technique(on=_rooms_and_numbers, difficulty=1.5)
def self_reference(subject: NumberedRoom | ShownNumbers, state: State) -> Iterator[Deduction]:
    """A first digit of 1 points at itself, so it needs a clue of 1. Under a clue k above 1 the first digit is not k
    either, and nor is the k-th cell, since the line would then have k twice.
    """
    if isinstance(subject, ShownNumbers):
        return _of_all_numbers(subject, state)
    return _of_one_clue(subject, state)


def _of_all_numbers(numbers_shown: ShownNumbers, state: State) -> Iterator[Deduction]:
    lost: dict[Var, Values] = defaultdict(int)
    rules: list[Rule] = []
    for room in numbers_shown.rooms:
        for var, values in filter(state.is_news, _not_itself(room, room.shown)):
            lost[var] |= var.full & ~values
            rules += room.with_line
    if lost:
        conclusions = [var.without(lost[var]) for var in sorted(lost)]
        text = (
            "Under a clue k above 1, the first digit is not 1 (it would point at itself), and neither it nor the k-th "
            f"cell is k (both would be). So {told(conclusions)}."
        )
        yield Deduction(conclusions, rules=rules, text=text)


def _of_one_clue(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    number, pointer = room.number(state), room.pointer
    cell = room.digits[room.line[number - 1]]
    if number > 1 and room.house and (state[pointer] | state[cell]) >> number & 1:
        yield Deduction(
            _not_itself(room, number),
            rules=[room, room.house],
            facts=room.within(1 << number),
            text=(
                f"By {room.called(state)}, {pointer} is not 1 (it would point at itself), "
                f"and neither it nor {cell} is {number} (both would be)."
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
    clue's digit is not in the X-th cell. A clue that this leaves one target points at it. A ? is not a digit that
    none of its targets can hold.
    """
    yield from _not_pointing_at(room, state)
    yield from _not_pointed_at(room, state)


def _not_pointing_at(room: NumberedRoom, state: State) -> Iterator[Deduction]:
    pointer, values = room.pointer, room.values(state)
    options = {cell: room.options(state, depth) for depth, cell in room.aims(state)}
    dead = mask_of(cell for cell, found in options.items() if not found & values)
    left = room.targets(state) & ~dead
    places_a_second_digit = room.number(state) and left != pointer.cells
    if is_single(left) and not state.is_placed(pointer) and (dead or places_a_second_digit):
        yield _last_target(room, state, first_cell(left), dead)
    elif dead:
        depths = mask_of(map(room.depth, cells_in(dead)))
        yield Deduction(
            [pointer.without(depths)],
            rules=room.with_line,
            facts=room.why_unfit(state, dead, values) + room.within(values),
            text=capital(f"{_finds_none(room, state, dead)}, so {pointer} is not {numbers(depths)}."),
        )
    elif room.unknown and not state.is_placed(pointer) and (unfound := values & ~union(options.values())):
        own = f" It points at {pointer} only as a 1." if state[pointer] & _ONE else ""
        repeats = [
            cell for depth, cell in room.aims(state) if (state[room.digits[cell]] & unfound & ~_ONE) >> depth & 1
        ]
        if repeats:
            own += f" At {listed(repeats, 'or')} it cannot find its own first digit."
        yield Deduction(
            room.within(~unfound),
            rules=room.with_line,
            facts=[state.fact(pointer), *room.why_unfit(state, room.targets(state), unfound)],
            text=capital(f"{room} points at {named(room.targets(state), 'or')}.{own} So it is not {numbers(unfound)}."),
        )


def _finds_none(room: NumberedRoom, state: State, dead: Cells) -> str:
    values = room.values(state)
    would_repeat = any(state[var] & values for var in room.digits.at(dead))
    unless = " without repeating its first digit" if would_repeat else ""
    return f"{room.called(state)} can find no {numbers(values)} at {named(dead, 'or')}{unless}"


def _last_target(room: NumberedRoom, state: State, cell: Cell, dead: Cells) -> Deduction:
    """Every other first digit is gone, or would point at one of the `dead` cells."""
    pointer, values, number = room.pointer, room.values(state), room.number(state)
    placed = [pointer.is_(room.depth(cell))]
    if number and not cell.bit & pointer.cells:
        placed.append(room.digits[cell].is_(number))
    if dead:
        text = f"{pointer} is {numbers(state[pointer])}, but {_finds_none(room, state, dead)}. So {listed(placed)}."
    else:
        text = f"{pointer} can only be {state.value(pointer)}, so by {room.called(state)}, {placed[-1]}."
    facts = [state.fact(pointer), *room.why_unfit(state, dead, values), *room.within(values)]
    return Deduction(placed, rules=room.with_line, facts=facts, text=text, difficulty=2.2)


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
                    f"{pointer} is not {numbers(depths)}, so by {room.called(state)}, {are(cells, f'not {number}')}."
                )
            ),
        )
