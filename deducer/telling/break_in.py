"""Which step a setter would call the break-in."""

from collections.abc import Sequence
from math import log, sqrt

from deducer.basics.bits import mask_of
from deducer.basics.board import cells_in
from deducer.reasoning.steps import Step
from deducer.telling.premises import NEEDS_THOUGHT, ROUTINE, is_an_argument, is_note, names_a_helper, placed_by
from deducer.telling.weights import Weights, is_special

_LATEST = 0.5
"""Once such a share of the solve is done, a puzzle has been broken into, unless it has still to stall."""


def break_in(weights: Weights) -> int | None:
    """The early argument that first lets a solver write something in. With none, the first use of a special clue."""
    steps = weights.steps
    arguments = [place for place, step in enumerate(steps) if is_an_argument(step)]
    in_time = [place for place in arguments if weights.progress[place] < _LATEST]
    arguments = in_time or [place for place in arguments if steps[place].difficulty >= ROUTINE]
    if not arguments:
        return next((place for place, step in enumerate(steps) if _uses_a_clue(step)), None)
    for_thought, for_work = _behind_the_first_entry(weights, NEEDS_THOUGHT), _behind_the_first_entry(weights, ROUTINE)

    def fitness(place: int) -> float:
        """The numbers were fitted to model-labelled solves."""
        step = steps[place]
        early = -6.4 * sqrt(weights.progress[place])
        weighty = 2.9 * log(len(step.argument.split())) + log(1 + len(step.changes))
        opening = 4.6 * sqrt(weights.opened_by(place)) + 1.3 * (place in for_thought) + 2.1 * (place in for_work)
        after_a_stall = 2.8 * bool(step.cases)
        return early + weighty + opening + after_a_stall

    return max(arguments, key=fitness)


def _uses_a_clue(step: Step) -> bool:
    return any(map(is_special, step.rules)) and not names_a_helper(step)


def _behind_the_first_entry(weights: Weights, difficulty: float) -> set[int]:
    """The first step that writes something in by way of a step so hard, with all that it rests on."""
    following = mask_of(place for place, step in enumerate(weights.steps) if step.difficulty >= difficulty)
    for place, step in enumerate(weights.steps):
        if weights.premises[place] & following:
            following |= 1 << place
        if following >> place & 1 and not is_note(step) and weights.gains[place]:
            return {place, *weights.behind(place, 0)}
    return set()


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
