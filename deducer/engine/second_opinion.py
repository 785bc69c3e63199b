"""Holding a solve to the exact solver. Where the two disagree, the error is ours, and not the puzzle's."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from deducer.basics.words import listed
from deducer.catalog import registry
from deducer.engine.options import Options
from deducer.errors import PuzzleError
from deducer.model.state import State
from deducer.reasoning.steps import Step


class Mistake(NamedTuple):
    """A step that a solution of the puzzle goes against."""

    step: Step

    def __str__(self) -> str:
        return (
            f"This is an error in the technique {self.step.technique}, not in the puzzle: it made a step that the "
            "exact solver shows to be false. The puzzle was solved again without that technique."
        )


def first_false_step(steps: Iterable[Step], solution: State) -> Step | None:
    """The first that the solution goes against. For a what-if, it is the step inside that went wrong."""
    for step in steps:
        for case in step.cases:
            inner = first_false_step(case.steps, solution) if solution.allows(case.fact) else None
            if inner:
                return inner
        claims = [*step.deduction.conclusions, *(mark.fact for mark in step.upkeep)]
        if step.is_broken or not all(map(solution.allows, claims)):
            return step
    return None


def without_its_technique(false_step: Step, options: Options) -> Options:
    """Options for another try. If no technique is to blame, a rule is at odds with its own clauses."""
    name = false_step.technique
    if name in options.without or name not in registry.techniques():
        raise PuzzleError(
            f"the exact solver finds a solution, which the plain check of {listed(false_step.rules) or 'a rule'} "
            "refuses. This is an error in the code of the rule, not in the puzzle"
        )
    return evolve(options, without=(*options.without, name))
