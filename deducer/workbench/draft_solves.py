"""Solving one draft after another on a clock that is already running. Given the clock, each way raises `OutOfTime`."""

from typing import Any

from attrs import asdict, evolve

from deducer.basics.clock import Clock, Progress
from deducer.engine.finder import Finder
from deducer.engine.ladder import Ladder, Status
from deducer.engine.options import Options
from deducer.engine.result import Result
from deducer.engine.solve import ready_to_tell, solve
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime
from deducer.exact.solver import ExactSolver
from deducer.model.state import State
from deducer.puzzle import Puzzle
from deducer.rating.card import Rating
from deducer.rating.rater import rating_of

QUICK = 5.5
"""Harder techniques are too slow to run for each of many drafts."""


def solutions_of(puzzle: Puzzle, clock: Clock, most: int) -> list[State]:
    return ExactSolver(puzzle.model, clock).some(most)


def by_logic(state: State, clock: Clock) -> State:
    """As far as the quick named techniques go. No path is kept, so all the moves of a technique are made at once."""
    finder = Finder(Toolbox(state.model, Options(), clock), state)
    quick = [technique for technique in finder.toolbox.reach if technique.difficulty <= QUICK]
    while moves := finder.first_with_moves(quick):
        for move in moves:
            step = finder.make(move)
            if step.is_broken or step.emptied():
                return step.before
    return finder.state


def solved_in(seconds: float, puzzle: Puzzle, options: Options, progress: Progress | None = None) -> Result:
    """What `solve` gives in the time that is left. The result keeps the time limit that was asked for."""
    result = solve(puzzle, progress=progress, **asdict(evolve(options, timeout=seconds)))
    return evolve(result, options=evolve(result.options, timeout=options.timeout))


def solved(puzzle: Puzzle, clock: Clock, **options: Any) -> Result:
    """What `solve` gives, with no word of progress."""
    result = solved_in(clock.left, puzzle, Options(timeout=None, **options))
    if result.status == "timeout":
        raise OutOfTime
    clock.check()
    return result


def rated(result: Result, clock: Clock) -> Rating:
    rating = rating_of(result, Clock(clock.left))
    clock.check()
    return rating


class WorkLimit(Clock):
    """Work on what-ifs, shared among some solves. It is counted and not timed, so every machine gets as far."""

    def __init__(self, clock: Clock, work: float) -> None:
        super().__init__(clock.left)
        self._work_left = work
        self._toolbox: Toolbox | None = None

    def check(self) -> None:
        super().check()
        if self._toolbox and self._toolbox.work > self._work_left / 2:
            raise OutOfTime

    def solved(self, puzzle: Puzzle, solution: State) -> Result:
        """What `solve` gives for a unique puzzle, or `stuck` if that takes over half of the work that is left."""
        options = Options(timeout=None)
        self._toolbox = toolbox = Toolbox(puzzle.model, options, self)
        ladder = Ladder(toolbox)
        ladder.solutions = [solution]
        steps = tuple(ladder.climb())
        self._toolbox = None
        self._work_left = max(0.0, self._work_left - toolbox.work)
        self.check()
        status: Status = "unique" if ladder.status == "unique" else "stuck"
        return ready_to_tell(Result(puzzle, options, status, steps, steps, ladder.state, (solution,)), toolbox)
