"""What the other techniques would find if the rules that are in doubt could be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.clock import check_time
from deducer.catalog import registry
from deducer.model.model import Model
from deducer.model.recall import MOST_VARIABLES, Recall
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.doubts import Doubts
from deducer.reasoning.technique import Subject, Technique
from deducer.rules.liars import OneLie

from ._switches import switches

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
        self._sources = model.view(_sources).get(var, [])
        self.variables: Sequence[Var] = model.variables
        if len(model.view(Doubts).variables) > 1:  # then each bears on its own part of the board
            self.variables = sorted({var}.union(*(source.subject.variables for source in self._sources)))

    def claims(self, state: State) -> list[Claim]:
        """The deductions that are in doubt over this variable and no other."""
        return state.memo(Doubt._claims, self)

    def _claims(self, state: State) -> list[Claim]:
        if state[self.var].bit_count() < 2:
            return []
        found = (each for source in self._sources for each in source.found(state))
        return [claim for technique, deduction in found if (claim := self._claim(technique, deduction, state))]

    def _claim(self, technique: Technique, deduction: Deduction, state: State) -> Claim | None:
        conditions = self.model.conditions
        unsure = [fact for rule in deduction.rules if (fact := conditions.get(rule)) and not state.knows(fact)]
        if not unsure or not all(fact.var == self.var and state.allows(fact) for fact in unsure):
            return None
        news = [fact for fact in deduction.conclusions if state[fact.var] & ~fact.values]
        if deduction.conclusions and not news:
            return None
        doubted = union(state[var] & ~values for var, values in unsure)
        clash = next((fact for fact in news if not state.allows(fact)), None)
        return Claim(technique, deduction, doubted, news, clash)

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


class SuspectsInSight:
    """Which of some clues is false, with a look over the whole board."""

    def __init__(self, model: Model, rule: OneLie) -> None:
        self.rule, self.liar, self.variables = rule, rule.liar, model.variables


def doubts_in_sight(model: Model) -> list[SuspectsInSight]:
    return [SuspectsInSight(model, rule) for rule in model.rules_of(OneLie)]


def conditions(model: Model) -> list[Doubt]:
    """Every other variable on which a rule depends."""
    lies = {rule.liar.var for rule in model.rules_of(OneLie)}
    return [
        Doubt(model, var) for var in dict.fromkeys(fact.var for fact in model.conditions.values()) if var not in lies
    ]


class _Source:
    """A subject of other techniques, which may cite rules that are in doubt."""

    def __init__(self, model: Model, subject: Subject, techniques: list[Technique], recall: Recall) -> None:
        self.subject = subject
        self.condition = model.conditions.get(subject) if isinstance(subject, Rule) else None
        self._find = recall.by(subject.variables, partial(_found, techniques, subject))

    def found(self, state: State) -> Found:
        """Nothing if it is a rule that is no longer in doubt."""
        if self.condition and (state.knows(self.condition) or not state.allows(self.condition)):
            return []
        is_recalled = len(self.subject.variables) <= MOST_VARIABLES
        return self._find(state) if is_recalled else state.memo(_Source._found_anew, self)

    def _found_anew(self, state: State) -> Found:
        return self._find(state)


def _sources(model: Model) -> dict[Var, list[_Source]]:
    """For each variable on which rules depend, the subjects on which those may be cited."""
    by_kind: dict[object, list[Technique]] = defaultdict(list)
    for technique in sorted(registry.techniques(model).values(), key=lambda tool: (tool.difficulty, tool.name)):
        if technique.in_chains and technique.on not in (doubts, conditions, switches):
            by_kind[technique.on].append(technique)
    all_doubts = model.view(Doubts)
    recall = Recall()
    sources: dict[Var, list[_Source]] = {var: [] for var in all_doubts.variables}
    for techniques in by_kind.values():
        for subject in techniques[0].subjects(model):
            check_time()
            if subject in model.conditions or not isinstance(subject, Rule):
                source = _Source(model, subject, techniques, recall)
                for var in all_doubts.near(subject):
                    sources[var].append(source)
    return sources


def _found(techniques: list[Technique], subject: Subject, state: State) -> Found:
    return [(technique, made) for technique in techniques for made in technique.find(subject, state)]
