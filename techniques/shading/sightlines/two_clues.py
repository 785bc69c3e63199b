"""Clues in one line limit each other, since a run of land that holds both is counted by both."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from deducer.basics.bits import highest, union
from deducer.basics.board import Cells
from deducer.basics.words import are, capital, count, listed, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.arms import Arm, least_seen, most_seen
from deducer.rules.shading.sightlines import Sightline

from .one_clue import ends, must_supply, reaches, supplied

_MOST_LIMITS = 3
_LINES = ("column", "row")


class Mate(NamedTuple):
    """Another clue that lies along one arm. Arms 0 and 1 make the column, and 2 and 3 the row."""

    clue: Sightline
    side: int
    distance: int


class Outlook:
    """A clue, with those near enough in its row and column for it to see."""

    def __init__(self, clue: Sightline, clues: dict[int, Sightline], unknown: Cells) -> None:
        self.clue = clue
        self.mates = [
            Mate(clues[cell], side, distance)
            for side, (_, cells, _) in enumerate(clue.rays)
            for distance, cell in enumerate(cells, 1)
            if cell in clues
        ]
        self.variables = clue.terrain.at(unknown & (clue.cross | union(mate.clue.cross for mate in self.mates)))


def outlooks(model: Model) -> Iterator[Outlook]:
    clues: dict[int, Sightline] = {clue.cell: clue for clue in model.rules_of(Sightline)}
    # Only the cells that the givens leave open can change, so only those are watched.
    unknown = union(model.start.open(clue.terrain) for clue in clues.values())
    live = (Outlook(clue, clues, unknown) for clue in clues.values() if clue.cross & unknown)
    return (outlook for outlook in live if outlook.mates)


def across(clue: Sightline, side: int, state: State) -> list[Arm]:
    """The two arms at right angles to a side."""
    return clue.arms(state)[:2] if side > 1 else clue.arms(state)[2:]


def _seeing(clue: Sightline, side: int, state: State) -> str:
    seen = union(arm.seen for arm in across(clue, side, state))
    return f"{clue}, which also sees {named(seen)}," if seen else str(clue)


def _at_most(clue: Sightline, side: int, state: State) -> str:
    return f"{_seeing(clue, side, state)} allows at most {clue.number - least_seen(across(clue, side, state))}"


def _at_least(clue: Sightline, side: int, state: State) -> str:
    most = most_seen(across(clue, side, state))
    return f"{clue}, with room for {most or 'none'} in its {_LINES[side < 2]}, needs at least {clue.number - most}"


@technique(on=outlooks, difficulty=3.0)
def shared_line(outlook: Outlook, state: State) -> Iterator[Deduction]:
    """Two clues that see each other count the same run of land along that line.

    So their counts across the line differ by exactly the difference of the clues.
    """
    clue, arms = outlook.clue, outlook.clue.arms(state)
    for other, side, distance in outlook.mates:
        if distance > arms[side].least:
            continue
        mine, theirs = across(clue, side, state), across(other, side, state)
        link = clue.terrain.land(arms[side].prefixes[distance] | clue.cell.bit)
        needed = clue.number - other.number + least_seen(theirs)
        spare = clue.number - other.number + most_seen(theirs) - least_seen(mine)
        opening = capital(f"{clue} and {other} count the same run of land in their {_LINES[side > 1]}.")
        if land := must_supply(mine, needed) & state.open(clue.terrain):
            yield Deduction(
                clue.terrain.land(land),
                rules=[clue, other],
                facts=link + other.land_seen(theirs) + clue.walls(mine),
                text=(
                    f"{opening} {capital(_at_most(other, side, state))} in it, so the {clue.number} at "
                    f"{clue.cell} needs {needed} more in its {_LINES[side < 2]}. {supplied(mine, land)}"
                ),
            )
        beyond = {arm: cells for arm in mine if spare > 0 and (cells := arm.overshoot(spare))}
        if water := ends(mine if spare == 0 else list(beyond)):
            yield Deduction(
                clue.terrain.water(water),
                rules=[clue, other],
                facts=link + other.walls(theirs) + clue.land_seen(mine) + clue.terrain.land(union(beyond.values())),
                text=(
                    f"{opening} {capital(_at_least(other, side, state))} cells in it, which leaves {clue} "
                    f"{'no more' if not spare else f'only {spare} more'} to see in its {_LINES[side < 2]}. "
                    f"So {are(water, 'water')}."
                ),
            )


class Limit(NamedTuple):
    """How long a run may be that holds both a clue and its mate: 0, if the two cannot see each other."""

    clue: Sightline
    mate: Mate
    longest: int
    needy: Sightline | None
    """The one that needs a longer run than the other allows."""
    strict: Sightline
    joined: int
    """The land that a run through both would hold."""

    def facts(self, state: State) -> list[Fact]:
        side = self.mate.side
        facts = self.strict.land_seen(across(self.strict, side, state))
        facts += self.clue.terrain.land(self.clue.cell.bit | self.mate.clue.cell.bit)
        if self.needy:
            return facts + self.needy.walls(across(self.needy, side, state))
        return facts if self.longest else facts + self.clue.terrain.known_in(self.joined, state)

    def text(self, state: State) -> str:
        side, line = self.mate.side, _LINES[self.mate.side > 1]
        if self.longest:
            cells = count(self.longest, "cell")
            return f"A run along the {line} that reaches {_seeing(self.strict, side, state)} has at most {cells}."
        if self.needy:
            why = f"{_at_least(self.needy, side, state)} cells in that run"
        else:
            why = f"that run, {named(self.joined)}, would have {self.joined.bit_count()} cells"
        return capital(f"{self.clue} cannot see {self.mate.clue}: {why}, and {_at_most(self.strict, side, state)}.")


def _limits(outlook: Outlook, state: State) -> list[Limit]:
    clue, arms, limits = outlook.clue, outlook.clue.arms(state), []
    for mate in outlook.mates:
        other, side, distance = mate
        if distance > arms[side].most:
            continue
        mine, theirs = across(clue, side, state), across(other, side, state)
        my_most, their_most = clue.number - least_seen(mine), other.number - least_seen(theirs)
        joined = arms[side ^ 1].seen | other.arms(state)[side].seen | clue.cell.bit | other.cell.bit
        length = distance + 1 + (joined.bit_count() - 2)
        joined |= arms[side].prefixes[distance]
        if distance > arms[side].least:
            if length > min(my_most, their_most):
                limits.append(Limit(clue, mate, 0, None, clue if length > my_most else other, joined))
                continue
            if clue.number - most_seen(mine) > their_most:
                limits.append(Limit(clue, mate, 0, clue, other, 0))
                continue
            if other.number - most_seen(theirs) > my_most:
                limits.append(Limit(clue, mate, 0, other, clue, 0))
                continue
        if 0 < their_most < my_most:
            limits.append(Limit(clue, mate, their_most, None, other, 0))
    return limits


@technique(on=outlooks, difficulty=2.8)
def out_of_sight(outlook: Outlook, state: State) -> Iterator[Deduction]:
    """If one clue needs a longer run than another allows, they cannot see each other. A lone gap between is water."""
    clue = outlook.clue
    for limit in state.memo(_limits, outlook):
        between = clue.arms(state)[limit.mate.side].prefixes[limit.mate.distance]
        gap = between & state.open(clue.terrain)
        if limit.needy is clue and gap.bit_count() == 1:
            yield Deduction(
                clue.terrain.water(gap),
                rules=[clue, limit.mate.clue],
                facts=limit.facts(state) + clue.terrain.land(between ^ gap),
                text=f"{limit.text(state)} So {are(gap, 'water')}.",
            )


def _shortened(arms: Sequence[Arm], limits: Sequence[Limit]) -> list[Arm]:
    """The arms, each stopped short of a clue that it cannot see."""
    arms = list(arms)
    for limit in limits:
        if not limit.longest:
            arm = arms[limit.mate.side]
            lengths = arm.lengths & (1 << limit.mate.distance) - 1
            arms[limit.mate.side] = arm._replace(most=highest(lengths), lengths=lengths)
    return arms


def _most_in_line(arms: Sequence[Arm], first: int, limits: Sequence[Limit]) -> int:
    """The most that two opposite arms can supply together."""
    stretches = []
    for side in (first, first + 1):
        arm, reached, cap, options = arms[side], 0, len(arms[first].cells) + len(arms[first + 1].cells), []
        for limit in limits:
            if limit.longest and limit.mate.side == side and limit.mate.distance <= arm.most:
                if short := arm.lengths & (1 << limit.mate.distance) - 1:
                    options.append((reached, highest(short), cap))
                reached, cap = limit.mate.distance, min(cap, limit.longest - 1)
        stretches.append([*options, (reached, arm.most, cap)])
    pairs = ((a[0] + b[0], a[1] + b[1], min(a[2], b[2])) for a, b in product(*stretches))
    return max((min(most, cap) for least, most, cap in pairs if least <= cap), default=0)


def _forced(clue: Sightline, arms: Sequence[Arm], first: int, limits: Sequence[Limit]) -> tuple[int, int]:
    """The land that one line must supply, and the most that the other line can."""
    arms = _shortened(arms, limits)
    other = _most_in_line(arms, 2 - first, limits)
    return must_supply(arms[first : first + 2], clue.number - 1 - other), other


@technique(on=outlooks, difficulty=3.2)
def big_meets_small(outlook: Outlook, state: State) -> Iterator[Deduction]:
    """An arm that reaches a smaller clue puts the whole shared run into that clue's count.

    This caps the arm, or stops it short, and the big clue must find its cells elsewhere.
    """
    clue, arms, limits = outlook.clue, outlook.clue.arms(state), state.memo(_limits, outlook)
    for first in (0, 2):
        if not limits or not _forced(clue, arms, first, limits)[0]:
            continue
        for used in (some for size in range(1, _MOST_LIMITS + 1) for some in combinations(limits, size)):
            land, other = _forced(clue, arms, first, used)
            if not (land := land & state.open(clue.terrain)):
                continue
            rules = [clue, *(limit.mate.clue for limit in used)]
            difficulty = round(2.8 + 0.4 * len(used), 1)
            yield Deduction(
                clue.terrain.land(land),
                rules=rules,
                facts=later(_why_capped, arms, used, state, clue),
                text=later(_capped, other, arms, used, first, state, clue, land),
                difficulty=difficulty,
            )
            break


def _capped(
    other: int, arms: Sequence[Arm], used: Sequence[Limit], first: int, state: State, clue: Sightline, land: Cells
) -> str:
    most = f"at most {count(other, 'cell')}" if other else "nothing"
    short = _shortened(arms, used)
    if other and other == most_seen(crossing := short[2 - first : 4 - first]):
        most = f"at most {listed(reaches(crossing))}"
    return (
        f"{' '.join(limit.text(state) for limit in used)} So besides itself {clue} sees {most} "
        f"in its {_LINES[not first]}, and needs {clue.number - 1 - other} in its "
        f"{_LINES[bool(first)]}. {supplied(short[first : first + 2], land)}"
    )


def _why_capped(arms: Sequence[Arm], used: Sequence[Limit], state: State, clue: Sightline) -> list[Fact]:
    passed = union(arms[limit.mate.side].prefixes[limit.mate.distance] for limit in used)
    reasons = [fact for limit in used for fact in limit.facts(state)]
    return [*clue.terrain.known_in(passed, state), *clue.walls(arms), *reasons]
