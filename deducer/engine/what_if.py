"""The shortest what-if: suppose a fact and break a rule, or follow each side of a choice to one conclusion."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from deducer.bits import union
from deducer.board import Cell
from deducer.deduction import Deduction
from deducer.engine.finder import distance
from deducer.engine.toolbox import Toolbox
from deducer.engine.trial import Chain, FrugalTrial, Trial
from deducer.state import State
from deducer.steps import Move
from deducer.variables import Fact, Var
from deducer.words import capital, count, listed

WHAT_IF, NESTED = 8.0, 9.0
LONGEST_CHAIN = 60
LONGEST_HUMAN_CHAIN = 12

# Budgets are in the toolbox's units of work, so the same puzzle gets the same trace on any machine.
_WORK_A_WHAT_IF = 3_000_000
_WORK_A_NESTED_WHAT_IF = 3_000_000
_WORK_FOR_NESTING = 9_000_000
_EXTRA_WAVES = 2
_CHAINS_SHORTENED = 6
_INNER_WAVES = 4
_MOST_CASES = 3


class WhatIfs:
    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        limit = toolbox.options.max_chain
        self.longest = LONGEST_CHAIN if limit is None else min(limit, LONGEST_CHAIN)
        self._nesting_left = _WORK_FOR_NESTING
        self._stalled: list[Trial] = []

    def plain(self, state: State, near: Cell | None) -> Move | None:
        self._stalled = []
        if not self.longest or not self.toolbox.options.allows("what-if", WHAT_IF):
            return None
        trials = [Trial(self.toolbox, state, fact) for fact in _suppositions(state, near)]
        self._advance(trials)
        self._stalled = [trial for trial in trials if not trial.refutation]
        refutations = sorted((trial.refutation for trial in trials if trial.refutation), key=lambda chain: chain.cost)
        offers = [[self._shortened(chain)] for chain in refutations[:_CHAINS_SHORTENED]]
        offers.sort(key=lambda chains: chains[0].cost)
        best = _refuted(offers[0][0]) if offers else None
        shortest = offers[0][0].size if offers else self.longest + 1
        for chains, conclusion in _agreements(state, self._stalled) if shortest > 2 else ():
            if 0 < (size := sum(chain.size for chain in chains)) < shortest:
                best, shortest = _agreed(chains, conclusion), size
        return best if best and shortest <= self.longest and self._allows(best) else None

    def nested(self, state: State) -> Move | None:
        """Carry on, with short what-ifs inside them, the suppositions that `plain` just left undecided."""
        if not self.toolbox.options.allows("nested-what-if", NESTED):
            return None
        start = self.toolbox.work
        limit = start + min(_WORK_A_NESTED_WHAT_IF, self._nesting_left)
        try:
            for trial in sorted(self._stalled, key=lambda trial: -len(trial.steps)):
                trial.run()
                while not trial.refutation and self.toolbox.work < limit and self._nest(trial, limit):
                    trial.run()
                if trial.refutation and trial.refutation.size <= self.longest:
                    move = _refuted(trial.refutation)
                    if self._allows(move):
                        return move
                if self.toolbox.work >= limit:
                    break
            return None
        finally:
            self._nesting_left -= self.toolbox.work - start

    def _advance(self, trials: Sequence[Trial]) -> None:
        """Take all the trials on a wave at a time. A chain has at least as many steps as it took waves."""
        limit = self.toolbox.work + _WORK_A_WHAT_IF
        sizes = [trial.refutation.size for trial in trials if trial.refutation]
        shortest, last_wave = min(sizes, default=self.longest + 1), self.longest
        for wave in range(1, self.longest + 1):
            for trial in trials:
                if shortest <= wave or wave > last_wave or self.toolbox.work > limit:
                    return
                if not trial.is_over:
                    trial.wave()
                    if trial.refutation:
                        shortest = min(shortest, trial.refutation.size)
                        if shortest <= LONGEST_HUMAN_CHAIN:
                            last_wave = min(last_wave, wave + _EXTRA_WAVES)

    def _shortened(self, chain: Chain) -> Chain:
        if chain.size <= 2:
            return chain
        other = FrugalTrial(self.toolbox, chain.supposition.before, chain.fact).refute(chain.size)
        return other if other and other.cost < chain.cost else chain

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
                outer.make(_refuted(chain))
        return bool(chains)

    def _allows(self, move: Move) -> bool:
        return self.toolbox.options.allows(move.technique, move.difficulty)


def _suppositions(state: State, near: Cell | None) -> list[Fact]:
    variables = [var for var in state.model.variables if var.supposed and state[var].bit_count() > 1]
    facts = [var.is_(value) for var in variables for value in state.candidates(var)]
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


def _refuted(chain: Chain) -> Move:
    fact, ending = chain.fact, chain.steps[-1]

    def text() -> str:
        rules = ending.rules
        fault = f"{listed(rules)} cannot hold" if 0 < len(rules) < 3 else ending.text[:1].lower() + ending.text[1:-1]
        when = f"after {count(len(chain.steps) - 1, 'step')}, " if len(chain.steps) > 1 else ""
        return f"Suppose that {fact}. Then {when}{fault}. So {fact.opposite}."

    return _move([chain], fact.opposite, [], text)


def _agreed(chains: Sequence[Chain], conclusion: Fact) -> Move:
    choice = chains[0].fact.var.within(union(chain.fact.values for chain in chains))

    def text() -> str:
        ways = "Either way" if len(chains) == 2 else "In every case"
        return f"{capital(listed((chain.fact for chain in chains), 'or'))}. {ways} it follows that {conclusion}."

    return _move(chains, conclusion, [choice], text)


def _move(chains: Sequence[Chain], conclusion: Fact, facts: list[Fact], text: Callable[[], str]) -> Move:
    cases = tuple(chain.case() for chain in chains)
    steps = [step for case in cases for step in case.steps]
    deduction = Deduction(
        [conclusion],
        rules=list(dict.fromkeys(rule for step in steps for rule in step.rules)),
        facts=[*facts, *(fact for chain in chains for fact in chain.facts)],
        text=text,
        look=chains[0].fact.var.cells,
    )
    length = math.log2(max(sum(chain.size for chain in chains), 2) / 2) / math.log2(LONGEST_CHAIN / 2)
    if any(step.cases for step in steps):
        return Move("nested-what-if", "Nested what-if", round(NESTED + 0.9 * length, 1), deduction, "what-if", cases)
    return Move("what-if", "What-if", round(WHAT_IF + 0.9 * length, 1), deduction, "what-if", cases)
