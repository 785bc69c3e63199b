"""Going through the few ways in which a clue can share out its number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, span, union
from deducer.basics.board import Cells
from deducer.basics.words import WAY, are, capital, clauses, count, listed
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.cases import few
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.sightlines import Arm, Sightline, least_seen, most_seen

from ._lookahead import Surroundings, surroundings


class ArmLengths(NamedTuple):
    """One length for each arm, and the open cells that it settles."""

    lengths: tuple[int, ...]
    land: Cells
    water: Cells

    def words(self, arms: Sequence[Arm]) -> str:
        """`2 up and 1 left`, counting only the cells that are still to be found."""
        more = [(length - arm.least, arm) for length, arm in zip(self.lengths, arms, strict=True)]
        return listed(f"{cells} {WAY[arm.direction]}" for cells, arm in more if cells)


def _shares(arms: Sequence[Arm], total: int) -> Iterator[tuple[int, ...]]:
    if not arms:
        yield ()
        return
    first, *rest = arms
    for length in reversed(bits(first.lengths & span(total - most_seen(rest), total - least_seen(rest)))):
        yield from ((length, *others) for others in _shares(rest, total - length))


def _ways(clue: Sightline, state: State) -> list[ArmLengths] | None:
    """None if the clue is finished, or there are too many to list."""
    arms, unknown = clue.arms(state), state.open(clue.terrain)
    if not least_seen(arms) < clue.number - 1 < most_seen(arms):
        return None
    shares = few(_shares(arms, clue.number - 1))
    return None if shares is None else [_way(arms, lengths, unknown) for lengths in shares]


def _way(arms: Sequence[Arm], lengths: tuple[int, ...], unknown: Cells) -> ArmLengths:
    land = union(arm.prefixes[length] for arm, length in zip(arms, lengths, strict=True))
    water = union(arm.stop(length) for arm, length in zip(arms, lengths, strict=True))
    return ArmLengths(lengths, land & unknown, water & unknown)


def _in_view(clue: Sightline, state: State) -> list[Fact]:
    """What is known of the cells that the clue might count."""
    arms = clue.arms(state)
    spare = clue.number - 1 - least_seen(arms)
    reach = union(arm.prefixes[min(len(arm.cells), arm.most + 1, arm.least + spare + 1)] for arm in arms)
    return clue.terrain.known_in(reach, state)


def _lacks(clue: Sightline, state: State) -> str:
    """What it lacks, which ways it can go, and where land keeps an arm from stopping."""
    arms = clue.arms(state)
    lack = clue.number - 1 - least_seen(arms)
    growing = [(arm, WAY[arm.direction]) for arm in arms if arm.most > arm.least]
    room = (way + f" (by at most {arm.most - arm.least})" * (arm.most - arm.least < lack) for arm, way in growing)
    overruns = [
        (f"{length - arm.least} {way}", arm.cells[length])
        for arm, way in growing
        for length in range(arm.least + 1, min(arm.most, arm.least + lack) + 1)
        if arm.lengths >> length - 1 & 0b11 == 1
    ]
    said = [f"{way}{',' if n else ' would also take in'} {land}" for n, (way, land) in enumerate(overruns)]
    going = f" Going {'; '.join(said)}." * bool(said)
    return capital(f"{clue} lacks {count(lack, 'cell')}, and can grow {listed(room, 'or')}.{going}")


def _agreement(clue: Sightline, ways: Sequence[ArmLengths]) -> tuple[list[Fact], str]:
    land = water = -1
    for way in ways:
        land, water = land & way.land, water & way.water
    words = [are(cells, kind) for cells, kind in ((land, "land"), (water, "water")) if cells]
    return clue.terrain.land(land) + clue.terrain.water(water), ", and ".join(words)


@technique(on=Sightline, difficulty=3.4)
def arm_cases(clue: Sightline, state: State) -> Iterator[Deduction]:
    """List the few ways in which a clue can share out its number, and keep what they all agree on.

    An arm cannot stop just short of land, which is what makes the ways few.
    """
    if (ways := state.memo(_ways, clue)) is None:
        return
    if not ways:
        yield broken(
            clue,
            facts=later(_in_view, clue, state),
            text=later(lambda: f"{_lacks(clue, state)} No lengths at which its arms can stop make up the lack."),
        )
        return
    conclusions, agreed = _agreement(clue, ways)
    if conclusions:

        @later
        def text() -> str:
            choices = clauses((way.words(clue.arms(state)) for way in ways), "or")
            lead = {1: "Then", 2: "Either way,"}.get(len(ways), "In every case,")
            return f"{_lacks(clue, state)} So it must add {choices}. {lead} {agreed}."

        yield Deduction(conclusions, rules=[clue], facts=later(_in_view, clue, state), text=text)


@technique(on=surroundings, difficulty=4.4)
def arm_clash(board: Surroundings, state: State) -> Iterator[Deduction]:
    """Of the few ways to finish a clue, drop each that breaks a rule at sight, and keep what the rest agree on.

    A way may overshoot or starve another clue, make a checkerboard, shut in water or cut off land.
    """
    for clue in board.clues:
        ways = state.memo(_ways, clue) or []
        faults = {way: fault for way in ways if (fault := board.fault(state, way.land, way.water, clue))}
        left = [way for way in ways if way not in faults]
        if not faults or not left or not (conclusions := _agreement(clue, left)[0]):
            continue
        for way in list(faults):
            # A way that agrees with the rest needs no argument.
            if _agreement(clue, [*left, way])[0] == conclusions:
                left.append(way)
                del faults[way]
        yield Deduction(
            conclusions,
            rules=[clue, *(rule for fault in faults.values() for rule in fault.rules)],
            facts=_in_view(clue, state) + [fact for fault in faults.values() for fact in fault.facts],
            text=later(_clash_words, clue, state, faults, left),
            difficulty=round(4.2 + 0.2 * len(faults), 1),
        )


def _clash_words(clue: Sightline, state: State, faults: dict[ArmLengths, Fault], left: list[ArmLengths]) -> str:
    arms = clue.arms(state)
    by_fault: dict[str, list[str]] = {}
    for way, fault in faults.items():
        by_fault.setdefault(fault.would, []).append(way.words(arms))
    dropped = " ".join(f"Adding {clauses(ways, 'or')} would {would}." for would, ways in by_fault.items())
    rest = clauses((way.words(arms) for way in left), "or")
    lead = {1: "So", 2: "Either way,"}.get(len(left), "In every case,")
    return f"{_lacks(clue, state)} {dropped} That leaves {rest}. {lead} {_agreement(clue, left)[1]}."
