"""Questions for the exact solver alone: of one puzzle, and of many that differ by a few clues."""

import gc
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property

from deducer.basics.bits import bits
from deducer.basics.clock import Clock
from deducer.exact.solver import ExactSolver
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json
from deducer.puzzle import Puzzle
from deducer.workbench.signatures import VarKey, key_of, signed_rules

_MOST_VARIABLES_HELD = 30_000
_LARGE_MODEL = 2_000
_FEWEST_QUESTIONS = 20
"""That a solver answers before a new one may take its place."""


def solutions(puzzle: Puzzle) -> Iterator[dict[str, Json]]:
    """Every solution once, in the shape of `Result.solution`. Each is looked for only when it is asked for."""
    yield from map(puzzle.model.solution, ExactSolver(puzzle.model).solutions())


def is_unique(puzzle: Puzzle) -> bool:
    """Whether there is exactly one solution."""
    return len(ExactSolver(puzzle.model).first_two()) == 1


class DraftSolver:
    """One solver for a puzzle and for any that adds clues to it, so that what it learns of one serves the rest.

    An added clue is some givens, and some rules that are switched on for its own questions. Where a clue does more,
    as when it changes a rule about the whole board, that puzzle gets a solver of its own.
    """

    def __init__(self, base: Puzzle, clock: Clock) -> None:
        self.base, self.clock = base, clock
        self._switched: dict[Hashable, tuple[Rule, int]] = {}
        self._variables_held = self._questions = 0

    @cached_property
    def solver(self) -> ExactSolver:
        return ExactSolver(self.base.model, self.clock)

    def solutions(self, puzzle: Puzzle, most: int, keeping: Mapping[str, int] | None = None) -> list[State]:
        """Up to `most`. `keeping` has the values that some variables are held to, by name."""
        self.clock.check()
        if len(puzzle.model.variables) > _LARGE_MODEL:
            gc.collect()  # a model refers to itself, and earlier drafts would pile up before Python looked for them
        found = self._by_adding(puzzle, most, keeping or {})
        if found is None:
            solver = ExactSolver(puzzle.model, self.clock)
            found = solver.some(most, _facts(puzzle.model, keeping or {}))
        return found

    def additions(self, model: Model) -> dict[Hashable, Rule] | None:
        """The rules that a model has beyond those of the base. None unless it has all that the base has."""
        base = self.base.model
        if model.conditions or not model.clues_only_restrict or _variables(model) != self._variables:
            return None
        rules = signed_rules(model)
        if not (self._rules <= rules.keys() and set(base.givens) <= set(model.givens)):
            return None
        return {signature: rule for signature, rule in rules.items() if signature not in self._rules}

    def _by_adding(self, puzzle: Puzzle, most: int, keeping: Mapping[str, int]) -> list[State] | None:
        masked, numbers = self._masked(puzzle)
        added = self.additions(masked.model)
        if added is None:
            return None
        self._load(added)
        facts = [*masked.model.givens, *numbers, *_facts(masked.model, keeping)]
        found = self.solver.some(most, facts, dict(self._switched[signature] for signature in added))
        model = puzzle.model
        states = [state_of(model, named_values(solution)) for solution in found]
        # A rule may lean on helpers that only its own model defines, and then the clauses say too little.
        return None if any(map(model.broken_rules, states)) else states

    def _load(self, rules: Mapping[Hashable, Rule]) -> None:
        """A rule keeps the whole model of its draft alive, so now and then those of the earlier drafts are let go."""
        if self._questions > _FEWEST_QUESTIONS and self.solver.sat.is_half_full:  # each question leaves some clauses
            del self.solver
            self._switched, self._questions = {}, 0
        self._questions += 1
        if rules.keys() <= self._switched.keys():
            return
        self._variables_held += len(self._variables)
        if self._variables_held > _MOST_VARIABLES_HELD:
            self._variables_held = 0
            for signature in [signature for signature in self._switched if signature not in rules]:
                self.solver.sat.unload(*self._switched.pop(signature))
        for signature, rule in rules.items():
            if signature not in self._switched:
                self._switched[signature] = rule, self.solver.load(rule)

    def _masked(self, puzzle: Puzzle) -> tuple[Puzzle, list[Fact]]:
        """Where the base has a `?` with an unknown named `clue top c1`, a number there is only a fact about that."""
        unknowns = {var.name: var for var in self.base.model.variables if var.name.startswith("clue ")}
        clues = puzzle.clues if unknowns else {}
        numbers = {}
        for name, clue in clues.items():
            var = unknowns.get(f"clue {name}")
            if not var:
                continue
            for value in bits(var.full):
                if var.label(value) == clue:
                    numbers[name] = var.is_(value)
        masked = puzzle.with_clues((name, self.base.clues[name]) for name in numbers) if numbers else puzzle
        return masked, list(numbers.values())

    @cached_property
    def _variables(self) -> list[VarKey]:
        return _variables(self.base.model)

    @cached_property
    def _rules(self) -> set[Hashable]:
        return {signature for signature, rule in signed_rules(self.base.model).items() if not rule.is_lemma}


def named_values(state: State) -> dict[str, int]:
    """The candidates of each variable, in a form that outlives an edit of the puzzle."""
    return {var.name: state[var] for var in state.model.variables}


def state_of(model: Model, values: Mapping[str, int]) -> State:
    """From what `named_values` gave."""
    return State.blank(model).knowing(_facts(model, values))


def _facts(model: Model, values: Mapping[str, int]) -> list[Fact]:
    return [var.within(values[var.name]) for var in model.variables if var.name in values]


def _variables(model: Model) -> list[VarKey]:
    return list(map(key_of, model.variables))
