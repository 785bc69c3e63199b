"""From a solve to its rating card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest

from attrs import evolve

from deducer.basics.clock import Clock, Progress
from deducer.basics.words import count
from deducer.engine.options import DEFAULT_TIMEOUT
from deducer.engine.result import Result
from deducer.engine.solve import solve
from deducer.errors import OutOfTime
from deducer.model.variables import Var
from deducer.puzzle import Puzzle
from deducer.rating.card import GRADES, Bottleneck, Rating
from deducer.rating.effort import AT_SIGHT, PARAMETERS, Demands, Look, score_of
from deducer.rating.kinds import Scale, scale_of
from deducer.rating.play import plays
from deducer.reasoning.steps import Step

_MOST_BOTTLENECKS = 3
_SLOW = 0.25
"""An easy step is a bottleneck if finding it costs this much for each cell of the board, were it a digit."""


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
    clock = Clock(timeout, progress)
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
    return rating_of(result, clock)


def rating_of(result: Result, clock: Clock | None = None) -> Rating:
    """Rate a puzzle that is already solved. Without a clock, this may take as long again as the solve was allowed."""
    puzzle, steps = result.puzzle, result.steps
    card = Rating(
        genre=puzzle.genre.name,
        title=puzzle.title,
        status=result.status,
        verdict=result.verdict,
        options=result.options,
        ignored=puzzle.ignored,
        notes=(*puzzle.notes, *map(str, result.mistakes)),
    )
    if result.status == "stuck":
        return evolve(card, position=tuple(result.position))
    if result.status != "unique":
        return card
    try:
        played = plays(result, clock or Clock(result.options.timeout))
    except OutOfTime:
        return evolve(card, status="timeout", verdict="The solution is unique, but time ran out while rating it.")
    demands = Demands.of(result)
    looks = [(look, PARAMETERS.finding(look, demands.has_digits) / len(played)) for play in played for look in play]
    effort = sum(cost for _, cost in looks) + PARAMETERS.understanding(demands)
    slow = _SLOW * len(puzzle.model.board.cells) * PARAMETERS.share(demands.has_digits)
    score = score_of(effort)
    scale = scale_of(puzzle)
    grade = scale.grade(score)
    by_difficulty = sorted(steps, key=lambda step: (step.difficulty, step.technique))
    return evolve(
        card,
        score=score,
        grade=GRADES[grade],
        why=f"{_reason(by_difficulty, looks)} {_standing(score, scale)} {_band(grade, scale.limits)}.",
        compared_with=scale.kind.title,
        percentile=scale.percentile(score),
        calibrated=scale.is_calibrated,
        hardest=by_difficulty[-1].difficulty if steps else 0.0,
        hardest_technique=by_difficulty[-1].technique if steps else None,
        needs_search=any(step.kind == "search" for step in steps),
        bottlenecks=_bottlenecks(steps, looks, slow),
        techniques=dict(Counter(step.technique for step in by_difficulty)),
        difficulties=tuple(step.difficulty for step in steps),
    )


def _bottlenecks(steps: Sequence[Step], looks: Sequence[tuple[Look, float]], slow: float) -> tuple[Bottleneck, ...]:
    """The hardest of the steps that must be hunted for, and then the easy ones that take longest to find."""
    waits: dict[Var, float] = defaultdict(float)
    for look, cost in looks:
        if look.offers:
            for fact in look.found:
                waits[fact.var] += cost / look.moves
    slowness = {}
    for number, step in enumerate(steps):
        wait = max((waits[fact.var] for fact in step.changes), default=0)
        if step.difficulty > AT_SIGHT:
            slowness[number] = step.difficulty, 0.0
        elif wait >= slow:
            slowness[number] = 0.0, wait
    slowest = nlargest(_MOST_BOTTLENECKS, slowness, key=lambda number: slowness[number])
    return tuple(_bottleneck(number + 1, steps[number]) for number in sorted(slowest))


def _bottleneck(number: int, step: Step) -> Bottleneck:
    return Bottleneck(number, step.technique, step.difficulty, step.text)


def _reason(by_difficulty: Sequence[Step], looks: Sequence[tuple[Look, float]]) -> str:
    """Where the effort goes."""
    if not by_difficulty:
        return "There is nothing left to find."
    hunted = [step for step in by_difficulty if step.difficulty > AT_SIGHT]
    total = sum(cost for _, cost in looks)
    if hunted:
        share = sum(cost for look, cost in looks if not look.offers) / total if total else 0
        hardest = f"{hunted[-1].technique} ({hunted[-1].difficulty:.1f})"
        needs = f"{len(hunted)} steps need harder techniques, up to" if len(hunted) > 1 else "One step needs"
        effort = f", and {min(share, 0.99):.0%} of the looking is in positions with no easy move" if share else ""
        return f"{needs} {hardest}{effort}."
    if not total:
        return "Every step follows at sight, with nothing to look for."
    choices = sum(cost * look.choices for look, cost in looks) / total
    on_offer = count(max(1, round(choices)), "move")
    return f"Every step is an easy one, so the effort is in spotting it, with about {on_offer} on offer at a time."


def _standing(score: float, scale: Scale) -> str:
    """What it is compared with, and where it comes among those."""
    title, percentile = scale.kind.title, scale.percentile(score)
    if percentile is not None:
        extremes = {0: "easier than nearly all", 100: "harder than nearly all"}
        standing = extremes.get(percentile, f"harder than {percentile}% of")
        return f"It is {standing} published {title}, among which"
    if scale.is_borrowed:
        resized = " at this size" if scale.is_resized else ""
        return f"With no data on these rules, it borrows the grades of its nearest kin, {title}:{resized}"
    return f"With no data on this size, it borrows the grades of other {title}: at this size"


def _band(grade: int, limits: Sequence[float]) -> str:
    if grade == 0:
        scores = f"under {limits[0]}"
    elif grade == len(limits):
        scores = f"of {limits[-1]} or more"
    else:
        scores = f"from {limits[grade - 1]} to {limits[grade] - 0.1:.1f}"
    return f"a score {scores} is {GRADES[grade]}"
