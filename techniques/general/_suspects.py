"""What the other techniques would find if the suspects could be trusted."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deducer.basics.bits import is_single
from deducer.catalog import registry
from deducer.model.model import Model
from deducer.model.recall import Recall
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import Subject, Technique
from deducer.rules.liars import Liar, OneLie


class Claim(NamedTuple):
    """A deduction that holds unless the false clue is among `doubts`."""

    technique: Technique
    deduction: Deduction
    doubts: Values
    news: list[Fact]
    clash: Fact | None
    """A conclusion that the state rules out."""

    @property
    def fails(self) -> bool:
        return bool(self.clash) or not self.deduction.conclusions


class Suspects:
    """The subject of the techniques for a false clue. It knows the clues only through their own techniques."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.rule = model.rules_of(OneLie)[0]
        self.liar: Liar = self.rule.liar
        self.variables: Sequence[Var] = model.variables
        by_source: dict[object, list[Technique]] = {}
        for technique in sorted(registry.techniques(model).values(), key=lambda tool: (tool.difficulty, tool.name)):
            if technique.in_chains and technique.on is not doubts:
                by_source.setdefault(technique.on, []).append(technique)
        recall = Recall()
        self._sources = [
            (subject, recall.by(subject.variables, partial(_found, techniques, subject)))
            for techniques in by_source.values()
            for subject in techniques[0].subjects(model)
            # A rule that is not a clue has nothing to be doubted.
            if subject in self.liar.bit or not isinstance(subject, Rule)
        ]

    def claims(self, state: State) -> list[Claim]:
        return state.memo(Suspects._claims, self)

    def _claims(self, state: State) -> list[Claim]:
        suspects, claims = state[self.liar.var], []
        if is_single(suspects):
            return []
        for subject, find in self._sources:
            if isinstance(subject, Rule) and not self.liar.bit[subject] & suspects:
                continue
            for technique, deduction in find(state):
                if doubted := self.liar.among(deduction.rules) & suspects:
                    news = [fact for fact in deduction.conclusions if state[fact.var] & ~fact.values]
                    if news or not deduction.conclusions:
                        clash = next((fact for fact in news if not state.allows(fact)), None)
                        claims.append(Claim(technique, deduction, doubted, news, clash))
        return claims


def _found(techniques: list[Technique], subject: Subject, state: State) -> list[tuple[Technique, Deduction]]:
    return [(technique, made) for technique in techniques for made in technique.find(subject, state)]


def doubts(model: Model) -> list[Suspects]:
    return [model.view(Suspects)] if model.rules_of(OneLie) else []
