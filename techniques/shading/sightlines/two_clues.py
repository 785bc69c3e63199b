"""Clues in one line limit each other, since a run of land that holds both is counted by both."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.bits import highest, span, union
from deducer.basics.board import Cells
from deducer.basics.words import are, capital, count, listed, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.arms import Arm, least_seen, most_seen, opposite_side
from deducer.rules.shading.sightlines import Sightline

from .one_clue import ends, must_supply, reaches, supplied

_MOST_LIMITS = 3


class Line(NamedTuple):
    """A clue's column or row, with the numbers of the two arms that make it."""

    name: str
    sides: tuple[int, int]

    def of(self, arms: Sequence[Arm]) -> list[Arm]:
        one, other = self.sides
        return [arms[one], arms[other]]


_COLUMN, _ROW = Line("column", (0, 1)), Line("row", (2, 3))
_ALONG = (_COLUMN, _COLUMN, _ROW, _ROW)
"""The line that each arm lies in."""
_ACROSS = (_ROW, _ROW, _COLUMN, _COLUMN)
"""The line at right angles to each arm."""


class Mate(NamedTuple):
    """Another clue that lies along one arm."""

    clue: Sightline
    side: int
    distance: int


class CluesInLine:
    """A clue, with those near enough in its row and column for it to see."""

    def __init__(self, clue: Sightline, clues: dict[int, Sightline], unknown: Cells) -> None:
        self.clue = clue
        self.mates = [
            Mate(clues[cell], side, distance)
            for side, ray in enumerate(clue.rays)
            for distance, cell in enumerate(ray.cells, 1)
            if cell in clues
        ]
        self.variables = clue.terrain.at(unknown & (clue.cross | union(mate.clue.cross for mate in self.mates)))


def clues_in_line(model: Model) -> Iterator[CluesInLine]:
    clues: dict[int, Sightline] = {clue.cell: clue for clue in model.rules_of(Sightline)}
    # Only the cells that the givens leave open can change, so only those are watched.
    unknown = union(model.start.open(clue.terrain) for clue in clues.values())
    live = (CluesInLine(clue, clues, unknown) for clue in clues.values() if clue.cross & unknown)
    return (in_line for in_line in live if in_line.mates)


def across(clue: Sightline, side: int, state: State) -> list[Arm]:
    """The two arms at right angles to a side."""
    return _ACROSS[side].of(clue.arms(state))


def _seeing(clue: Sightline, side: int, state: State) -> str:
    seen = union(arm.seen for arm in across(clue, side, state))
    return f"{clue}, which also sees {named(seen)}," if seen else str(clue)


def _at_most(clue: Sightline, side: int, state: State) -> str:
    return f"{_seeing(clue, side, state)} allows at most {clue.number - least_seen(across(clue, side, state))}"


def _at_least(clue: Sightline, side: int, state: State) -> str:
    most = most_seen(across(clue, side, state))
    return f"{clue}, with room for {most or 'none'} in its {_ACROSS[side].name}, needs at least {clue.number - most}"


@technique(on=clues_in_line, difficulty=3.0)
def shared_line(in_line: CluesInLine, state: State) -> Iterator[Deduction]:
    """Two clues that see each other count the same run of land along that line.

    So their counts across the line differ by exactly the difference of the clues.
    """
    clue, arms = in_line.clue, in_line.clue.arms(state)
    for other, side, distance in in_line.mates:
        if distance > arms[side].least:
            continue
        mine, theirs = across(clue, side, state), across(other, side, state)
        link = clue.terrain.land(arms[side].prefixes[distance] | clue.cell.bit)
        needed = clue.number - other.number + least_seen(theirs)
        spare = clue.number - other.number + most_seen(theirs) - least_seen(mine)
        opening = capital(f"{clue} and {other} count the same run of land in their {_ALONG[side].name}.")
        if land := must_supply(mine, needed) & state.open(clue.terrain):
            yield Deduction(
                clue.terrain.land(land),
                rules=[clue, other],
                facts=link + other.land_seen(theirs) + clue.walls(mine),
                text=(
                    f"{opening} {capital(_at_most(other, side, state))} in it, so the {clue.number} at "
                    f"{clue.cell} needs {needed} more in its {_ACROSS[side].name}. {supplied(mine, land)}"
                ),
            )
        beyond = {arm: cells for arm in mine if spare > 0 and (cells := arm.overshoot(spare))}
        if water := ends(mine if spare == 0 else list(beyond)):
            more = f"only {spare} more" if spare else "no more"
            yield Deduction(
                clue.terrain.water(water),
                rules=[clue, other],
                facts=link + other.walls(theirs) + clue.land_seen(mine) + clue.terrain.land(union(beyond.values())),
                text=(
                    f"{opening} {capital(_at_least(other, side, state))} cells in it, which leaves {clue} "
                    f"{more} to see in its {_ACROSS[side].name}. "
                    f"So {are(water, 'water')}."
                ),
            )


