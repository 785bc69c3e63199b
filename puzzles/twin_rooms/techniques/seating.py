"""Seating the twins of a digit together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import prod

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.edges import reach, vital
from deducer.basics.words import count, listed, named, numbers
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.minimise import argued
from deducer.reasoning.technique import technique
from deducer.rules.digits.numbered_room_cases import RoomCase
from deducer.rules.digits.numbered_rooms import NumberedRoom
from deducer.rules.digits.ways import Verdict

from ..rules.twins import region_of
from ._seating import Seating, Slot, TwinGroup, cells_of, seatings

_MOST_TO_SIFT = 36
_MOST_DIGITS_TRIED = 3


@technique(on=seatings, difficulty=3.4)
def twin_partner(seating: Seating, state: State) -> Iterator[Deduction]:
    """Twins of one digit lie in different rows and columns, and their clues' first digits must not clash. A clue does
    not point at a cell that would leave the other twins of its digit no such place within reach.
    """
    for party in seating.parties(state):
        stranded = [seat for seat in seating.recall(_stranded, party) if seat.room.number(state)]
        for room in dict.fromkeys(seat.room for seat in stranded):
            guest = seating.party(state, party.digit, room)
            cells = mask_of(seat.cell for seat in stranded if seat.room is room)
            if cells == cells_of(guest.slots[0]) and cells.bit_count() <= MOST_CASES:
                yield _not_that(state, room, guest)
            else:
                yield from (_not_there(state, room, cell, [party]) for cell in cells_in(cells))
    for room in seating.rooms:
        if not room.number(state):
            yield from _as_each_digit(seating, state, room)


def _stranded(party: TwinGroup) -> list[RoomCase]:
    """The seats of its clues that leave the other twins no place."""
    own = ((number, slot) for number, slot in enumerate(party.slots) if len(slot) == 1 and not is_single(slot[0][1]))
    return [seat for number, slot in own for seat in party.seats(slot) if not party.seated(seat, number).is_linkable()]


def _free_seats(party: TwinGroup) -> Cells:
    """The seats of the first slot that leave the other twins a place."""
    return mask_of(seat.cell for seat in party.seats(party.slots[0]) if party.seated(seat).is_linkable())


def _as_each_digit(seating: Seating, state: State, room: NumberedRoom) -> Iterator[Deduction]:
    parties = [seating.party(state, digit, room) for digit in bits(room.values(state))]
    seats = [seating.recall(_free_seats, party) for party in parties]
    for party, cells in zip(parties, seats, strict=True):
        if not cells and 0 < cells_of(party.slots[0]).bit_count() <= MOST_CASES:
            yield _not_that(state, room, party)
    for cell in cells_in(room.targets(state) & ~union(seats)):
        if 0 < len(able := [party for party in parties if cells_of(party.slots[0]) & cell.bit]) <= _MOST_DIGITS_TRIED:
            yield _not_there(state, room, cell, able)


def _not_there(state: State, room: NumberedRoom, cell: Cell, parties: list[TwinGroup]) -> Deduction:
    seating, digits = parties[0].seating, [party.digit for party in parties]
    fact, values = room.pointer.is_not(room.depth(cell)), room.values(state)

    def guests(known: State) -> list[TwinGroup]:
        return [seating.party(known, digit, room) for digit in digits]

    def text(known: State) -> str:
        if room.number(state):
            return f"If {room.called(state)} pointed at {cell}, {_no_place(guests(known)[0], cell)}. So {fact}."
        cases = " ".join(f"With a {party.digit} there, {_no_place(party, cell)}." for party in guests(known))
        return f"At {cell}, {room} could only point at a twin {numbers(mask_of(digits))}. {cases} So {fact}."

    var, home = seating.digits[cell], seating.twins.homes[cell]
    others = mask_of(digit for digit in bits(values) if digit not in digits and room.open_to[digit] & cell.bit)
    aims = (seating.survey.lemmas[digit].clues[room] for digit in bits(values))
    return argued(
        state,
        [fact],
        rules=[*(rule for party in parties for rule in seating.rules(party)), *aims],
        also=[*room.within(values), var.without(others & ~state[var]), home.without(others & state[var])],
        among=(fact for digit in digits for fact in seating.known_of(state, digit)),
        shown=lambda known: not any(party.seated(party.seat(room, cell)).is_linkable() for party in guests(known)),
        text=text,
        look=cell.bit,
        difficulty=round(3.4 + 0.2 * min(sum(len(party.slots) - 1 for party in parties) - 1, 3), 1),
    )


def _not_that(state: State, room: NumberedRoom, party: TwinGroup) -> Deduction:
    seating, digit, cells = party.seating, party.digit, cells_of(party.slots[0])
    is_known = bool(room.number(state))

    def shown(known: State) -> bool:
        guest = seating.party(known, digit, room)
        return cells_of(guest.slots[0]) == cells and not _free_seats(guest)

    def text(known: State) -> str:
        guest = seating.party(known, digit, room)
        cases = " ".join(f"At {cell}, {_no_place(guest, cell)}." for cell in cells_in(cells))
        if is_known:
            return f"{room.called(state)} points at {named(cells, 'or')}. {cases} So it can point nowhere."
        return f"As a {digit}, {room} would point at {named(cells, 'or')}. {cases} So that ? is not {digit}."

    return argued(
        state,
        [] if is_known else room.within(~(1 << digit)),
        also=room.within(1 << digit) if is_known else [],
        rules=seating.rules(party),
        among=later(seating.known_of, state, digit),
        shown=shown,
        text=text,
        look=cells,
        difficulty=4.0,
    )


def _whose(slot: Slot) -> str:
    return str(slot[0][0]) if len(slot) == 1 else "a ?"


def _no_place(party: TwinGroup, cell: Cell) -> str:
    """What becomes of the other twins when the first sits in a cell."""
    rest, parts = party.seated(party.seat(party.slots[0][0][0], cell)), []
    for slot, left in zip(party.slots[1:], map(cells_of, rest.slots), strict=True):
        lost = cells_of(slot) & ~left
        why = {
            "is taken": lost & cell.bit,
            "would repeat the digit in a line": lost & party.seating.ways.peers[cell],
            "would make the first digits clash": lost & ~cell.bit & ~party.seating.ways.peers[cell],
        }
        aside = "; ".join(f"{named(cells, 'or')} {words}" for words, cells in why.items() if cells)
        aside = f" ({aside})" if aside else ""
        if not left:
            none = f"{_whose(slot)} would have no" if len(slot) == 1 else "no ? would have a"
            return f"{none} twin {party.digit} to point at{aside}"
        parts.append(f"{_whose(slot)} would point at {named(left, 'or')}{aside}")
    region = region_of(party.digit) + (f", which has {named(party.cells)}," if party.cells else "")
    return f"{listed(parts)}, and {region} could not link them with {party.seating.size} cells"


def _ways(party: TwinGroup) -> list[tuple[RoomCase, ...]] | None:
    """The ways to seat it, if a person could sift and list them."""
    if not 1 < prod(sum(cells.bit_count() for _, cells in slot) for slot in party.slots) <= _MOST_TO_SIFT:
        return None
    ways = list(islice(party.ways(), MOST_CASES + 1))
    return ways if len(ways) <= MOST_CASES else None


def _verdict(party: TwinGroup) -> Verdict:
    ways = party.seating.recall(_ways, party)
    return Verdict.of(ways or ())


def _shapes(party: TwinGroup) -> tuple[Cells, Cells]:
    """The cells that its region takes in every way to seat it, and those that it might take in some."""
    size, inside, reached = party.seating.size, party.seating.digits.board.all, 0
    for seats in party.seating.recall(_ways, party) or ():
        cells = party.cells | mask_of(seat.cell for seat in seats)
        reached |= (near := reach(party.floor, cells, (), party.allowed, size))
        if near and inside & ~cells:
            inside &= cells | vital(party.floor, cells, (), near, size, inside)
    return inside & reached, reached


@technique(on=seatings, difficulty=4.4, in_chains=True)
def twin_seating(seating: Seating, state: State) -> Iterator[Deduction]:
    """When the twins of a digit can sit in six ways at most, out of each other's lines and within reach, list them.
    Whatever holds in every way is true: of the twins, of their clues' first digits, or of their region.
    """
    homes = seating.twins.homes
    for party in seating.parties(state):
        if (ways := seating.recall(_ways, party)) is None:
            continue
        if not ways:
            yield _in_each_way(state, party, [], "", lambda other: not seating.recall(_ways, other))
        elif news := seating.ways.news(seating.recall(_verdict, party), state):
            facts, then = seating.ways.facts(news), seating.ways.told(news)
            yield _in_each_way(state, party, facts, then, _shows(news))
        else:
            inside, reached = seating.recall(_shapes, party)
            if cells := inside & ~party.cells:
                facts, then = homes.are(cells, party.digit), f"their region takes {named(cells)} to link them"
                yield _in_each_way(state, party, facts, then, _takes(cells))
            elif cells := party.allowed & ~reached:
                facts, then = homes.are_not(cells, party.digit), f"their region cannot reach {named(cells, 'or')}"
                yield _in_each_way(state, party, facts, then, _misses(cells))


def _shows(news: Verdict) -> Callable[[TwinGroup], bool]:
    return lambda party: _verdict(party).covers(news)


def _takes(cells: Cells) -> Callable[[TwinGroup], bool]:
    return lambda party: not cells & ~_shapes(party)[0]


def _misses(cells: Cells) -> Callable[[TwinGroup], bool]:
    return lambda party: not cells & _shapes(party)[1]


def _in_each_way(
    state: State, party: TwinGroup, conclusions: Sequence[Fact], then: str, holds: Callable[[TwinGroup], bool]
) -> Deduction:
    seating, digit = party.seating, party.digit

    def shown(known: State) -> bool:
        other = seating.party(known, digit)
        if len(other.slots) != len(party.slots) or (ways := seating.recall(_ways, other)) is None:
            return False
        # The list must have no way that the board has ruled out.
        return len(ways) <= len(seating.recall(_ways, party) or ()) and holds(other)

    def text(known: State) -> str:
        other = seating.party(known, digit)
        seats = listed(f"{_whose(slot)} at {named(cells_of(slot), 'or')}" for slot in other.slots)
        region = f"a region of {seating.size} cells" + (f" that has {named(other.cells)}" if other.cells else "")
        sifted = f"Twin {digit}s are pointed at by {seats}. With no clash of digits, {region} can link them in"
        if not (ways := _ways(other)):
            return f"{sifted} no way."
        told = listed((f"({', '.join(map(str, seats))})" for seats in ways), "or")
        return f"{sifted} only {count(len(ways), 'way')}: {told}. {'In each,' if ways[1:] else 'So'} {then}."

    return argued(
        state,
        conclusions,
        rules=seating.rules(party),
        also=[seating.twins.exist(digit)],
        among=later(seating.known_of, state, digit),
        shown=shown,
        text=text,
        look=union(map(cells_of, party.slots)),
    )
