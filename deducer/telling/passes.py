"""All that is done to a solve between finding it and telling it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, runtime_checkable

from attrs import evolve

from deducer.basics.clock import Clock
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.reasoning.steps import Step
from deducer.telling.gathering import gathered
from deducer.telling.notes import MovesLike, with_notes_in_place
from deducer.telling.trimming import trimmed


def told(trace: Sequence[Step], moves_like: MovesLike, clock: Clock) -> tuple[Step, ...]:
    """The steps of a finished solve that its solution rests on, as a person would tell them."""
    steps = trimmed(trace)
    steps = with_notes_in_place(steps, trace, moves_like, clock)
    return tuple(recapped(gathered(steps)))


@runtime_checkable
class Derived(Protocol):
    """A lemma that a step's sentence derives at some length."""

    def recap(self, text: str, state: State) -> str: ...


def recapped(steps: Iterable[Step], derived: Iterable[Rule] = ()) -> Iterator[Step]:
    """Each lemma is derived by the first step that uses it, and only named by the rest.

    A chain may go unread, so what it derives counts only inside it.
    """
    seen = set(derived)
    for step in steps:
        if step.cases:
            cases = tuple(case._replace(steps=tuple(recapped(case.steps, seen))) for case in step.cases)
            step = evolve(step, move=step.move._replace(cases=cases))
        if step.kind == "technique":
            lemmas = [rule for rule in step.rules if rule.is_lemma]
            derived_before = [rule for rule in lemmas if rule in seen and isinstance(rule, Derived)]
            if derived_before:
                step = _naming(derived_before[-1], step)
            seen.update(lemmas)
        yield step


def _naming(lemma: Derived, step: Step) -> Step:
    deduction = step.deduction
    briefer = deduction.amended(deduction.conclusions, (), lemma.recap(deduction.text, step.before))
    return evolve(step, move=step.move._replace(deduction=briefer))
