"""A room that the loop enters and leaves once."""

from collections.abc import Iterator

from deducer.basics.bits import each_bit, is_single
from deducer.basics.board import Cells, cells_in
from deducer.basics.words import capital, count, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.loops.rooms import EnteredOnce
from deducer.rules.loops.track import OFF, ON


@technique(on=EnteredOnce, difficulty=1.2)
def two_doors(room: EnteredOnce, state: State) -> Iterator[Deduction]:
    """The loop crosses the wall of a room twice: once in and once out. So it takes the last two doors, or no third."""
    track, words = room.track, room.track.words
    used, usable = room.doors & state.known(track, ON), room.doors & state.places(track, ON)
    lines, crosses = track.are(used, ON), track.are(room.doors ^ usable, OFF)
    if used.bit_count() > 2:
        yield broken(room, facts=lines, text=f"The {words.loop} enters {room} twice.")
    elif usable.bit_count() < 2:
        yield broken(room, facts=crosses, text=f"The {words.loop} has no way both to enter and to leave {room}.")
    elif used.bit_count() == 2 and usable != used:
        text = f"The {words.loop} already enters and leaves {room}, so no other line crosses its wall."
        yield Deduction(track.are(usable ^ used, OFF), rules=[room], facts=lines, text=text)
    elif usable.bit_count() == 2 and usable != used:
        taken = track.are(usable ^ used, ON)
        text = f"Just two ways are left into and out of {room}. So {words.told(taken, room.cells)}."
        yield Deduction(taken, rules=[room], facts=crosses, text=text)


@technique(on=EnteredOnce, difficulty=1.7)
def one_pass(room: EnteredOnce, state: State) -> Iterator[Deduction]:
    """Once the loop has run through a room it does not come back. So the other cells of that room are off the loop, and
    no line finishes the pass while it would miss a cell, or have the wrong length for the room's number.
    """
    track, visited, loop = room.track, room.visited, room.track.words.loop
    on = state.known(track, ON)
    if line := room.finished_pass(on):
        if fault := room.wrong_pass(on, state):
            yield broken(*fault.rules, facts=fault.facts, text=f"The lines {fault.would}.")
        elif rest := room.cells & ~line & visited.possible(state):
            yield Deduction(
                visited.not_at(rest),
                rules=room.grounds(state.model),
                facts=track.are(on & (room.doors | track.within(line)), ON),
                text=f"The {loop} has run through {room}, and does not come back. So {visited.are_not(rest)}.",
            )
    elif on & room.doors:
        for link in each_bit(state.open(track) & track.round(track.ends(on) & room.cells)):
            if fault := room.wrong_pass(on | link, state):
                [cross] = track.are(link, OFF)
                text = f"A line on {cross.var} would {fault.would}. So {track.words.told([cross], room.cells)}."
                facts = list(filter(state.knows, fault.facts))
                yield Deduction([cross], rules=fault.rules, facts=facts, text=text, difficulty=2.0)


class Neighbours:
    """A room, those that touch it, and a third that the loop must get to as well."""

    def __init__(self, room: EnteredOnce, rooms: list[EnteredOnce]) -> None:
        self.room, self.variables = room, room.variables
        apart = [other for other in rooms if other.track is room.track and not other.cells & room.cells]
        self.others = {
            other: third
            for other in apart
            if other.doors & room.doors
            if (third := next((it for it in apart if not it.cells & other.cells), None))
        }


def _neighbours(model: Model) -> list[Neighbours]:
    rooms = [room for room in model.rules_of(EnteredOnce) if room not in model.conditions]
    return [Neighbours(room, rooms) for room in rooms]


@technique(on=_neighbours, difficulty=1.9)
def no_turning_back(neighbours: Neighbours, state: State) -> Iterator[Deduction]:
    """The loop does not leave a room for the one that it came from, since it would close without the other rooms. So
    two rooms share one door at most, and a room with just one way to any other neighbour takes it.
    """
    room = neighbours.room
    track, words = room.track, room.track.words
    used, usable = room.doors & state.known(track, ON), room.doors & state.places(track, ON)
    for other, third in neighbours.others.items():
        shared = usable & other.doors
        if shared.bit_count() < 2:
            continue
        rules = [room, other, third, *room.grounds(state.model)]
        twice = f"Two lines between {room} and {other} would close the {words.loop} without the other rooms"
        if (shared & used).bit_count() > 1:
            text = f"The {words.loop} runs from {room} to {other} and straight back, without the other rooms."
            yield broken(*rules, facts=track.are(shared & used, ON), text=text)
        elif shared & used:
            crosses = track.are(shared & ~used, OFF)
            text = f"{twice}. They have one, so {words.told(crosses, room.cells)}."
            yield Deduction(crosses, rules=rules, facts=track.are(shared & used, ON), text=text, look=0)
        if is_single(usable ^ shared) and not used & ~shared:
            lines = track.are(usable ^ shared, ON)
            text = f"{twice}. The first has just one other way out, so {words.told(lines, room.cells)}."
            facts = track.are(room.doors & ~other.doors & ~usable, OFF)
            yield Deduction(lines, rules=rules, facts=facts, text=text, difficulty=2.4)


@technique(on=EnteredOnce, difficulty=2.3)
def beyond_the_pass(room: EnteredOnce, state: State) -> Iterator[Deduction]:
    """The cells that the loop visits in a room lie on one line. So a cell is off the loop if it is cut off, within the
    room, from one that is on it, or is too far from it for the room's number. A cell that every route between two
    such cells passes is on the loop.
    """
    track, visited, number = room.track, room.visited, room.number(state.model)
    known, free = (room.cells & cells for cells in (visited.known(state), visited.possible(state)))
    if known == free and not room.inner & state.open(track):
        return
    steps = track.unpacked(room.inner & state.places(track, ON))
    shut = track.are(room.inner & ~state.places(track, ON), OFF) + visited.not_at(room.cells & ~free)
    rules, once = room.grounds(state.model), f"The {track.words.loop} passes {room} once"
    for cell in cells_in(known):
        reach = steps.spread(cell.bit, free, number.least - 1) if number else steps.flood(cell.bit, free)
        if beyond := free & ~reach:
            missed = beyond & known & -(beyond & known)
            length = f", in {count(number.least, 'cell')}" if number else ""
            text = f"{once}{length}. From {cell}, which is on it, it cannot get to {named(missed or beyond, 'or')}"
            yield Deduction(
                [] if missed else visited.not_at(beyond),
                rules=[*rules, *filter(None, [number])],
                facts=shut + visited.at(cell.bit | missed),
                text=f"{text}, which is on it too." if missed else f"{text}. So {_they(beyond)} {visited.otherwise}.",
                look=cell.bit,
            )
            return
    first = known & -known
    for gate in each_bit(free & ~known if known != first else 0):
        if cut_off := known & ~steps.flood(first, free ^ gate):
            ends = first | cut_off & -cut_off
            text = f"{once}, and can join {named(ends)} there only through {named(gate)}. So {visited.are(gate)}."
            yield Deduction(visited.at(gate), rules=rules, facts=shut + visited.at(ends), text=text, look=ends)


def _they(cells: Cells) -> str:
    return "that is" if is_single(cells) else "those are"


@technique(on=EnteredOnce, difficulty=2.6)
def few_passes(room: EnteredOnce, state: State) -> Iterator[Deduction]:
    """Where the loop can run through a room in only a few ways, what they agree on is true."""
    for cases in room.cases(state):
        yield from cases.deduce(state, difficulty=2.4 + 0.2 * len(cases.ways))
