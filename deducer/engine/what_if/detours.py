"""The pass that leaves out the what-ifs that a finished solve can do without."""

from collections.abc import Sequence

from deducer.engine.detours import Detours, Stop, has_few_what_ifs
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.shorten import played_from, refuted_again, shortest, worded
from deducer.engine.what_if.wording import Argument
from deducer.model.state import State
from deducer.reasoning.steps import Step


class WhatIfDetours(Detours):
    """Only what-ifs are left out, and a later what-if may get a new chain."""

    def __init__(self, toolbox: Toolbox, free: float, as_found: list[Step]) -> None:
        super().__init__(toolbox, free, as_found)
        self._rough: dict[Step, Argument] = {}
        self._is_thorough = has_few_what_ifs(as_found)

    def is_in_doubt(self, step: Step) -> bool:
        return step.kind != "technique"

    def stops(self, steps: Sequence[Step]) -> list[Stop]:
        """The ladder takes the easiest move, so it made every free one before each of the others."""
        return [Stop(step.before, step) for step in steps if not self._is_free(step.move)]

    def found_again(self, old: Step, state: State) -> Step | None:
        if old.kind == "technique":
            return None
        argument = refuted_again(self.toolbox, old, state, thorough=self._is_thorough)
        if not argument:
            return None
        step = argument.move().made(state)
        self._rough[step] = argument
        return step

    def polished(self, step: Step, state: State) -> Step:
        if step not in self._rough:
            return step
        chains = []
        for found in self._rough[step].chains:
            chain = played_from(self.toolbox, found, state) or found
            shorter = shortest(self.toolbox, chain, chain.size) if self._is_thorough else None
            chains.append(shorter or chain)
        return self._kept(worded(self.toolbox, Argument(chains)).made(state))
