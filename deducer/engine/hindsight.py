"""Dropping the detours of a finished solve: the steps that, as it turns out, the rest can do without.

The ladder cannot know which step leads anywhere. It may take ten notes, or a what-if, to place a digit that is a single
once the puzzle has cracked. And a step cites all that it saw, which is often more than it needed, so a bound is shaved
three times where the last would do. So each step in turn, from the last back, is left out, and the solve is played on
without it. Easier techniques do what they can, and a later step that has lost a premise is looked for again.

The steps that stay keep their order. So each is made on a board that is at most as full as the one it was worded on.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from deducer import budgets
from deducer.engine.detours import Detours, has_few_what_ifs
from deducer.engine.prices import WHAT_IF
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime
from deducer.reasoning.steps import Step
from deducer.reasoning.technique import HARDEST_IN_CHAINS
from deducer.telling.premises import HARDEST_SINGLE
from deducer.telling.trimming import trimmed


class Route(NamedTuple):
    steps: Sequence[Step]
    as_found: Sequence[Step]
    """These and others, each in the position that it was worded in."""


def without_detours(trace: Sequence[Step], toolbox: Toolbox) -> Route:
    """First the what-ifs, for which most techniques may stand in. Then any step, for which only singles may."""
    steps, as_found = trace, list(trace)
    if _is_past_helping(trace):
        return Route(steps, as_found)
    with suppress(OutOfTime):
        if any(step.kind != "technique" for step in trace):
            from deducer.engine.what_if.detours import WhatIfDetours  # most solves need not load the what-ifs

            steps = WhatIfDetours(toolbox, HARDEST_IN_CHAINS, as_found).dropped_from(steps)
        # The patterns of a plain Sudoku cite no more than they need, so trimming alone does nearly as well.
        is_plain = all(rule.goes_without_saying for rule in toolbox.model.rules)
        is_large = len(steps) * len(toolbox.model.variables) > budgets.LARGEST_SOLVE_POLISHED
        if not is_plain and not is_large and has_few_what_ifs(steps):
            steps = Detours(toolbox, HARDEST_SINGLE, as_found).dropped_from(trimmed(steps))
    return Route(steps, as_found)


def _is_past_helping(steps: Sequence[Step]) -> bool:
    """A search step rests on most of what came before it, and nobody reads a solve of many chains."""
    what_ifs = [step for step in steps if step.kind != "technique"]
    if len(what_ifs) > budgets.MOST_WHAT_IFS_REVISITED:
        return True
    beyond_a_person = [step for step in what_ifs if step.difficulty > WHAT_IF]
    return len(beyond_a_person) > budgets.FEW_WHAT_IFS or any(step.kind == "search" for step in steps)
