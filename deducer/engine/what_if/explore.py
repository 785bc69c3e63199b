"""The shortest what-if: suppose a fact and break a rule, or follow each side of a choice to one conclusion."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell
from deducer.engine.finder import distance
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.budget import LONGEST_HUMAN_CHAIN, Budget
from deducer.engine.what_if.nesting import Nesting
from deducer.engine.what_if.shorten import pruned, replayed, retold, shortened
from deducer.engine.what_if.trial import Trial, differing
from deducer.engine.what_if.wording import LONGEST_CHAIN, NESTED, WHAT_IF, Argument, price
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.steps import Move, size_of

__all__ = ["LONGEST_CHAIN", "LONGEST_HUMAN_CHAIN", "NESTED", "WHAT_IF", "WhatIfs"]

_EXTRA_WAVES = 2
_MOST_FIRST_WAVES = 5
_CHAINS_SHORTENED = 6
_MOST_CASES = 3
_MOST_RESUMABLE = 300
_FEWEST_STEPS_RESUMED = 9
_AGREEMENTS_COMPARED = 3
_MOST_PASSED_OVER = 24


class WhatIfs:
    """The what-ifs of one solve. The search goes on to the shortest chain, unless the budget ends first."""

    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        options = toolbox.options
        limit = LONGEST_CHAIN if options.max_chain is None else int(min(options.max_chain, LONGEST_CHAIN))
        self.longest = sum(options.allows("what-if", price(size, WHAT_IF)) for size in range(1, limit + 1))
        self._budget = Budget()
        self._passed_over: list[Argument] = []
        """The shortest that the last search found, which still hold and cost little to play again."""
        self._tried: dict[Fact, tuple[int, int]] = {}
        """For each supposition, the subjects that its last trial changed, and how often those have changed since."""
        self._resumable: dict[Fact, Trial] = {}
        self._last_state = toolbox.model.start
        self._stalled: list[Trial] = []
        self._times_nested: Counter[Fact] = Counter()

    def plain(self, state: State, near: Cell | None) -> Move | None:
        self._stalled = []
        if not self.longest:
            return None
        start = self.toolbox.work
        found = {again.conclusion: again for old in self._passed_over if (again := self._again(old, state))}
        trials = self._explore(state, self._most_promising(state, near), found)
        self._note(trials)
        # Of two as short, the one that leaves its variable fewer candidates is likelier to lead somewhere.
        arguments = sorted(found.values(), key=lambda it: (it.size, _left_by(it.conclusion, state), len(it.chains)))
        self._passed_over = arguments[:_MOST_PASSED_OVER]
        move = next(filter(None, map(self._told, arguments)), None)
        self._budget.spent += self.toolbox.work - start
        if move and (size := _size(move)) <= self.longest:
            self._budget.record = max(self._budget.record, size)
            return move
        self._stalled = [trial for trial in trials if not trial.refutation]
        return None

    def nested(self, state: State) -> Move | None:
        """Carry on, with short what-ifs inside them, the suppositions that `plain` just left undecided."""
        if not self.toolbox.options.allows("nested-what-if", NESTED):
            return None
        start = self.toolbox.work
        move = self._nested(Nesting(self.toolbox, _suppositions, start + self._budget.for_nested()))
        self._budget.spent += self.toolbox.work - start
        self._budget.in_vain = self._budget.in_vain or not move
        return move

    def _work_for(self, shortest: int) -> int:
        return self._budget.for_plain(shortest if shortest <= self.longest else None)

    def _note(self, trials: Sequence[Trial]) -> None:
        self._tried.update((trial.fact, (trial.woken, 0)) for trial in trials)
        # A resumed trial may miss the shortest way, so none is kept while there is patience to start afresh.
        if self._budget.patience_used > 1:
            long = [trial for trial in trials if trial.stalled and len(trial.steps) >= _FEWEST_STEPS_RESUMED]
            self._resumable = {trial.fact: trial for trial in [*self._resumable.values(), *long][-_MOST_RESUMABLE:]}

    def _again(self, argument: Argument, state: State) -> Argument | None:
        """The argument from a later position, if it is still news there."""
        var = argument.chains[0].fact.var
        if state.knows(argument.conclusion) or state[var].bit_count() < 2:
            return None
        chains = [replayed(self.toolbox, chain, state) for chain in argument.chains if state.allows(chain.fact)]
        again = Argument(list(filter(None, chains)))
        return again if all(chains) and again.size else None

    def _told(self, argument: Argument) -> Move | None:
        """None if a chain cannot be played by itself, as when a pencil mark came from a step that it dropped."""
        chains = [replayed(self.toolbox, pruned(self.toolbox, chain), chain.start) for chain in argument.chains]
        return Argument([retold(self.toolbox, chain) for chain in chains if chain]).move() if all(chains) else None

    def _most_promising(self, state: State, near: Cell | None) -> list[Fact]:
        """First the suppositions not yet tried, then those around which most has changed since they were."""
        before, self._last_state = self._last_state, state
        woken = self.toolbox.woken_by(differing(before, state))
        facts = _suppositions(state, near)
        self._tried = tried = {
            fact: (last[0], last[1] + (last[0] & woken).bit_count())
            for fact in facts
            if (last := self._tried.get(fact))
        }
        return sorted(facts, key=lambda fact: (-tried[fact][1] if fact in tried else -inf, state[fact.var].bit_count()))

    def _explore(self, state: State, facts: Sequence[Fact], found: dict[Fact, Argument]) -> list[Trial]:
        """Take each trial some waves on, and then each one wave more. A chain has at least as many steps as waves."""
        start = self.toolbox.work
        trials: list[Trial] = []
        sides: dict[Var, list[Trial]] = defaultdict(list)
        shortest = min((argument.size for argument in found.values()), default=self.longest + 1)
        last_wave, budget = self.longest, self._work_for(shortest)
        # With little patience left, going deep at once meets a chain that will do sooner than going wide.
        first = min(self._budget.record, _MOST_FIRST_WAVES) if self._budget.patience_used > 0.5 else 1
        for wave in range(max(first, 1), self.longest + 1):
            moved: set[Var] = set()
            for number, fact in enumerate(facts):
                depth = min(wave, shortest - 1)
                if not depth or self.toolbox.work - start > budget:
                    return trials
                if is_new := number == len(trials):
                    old = self._resumable.pop(fact, None)
                    trials.append(old.resumed(state) if old else Trial(self.toolbox, state, fact))
                    sides[fact.var].append(trials[-1])
                trial, arguments = trials[number], []
                if is_new or not trial.is_over:
                    trial.run(depth - trial.waves)
                    moved.add(fact.var)
                    if chain := trial.refutation:
                        if sum(other.size < chain.size for other in found.values()) < _CHAINS_SHORTENED:
                            chain = shortened(self.toolbox, chain, min(chain.size, shortest + 1))
                        arguments.append(Argument([chain]))
                if fact.var in moved and trial is sides[fact.var][-1]:
                    arguments += islice(_agreements(state, sides[fact.var]), _AGREEMENTS_COMPARED)
                for argument in arguments:
                    _keep(argument, found)
                    if 0 < argument.size < shortest:
                        shortest, budget = argument.size, self._work_for(argument.size)
            if shortest <= LONGEST_HUMAN_CHAIN:
                last_wave = min(last_wave, wave + _EXTRA_WAVES)
            if wave >= min(last_wave, shortest - 1) or all(trial.is_over for trial in trials):
                break
        return trials

    def _nested(self, nesting: Nesting) -> Move | None:
        for trial in sorted(self._stalled, key=lambda trial: (self._times_nested[trial.fact], -len(trial.steps))):
            if nesting.is_spent:
                break
            self._times_nested[trial.fact] += 1
            if (chain := nesting.refutation(trial, self.longest)) and chain.size <= self.longest:
                move = self._told(Argument([chain]))
                allows = self.toolbox.options.allows
                if move and _size(move) <= self.longest and allows(move.technique, move.difficulty):
                    return move
        return None


def _suppositions(state: State, near: Cell | None = None) -> list[Fact]:
    worth_supposing = state.model.worth_supposing
    variables = [var for var in state.model.variables if var.supposed and state[var].bit_count() > 1]
    facts = [
        var.is_(value)
        for var in variables
        for value in bits(state[var] & worth_supposing[var](state, var) if var in worth_supposing else state[var])
    ]
    return sorted(facts, key=lambda fact: distance([fact], near))


def _size(move: Move) -> int:
    """Its inner steps as they are told, which may be more than were counted as it was found."""
    return sum(size_of(case.steps) for case in move.cases)


def _left_by(fact: Fact, state: State) -> int:
    return (state[fact.var] & fact.values).bit_count()


def _keep(argument: Argument, found: dict[Fact, Argument]) -> None:
    rival = found.get(argument.conclusion)
    if argument.size and not (rival and rival.size < argument.size):
        found[argument.conclusion] = argument


def _agreements(state: State, sides: Sequence[Trial]) -> Iterator[Argument]:
    """If these are all the sides of a choice, the facts that they all lead to, earliest first."""
    if len(sides) != state[sides[0].fact.var].bit_count() or len(sides) > _MOST_CASES:
        return
    if any(side.refutation for side in sides):
        return
    briefest = min(sides, key=lambda side: len(side.steps))
    for var in dict.fromkeys(var for step in briefest.steps for var in step.touched()):
        values = union(side.state[var] for side in sides)
        if var.supposed and values != state[var]:
            fact = var.within(values) if values.bit_count() == 1 else var.without(state[var] & ~values)
            yield Argument([side.chain_to(fact) for side in sides])
