"""Which step a setter would call the break-in."""

from collections.abc import Sequence
from math import sqrt

from deducer.basics.board import cells_in
from deducer.reasoning.steps import Step
from deducer.telling.premises import is_an_argument, placed_by
from deducer.telling.weights import Weights

_HARD_ENOUGH = 5.0
"""Beyond this, being harder makes a step no more of a break-in."""


def break_in(weights: Weights) -> int | None:
    """The early argument that the solve hangs on. A puzzle of singles has none."""
    ideas = [place for place, step in enumerate(weights.steps) if is_an_argument(step)]
    return max(ideas, key=lambda place: _fitness(weights, place), default=None)


def _fitness(weights: Weights, place: int) -> float:
    """The numbers were fitted to model-labelled solves."""
    step = weights.steps[place]
    fitness = min(step.difficulty, _HARD_ENOUGH) + 5 * weights.shares[place] - 6.5 * sqrt(weights.progress[place])
    if place in weights.hardest_yet:
        fitness += 0.7
    if step.cases:
        fitness += 1.8  # the solve had stalled
    return fitness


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
