"""Solving one draft after another on a clock that is already running. Each way raises `OutOfTime`."""

from itertools import islice
from typing import Any

from deducer.clock import Clock
from deducer.engine.options import Options
from deducer.exact.solver import ExactSolver
from deducer.puzzle import Puzzle
from deducer.rating import Rating, rating_of
from deducer.result import Result
from deducer.solving import climb, shortened
from deducer.state import State


def solutions_of(puzzle: Puzzle, clock: Clock, most: int) -> list[State]:
    return list(islice(ExactSolver(puzzle.model, clock).solutions(), most))


def solved(puzzle: Puzzle, clock: Clock, **options: Any) -> Result:
    """What `solve` gives, with no word of progress."""
    result = climb(puzzle, Options(timeout=None, **options), Clock(clock.left))
    clock.check()
    return shortened(result)


def rated(result: Result, clock: Clock) -> Rating:
    rating = rating_of(result, Clock(clock.left))
    clock.check()
    return rating
