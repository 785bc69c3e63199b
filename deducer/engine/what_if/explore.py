"""Which what-if to make: the one that opens most for its length, of those that are met within a budget.

Budgets are in the toolbox's units of work, so the same puzzle gets the same trace on any machine.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import sqrt
from operator import attrgetter

from attrs import define

from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.nesting import Nesting
from deducer.engine.what_if.shorten import retold, tidied
from deducer.engine.what_if.stalls import Stalls
from deducer.engine.what_if.survey import Opening, Probe, Survey
from deducer.engine.what_if.trial import Trial, differing
from deducer.engine.what_if.wording import LONGEST_CHAIN, LONGEST_HUMAN_CHAIN, NESTED, SURCHARGES, WHAT_IF, Argument
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.choices import Choice
from deducer.reasoning.steps import Move

__all__ = ["LONGEST_CHAIN", "LONGEST_HUMAN_CHAIN", "NESTED", "WHAT_IF", "WhatIfs"]

_SHORT_CHAIN = 5
_SHORT_TRIES = 12
"""A few short what-ifs read better than one long one, as long as each gains a bit. After that the solve is a grind."""

_WORK_TO_CHOOSE = 3_000
"""How long to look for a better what-if than one that gains a bit a step. For a poorer one, up to thrice this."""
_WORK_A_SOLVE = 5_000_000
_SHARE = 10
"""One what-if may spend this part of what is left. After that, or after any search, only a plain one is sought."""
_SHARE_IF_SMALL, _SMALL_BOARD = 2, 36
"""On a small board a few deep what-ifs finish the solve, so each is worth more of the budget."""
_CHANGES_IF_UNTRIED = 40


@define
class _Lead:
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
        allowed = (most for most, more in SURCHARGES.items() if options.allows("what-if", WHAT_IF + more))
        self.longest = min(max(allowed, default=0), LONGEST_CHAIN if options.max_chain is None else options.max_chain)
        self._work = _WORK_A_SOLVE
        self._share = _SHARE_IF_SMALL if len(toolbox.model.board.cells) <= _SMALL_BOARD else _SHARE
        self._band = LONGEST_HUMAN_CHAIN
        """The solve is rated by the longest chain that it has needed, so others as long cost it nothing."""
        self._short_tries = _SHORT_TRIES
        self._leads: dict[tuple[Fact, ...], _Lead] = {}
        self._stalls = Stalls(toolbox)
        self._survey: Survey | None = None
        self._times_nested: Counter[Fact] = Counter()

    def plain(self, state: State, solutions: Sequence[State] = ()) -> Move | None:
        """Take longer chains only if there is nothing else. What some `solutions` keep is not tried."""
        if not self.longest:
            return None
        self._age_leads(state)
        self._survey = survey = Survey(self.toolbox, state, self._stalls, solutions)
        ranked, enough = self._ranked(survey.choices), self._enough()
        if self._short_tries and self.longest > _SHORT_CHAIN:
            best = self._best(survey, survey.refuted, ranked, _SHORT_CHAIN)
            self._short_tries = self._short_tries - 1 if best and best.gain >= 1 else 0
            if best and best.gain >= 1:
                return self._told(best.argument)
        for band in (band for band in SURCHARGES if band >= self._band):
            # Sides that agree seldom open as much as one that fails, and they cost more to find.
            for probe in (survey.refuted, survey.agreed):
                if best := self._best(survey, probe, ranked, min(band, self.longest)):
                    self._band = band
                    return self._told(best.argument)
                if self.toolbox.work >= enough:
                    return None
        return None

    def nested(self, solution: State) -> Move | None:
        """Carry on, with short what-ifs inside them, the suppositions that `plain` just left undecided."""
        toolbox, survey = self.toolbox, self._survey
        if not survey or not toolbox.options.allows("nested-what-if", NESTED):
            return None
        nesting = Nesting(toolbox, self._enough())
        sides = dict.fromkeys(side for choice in survey.choices for side in choice.sides if not solution.knows(side))
        # What leads furthest is soonest refuted, and a refutation is worth most where few candidates are left.
        gains = {
            side: survey.gain(stall.end) / survey.state[side.var].bit_count()
            for side in sides
            if (stall := self._stalls.of(side))
        }
        for side in sorted(gains, key=lambda side: (self._times_nested[side], -gains[side])):
            if nesting.is_spent:
                break
            self._times_nested[side] += 1
            chain = nesting.refutation(Trial(toolbox, survey.state, side), self.longest)
            if chain and chain.size <= self.longest and (chain := tidied(toolbox, chain)):
                move = self._told(Argument([chain]))
                if toolbox.options.allows(move.technique, move.difficulty):
                    return move
        self._work = 0
        return None

    def _enough(self) -> int:
        return self.toolbox.work + (self._work - self.toolbox.work) // self._share

    def _best(self, survey: Survey, probe: Probe, ranked: Iterable[Choice], longest: int) -> Opening | None:
        """Probe until the budget ends, and only then put the best in order."""
        start, found = self.toolbox.work, list[Opening]()
        worth = 0.0
        for choice in ranked:
            found += (openings := probe(choice, longest))
            woken = list(map(survey.woken, choice.sides))
            lead = self._leads[choice.sides] = _Lead(woken, max((opening.worth for opening in openings), default=0))
            worth = max(worth, lead.worth)
            if worth and (self.toolbox.work - start) * sqrt(max(worth, 0.1)) > _WORK_TO_CHOOSE:
                if best := _first_to_fit(survey, found, longest):
                    return best
                found, worth = [], 0
        return _first_to_fit(survey, found, longest)

    def _told(self, argument: Argument) -> Move:
        return argument._replace(chains=[retold(self.toolbox, chain) for chain in argument.chains]).move()

    def _age_leads(self, state: State) -> None:
        if self._survey:
            woken = self.toolbox.woken_by(differing(self._survey.state, state))
            for lead in self._leads.values():
                lead.changes += sum((own & woken).bit_count() for own in lead.woken)

    def _ranked(self, some: list[Choice]) -> list[Choice]:
        """First the one that was worth most last time. Then those with few sides, around which most has changed."""
        leads = self._leads

        def promise(choice: Choice) -> float:
            lead, sides = leads.get(choice.sides), len(choice.sides)
            return (lead.changes / sides if lead else _CHANGES_IF_UNTRIED) / sides**2

        worth = {choice: lead.worth for choice in some if (lead := leads.get(choice.sides)) and lead.worth}
        passed_over = nlargest(1, worth, key=worth.__getitem__)
        return list(dict.fromkeys([*passed_over, *sorted(some, key=promise, reverse=True)]))


def _first_to_fit(survey: Survey, found: Iterable[Opening], longest: int) -> Opening | None:
    best_first = sorted(found, key=attrgetter("worth"), reverse=True)
    return next(filter(None, (survey.tidied(opening.argument, longest) for opening in best_first)), None)
