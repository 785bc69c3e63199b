"""Which what-if to make: the one that opens most for its length, of those that are met within a budget.

A *choice* is the candidates of a variable, or what a rule offers, such as the two places for a digit in a house. Each
of its *sides* can be supposed. Choices with few sides, each of which does much at sight, are probed first. A choice is
weighed by all its sides that fail, even if they take several what-ifs: to settle a total may crack the puzzle, though
to rule out one of its values does nothing. Only the best is then shortened and put into words.

A pass is made only if the last found nothing:

1. For each band of length in turn, sides that break a rule, and then sides that agree.
2. What-ifs with what-ifs inside.

Every side has been tried before the first search step. After it, what-ifs are sought only for a while. The limits are
in `deducer/budgets.py`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf, prod, sqrt
from operator import attrgetter

from attrs import define

from deducer import budgets
from deducer.engine.prices import NESTED, SURCHARGES, WHAT_IF
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.nesting import Nesting
from deducer.engine.what_if.shorten import tidied, worded
from deducer.engine.what_if.survey import Opening, Probe, Survey, TooLong, doubt, weight_of
from deducer.engine.what_if.trial import Trial, differing
from deducer.engine.what_if.undecided import UndecidedSides
from deducer.engine.what_if.wording import Argument
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.choices import Choice
from deducer.reasoning.steps import Move

_CHANGES_IF_UNTRIED = 40
"""A choice that was never probed ranks as if this much had changed around each side."""
_AGAINST_MANY_SIDES = 1.5
"""Each further side is one more to refute, and one more trial to pay for."""


@define
class _LastProbe:
    """What came of a choice when it was last probed."""

    woken: list[int]
    """The subjects that each side changed."""
    worth: float
    doubt: float
    """The bits that the solve had yet to settle."""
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
        self._work_until_search = inf
        self._doubt = 0.0
        self._band = budgets.LONGEST_HUMAN_CHAIN
        """The solve is rated by the longest chain that it has needed, so others as long cost it nothing."""
        self._too_long: TooLong = {}
        self._at_sight: dict[Fact, float] = {}
        """It changes little until something is placed."""
        self._made = 0
        self._unfinished: set[Fact] = set()
        """The refuted sides of the last choice. Its what-if may not have had room for them all."""
        self._last_probes: dict[tuple[Fact, ...], _LastProbe] = {}
        self._undecided = UndecidedSides(toolbox)
        self._survey: Survey | None = None
        self._times_nested: Counter[Fact] = Counter()

    def hurry(self) -> None:
        """After a search step: seek only plain what-ifs, and only for a while."""
        self._work_allowed = 0
        self._work_until_search = self.toolbox.work + budgets.WORK_BETWEEN_SEARCHES

    @property
    def _is_due_to_search(self) -> bool:
        return self.toolbox.work >= self._work_until_search

    def plain(self, state: State, solutions: Sequence[State] = ()) -> Move | None:
        """Take longer chains only if there is nothing else. What some `solutions` keep is not tried."""
        if not self.longest or self._is_due_to_search:
            return None
        self._count_changes(state)
        self._doubt = doubt(state)
        is_thorough = self._made < budgets.LONG_GRIND
        survey = Survey(self.toolbox, state, self._undecided, solutions, self._too_long, is_thorough=is_thorough)
        self._survey = survey
        ranked = self._ranked(survey)
        work_limit = self._work_limit()
        for band in SURCHARGES:
            if band < self._band:
                continue
            # Sides that agree seldom open as much as one that fails, and they cost more to find.
            for probe in (survey.refuted, survey.agreed):
                best = self._best(survey, probe, ranked, min(band, self.longest))
                if best:
                    self._band = band
                    self._made += 1
                    self._unfinished = {chain.fact for chain in best.argument.chains}
                    return worded(self.toolbox, survey.first_what_if(best))
                if self.toolbox.work >= work_limit:
                    return None
        return None

    def nested(self, solution: State) -> Move | None:
        """Carry on, with short what-ifs inside them, the suppositions that `plain` just left undecided."""
        toolbox, survey = self.toolbox, self._survey
        nesting = Nesting(toolbox, self._work_limit())
        if not survey or nesting.is_spent or not toolbox.options.allows("nested-what-if", NESTED):
            return None
        for side in self._false_sides(survey, solution):
            if nesting.is_spent:
                break
            self._times_nested[side] += 1
            chain = nesting.refute(Trial(toolbox, survey.state, side), self.longest)
            if not chain or chain.size > self.longest:
                continue
            chain = tidied(toolbox, chain)
            if chain:
                move = worded(toolbox, Argument([chain]))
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
            if self._is_due_to_search:
                break
            openings = probe(choice, longest)
            found += openings
            worth = max((opening.worth for opening in openings), default=0)
            self._last_probes[choice.sides] = _LastProbe(list(map(survey.woken, choice.sides)), worth, self._doubt)
            best_worth = max(best_worth, worth)
            if best_worth and self._has_looked_enough(self.toolbox.work - work_before, best_worth):
                best = _best_to_fit(survey, found)
                if best:
                    return best
                found, best_worth = [], 0
        return _best_to_fit(survey, found)

    def _has_looked_enough(self, work: int, best_worth: float) -> bool:
        """The better the what-if in hand, and the longer the solve has dragged on, the less is spent on beating it."""
        allowed = budgets.WORK_TO_CHOOSE / (1 + self._made / budgets.WHAT_IFS_TO_HALVE_THE_LOOK)
        return work * sqrt(max(best_worth, budgets.POOREST_WORTH)) > allowed

    def _count_changes(self, state: State) -> None:
        if self._survey:
            if state.placed != self._survey.state.placed:
                self._at_sight = {}
            woken = self.toolbox.woken_by(differing(self._survey.state, state))
            for last in self._last_probes.values():
                last.changes += sum((by_side & woken).bit_count() for by_side in last.woken)

    def _ranked(self, survey: Survey) -> list[Choice]:
        """First the one that is half done, and the one that was worth most last time."""
        ranked = sorted(survey.choices, key=lambda choice: -self._promise(survey, choice))
        passed_over = max(ranked, key=self._last_worth, default=None)
        if passed_over and self._last_worth(passed_over):
            ranked.insert(0, passed_over)
        half_done = [choice for choice in ranked if self._unfinished.intersection(choice.sides)]
        return list(dict.fromkeys([*half_done, *ranked]))

    def _last_worth(self, choice: Choice) -> float:
        last = self._last_probes.get(choice.sides)
        return last.worth if last else 0

    def _promise(self, survey: Survey, choice: Choice) -> float:
        """It has few sides, each does much at sight, and much has changed around them since they were probed."""
        for side in choice.sides:
            if side not in self._at_sight:
                self._at_sight[side] = survey.at_sight(side)
        sides = len(choice.sides)
        at_sight: float = prod(1 + self._at_sight[side] for side in choice.sides) ** (1 / sides)
        last = self._last_probes.get(choice.sides)
        changes_a_side = min(last.changes / sides, _CHANGES_IF_UNTRIED) if last else _CHANGES_IF_UNTRIED
        effort: float = sides**_AGAINST_MANY_SIDES
        return at_sight * sqrt(1 + changes_a_side) * self._freshness(last) * weight_of(choice.sides) / effort

    def _freshness(self, last: _LastProbe | None) -> float:
        """In a grind each what-if gains little, so a choice that has just offered nothing will do the same again."""
        if not last or last.worth or self._made < budgets.FEW_WHAT_IFS:
            return 1
        return min(1, (last.doubt - self._doubt) / budgets.BITS_TO_PROBE_AGAIN)


def _best_to_fit(survey: Survey, found: Iterable[Opening]) -> Opening | None:
    """One may lose a chain that proves too long, and so be worth less than the next."""
    best = None
    for rough in sorted(found, key=attrgetter("worth"), reverse=True):
        if best and best.worth >= rough.worth:
            break
        opening = survey.at_its_shortest(rough)
        if opening and (not best or opening.worth > best.worth):
            best = opening
    return best
