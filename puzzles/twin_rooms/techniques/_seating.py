"""Where the twins of one digit can sit: at targets of their clues, out of each other's lines, and within reach.

A seat is a cell at which one clue points at the digit, with the first digit that makes it do so.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from deducer.kit import Cell, Cells, Fact, Model, Rule, State, Values, cells_in
from deducer.kit.bits import lowest, mask_of, span, union
from deducer.kit.board import Edges
from deducer.kit.caches import remembered
from deducer.kit.numbered_rooms import NumberedRoom, RoomCase, RoomCases
from deducer.kit.regions import can_link

from ..rules.regions import MOST_STOPS, TwinRegions

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Seat = RoomCase
_MOST_REMEMBERED = 1000
"""Tables of seats are large, and the garbage collector goes through all that are kept."""


class Twin(NamedTuple):
    """One twin that a digit is known to have. Its own clue points at it, or else one of the ? clues must."""

    targets: tuple[tuple[NumberedRoom, Cells], ...]
    """Each clue that could point at it, with the cells where."""
    cells: Cells
    """All those cells."""

    @staticmethod
    def of(*targets: tuple[NumberedRoom, Cells]) -> "Twin":
        return Twin(targets, union(cells for _, cells in targets))

    @property
    def clue(self) -> NumberedRoom | None:
        """The one that points at it, if only one could."""
        if len(self.targets) != 1:
            return None
        [(room, _)] = self.targets
        return room

    def cells_among(self, fitting: Mapping[NumberedRoom, Cells]) -> Cells:
        left = 0
        for room, cells in self.targets:
            left |= cells & fitting[room]
        return left


class TwinGroup(NamedTuple):
    """The twins that one digit is known to have, and what is known of their region."""

    seating: "Seating"
    digit: int
    twins: tuple[Twin, ...]
    unwalled: Edges
    cells: Cells
    allowed: Cells

    def seat(self, room: NumberedRoom, cell: Cell) -> Seat:
        return self.seating.ways.way(room, room.depth(cell), 1 << self.digit)

    def seats(self, twin: Twin) -> list[Seat]:
        return [self.seat(room, cell) for room, cells in twin.targets for cell in cells_in(cells)]

    def others(self, twin: Twin) -> list[Twin]:
        return [other for other in self.twins if other is not twin]

    def leaves_a_place(self, twin: Twin, seat: Seat) -> bool:
        """Whether the other twins can still sit within reach, once one has taken a seat."""
        fitting = self.seating.fitting(seat)
        return self.can_link(seat.cell.bit, [other.cells_among(fitting) for other in self.twins if other is not twin])

    def can_link(self, taken: Cells, goals: Sequence[Cells] = ()) -> bool:
        """Whether their region can have some more cells, and one cell of each goal."""
        cells = self.cells | taken
        goals = [goal for goal in goals if not goal & cells]
        if len(goals) >= MOST_STOPS:
            goals = sorted(goals, key=int.bit_count)[: MOST_STOPS - 1]
        return all(goals) and can_link(self.unwalled, cells, tuple(goals), self.allowed, self.seating.size)


class _Clue(NamedTuple):
    """A clue as it stands in one state."""

    room: NumberedRoom
    values: Values
    targets: Cells


class Seating:
    """The subject of techniques that seat twins."""

    def __init__(self, model: Model, twin_regions: TwinRegions) -> None:
        self.twin_regions = twin_regions
        self.variables = twin_regions.variables
        self.rooms = twin_regions.targets.rooms
        self.digits = twin_regions.rule.digits
        self.twins = twin_regions.rule.twins
        self.division = twin_regions.rule.division
        self.size = self.division.size
        self.blank = model.view(State.blank)
        self.ways = model.view(RoomCases)
        self.fitting = remembered(self._fitting)
        self._remembered: Callable[..., Any] = lru_cache(_MOST_REMEMBERED)(lambda work, *given: work(*given))

    def _fitting(self, seat: Seat) -> Mapping[NumberedRoom, Cells]:
        """For each clue, the cells where it could have a twin of the same digit as well."""
        return {
            room: mask_of(
                cell
                for depth, cell in enumerate(room.line, 1)
                if cell != seat.cell and seat.fits(self.ways.way(room, depth, seat.values))
            )
            for room in self.rooms
        }

    def groups(self, state: State) -> list[TwinGroup]:
        """Those of the digits that are known to have twins."""
        return [self.group(state, digit) for digit in self.twins.twin_digits(state)]

    def group(self, state: State, digit: int, supposed: NumberedRoom | None = None) -> TwinGroup:
        """The twins of a digit. With a `supposed` clue, as they are if that clue is the digit: its twin comes first."""
        made = state.memo(Seating._groups_made, self)
        key = digit, supposed
        return made.get(key) or made.setdefault(key, self._group(state, digit, supposed))

    def _groups_made(self, state: State) -> dict[tuple[int, NumberedRoom | None], TwinGroup]:
        return {}

    def _group(self, state: State, digit: int, supposed: NumberedRoom | None) -> TwinGroup:
        homes, as_values = self.twins.homes, 1 << digit
        allowed = state.places(homes, digit)
        places = allowed & state.places(self.digits, digit)
        twins: list[Twin] = []
        stand_ins = []
        for room, values, targets in state.memo(Seating._clues, self):
            if not values & as_values:
                continue
            cells = targets & places & room.open_to[digit]
            if room is supposed:
                twins.insert(0, Twin(((room, cells),), cells))
            elif values == as_values:
                twins.append(Twin(((room, cells),), cells))
            else:
                stand_ins.append((room, cells))
        if len(twins) < self.twins.fewest(state, digit):
            twins.append(Twin.of(*stand_ins))
        unwalled = self.division.known(state).unwalled
        return TwinGroup(self, digit, tuple(twins), unwalled, state.known(homes, digit), allowed)

    def _clues(self, state: State) -> list[_Clue]:
        return [_Clue(room, room.values(state), room.targets(state)) for room in self.rooms]

    def recall(self, work: Callable[[TwinGroup, *Ts], T], group: TwinGroup, *more: *Ts) -> T:
        """`work(group, *more)`, done once. A step leaves most digits' groups as they were."""
        return cast(T, self._remembered(work, group, *more))

    def rules(self, group: TwinGroup) -> list[Rule]:
        lemmas = self.twin_regions.lemmas[group.digit]
        numbered = [twin.clue for twin in group.twins if twin.clue and not twin.clue.unknown]
        clues = lemmas.of(numbered if len(numbered) == len(group.twins) else None)
        return [lemmas.region, *clues, self.twin_regions.targets, self.ways.houses]

    def known_of(self, state: State, digit: int) -> Iterator[Fact]:
        """All that the group of a digit is made from, with one reason for each seat that is gone."""
        homes, count = self.twins.homes, self.twins.counts[digit]
        places = state.places(self.digits, digit)
        if least := lowest(state[count]):
            yield count.without(span(0, least - 1))
        for room in self.rooms:
            if not room.values(state) & 1 << digit:
                yield from room.within(~(1 << digit))
                continue
            if room.number(state):
                yield from room.within(1 << digit)
            cells = room.open_to[digit]
            if state.is_placed(room.pointer):
                cells &= room.targets(state)
                yield state.fact(room.pointer)
            yield from self.digits.are_not(cells & ~places, digit)
            for cell in cells_in(cells & places & ~room.targets(state)):
                yield room.pointer.is_not(room.depth(cell))
        allowed = state.places(homes, digit)
        yield from homes.are(state.known(homes, digit), digit)
        yield from homes.are_not(self.digits.board.all & ~allowed, digit)
        yield from self.division.walls(Edges.within(allowed).less(self.division.known(state).unwalled))


def seatings(model: Model) -> list[Seating]:
    """For `technique(on=...)`."""
    return [Seating(model, twin_regions) for twin_regions in model.rules_of(TwinRegions)]
