"""Between the lines of a loop and what other rules read of a cell: that it is on the loop, inside it, or passed in some
way.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from deducer.basics.bits import is_single, lowest_bit, union
from deducer.basics.board import DOWN, Cell, Cells, cells_in
from deducer.basics.words import agree, capital, count, named
from deducer.model.model import Model
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.general.counts import Count
from deducer.rules.loops.cells import Covers, Encloses, Passage
from deducer.rules.loops.track import OFF, ON
from deducer.rules.shading.patterns import Apart

from ._colours import Colouring, colouring


@technique(on=Covers, difficulty=1.2)
def two_ways_left(rule: Covers, state: State) -> Iterator[Deduction]:
    """The loop has two lines at each cell that it passes. So a cell that must be on it, and has just two ways left,
    takes both. A cell with fewer is not on it.
    """
    track, shade, sketch = rule.track, rule.shade, rule.track.sketch(state)
    bare = track.points & ~sketch.lines.one
    for cell in cells_in(shade.known(state) & bare & sketch.exits.two & ~sketch.exits.three):
        lines = track.are(track.round(cell.bit) & sketch.open, ON)
        yield Deduction(
            lines,
            rules=[rule, track.no_branch],
            facts=shade.at(cell.bit) + track.settled(track.round(cell.bit), state),
            text=later(_taking_both, rule, cell, lines),
        )
    for cell in cells_in(shade.possible(state) & bare & ~sketch.exits.two):
        yield _no_way_through(rule, cell, state)


def _taking_both(rule: Covers, cell: Cell, lines: list[Fact]) -> str:
    words = rule.track.words
    return f"The {words.loop} must pass {cell}, and has just two ways there. So {words.told(lines, cell.bit)}."


def _no_way_through(rule: Covers, cell: Cell, state: State) -> Deduction:
    track, shade = rule.track, rule.shade
    rules = [rule, track.no_branch]
    crosses = track.settled(track.round(cell.bit), state)
    if shade.known(state) & cell.bit:
        gist = f"the {track.words.loop} must pass {cell}, which is a dead end"
        return broken(*rules, facts=crosses + shade.at(cell.bit), text=later(_dead_end, rule, cell, state), gist=gist)
    return Deduction(shade.not_at(cell.bit), rules=rules, facts=crosses, text=later(_left_out, rule, cell, state))


def _ways_left(rule: Covers, cell: Cell, state: State) -> str:
    track = rule.track
    end = track.ends(track.round(cell.bit) & state.open(track)) & ~cell.bit
    return f"only one way left, to {named(end)}" if end else "no way left"


def _left_out(rule: Covers, cell: Cell, state: State) -> str:
    ways = _ways_left(rule, cell, state)
    return f"{cell} has {ways}, so the {rule.track.words.loop} cannot pass it. So {rule.shade.are_not(cell.bit)}."


def _dead_end(rule: Covers, cell: Cell, state: State) -> str:
    """With what shuts its other ways, since that is often the last thing drawn."""
    track, shade = rule.track, rule.shade
    near = track.ends(track.round(cell.bit)) & ~cell.bit
    off, full = near & ~shade.possible(state), near & track.sketch(state).lines.two
    reasons = [shade.are_not(off)] if off else []
    if full:
        reasons.append(f"{named(full)} {agree(full.bit_count(), 'has its', 'have their')} two lines")
    why = f": {', and '.join(reasons)}" if reasons else ""
    return f"The {track.words.loop} must enter and leave {cell}, but it has {_ways_left(rule, cell, state)}{why}."


def apart_off_the_loop(model: Model) -> dict[Covers, Apart]:
    """Where no two cells that are off the loop may touch."""
    rules = [rule for rule in model.rules_of(Apart) if rule not in model.conditions]
    return {
        covers: apart
        for covers in model.rules_of(Covers)
        for apart in rules
        if apart.shade.layer is covers.shade.layer and apart.shade != covers.shade
    }


def pairs_on_the_loop(model: Model) -> dict[tuple[Shade | None, Cells], Count]:
    """Where one of two cells at least has a shade."""
    sure = (rule for rule in model.rules_of(Count) if rule not in model.conditions)
    return {(rule.shade, rule.all): rule for rule in sure if rule.least == 1 and len(rule.facts) == 2}


def _with_lone_cells_off_it(model: Model) -> list[Covers]:
    paired = {shade for shade, _ in model.view(pairs_on_the_loop)}
    return [rule for rule in model.rules_of(Covers) if rule in model.view(apart_off_the_loop) or rule.shade in paired]


def _beside_a_narrow_cell(rule: Covers, cell: Cell, ends: Cells, state: State) -> Iterator[Deduction]:
    track, shade, loop = rule.track, rule.shade, rule.track.words.loop
    for end in cells_in(ends & shade.open(state)):
        if pair := state.model.view(pairs_on_the_loop).get((shade, cell.bit | end.bit)):
            yield Deduction(
                shade.at(end.bit),
                rules=[pair, rule, track.no_branch],
                facts=track.settled(track.round(cell.bit), state),
                text=f"The {loop} could pass {cell} only by {named(ends)}. If {end} were {shade.otherwise}, so would "
                f"{cell} be, which {pair} forbids. So {shade.are(end.bit)}.",
            )


@technique(on=_with_lone_cells_off_it, difficulty=2.0)
def narrow_passage(rule: Covers, state: State) -> Iterator[Deduction]:
    """Where shaded cells may not touch and the loop passes all the others, a cell with just two ways has no shaded cell
    at the end of either. That would put it on the loop, with one way left. The same goes for two cells across a wall,
    where the loop must visit one of them.
    """
    track, sketch = rule.track, rule.track.sketch(state)
    apart = state.model.view(apart_off_the_loop).get(rule)
    for cell in cells_in(track.points & ~sketch.lines.one & sketch.exits.two & ~sketch.exits.three):
        ends = track.ends(track.round(cell.bit) & sketch.open) & ~cell.bit
        if not apart:
            yield from _beside_a_narrow_cell(rule, cell, ends, state)
            continue
        shaded = apart.shade
        unshaded = ends & shaded.open(state)
        if unshaded:
            yield Deduction(
                shaded.not_at(unshaded),
                rules=[rule, apart, track.no_branch],
                facts=track.settled(track.round(cell.bit), state),
                text=f"The {track.words.loop} could pass {cell} only by {named(ends)}. If either were {shaded.noun}, "
                f"{cell} would touch it, and so be on the {track.words.loop}, as a dead end. "
                f"So {shaded.are_not(unshaded)}.",
            )


@technique(on=Encloses, difficulty=1.4)
def across_a_side(rule: Encloses, state: State) -> Iterator[Deduction]:
    """A loop on the borders runs between two cells exactly when one is inside it and the other is not. Of the two cells
    and the side between them, any two settle the third.
    """
    track, shade = rule.track, rule.shade
    if not track.on_borders:
        return
    unsettled = shade.open(state)
    for pair, side in track.between.items():
        one_is_inside = is_single(pair & shade.known(state))
        known = shade.settled(pair, state)
        if not pair & unsettled:
            fact = side.is_(ON if one_is_inside else OFF)
        elif is_single(pair & unsettled) and state[side] != side.full:
            is_inside = state.knows(side.is_(ON)) != one_is_inside
            [fact] = shade.at(pair & unsettled) if is_inside else shade.not_at(pair & unsettled)
            known.append(state.fact(side))
        else:
            continue
        if not state.knows(fact):
            yield Deduction([fact], rules=[rule, track.no_branch], facts=known, text=later(_across, known, fact))


def _across(known: list[Fact], fact: Fact) -> str:
    edge = " Beyond the edge is the outside." if len(known) < 2 else ""
    return capital(f"{', and '.join(map(str, known))}.{edge} So {fact}.")


def _on_the_loop(rule: Encloses, state: State) -> Iterator[Deduction]:
    track, shade, sketch = rule.track, rule.shade, rule.track.sketch(state)
    for cell in cells_in(shade.possible(state) & (sketch.lines.one | sketch.exits.one)):
        links = track.round(cell.bit)
        if lines := links & sketch.on:
            text = f"The {track.words.loop} passes through {cell}, so {shade.are_not(cell.bit)}."
            yield Deduction(shade.not_at(cell.bit), rules=[rule], facts=track.are(lowest_bit(lines), ON), text=text)
        elif shade.known(state) & cell.bit:
            text = f"{shade.are(cell.bit)}, so the {track.words.loop} goes round it and not through it."
            yield Deduction(track.are(links, OFF), rules=[rule], facts=shade.at(cell.bit), text=text)


@technique(on=Encloses, difficulty=1.4)
def walk_to_the_edge(rule: Encloses, state: State) -> Iterator[Deduction]:
    """Walk from a cell to the edge of the board, between the cells. Crossing an even number of lines shows that it is
    not inside the loop. An odd number shows that it is, if the loop does not pass through it. A cell that the
    loop passes through is never inside.
    """
    track, shade, sketch = rule.track, rule.shade, rule.track.sketch(state)
    if track.on_borders:
        return
    yield from _on_the_loop(rule, state)
    colours = state.memo(colouring, track)
    outside, inside = colours.classes[0]
    for cell in track.board.cells:
        # The faces of a loop through cells are the corners of cells, each named for the cell above and left of it.
        corners = union(cell.bit >> step for step in (0, 1, DOWN, DOWN + 1))
        if corners & outside and shade.possible(state) & cell.bit:
            yield _walked(rule, colours, cell, corners & outside, is_inside=False)
        elif corners & inside and not cell.bit & (shade.known(state) | sketch.lines.one | sketch.exits.one):
            yield _walked(rule, colours, cell, corners & inside, is_inside=True)


def _walked(rule: Encloses, colours: Colouring, cell: Cell, corners: Cells, *, is_inside: bool) -> Deduction:
    track, shade = rule.track, rule.shade
    walk = colours.walk(colours.beyond, corners, is_inside)
    lines = (colours.links(walk) & colours.on).bit_count()
    crossed = count(lines, "line") if lines else "no line"
    facts = colours.facts(walk)
    reason = f"A walk between the cells from the edge to a corner of {cell} crosses {crossed}"
    if is_inside:
        facts += track.are(track.round(cell.bit), OFF)
        reason += f", and the {track.words.loop} does not pass through it"
    [fact] = shade.at(cell.bit) if is_inside else shade.not_at(cell.bit)
    return Deduction([fact], rules=[rule, track.no_branch], facts=facts, text=f"{reason}. So {fact}.", difficulty=2.4)


@technique(on=Passage, difficulty=1.4)
def ways_through_agree(rule: Passage, state: State) -> Iterator[Deduction]:
    """If the loop can pass a cell in only some ways, it has the lines that they all have, and none that none has."""
    track = rule.track
    unsettled = rule.links & state.open(track)
    ways = [rule.lines[value] for value in state.candidates(rule.way)]
    lines = reduce(and_, ways, unsettled)
    crosses = unsettled & ~union(ways)
    if ways and (facts := track.are(lines, ON) + track.are(crosses, OFF)):
        text = f"{state.fact(rule.way)}. So {track.words.told(facts, rule.cell.bit)}."
        yield Deduction(facts, rules=[rule], facts=[state.fact(rule.way)], text=text)
