"""Steps that one draft's solve found, kept for the next drafts, which have a few clues more or fewer.

A step follows from the rules and facts that it cites, and from nothing else. So it holds in any draft that has those
rules, as soon as those facts are known there, and need not be looked for again.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.steps import Move, Step
from deducer.workbench.signatures import VarKey, key_of, signed_rules

_MOST_KEPT = 2_000
"""Older ones cite clues that are long gone."""

_NamedFacts = tuple[tuple[VarKey, Values], ...]


class _Kept(NamedTuple):
    rules: frozenset[int]
    facts: _NamedFacts
    conclusions: _NamedFacts


class _Start(NamedTuple):
    rules: frozenset[int]
    givens: _NamedFacts


class SharedSteps:
    """`turn_to` gives the draft that the questions are about."""

    def __init__(self) -> None:
        self._kept: dict[_Kept, None] = {}
        self._rule_numbers: dict[Hashable, int] = {}
        self._last_solved: _Start | None = None

    def turn_to(self, model: Model) -> None:
        numbers = self._rule_numbers
        self._rules = {rule: numbers.setdefault(key, len(numbers)) for key, rule in signed_rules(model).items()}
        self._variables = {key_of(var): var for var in model.variables}
        self._start = _Start(frozenset(self._rules.values()), _named(model.givens))
        self._kept = dict.fromkeys(list(self._kept)[-_MOST_KEPT:])
        self._waiting: list[Deduction] | None = None
        last = self._last_solved
        self._givens_to_find = self._facts(last.givens) if last and last.rules <= self._start.rules else None

    def note_solved(self) -> None:
        self._last_solved = self._start

    def has_joined_a_solve(self, state: State) -> bool:
        """The last draft that was solved had only some givens more, and they are found again. So the rest follows."""
        return self._givens_to_find is not None and all(map(state.knows, self._givens_to_find))

    def moves(self, state: State) -> list[Move]:
        """Those that can be made now."""
        waiting = self._holding_here() if self._waiting is None else self._waiting
        self._waiting = [each for each in waiting if any(map(state.is_news, each.conclusions))]
        ready = (each for each in self._waiting if all(map(state.knows, each.facts)))
        return [Move("", "", 0.0, deduction) for deduction in ready]

    def keep(self, step: Step) -> None:
        model = step.before.model
        cited = step.deduction.rules
        numbers = [self._rules.get(rule) for rule in self._own_rules_behind(cited, model)]
        if not step.changes or None in numbers:
            return
        terms = [fact for rule in cited if rule not in self._rules for fact in model.terms_of(rule)]
        rules = frozenset(number for number in numbers if number is not None)
        self._kept[_Kept(rules, _named([*step.facts, *terms]), _named(step.deduction.conclusions))] = None

    def _own_rules_behind(self, rules: Iterable[Rule], model: Model) -> Iterator[Rule]:
        for rule in rules:
            if rule.is_lemma and rule not in self._rules:
                yield from self._own_rules_behind(rule.parents(model), model)
            else:
                yield rule

    def _holding_here(self) -> Iterator[Deduction]:
        for kept in self._kept:
            if kept.rules <= self._start.rules:
                facts, conclusions = self._facts(kept.facts), self._facts(kept.conclusions)
                if facts is not None and conclusions:
                    yield Deduction(conclusions, rules=(), facts=facts, text="")

    def _facts(self, named: _NamedFacts) -> list[Fact] | None:
        """None if the draft lacks one of their variables."""
        if not all(key in self._variables for key, _ in named):
            return None
        return [Fact(self._variables[key], values) for key, values in named]


def _named(facts: Iterable[Fact]) -> _NamedFacts:
    return tuple((key_of(var), values) for var, values in facts)
