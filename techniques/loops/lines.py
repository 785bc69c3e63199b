"""A line neither stops nor branches, and closes only when the loop is whole."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from deducer.basics.bits import is_single, lowest_bit, mask_of
from deducer.basics.board import Cell, cells_in, first_cell
from deducer.basics.words import WAY, capital, listed
from deducer.model.edge_layer import EdgeSet
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.loops.shape import NoBranch, OneLoop
from deducer.rules.loops.track import OFF, ON, Sketch, Track


def corridor(track: Track, start: Cell, sketch: Sketch) -> tuple[list[Cell], EdgeSet]:
    """The points and links from one that has a single open link, as far as there is no choice and no other line."""
    points, links = [start], 0
    here = start
    while True:
        onward = track.round(here.bit) & sketch.open & ~links
        if not is_single(onward):
            break
        links |= onward
        here = first_cell(track.ends(onward) ^ here.bit)
        points.append(here)
        if here.bit & sketch.lines.one:
            break
    return points, links


def walls(track: Track, points: list[Cell], state: State) -> list[Fact]:
    """Why a corridor gives no choice."""
    return track.settled(track.round(mask_of(points[:-1])), state)


def course(track: Track, points: list[Cell]) -> str:
    """`2 right and 1 down, to r3c4`."""
    ways = (other - point for point, other in pairwise(points))
    legs = listed(f"{len(list(leg))} {WAY[way]}" for way, leg in groupby(ways))
    return f"{legs}, to {track.words.point(points[-1])}"


def _going_on(track: Track, points: list[Cell], links: EdgeSet) -> str:
    words = track.words
    start = f"The line at {words.point(points[0])} must go on"
    if not links:
        return f"{start}, and has nowhere to go."
    if is_single(links):
        return f"{start}, and has one way left. So {words.told(track.are(links, ON), points[0].bit)}."
    return f"{start}, and its only way is {course(track, points)}."


@technique(on=NoBranch, difficulty=1.2)
def line_goes_on(rule: NoBranch, state: State) -> Iterator[Deduction]:
    """The end of a line that has one way left takes it, and goes on for as long as it has no choice. It never
    branches: where two lines meet, the other ways are crossed out without a step.
    """
    track, sketch = rule.track, rule.track.sketch(state)
    for point in cells_in(sketch.lines.three):
        lines = track.are(track.round(point.bit) & sketch.on, ON)
        yield broken(rule, facts=lines, text=f"The {track.words.loop} branches at {track.words.point(point)}.")
    for end in cells_in(sketch.loose_ends & ~sketch.exits.two):
        points, links = corridor(track, end, sketch)
        facts = later(walls, track, points if links else [end, end], state)
        yield Deduction(track.are(links, ON), rules=[rule], facts=facts, text=later(_going_on, track, points, links))


def _alley(track: Track, points: list[Cell], links: EdgeSet) -> str:
    crosses = track.words.told(track.are(links, OFF), points[0].bit)
    return f"A line that came to {track.words.point(points[0])} could not go on. So {crosses}."


@technique(on=NoBranch, difficulty=1.3)
def blind_alley(rule: NoBranch, state: State) -> Iterator[Deduction]:
    """The loop does not go where it could not leave by another way."""
    track, sketch = rule.track, rule.track.sketch(state)
    for end in cells_in(sketch.exits.one & ~sketch.exits.two & ~sketch.lines.one):
        points, links = corridor(track, end, sketch)
        facts = later(walls, track, points, state)
        text = later(_alley, track, points, links)
        yield Deduction(track.are(links, OFF), rules=[rule], facts=facts, text=text)


class WholeLoop:
    """The rule of one loop. Whether a loop is whole may depend on any clue."""

    def __init__(self, rule: OneLoop, model: Model) -> None:
        self.rule, self.variables = rule, model.variables


def whole_loops(model: Model) -> list[WholeLoop]:
    return [WholeLoop(rule, model) for rule in model.rules_of(OneLoop)]


def too_early(rule: OneLoop, ring: EdgeSet, state: State) -> Fault | None:
    """Why some links cannot be all of the loop. It cites only what the state knows."""
    track = rule.track
    if others := state.known(track, ON) & ~ring:
        fault = rule.left_out(ring, others)
    elif unmet := state.model.view(Lookahead).fault(state, track.are(ring, ON) + track.are(track.all ^ ring, OFF)):
        would = f"close the {track.words.loop} too early, and {unmet.would}"
        fault = Fault([rule, track.no_branch, *unmet.rules], track.are(ring, ON) + unmet.facts, would)
    else:
        return None
    return fault._replace(facts=list(filter(state.knows, fault.facts)))


@technique(on=whole_loops, difficulty=1.8)
def no_early_closing(whole: WholeLoop, state: State) -> Iterator[Deduction]:
    """The two ends of one line are not joined while another line, or a clue, would be left out of the loop."""
    rule, track = whole.rule, whole.rule.track
    sketch = track.sketch(state)
    for var in track.at(track.within(sketch.loose_ends) & sketch.open):
        ends = track.ends(var.spot)
        line = track.line_through(lowest_bit(ends), sketch.on)
        closes = track.ends(line) & ends == ends and not track.ends(line) & sketch.lines.three
        if closes and (fault := too_early(rule, line | var.spot, state)):
            text = later(_not_joined, var.is_(OFF), fault.would)
            yield Deduction([var.is_(OFF)], rules=fault.rules, facts=fault.facts, text=text)


def _not_joined(cross: Fact, would: str) -> str:
    return f"A line on {cross.var} would {would}. So {cross}."


@technique(on=OneLoop, difficulty=1.0)
def closed_loop(rule: OneLoop, state: State) -> Iterator[Deduction]:
    """Once the loop has closed, there is no other line."""
    track, sketch = rule.track, rule.track.sketch(state)
    loop = track.words.loop
    if not sketch.on | sketch.open:
        yield broken(rule, facts=track.are(track.all, OFF), text=f"No line is left, so there is no {loop}.")
    elif ring := rule.ring(state):
        if others := sketch.on ^ ring:
            fault = rule.left_out(ring, others)
            yield broken(*fault.rules, facts=fault.facts, text=f"The lines {fault.would}.")
        elif sketch.open:
            text = capital(f"the {loop} is closed, so there is no other line.")
            yield Deduction(
                track.are(sketch.open, OFF), rules=[rule, track.no_branch], facts=track.are(ring, ON), text=text
            )


@technique(on=OneLoop, difficulty=2.8)
def out_of_reach(rule: OneLoop, state: State) -> Iterator[Deduction]:
    """The loop has no line in an area that is sealed off from the lines that are drawn."""
    track, point = rule.track, rule.track.words.point
    for area, here, there in rule.sealed(state):
        facts = rule.why_sealed(area, here | there)
        sealed = f"is sealed off from the line at {point(first_cell(track.ends(there)))}"
        if here:
            line = f"line at {point(first_cell(track.ends(here)))}"
            gist = f"the {line} is cut off from the rest of the {track.words.loop}"
            yield broken(rule, facts=facts, text=f"The {line} {sealed}.", gist=gist)
        else:
            crosses = track.are(track.within(area) & state.open(track), OFF)
            text = f"The area at {point(first_cell(area))} {sealed}, so the {track.words.loop} keeps out of it."
            yield Deduction(crosses, rules=[rule], facts=facts, text=text)
