"""Two numbers that share a side, and a number among cells whose colours are known."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import DOWN, RIGHT, Cells
from deducer.basics.words import capital
from deducer.model.edge_layer import EdgeSet
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.minimise import fewest
from deducer.reasoning.technique import technique
from deducer.rules.loops.shape import NoBranch, OneLoop
from deducer.rules.loops.track import CLOCKWISE, OFF, ON

from ._colours import Colouring, Walk, colouring
from ._numbers import Number, numbers
from .lines import too_early


class AdjacentNumbers:
    def __init__(self, one: Number, other: Number, model: Model) -> None:
        self.one, self.other, self.track = one, other, one.track
        self.links = one.links | other.links
        self.shared = one.links & other.links
        self.points = self.track.ends(self.links)
        self.variables = list(dict.fromkeys([*one.variables, *other.variables]))
        self.values = sorted(number.rule.least for number in (one, other) if number.rule.least == number.rule.most)
        self.rules = [one.rule, other.rule, self.track.no_branch]
        self.one_loop = model.rule(OneLoop, track=self.track)

    def ways(self, state: State) -> list[EdgeSet]:
        """The lines of each way to meet both with no branch and no loose end."""
        track, sketch = self.track, self.track.sketch(state)
        outer = track.round(self.points) & ~self.links
        exits = track.ends(outer & sketch.open)
        ways = []
        for one, other in product(_lines(self.one, state), _lines(self.other, state)):
            if one & self.shared != other & self.shared:
                continue
            lines = track.degrees(one | other | (outer & sketch.on))
            dead_ends = lines.one & ~lines.two & ~exits
            if not self.points & (lines.three | dead_ends):
                ways.append(one | other)
        return ways

    def settled_by(self, lines: EdgeSet, state: State) -> list[Fact]:
        """With the crosses that its lines bring at the two ends of the shared side."""
        track = self.track
        full_points = track.degrees(lines).two & track.ends(self.shared)
        links = (self.links | track.round(full_points)) & state.open(track)
        return track.are(links & lines, ON) + track.are(links & ~lines, OFF)


def _lines(number: Number, state: State) -> list[EdgeSet]:
    return [union(number.sides[side].spot for side in bits(filling)) for filling in number.fillings(state)]


def _pairs(model: Model) -> list[AdjacentNumbers]:
    return model.view(_all_pairs)


def _all_pairs(model: Model) -> list[AdjacentNumbers]:
    return [
        AdjacentNumbers(one, one.near[way], model) for one in numbers(model) for way in (RIGHT, DOWN) if way in one.near
    ]


def _three_and_zero(model: Model) -> list[AdjacentNumbers]:
    return [pair for pair in _pairs(model) if pair.values == [0, 3]]


@technique(on=_three_and_zero, difficulty=1.1)
def three_beside_a_zero(pair: AdjacentNumbers, state: State) -> Iterator[Deduction]:
    """The side that a 3 shares with a 0 is crossed out, so the 3 takes its other three."""
    zero, three = sorted((pair.one, pair.other), key=lambda number: number.rule.least)
    lines = pair.track.are(three.links ^ pair.shared, ON)
    text = f"{three.rule} cannot have the side that it shares with {zero.rule}. So {three.track.words.told(lines)}."
    yield Deduction(lines, rules=[three.rule, zero.rule], text=capital(text))


class Threes:
    """Whether a ring round two 3s may be the whole loop depends on all the board."""

    def __init__(self, pairs: list[AdjacentNumbers], model: Model) -> None:
        self.pairs, self.variables = pairs, model.variables


def _threes(model: Model) -> list[Threes]:
    pairs = [pair for pair in _pairs(model) if pair.values == [3, 3]]
    return [Threes(pairs, model)] if pairs else []


@technique(on=_threes, difficulty=2.0, in_chains=False)
def adjacent_threes(subject: Threes, state: State) -> Iterator[Deduction]:
    """Without a branch, the loop can meet two 3s side by side only by winding through them, or as a ring round both.
    Unless that ring is the whole loop, it takes the side between them and the two that are parallel to it.
    """
    for pair in subject.pairs:
        track = pair.track
        if not track.round(pair.points) & state.open(track):
            continue
        ring = pair.links ^ pair.shared
        fault = too_early(pair.one_loop, ring, state)
        if not fault:
            continue
        blank = state.model.view(State.blank)
        windings = [pair.settled_by(lines, blank) for lines in pair.ways(blank) if lines != ring]
        if not windings:
            continue
        if facts := [fact for fact in windings[0] if fact in windings[-1] and state.is_news(fact)]:
            text = (
                f"A ring round {pair.one.rule} and {pair.other.rule} would {fault.would}. So it winds through "
                f"them like an S or a Z, and {track.words.told(facts, pair.one.cell.bit | pair.other.cell.bit)}."
            )
            yield Deduction(facts, rules=[*pair.rules, *fault.rules], facts=fault.facts, text=text)


@technique(on=NoBranch, difficulty=3.8)
def colours_round_a_clue(rule: NoBranch, state: State) -> Iterator[Deduction]:
    """If two neighbours of a number are on the same side of the loop, the number takes both its sides that face them or
    neither. If they are on opposite sides, it takes exactly one.
    """
    colours = state.memo(colouring, rule.track)
    for number in numbers(state.model):
        if number.track is not rule.track or len(number.fillings(state)) < 2:
            continue
        open_sides = [side for side, var in enumerate(number.sides) if state[var] == var.full]
        faces = {side: number.cell.step(CLOCKWISE[side]).bit for side in open_sides}
        ties = list(_ties(colours, faces))
        if not ties:
            continue
        news = _shown(number, ties, state)
        if news == []:
            continue
        ties = fewest(ties, partial(_shows, number, news, state))
        walks = [(colours.walk(faces[tie.side], faces[tie.other], tie.differ), tie.differ) for tie in ties]
        yield Deduction(
            news or [],
            rules=[number.rule, rule],
            facts=number.known(state) + [fact for walk, _ in walks for fact in colours.facts(walk)],
            text=later(_facing, number, colours, walks, news),
            areas=[area for walk, _ in walks for area in colours.drawn(walk)],
        )


class Tie(NamedTuple):
    """Two sides of a number. They `differ` if just one of them is a line."""

    side: int
    other: int
    differ: bool

    def allows(self, filling: int) -> bool:
        return ((filling >> self.side & 1) != (filling >> self.other & 1)) == self.differ


def _ties(colours: Colouring, faces: dict[int, Cells]) -> Iterator[Tie]:
    """Between sides whose far faces are known to have the same colour, or opposite ones."""
    near = union(faces.values())
    for alike, opposite in colours.classes:
        coloured = (alike | opposite) & near
        if coloured.bit_count() > 1:
            for side, other in pairwise(side for side, face in faces.items() if face & coloured):
                yield Tie(side, other, differ=bool(faces[side] & alike) != bool(faces[other] & alike))


def _shown(number: Number, ties: list[Tie], state: State) -> list[Fact] | None:
    """The news for its sides. None if the number cannot be met."""
    left = [filling for filling in number.fillings(state) if all(tie.allows(filling) for tie in ties)]
    return number.agreed(left, state) if left else None


def _shows(number: Number, news: list[Fact] | None, state: State, ties: list[Tie]) -> bool:
    return _shown(number, ties, state) == news


def _facing(number: Number, colours: Colouring, walks: list[tuple[Walk, bool]], news: list[Fact] | None) -> str:
    parts = []
    for walk, differ in walks:
        takes = "exactly one" if differ else "both or neither"
        parts.append(f"{colours.told(walk)} Of the two sides that face them, {number.rule} takes {takes}.")
    ending = f"So {number.track.words.told(news, number.cell.bit)}." if news else "Then it cannot be met."
    return " ".join([*parts, ending])
