"""Probing the choices of one position, and weighing each what-if by what it would open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from math import ceil, inf, log2
from typing import NamedTuple

from deducer import budgets
from deducer.basics.bits import bits, is_single, union
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.shorten import shortest, tidied
from deducer.engine.what_if.trial import Chain, Trial
from deducer.engine.what_if.undecided import UndecidedSides, most_states_kept
from deducer.engine.what_if.wording import Argument
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.choices import Choice, Chooser

_ANSWER_WEIGHT, _NOTE_WEIGHT = 0.5, 0.1
"""What a bit is worth in a variable that no choice is about: one of the answer, or a note."""
_STEPS_TO_START = 16
"""To stop and suppose something is as much trouble as this many steps of a chain."""
_SHORTENED = 0.75
"""About what is left of a rough chain once it is shortened."""
_FOR_THE_WHOLE_PUZZLE = 1.5


class Opening(NamedTuple):
    """What a choice offers. If its chains are too long for one what-if, it takes several in a row."""

    argument: Argument
    gain: float
    """The bits of uncertainty that go with its conclusions, and with the named steps that follow from them."""
    longest: int
    is_rough: bool = True

    @property
    def worth(self) -> float:
        steps = self.argument.size * (_SHORTENED if self.is_rough else 1)
        what_ifs = ceil(steps / self.longest)
        weight = weight_of(chain.fact for chain in self.argument.chains)
        return weight * self.gain / (steps + what_ifs * _STEPS_TO_START)


TooLong = dict[tuple[Fact, int], int]
"""The rough steps of each side whose chain could not be brought within a limit. It is kept through a solve."""

Probe = Callable[[Choice, int], list[Opening]]
"""What a choice offers in about so many steps. The chains are rough, and may yet prove too long."""


class Survey:
    """Each supposition has one trial here, however many choices it is a side of."""

    def __init__(
        self,
        toolbox: Toolbox,
        state: State,
        undecided: UndecidedSides | None = None,
        solutions: Sequence[State] = (),
        too_long: TooLong | None = None,
        *,
        is_thorough: bool = True,
    ) -> None:
        """Unless it `is_thorough`, no shorter route is sought for a chain that fits."""
        self.toolbox = toolbox
        self.state = state
        self.solutions = solutions
        self.choices = choices(state)
        chosen = {var for choice in self.choices for var, _ in choice.sides}
        self.weights = {
            var: _weight(var, chosen) for var in state.model.variables if var.supposed and not is_single(state[var])
        }
        self.trials: dict[tuple[Fact, ...], Trial] = {}
        self._is_thorough = is_thorough
        self._states_kept = 0
        self.undecided = undecided or UndecidedSides(toolbox)
        self.undecided.move_to(state)
        self._shortened: dict[tuple[Fact, Fact | None, int], Chain | None] = {}
        self._too_long = {} if too_long is None else too_long

    def refuted(self, choice: Choice, longest: int) -> list[Opening]:
        """The sides that break a rule."""
        live = [side for side in choice.sides if self.may_fail(side) and not self.undecided.leads_nowhere(side)]
        chains = [trial.refutation for trial in self._followed(live, longest) if trial.refutation]
        if choice.gone and len(chains) == len(choice.sides):
            chains.pop()  # there is no solution, and the last side is left for named steps to meet
        chains = [chain for chain in chains if self._may_fit(chain, longest)]
        return [self._weighed(Argument(chains), longest)] if chains else []

    def _may_fit(self, rough: Chain, longest: int) -> bool:
        is_no_better = rough.size >= self._too_long.get((rough.fact, longest), inf)
        return rough.size <= longest * budgets.ROUGH_CHAIN_SLACK and not is_no_better

    def agreed(self, choice: Choice, longest: int) -> list[Opening]:
        """The facts that all the sides lead to."""
        if not choice.gone or len(choice.sides) > budgets.MOST_SIDES_THAT_AGREE:
            return []
        self.toolbox.clock.check()
        if not self._may_agree([self._end(side, longest) for side in choice.sides]):
            return []
        agreements = self._agreements(choice, self._followed(choice.sides, longest))
        fitting = (argument for argument in agreements if 0 < argument.size <= longest * budgets.ROUGH_CHAIN_SLACK)
        best = nsmallest(budgets.AGREEMENTS_WEIGHED, fitting, key=self._steps_a_bit)
        return [self._weighed(argument, longest) for argument in best]

    def may_fail(self, side: Fact) -> bool:
        """One that a solution keeps cannot be refuted, and would take longest to give up on.

        That is all that is asked of a solution. The chain is found by techniques, which never see one.
        """
        return not any(solution.knows(side) for solution in self.solutions)

    def woken(self, side: Fact) -> int:
        """The subjects that a side has changed, as far as it has been followed."""
        trial = self.trials.get((side,))
        return trial.woken if trial else self.undecided.woken(side)

    def at_sight(self, side: Fact) -> float:
        """The bits that go with a side and its pencil marks. The more there are, the further it is likely to lead."""
        after, upkeep = self.state.after([side])
        changed = dict.fromkeys([side.var, *(mark.fact.var for mark in upkeep)])
        return self._bits_gone(after, [var for var in changed if var in self.weights])

    def gain(self, end: State) -> float:
        """The bits of uncertainty that have gone by then. Those of the choices count most."""
        return self._bits_gone(end, self.weights)

    def _bits_gone(self, end: State, variables: Iterable[Var]) -> float:
        before, after = self.state.domains, end.domains
        return sum(
            self.weights[var] * log2(before[var].bit_count() / (after[var].bit_count() or 1))
            for var in variables
            if before[var] != after[var]
        )

    def _followed(self, sides: Sequence[Fact], longest: int) -> list[Trial]:
        """To the end, unless only a short chain will do: one that is left midway must be started again next time."""
        if self._states_kept > most_states_kept(self.state.model):
            self.trials, self._states_kept = {}, 0
        waves = longest if longest < budgets.LONGEST_HUMAN_CHAIN else budgets.LONGEST_CHAIN
        trials = list(map(self.trial, sides))
        for trial in trials:
            counted = len(trial.steps) if trial.waves else 0
            trial.run(waves - trial.waves)
            self._states_kept += len(trial.steps) - counted
            self.undecided.keep(trial)
        return trials

    def _end(self, side: Fact, longest: int) -> State:
        undecided = self.undecided.carried_on(side)
        if undecided:
            return undecided.end
        [trial] = self._followed([side], longest)
        return trial.state

    def _may_agree(self, ends: Sequence[State]) -> bool:
        before, first = self.state.domains, ends[0].domains
        changed = (var for var, weight in self.weights.items() if first[var] != before[var] and weight > _NOTE_WEIGHT)
        return any(union(end[var] for end in ends) != before[var] for var in changed)

    def at_its_shortest(self, rough: Opening) -> Opening | None:
        """With its chains made as short as they can be, and without those that are then still too long."""
        longest, choice = rough.longest, rough.argument.choice
        if choice:
            chains = list(filter(None, (self._shortest(chain, longest) for chain in rough.argument.chains)))
            argument = Argument(chains, choice)
            has_every_side = len(chains) == len(rough.argument.chains)
            if not has_every_side or not 0 < argument.size <= longest:
                return None
        else:
            may_be_one = rough.argument.size <= longest * budgets.ROUGH_CHAIN_SLACK
            argument = Argument(self._fitting(rough.argument.chains, longest, thorough=may_be_one))
            argument = self._as_one_case(argument, longest) or argument
            if not argument.size:
                return None
        return self._weighed(argument, longest)._replace(is_rough=False)

    def first_what_if(self, opening: Opening) -> Argument:
        """As many of its chains as fit in one, in their own order."""
        argument, steps_left = opening.argument, opening.longest
        if argument.choice:
            return argument
        fitting = []
        for chain in sorted(argument.chains, key=lambda chain: -chain.size):
            if chain.size <= steps_left:
                shorter = min(self._shortest(chain, opening.longest) or chain, chain, key=lambda each: each.size)
                fitting.append(shorter)
                steps_left -= shorter.size
        return Argument(sorted(fitting, key=lambda chain: chain.fact))

    def _fitting(self, refutations: Iterable[Chain], longest: int, *, thorough: bool = True) -> list[Chain]:
        """Unless `thorough`, a chain that fits is only tidied, since rerouting is the costly part."""
        fitting = []
        for rough in refutations:
            reroute = thorough or rough.size > longest
            chain = self._shortest(rough, longest) if reroute else tidied(self.toolbox, rough)
            if chain and chain.size <= longest:
                fitting.append(chain)
            elif rough.size > longest:
                self._too_long[rough.fact, longest] = rough.size
        return fitting

    def _as_one_case(self, split: Argument, longest: int) -> Argument | None:
        """Values that fail for one reason are supposed together, as in "the sum is 13 or more", and it is said once."""
        variables = {chain.fact.var for chain in split.chains}
        if len(split.chains) < 2 or len(variables) > 1:
            return None
        either = Fact(variables.pop(), union(chain.fact.values for chain in split.chains))
        trial = self.trial(either)
        trial.run()
        if not trial.refutation or not self._may_fit(trial.refutation, longest):
            return None
        joint = Argument(self._fitting([trial.refutation], longest))
        return joint if 0 < joint.size < split.size else None

    def trial(self, *facts: Fact) -> Trial:
        if facts not in self.trials:
            self.trials[facts] = Trial(self.toolbox, self.state, *facts)
        return self.trials[facts]

    def _shortest(self, chain: Chain, longest: int) -> Chain | None:
        key = chain.fact, chain.goal, longest
        if key not in self._shortened:
            will_do = not self._is_thorough and chain.size <= longest
            self._shortened[key] = tidied(self.toolbox, chain) if will_do else shortest(self.toolbox, chain, longest)
        return self._shortened[key]

    def _weighed(self, argument: Argument, longest: int) -> Opening:
        trial = self.trial(*argument.conclusions)
        trial.run()
        gain = sum(self.weights.values()) if trial.refutation else self.gain(trial.state)
        return Opening(argument, gain, longest)

    def _steps_a_bit(self, argument: Argument) -> float:
        var, values = argument.conclusions[0]
        candidates = self.state[var]
        bits_gained = log2(candidates.bit_count() / (candidates & values).bit_count())
        return argument.size / self.weights[var] / bits_gained

    def _agreements(self, choice: Choice, sides: Sequence[Trial]) -> Iterator[Argument]:
        if any(side.refutation for side in sides):
            return
        briefest = min(sides, key=lambda side: len(side.steps))
        for var in dict.fromkeys(var for step in briefest.steps for var in step.touched()):
            values = union(side.state[var] for side in sides)
            if self.weights.get(var, 0) > _NOTE_WEIGHT and values != self.state[var]:
                fact = var.within(values) if is_single(values) else var.without(self.state[var] & ~values)
                yield Argument([side.chain_to(fact) for side in sides], choice)


def weight_of(sides: Iterable[Fact]) -> float:
    """A person splits on what the whole puzzle turns on, such as a total or the false clue, before a far cell."""
    return _FOR_THE_WHOLE_PUZZLE if all(not side.var.cells for side in sides) else 1


def _weight(var: Var, chosen: set[Var]) -> float:
    if var in chosen:
        return 1.0
    return _ANSWER_WEIGHT if var.answer else _NOTE_WEIGHT


def choices(state: State) -> list[Choice]:
    """Those that are worth supposing. One that lacks a side has nothing `gone`, and shows no agreement."""
    model = state.model
    worth_supposing: dict[Var, Values] = {}
    found = []
    for var in model.variables:
        candidates = state[var]
        if not var.supposed or is_single(candidates):
            continue
        judge = model.worth_supposing.get(var)
        values = candidates & judge(state, var) if judge else candidates
        if values:
            worth_supposing[var] = values
            gone = (state.fact(var),) if values == candidates else ()
            found.append(Choice(tuple(map(var.is_, bits(values))), gone))
    for rule in model.view(_choosers):
        for choice in rule.choices(state):
            if all(worth_supposing.get(side.var, 0) & side.values for side in choice.sides):
                found.append(choice)
    return found


def _choosers(model: Model) -> list[Chooser]:
    return [rule for rule in model.rules if isinstance(rule, Chooser) and rule not in model.conditions]


def doubt(state: State) -> float:
    """How many bits it would take to settle every variable that can be supposed."""
    domains = state.domains
    return sum(log2(domains[var].bit_count() or 1) for var in state.model.variables if var.supposed)
