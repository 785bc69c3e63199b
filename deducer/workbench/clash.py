"""Why a puzzle has no solution: clues that cannot all hold, and the argument that shows it."""

from collections.abc import Collection, Sequence

from deducer.basics.clock import Clock
from deducer.basics.words import some
from deducer.engine.ladder import Ladder
from deducer.engine.options import Options
from deducer.engine.prices import SEARCH
from deducer.engine.toolbox import Toolbox
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.model.state import State
from deducer.puzzle import Puzzle
from deducer.reasoning.deduction import broken
from deducer.reasoning.minimise import shrunk
from deducer.reasoning.steps import Move, Step
from deducer.telling.trimming import leading_to
from deducer.workbench.clues import Sources, bare, clues_only_restrict, without
from deducer.workbench.solutions import DraftSolver

_LONGEST_CHAIN = 4


class ClashFinder:
    """Questions about an unsolvable puzzle."""

    def __init__(self, puzzle: Puzzle, clock: Clock) -> None:
        self.puzzle, self.clock = puzzle, clock
        self.steps = _argument(puzzle, clock, 0)
        """Named steps from all the clues to a broken rule, if there are such."""
        self._sources = Sources(puzzle, clock)
        self._drafts = DraftSolver(bare(puzzle, self._sources.droppable, clock), clock)
        self._prover = None if clues_only_restrict(puzzle) else Prover(puzzle.model, clock)

    def clash(self) -> list[str]:
        """Clues that cannot all hold, though any fewer can."""
        self.clock.report("looking for the clues that clash", 0.5)
        clues = self._sources.droppable
        cited = [name for name in self._sources.used_by(self.steps) if name in clues]
        if not self.steps or not self._clashes(cited):
            return shrunk(clues, self._clashes, likely=cited)
        # One at a time, since a solution is slowest to find where most clues are gone.
        for name in cited[::-1]:
            fewer = [other for other in cited if other != name]
            if self._clashes(fewer):
                cited = fewer
        return cited

    def suspects(self, clash: Sequence[str]) -> list[str]:
        """The clues without any one of which the puzzle has a solution. Where none may lie, they are in the clash."""
        names = self._sources.droppable if self._prover else clash
        return [name for name in names if self._drafts.solutions(self.puzzle.without_clue(name), 1)]

    def argument(self, clash: Sequence[str]) -> list[Step]:
        """From the clash alone if it can be, but named steps from other clues too are better than a search."""
        alone = self.puzzle if self._prover else self.puzzle.without_clue(*self._others(clash))
        steps = _argument(alone, self.clock, 0) or self.steps or _argument(alone, self.clock, _LONGEST_CHAIN)
        if steps:
            return steps
        model = alone.model
        left = f"keeps {some(clash, 8)}" if clash else "keeps the rules"
        text = f"No short argument was found. A search by the exact solver shows that no filling {left}."
        deduction = broken(*model.rules, facts=model.start.facts(), text=text, look=0)
        return [Move("search", "Search", SEARCH, deduction, "search").made(model.start)]

    def _others(self, names: Collection[str]) -> list[str]:
        return [name for name in self._sources.droppable if name not in names]

    def _clashes(self, kept: list[str]) -> bool:
        dropped, model = self._others(kept), self.puzzle.model
        if self._prover:
            # Removing a clue would make another puzzle, so it stays and need only not be true.
            try:
                return not self._prover.possible([r for r in model.rules if r.clue not in dropped], model.givens)
            except OutOfBudget:
                return False
        less = without(self.puzzle, dropped)
        return less is not None and not self._drafts.solutions(less, 1)


class _Refuter(Ladder):
    """The ladder for a puzzle that is known to have no solution, so that the exact solver need not be asked again."""

    def _consult(self) -> list[State]:
        return []

    def _give_up(self) -> None:
        self.status = "stuck"


def _argument(puzzle: Puzzle, clock: Clock, longest_chain: int) -> list[Step]:
    ladder = _Refuter(Toolbox(puzzle.model, Options(max_chain=longest_chain), clock))
    steps = list(ladder.climb())
    clock.check()
    return list(leading_to(ladder.reason, steps)) if ladder.reason else []
