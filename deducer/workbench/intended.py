"""The rules that a setter's intended solution breaks."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from deducer.basics.bits import is_single, union
from deducer.basics.board import Cells, cells_in
from deducer.basics.clock import Clock
from deducer.basics.words import agree, capital, listed, some
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.prices import COSTLY
from deducer.engine.toolbox import Toolbox
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json
from deducer.reasoning.minimise import shrunk
from deducer.reasoning.steps import Step


@frozen
class Breach:
    rules: tuple[str, ...]
    """One rule, or a few that hold apart and not together. None for a given that is not kept."""
    cells: Cells
    text: str

    def to_dict(self) -> dict[str, Json]:
        return {"rules": list(self.rules), "cells": list(map(str, cells_in(self.cells))), "text": self.text}


def breaches(model: Model, entries: Sequence[Fact], clock: Clock) -> list[Breach]:
    """What is wrong with a filled board. What it leaves blank may be anything."""
    found, state = [], State.blank(model)
    for fact in entries:
        if state.allows(fact):
            state = state.knowing([fact])
        else:
            text = f"It says both that {state.fact(fact.var)} and that {fact}."
            found.append(Breach((), fact.var.cells, text))
    for given in model.givens:
        if state.allows(given):
            state = state.knowing([given])
        else:
            text = f"It is given that {given}, but the solution says that {state.fact(given.var)}."
            found.append(Breach((), given.var.cells, text))
    return found + list(_Inspection(state, clock).breaches())


class _Inspection:
    def __init__(self, state: State, clock: Clock) -> None:
        self.state, self.facts, self.model = state, state.facts(), state.model
        self.prover = Prover(self.model, clock)
        finder = Finder(Toolbox(self.model, Options(max_difficulty=COSTLY), clock), state)
        self._steps = (move.made(state) for tool in finder.toolbox.reach for move in finder.moves(tool))
        self._broken_steps: list[Step] | None = None

    def breaches(self) -> Iterator[Breach]:
        rules = []
        for rule in self.model.rules:
            plain = self.model.trusts(rule, self.state) and all(is_single(self.state[var]) for var in rule.variables)
            if plain and not rule.is_lemma and not rule.holds(self.state):
                yield self._breach([rule])
            elif not rule.is_lemma and not rule.is_definition:
                rules.append(rule)
        # The rest speak of what a solution does not show, such as a colour's sum.
        while self._clash(rules, self.facts):
            likely, _ = self.prover.core(rules, self.facts)
            group = shrunk(rules, lambda few: self._clash(few, self.facts), likely)
            yield self._breach(group)
            if not group:
                return
            spent = [rule for rule in group if rule.clue] or group
            rules = [rule for rule in rules if rule not in spent]

    def _clash(self, rules: Sequence[Rule], facts: Sequence[Fact]) -> bool:
        try:
            return not self.prover.possible(rules, facts)
        except OutOfBudget:
            return False

    def _breach(self, rules: Sequence[Rule]) -> Breach:
        names = tuple(rule.name for rule in rules)
        if self._broken_steps is None:
            self._broken_steps = [step for step in self._steps if step.is_broken]
        for step in self._broken_steps:
            if step.rules and set(step.rules) == set(rules):
                cells = union(rule.where for rule in rules) | union(fact.var.cells for fact in step.facts)
                return Breach(names, cells, step.text)
        _, likely = self.prover.core(rules, self.facts)
        facts = shrunk(self.facts, lambda few: self._clash(rules, few), likely)
        fault = agree(len(names), "does not hold", "do not hold together")
        text = f"{listed(names)} {fault}" if names else "it is no way to fill the board"
        return Breach(names, union(fact.var.cells for fact in facts), capital(f"{text}{_because(facts)}."))


def _because(facts: Sequence[Fact]) -> str:
    return f", since {some(facts, 8)}" if facts else ""
