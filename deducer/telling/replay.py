"""Making steps again, of a solve or of a chain, after others were dropped or moved."""

from collections.abc import Iterable

from deducer.model.state import State
from deducer.reasoning.steps import Case, Step, case_of


def replayed(steps: Iterable[Step], state: State) -> list[Step] | None:
    """Each step, made from what the one before it left. None if one then lacks a premise.

    That can happen only where a rule's upkeep depends on the order in which values are placed. For the same reason
    a step can be left with nothing to do, and then it goes.
    """
    made = []
    for old in steps:
        step = _made_from(state, old)
        if step is None:
            return None
        if step.changes or step.is_broken:
            made.append(step)
        state = step.after
    return made


def _made_from(state: State, step: Step) -> Step | None:
    if step.before is state:
        return step
    if step.before.is_like(state) and not step.cases:
        return Step(step.move, state, step.after, step.changes, step.upkeep)
    if not all(map(state.knows, step.facts)):
        return None
    if not step.cases:
        return step.move.made(state)
    cases = []
    for case in step.cases:
        supposition = case.supposition.move.made(state)
        chain = replayed(case.steps, supposition.after)
        if chain is None:
            return None
        fresh = case_of(supposition, chain)
        cases.append(fresh if _rests_on(fresh, step) else case)
    return step.move._replace(cases=tuple(cases)).made(state)


def _rests_on(case: Case, what_if: Step) -> bool:
    """The case needs no more than its what-if cites. Made afresh, it may get a pencil mark from some other fact."""
    known = State.blank(what_if.before.model).knowing(what_if.facts)
    steps = (case.supposition, *case.steps)
    for step in steps:
        if not all(map(known.knows, step.facts)):
            return False
        known = known.knowing(step.deduction.conclusions)
        for mark in step.upkeep:
            if all(map(known.knows, mark.because)):
                known = known.knowing([mark.fact])
    return steps[-1].is_broken or all(map(known.knows, what_if.deduction.conclusions))
