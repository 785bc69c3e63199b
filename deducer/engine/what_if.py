"""The shortest what-if: suppose a fact and break a rule, or follow each side of a choice to one conclusion."""

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from deducer.bits import bits, union
from deducer.board import Cell
from deducer.engine.finder import distance
from deducer.engine.toolbox import Toolbox
from deducer.engine.trial import Chain, FrugalTrial, Trial
from deducer.engine.what_if_steps import LONGEST_CHAIN, NESTED, WHAT_IF, agreed, refuted
from deducer.state import State
from deducer.steps import Move
from deducer.variables import Fact, Var

__all__ = ["LONGEST_CHAIN", "LONGEST_HUMAN_CHAIN", "NESTED", "WHAT_IF", "WhatIfs"]

LONGEST_SHORT_CHAIN = 5
LONGEST_HUMAN_CHAIN = 12

# Budgets are in the toolbox's units of work, so the same puzzle gets the same trace on any machine. A unit is roughly
# ten microseconds, and a whole solve must leave time for search within the default limit.
_WORK_A_SOLVE = 4_000_000
_WORK_FOR_NESTING = 2_000_000
_PATIENCE = 200_000
_WORK_TO_BEAT_A_SHORT_CHAIN = 50_000
_WORK_TO_BEAT_A_HUMAN_CHAIN = 200_000
_LEAST_WORK = 2_000
_SHARE = 4
"""One what-if may spend this part of what is left of a budget."""
_EXTRA_WAVES = 2
_MOST_FIRST_WAVES = 5
_CHAINS_SHORTENED = 6
_INNER_WAVES = 4
_MOST_CASES = 3


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Trials hold a great many objects and no cycles. Python's search for cycles took a quarter of their time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class WhatIfs:
    """The what-ifs of one solve, which share its budgets.

    The search goes on to the shortest chain, unless its budget ends first. That budget is largest while the best
    chain in hand would be the hardest step so far, and small once it is no longer than one that the solve has needed.
    """

    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        limit = toolbox.options.max_chain
        self.longest = LONGEST_CHAIN if limit is None else min(limit, LONGEST_CHAIN)
        self._spent = self._spent_nesting = 0
        self._record = 0
        """The size of the longest chain offered."""
        self._refuted: dict[Fact, int] = {}
        """The suppositions that were refuted but passed over, with the size of their chains."""
        self._tried: dict[Fact, int] = {}
        """The others, with the work spent by then. They wait their turn until something is placed."""
        self._placed = 0
        self._stalled: list[Trial] = []

    @_collector_paused()
    def plain(self, state: State, near: Cell | None) -> Move | None:
        self._stalled = []
        if not self.longest or not self.toolbox.options.allows("what-if", WHAT_IF):
            return None
        start = self.toolbox.work
        trials, chains = self._explore(state, self._most_promising(state, near))
        self._stalled = [trial for trial in trials if not trial.refutation]
        self._refuted.update((chain.fact, chain.size) for chain in chains)
        for trial in self._stalled:
            self._refuted.pop(trial.fact, None)
            self._tried[trial.fact] = self._spent + 1
        self._spent += self.toolbox.work - start
        # Of two as short, the one that leaves its variable fewer candidates is likelier to lead somewhere.
        chains.sort(key=lambda chain: (chain.size, state[chain.fact.var].bit_count(), chain.cost))
        best, shortest = (refuted(chains[0]), chains[0].size) if chains else (None, self.longest + 1)
        for sides, conclusion in _agreements(state, self._stalled) if shortest > 2 else ():
            if 0 < (size := sum(side.size for side in sides)) < shortest:
                best, shortest = agreed(sides, conclusion), size
        if not (best and shortest <= self.longest and self._allows(best)):
            return None
        self._record, self._stalled = max(self._record, shortest), []
        return best

    @_collector_paused()
    def nested(self, state: State) -> Move | None:
        """Carry on, with short what-ifs inside them, the suppositions that `plain` just left undecided."""
        if not self.toolbox.options.allows("nested-what-if", NESTED):
            return None
        start = self.toolbox.work
        move = self._nested(start + min(self._budget(None), (_WORK_FOR_NESTING - self._spent_nesting) // 2))
        self._spent += self.toolbox.work - start
        self._spent_nesting += self.toolbox.work - start
        return move

    def _budget(self, size: int | None) -> int:
        """The work that one what-if may take in all, with a chain of this size in hand."""
        most = (_WORK_A_SOLVE - self._spent) // _SHARE
        if size is not None and size <= self.longest:
            if size <= self._record and (size <= LONGEST_HUMAN_CHAIN) == (self._record <= LONGEST_HUMAN_CHAIN):
                most = min(most, (_PATIENCE - self._spent) // _SHARE)
            elif size <= max(LONGEST_SHORT_CHAIN, min(self._record, LONGEST_HUMAN_CHAIN)):
                most = min(most, _WORK_TO_BEAT_A_SHORT_CHAIN)
            elif size <= LONGEST_HUMAN_CHAIN:
                most = min(most, _WORK_TO_BEAT_A_HUMAN_CHAIN)
        return max(most, _LEAST_WORK)

    def _most_promising(self, state: State, near: Cell | None) -> list[Fact]:
        if state.placed != self._placed:
            self._placed, self._tried = state.placed, {}
        return sorted(
            _suppositions(state, near),
            key=lambda fact: (
                self._refuted.get(fact, LONGEST_CHAIN) > self._record,
                self._tried.get(fact, 0),
                state[fact.var].bit_count(),
            ),
        )

    def _explore(self, state: State, facts: Sequence[Fact]) -> tuple[list[Trial], list[Chain]]:
        """Take each trial some waves on, and then each one wave more. A chain has at least as many steps as waves."""
        start = self.toolbox.work
        trials: list[Trial] = []
        chains: list[Chain] = []
        shortest, last_wave = self.longest + 1, self.longest
        budget = self._budget(None)
        # With little patience left, going deep at once meets a chain that will do sooner than going wide.
        first = min(self._record, _MOST_FIRST_WAVES) if self._spent > _PATIENCE // 2 else 1
        for wave in range(max(first, 1), self.longest + 1):
            for number, fact in enumerate(facts):
                depth = min(wave, shortest - 1)
                if not depth or self.toolbox.work - start > budget:
                    return trials, chains
                if is_new := number == len(trials):
                    trials.append(Trial(self.toolbox, state, fact))
                trial = trials[number]
                if is_new or not trial.is_over:
                    trial.run(depth - trial.waves)
                    if chain := trial.refutation:
                        if sum(other.size <= chain.size for other in chains) < _CHAINS_SHORTENED:
                            chain = self._shortened(chain, min(chain.size, shortest + 1))
                        chains.append(chain)
                        shortest = min(shortest, chain.size)
                        budget = self._budget(shortest)
                        if shortest <= LONGEST_HUMAN_CHAIN:
                            last_wave = min(last_wave, wave + _EXTRA_WAVES)
            if wave >= min(last_wave, shortest - 1) or all(trial.is_over for trial in trials):
                break
        return trials, chains

    def _shortened(self, chain: Chain, longest: int) -> Chain:
        if chain.size <= 2:
            return chain
        other = FrugalTrial(self.toolbox, chain.supposition.before, chain.fact).refute(longest)
        return other if other and other.cost < chain.cost else chain

    def _nested(self, limit: int) -> Move | None:
        for trial in sorted(self._stalled, key=lambda trial: -len(trial.steps)):
            if self.toolbox.work >= limit:
                break
            trial.run()
            while not trial.refutation and self.toolbox.work < limit and self._nest(trial, limit):
                trial.run()
            if trial.refutation and trial.refutation.size <= self.longest:
                move = refuted(trial.refutation)
                if self._allows(move):
                    return move
        return None

    def _nest(self, outer: Trial, limit: int) -> bool:
        """Make the shortest inner what-ifs that there are. False if there is none."""
        trials = [Trial(self.toolbox, outer.state, fact) for fact in _suppositions(outer.state, None)]
        chains: list[Chain] = []
        for _ in range(_INNER_WAVES):
            for trial in trials:
                if self.toolbox.work < limit:
                    trial.run(1)
            if chains := [trial.refutation for trial in trials if trial.refutation]:
                break
        for chain in sorted(chains, key=lambda chain: chain.cost):
            if not outer.refutation and outer.state.allows(chain.fact):
                outer.make(refuted(chain))
        return bool(chains)

    def _allows(self, move: Move) -> bool:
        return self.toolbox.options.allows(move.technique, move.difficulty)


def _suppositions(state: State, near: Cell | None) -> list[Fact]:
    shortlists = state.model.shortlists
    variables = [var for var in state.model.variables if var.supposed and state[var].bit_count() > 1]
    facts = [
        var.is_(value)
        for var in variables
        for value in bits(state[var] & shortlists[var](state, var) if var in shortlists else state[var])
    ]
    return sorted(facts, key=lambda fact: distance([fact], near))


def _agreements(state: State, trials: Sequence[Trial]) -> Iterator[tuple[list[Chain], Fact]]:
    """For each choice whose sides all lead to one fact, the chains to the first such fact."""
    choices: dict[Var, list[Trial]] = defaultdict(list)
    for trial in trials:
        choices[trial.fact.var].append(trial)
    for choice, sides in choices.items():
        if len(sides) != state[choice].bit_count() or len(sides) > _MOST_CASES:
            continue
        briefest = min(sides, key=lambda side: len(side.steps))
        for var in dict.fromkeys(var for step in briefest.steps for var in step.touched()):
            values = union(side.state[var] for side in sides)
            if var.supposed and values != state[var]:
                fact = var.within(values) if values.bit_count() == 1 else var.without(state[var] & ~values)
                yield [side.chain_to([fact]) for side in sides], fact
                break
