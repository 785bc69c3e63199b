"""Which what-if to make: the one that opens most for its length, of those that are met within a budget.

A *choice* is the candidates of a variable, or what a rule offers, such as the two places for a digit in a house. Each
of its *sides* can be supposed. Choices with few sides, around which most has changed, are probed first. Each what-if
that turns up is weighed, and only the best is then shortened and put into words.

A pass is made only if the last found nothing:

1. Sides that break a rule at once, for the first few what-ifs of a solve.
2. For each band of length in turn, sides that break a rule, and then sides that agree.
3. What-ifs with what-ifs inside.

Every side has been tried before the ladder goes on to a search step. The limits are in `deducer/budgets.py`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from operator import attrgetter

from attrs import define

from deducer import budgets
from deducer.engine.prices import NESTED, SURCHARGES, WHAT_IF
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.nesting import Nesting
from deducer.engine.what_if.shorten import reworded, tidied
from deducer.engine.what_if.survey import Opening, Probe, Survey
from deducer.engine.what_if.trial import Trial, differing
from deducer.engine.what_if.undecided import UndecidedSides
from deducer.engine.what_if.wording import Argument
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.choices import Choice
from deducer.reasoning.steps import Move

_CHANGES_IF_UNTRIED = 40
"""A choice that was never probed ranks as if this much had changed around each side."""


@define
class _LastProbe:
    """What came of a choice when it was last probed."""

    woken: list[int]
    """The subjects that each side changed."""
    worth: float
    changes: int = 0
    """How often those subjects have changed since."""


class WhatIfs:
    """The what-ifs of one solve."""

    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        options = toolbox.options
        bands = [band for band, surcharge in SURCHARGES.items() if options.allows("what-if", WHAT_IF + surcharge)]
        self.longest = min(max(bands, default=0), options.longest_chain)
        is_small = len(toolbox.model.board.cells) <= budgets.SMALL_BOARD
        self._work_allowed = budgets.WORK_A_SOLVE
        self._shares = budgets.SHARES_OF_WORK_IF_SMALL if is_small else budgets.SHARES_OF_WORK
        self._band = budgets.LONGEST_HUMAN_CHAIN
        """The solve is rated by the longest chain that it has needed, so others as long cost it nothing."""
        self._short_ones_left = budgets.SHORT_WHAT_IFS
        self._last_probes: dict[tuple[Fact, ...], _LastProbe] = {}
        self._undecided = UndecidedSides(toolbox)
        self._survey: Survey | None = None
        self._times_nested: Counter[Fact] = Counter()

    def plain(self, state: State, solutions: Sequence[State] = ()) -> Move | None:
        """Take longer chains only if there is nothing else. What some `solutions` keep is not tried."""
        if not self.longest:
            return None
        self._count_changes(state)
        self._survey = survey = Survey(self.toolbox, state, self._undecided, solutions)
        ranked = self._ranked(survey.choices)
        work_limit = self._work_limit()
        if self._short_ones_left and self.longest > budgets.SHORT_CHAIN:
            best = self._best(survey, survey.refuted, ranked, budgets.SHORT_CHAIN)
            if best and best.gain >= 1:
                self._short_ones_left -= 1
                return self._worded(best.argument)
            self._short_ones_left = 0
        for band in SURCHARGES:
            if band < self._band:
                continue
            # Sides that agree seldom open as much as one that fails, and they cost more to find.
            for probe in (survey.refuted, survey.agreed):
                best = self._best(survey, probe, ranked, min(band, self.longest))
                if best:
                    self._band = band
                    return self._worded(best.argument)
                if self.toolbox.work >= work_limit:
                    return None
        return None

    def nested(self, solution: State) -> Move | None:
        """Carry on, with short what-ifs inside them, the suppositions that `plain` just left undecided."""
        toolbox, survey = self.toolbox, self._survey
        if not survey or not toolbox.options.allows("nested-what-if", NESTED):
            return None
        nesting = Nesting(toolbox, self._work_limit())
        for side in self._false_sides(survey, solution):
            if nesting.is_spent:
                break
            self._times_nested[side] += 1
            chain = nesting.refute(Trial(toolbox, survey.state, side), self.longest)
            if not chain or chain.size > self.longest:
                continue
            chain = tidied(toolbox, chain)
            if chain:
                move = self._worded(Argument([chain]))
                if toolbox.options.allows(move.technique, move.difficulty):
                    return move
        self._work_allowed = 0
        return None

    def _false_sides(self, survey: Survey, solution: State) -> list[Fact]:
        """The undecided ones, least tried first, and then the most promising."""
        sides = dict.fromkeys(side for choice in survey.choices for side in choice.sides if not solution.knows(side))
        promise = {}
        for side in sides:
            undecided = self._undecided.carried_on(side)
            if undecided:
                # What leads furthest is soonest refuted, and a refutation is worth most where few candidates are left.
                promise[side] = survey.gain(undecided.end) / survey.state[side.var].bit_count()
        return sorted(promise, key=lambda side: (self._times_nested[side], -promise[side]))

    def _work_limit(self) -> int:
        """What the toolbox's count of work may reach for the next what-if."""
        left = self._work_allowed - self.toolbox.work
        return self.toolbox.work + left // self._shares

    def _best(self, survey: Survey, probe: Probe, ranked: Iterable[Choice], longest: int) -> Opening | None:
        """Probe until the budget ends, and only then put the best in order."""
        work_before = self.toolbox.work
        found: list[Opening] = []
        best_worth = 0.0
        for choice in ranked:
            openings = probe(choice, longest)
            found += openings
            worth = max((opening.worth for opening in openings), default=0)
            self._last_probes[choice.sides] = _LastProbe(list(map(survey.woken, choice.sides)), worth)
            best_worth = max(best_worth, worth)
            if best_worth and _has_looked_enough(self.toolbox.work - work_before, best_worth):
                best = _first_to_fit(survey, found, longest)
                if best:
                    return best
                found, best_worth = [], 0
        return _first_to_fit(survey, found, longest)

    def _worded(self, argument: Argument) -> Move:
        chains = [reworded(self.toolbox, chain) for chain in argument.chains]
        return Argument(chains, argument.choice).move()

    def _count_changes(self, state: State) -> None:
        if self._survey:
            woken = self.toolbox.woken_by(differing(self._survey.state, state))
            for last in self._last_probes.values():
                last.changes += sum((by_side & woken).bit_count() for by_side in last.woken)

    def _ranked(self, choices: list[Choice]) -> list[Choice]:
        """First the one that was worth most last time. Then those with few sides, around which most has changed."""
        ranked = sorted(choices, key=self._promise, reverse=True)
        passed_over = max(choices, key=self._last_worth, default=None)
        if passed_over and self._last_worth(passed_over):
            ranked.insert(0, passed_over)
        return list(dict.fromkeys(ranked))

    def _last_worth(self, choice: Choice) -> float:
        last = self._last_probes.get(choice.sides)
        return last.worth if last else 0

    def _promise(self, choice: Choice) -> float:
        last = self._last_probes.get(choice.sides)
        sides = len(choice.sides)
        changes_a_side = last.changes / sides if last else _CHANGES_IF_UNTRIED
        return changes_a_side / sides**2


def _has_looked_enough(work: int, best_worth: float) -> bool:
    """The better the what-if in hand, the less is spent on beating it."""
    return work * sqrt(max(best_worth, budgets.POOREST_WORTH)) > budgets.WORK_TO_CHOOSE


def _first_to_fit(survey: Survey, found: Iterable[Opening], longest: int) -> Opening | None:
    for rough in sorted(found, key=attrgetter("worth"), reverse=True):
        opening = survey.at_its_shortest(rough.argument, longest)
        if opening:
            return opening
    return None
