"""What some rows leave over after the rooms inside them, or some rooms after the rows that they cover."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, count, permutations, product, takewhile

from deducer.basics.bits import union
from deducer.basics.board import DOWN, RIGHT, Cells
from deducer.basics.words import capital, named_or, together
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.general.counts import Count, Remainder
from deducer.rules.shading.patterns import Apart

from ..general.counts import Families, Left
from .crowding import Crowd, clumps, overdrawn_line, room_of, tight_fit, too_little_room

_MOST_LEFT_OVER = 4
_MOST_CROSSED = 4


class Divided:
    """A subject: a shade that keeps apart, and is counted in two or more ways over the whole board."""

    def __init__(self, apart: Apart, families: Families) -> None:
        self.apart = apart
        self.variables = families.variables
        self.families = [family for family in families.families if family[0].shade == apart.shade]
        self.rules = [rule for family in self.families for rule in family]

    def differences(self, state: State) -> list[tuple[Left, Left]]:
        unfinished = [_unfinished(family, state) for family in self.families]
        return [sides for family, others in permutations(unfinished, 2) for sides in _sides(family, others)]


class Stack:
    """A subject: counts that lie side by side and each need a cell, with the rooms that they cross."""

    def __init__(self, apart: Apart, stack: Sequence[Count], rooms: Sequence[Count]) -> None:
        self.apart, self.stack, self.rules = apart, stack, rooms
        cells = union(rule.all for rule in (*stack, *rooms))
        self.variables = apart.shade.layer.at(cells | apart.touching(cells))

    def differences(self, state: State) -> list[tuple[Left, Left]]:
        needing = [left for left in _unfinished(self.stack, state) if left.least > 0]
        rooms = _unfinished(self.rules, state)
        found = []
        for start, end in combinations(range(len(needing)), 2):
            band = Left.joint(needing[start : end + 1])
            meeting = [room for room in rooms if room.unknown & band.unknown and room.most < band.least]
            for size in range(1, len(meeting) + 1):
                found += [(band, Left.joint(some)) for some in combinations(meeting, size) if _are_disjoint(some)]
        return found


def _are_disjoint(counts: Sequence[Left]) -> bool:
    cells = [left.first.all for left in counts]
    return sum(cells) == union(cells)


def _stacks(model: Model, apart: Apart) -> Iterator[Stack]:
    rules = [rule for rule in model.rules_of(Count) if rule.shade == apart.shade and rule not in model.conditions]
    needing = {rule.all: rule for rule in rules if 0 < rule.least < rule.most}
    rooms = [rule for rule in rules if rule.most < len(rule.facts)]
    for cells, way in product(needing, (DOWN, RIGHT)):
        if cells >> way in needing or cells & cells << way:
            continue
        places = list(takewhile(needing.__contains__, (cells << way * steps for steps in count())))
        crossed = [room for room in rooms if room.all & union(places)]
        if len(places) > 1 and 0 < len(crossed) <= _MOST_CROSSED and sum(places) == union(places):
            yield Stack(apart, [needing[place] for place in places], crossed)


def _divided(model: Model) -> list[Divided | Stack]:
    subjects = (Divided(apart, Families(model)) for apart in model.rules_of(Apart))
    stacks = (stack for apart in model.rules_of(Apart) for stack in _stacks(model, apart))
    return [*(subject for subject in subjects if len(subject.families) > 1), *stacks]


def _sides(family: Sequence[Left], others: Sequence[Left]) -> Iterator[tuple[Left, Left]]:
    """Each run of a family with the others that lie inside it, and the others that meet it with that run."""
    for start, end in combinations_with_replacement(range(len(family)), 2):
        band = Left.joint(family[start : end + 1])
        if inside := [each for each in others if not each.unknown & ~band.unknown]:
            yield band, Left.joint(inside)
        if meeting := [each for each in others if each.unknown & band.unknown]:
            yield Left.joint(meeting), band


@technique(on=_divided, difficulty=4.0, in_chains=False)
def remainder(subject: Divided | Stack, state: State) -> Iterator[Deduction]:
    """Some rows need more stars than the rooms inside them hold, so the rest of those rows has the difference. Likewise
    for the part of some rooms that sticks out of some rows. The techniques of a single count then apply to that part.

    So too for counts that lie side by side and cross a few rooms. If the rest has no place to spare, those rooms have
    nothing left for their other cells.
    """
    parts: dict[Cells, tuple[Left, Left]] = {}
    for whole, taken in sorted(subject.differences(state), key=_amount_to_add):
        cells, needed = whole.unknown & ~taken.unknown, whole.least - taken.most
        if 0 < needed <= _MOST_LEFT_OVER and clumps(cells, needed + 1, subject.apart.corners):
            parts.setdefault(cells, (whole, taken))
    for whole, taken in parts.values():
        if found := list(_applied(subject, whole, taken, state)):
            yield from found
            return  # the one with least to add up


def _unfinished(family: Sequence[Count], state: State) -> list[Left]:
    counts = (Left.of(rule, state) for rule in family)
    return [left for left in counts if left.unknown]


def _amount_to_add(sides: tuple[Left, Left]) -> int:
    return sum(len(side.rules) for side in sides)


def _applied(subject: Divided | Stack, whole: Left, taken: Left, state: State) -> Iterator[Deduction]:
    rest = Remainder.of(whole.rules, taken.rules, taken.held)
    crowd = Crowd(rest, subject.apart, subject.rules)
    for argument in (tight_fit, too_little_room, overdrawn_line):
        for found in argument.find(crowd, state):
            if not found.conclusions or any(map(state.is_news, found.conclusions)):
                yield found.amended(found.conclusions, rest.given, later(_told, whole, taken, found))
    if isinstance(subject, Stack):
        yield from _drained(subject.apart, whole, taken, state)


def _drained(apart: Apart, whole: Left, taken: Left, state: State) -> Iterator[Deduction]:
    shade, outside = apart.shade, taken.unknown & ~whole.unknown
    parts = clumps(whole.unknown & ~taken.unknown, whole.least - taken.most, apart.corners)
    if outside and parts is not None:
        cleared = union(rule.all for rule in whole.rules) & ~shade.possible(state)
        found = Deduction(
            shade.not_at(outside),
            rules=[*whole.rules, *taken.rules, apart],
            facts=shade.not_at(cleared) + shade.at(taken.held),
            text=f"It can hold no more, having {room_of(parts)}. "
            f"So none is left for elsewhere, and {shade.are_not(outside)}.",
        )
        yield found.amended(found.conclusions, (), later(_told, whole, taken, found))


def _rest(whole: Left, taken: Left) -> str:
    described = f"the open cells of {together(whole.rules)} outside {together(taken.rules)}"
    return named_or(whole.unknown & ~taken.unknown, described)


def _told(whole: Left, taken: Left, found: Deduction) -> str:
    return capital(
        f"{whole.says('need', whole.least)}, and {taken.says('allow', taken.most)}. "
        f"That leaves {whole.rules[0].amount(whole.least - taken.most)} for the remainder: "
        f"{_rest(whole, taken)}. {found.text}"
    )
