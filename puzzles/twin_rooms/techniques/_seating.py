"""Where the twins of one digit can sit: at targets of their clues, out of each other's lines, and within reach."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar, cast

from deducer.basics.bits import lowest, mask_of, span, union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.edges import Edges, can_link
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.rules.digits.numbered_room_cases import RoomCase, RoomCases
from deducer.rules.digits.numbered_rooms import NumberedRoom

from ..rules.regions import MOST_STOPS, TwinRegions

T = TypeVar("T")

Slot = tuple[tuple[NumberedRoom, Cells], ...]
"""The seats of one twin: those of its clue, or those of every ? that could stand in for a missing clue."""


def cells_of(slot: Slot) -> Cells:
    return slot[0][1] if len(slot) == 1 else union(cells for _, cells in slot)


def _is_numbered(slot: Slot) -> bool:
    return len(slot) == 1 and not slot[0][0].unknown


class TwinGroup(NamedTuple):
    """The twins that one digit is known to have, and what is known of their region."""

    seating: "Seating"
    digit: int
    floor: Edges
    cells: Cells
    allowed: Cells
    slots: tuple[Slot, ...]

    def seat(self, room: NumberedRoom, cell: Cell) -> RoomCase:
        return self.seating.ways.way(room, room.depth(cell), 1 << self.digit)

    def seats(self, slot: Slot) -> list[RoomCase]:
        return [self.seat(room, cell) for room, cells in slot for cell in cells_in(cells)]

    def is_linkable(self) -> bool:
        calls = [cells for slot in self.slots if not (cells := cells_of(slot)) & self.cells]
        if len(calls) >= MOST_STOPS:
            calls = sorted(calls, key=int.bit_count)[: MOST_STOPS - 1]
        return all(calls) and can_link(self.floor, self.cells, tuple(calls), self.allowed, self.seating.size)

    def seated(self, seat: RoomCase, slot: int = 0) -> "TwinGroup":
        """The others, once the twin of one slot has taken a seat."""
        fitting = self.seating.fitting(seat)
        others = self.slots[:slot] + self.slots[slot + 1 :]
        slots = tuple([tuple([(room, cells & fitting[room]) for room, cells in other]) for other in others])
        return TwinGroup(self.seating, self.digit, self.floor, self.cells | seat.cell.bit, self.allowed, slots)

    def ways(self) -> Iterator[tuple[RoomCase, ...]]:
        """Each way to seat them all."""
        for seat in self.seats(self.slots[0]):
            rest = self.seated(seat)
            if rest.slots:
                yield from ((seat, *others) for others in rest.ways())
            elif rest.is_linkable():
                yield (seat,)


class Seating:
    """The subject of techniques that seat twins."""

    def __init__(self, model: Model, survey: TwinRegions) -> None:
        self.survey, self.rooms, self.ways = survey, survey.targets.rooms, model.view(RoomCases)
        self.digits, self.twins, self.regions = survey.rule.digits, survey.rule.twins, survey.rule.regions
        self.size, self.variables = self.regions.size, survey.variables
        self._fitting: dict[RoomCase, dict[NumberedRoom, Cells]] = {}
        self._remembered: Callable[..., Any] = remembered(lambda work, party: work(party))

    def fitting(self, seat: RoomCase) -> dict[NumberedRoom, Cells]:
        """For each clue, the cells where it could have a twin of the same digit as well."""
        if seat not in self._fitting:
            self._fitting[seat] = {
                room: mask_of(
                    cell
                    for depth, cell in enumerate(room.line, 1)
                    if cell != seat.cell and seat.fits(self.ways.way(room, depth, seat.values))
                )
                for room in self.rooms
            }
        return self._fitting[seat]

    def party(self, state: State, digit: int, guest: NumberedRoom | None = None) -> TwinGroup:
        """The twins of a digit. With a `guest`, as they are if that clue is the digit: its slot is the first."""
        parties = state.memo(Seating._unmade, self)
        if (party := parties.get((digit, guest))) is None:
            party = parties[digit, guest] = self._party(state, digit, guest)
        return party

    def _unmade(self, state: State) -> dict[tuple[int, NumberedRoom | None], TwinGroup]:
        return {}

    def _party(self, state: State, digit: int, guest: NumberedRoom | None) -> TwinGroup:
        homes, bit = self.twins.homes, 1 << digit
        allowed = state.places(homes, digit)
        fit = allowed & state.places(self.digits, digit)
        floor, clues = state.memo(Seating._read, self)
        slots: list[Slot] = []
        stand_ins = []
        for room, values, targets in clues:
            if values & bit:
                seats = room, targets & fit & room.open_to[digit]
                if room is guest:
                    slots.insert(0, (seats,))
                elif values == bit:
                    slots.append((seats,))
                else:
                    stand_ins.append(seats)
        if len(slots) < max(2, lowest(state.domains[self.twins.counts[digit]])):
            slots.append(tuple(stand_ins))
        return TwinGroup(self, digit, floor, state.known(homes, digit), allowed, tuple(slots))

    def _read(self, state: State) -> tuple[Edges, list[tuple[NumberedRoom, Values, Cells]]]:
        return self.regions.chart(state).floor, [(room, room.values(state), room.targets(state)) for room in self.rooms]

    def parties(self, state: State) -> list[TwinGroup]:
        """Those of the digits that are known to have twins."""
        return [self.party(state, digit) for digit, count in self.twins.counts.items() if not state.domains[count] & 1]

    def recall(self, work: Callable[[TwinGroup], T], party: TwinGroup) -> T:
        """`work(party)`, done once. A step leaves most digits' parties as they were."""
        return cast(T, self._remembered(work, party))

    def rules(self, party: TwinGroup) -> list[Rule]:
        lemmas, is_short = self.survey.lemmas[party.digit], not all(map(_is_numbered, party.slots))
        clues = lemmas.of(None if is_short else [slot[0][0] for slot in party.slots])
        return [lemmas.region, *clues, self.survey.targets, self.ways.houses]

    def known_of(self, state: State, digit: int) -> Iterator[Fact]:
        """All that the party of a digit is made from, with one reason for each seat that is gone."""
        homes, places, count = self.twins.homes, state.places(self.digits, digit), self.twins.counts[digit]
        if least := lowest(state[count]):
            yield count.without(span(0, least - 1))
        for room in self.rooms:
            if not room.values(state) >> digit & 1:
                yield from room.within(~(1 << digit))
                continue
            if room.number(state):
                yield from room.within(1 << digit)
            seats = room.open_to[digit]
            if state.is_placed(room.pointer):
                seats &= room.targets(state)
                yield state.fact(room.pointer)
            yield from self.digits.are_not(seats & ~places, digit)
            yield from (room.pointer.is_not(room.depth(c)) for c in cells_in(seats & places & ~room.targets(state)))
        allowed = state.places(homes, digit)
        yield from homes.are(state.known(homes, digit), digit)
        yield from homes.are_not(self.digits.board.all & ~allowed, digit)
        yield from self.regions.walls(Edges.within(allowed).less(self.regions.chart(state).floor))


def seatings(model: Model) -> list[Seating]:
    """For `technique(on=...)`."""
    return [Seating(model, survey) for survey in model.rules_of(TwinRegions)]
