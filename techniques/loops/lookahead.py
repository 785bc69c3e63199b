"""A line or a cross that goes wrong at sight, or as soon as the ends next to it have run their forced course."""

from collections.abc import Iterator, Sequence

from deducer.basics.bits import each_bit
from deducer.basics.board import Cell, beside, cells_in
from deducer.basics.words import named
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact
from deducer.reasoning.cases import trusted_cases
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.loops.cells import Covers
from deducer.rules.loops.track import OFF, ON, Track
from deducer.rules.shading.patterns import Apart

from .cells import apart_off_the_loop
from .lines import WholeLoop, corridor, course, walls, whole_loops


def _fault_at_sight(track: Track, facts: Sequence[Fact], state: State) -> Fault | None:
    """Of some lines or crosses, with the crosses that go without saying."""
    trial, marks = state.after(facts)
    facts = [*facts, *(mark.fact for mark in marks)]
    if not all(trial[fact.var] for fact in facts):
        return None
    fault = state.model.view(Lookahead).fault(state, facts)
    return _with_marks(fault, marks, state) if fault else None


def _fault_on_course(track: Track, facts: Sequence[Fact], state: State) -> Fault | None:
    """At sight, or once an end that they leave no choice has run its course."""
    if fault := _fault_at_sight(track, facts, state):
        return fault
    trial, marks = state.after(facts)
    if not all(trial[fact.var] for fact in (*facts, *(mark.fact for mark in marks))):
        return None
    sketch = track.sketch(trial)
    for end in cells_in(sketch.loose_ends & ~sketch.exits.two):
        points, links = corridor(track, end, sketch)
        fault = _fault_at_sight(track, track.are(links, ON), trial) if links else None
        if fault:
            would = f"force the line at {track.words.point(end)} to go {course(track, points)}, and so {fault.would}"
            cited = [*fault.facts, *walls(track, points, trial)]
            return _with_marks(Fault([*fault.rules, track.no_branch], cited, would), marks, state)
    return None


def _with_marks(fault: Fault, marks: Sequence[Elimination], state: State) -> Fault:
    """It cites what the marks rest on too, but nothing that is only supposed."""
    cited = [*fault.facts, *(fact for mark in marks for fact in mark.because)]
    return Fault([*fault.rules, *(mark.rule for mark in marks)], list(filter(state.knows, cited)), fault.would)


def _at_bare_cells(covers: Covers, state: State) -> Iterator[Deduction]:
    """Where the loop must pass a cell that has three ways, two that will not do together leave it the third. And no
    line joins two cells that cannot both be on the loop.
    """
    track, sketch, shade = covers.track, covers.track.sketch(state), covers.shade
    for link in each_bit(sketch.open & track.within(shade.open(state))):
        ends, [cross] = track.ends(link), track.are(link, OFF)
        if fault := state.model.view(Lookahead).fault(state, shade.at(ends), near=True):
            text = (
                f"A line between {named(ends)} would put both on the {track.words.loop}, and {fault.would}. So {cross}."
            )
            yield Deduction([cross], rules=[*fault.rules, covers], facts=fault.facts, text=text)
    for cell in cells_in(shade.known(state) & sketch.exits.three & ~sketch.lines.one):
        links = track.round(cell.bit)
        ways = links & sketch.open
        for way in each_bit(ways if ways.bit_count() == 3 else 0):
            if fault := _fault_at_sight(track, track.are(ways ^ way, ON), state):
                line, others = track.are(way, ON), named(track.ends(ways ^ way) & ~cell.bit)
                yield Deduction(
                    line,
                    rules=[*fault.rules, covers, track.no_branch],
                    facts=[*fault.facts, *shade.at(cell.bit), *track.settled(links, state)],
                    text=f"The {track.words.loop} must pass {cell}, by two of its three ways. To go by {others} would "
                    f"{fault.would}. So {track.words.told(line, cell.bit)}.",
                    difficulty=4.4,
                )


