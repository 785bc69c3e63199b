"""From one solution to others by small changes, each held to the plain check of every rule.

On a board with few clues that finds most of what can vary, far sooner than the SAT solver does.
"""

from collections.abc import Iterator, Sequence

from deducer.basics.clock import Clock
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Var


def wandering(model: Model, solution: State, among: Sequence[Var], clock: Clock) -> Iterator[Var]:
    """Some of the variables, each of which differs in another solution."""
    free = set(among)
    swaps = [swap for rule in model.rules for swap in rule.swaps() if free.issuperset(swap)]
    while swaps:
        failed = []
        for swap in clock.watching(swaps):
            # A swap that touches nothing that is drawn would stand apart from it.
            other = solution.swapped(swap) if any(map(solution.value, swap)) else None
            if other and not model.broken_rules(other):
                solution = other
                yield from swap
            else:
                failed.append(swap)
        if len(failed) == len(swaps):
            return
        swaps = failed[::-1]
