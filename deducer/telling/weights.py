"""How much each step of a solve matters: how hard it is, what rests on it, and what it opens."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import log2

from deducer.basics.bits import bits
from deducer.model.rule import Rule
from deducer.reasoning.steps import Step
from deducer.telling.premises import ADVANCED, ROUTINE, premises_of

_SHARE_OF_PEAK = 0.6
_NEARLY = 0.4


class Weights:
    """Steps are known by their places, from 0."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.premises = premises_of(steps)
        self.peak = max((step.difficulty for step in steps), default=0.0)
        self.hard_from = min(self.peak - _NEARLY, max(ROUTINE, min(ADVANCED, _SHARE_OF_PEAK * self.peak)))
        """From this difficulty on a step is hard for this puzzle."""

    @cached_property
    def gains(self) -> list[float]:
        """For each step, its share of all that the solve finds out."""
        found = list(map(_bits_found, self.steps))
        total = sum(found) or 1
        return [amount / total for amount in found]

    @cached_property
    def progress(self) -> list[float]:
        """The share that has been found out before each step."""
        return [0.0, *accumulate(self.gains)]

    def opened_by(self, place: int) -> float:
        """What a step finds, with the easier steps that come next and follow from it."""
        following = 1 << place
        opened = self.gains[place]
        for later in range(place + 1, len(self.steps)):
            if self.steps[later].difficulty >= max(self.steps[place].difficulty, self.hard_from):
                break
            if self.premises[later] & following:
                following |= 1 << later
                opened += self.gains[later]
        return opened

    def behind(self, place: int, since: int) -> list[int]:
        """The steps from `since` on that a step rests on, at first hand or not."""
        found = self.premises[place]
        for earlier in reversed(range(since, place)):
            if found >> earlier & 1:
                found |= self.premises[earlier]
        return [earlier for earlier in bits(found) if earlier >= since]

    def cites(self, place: int, earlier: int) -> bool:
        return bool(self.premises[place] >> earlier & 1)


def _bits_found(step: Step) -> float:
    before, after = step.before.domains, step.after.domains
    counted = (var for var in dict.fromkeys(step.touched()) if var.answer or var.supposed)
    return sum(log2(before[var].bit_count() / (after[var].bit_count() or 1)) for var in counted)


def is_special(rule: Rule) -> bool:
    """It is this puzzle's own, as a cage or a number is. A row, or a rule about the whole board, is every puzzle's."""
    return bool(rule.where) and not rule.is_lemma and not rule.goes_without_saying
