"""What one clue's count says about the land that it sees."""

from collections.abc import Iterator, Sequence

from deducer.basics.bits import union
from deducer.basics.board import Cells
from deducer.basics.words import WAY, are, capital, listed, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.shading.arms import Arm, least_seen, most_seen
from deducer.rules.shading.sightlines import Sightline


def sight(clue: Sightline, arms: Sequence[Arm]) -> str:
    """`3 cells (r1c1, r1c2 and r1c3)`."""
    seen = union(arm.seen for arm in arms)
    return f"{1 + seen.bit_count()} cells ({named(seen | clue.cell.bit)})" if seen else "itself"


def reaches(arms: Sequence[Arm]) -> list[str]:
    return [f"{arm.most} {WAY[arm.direction]}" for arm in arms if arm.most]


def room(arms: Sequence[Arm]) -> str:
    """`has room for 2 up and 1 left, and cannot go down or right`."""
    free = reaches(arms)
    shut = [WAY[arm.direction] for arm in arms if not arm.most]
    parts = []
    if free:
        parts.append(f"has room for {listed(free)}")
    if shut:
        parts.append(f"cannot go {listed(shut, 'or')}")
    return (", and " if len(free) > 1 else " and ").join(parts)


def limiting(arms: Sequence[Arm], land: Cells) -> Sequence[Arm]:
    """The arms whose room shows that this land is needed."""
    others = [arm for arm in arms if not arm.prefixes[-1] & land]
    return others if len(others) == len(arms) - 1 else arms


def supplied(arms: Sequence[Arm], land: Cells) -> str:
    return f"It {room(limiting(arms, land))}, so {are(land, 'land')}."


def ends(arms: Sequence[Arm]) -> Cells:
    """The cells that are water if these arms grow no further."""
    return union([arm.stop(arm.least) for arm in arms if arm.is_open])


def must_supply(arms: Sequence[Arm], needed: int) -> Cells:
    """The new land, if these arms supply `needed` cells between them."""
    spare = most_seen(arms) - needed
    if spare < 0:
        return 0
    return union([arm.prefixes[arm.most - spare] ^ arm.seen for arm in arms if arm.most - spare > arm.least])


@technique(on=Sightline, difficulty=1.0)
def finished_clue(clue: Sightline, state: State) -> Iterator[Deduction]:
    """A clue that already sees its number has water at the end of every arm."""
    arms = clue.arms(state)
    sees = 1 + least_seen(arms)
    if sees > clue.number:
        yield broken(
            clue,
            facts=later(clue.land_seen, arms),
            text=capital(f"{clue} sees {sight(clue, arms)}: too many."),
        )
    elif sees == clue.number and (water := ends(arms)):
        yield Deduction(
            clue.terrain.water(water),
            rules=[clue],
            facts=later(clue.land_seen, arms),
            text=later(lambda: capital(f"{clue} already sees {sight(clue, arms)}, so {are(water, 'water')}.")),
        )


@technique(on=Sightline, difficulty=1.2)
def full_sight(clue: Sightline, state: State) -> Iterator[Deduction]:
    """If all the cells that a clue could see just make its number, they are all land."""
    arms = clue.arms(state)
    most = 1 + most_seen(arms)

    def limit() -> str:
        others = reaches(arms)
        return f"{most} cells ({listed(['itself', *others])})" if others else "itself"

    if most < clue.number:
        yield broken(clue, facts=later(clue.walls, arms), text=capital(f"{clue} can see only {limit()}."))
    elif most == clue.number and (land := must_supply(arms, most - 1) & state.open(clue.terrain)):
        yield Deduction(
            clue.terrain.land(land),
            rules=[clue],
            facts=later(clue.walls, arms),
            text=capital(f"{clue} has room for just {limit()}, so {are(land, 'land')}."),
        )


@technique(on=Sightline, difficulty=1.5)
def overshoot(clue: Sightline, state: State) -> Iterator[Deduction]:
    """If making a cell land would join an arm to the land beyond it and exceed the clue, the cell is water."""
    arms = clue.arms(state)
    spare = clue.number - 1 - least_seen(arms)
    if spare <= 0:
        return
    for arm in arms:
        if beyond := arm.overshoot(spare):
            gap = arm.cells[arm.least]
            yield Deduction(
                clue.terrain.water(gap.bit),
                rules=[clue],
                facts=clue.land_seen(arms) + clue.terrain.land(beyond),
                text=(
                    f"If {gap} were land, {clue} would see {named(beyond)} as well, and so at least "
                    f"{clue.number + 1} cells. So {gap} is water."
                ),
            )


@technique(on=Sightline, difficulty=2.0)
def big_number(clue: Sightline, state: State) -> Iterator[Deduction]:
    """What three arms cannot supply at their longest, the fourth must.

    So where a clue has one cell to spare, all but the last cell of each arm is land.
    """
    arms = clue.arms(state)
    spare = 1 + most_seen(arms) - clue.number
    if spare <= 0:
        return
    land = must_supply(arms, clue.number - 1) & state.open(clue.terrain)
    if not land:
        return
    limits = limiting(arms, land)

    @later
    def text() -> str:
        if len(limits) == len(arms):
            follows = f"That is only {spare} more than it needs, so no arm falls short by more than {spare}, and"
        else:
            grown = next(arm for arm in arms if arm not in limits)
            follows = f"So it needs at least {grown.most - spare} {WAY[grown.direction]}, and"
        return capital(f"{clue} {room(limits)}. {follows} {are(land, 'land')}.")

    yield Deduction(clue.terrain.land(land), rules=[clue], facts=later(clue.walls, limits), text=text)
