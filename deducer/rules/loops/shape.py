"""What makes some lines one loop: they neither branch nor stop, and they hang together."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from deducer.basics.bits import lowest_bit, span
from deducer.basics.board import DOWN, Cell, Cells, cells_in, first_cell
from deducer.model.cnf import FALSE, Cnf, equate
from deducer.model.edge_layer import EdgeSet
from deducer.model.rule import BoardRule, Fault
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Var
from deducer.rules.loops.track import OFF, ON, Track
from deducer.shapes import Course, Segment, Shape


class LoopRule(BoardRule):
    track: Track

    @property
    def variables(self) -> Sequence[Var]:
        return self.track.variables

    def literals(self, cnf: Cnf, links: EdgeSet) -> list[int]:
        return [cnf.lit(var, ON) for var in self.track.at(links)]


class NoBranch(LoopRule):
    """No lines or two meet at each point."""

    eliminates = upkeep_reads_state = True

    @property
    def name(self) -> str:
        return f"the rule that the {self.track.words.loop} has no branch and no loose end"

    @property
    def in_practice(self) -> str:
        return "following the loose ends of the line"

    def holds(self, state: State) -> bool:
        return not self.fault(state, 0)

    def upkeep(self, state: State, var: Var) -> Iterator[Elimination]:
        """Where a line passes, nothing else can come. A third line is left for a technique to tell."""
        if not state[var] & (1 << ON):
            return
        for others in self._neighbours[var]:
            if passing := next((other for other in others if state[other] == 1 << ON), None):
                for other in others:
                    if state[other] == other.full:
                        yield Elimination(other.is_(OFF), self, (var.is_(ON), passing.is_(ON)))

    @cached_property
    def _neighbours(self) -> dict[Var, list[list[Var]]]:
        """The other links at each end of a link."""
        track = self.track
        return {
            var: [track.at(track.round(end.bit) ^ var.spot) for end in cells_in(track.ends(var.spot))]
            for var in track.variables
        }

    def fault(self, state: State, changed: Cells) -> Fault | None:
        track, sketch = self.track, self.track.sketch(state)
        if branches := sketch.lines.three:
            point = first_cell(branches)
            lines = track.round(point.bit) & sketch.on
            return Fault([self], track.are(lines, ON), f"make a branch at {track.words.point(point)}")
        full = track.round(sketch.lines.two)
        if stuck := sketch.loose_ends & ~track.ends(sketch.open & ~full):
            point = first_cell(stuck)
            links = track.round(point.bit)
            in_the_way = track.round(track.ends(links & sketch.open)) & sketch.on
            would = f"leave the line at {track.words.point(point)} no way on"
            return Fault([self], track.settled(links | in_the_way, state), would)
        return None

    def encode(self, cnf: Cnf) -> None:
        track = self.track
        for point in cells_in(track.points):
            lines = self.literals(cnf, track.round(point.bit))
            for line in lines:
                cnf.add(*(-line if other == line else other for other in lines))
            for three in combinations(lines, 3):
                cnf.add(*(-line for line in three))
        # It follows that a line has the inside on one hand only. Without this, parity is slow to prove.
        for edge, var in track.vars.items():
            if edge < track.plane:
                above, below = (is_inside(cnf, track, face) for face in (edge - DOWN, edge))
                equate(cnf, cnf.lit(var, ON), _differ(cnf, above, below))

    def draw(self, state: State) -> Iterable[Shape]:
        """No cross is drawn once all is settled, or where a line through a cell says the same."""
        track, sketch = self.track, self.track.sketch(state)
        crosses = track.all & ~sketch.open & ~sketch.on if sketch.open else 0
        if not track.on_borders:
            crosses &= ~track.round(sketch.lines.two)
        yield Course(track.on_borders)
        for var in track.at(sketch.on | crosses):
            cell, other = cells_in(var.cells)
            yield Segment(cell, other, state.value(var) == ON, track.on_borders)


def lines_to_the_left(track: Track, face: int) -> EdgeSet:
    """The links that a walk from a face to the left edge crosses. An odd number of lines there puts it inside."""
    start_of_row = face - face % DOWN
    upright_links = span(start_of_row, face) << track.plane
    return upright_links & track.all


def is_inside(cnf: Cnf, track: Track, face: int) -> int:
    inside = FALSE
    for var in track.at(lines_to_the_left(track, face)):
        inside = _differ(cnf, inside, cnf.lit(var, ON))
    return inside


def _differ(cnf: Cnf, one: int, other: int) -> int:
    return cnf.once(("differ", one, other), lambda: cnf.any_of((cnf.all_of((one, -other)), cnf.all_of((-one, other)))))


class OneLoop(LoopRule):
    """There are some lines, and they are all joined."""

    is_far_reaching = True

    @property
    def name(self) -> str:
        return f"the rule that there is one {self.track.words.loop}"

    @property
    def in_practice(self) -> str:
        return "not closing the loop early"

    def holds(self, state: State) -> bool:
        on = state.known(self.track, ON)
        return bool(on) and self.track.line_through(first_cell(self.track.ends(on)).bit, on) == on

    def swaps(self) -> Iterator[Sequence[Var]]:
        """Round the other side of one face."""
        faces = map(self.track.face_sides, cells_in(self.track.points))
        return (self.track.at(sum(sides)) for sides in faces if all(sides))

    def ring(self, state: State) -> EdgeSet:
        """Some lines that have closed, if any have."""
        track, sketch = self.track, self.track.sketch(state)
        closed = sketch.on & ~track.line_through(sketch.loose_ends | sketch.lines.three, sketch.on)
        return track.line_through(first_cell(track.ends(closed)).bit, closed) if closed else 0

    def fault(self, state: State, changed: Cells) -> Fault | None:
        track = self.track
        if (ring := self.ring(state)) and (others := state.known(track, ON) ^ ring):
            return self.left_out(ring, others)
        for area, here, there in self.sealed(state):
            if here:
                would = f"seal off the line at {track.words.point(first_cell(track.ends(here)))}"
                return Fault([self], self.why_sealed(area, here | there), would)
        return None

    def sealed(self, state: State) -> Iterator[tuple[Cells, EdgeSet, EdgeSet]]:
        """Each area that is cut off from the main one, with a line of its own if it has any, and a line there."""
        track, sketch = self.track, self.track.sketch(state)
        if not sketch.on:
            return
        usable = sketch.on | sketch.open
        areas = track.unpacked(usable).areas(track.ends(usable))
        *others, main = sorted(areas, key=lambda area: (bool(area & sketch.lines.one), area.bit_count()))
        for area in others:
            here, there = (track.round(points) & sketch.on for points in (area, main))
            yield area, lowest_bit(here), lowest_bit(there)

    def why_sealed(self, area: Cells, lines: EdgeSet) -> list[Fact]:
        return self.track.are(self.track.round(area) ^ self.track.within(area), OFF) + self.track.are(lines, ON)

    def left_out(self, ring: EdgeSet, others: EdgeSet) -> Fault:
        """That some lines close without some others."""
        track = self.track
        other = lowest_bit(others)
        point: Cell = first_cell(track.ends(other) & ~track.ends(ring) or track.ends(other))
        would = f"close the {track.words.loop} too early, leaving out the line at {track.words.point(point)}"
        return Fault([self, track.no_branch], track.are(ring | other, ON), would)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(*self.literals(cnf, self.track.all))

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """If there are lines both among some points and away from them, one leads out."""
        track, sketch = self.track, self.track.sketch(state)
        usable = sketch.on | (sketch.open & ~track.round(sketch.lines.two & ~sketch.lines.three))
        for area in track.unpacked(usable).areas(track.ends(usable)):
            inner, touching = track.within(area), track.round(area)
            if inner & sketch.on and sketch.on & ~touching:
                here, away = (self._any(cnf, links) for links in (inner, track.all ^ touching))
                yield [-here, -away, *self.literals(cnf, touching ^ inner)]

    def _any(self, cnf: Cnf, links: EdgeSet) -> int:
        """Row by row, so that most of the work is shared with other cuts."""
        rows = (links & span(start, start + DOWN - 1) for start in range(0, links.bit_length() + 1, DOWN))
        return cnf.any_of(cnf.any_of(self.literals(cnf, row)) for row in rows)
