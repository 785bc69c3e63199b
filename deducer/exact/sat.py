"""CaDiCaL with a model's rules: budgets, the clock, and clauses added when a filling breaks a rule."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from threading import Thread
from typing import Any

from deducer import budgets
from deducer.basics.bits import bits
from deducer.basics.clock import Clock
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact

_BYTES_A_LITERAL, _BYTES_A_CLAUSE = 450, 100


class OutOfBudget(Exception):
    """A question was not settled in the work allowed for it."""


def _size(solver: Any) -> int:
    return int(solver.nof_vars() * _BYTES_A_LITERAL + solver.nof_clauses() * _BYTES_A_CLAUSE)


def _check(solver: Any, clock: Clock) -> None:
    if 0 < clock.left < inf and _size(solver) > budgets.MOST_SOLVER_BYTES:
        logging.getLogger("deducer").warning(
            "This puzzle is too large for the exact solver's share of memory, so the work ends as if time had run out."
        )
        clock.run_out()
    clock.check()


class Sat:
    def __init__(self, model: Model, clock: Clock) -> None:
        from pysat.solvers import Cadical195  # an easy puzzle never needs it

        self.model = model
        self.clock = clock
        self.blank = State.blank(model)
        self._solver = Cadical195()
        self.cnf = Cnf(model.variables, self._solver.add_clause, partial(_check, self._solver, clock))
        self.restated: Sequence[Rule] = ()
        self.when_hard: Callable[[], None] = lambda: None
        """Called in a question that drags on, to add clauses that would not pay for an easy one."""
        self.slices_spent = 0
        """Those that ended with no answer, in all its questions."""
        self._guards: dict[Rule, int] = {}

    @property
    def is_half_full(self) -> bool:
        return _size(self._solver) > budgets.MOST_SOLVER_BYTES / 2

    def restate(self) -> None:
        """Before any rule is loaded: make those of the model's restatement hold, in that form."""
        restatement = self.model.restatement
        if restatement:
            restatement.encode(self.cnf)
            self._guards |= dict.fromkeys(restatement.rules, 0)
            self.restated = restatement.rules

    def load(self, rule: Rule, selector: int = 0) -> None:
        """Add a rule, to hold whenever the selector and the rule's condition do."""
        self.clock.check()
        if rule in self.restated:
            return
        condition = self.model.conditions.get(rule)
        if condition:
            selector = self.cnf.all_of([self.cnf.fact(condition), *filter(None, [selector])])
        self._guards[rule] = self.cnf.selector = selector
        self.clock.timing(rule.encode, self.cnf)
        self.cnf.selector = 0

    def unload(self, rule: Rule, selector: int) -> None:
        """Switch a rule off for good."""
        self._guards.pop(rule, None)
        self.cnf.add(-selector)

    def literals(self, facts: Iterable[Fact]) -> list[int]:
        """The values that the facts rule out, a literal each."""
        return [-self.cnf.lit(var, value) for var, values in facts for value in bits(var.full & ~values)]

    def cut(self, rules: Iterable[Rule], state: State) -> bool:
        """Add the clauses of these rules that the state breaks. True if there were any."""
        found = False
        for rule in rules:
            if self.model.trusts(rule, state):
                for clause in rule.cuts(self.cnf, state):
                    self.clock.check()
                    self.cnf.selector = self._guards[rule]
                    self.cnf.add(*clause)
                    self.cnf.selector = 0
                    found = True
        return found

    def solve(self, assumptions: Sequence[int], rules: Sequence[Rule], slices: float = inf) -> State | None:
        """A filling that keeps the assumptions and the lazy part of `rules`, or None if there is none."""
        undecided = 0
        while slices > 0:
            self.clock.check()
            length = 1 if undecided < budgets.SLICES_UNTIL_HARD else budgets.SLICES_AT_ONCE_IF_HARD
            outcome = self._slice(list(assumptions), length * budgets.CONFLICTS_A_SLICE)
            if outcome is None:
                slices -= length
                undecided += 1
                self.slices_spent += length
                if undecided == budgets.SLICES_UNTIL_HARD:
                    self.when_hard()
                continue
            if not outcome:
                return None
            filling = self._filling()
            if not self.cut(rules, filling):
                return filling
            slices -= 1 / budgets.CUT_ROUNDS_A_SLICE
        raise OutOfBudget

    def core(self) -> set[int]:
        """The assumptions that the last refutation used."""
        return set(self._solver.get_core() or ())

    def prefer(self, literals: list[int]) -> None:
        self._solver.set_phases(literals)

    def _slice(self, assumptions: list[int], conflicts: int) -> bool | None:
        # On the main thread python-sat answers Ctrl-C by jumping out of CaDiCaL, which can crash.
        outcome: list[bool | None] = []
        self._solver.conf_budget(conflicts)
        thread = Thread(target=lambda: outcome.append(self._solver.solve_limited(assumptions)))
        thread.start()
        thread.join()
        return outcome[0]

    def _filling(self) -> State:
        assigned = self._solver.get_model()
        assigned += range(-len(assigned) - 1, -self.cnf.top - 1, -1)  # literals that no clause mentions
        return self.blank.knowing(
            Fact(var, 1 << value)
            for var, literals in self.cnf.literals.items()
            for value, literal in literals.items()
            if assigned[abs(literal) - 1] == literal
        )
