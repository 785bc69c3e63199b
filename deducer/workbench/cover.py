"""Exact cover, for planting solutions. Unlike the SAT solver's, its answers come in an order that we fix."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from itertools import count
from typing import TypeVar

from deducer.basics.bits import bits, union
from deducer.basics.board import Board, Cell
from deducer.workbench.recipe import PlantingOptions

T = TypeVar("T")
_MOST_TRIES = 20_000


def covers(
    items: Iterable[Hashable], pieces: Mapping[T, Collection[Hashable]], planting: PlantingOptions
) -> Iterator[list[T]]:
    """Sets of pieces that hold each of the items once, and anything else at most once, in a random order.

    A long search is given up, since a fresh planting is cheaper.
    """
    names = planting.chance.sample(list(pieces), len(pieces))
    holders: dict[Hashable, int] = defaultdict(int)
    for number, name in enumerate(names):
        for item in pieces[name]:
            holders[item] |= 1 << number
    tries = count()

    def extended(chosen: list[T], wanted: list[int], left: int) -> Iterator[list[T]]:
        """`wanted` has the holders of each item that is not yet held, and `left` the pieces that still fit."""
        if not wanted:
            yield chosen
            return
        planting.clock.check()
        fewest_ways = min((ways & left for ways in wanted), key=int.bit_count)
        for number in bits(fewest_ways):
            if next(tries) >= _MOST_TRIES:
                return
            name = names[number]
            overlapping = union(holders[item] for item in pieces[name])
            still_wanted = [ways for ways in wanted if not ways >> number & 1]
            yield from extended([*chosen, name], still_wanted, left & ~overlapping)

    return extended([], [holders[item] for item in items], (1 << len(names)) - 1)


def latin_square(planting: PlantingOptions, regions: Mapping[Cell, int] | None = None) -> dict[Cell, int]:
    """Each digit once in every row, column and numbered region. Empty if no way was found."""
    pieces = {
        (cell, digit): [cell, ("row", cell.row, digit), ("column", cell.col, digit)]
        + ([("region", regions[cell], digit)] if regions else [])
        for cell in Board(planting.size, planting.size).cells
        for digit in range(1, planting.size + 1)
    }
    items = dict.fromkeys(item for held in pieces.values() for item in held)
    return dict(sorted(next(covers(items, pieces, planting), [])))
