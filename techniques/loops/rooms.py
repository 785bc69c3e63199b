"""A room that the loop enters and leaves once."""

from collections.abc import Iterator

from deducer.basics.bits import each_bit, is_single, lowest_bit, mask_of, union
from deducer.basics.board import Cells, beside, cells_in
from deducer.basics.words import count, named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.loops.rooms import EnteredOnce
from deducer.rules.loops.track import OFF, ON

from .cells import pairs_on_the_loop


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
    two rooms share one door at most, and a room with just one way to any other neighbour takes it. A cell whose ways
    all lead to one other room is left out.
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
        for cell in cells_in(track.ends(shared) & room.cells & room.visited.possible(state)):
            links = track.round(cell.bit)
            if not links & state.places(track, ON) & ~shared and (links & shared).bit_count() > 1:
                yield Deduction(
                    room.visited.not_at(cell.bit),
                    rules=rules,
                    facts=track.are(links & ~state.places(track, ON), OFF),
                    text=f"All the ways out of {cell} lead to {other}, and the {words.loop} cannot go straight back "
                    f"into a room. So {room.visited.are_not(cell.bit)}.",
                    difficulty=2.2,
                )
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
    rules, once = room.grounds(state.model), f"The {track.words.loop} passes {room} once"
    for cell in cells_in(known):
        if beyond := free & ~room.reach(cell, state):
            missed = lowest_bit(beyond & known)
            length = f", in {count(number.least, 'cell')}" if number else ""
            text = f"{once}{length}. From {cell}, which is on it, it cannot get to {named(missed or beyond, 'or')}"
            yield Deduction(
                [] if missed else visited.not_at(beyond),
                rules=[*rules, *filter(None, [number])],
                facts=room.why_no_further(state) + visited.at(cell.bit | missed),
                text=f"{text}, which is on it too." if missed else f"{text}. So {_they(beyond)} {visited.otherwise}.",
                look=cell.bit,
            )
            return
    first = lowest_bit(known)
    reaches = {gate: steps.flood(first, free ^ gate) for gate in each_bit(free & ~known if known != first else 0)}
    for other in each_bit(known ^ first):
        if gates := union(gate for gate, reach in reaches.items() if not reach & other):
            ends = first | other
            text = f"{once}, and can join {named(ends)} there only through {named(gates)}. So {_they(gates)} on it."
            facts = room.why_no_further(state) + visited.at(ends)
            yield Deduction(visited.at(gates), rules=rules, facts=facts, text=text, look=ends)


def _they(cells: Cells) -> str:
    return "that is" if is_single(cells) else "those are"


@technique(on=EnteredOnce, difficulty=2.6)
def few_passes(room: EnteredOnce, state: State) -> Iterator[Deduction]:
    """Where the loop can run through a room in only a few ways, what they agree on is true."""
    for cases in room.cases(state):
        yield from cases.deduce(state, difficulty=2.4 + 0.2 * len(cases.ways))


class Rooms:
    """All that the loop enters once. What goes wrong with a cell or a door may break any rule."""

    def __init__(self, model: Model) -> None:
        self.variables = model.variables
        self.all = _neighbours(model)


def _rooms(model: Model) -> list[Rooms]:
    return [Rooms(model)] if model.rules_of(EnteredOnce) else []


@technique(on=_rooms, difficulty=3.2, in_chains=False)
def cannot_be_left_out(rooms: Rooms, state: State) -> Iterator[Deduction]:
    """If a cell were off the loop, those across its walls would be on it. Where that leaves one of them no way through,
    or gives a room too many cells or cells too far apart, it is on the loop.
    """
    pairs = state.model.view(pairs_on_the_loop)
    for room in (neighbours.room for neighbours in rooms.all):
        track, visited = room.track, room.visited
        for cell in cells_in(room.cells & visited.open(state)):
            others = cells_in(beside(cell.bit) & visited.open(state))
            walls = {other: wall for other in others if (wall := pairs.get((visited, cell.bit | other.bit)))}
            facts = visited.not_at(cell.bit) + visited.at(walls) + track.are(track.round(cell.bit), OFF)
            if not all(map(state.allows, facts)) or not (fault := state.model.view(Lookahead).fault(state, facts)):
                continue
            needed = mask_of(walls)
            then = f", {named(needed)} across the wall would be on it. That" if needed else ", that"
            yield Deduction(
                visited.at(cell.bit),
                rules=[*fault.rules, *walls.values(), *room.grounds(state.model)],
                facts=fault.facts,
                text=f"If {cell} were {visited.otherwise}{then} would {fault.would}. So {visited.are(cell.bit)}.",
            )


@technique(on=_rooms, difficulty=3.6, in_chains=False)
def wrong_door(rooms: Rooms, state: State) -> Iterator[Deduction]:
    """A line across a wall shuts the other doors between its two rooms, and all the others of a room that had one
    already. It is not drawn if that leaves a line, a cell or a room with no way on.
    """
    for neighbours in rooms.all:
        room = neighbours.room
        for other, third in neighbours.others.items():
            if room.cells < other.cells:
                yield from _wrong_doors(room, other, third, state)


def _wrong_doors(room: EnteredOnce, other: EnteredOnce, third: EnteredOnce, state: State) -> Iterator[Deduction]:
    track = room.track
    on, unsettled, shared = state.known(track, ON), state.open(track), room.doors & other.doors
    entered = [it for it in (room, other) if is_single(it.doors & on)]
    shut = unsettled & (shared | union(it.doors for it in entered))
    for door in each_bit(shared & unsettled if not is_single(shut) else 0):
        [line] = track.are(door, ON)
        if fault := state.model.view(Lookahead).fault(state, [line, *track.are(shut ^ door, OFF)]):
            shuts = [f"of {it}" for it in entered] or [f"between {room} and {other}"]
            rules: list[Rule] = [room, other, third, *room.grounds(state.model), *fault.rules]
            yield Deduction(
                [line.opposite],
                rules=rules,
                facts=fault.facts + track.are(on & union(it.doors for it in entered), ON),
                text=f"A line on {line.var} would shut every other door {' and '.join(shuts)}. That would "
                f"{fault.would}. So {line.opposite}.",
            )