class Limit(NamedTuple):
    """How long a run may be that holds both a clue and its mate: 0, if the two cannot see each other."""

    clue: Sightline
    mate: Mate
    longest: int
    strict: Sightline
    """The one that allows only a short run."""
    longer: Sightline | None = None
    """The one that needs a longer run than that."""
    joined: Cells = 0
    """The land that a run through both would hold."""

    def facts(self, state: State) -> list[Fact]:
        side = self.mate.side
        facts = self.strict.land_seen(across(self.strict, side, state))
        facts += self.clue.terrain.land(self.clue.cell.bit | self.mate.clue.cell.bit)
        if self.longer:
            return facts + self.longer.walls(across(self.longer, side, state))
        return facts if self.longest else facts + self.clue.terrain.known_in(self.joined, state)

    def text(self, state: State) -> str:
        side = self.mate.side
        line = _ALONG[side].name
        if self.longest:
            cells = count(self.longest, "cell")
            return f"A run along the {line} that reaches {_seeing(self.strict, side, state)} has at most {cells}."
        if self.longer:
            why = f"{_at_least(self.longer, side, state)} cells in that run"
        else:
            why = f"that run, {named(self.joined)}, would have {self.joined.bit_count()} cells"
        return capital(f"{self.clue} cannot see {self.mate.clue}: {why}, and {_at_most(self.strict, side, state)}.")


def _limits(in_line: CluesInLine, state: State) -> list[Limit]:
    clue, arms = in_line.clue, in_line.clue.arms(state)
    in_reach = [mate for mate in in_line.mates if mate.distance <= arms[mate.side].most]
    return [limit for mate in in_reach if (limit := _limit(clue, arms, mate, state))]


def _limit(clue: Sightline, arms: Sequence[Arm], mate: Mate, state: State) -> Limit | None:
    other, side, distance = mate
    other_arms = other.arms(state)
    mine, theirs = _ACROSS[side].of(arms), _ACROSS[side].of(other_arms)
    my_longest = clue.number - least_seen(mine)
    their_longest = other.number - least_seen(theirs)
    if distance > arms[side].least:  # they do not see each other yet
        behind, beyond = arms[opposite_side(side)].seen, other_arms[side].seen
        joined = behind | clue.cell.bit | arms[side].prefixes[distance] | beyond
        if joined.bit_count() > my_longest:
            return Limit(clue, mate, longest=0, strict=clue, joined=joined)
        if joined.bit_count() > their_longest:
            return Limit(clue, mate, longest=0, strict=other, joined=joined)
        if clue.number - most_seen(mine) > their_longest:
            return Limit(clue, mate, longest=0, strict=other, longer=clue)
        if other.number - most_seen(theirs) > my_longest:
            return Limit(clue, mate, longest=0, strict=clue, longer=other)
    if 0 < their_longest < my_longest:
        return Limit(clue, mate, their_longest, strict=other)
    return None


def _shortened(arms: Sequence[Arm], limits: Sequence[Limit]) -> list[Arm]:
    """The arms, each stopped short of a clue that it cannot see."""
    arms = list(arms)
    for limit in limits:
        if not limit.longest:
            arm = arms[limit.mate.side]
            lengths = arm.lengths & span(0, limit.mate.distance - 1)
            arms[limit.mate.side] = arm._replace(most=highest(lengths), lengths=lengths)
    return arms


