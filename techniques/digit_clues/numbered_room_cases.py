"""The few ways in which one numbered room, or two together, can be met."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from attrs import evolve

from deducer.basics.bits import is_single, union
from deducer.basics.cache import remembered
from deducer.basics.words import clauses, listed
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.minimise import argued
from deducer.reasoning.technique import technique
from deducer.rules.digits.numbered_room_cases import RoomCase, RoomCases
from deducer.rules.digits.numbered_rooms import DistinctTargets, NumberedRoom
from deducer.rules.digits.ways import DigitWay, Verdict, listed_ways, written_together

_MOST_TO_SIFT = 16

CasesLeft = tuple[RoomCase, ...]
"""The ways that one clue has left."""


class Finding(NamedTuple):
    """What holds in every way to meet one room or two."""

    rooms: list[NumberedRoom]
    news: Verdict


class Rooms:
    """All the numbered rooms of a puzzle."""

    def __init__(self, model: Model) -> None:
        self.rooms, self.ways = model.rules_of(NumberedRoom), model.view(RoomCases)
        self.distinct = [rule for rule in model.rules if isinstance(rule, DistinctTargets)]
        self.variables = [*self.ways.digits.vars.values(), *filter(None, (room.unknown for room in self.rooms))]
        self.verdict = remembered(self._verdict)

    def cases(self, choices: Sequence[CasesLeft]) -> list[tuple[RoomCase, ...]]:
        """The ways to meet one clue or two."""
        return [case for case in product(*choices) if len(case) == 1 or self._agree(*case)]

    def _agree(self, one: RoomCase, other: RoomCase) -> bool:
        return one.fits(other) and not (self.distinct and one.cell == other.cell)

    def _verdict(self, *choices: CasesLeft) -> Verdict | None:
        """What all the cases have in common, if they are few. Two clues that never clash say no more than each does."""
        cases = self.cases(choices)
        never_clash = len(choices) > 1 and len(cases) == prod(map(len, choices))
        if len(cases) > MOST_CASES or never_clash:
            return None
        return Verdict.of(cases)

    def findings(self, state: State) -> list[Finding]:
        """What each clue with two ways shows alone, and what the others show in pairs."""
        found, quiet = [], []
        for room in self.rooms:
            ways = () if is_single(state.domains[room.pointer]) else self.ways.of(room, state)
            if len(ways) == 2 and (news := self._news(state, ways)):
                found.append(Finding([room], news))
            elif len(ways) > 1:
                quiet.append((room, ways))
        for (one, ways), (other, others) in combinations(quiet, 2):
            share_a_line = one.mask == other.mask
            are_equal = one.number(state) == other.number(state) != 0
            is_worth_sifting = share_a_line or (are_equal and len(ways) * len(others) <= _MOST_TO_SIFT)
            if is_worth_sifting and (news := self._news(state, ways, others)):
                found.append(Finding([one, other], news))
        return found

    def _news(self, state: State, *choices: CasesLeft) -> Verdict | None:
        verdict = self.verdict(*choices)
        if verdict is None or verdict == _IMPOSSIBLE:
            return verdict
        return self.ways.news(verdict, state)


_IMPOSSIBLE = Verdict.of([])


def all_rooms(model: Model) -> list[Rooms]:
    return [Rooms(model)] if model.rules_of(NumberedRoom) else []


def _without_any_digit(way: RoomCase) -> DigitWay:
    """A target that may hold any digit but the first is not worth a mention."""
    is_any_digit = way.values | 1 << way.depth == way.room.digits.full
    return evolve(way, digits=way.digits[:1]) if is_any_digit else way


def _in_each_way(subject: Rooms, state: State, finding: Finding, why: str = "", difficulty: float = 0.0) -> Deduction:
    """`why` follows the names of the rooms."""
    rooms, news = finding
    ways = subject.ways

    def cases(known: State) -> list[tuple[RoomCase, ...]]:
        return subject.cases([ways.of(room, known) for room in rooms])

    def shown(known: State) -> bool:
        """With no way in the list that the board has ruled out."""
        is_live = all(len(ways.of(room, known)) == len(ways.of(room, state)) for room in rooms)
        return is_live and len(cases(known)) <= MOST_CASES and Verdict.of(cases(known)).covers(news)

    def text(known: State) -> str:
        clues = listed(room.called(known) for room in rooms) + why
        found = cases(known)
        if not found:
            one, other = (listed_ways(ways.of(room, known)) for room in rooms)
            return (
                f"{clues} cannot both be met: each way for the one ({one}) clashes with each for the other ({other})."
            )
        each = clauses((written_together(map(_without_any_digit, case)) for case in found), "or")
        return f"{clues} can be met only with {each}. So {ways.told(news)}."

    return argued(
        state,
        [] if news == _IMPOSSIBLE else ways.facts(news),
        rules=[*rooms, ways.houses, *(subject.distinct if len(rooms) > 1 else [])],
        among=(fact for room in rooms for fact in known_of(room, state)),
        shown=shown,
        text=text,
        look=union(room.mask for room in rooms),
        difficulty=difficulty,
    )


def known_of(room: NumberedRoom, state: State) -> Iterator[Fact]:
    """One reason for each way that is gone."""
    values = room.values(state)
    yield from room.within(values)
    for depth, cell in enumerate(room.line, 1):
        var = room.digits[cell]
        if not state[room.pointer] >> depth & 1 and (depth == 1 or state[var] & values):
            yield room.pointer.is_not(depth)
        elif depth > 1 and values & ~state[var]:
            yield var.without(values & ~state[var])


@technique(on=all_rooms, difficulty=3.0)
def either_target(subject: Rooms, state: State) -> Iterator[Deduction]:
    """A clue that has two first digits left, X and Y, keeps X out of its Y-th cell: either the first cell has the X,
    or that cell has the clue's digit.

    Likewise for two clues that have six ways at most between them. Equal clues at the two ends of a line share a
    target, so the end digits add up to N + 1, and with unequal clues they do not. Elsewhere, equal clues cannot point
    at two cells of one house.
    """
    for finding in subject.findings(state):
        first, *others = finding.rooms
        if not others:
            yield _in_each_way(subject, state, finding)
        elif first.mask == others[0].mask:
            yield _in_each_way(subject, state, finding, ", which share a line,", 3.6)
        else:
            yield _in_each_way(subject, state, finding, ", which cannot point at two cells of one house,", 3.9)
