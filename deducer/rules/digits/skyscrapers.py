"""A clue that counts the digits of its line that are higher than all before them."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from deducer.basics.bits import bits
from deducer.basics.board import Cell
from deducer.basics.words import count, listed
from deducer.model.variables import Values
from deducer.rules.digits.layer import Digits
from deducer.rules.general.along import Along


class Skyscraper(Along):
    digits: Digits = attrs.field(kw_only=True)
    cells: Sequence[Cell] = attrs.field(kw_only=True)
    seen: int = attrs.field(kw_only=True)

    def failure(self, candidates: tuple[Values, ...]) -> str:
        """`at most 3 buildings could be seen, such as 4, 7 and 8`."""
        assert isinstance(self.start, Skyline)
        views: dict[Skyline, tuple[int, ...]] = {self.start._replace(unseen=len(candidates)): ()}
        for values in candidates:
            views = {
                after: (*heights, digit) if after.unseen < before.unseen else heights
                for before, heights in views.items()
                for digit in bits(values)
                if (after := _looking(before, digit))
            }
        counts = sorted(set(map(len, views.values())))
        if not counts:
            return "its cells could not all differ"
        if counts[-1] < self.seen:
            most = max(views.values(), key=len)
            return f"at most {count(len(most), 'building')} could be seen, such as {listed(most)}"
        if counts[0] > self.seen:
            fewest = min(views.values(), key=len)
            return f"at least {len(fewest)} buildings would be seen, such as {listed(fewest)}"
        return f"{listed(counts, 'or')} buildings would be seen"


class Skyline(NamedTuple):
    """What is remembered along a line of skyscrapers."""

    highest: int
    unseen: int
    """How many are still to be seen."""
    lower: int
    """How many lower digits are free to hide behind the highest."""


def _looking(skyline: Skyline, digit: int) -> Skyline | None:
    highest, unseen, lower = skyline
    if digit > highest:
        skipped = digit - highest - 1
        return Skyline(digit, unseen - 1, lower + skipped) if unseen else None
    is_hidden = digit < highest or digit == 0
    return Skyline(highest, unseen, lower - 1) if is_hidden and lower else None


def skyscraper(
    title: str, digits: Digits, line: Sequence[Cell], seen: int, *, source: str, counts_zero: bool = True
) -> Skyscraper:
    """So many digits of a line, which has each digit once, are seen from its start."""
    ground = digits.low - 1 if counts_zero else max(digits.low - 1, 0)
    return Skyscraper(
        title,
        [digits[cell] for cell in line],
        _looking,
        start=Skyline(ground, seen, lower=ground - digits.low + 1),
        end=lambda skyline: not skyline.unseen,
        digits=digits,
        cells=line,
        seen=seen,
        source=source,
    )
