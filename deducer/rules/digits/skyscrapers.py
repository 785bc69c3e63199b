"""A clue that counts the digits of its line that are higher than all before them."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from deducer.basics.board import Cell
from deducer.rules.digits.layer import Digits
from deducer.rules.general.along import Along


class Skyscraper(Along):
    digits: Digits = attrs.field(kw_only=True)
    cells: Sequence[Cell] = attrs.field(kw_only=True)
    seen: int = attrs.field(kw_only=True)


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
