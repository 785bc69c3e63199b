"""Seating all the twins of a digit together."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from deducer.kit import (
    MOST_CASES,
    MOST_SIFTED,
    Cases,
    Cells,
    Deduction,
    Fact,
    Fault,
    State,
    Values,
    Var,
    Way,
    argued,
    few,
    later,
    technique,
)
from deducer.kit.bits import mask_of, union
from deducer.kit.board import first_cell
from deducer.kit.regions import reach, vital
from deducer.kit.words import listed

from ._seating import Seat, Seating, TwinGroup, seatings

_MOST_LOOKED_AT = 36
"""The ways to seat the twins, before those with two twins in one line are dropped."""
_CLASH = "clash with a first digit"

Seats = tuple[Seat, ...]
"""One for each twin of a group."""
Settled = Callable[[TwinGroup, Seats], Sequence[Fact]]
"""Gives the facts of one kind that hold if the twins take some seats."""


class _Table(NamedTuple):
    """The ways to seat a group in different rows and columns, and what is wrong with some, by their places."""

    ways: Sequence[Seats]
    faults: dict[int, Fault]

    @property
    def left(self) -> list[Seats]:
        return [seats for place, seats in enumerate(self.ways) if place not in self.faults]


@technique(on=seatings, difficulty=4.4, in_chains=True)
def twin_seating(seating: Seating, state: State) -> Iterator[Deduction]:
    """List the few ways in which the twins of a digit can sit in different rows and columns. Drop each in which their
    clues' first digits clash, or their region cannot link them. Whatever holds in all the rest is true: of the twins,
    of those first digits, of the cells that see them, or of their region.

    Where there are many ways, those in which a twin or a first digit is not in one cell may still be few.
    """
    for group in seating.groups(state):
        table = seating.recall(_table, group)
        if table is None:
            continue
        # The plainest conclusion goes first, since the others may follow from it.
        kinds = (_digits_placed, _digits_seen, _region_cells) if len(table.ways) <= MOST_CASES else (_digits_placed,)
        for settled in kinds:
            # Most ways settle nothing new, and this is the quickest way to see that.
            if table.left and all(map(state.knows, seating.recall(_agreed, group, settled))):
                continue
            found = list(_cases(group, table, settled).sifted(state, dict(table.faults)))
            if found:
                yield from (_citing_least(state, group, settled, deduction) for deduction in found)
                break


def _table(group: TwinGroup) -> _Table | None:
    """None if a person could not go through the ways."""
    seats = [group.seats(twin) for twin in group.twins]
    if not 1 < prod(map(len, seats)) <= _MOST_LOOKED_AT:
        return None
    ways = few(filter(_in_different_lines, product(*seats)), MOST_SIFTED)
    if ways is None:
        return None
    faults = {}
    for place, way in enumerate(ways):
        if not all(one.fits(other) for one, other in combinations(way, 2)):
            faults[place] = Fault([], [], _CLASH)
        elif not group.can_link(_cells_of(way)):
            faults[place] = Fault([], [], f"need a region of over {group.seating.size} cells")
    return _Table(ways, faults)


def _in_different_lines(seats: Seats) -> bool:
    return len({seat.cell.row for seat in seats}) == len({seat.cell.col for seat in seats}) == len(seats)


def _cells_of(seats: Seats) -> Cells:
    return mask_of(seat.cell for seat in seats)


def _agreed(group: TwinGroup, settled: Settled) -> tuple[Fact, ...]:
    """What holds in all the ways that have no fault, whether it is news or not."""
    table = group.seating.recall(_table, group)
    assert table
    cases = _cases(group, _Table(table.left, {}), settled)
    return tuple(cases.agreed(cases.ways, group.seating.blank))


def _cases(group: TwinGroup, table: _Table, settled: Settled) -> Cases:
    """Its rules and facts are left to `_citing_least`."""
    clash = any(fault.would == _CLASH for fault in table.faults.values())
    first_digits_matter = clash or settled is _digits_seen or not all(twin.clue for twin in group.twins)
    ways = [Way(later(_named, seats, first_digits_matter), settled(group, seats)) for seats in table.ways]
    opening = later(_twins_sit, group, "can sit in different rows and columns only at")
    none = later(_twins_sit, group, "cannot sit in different rows and columns.")
    return Cases([group.seating.twin_regions], (), opening, ways, none)


def _twins_sit(group: TwinGroup, how: str) -> str:
    return f"the twin {group.digit}s of {listed(twin.clue or 'a ?' for twin in group.twins)} {how}"


def _named(seats: Seats, with_first_digits: bool) -> str:
    """Each cell, perhaps with the first digit that points at it."""
    if not with_first_digits:
        return listed(seat.cell for seat in seats)
    return listed(f"{seat.cell} ({seat.room.pointer}={seat.depth})" for seat in seats)


def _digits_placed(group: TwinGroup, seats: Seats) -> list[Fact]:
    twins = group.seating.digits.are(_cells_of(seats), group.digit)
    return twins + [seat.room.pointer.is_(seat.depth) for seat in seats]


def _digits_seen(group: TwinGroup, seats: Seats) -> list[Fact]:
    """What is left to each cell that is placed, or sees one that is."""
    digits, peers = group.seating.digits, group.seating.ways.peers
    left: dict[Var, Values] = {}
    for var, value in _digits_placed(group, seats):
        left[var] = left.get(var, var.full) & value
        for peer in digits.at(peers[first_cell(var.cells)]):
            left[peer] = left.get(peer, peer.full) & ~value
    return [Fact(var, values) for var, values in left.items()]


def _region_cells(group: TwinGroup, seats: Seats) -> list[Fact]:
    """The cells that the region needs to link the twins, and those that it then cannot reach."""
    homes, size = group.seating.twins.homes, group.seating.size
    cells = group.cells | _cells_of(seats)
    reached = reach(group.unwalled, cells, (), group.allowed, size)
    needed = vital(group.unwalled, cells, (), reached, size, reached) if reached else 0
    return homes.are(cells | needed, group.digit) + homes.are_not(homes.board.all & ~reached & ~cells, group.digit)


def _citing_least(state: State, group: TwinGroup, settled: Settled, found: Deduction) -> Deduction:
    """The deduction with the fewest facts that leave the twins the same ways, and the same conclusions."""
    seating, digit = group.seating, group.digit
    table = seating.recall(_table, group)

    def is_shown(cited: State) -> bool:
        other = seating.group(cited, digit)
        its_table = seating.recall(_table, other)
        if not table or not its_table or its_table.ways != table.ways:
            return False
        if not found.conclusions:
            return not its_table.left
        return all(_imply(settled(other, seats), found.conclusions) for seats in its_table.left)

    return argued(
        state,
        found.conclusions,
        rules=seating.rules(group),
        also=[seating.twins.exist(digit)],
        among=later(seating.known_of, state, digit),
        shown=is_shown,
        text=lambda _: found.text,
        look=union(twin.cells for twin in group.twins),
        difficulty=found.difficulty,
        gist=later("the twin {}s have no places left that their region can link".format, digit),
    )


def _imply(facts: Sequence[Fact], conclusions: Sequence[Fact]) -> bool:
    left = dict(facts)
    return all(not left.get(var, var.full) & ~values for var, values in conclusions)
