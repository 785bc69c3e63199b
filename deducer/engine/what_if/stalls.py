"""Where suppositions led nowhere before. To carry one on from there costs a fraction of starting it again."""

from functools import cache
from math import inf
from typing import NamedTuple

from deducer.basics.bits import bits
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.trial import Trial, differing
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact

_MOST_DOMAINS_KEPT = 4_000_000
"""About 40 MB of states."""
_LARGE_BOARD = 400


def most_states_kept(model: Model) -> float:
    """Only a large board has so many sides to try, and such large states, that they could fill the memory."""
    return _MOST_DOMAINS_KEPT // len(model.variables) if len(model.board.cells) > _LARGE_BOARD else inf


class Stall(NamedTuple):
    """From `start`, a supposition led to `end`, where no move was left."""

    start: State
    end: State
    woken: int


class Stalls:
    def __init__(self, toolbox: Toolbox) -> None:
        self.toolbox = toolbox
        self._stalls: dict[Fact, Stall] = {}

    def move_to(self, state: State) -> None:
        self.state = state
        self._stalls = {fact: stall for fact, stall in self._stalls.items() if state.allows(fact)}
        self._harmless: set[Fact] = set()
        self._learned_since = cache(lambda start: [state.fact(var) for var in differing(start, state)])

    def keep(self, trial: Trial) -> None:
        if trial.stalled:
            self._note(trial.fact, trial.state, trial.woken)

    def covers(self, fact: Fact) -> bool:
        """It leads nowhere now. Nor does anything that another such supposition has placed."""
        return fact in self._harmless or self.of(fact) is not None

    def woken(self, fact: Fact) -> int:
        return stall.woken if (stall := self._stalls.get(fact)) else 0

    def of(self, fact: Fact) -> Stall | None:
        """Where it stalls now, if it stalled before and still does."""
        if not (stall := self._stalls.pop(fact, None)):
            return None
        start, end, woken = stall
        if start is self.state:
            self._stalls[fact] = stall
            return stall
        if news := [fact for fact in self._learned_since(start) if end.is_news(fact)]:
            if not all(map(end.allows, news)):
                return None
            trial = Trial(self.toolbox, end, *news)
            trial.run()
            if not trial.stalled:
                return None
            end, woken = trial.state, woken | trial.woken
        return self._note(fact, end, woken)

    def _note(self, fact: Fact, end: State, woken: int) -> Stall:
        variables = end.model.variables
        self._harmless.update(end.fact(variables[number - 1]) for number in bits(end.placed ^ self.state.placed))
        self._stalls[fact] = stall = Stall(self.state, end, woken)
        if len(self._stalls) > most_states_kept(end.model):
            del self._stalls[next(iter(self._stalls))]
        return stall
