"""Why a puzzle has no solution: clues that cannot all hold, and the argument that shows it."""

from typing import NamedTuple

from deducer.clock import Clock
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.puzzle import Puzzle
from deducer.steps import Step
from deducer.workbench.clues import Sources, clues_only_restrict, without
from deducer.workbench.shrink import shrunk
from deducer.workbench.trials import solutions_of, solved

_LONGEST_CHAIN = 4


class Clash(NamedTuple):
    clues: list[str]
    """With none, the board has no solution whatever its clues say."""
    suspects: list[str]
    steps: list[Step]


def clash_of(puzzle: Puzzle, clock: Clock) -> Clash:
    sources, steps = Sources(puzzle), _argument(puzzle, clock, 0)
    prover = None if clues_only_restrict(puzzle) else Prover(puzzle.model, clock)

    def clashes(kept: list[str]) -> bool:
        dropped = [name for name in sources.droppable if name not in kept]
        if prover:
            # Removing a clue would make another puzzle, so it stays and only its number is let go.
            try:
                rules = [rule for rule in puzzle.model.rules if rule.clue not in dropped]
                return not prover.possible(rules, puzzle.model.givens)
            except OutOfBudget:
                return False
        less = without(puzzle, dropped)
        return less is not None and not solutions_of(less, clock, 1)

    clock.report("looking for the clues that clash", 0.5)
    clues = shrunk(sources.droppable, clashes, likely=sources.used_by(steps))
    suspects = [name for name in clues if not clashes([other for other in sources.droppable if other != name])]
    alone = puzzle if prover else puzzle.without_clue(*set(sources.droppable).difference(clues))
    if alone != puzzle:
        steps = _argument(alone, clock, 0)
    if steps[-1].kind == "search":
        longer = _argument(alone, clock, _LONGEST_CHAIN)
        steps = steps if longer[-1].kind == "search" else longer
    return Clash(clues, suspects, steps)


def _argument(puzzle: Puzzle, clock: Clock, longest_chain: int) -> list[Step]:
    """The steps that lead an unsolvable puzzle to a broken rule."""
    result = solved(puzzle, clock, max_chain=longest_chain)
    return [*result.steps, *filter(None, [result.reason])]
