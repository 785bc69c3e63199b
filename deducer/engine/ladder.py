"""One solve: climb the ladder only as far as each position needs, and reach a verdict."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, Literal

from deducer import budgets
from deducer.basics.words import capital, listed
from deducer.engine.finder import Finder
from deducer.engine.prices import COSTLY, SEARCH
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime
from deducer.exact.prover import Prover
from deducer.exact.sat import OutOfBudget
from deducer.exact.solver import ExactSolver
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.lemmas import lemmas_among, with_those_behind
from deducer.reasoning.steps import Move, Step, dead_end

if TYPE_CHECKING:
    from deducer.engine.what_if.explore import WhatIfs

Status = Literal["unique", "multiple", "unsolvable", "timeout", "stuck"]


class Ladder:
    """Iterate over `climb` for the steps. When they end, `status` is the verdict."""

    def __init__(self, toolbox: Toolbox, state: State | None = None) -> None:
        self.toolbox = toolbox
        self.model = toolbox.model
        self.finder = Finder(toolbox, state or self.model.start)
        self.status: Status = "timeout"
        self.reason: Step | None = None
        """For an unsolvable puzzle, the step that shows it."""
        self.solutions: list[State] | None = None
        """Up to two, once they are known."""
        self.varying: set[Var] | None = None
        """For an ambiguous puzzle, the variables on which its solutions differ."""
        self._answers = [var for var in self.model.variables if var.answer]
        self._answer_bits = sum(var.bit for var in self._answers)
        self._cheap = [tool for tool in toolbox.reach if tool.difficulty < COSTLY and not tool.assumes_unique]
        costly = [tool.difficulty for tool in toolbox.reach if tool not in self._cheap]
        self._easiest_costly = min(costly, default=SEARCH)

    @property
    def state(self) -> State:
        return self.finder.state

    def climb(self) -> Iterator[Step]:
        emptied = next((var for var in self.model.variables if not self.state[var]), None)
        try:
            while emptied or self._answer_bits & ~self.state.placed:
                move = self._dead_end(emptied) if emptied else self._next_move()
                if not move:
                    self._give_up()
                    return
                step = self.finder.make(move)
                if step.is_broken:
                    self.status, self.reason = "unsolvable", step
                    return
                yield step
                self.finder.adopt(with_those_behind(lemmas_among(step.deduction.rules), self.model))
                emptied = step.emptied()
            self._check_the_grid()
        except OutOfTime:
            self.status = "multiple" if self.solutions and len(self.solutions) > 1 else "timeout"

    def _dead_end(self, var: Var) -> Move:
        """Where it is the givens that clash, name them and the rule."""
        givens = self.model.givens
        if self.state is not self.model.start:
            return dead_end(var)
        _, upkeep = State.blank(self.model).after(givens)
        for fact, rule, because in upkeep:
            if fact.var is not var:
                continue
            for given in givens:
                if given.var is var and not given.values & fact.values:
                    text = capital(f"{listed([*because, given])}, so {rule} cannot hold.")
                    return _broken_rule(broken(rule, facts=[*because, given], text=text))
        return dead_end(var)

    def _next_move(self) -> Move | None:
        options = self.toolbox.options
        self._report("applying techniques")
        move = self.finder.easiest(self._cheap)
        if move and move.difficulty <= self._easiest_costly:
            return move
        solutions = self._consult() if self._is_soon_counted() else []
        if self._has_placed_all_that_is_sure():
            return move
        is_unique = len(self._consult() if options.assume_unique else solutions) == 1
        allowed = (tool for tool in self.toolbox.reach if is_unique or not tool.assumes_unique)
        return self.finder.easiest(allowed) or self._beyond_techniques(solutions)

    def _beyond_techniques(self, known_solutions: list[State]) -> Move | None:
        if self.finder.adopt(self.toolbox.lemmas_on_offer(self.state)):
            return self._next_move()
        self._report("trying what-ifs")
        move = self._what_ifs.plain(self.state, known_solutions)
        if move:
            return move
        solutions = self._consult()
        if len(solutions) != 1:
            return None
        options = self.toolbox.options
        may_search = options.search and options.allows("search", SEARCH)
        was_hard_to_count = self._solver.sat.slices_spent >= budgets.SLICES_IF_HARD_TO_COUNT
        if not (may_search and was_hard_to_count):
            self._report("trying nested what-ifs")
            move = self._what_ifs.nested(solutions[0])
        if move or not may_search:
            return move
        return self._searched(solutions[0], with_a_core=not was_hard_to_count)

    def _searched(self, solution: State, *, with_a_core: bool) -> Move:
        from deducer.engine.search import search

        self._report("searching")
        move = search(self.toolbox, self.state, solution, self._prover if with_a_core else None)
        self._what_ifs.hurry()
        return move

    def _has_placed_all_that_is_sure(self) -> bool:
        """The puzzle is ambiguous, and all that its solutions share is placed."""
        if self.varying is None:
            return False
        return all(self.state.is_placed(var) or var in self.varying for var in self._answers)

    def _is_soon_counted(self) -> bool:
        """Steps are sound however many solutions there are, and each makes them easier to count. So it can wait."""
        if self.solutions is None:
            try:
                self.solutions = self._count(budgets.SLICES_A_GLANCE)
            except OutOfBudget:
                return False
            with suppress(OutOfBudget):
                self._find_varying(self.solutions, budgets.SLICES_A_GLANCE)
        return True

    def _count(self, slices: float) -> list[State]:
        self._report("counting solutions")
        self._solver.learn(self.state)
        return self._solver.first_two(slices)

    def _consult(self) -> list[State]:
        """Up to two solutions, however long the exact solver takes."""
        if self.solutions is None:
            self.solutions = self._count(inf)
        return self.solutions

    def _find_varying(self, solutions: list[State], slices: float) -> None:
        if len(solutions) > 1 and self.varying is None:
            self._solver.learn(self.state)
            unplaced = [var for var in self._answers if self.state[var].bit_count() > 1]
            self.varying = self._solver.varying(solutions[0], unplaced, slices)

    def _give_up(self) -> None:
        solutions = self._consult()
        if solutions:
            self._find_varying(solutions, inf)
            self.status = "multiple" if len(solutions) > 1 else "stuck"
        else:
            from deducer.engine.search import why_unsolvable

            self.status, self.reason = "unsolvable", why_unsolvable(self._prover, self.state).made(self.state)

    def _check_the_grid(self) -> None:
        """Sound steps filled the grid, so if it keeps every rule it is the only solution."""
        filled = self.state
        if all(map(filled.is_placed, self.model.variables)) and not self.model.broken_rules(filled):
            self.status, self.solutions = "unique", [filled]
            return
        while not self.reason and (move := self.finder.easiest(self._cheap)):
            # What is left is a helper variable to fill in, or a rule that the grid breaks.
            step = self.finder.make(move)
            if step.is_broken and step.before is filled:
                self.reason = step
            elif step.is_broken or step.emptied():
                break
        finished = self.state
        self.finder.state = filled
        if self.reason:
            self.status = "unsolvable"
        elif all(finished[var].bit_count() == 1 for var in self._checked_variables()):
            finished = finished.knowing(map(finished.fact, self.model.variables))
            rules = self.model.broken_rules(finished)
            if rules:
                self.status, self.reason = "unsolvable", self._plainly_broken(rules[0]).made(filled)
            else:
                self.status, self.solutions = "unique", [finished]
        elif self._consult():
            self.status = "unique"
        else:
            self._give_up()

    def _checked_variables(self) -> set[Var]:
        """A helper that no rule reads but its definition need not be filled in."""
        return {*self._answers, *(var for rule in self.model.rules if not rule.is_definition for var in rule.variables)}

    def _plainly_broken(self, rule: Rule) -> Move:
        others = [other for other in self.model.rules if other is not rule]
        rules, facts = self._prover.core([rule, *others], self.state.facts())
        text = capital(f"{rule} does not hold in the only filling that is left.")
        return _broken_rule(broken(*rules, facts=facts, text=text))

    @cached_property
    def _what_ifs(self) -> "WhatIfs":
        """Most solves need no what-if and no search, so those are imported only when it comes to them."""
        from deducer.engine.what_if.explore import WhatIfs

        return WhatIfs(self.toolbox)

    @cached_property
    def _solver(self) -> ExactSolver:
        return ExactSolver(self.model, self.toolbox.clock, self.state)

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self.model, self.toolbox.clock)

    def _report(self, activity: str) -> None:
        placed = (self.state.placed & self._answer_bits).bit_count()
        self.toolbox.clock.report(activity, placed / len(self._answers))


def _broken_rule(deduction: Deduction) -> Move:
    return Move("broken-rule", "Broken rule", 1.0, deduction)
