"""Dropping the steps that the verdict does not rest on."""

from collections.abc import Iterable, Sequence

from deducer.basics.bits import union
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.steps import Needs, Step, needed
from deducer.telling.replay import replayed


def trimmed(steps: Sequence[Step]) -> Sequence[Step]:
    """A finished solve: the steps that place part of the solution, and those that they rest on.

    An elimination is dropped even if a later step cites it, when a placement in between would have made it anyway.
    """
    if not steps:
        return steps
    answers = [var for var in steps[0].before.model.variables if var.answer]
    answer_bits = union(var.bit for var in answers)
    placing = {step for step in steps if (step.after.placed ^ step.before.placed) & answer_bits}
    if placing.issuperset(steps):
        return steps
    first_doubtful = next(number for number, step in enumerate(steps) if step not in placing)
    opening, rest = steps[:first_doubtful], steps[first_doubtful:]

    granted = _by_placements_alone(rest, placing)
    needs = _NeedsBeyond(map(steps[-1].after.fact, answers), granted.pop())
    kept = []
    for step in reversed(rest):
        needs.granted = granted.pop()
        if needs.met_by(step):
            kept.append(step)
        elif step in placing:
            kept.append(step)
            needs.add(step.facts)
    made = _only([*opening, *reversed(kept)], steps)
    is_finished = not answer_bits & ~made[-1].after.placed
    return made if is_finished else steps


def leading_to(reason: Step, steps: Sequence[Step]) -> Sequence[Step]:
    """The steps that lead to a broken rule, and last the `reason` that shows it."""
    return _only([*needed(steps, Needs(reason.facts)), reason], [*steps, reason])


def _only(kept: Sequence[Step], steps: Sequence[Step]) -> Sequence[Step]:
    """The kept steps, or all the steps if those cannot be made by themselves."""
    made = replayed(kept, steps[0].before)
    return steps if made is None else made


def _by_placements_alone(steps: Sequence[Step], placing: set[Step]) -> list[State]:
    """What would be known before each step, and after the last, if only those that are `placing` were made."""
    state = steps[0].before
    states = [state]
    for step in steps:
        if step in placing and step.before.is_like(state):
            state = step.after
        elif step in placing:
            state, _ = state.after(step.deduction.conclusions)
        states.append(state)
    return states


class _NeedsBeyond(Needs):
    """Needs that leave out what is `granted`: what the placements alone have shown by that point."""

    def __init__(self, facts: Iterable[Fact], granted: State) -> None:
        self.granted = granted
        super().__init__(facts)

    def add(self, facts: Iterable[tuple[Var, Values]]) -> None:
        granted = self.granted.domains
        beyond = []
        for var, values in facts:
            if var.announced and not var.answer:
                beyond.append((var, values))  # it is not placed until a step says so
            elif granted[var] & ~values or not var.answer:
                beyond.append((var, values | ~granted[var]))
        super().add(beyond)
