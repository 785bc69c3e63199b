"""What one clue's count says about the land that it sees."""

from collections.abc import Iterator

from deducer.bits import union
from deducer.deduction import Deduction, broken
from deducer.rules.sightlines import Sightline
from deducer.state import State
from deducer.technique import technique
from deducer.words import WAY, are, capital, count, named


@technique(on=Sightline, difficulty=1.0)
def finished_clue(clue: Sightline, state: State) -> Iterator[Deduction]:
    """A clue that already sees its number has water at the end of every arm."""
    arms = clue.arms(state)
    sees = 1 + sum(arm.least for arm in arms)
    if sees > clue.number:
        yield broken(
            clue,
            facts=lambda: clue.land_seen(arms),
            text=lambda: capital(f"{clue} sees {_seen(clue, state)}: too many."),
        )
    elif sees == clue.number and (ends := union(arm.stop(arm.least) for arm in arms if arm.is_open)):
        yield Deduction(
            clue.terrain.water(ends),
            rules=[clue],
            facts=lambda: clue.land_seen(arms),
            text=lambda: capital(f"{clue} already sees {_seen(clue, state)}, so {are(ends, 'water')}."),
        )


def _seen(clue: Sightline, state: State) -> str:
    """`3 cells (itself, r1c2 and r1c3)`."""
    seen = union(arm.seen for arm in clue.arms(state))
    return f"{1 + seen.bit_count()} cells ({named(seen | clue.cell.bit)})" if seen else "itself"


@technique(on=Sightline, difficulty=1.2)
def full_sight(clue: Sightline, state: State) -> Iterator[Deduction]:
    """If all the cells that a clue could see just make its number, they are all land."""
    arms = clue.arms(state)
    most = 1 + sum(arm.most for arm in arms)
    if most < clue.number:
        text = lambda: capital(f"{clue} has room to see only {count(most, 'cell')}.")  # noqa: E731
        yield broken(clue, facts=lambda: clue.walls(arms), text=text)
    elif most == clue.number:
        unknown = union(arm.prefixes[arm.most] for arm in arms) & state.open(clue.terrain)
        if unknown:
            yield Deduction(
                clue.terrain.land(unknown),
                rules=[clue],
                facts=lambda: clue.walls(arms),
                text=lambda: capital(f"{clue} has room to see just {most} cells, so {are(unknown, 'land')}."),
            )


@technique(on=Sightline, difficulty=1.5)
def overshoot(clue: Sightline, state: State) -> Iterator[Deduction]:
    """If making a cell land would join an arm to the land beyond it and exceed the clue, the cell is water."""
    arms = clue.arms(state)
    spare = clue.number - 1 - sum(arm.least for arm in arms)
    for arm in arms:
        if arm.is_open and spare > 0 and not arm.lengths >> arm.least + 1 & (1 << spare) - 1:
            gap = arm.cells[arm.least]
            beyond = arm.prefixes[arm.least + spare + 1] ^ arm.prefixes[arm.least + 1]
            yield Deduction(
                clue.terrain.water(gap.bit),
                rules=[clue],
                facts=lambda: clue.land_seen(arms) + clue.terrain.land(beyond),
                text=lambda: (
                    f"If {gap} were land, {clue} would see on {WAY[arm.direction]} to {named(beyond)}, which makes "
                    f"{clue.number + 1} cells. So {gap} is water."
                ),
            )
