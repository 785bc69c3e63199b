"""Giving lemmas their own steps and their numbers. It comes last, once it is known which steps are told."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lemmas import ProvedLemma, lemmas_among, with_those_behind
from deducer.reasoning.steps import LEMMA, Move, Step


def with_lemmas(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Each lemma is proved just before the first step that needs it, and cited by its number from then on."""
    if not any(lemmas_among(step.deduction.rules) for step in steps):
        return tuple(steps)
    return tuple(_Numbering(steps).told())


class _Numbering:
    def __init__(self, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._model = steps[0].before.model
        self._uses = Counter(lemma for step in steps for lemma in self._behind(step))
        self._numbers: dict[Rule, str] = {}

    def told(self) -> Iterator[Step]:
        for step in self._steps:
            for lemma in self._behind(step):
                if lemma not in self._numbers and self._needs_a_step(lemma, step):
                    self._numbers[lemma] = f"({len(self._numbers) + 1})"
                    yield self._proof(lemma, step)
            yield self._citing(step)

    def _behind(self, step: Step) -> list[ProvedLemma]:
        return with_those_behind(lemmas_among(step.deduction.rules), self._model)

    def _needs_a_step(self, lemma: ProvedLemma, step: Step) -> bool:
        """One that is found for one step alone is proved in that step. So is one that needs a supposition."""
        if not _holds_at(lemma, step.before):
            return False
        is_found_here = not step.cases and not step.move.recalls_a_lemma
        return not is_found_here or self._uses[lemma] > 1 or len(self._behind(step)) > 1

    def _proof(self, lemma: ProvedLemma, first_use: Step) -> Step:
        difficulty = lemma.difficulty
        if not first_use.move.recalls_a_lemma:
            difficulty = min(difficulty, first_use.difficulty)  # that step's price is already for finding it
        parents, facts = lemma.parents(self._model), self._model.terms_of(lemma)
        deduction = Deduction((), rules=parents, facts=facts, text=lemma.proof, look=lemma.where)
        move = Move(LEMMA, lemma.title, difficulty, deduction, proves=lemma, numbers=dict(self._numbers))
        return move.made(first_use.before)

    def _citing(self, step: Step) -> Step:
        if not lemmas_among(step.deduction.rules):
            return step
        cases = tuple(case._replace(steps=tuple(map(self._citing, case.steps))) for case in step.cases)
        return evolve(step, move=step.move._replace(cases=cases, numbers=dict(self._numbers)))


def _holds_at(lemma: ProvedLemma, state: State) -> bool:
    return all(map(state.knows, state.model.terms_of(lemma)))