@technique(on=whole_loops, difficulty=3.4, in_chains=False)
def wrong_turn(whole: WholeLoop, state: State) -> Iterator[Deduction]:
    """The end of a line does not go where that breaks a rule at sight, as by sealing off another line or leaving a
    pearl no way through. It does go where a cross would do the same.

    It is harder to see when the line or cross first leaves an end only one course, and it is that course which closes
    the loop too early, or breaks another rule. The few ways to meet a number or pass a pearl are tried in the same way,
    and so are those of a cell that the loop must pass.
    """
    track = whole.rule.track
    sketch = track.sketch(state)
    turns = [var.is_(value) for var in track.at(sketch.open & track.round(sketch.loose_ends)) for value in (ON, OFF)]
    for fault_of, difficulty in ((_fault_at_sight, 3.4), (_fault_on_course, 4.4)):
        for turn in turns:
            if fault := fault_of(track, [turn], state):
                mark = "line" if turn == turn.var.is_(ON) else "cross"
                text = f"A {mark} on {turn.var} would {fault.would}. So {turn.opposite}."
                yield Deduction([turn.opposite], rules=fault.rules, facts=fault.facts, text=text, difficulty=difficulty)
                return  # a person who finds one acts on it
    for covers in state.model.rules_of(Covers):
        if covers.track is track and (deduction := next(_at_bare_cells(covers, state), None)):
            yield deduction
            return
    for cases in trusted_cases(state):
        if any(var.slot == track.slot for var in cases.rules[0].variables):
            yield from cases.clashing(state, lambda facts: _fault_on_course(track, facts, state), 4.8)


class LoneCells:
    """The cells that a loop leaves out, where they may not touch. What goes wrong with one may break any rule."""

    def __init__(self, covers: Covers, apart: Apart, model: Model) -> None:
        self.covers, self.apart, self.variables = covers, apart, model.variables


def _lone_cells(model: Model) -> list[LoneCells]:
    return [LoneCells(covers, apart, model) for covers, apart in model.view(apart_off_the_loop).items()]


@technique(on=_lone_cells, difficulty=4.4, in_chains=False)
def wrong_shade(lone: LoneCells, state: State) -> Iterator[Deduction]:
    """A shaded cell puts its neighbours on the loop, and takes a way from each. It is not shaded if that leaves one of
    them a single way to go, and the line there closes the loop too early, or takes a way that another cell needs.
    """
    for cell in cells_in(lone.apart.shade.open(state) & lone.covers.track.points):
        if deduction := _if_shaded(lone, cell, state):
            yield deduction
            return  # a person who finds one acts on it


def _if_shaded(lone: LoneCells, cell: Cell, state: State) -> Deduction | None:
    covers, shaded, track = lone.covers, lone.apart.shade, lone.covers.track
    neighbours = beside(cell.bit) & track.points
    supposed = shaded.at(cell.bit) + shaded.not_at(neighbours)
    trial, marks = state.after(supposed)
    if trial.has_dead_end:
        return None
    sketch, loop = track.sketch(trial), track.words.loop
    narrow = sketch.exits.two & ~sketch.exits.three & ~sketch.lines.one
    for forced in cells_in(neighbours & (narrow | sketch.loose_ends & ~sketch.exits.two)):
        links = track.round(forced.bit)
        lines = track.are(links & sketch.open, ON)
        if lines and (fault := _fault_at_sight(track, lines, trial)):
            cited = Fault(fault.rules, [*fault.facts, *track.settled(links, trial)], fault.would)
            fault = _with_marks(cited, marks, state)
            ends = named(track.ends(links & sketch.open) & ~forced.bit)
            if forced.bit & narrow:
                course = f"the {loop} would have to pass {forced} by {ends}"
            else:
                course = f"the line at {forced} would have to go on to {ends}"
            return Deduction(
                shaded.not_at(cell.bit),
                rules=[*fault.rules, lone.apart, covers, track.no_branch],
                facts=fault.facts,
                text=f"If {cell} were {shaded.noun}, its neighbours would be on the {loop}, and {course}. "
                f"That would {fault.would}. So {shaded.are_not(cell.bit)}.",
            )
    return None
