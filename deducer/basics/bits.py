"""Sets of small numbers, kept as the bits of an int: member n is bit n."""

from collections.abc import Iterable

_FEW_BITS = 10
_SMALL_SETS: list[list[int]] = [[]]
"""The members of every set of digits, since those are asked for millions of times in a solve."""
for _member in range(_FEW_BITS):
    _SMALL_SETS += [[*members, _member] for members in _SMALL_SETS]


def bits(mask: int) -> list[int]:
    """The members, lowest first."""
    if not mask >> _FEW_BITS:
        return _SMALL_SETS[mask].copy()
    members = []
    while mask:
        top = mask.bit_length() - 1
        members.append(top)
        mask ^= 1 << top
    members.reverse()
    return members


def mask_of(members: Iterable[int]) -> int:
    mask = 0
    for member in members:
        mask |= 1 << member
    return mask


def union(masks: Iterable[int]) -> int:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole


def span(low: int, high: int) -> int:
    """The numbers from low to high, both included."""
    low = max(low, 0)
    return (1 << (high + 1)) - (1 << low) if high >= low else 0


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def lowest_bit(mask: int) -> int:
    """The set that has just the lowest member."""
    return mask & -mask


def each_bit(mask: int) -> list[int]:
    """A set for each member, lowest first."""
    return [1 << member for member in bits(mask)]


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def is_single(mask: int) -> bool:
    return mask.bit_count() == 1
