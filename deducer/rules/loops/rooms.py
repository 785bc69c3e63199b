"""A room that the loop enters and leaves once. A *door* is a link across its wall, and a *pass* is the line between."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from deducer.basics.bits import is_single, lowest_bit, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import count, named
from deducer.model.cnf import Cnf
from deducer.model.edge_layer import EdgeSet
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way
from deducer.reasoning.deduction import later
from deducer.rules.general.counts import Count
from deducer.rules.loops.cells import Covers
from deducer.rules.loops.shape import LoopRule, OneLoop
from deducer.rules.loops.track import OFF, ON
from deducer.shapes import Shade as Tint
from deducer.shapes import Shape

_MOST_STEPS_TRIED = 300
"""In listing the passes through a room. A person gives up well before."""


class PassCases(Cases):
    def agreed(self, ways: Sequence[Way], state: State) -> list[Fact]:
        """Without what then goes without saying, such as the crosses round a cell that is off the loop."""
        agreed = super().agreed(ways, state)
        plain = [fact for fact in agreed if fact == fact.var.is_(OFF if fact.var.layer else ON)]
        then, _ = state.after(plain)
        return plain + [fact for fact in agreed if fact not in plain and not then.knows(fact)]


class EnteredOnce(LoopRule):
    title: str
    cells: Cells
    visited: Shade
    can_be_dropped = True

    @property
    def name(self) -> str:
        return self.title

    @property
    def where(self) -> Cells:
        return self.cells

    @cached_property
    def inner(self) -> EdgeSet:
        return self.track.within(self.cells)

    @cached_property
    def doors(self) -> EdgeSet:
        return self.track.round(self.cells) ^ self.inner

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.track.at(self.inner | self.doors), *self.visited.layer.at(self.cells)]

    def holds(self, state: State) -> bool:
        return (self.doors & state.known(self.track, ON)).bit_count() == 2

    def encode(self, cnf: Cnf) -> None:
        cnf.add(cnf.equals(cnf.count(self.literals(cnf, self.doors), 3), 2))

    def number(self, model: Model) -> Count | None:
        """The rule, if there is one, of how many of its cells the loop visits."""
        return model.view(_numbers).get((self.visited, self.cells))

    def grounds(self, model: Model) -> list[Rule]:
        """By these, the cells that the loop visits in it lie on one line."""
        track = self.track
        return [self, track.no_branch, *model.view(_loop_rules)[track]]

    def finished_pass(self, on: EdgeSet) -> Cells:
        """The cells of a line among these that runs from door to door, if there is one."""
        track, doors = self.track, on & self.doors
        if doors.bit_count() != 2:
            return 0
        ends = track.ends(doors) & self.cells
        line = track.unpacked(on & self.inner).flood(lowest_bit(ends), self.cells)
        return 0 if ends & ~line else line

    def fault(self, state: State, changed: Cells) -> Fault | None:
        track, loop = self.track, self.track.words.loop
        on, possible = state.known(track, ON), state.places(track, ON)
        if (on & self.doors).bit_count() > 2:
            return Fault([self], track.are(on & self.doors, ON), f"take the {loop} into {self} twice")
        if (possible & self.doors).bit_count() < 2:
            return Fault([self], track.are(self.doors & ~possible, OFF), f"leave {self} no way in and out")
        return self.wrong_pass(on, state) or self._parted(state)

    def reach(self, cell: Cell, state: State) -> Cells:
        """The cells that one pass could visit as well as this one."""
        steps = self.track.unpacked(self.inner & state.places(self.track, ON))
        free, number = self.cells & self.visited.possible(state), self.number(state.model)
        return steps.spread(cell.bit, free, number.least - 1) if number else steps.flood(cell.bit, free)

    def why_no_further(self, state: State) -> list[Fact]:
        crosses = self.track.are(self.inner & ~state.places(self.track, ON), OFF)
        return crosses + self.visited.not_at(self.cells & ~self.visited.possible(state))

    def _parted(self, state: State) -> Fault | None:
        """Two cells that are on the loop cannot lie on one pass."""
        known, number = self.cells & self.visited.known(state), self.number(state.model)
        for cell in cells_in(known if number else lowest_bit(known)):
            if beyond := known & ~self.reach(cell, state):
                ends = cell.bit | lowest_bit(beyond)
                length = f" of {count(number.least, 'cell')}" if number else ""
                would = f"leave no pass{length} through {self} that joins {named(ends)}"
                rules = [*self.grounds(state.model), *filter(None, [number])]
                return Fault(rules, self.why_no_further(state) + self.visited.at(ends), would)
        return None

    def wrong_pass(self, on: EdgeSet, state: State) -> Fault | None:
        """Some lines run through the room, and leave out a cell or miss its number."""
        line = self.finished_pass(on)
        if not line:
            return None
        track, number = self.track, self.number(state.model)
        rules = self.grounds(state.model)
        facts = track.are(on & (self.doors | track.within(line)), ON)
        if number and number.least != line.bit_count():
            return Fault(
                [*rules, number], facts, f"pass {self} in {count(line.bit_count(), 'cell')}, not {number.least}"
            )
        if missed := self.visited.known(state) & self.cells & ~line:
            cell = first_cell(missed)
            return Fault(rules, facts + self.visited.at(cell.bit), f"pass through {self} without {cell}")
        return None

    def known(self, state: State) -> list[Fact]:
        return self.track.settled(self.inner | self.doors, state) + self.visited.settled(self.cells, state)

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        if not state.open(self.track) & (self.inner | self.doors):
            return
        number = self.number(state.model)
        passes = _Passes(self, state, number.least if number else 0, most).found()
        if passes is None:
            return
        loop = self.track.words.loop
        length = f" in {count(number.least, 'cell')}" if number else ""
        yield PassCases(
            [*self.grounds(state.model), *filter(None, [number])],
            later(self.known, state),
            f"the {loop} can pass {self}{length} only by",
            [self._way(cells, state) for cells in passes],
            f"the {loop} has no way to pass {self}{length}.",
            self.cells,
        )

    def _way(self, cells: Sequence[Cell], state: State) -> Way:
        track, passed = self.track, mask_of(cells)
        lines = union(track.within(one.bit | other.bit) for one, other in pairwise(cells))
        usable = self.doors & state.places(track, ON)
        for end in {cells[0], cells[-1]}:
            doors = track.round(end.bit) & usable
            if doors.bit_count() == (1 if len(cells) > 1 else 2):
                lines |= doors
        crosses = self.inner & ~lines | self.doors & ~track.round(cells[0].bit | cells[-1].bit)
        facts = self.visited.at(passed) + self.visited.not_at(self.cells & ~passed)
        words = "-".join(map(str, cells)) if len(cells) > 1 else f"{named(passed)} alone"
        return Way(words, track.are(lines, ON) + track.are(crosses, OFF) + facts)

    def draw(self, state: State) -> Iterable[Shape]:
        """The cells that are known to be on the loop or off it, where no line shows that."""
        track, visited = self.track, self.visited
        if not state.open(track):
            return
        for cell in cells_in(self.cells & visited.known(state) & ~track.sketch(state).lines.one):
            yield Tint(cell, "unshaded", "+", visited.noun)
        for cell in cells_in(self.cells & ~visited.possible(state)):
            yield Tint(cell, "grey", "x", visited.otherwise)


def _numbers(model: Model) -> dict[tuple[Shade | None, Cells], Count]:
    sure = (rule for rule in model.rules_of(Count) if rule not in model.conditions)
    return {(rule.shade, rule.all): rule for rule in sure if rule.least == rule.most > 0}


def _loop_rules(model: Model) -> dict[object, list[Rule]]:
    return {
        rule.track: [rule, *(it for it in model.rules_of(Covers) if it.track is rule.track)]
        for rule in model.rules_of(OneLoop)
    }


class _Passes:
    """The search for the lines through a room that suit all that is known in it. `length` is 0 if any will do."""

    def __init__(self, room: EnteredOnce, state: State, length: int, most: int) -> None:
        track = self._track = room.track
        self._length, self._most = length, most
        on, possible = state.known(track, ON), state.places(track, ON)
        self._free = room.cells & room.visited.possible(state)
        self._lines, self._steps = on & room.inner, track.unpacked(possible & room.inner)
        self._used, self._doors = on & room.doors, possible & room.doors
        self._needed = room.cells & (room.visited.known(state) | track.ends(on))
        self._ends = track.ends(self._doors) & self._free
        self._entrances = track.ends(self._used) & room.cells
        self._passes: list[tuple[Cell, ...]] = []
        self._steps_left = _MOST_STEPS_TRIED

    def found(self) -> list[tuple[Cell, ...]] | None:
        """None if they are too many to list, or to look for."""
        starts = lowest_bit(self._entrances) or self._ends
        for start in cells_in(starts):
            self._go_on((start,), start.bit, 0)
        return None if self._is_hopeless else self._passes

    @property
    def _is_hopeless(self) -> bool:
        return len(self._passes) > self._most or self._steps_left < 0

    def _go_on(self, cells: tuple[Cell, ...], passed: Cells, lines: EdgeSet) -> None:
        self._steps_left -= 1
        here = cells[-1]
        if self._is_hopeless or (self._length and (passed | self._needed).bit_count() > self._length):
            return
        if self._may_end(cells, passed, lines):
            self._passes.append(cells)
        if len(cells) > 1 and here.bit & self._entrances:
            return
        drawn = self._track.round(here.bit) & self._lines & ~lines
        if drawn and not is_single(drawn):
            return
        onward = self._track.ends(drawn) if drawn else self._steps.beside(here.bit)
        for cell in cells_in(onward & self._free & ~passed):
            self._go_on((*cells, cell), passed | cell.bit, lines | self._track.within(here.bit | cell.bit))

    def _may_end(self, cells: tuple[Cell, ...], passed: Cells, lines: EdgeSet) -> bool:
        first, last = cells[0], cells[-1]
        if self._needed & ~passed or self._lines & ~lines or self._length not in (0, len(cells)):
            return False
        if first == last:
            return (self._track.round(first.bit) & self._doors).bit_count() > 1 and self._used.bit_count() <= 2
        is_listed_backwards = not self._entrances and last < first
        one_each = all((self._track.round(end.bit) & self._used).bit_count() < 2 for end in (first, last))
        return bool(last.bit & self._ends) and one_each and not is_listed_backwards
