"""Solving a puzzle, from options to result."""

from collections.abc import Iterable

from attrs import evolve

from deducer import budgets
from deducer.basics.clock import Clock, Progress
from deducer.engine.hindsight import without_detours
from deducer.engine.ladder import Ladder
from deducer.engine.options import DEFAULT_TIMEOUT, Options
from deducer.engine.result import Result
from deducer.engine.second_opinion import Mistake, first_false_step, without_its_technique
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime
from deducer.exact import proof
from deducer.exact.solver import ExactSolver
from deducer.model.state import State
from deducer.puzzle import Puzzle
from deducer.reasoning.steps import Step
from deducer.telling.names import with_names
from deducer.telling.passes import told
from deducer.telling.trimming import leading_to


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with what had been found by then."""

    def __init__(self, result: Result) -> None:
        self.result = result


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    verify: bool = False,
    assume_unique: bool = False,
    without: str | Iterable[str] = (),
    max_difficulty: float | None = None,
    max_chain: int | None = None,
    search: bool = True,
    progress: Progress | None = None,
) -> Result:
    """Solve a puzzle step by step. At `timeout` seconds the result has the steps so far.

    With `verify`, the exact solver then checks every step, and has as long again to do it.
    """
    options = Options(
        timeout=timeout,
        assume_unique=assume_unique,
        without=without,
        max_difficulty=max_difficulty,
        max_chain=max_chain,
        search=search,
    )
    result = confirmed(puzzle, options, Clock(timeout, progress))
    try:
        return checked(result, Clock(timeout, progress)) if verify else result
    except KeyboardInterrupt:
        raise Interrupted(result) from None


def confirmed(puzzle: Puzzle, options: Options, clock: Clock, solution: State | None = None) -> Result:
    """A solve that keeps to the `solution`, if one is known, and has no solution only if the exact solver agrees.

    A technique that makes a false step is left out, and the solve starts again.
    """
    mistakes: list[Mistake] = []
    while True:
        result = _by_the_ladder(puzzle, options, clock.share(budgets.SHARE_OF_TIME_FOR_STEPS))
        result = evolve(result, mistakes=tuple(mistakes))
        if result.status == "timeout" and not result.solutions:
            result = _with_a_verdict(result, clock)
        if result.status == "unsolvable" and not solution:
            try:
                clock.report("confirming that there is no solution", 1)
                solution = ExactSolver(puzzle.model, clock).find()
            except OutOfTime:
                return evolve(result, status="timeout", steps=(), trace=(), state=puzzle.model.start, reason=None)
        steps = [*result.trace, *filter(None, [result.reason])]
        false_step = first_false_step(steps, solution) if solution else None
        if not false_step:
            return result
        mistakes.append(Mistake(false_step))
        options = without_its_technique(false_step, options)


def _with_a_verdict(result: Result, clock: Clock) -> Result:
    """Steps that ran out of time, with what the exact solver can say from there in the time that is left."""
    try:
        clock.report("counting solutions", 1)
        solutions = ExactSolver(result.puzzle.model, clock, result.state).first_two()
    except OutOfTime:
        return result
    if not solutions:
        return evolve(result, status="unsolvable")
    return evolve(result, status="multiple" if len(solutions) > 1 else "timeout", solutions=tuple(solutions))


def _by_the_ladder(puzzle: Puzzle, options: Options, clock: Clock) -> Result:
    try:
        toolbox = Toolbox(puzzle.model, options, clock)
        ladder = Ladder(toolbox)
    except OutOfTime:
        return Result(puzzle, options, "timeout", (), (), puzzle.model.start)
    steps: list[Step] = []
    try:
        steps.extend(ladder.climb())
    except KeyboardInterrupt:
        # The ladder may be in the middle of a step, so its own state is not to be trusted.
        state = steps[-1].after if steps else puzzle.model.start
        raise Interrupted(Result(puzzle, options, "timeout", tuple(steps), tuple(steps), state)) from None
    result = Result(
        puzzle,
        options,
        ladder.status,
        steps=tuple(steps),
        trace=tuple(steps),
        state=ladder.state,
        solutions=tuple(ladder.solutions or ()),
        reason=ladder.reason,
        varying=None if ladder.varying is None else frozenset(ladder.varying),
    )
    return ready_to_tell(result, toolbox)


def ready_to_tell(result: Result, toolbox: Toolbox) -> Result:
    """Only the steps that the verdict rests on, in the order for telling. An unfinished solve keeps all it found."""
    if result.status == "unique":
        route = without_detours(result.trace, toolbox)
        return evolve(result, steps=told(route.steps, route.as_found, toolbox.moves_like, toolbox.clock))
    if result.reason:
        *steps, reason = with_names(leading_to(result.reason, result.trace))
        return evolve(result, steps=tuple(steps), reason=reason, state=reason.before)
    return evolve(result, steps=with_names(result.steps))


def checked(result: Result, clock: Clock) -> Result:
    steps = [*result.steps, *filter(None, [result.reason])]
    near = next(iter(result.solutions), None)
    verified = proof.verify(result.puzzle.model, steps, clock, solvable=bool(near), near=near)
    for mistake in result.mistakes:
        verified.failures.append(f"a step that was left out ({mistake.step.technique}): a solution goes against it")
    return evolve(result, verified=verified)
