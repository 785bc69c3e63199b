"""Going through the few ways in which a clue can share out its number."""

from collections.abc import Iterator

from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.shading.sightlines import Sightline


@technique(on=Sightline, difficulty=3.4)
def arm_cases(clue: Sightline, state: State) -> Iterator[Deduction]:
    """List the few ways in which a clue can share out its number, and keep what they all agree on.

    An arm cannot stop just short of land, which is what makes the ways few.
    """
    for cases in clue.cases(state):
        yield from cases.deduce(state)
