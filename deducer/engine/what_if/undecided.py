"""Suppositions that led nowhere before. To carry one on from there costs a fraction of starting it again."""

from functools import cache
from math import inf
from typing import NamedTuple

from deducer import budgets
from deducer.basics.bits import bits
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.trial import Trial, differing
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact


def most_states_kept(model: Model) -> float:
    if len(model.board.cells) <= budgets.LARGE_BOARD:
        return inf
    return budgets.MOST_DOMAINS_KEPT // len(model.variables)


class Undecided(NamedTuple):
    """From `start`, a supposition led to `end`, where no rule was broken and no move was left."""

    start: State
    end: State
    woken: int
    """The subjects that it changed."""
    subjects: int
    """How many there were then. Lemmas add more."""


class UndecidedSides:
    """They are kept through a solve. `move_to` gives the position that the questions are about."""

    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        self._sides: dict[Fact, Undecided] = {}

    def move_to(self, state: State) -> None:
        self.state = state
        self._sides = {side: undecided for side, undecided in self._sides.items() if state.allows(side)}
        self._placed_by_some: set[Fact] = set()
        self._learned_since = cache(lambda start: [state.fact(var) for var in differing(start, state)])

    def keep(self, trial: Trial) -> None:
        if trial.is_stuck:
            self._record(trial.fact, trial.state, trial.woken)

    def leads_nowhere(self, side: Fact) -> bool:
        """What an undecided side has placed leads no further than that side did, so it needs no trial."""
        return side in self._placed_by_some or self.carried_on(side) is not None

    def woken(self, side: Fact) -> int:
        undecided = self._sides.get(side)
        return undecided.woken if undecided else 0

    def carried_on(self, side: Fact) -> Undecided | None:
        """Where it ends with all that has been learned since, if it was undecided and still is."""
        undecided = self._sides.pop(side, None)
        if not undecided:
            return None
        start, end, woken, subjects = undecided
        if start is self.state:
            self._sides[side] = undecided  # now the newest, and so the last to be dropped
            return undecided
        news = [fact for fact in self._learned_since(start) if end.is_news(fact)]
        new_lemmas = (1 << len(self.toolbox.subjects)) - (1 << subjects)
        if not news and not new_lemmas:
            return self._record(side, end, woken)
        if not all(map(end.allows, news)):
            return None
        trial = Trial(self.toolbox, end, *(news or [side]))
        trial.wake(new_lemmas)
        trial.run()
        return self._record(side, trial.state, woken | trial.woken) if trial.is_stuck else None

    def _record(self, side: Fact, end: State, woken: int) -> Undecided:
        variables = end.model.variables
        self._placed_by_some.update(end.fact(variables[number - 1]) for number in bits(end.placed ^ self.state.placed))
        self._sides[side] = undecided = Undecided(self.state, end, woken, len(self.toolbox.subjects))
        if len(self._sides) > most_states_kept(end.model):
            oldest = next(iter(self._sides))
            del self._sides[oldest]
        return undecided
