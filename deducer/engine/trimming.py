"""Dropping the steps that the verdict does not rest on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, runtime_checkable

from attrs import evolve

from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.steps import Case, Needs, Step, needed


class _NeedsBeyond(Needs):
    """Needs that leave out what is `granted`: what the placements alone have shown by that point."""

    def __init__(self, facts: Iterable[Fact], granted: State) -> None:
        self.granted = granted
        super().__init__(facts)

    def add(self, facts: Iterable[tuple[Var, Values]]) -> None:
        granted = self.granted.domains
        super().add(
            [
                (var, values if var.announced and not var.answer else values | ~granted[var])
                for var, values in facts
                if granted[var] & ~values or not var.answer
            ]
        )


def trimmed(steps: Sequence[Step]) -> Sequence[Step]:
    """A finished solve: the steps that place part of the solution, and those that they rest on.

    An elimination is dropped even if a later step cites it, when a placement in between would have made it anyway.
    """
    if not steps:
        return steps
    answers = [var for var in steps[0].before.model.variables if var.answer]
    answer_bits = sum(var.bit for var in answers)
    places = [bool((step.after.placed ^ step.before.placed) & answer_bits) for step in steps]
    if all(places):
        return steps
    first = places.index(False)
    rest, places = steps[first:], places[first:]
    granted = [rest[0].before]
    for step, placing in zip(rest, places, strict=True):
        if not placing:
            granted.append(granted[-1])
        elif step.before.is_like(granted[-1]):
            granted.append(step.after)
        else:
            granted.append(granted[-1].after(step.deduction.conclusions)[0])
    needs = _NeedsBeyond(map(steps[-1].after.fact, answers), granted.pop())
    kept = []
    for step, placing in zip(reversed(rest), reversed(places), strict=True):
        needs.granted = granted.pop()
        if needs.met_by(step):
            kept.append(step)
        elif placing:
            kept.append(step)
            needs.add(step.facts)
    made = _remade(steps, [*steps[:first], *reversed(kept)])
    return made if made[-1].after.placed & answer_bits == answer_bits else steps


@runtime_checkable
class Derived(Protocol):
    """A lemma that a step's sentence derives at some length."""

    def recap(self, text: str, state: State) -> str: ...


def recapped(steps: Iterable[Step], derived: Iterable[Rule] = ()) -> Iterator[Step]:
    """Each lemma is derived by the first step that uses it, and only named by the rest. A chain may go unread, so what
    it derives counts only inside it.
    """
    seen = set(derived)
    for step in steps:
        if step.cases:
            cases = tuple(case._replace(steps=tuple(recapped(case.steps, seen))) for case in step.cases)
            step = evolve(step, move=step.move._replace(cases=cases))
        lemmas = [rule for rule in step.rules if rule.is_lemma] if step.kind == "technique" else []
        if again := next((rule for rule in reversed(lemmas) if rule in seen and isinstance(rule, Derived)), None):
            found = step.deduction
            briefer = found.amended(found.conclusions, (), again.recap(found.text, step.before))
            step = evolve(step, move=step.move._replace(deduction=briefer))
        seen.update(lemmas)
        yield step


def refutation(steps: Sequence[Step], reason: Step) -> Sequence[Step]:
    """The steps that lead to a broken rule, and last the step that shows it."""
    return _remade([*steps, reason], [*needed(steps, Needs(reason.facts)), reason])


def _remade(steps: Sequence[Step], kept: Sequence[Step]) -> Sequence[Step]:
    """The kept steps, each made from what the one before it left. All the steps, if one then lacks a premise.

    That can happen only where a rule's upkeep depends on the order in which values are placed. For the same reason
    a step can be left with nothing to do, and then it goes.
    """
    made = replayed(kept, steps[0].before)
    return steps if made is None else made


def replayed(steps: Iterable[Step], state: State) -> list[Step] | None:
    made = []
    for step in steps:
        if step.before is not state and step.before.is_like(state) and not step.cases:
            step = Step(step.move, state, step.after, step.changes, step.upkeep)
        elif step.before is not state:
            if not all(map(state.knows, step.facts)):
                return None
            cases = []
            for case in step.cases:
                supposition = case.supposition.move.made(state)
                chain = replayed(case.steps, supposition.after)
                if chain is None:
                    return None
                again = Case(supposition, tuple(chain))
                cases.append(again if _rests_on(again, step) else case)
            step = (step.move._replace(cases=tuple(cases)) if cases else step.move).made(state)
        if step.changes or step.is_broken:
            made.append(step)
        state = step.after
    return made


def _rests_on(case: Case, what_if: Step) -> bool:
    """The case needs no more than its what-if cites. Made afresh, it may get a pencil mark from some other fact."""
    known = State.blank(what_if.before.model).knowing(what_if.facts)
    for step in (case.supposition, *case.steps):
        if not all(map(known.knows, step.facts)):
            return False
        known = known.knowing(step.deduction.conclusions)
        for mark in step.upkeep:
            if all(map(known.knows, mark.because)):
                known = known.knowing([mark.fact])
    return step.is_broken or all(map(known.knows, what_if.deduction.conclusions))
