"""Whether some rules and facts, and no others, force a conclusion."""

from collections.abc import Sequence
from functools import cached_property

from deducer import budgets
from deducer.basics.clock import Clock
from deducer.exact.sat import OutOfBudget, Sat
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact


class Prover:
    """Each rule sits behind its own selector, and is written out when first cited.

    A question that takes more than its budget raises `OutOfBudget`.
    """

    def __init__(self, model: Model, clock: Clock, near: State | None = None, *, restated: bool = False) -> None:
        self.model = model
        self._clock = clock
        self._near = near
        self._is_restated = restated
        self._selectors: dict[Rule, int] = {}
        self._definitions = [rule for rule in model.rules if rule.is_definition]

    @cached_property
    def _sat(self) -> Sat:
        sat = Sat(self.model, self._clock)
        if self._near:
            facts = self._near.facts()
            sat.prefer([sat.cnf.fact(fact) for fact in facts] + sat.literals(facts))
        if self._is_restated:
            sat.restate()
        for rule in self._definitions:
            sat.load(rule)
        return sat

    @cached_property
    def _restated(self) -> "Prover":
        return Prover(self.model, self._clock, self._near, restated=True)

    def _can_restate(self, rules: Sequence[Rule]) -> bool:
        """Whether a question cites all that the model's restatement stands for, as a search step does."""
        restatement = self.model.restatement
        if self._is_restated or not restatement:
            return False
        return all(rule in rules or rule.is_definition or rule.is_lemma for rule in restatement.rules)

    def possible(self, rules: Sequence[Rule], facts: Sequence[Fact]) -> bool:
        if self._can_restate(rules):
            return self._restated.possible(rules, facts)
        return self._ask(rules, facts, [])

    def forces(self, rules: Sequence[Rule], facts: Sequence[Fact], conclusions: Sequence[Fact]) -> bool:
        if self._can_restate(rules):
            return self._restated.forces(rules, facts, conclusions)
        sat = self._sat
        self._select(rules)
        # Left to find them one filling at a time, the solver is slow to meet the cuts that the argument uses.
        cited = sat.blank.knowing(facts)
        for fact in conclusions:
            sat.cut(rules, cited.knowing([fact.opposite]))
        return not self._ask(rules, facts, [-sat.cnf.all_of(map(sat.cnf.fact, conclusions))])

    def implies(self, rules: Sequence[Rule], facts: Sequence[Fact], lemma: Rule) -> bool:
        self._select(rules)
        return not self._ask(rules, facts, [-lemma.truth(self._sat.cnf)])

    def core(self, rules: Sequence[Rule], facts: Sequence[Fact]) -> tuple[list[Rule], list[Fact]]:
        """Those of some clashing rules and facts that the solver needed. All of them, if it cannot tell in time."""
        if self._can_restate(rules):
            return self._restated.core(rules, facts)
        try:
            if self._ask(rules, facts, [], budgets.SLICES_A_CORE):
                return list(rules), list(facts)
        except OutOfBudget:
            return list(rules), list(facts)
        core = self._sat.core()
        return (
            [rule for rule in rules if self._selectors.get(rule) in core or rule in self._sat.restated],
            [fact for fact in facts if core.intersection(self._sat.literals([fact]))],
        )

    def _ask(
        self, rules: Sequence[Rule], facts: Sequence[Fact], also: list[int], slices: int = budgets.SLICES_A_QUESTION
    ) -> bool:
        sat = self._sat
        assumptions = [*self._select(rules), *sat.literals(facts), *also]
        active = [*self._definitions, *(rule for rule in rules if not rule.is_definition)]
        sat.cut(active, sat.blank.knowing(facts))
        return sat.solve(assumptions, active, slices) is not None

    def _select(self, rules: Sequence[Rule]) -> list[int]:
        for rule in rules:
            if rule not in self._selectors and not rule.is_definition:
                selector = self._sat.cnf.new()
                self._sat.load(rule, selector)
                self._selectors[rule] = selector  # only now, since time may run out as it loads
        return [self._selectors[rule] for rule in rules if not rule.is_definition]
