"""What a digit that counts its region can see of it so far."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deducer.basics.bits import highest, lowest, mask_of, span, union
from deducer.basics.board import Cell, Cells
from deducer.basics.cache import remembered
from deducer.basics.words import named
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, Facts, Text, later, now
from deducer.reasoning.region import Grounds
from deducer.rules.regions.digits import RegionDigits
from deducer.rules.regions.division import KnownRegions

from ..region_clues import RegionTally

Arm = tuple[Cell, ...]


class Sight:
    """One such digit, and its region. It counts the cells `seen` already."""

    def __init__(self, rule: RegionTally, known: KnownRegions) -> None:
        self.rule = rule
        self.known = known
        self.cells = known.fragments[rule.cell]
        self.region = rule.equal_sizes.fragment(known, self.cells)
        self.seen = rule.counted(self.cells)
        self.stretches = {arm: self._stretch(arm) for arm in rule.arms}
        """The part of each arm that it may count."""
        self.least = self.seen.bit_count()
        self.most = 1 + sum(map(len, self.stretches.values()))

    def _stretch(self, arm: Arm) -> Arm:
        taken, free = self.cells, self.region.reach
        for place, cell in enumerate(arm):
            taken |= self.known.fragments[cell]
            if not cell.bit & (free | self.cells) or taken.bit_count() > self.region.size:
                return arm[:place]
            free &= ~self.known.apart_from(cell)
        return arm

    @cached_property
    def countable(self) -> Cells:
        return self.rule.cell.bit | union(map(mask_of, self.stretches.values()))

    @cached_property
    def neighbours(self) -> list[Cells]:
        """The fragments that it could take in next, with a note to say so or not."""
        near = self.known.open.beside(self.cells) | self.region.notable(self.countable)
        near &= self.region.reach & ~self.cells
        return [fragment for fragment in self.known.apart if fragment & near]

    def needed(self, state: State) -> int:
        """The fewest cells that its digit lets it count."""
        return lowest(state[self.rule.digit]) + self.rule.offset

    def allowed(self, state: State) -> int:
        """The most."""
        return highest(state[self.rule.digit]) + self.rule.offset

    def at_least(self, cells: int) -> Fact:
        return self.rule.digit.without(span(0, max(cells - self.rule.offset - 1, 0)))

    def at_most(self, cells: int) -> Fact:
        return self.rule.digit.within(span(0, max(cells - self.rule.offset, 0)))

    def finds(
        self,
        *rules: Rule,
        inside: Cells = 0,
        outside: Cells = 0,
        digit: Fact | None = None,
        facts: Facts,
        text: Text,
        difficulty: float = 0.0,
    ) -> Deduction:
        """That some cells are in its region, that some are not, or something of a digit."""

        @later
        def all_facts() -> list[Fact]:
            own_cell = self.region.why_inside(self.rule.cell.bit) if inside or outside else []
            return [*now(facts), *own_cell]

        grounds = Grounds([self.rule, *rules], all_facts)
        also = [digit] if digit and digit.values else []
        return self.region.finds(grounds, text, inside=inside, outside=outside, also=also, difficulty=difficulty)

    def _stop(self, arm: Arm) -> Cells:
        """The first cell of an arm that it cannot count, if there is one."""
        beyond = arm[len(self.stretches[arm]) :]
        return beyond[0].bit if beyond else 0

    def why_stopped(self, arms: Iterable[Arm]) -> Iterator[Fact]:
        known = self.known
        for arm in arms:
            stop, stretch = self._stop(arm), self.stretches[arm]
            if not stop:
                continue
            apart = [cell for cell in (self.rule.cell, *stretch) if known.apart_from(cell) & stop]
            if apart:
                yield from known.why_apart(apart[0].bit, stop)
            elif not stop & self.region.reach:
                yield from self.region.why_short_of(stop)
            else:  # the region would have too many cells
                yield from known.why_together(known.whole(self.cells | mask_of(stretch) | stop))

    def stops(self, arms: Iterable[Arm]) -> str:
        """`, as its region cannot take r1c4`, if its region is known to end short of any arm."""
        cells = union(map(self._stop, arms))
        verb = "run on to" if any(len(arm) > 1 for arm in self.rule.arms) else "take"
        return f", as its region cannot {verb} {named(cells, 'or')}" if cells else ""


class Unshared(NamedTuple):
    """What one digit may count that another of the same region may not.

    `digit` is what the region's known cells would give. The `tails` lie beyond those, on its `arms`.
    """

    digit: int
    arms: list[Arm]
    tails: Cells
    shares_a_tail: bool


def _unshared(rule: RegionTally, other: RegionTally, cells: Cells) -> Unshared:
    tails, theirs = _tails(rule, cells), _tails(other, cells)
    own = {tail: arm for tail, arm in tails.items() if tail not in theirs}
    digit = rule.counted(cells).bit_count() - rule.offset
    return Unshared(digit, list(own.values()), union(map(mask_of, own)), shares_a_tail=len(own) < len(tails))


def _tails(rule: RegionTally, cells: Cells) -> dict[Arm, Arm]:
    """The part of each arm that lies beyond what is counted of some cells, with that arm."""
    seen = rule.counted(cells)
    tails = {arm[(mask_of(arm) & seen).bit_count() :]: arm for arm in rule.arms}
    return {tail: arm for tail, arm in tails.items() if tail}


class Tallies:
    """A subject: all the digits that count their region."""

    def __init__(self, rules: Sequence[RegionTally], digit_rules: Sequence[RegionDigits]) -> None:
        self.rules = rules
        self.digit_rules = digit_rules
        self.division = rules[0].equal_sizes.division
        self.variables = list(dict.fromkeys(var for rule in (*rules, *digit_rules) for var in rule.variables))
        self.unshared = remembered(_unshared)

    def sights(self, state: State) -> list[Sight]:
        return self.division.known(state).view(self.seen_in)

    def seen_in(self, known: KnownRegions) -> list[Sight]:
        sights = (Sight(rule, known) for rule in self.rules)
        return [sight for sight in sights if sight.region.reach]


def tallies(model: Model) -> list[Tallies]:
    """For `technique(on=...)`."""
    rules = model.rules_of(RegionTally)
    return [Tallies(rules, [rule for rule in model.rules if isinstance(rule, RegionDigits)])] if rules else []
