"""Probing the choices of one position, and weighing each what-if by what it would open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import accumulate
from math import log2
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, union
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.shorten import shortened, tidied
from deducer.engine.what_if.stalls import Stalls, most_states_kept
from deducer.engine.what_if.trial import Chain, Trial
from deducer.engine.what_if.wording import LONGEST_CHAIN, LONGEST_HUMAN_CHAIN, Argument
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.choices import Choice, Chooser

_MOST_SIDES_THAT_AGREE = 3
_AGREEMENTS_WEIGHED = 2
_ANSWER_WEIGHT, _NOTE_WEIGHT = 0.5, 0.1
"""What a bit is worth in a variable that no choice is about: one of the answer, or a note."""
_STEPS_TO_START = 4
"""To stop and suppose something is as much trouble as this many steps of a chain."""
_SLACK = 2
"""A chain as a probe finds it may be this many times as long as it need be."""


class Opening(NamedTuple):
    argument: Argument
    gain: float
    """The bits of uncertainty that go with its conclusions, and with the named steps that follow from them."""

    @property
    def worth(self) -> float:
        return self.gain / (self.argument.size + _STEPS_TO_START)


Probe = Callable[[Choice, int], list[Opening]]
"""What a choice offers in about so many steps. The chains are rough, and may yet prove too long."""


class Survey:
    """Each supposition has one trial here, however many choices it is a side of."""

    def __init__(
        self, toolbox: Toolbox, state: State, stalls: Stalls | None = None, solutions: Sequence[State] = ()
    ) -> None:
        self.toolbox = toolbox
        self.state = state
        self.solutions = solutions
        self.choices = choices(state)
        chosen = {var for choice in self.choices for var, _ in choice.sides}
        self.weights = {
            var: 1.0 if var in chosen else _ANSWER_WEIGHT if var.answer else _NOTE_WEIGHT
            for var in state.model.variables
            if var.supposed and not is_single(state[var])
        }
        self.trials: dict[tuple[Fact, ...], Trial] = {}
        self._states_kept = 0
        self.stalls = stalls or Stalls(toolbox)
        self.stalls.move_to(state)
        self._tidied: dict[tuple[Fact, Fact | None], Chain | None] = {}

    def refuted(self, choice: Choice, longest: int) -> list[Opening]:
        """The sides that break a rule."""
        live = [side for side in choice.sides if self.may_fail(side) and not self.stalls.covers(side)]
        chains = [trial.refutation for trial in self._followed(live, longest) if trial.refutation]
        # In a puzzle with no solution every side may fail. The last one is left for named steps to meet.
        split = _split(chains[: len(choice.sides) - bool(choice.gone)], longest * _SLACK)
        return [self._weighed(split)] if split else []

    def agreed(self, choice: Choice, longest: int) -> list[Opening]:
        """The facts that all the sides lead to."""
        if not choice.gone or len(choice.sides) > _MOST_SIDES_THAT_AGREE:
            return []
        self.toolbox.clock.check()
        if not self._may_agree([self._end(side, longest) for side in choice.sides]):
            return []
        agreements = self._agreements(choice, self._followed(choice.sides, longest))
        fitting = (argument for argument in agreements if 0 < argument.size <= longest * _SLACK)
        return list(map(self._weighed, nsmallest(_AGREEMENTS_WEIGHED, fitting, key=self._steps_a_bit)))

    def may_fail(self, side: Fact) -> bool:
        """One that a solution keeps cannot be refuted, and would take longest to give up on."""
        return not any(solution.knows(side) for solution in self.solutions)

    def woken(self, side: Fact) -> int:
        """The subjects that a side has changed, as far as it has been followed."""
        return trial.woken if (trial := self.trials.get((side,))) else self.stalls.woken(side)

    def gain(self, end: State) -> float:
        """The bits of uncertainty that have gone by then. Those of the choices count most."""
        before, after = self.state.domains, end.domains
        return sum(
            weight * log2(before[var].bit_count() / (after[var].bit_count() or 1))
            for var, weight in self.weights.items()
            if before[var] != after[var]
        )

    def _followed(self, sides: Sequence[Fact], longest: int) -> list[Trial]:
        """To the end, unless only a short chain will do: one that is left midway must be started again next time."""
        if self._states_kept > most_states_kept(self.state.model):
            self.trials, self._states_kept = {}, 0
        trials = list(map(self.trial, sides))
        for trial in trials:
            counted = len(trial.steps) if trial.waves else 0
            trial.run((longest if longest < LONGEST_HUMAN_CHAIN else LONGEST_CHAIN) - trial.waves)
            self._states_kept += len(trial.steps) - counted
            self.stalls.keep(trial)
        return trials

    def _end(self, side: Fact, longest: int) -> State:
        return stall.end if (stall := self.stalls.of(side)) else self._followed([side], longest)[0].state

    def _may_agree(self, ends: Sequence[State]) -> bool:
        before, first = self.state.domains, ends[0].domains
        changed = (var for var, weight in self.weights.items() if first[var] != before[var] and weight > _NOTE_WEIGHT)
        return any(union(end[var] for end in ends) != before[var] for var in changed)

    def tidied(self, argument: Argument, longest: int) -> Opening | None:
        """With its chains made as short as they can be, if it then has at most `longest` steps."""
        chains = [self._tidy(chain) for chain in argument.chains]
        if not argument.choice:
            tidy = _split(filter(None, chains), longest)
        else:
            tidy = Argument(list(filter(None, chains)), argument.choice) if all(chains) else None
        return self._weighed(tidy) if tidy and 0 < tidy.size <= longest else None

    def trial(self, *facts: Fact) -> Trial:
        if facts not in self.trials:
            self.trials[facts] = Trial(self.toolbox, self.state, *facts)
        return self.trials[facts]

    def _tidy(self, chain: Chain) -> Chain | None:
        if (key := (chain.fact, chain.goal)) not in self._tidied:
            self._tidied[key] = tidied(self.toolbox, chain if chain.goal else shortened(self.toolbox, chain))
        return self._tidied[key]

    def _weighed(self, argument: Argument) -> Opening:
        trial = self.trial(*argument.conclusions)
        trial.run()
        return Opening(argument, sum(self.weights.values()) if trial.refutation else self.gain(trial.state))

    def _steps_a_bit(self, argument: Argument) -> float:
        var, values = argument.conclusions[0]
        return (
            argument.size
            / self.weights[var]
            / log2(self.state[var].bit_count() / (self.state[var] & values).bit_count())
        )

    def _agreements(self, choice: Choice, sides: Sequence[Trial]) -> Iterator[Argument]:
        if any(side.refutation for side in sides):
            return
        briefest = min(sides, key=lambda side: len(side.steps))
        for var in dict.fromkeys(var for step in briefest.steps for var in step.touched()):
            values = union(side.state[var] for side in sides)
            if self.weights.get(var, 0) > _NOTE_WEIGHT and values != self.state[var]:
                fact = var.within(values) if is_single(values) else var.without(self.state[var] & ~values)
                yield Argument([side.chain_to(fact) for side in sides], choice)


def choices(state: State) -> list[Choice]:
    """Those that are worth supposing. One that lacks a side has nothing `gone`, and shows no agreement."""
    model, worth, found = state.model, {}, []
    for var in model.variables:
        if var.supposed and not is_single(left := state[var]):
            judge = model.worth_supposing.get(var)
            if values := left & judge(state, var) if judge else left:
                worth[var] = values
                found.append(Choice(tuple(map(var.is_, bits(values))), (state.fact(var),) * (values == left)))
    for rule in model.view(_choosers):
        found += [it for it in rule.choices(state) if all(worth.get(var, 0) & value for var, value in it.sides)]
    return found


def _choosers(model: Model) -> list[Chooser]:
    return [rule for rule in model.rules if isinstance(rule, Chooser) and rule not in model.conditions]


def doubt(state: State) -> float:
    """How many bits it would take to settle every variable that can be supposed."""
    domains = state.domains
    return sum(log2(domains[var].bit_count() or 1) for var in state.model.variables if var.supposed)


def _split(chains: Iterable[Chain], longest: float) -> Argument | None:
    """As many of some refutations as have at most `longest` steps between them, in their own order."""
    chains = sorted(chains, key=lambda chain: chain.size)
    fitting = [
        chain for chain, total in zip(chains, accumulate(c.size for c in chains), strict=True) if total <= longest
    ]
    return Argument(sorted(fitting, key=lambda chain: chain.fact)) if fitting else None
