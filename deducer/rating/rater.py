"""From a solve to its rating card."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from deducer.clock import Progress
from deducer.engine.options import DEFAULT_TIMEOUT
from deducer.puzzle import Puzzle
from deducer.rating.card import GRADES, Rating
from deducer.result import Result
from deducer.solving import solve

_LIMITS = (2.5, 4.5, 7.0)


def rate(
    puzzle: Puzzle,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    assume_unique: bool = False,
    without: str | Iterable[str] = (),
    max_difficulty: float | None = None,
    max_chain: int | None = None,
    search: bool = True,
    progress: Progress | None = None,
) -> Rating:
    """Rate a puzzle. The options are those of `solve`."""
    result = solve(
        puzzle,
        timeout=timeout,
        assume_unique=assume_unique,
        without=without,
        max_difficulty=max_difficulty,
        max_chain=max_chain,
        search=search,
        progress=progress,
    )
    return rating_of(result)


def rating_of(result: Result) -> Rating:
    """Rate a puzzle that is already solved."""
    card = Rating(genre=result.puzzle.genre.name, status=result.status, verdict=result.verdict, options=result.options)
    if result.status != "unique":
        return card
    steps = sorted(result.steps, key=lambda step: step.difficulty)
    top = [step.difficulty for step in steps[-5:]] or [0.0]
    score = round(sum(top) / len(top), 2)
    return evolve(
        card,
        score=score,
        grade=GRADES[sum(score >= limit for limit in _LIMITS)],
        hardest=top[-1],
        hardest_technique=steps[-1].technique if steps else None,
        needs_search=any(step.kind == "search" for step in steps),
        techniques=Counter(step.technique for step in steps),
        difficulties=tuple(step.difficulty for step in result.steps),
    )
