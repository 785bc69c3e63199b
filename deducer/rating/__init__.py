"""How hard a puzzle is."""

from attrs import asdict, frozen

from deducer.engine.options import DEFAULT_TIMEOUT
from deducer.puzzle import Puzzle
from deducer.result import Result
from deducer.solving import solve
from deducer.variables import Json

_GRADES = ((2.5, "easy"), (4.5, "medium"), (7.0, "hard"))


@frozen
class Rating:
    status: str
    score: float | None = None
    grade: str | None = None
    hardest: float | None = None

    def to_dict(self) -> dict[str, Json]:
        return asdict(self)


def rating_of(result: Result) -> Rating:
    if result.status != "unique":
        return Rating(result.status)
    difficulties = sorted((step.difficulty for step in result.steps), reverse=True) or [0.0]
    score = round(sum(difficulties[:5]) / len(difficulties[:5]), 1)
    grade = next((word for limit, word in _GRADES if score < limit), "fiendish")
    return Rating(result.status, score, grade, difficulties[0])


def rate(puzzle: Puzzle, *, timeout: float | None = DEFAULT_TIMEOUT) -> Rating:
    return rating_of(solve(puzzle, timeout=timeout))
