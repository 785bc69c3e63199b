"""Which step a setter would call the break-in."""

from collections.abc import Sequence
from math import sqrt

from deducer.basics.board import cells_in
from deducer.reasoning.steps import Step
from deducer.telling.premises import ADVANCED, ROUTINE, placed_by, twist_of
from deducer.telling.weights import Weights, is_special

_LOCAL = 2.0
"""The difficulty of the local patterns. From here on a step can be the way in, though it is routine once seen."""


def break_in(weights: Weights) -> int | None:
    """The early argument on the puzzle's own clues that the solve hangs on. A puzzle of singles has none."""
    ideas = [place for place, step in enumerate(weights.steps) if _may_be_one(step)]
    return max(ideas, key=lambda place: _fitness(weights, place), default=None)


def _may_be_one(step: Step) -> bool:
    if step.lemma:
        return False  # it is told with the step that uses it
    if step.difficulty >= ROUTINE:
        return True
    return step.difficulty >= _LOCAL and (any(map(is_special, step.rules)) or bool(twist_of(step)))


def _fitness(weights: Weights, place: int) -> float:
    step = weights.steps[place]
    interest = min(step.difficulty, ADVANCED) - 1
    earliness = (1 - weights.progress[place]) ** 3
    return interest * weights.shares[place] * earliness * sqrt(0.01 + weights.opened_by(place))


def named_by_the_setter(steps: Sequence[Step], name: str) -> int | None:
    """The first step that settles the cell, or else that uses the clue or the technique."""
    name = " ".join(name.casefold().split())
    if not name:
        return None
    for place, step in enumerate(steps):
        if any(str(cell) == name for var in placed_by(step) if var.layer for cell in cells_in(var.cells)):
            return place
    for place, step in enumerate(steps):
        rules = (word for rule in step.rules for word in (rule.clue or "", rule.name))
        if name in map(str.casefold, (step.technique, step.title, *rules)):
            return place
    return None
