"""Seating one twin, and looking for a place for the others of its digit."""

from collections import defaultdict
from collections.abc import Iterator

from deducer.kit import MOST_CASES, Cell, Cells, Deduction, State, argued, cells_in, later, technique
from deducer.kit.bits import bits, is_single, mask_of, union
from deducer.kit.board import first_cell
from deducer.kit.numbered_rooms import NumberedRoom
from deducer.kit.words import named, numbers

from ..rules.regions import with_twins_of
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
                yield _not_those_cells(state, room, mask_of(cells_in(cells)[:MOST_CASES]), [group])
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
            yield _not_those_cells(state, room, cell.bit, there)


def _not_those_cells(state: State, room: NumberedRoom, cells: Cells, groups: list[TwinGroup]) -> Deduction:
    """The clue could find only the digits of some groups at some cells, and each would leave the other twins no place.

    Either the cells or the groups are just one.
    """
    seating, cell = groups[0].seating, first_cell(cells)
    digits, values = mask_of(group.digit for group in groups), room.values(state)
    missed, so = room.missing(state, cells)

    def groups_by(cited: State) -> list[TwinGroup]:
        return [seating.group(cited, digit, room) for digit in bits(digits)]

    def is_shown(cited: State) -> bool:
        seats = ((group, group.seat(room, each)) for group in groups_by(cited) for each in cells_in(cells))
        return not any(group.leaves_a_place(_supposed_twin(group), seat) for group, seat in seats)

    def text(cited: State) -> str:
        if room.number(state):
            [group] = groups_by(cited)
            (some, fate), *more = _fates(group, room, cells)
            return f"If {room.called(state)} pointed at {named(some, 'or')}, {fate}.{_at_each(more)} So {so}."
        cases = " ".join(f"With a {each.digit}, {_no_place(each, room, cell)}." for each in groups_by(cited))
        if len(groups) == 1:
            cases = f"Then {_no_place(groups_by(cited)[0], room, cell)}."
        return f"At {cell}, {room} could only find a twin {numbers(digits)}. {cases} So {so}."

    # Any other digit of the clue is gone from the cell, or else the cell is outside that digit's region.
    var, home = seating.digits[cell], seating.twins.homes[cell]
    others = mask_of(digit for digit in bits(values & ~digits) if room.open_to[digit] & cell.bit)
    rules = [rule for group in groups for rule in seating.rules(group)]
    rules += [seating.twin_regions.lemmas[digit].clues[room] for digit in bits(values)]
    partners = sum(len(group.twins) - 1 for group in groups)
    return argued(
        state,
        missed,
        rules=rules,
        also=[*room.within(values), var.without(others & ~state[var]), home.without(others & state[var])],
        among=later(lambda: [fact for digit in bits(digits) for fact in seating.known_of(state, digit)]),
        shown=is_shown,
        text=text,
        look=cells,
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
        fates = _fates(supposed, room, cells)
        cases = _at_each(fates) if len(fates) > 1 else f" Then {fates[0][1]}."
        if is_that_digit:
            return f"{room.called(state)} points at {named(cells, 'or')}.{cases} So it can point nowhere."
        return f"As a {digit}, {room} would point at {named(cells, 'or')}.{cases} So that ? is not {digit}."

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
        gist=later("{} has nowhere left to point".format, room),
    )


def _fates(group: TwinGroup, room: NumberedRoom, cells: Cells) -> list[tuple[Cells, str]]:
    """Some targets of the supposed clue, with those together that fail for the same reason."""
    alike: dict[str, Cells] = defaultdict(int)
    for cell in cells_in(cells):
        alike[_no_place(group, room, cell)] |= cell.bit
    return [(some, fate) for fate, some in alike.items()]


def _at_each(fates: list[tuple[Cells, str]]) -> str:
    return "".join(f" At {named(cells, 'or')}, {fate}." for cells, fate in fates)


def _no_place(group: TwinGroup, room: NumberedRoom, cell: Cell) -> str:
    """What becomes of the other twins when the supposed clue points at a cell."""
    fitting = group.seating.fitting(group.seat(room, cell))
    others = group.others(_supposed_twin(group))
    in_line = group.seating.ways.peers[cell] | cell.bit
    for twin in others:
        if twin.clue and twin.clue.mask & cell.bit:
            return f"{twin.clue} would need a second {group.digit} in its line"
    for twin in others:
        if not twin.cells_among(fitting):
            if twin.clue and twin.cells and not twin.cells & ~in_line:
                return f"its {group.digit} would share a row or column with that of {_clue_of(group, twin)}"
            none = f"{twin.clue} could point at no" if twin.clue else "no ? could point at a"
            where = " in another row and column" if twin.cells & in_line else ""
            return f"{none} twin {group.digit}{where}{_clashing(twin.cells & ~in_line)}"

    # The cells that the others lose are told only where the region could have used them.
    held = [str(each) for each in cells_in(group.cells & ~cell.bit)]
    stops = with_twins_of(held, [_clue_of(group, twin) for twin in others])
    text = f"{region_of(group.digit)} would need over {group.seating.size} cells to link it with {stops}"
    if group.can_link(cell.bit, [twin.cells for twin in others]) and any(twin.cells & in_line for twin in others):
        text += ", in another row and column"
    if group.can_link(cell.bit, [twin.cells & ~in_line for twin in others]):
        text += _clashing(union(twin.cells & ~in_line & ~twin.cells_among(fitting) for twin in others))
    return text


def _clue_of(group: TwinGroup, twin: Twin) -> str:
    """With the cells where its twin may be, unless those are its whole line."""
    if twin.clue and twin.cells == twin.clue.open_to[group.digit]:
        return str(twin.clue)
    return f"{twin.clue or 'a ?'} ({named(twin.cells, 'or')})"


def _clashing(cells: Cells) -> str:
    return f" ({named(cells, 'or')} would make the first digits clash)" if cells else ""
