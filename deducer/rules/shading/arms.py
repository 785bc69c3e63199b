"""The four runs of land that a counting clue sees, and the ways in which they can make up its number."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, span
from deducer.basics.board import Cell, Cells
from deducer.basics.words import WAY, clauses, count, listed, numbers


class Arm(NamedTuple):
    """The run of land that a clue sees in one direction, as far as it is known."""

    direction: int
    cells: tuple[Cell, ...]
    prefixes: tuple[Cells, ...]
    """Item k is the first k cells."""
    least: int
    """The land that it sees already."""
    most: int
    """The cells before the first water, the border, or the end of what the clue could count."""
    lengths: int
    """The set of lengths at which it could stop: those that are not followed by land."""

    @property
    def is_open(self) -> bool:
        return self.least < self.most

    @property
    def seen(self) -> Cells:
        return self.prefixes[self.least]

    def stop(self, length: int) -> Cells:
        """The cell that is water when the arm has this length, unless the border stops it."""
        return self.cells[length].bit if length < len(self.cells) else 0

    @property
    def wall(self) -> Cells:
        """The water that limits it, if any does."""
        return self.stop(self.most)

    def overshoot(self, spare: int) -> Cells:
        """The land past its first gap, if filling the gap would add more than `spare` cells."""
        if not self.is_open or self.lengths & span(self.least + 1, self.least + spare):
            return 0
        return self.prefixes[self.least + spare + 1] ^ self.prefixes[self.least + 1]


def opposite_side(side: int) -> int:
    """A clue's arms are numbered 0 to 3: up, down, left and right."""
    return side ^ 1


def least_seen(arms: Iterable[Arm]) -> int:
    return sum([arm.least for arm in arms])


def most_seen(arms: Iterable[Arm]) -> int:
    return sum([arm.most for arm in arms])


def arm_lengths(arms: Sequence[Arm], total: int) -> Iterator[tuple[int, ...]]:
    """Each way to share out so many cells. An arm cannot stop just short of land, which is what makes them few."""
    if not arms:
        yield ()
        return
    first, *rest = arms
    fitting = first.lengths & span(total - most_seen(rest), total - least_seen(rest))
    for length in reversed(bits(fitting)):
        for others in arm_lengths(rest, total - length):
            yield (length, *others)


def growth_words(arms: Sequence[Arm], lengths: Sequence[int]) -> str:
    """`2 up and 1 left`, counting only the cells that are still to be found."""
    grown = [(length - arm.least, arm) for length, arm in zip(lengths, arms, strict=True)]
    return listed(f"{cells} {WAY[arm.direction]}" for cells, arm in grown if cells)


def lack_words(arms: Sequence[Arm], lack: int) -> str:
    """`lacks 3 cells. It can gain 1 or 3 up, and 1 left.` A gain counts the land that an arm runs into."""
    gains, too_long = [], []
    runs_on = False
    for arm in arms:
        steps = span(1, min(arm.most - arm.least, lack))
        amounts = arm.lengths >> arm.least & steps
        runs_on |= amounts not in (0, steps)
        if amounts:
            gains.append(f"{numbers(amounts)} {WAY[arm.direction]}")
        elif arm.is_open:
            too_long.append(WAY[arm.direction])
    words = f"lacks {count(lack, 'cell')}."
    if too_long:
        words += f" A step {listed(too_long, 'or')} runs into land, and gains too many."
    if gains:
        words += f" {'With the land that it runs into, it' if runs_on else 'It'} can gain {clauses(gains)}."
    return words