class Stretch(NamedTuple):
    """While an arm has from `least` to `most` cells, the mates that it has reached let its line supply up to `cap`."""

    least: int
    most: int
    cap: int


def _stretches(arm: Arm, side: int, limits: Sequence[Limit], cap: int) -> list[Stretch]:
    stretches = []
    reached = 0
    for limit in limits:
        mate = limit.mate
        if limit.longest and mate.side == side and mate.distance <= arm.most:
            if short_of_it := arm.lengths & span(0, mate.distance - 1):
                stretches.append(Stretch(reached, highest(short_of_it), cap))
            reached = mate.distance
            cap = min(cap, limit.longest - 1)
    stretches.append(Stretch(reached, arm.most, cap))
    return stretches


def _most_in_line(arms: Sequence[Arm], line: Line, limits: Sequence[Limit]) -> int:
    """The most that two opposite arms can supply together."""
    every_cell = sum([len(arms[side].cells) for side in line.sides])
    most = 0
    for one, other in product(*[_stretches(arms[side], side, limits, every_cell) for side in line.sides]):
        cap = min(one.cap, other.cap)
        if one.least + other.least <= cap:
            most = max(most, min(one.most + other.most, cap))
    return most


def _crossing(line: Line) -> Line:
    return _ROW if line is _COLUMN else _COLUMN


def _forced(clue: Sightline, arms: Sequence[Arm], line: Line, limits: Sequence[Limit]) -> tuple[Cells, int]:
    """The land that one line must supply, and the most that the other line can."""
    arms = _shortened(arms, limits)
    most_across = _most_in_line(arms, _crossing(line), limits)
    return must_supply(line.of(arms), clue.number - 1 - most_across), most_across


@technique(on=clues_in_line, difficulty=3.2)
def big_meets_small(in_line: CluesInLine, state: State) -> Iterator[Deduction]:
    """An arm that reaches a smaller clue puts the whole shared run into that clue's count.

    This caps the arm, or stops it short, and the big clue must find its cells elsewhere.
    """
    clue, arms = in_line.clue, in_line.clue.arms(state)
    limits = state.memo(_limits, in_line)
    if not limits:
        return
    for line in (_COLUMN, _ROW):
        land_by_all, _ = _forced(clue, arms, line, limits)
        if not land_by_all:
            continue
        fewest_first = (some for size in range(1, _MOST_LIMITS + 1) for some in combinations(limits, size))
        for used in fewest_first:
            land, most_across = _forced(clue, arms, line, used)
            land &= state.open(clue.terrain)
            if land:
                yield Deduction(
                    clue.terrain.land(land),
                    rules=[clue, *(limit.mate.clue for limit in used)],
                    facts=later(_why_capped, arms, used, state, clue),
                    text=later(_capped, clue, line, used, most_across, land, state),
                    difficulty=round(2.8 + 0.4 * len(used), 1),
                )
                break


def _capped(clue: Sightline, line: Line, used: Sequence[Limit], most_across: int, land: Cells, state: State) -> str:
    arms = _shortened(clue.arms(state), used)
    crossing = _crossing(line)
    if not most_across:
        most = "nothing"
    elif most_across == most_seen(crossing.of(arms)):
        most = f"at most {listed(reaches(crossing.of(arms)))}"
    else:
        most = f"at most {count(most_across, 'cell')}"
    reasons = " ".join(limit.text(state) for limit in used)
    return (
        f"{reasons} So besides itself {clue} sees {most} in its {crossing.name}, "
        f"and needs {clue.number - 1 - most_across} in its {line.name}. {supplied(line.of(arms), land)}"
    )


def _why_capped(arms: Sequence[Arm], used: Sequence[Limit], state: State, clue: Sightline) -> list[Fact]:
    passed = union(arms[limit.mate.side].prefixes[limit.mate.distance] for limit in used)
    reasons = [fact for limit in used for fact in limit.facts(state)]
    return [*clue.terrain.known_in(passed, state), *clue.walls(arms), *reasons]
