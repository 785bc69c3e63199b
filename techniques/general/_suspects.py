"""What the other techniques would find if the rules that are in doubt could be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.catalog import registry
from deducer.model.model import Model
from deducer.model.recall import Recall
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import Subject, Technique
from deducer.rules.liars import OneLie

Found = list[tuple[Technique, Deduction]]


class Claim(NamedTuple):
    """A deduction that holds unless a variable has one of the values in `doubts`, which would undo a rule of it."""

    technique: Technique
    deduction: Deduction
    doubts: Values
    news: list[Fact]
    clash: Fact | None
    """A conclusion that the state rules out."""

    @property
    def fails(self) -> bool:
        return bool(self.clash) or not self.deduction.conclusions

    def shared_with(self, other: "Claim", state: State) -> list[Fact]:
        """What holds if either does, and is news."""
        theirs = dict(other.news)
        shared = (Fact(var, values | theirs[var]) for var, values in self.news if var in theirs)
        return [fact for fact in shared if state[fact.var] & ~fact.values]


class Doubt:
    """A variable on which some rules depend. It knows those rules only through their own techniques."""

    def __init__(self, model: Model, var: Var) -> None:
        self.model, self.var = model, var
        self.variables: Sequence[Var] = model.variables

    def claims(self, state: State) -> list[Claim]:
        return state.memo(_OnTrust.claims, self.model.view(_OnTrust)).get(self.var, [])

    def terms(self, claim: Claim, state: State) -> list[Fact]:
        """What a claim rests on, but for the values that are in doubt."""
        conditions = (self.model.conditions.get(rule) for rule in claim.deduction.rules)
        clash = [claim.clash.opposite] if claim.clash else []
        return [*filter(state.knows, filter(None, conditions)), *claim.deduction.facts, *clash]


class Suspects(Doubt):
    """Which of some clues is false."""

    def __init__(self, model: Model, rule: OneLie) -> None:
        super().__init__(model, rule.liar.var)
        self.rule, self.liar = rule, rule.liar


def doubts(model: Model) -> list[Suspects]:
    return [Suspects(model, rule) for rule in model.rules_of(OneLie)]


def conditions(model: Model) -> list[Doubt]:
    """Every other variable on which a rule depends."""
    lies = {rule.liar.var for rule in model.rules_of(OneLie)}
    return [
        Doubt(model, var) for var in dict.fromkeys(fact.var for fact in model.conditions.values()) if var not in lies
    ]


class _OnTrust:
    def __init__(self, model: Model) -> None:
        self.conditions, recall = model.conditions, Recall()
        by_source: dict[object, list[Technique]] = defaultdict(list)
        for technique in sorted(registry.techniques(model).values(), key=lambda tool: (tool.difficulty, tool.name)):
            if technique.in_chains and technique.on not in (doubts, conditions):
                by_source[technique.on].append(technique)
        self._sources = [
            (
                model.conditions.get(subject) if isinstance(subject, Rule) else None,
                recall.by(subject.variables, partial(_found, techniques, subject)),
            )
            for techniques in by_source.values()
            for subject in techniques[0].subjects(model)
            if subject in model.conditions or not isinstance(subject, Rule)
        ]

    def claims(self, state: State) -> dict[Var, list[Claim]]:
        """By the one variable that each is in doubt over."""
        claims: dict[Var, list[Claim]] = defaultdict(list)
        if all(state[fact.var].bit_count() < 2 for fact in self.conditions.values()):
            return claims
        for own, find in self._sources:
            for technique, deduction in () if own and (state.knows(own) or not state.allows(own)) else find(state):
                unsure = [
                    fact for rule in deduction.rules if (fact := self.conditions.get(rule)) and not state.knows(fact)
                ]
                news = [fact for fact in deduction.conclusions if state[fact.var] & ~fact.values] if unsure else []
                if (
                    (news or not deduction.conclusions)
                    and len({fact.var for fact in unsure}) == 1
                    and all(map(state.allows, unsure))
                ):
                    doubted = union(state[var] & ~values for var, values in unsure)
                    clash = next((fact for fact in news if not state.allows(fact)), None)
                    claims[unsure[0].var].append(Claim(technique, deduction, doubted, news, clash))
        return claims


def _found(techniques: list[Technique], subject: Subject, state: State) -> Found:
    return [(technique, made) for technique in techniques for made in technique.find(subject, state)]
