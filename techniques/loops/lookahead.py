"""A line or a cross that goes wrong at sight, or as soon as the ends next to it have run their forced course."""

from collections.abc import Iterator, Sequence

from deducer.basics.board import cells_in
from deducer.model.rule import Fault
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact
from deducer.reasoning.cases import trusted_cases
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.loops.track import OFF, ON, Track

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


@technique(on=whole_loops, difficulty=3.4, in_chains=False)
def wrong_turn(whole: WholeLoop, state: State) -> Iterator[Deduction]:
    """The end of a line does not go where that breaks a rule at sight, as by sealing off another line or leaving a
    pearl no way through. It does go where a cross would do the same.

    It is harder to see when the line or cross first leaves an end only one course, and it is that course which closes
    the loop too early, or breaks another rule. The few ways to meet a number or pass a pearl are tried in the same way.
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
    for cases in trusted_cases(state):
        if any(var.slot == track.slot for var in cases.rules[0].variables):
            yield from cases.clashing(state, lambda facts: _fault_on_course(track, facts, state), 4.8)
