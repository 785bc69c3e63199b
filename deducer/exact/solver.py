"""The exact solver: finds and counts the solutions of a model."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from math import inf
from random import Random

from deducer.basics.clock import Clock
from deducer.exact.sat import Sat
from deducer.exact.wander import wandering
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var


class ExactSolver:
    def __init__(self, model: Model, clock: Clock | None = None, known: State | None = None) -> None:
        """`known` is what is already proved; without it, the givens."""
        self.model = model
        self.sat = Sat(model, clock or Clock())
        self.answers = [var for var in model.variables if var.answer]
        self._found: list[State] = []
        self._is_exhausted = False
        known = known or model.start
        self.learn(known)
        self.sat.restate()
        for rule in model.rules:
            self.sat.load(rule)
        self.sat.cut(model.rules, known)
        self.sat.when_hard = cache(partial(_add_up_sums, model, self.sat.cnf, self.sat.clock))

    def learn(self, known: State) -> None:
        """Take what has been proved of every solution."""
        for literal in self.sat.literals(known.facts()):
            self.sat.cnf.add(literal)

    def first_two(self, slices: float = inf) -> list[State]:
        """Up to two solutions. After `OutOfBudget` it may be asked again, and goes on from where it was."""
        while len(self._found) < 2 and not self._is_exhausted:
            unseen = [self._differs(solution, self.answers) for solution in self._found]
            solution = self.sat.solve(unseen, self.model.rules, slices)
            if solution:
                self._found.append(solution)
            else:
                self._is_exhausted = True
        return self._found

    def find(self, facts: Iterable[Fact] = ()) -> State | None:
        """A solution in which these facts hold."""
        return self.sat.solve(self.sat.literals(facts), self.model.rules)

    def find_with(self, fact: Fact, others: Iterable[Fact], last: State) -> State | None:
        """A solution with one more fact. The `last` one keeps the `others`, and often keeps this too."""
        return last if last.knows(fact) else self.find([*others, fact])

    def load(self, rule: Rule) -> int:
        """Add a rule that holds only for the questions that switch it on, and return its switch."""
        switch = self.sat.cnf.new()
        self.sat.load(rule, switch)
        return switch

    def solutions(self, facts: Iterable[Fact] = (), switched: Mapping[Rule, int] | None = None) -> Iterator[State]:
        """Every solution, once, that keeps these facts and these rules from `load`."""
        switched = switched or {}
        held = [*switched.values(), *self.sat.literals(facts)]
        rules = [*self.model.rules, *switched]
        unseen: list[int] = []
        while solution := self.sat.solve([*held, *unseen], rules):
            yield solution
            unseen = [self.sat.cnf.all_of([*unseen, self._differs(solution, self.answers)])]

    def some(self, most: int, facts: Iterable[Fact] = (), switched: Mapping[Rule, int] | None = None) -> list[State]:
        return list(islice(self.solutions(facts, switched), most))

    def varying(self, solution: State, among: Sequence[Var], slices: float = inf) -> set[Var]:
        """The variables on which some other solution differs from this one. Each question may take `slices`."""
        wandered = set(wandering(self.model, solution, among, self.sat.clock))
        fixed = [var for var in among if var not in wandered]
        chance = Random(0)
        while fixed:
            # Steering far from the known solution settles many variables with each answer.
            self.sat.prefer([self._another_value(solution, var, chance) for var in fixed])
            other = self.sat.solve([self._differs(solution, fixed)], self.model.rules, slices)
            if not other:
                break
            fixed = [var for var in fixed if other[var] == solution[var]]
        return set(among).difference(fixed)

    def _differs(self, solution: State, variables: Sequence[Var]) -> int:
        return -self.sat.cnf.all_of(self.sat.cnf.fact(solution.fact(var)) for var in variables)

    def _another_value(self, solution: State, var: Var, chance: Random) -> int:
        # With every phase flipped, lazy rules are broken everywhere at once; half is enough.
        literal = self.sat.cnf.fact(solution.fact(var))
        return -literal if chance.random() < 0.5 else literal


def _add_up_sums(model: Model, cnf: Cnf, clock: Clock) -> None:
    from deducer.rules.sums.elimination import short_equations  # few solves come to this

    for equation in short_equations(model, clock):
        equation.encode(cnf)
