"""Seating one twin, and looking for a place for the others of its digit."""

from collections.abc import Iterator

from deducer.kit import MOST_CASES, Cell, Cells, Deduction, State, argued, cells_in, later, technique
from deducer.kit.bits import bits, is_single, mask_of, union
from deducer.kit.digits import NumberedRoom
from deducer.kit.words import listed, named, numbers

from ..rules.twins import region_of
from ._seating import Seating, Twin, TwinGroup, seatings

_MOST_DIGITS_TRIED = 3


@technique(on=seatings, difficulty=3.4)
def twin_partner(seating: Seating, state: State) -> Iterator[Deduction]:
    """Twins of one digit lie in different rows and columns, and their clues' first digits must not clash. A clue does
    not point at a cell that would leave the other twins of its digit no such place within reach.
    """
    for group in seating.groups(state):
        for room, cells, are_all in seating.recall(_hopeless_targets, group):
            if not room.number(state):
                continue
            if are_all and cells.bit_count() <= MOST_CASES:
                yield _not_that_digit(state, room, seating.group(state, group.digit, room))
            else:
                for cell in cells_in(cells):
                    yield _not_that_cell(state, room, cell, [group])
    for room in seating.rooms:
        if not room.number(state):
            yield from _as_each_digit(seating, state, room)


def _hopeless(group: TwinGroup, twin: Twin) -> Cells:
    """The cells of a twin that would leave the others no place."""
    return mask_of(seat.cell for seat in group.seats(twin) if not group.leaves_a_place(twin, seat))


def _hopeless_targets(group: TwinGroup) -> list[tuple[NumberedRoom, Cells, bool]]:
    """Each clue that has a choice of targets, those of them that are hopeless, and whether that is all of them."""
    found = []
    for twin in group.twins:
        if twin.clue and not is_single(twin.cells):
            cells = _hopeless(group, twin)
            if cells:
                found.append((twin.clue, cells, cells == twin.cells))
    return found


def _supposed_twin(group: TwinGroup) -> Twin:
    return group.twins[0]


def _hopeful(group: TwinGroup) -> Cells:
    """The cells of the supposed twin that leave the others a place."""
    twin = _supposed_twin(group)
    return twin.cells & ~_hopeless(group, twin)


def _as_each_digit(seating: Seating, state: State, room: NumberedRoom) -> Iterator[Deduction]:
    groups = [seating.group(state, digit, room) for digit in bits(room.values(state))]
    hopeful = [seating.recall(_hopeful, group) for group in groups]
    for group, cells in zip(groups, hopeful, strict=True):
        if not cells and 0 < _supposed_twin(group).cells.bit_count() <= MOST_CASES:
            yield _not_that_digit(state, room, group)
    for cell in cells_in(room.targets(state) & ~union(hopeful)):
        there = [group for group in groups if _supposed_twin(group).cells & cell.bit]
        if 0 < len(there) <= _MOST_DIGITS_TRIED:
            yield _not_that_cell(state, room, cell, there)


def _not_that_cell(state: State, room: NumberedRoom, cell: Cell, groups: list[TwinGroup]) -> Deduction:
    """The clue could find only the digits of some groups at a cell, and each would leave the other twins no place."""
    seating = groups[0].seating
    digits, values = mask_of(group.digit for group in groups), room.values(state)
    conclusion = room.pointer.is_not(room.depth(cell))

    def groups_by(cited: State) -> list[TwinGroup]:
        return [seating.group(cited, digit, room) for digit in bits(digits)]

    def is_shown(cited: State) -> bool:
        return not any(each.leaves_a_place(_supposed_twin(each), each.seat(room, cell)) for each in groups_by(cited))

    def text(cited: State) -> str:
        if room.number(state):
            [group] = groups_by(cited)
            return f"If {room.called(state)} pointed at {cell}, {_no_place(group, room, cell)}. So {conclusion}."
        cases = " ".join(f"With a {each.digit} there, {_no_place(each, room, cell)}." for each in groups_by(cited))
        return f"At {cell}, {room} could only point at a twin {numbers(digits)}. {cases} So {conclusion}."

    # Any other digit of the clue is gone from the cell, or else the cell is outside that digit's region.
    var, home = seating.digits[cell], seating.twins.homes[cell]
    others = mask_of(digit for digit in bits(values & ~digits) if room.open_to[digit] & cell.bit)
    rules = [rule for group in groups for rule in seating.rules(group)]
    rules += [seating.twin_regions.lemmas[digit].clues[room] for digit in bits(values)]
    partners = sum(len(group.twins) - 1 for group in groups)
    return argued(
        state,
        [conclusion],
        rules=rules,
        also=[*room.within(values), var.without(others & ~state[var]), home.without(others & state[var])],
        among=later(lambda: [fact for digit in bits(digits) for fact in seating.known_of(state, digit)]),
        shown=is_shown,
        text=text,
        look=cell.bit,
        difficulty=3.4 + 0.2 * min(partners - 1, 3),
    )


def _not_that_digit(state: State, room: NumberedRoom, group: TwinGroup) -> Deduction:
    """Wherever the clue points at this digit, it leaves the other twins no place."""
    seating, digit, cells = group.seating, group.digit, _supposed_twin(group).cells
    is_that_digit = bool(room.number(state))

    def is_shown(cited: State) -> bool:
        supposed = seating.group(cited, digit, room)
        return _supposed_twin(supposed).cells == cells and not _hopeful(supposed)

    def text(cited: State) -> str:
        supposed = seating.group(cited, digit, room)
        cases = " ".join(f"At {cell}, {_no_place(supposed, room, cell)}." for cell in cells_in(cells))
        if is_that_digit:
            return f"{room.called(state)} points at {named(cells, 'or')}. {cases} So it can point nowhere."
        return f"As a {digit}, {room} would point at {named(cells, 'or')}. {cases} So that ? is not {digit}."

    return argued(
        state,
        [] if is_that_digit else room.within(~(1 << digit)),
        also=room.within(1 << digit) if is_that_digit else [],
        rules=seating.rules(group),
        among=later(seating.known_of, state, digit),
        shown=is_shown,
        text=text,
        look=cells,
        difficulty=4.0,
    )


def _no_place(group: TwinGroup, room: NumberedRoom, cell: Cell) -> str:
    """What becomes of the other twins when the supposed clue points at a cell."""
    fitting = group.seating.fitting(group.seat(room, cell))
    places = []
    for twin in group.others(_supposed_twin(group)):
        left = twin.cells_among(fitting)
        aside = _why_lost(group, cell, twin.cells & ~left)
        if not left:
            none = f"{twin.clue} would have no" if twin.clue else "no ? would have a"
            return f"{none} twin {group.digit} to point at{aside}"
        places.append(f"{twin.clue or 'a ?'} would point at {named(left, 'or')}{aside}")
    region = region_of(group.digit)
    if group.cells:
        region += f", which has {named(group.cells)},"
    return f"{listed(places)}, and {region} could not link them with {group.seating.size} cells"


def _why_lost(group: TwinGroup, taken: Cell, lost: Cells) -> str:
    """An aside on the cells that one twin loses when another takes a cell."""
    in_line = group.seating.ways.peers[taken]
    reasons = {
        "is taken": lost & taken.bit,
        "would repeat the digit in a line": lost & in_line,
        "would make the first digits clash": lost & ~taken.bit & ~in_line,
    }
    aside = "; ".join(f"{named(cells, 'or')} {reason}" for reason, cells in reasons.items() if cells)
    return f" ({aside})" if aside else ""
