"""Strong and weak links between candidates, and the shortest chains of them.

At least one end of a strong link is true, and at most one end of a weak link.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, highest, is_single, lowest, lowest_bit
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import named
from deducer.model.state import State
from deducer.rules.digits.houses import DigitGrid, House, by_places, choices

MOST_STRONG_LINKS = 6
"""With the weak links between them and one that closes a loop, that is 12 links."""


class Node(NamedTuple):
    """That the digit is in one of these cells."""

    digit: int
    cells: Cells

    def __str__(self) -> str:
        return f"{named(self.cells, 'or')} is {self.digit}"


class Strong(NamedTuple):
    """If `off` is false then `on` is true: they are all of a digit's places in `house`, or all of a cell's digits."""

    off: Node
    on: Node
    house: House | None

    @property
    def back(self) -> "Strong":
        return Strong(self.on, self.off, self.house)


class Split(NamedTuple):
    """All of a digit's places in a house, in two parts."""

    house: House
    one: Cells
    other: Cells


@by_places
def place_pairs(grid: DigitGrid, places: Cells) -> list[Split]:
    """Each house with just two of a digit's places."""
    found = []
    for house, here in choices(grid, places):
        if here.bit_count() == 2:
            first = lowest_bit(here)
            found.append(Split(house, first, here ^ first))
    return found


@by_places
def place_groups(grid: DigitGrid, places: Cells) -> list[Split]:
    """Each house whose three or more places fall into two parts, each of them within another house or cage."""
    found: dict[Split, None] = {}
    for house, here in choices(grid, places):
        if here.bit_count() > 2:
            for group in dict.fromkeys(group for cell in bits(here) for group in grid.groups_of[cell]):
                part, rest = here & group.mask, here & ~group.mask
                if rest and len(grid.groups_around(rest)) > 1:
                    found[Split(house, min(part, rest), max(part, rest))] = None
    return list(found)


def house_links(
    grid: DigitGrid, state: State, split: Callable[[DigitGrid, Cells], list[Split]] = place_pairs
) -> list[Strong]:
    return [
        Strong(Node(digit, one), Node(digit, other), house)
        for digit in grid.digits.values
        for house, one, other in split(grid, state.places(grid.digits, digit))
    ]


def cell_links(grid: DigitGrid, state: State) -> list[Strong]:
    return [
        Strong(Node(lowest(state[var]), var.cells), Node(highest(state[var]), var.cells), None)
        for var in grid.variables
        if state[var].bit_count() == 2
    ]


def shortest_chains(grid: DigitGrid, state: State, links: Sequence[Strong], *, mixed: bool) -> Iterator[list[Strong]]:
    """For each candidate that a chain of the least length rules out, one such chain.

    Only in a `mixed` chain may two digits of one cell be a weak link.
    """
    arcs = both_ways(links)
    clashes = {node: plain_clashes(grid, state, node, mixed) for node in dict.fromkeys(arc.on for arc in arcs)}
    return chains_over(arcs, clashes, _weak_links(grid, arcs, mixed))


def both_ways(links: Sequence[Strong]) -> list[Strong]:
    return list({(arc.off, arc.on): arc for link in links for arc in (link, link.back)}.values())


def chains_over(
    arcs: Sequence[Strong], clashes: Mapping[Node, int], onward: Sequence[Sequence[int]]
) -> Iterator[list[Strong]]:
    """The shortest chains, given the candidates that each node rules out and the arcs that can follow each arc."""
    # Entry n has, for each strong link, what is false n strong links further on if its first end is.
    falsified = [[clashes[arc.on] for arc in arcs]]
    while len(falsified) < MOST_STRONG_LINKS:
        further = _one_link_further(falsified[-1], onward)
        found = 0
        for first, arc in enumerate(arcs):
            while targets := further[first] & clashes[arc.off] & ~found:
                path = _path_to(lowest_bit(targets), first, falsified, onward)
                found |= clashes[arc.off] & clashes[arcs[path[-1]].on]
                yield [arcs[number] for number in path]
        if found:
            return
        falsified.append(further)


def _one_link_further(falsified: Sequence[int], onward: Sequence[Sequence[int]]) -> list[int]:
    further = []
    for following in onward:
        candidates = 0
        for number in following:
            candidates |= falsified[number]
        further.append(candidates)
    return further


def _path_to(target: int, first: int, falsified: Sequence[Sequence[int]], onward: Sequence[Sequence[int]]) -> list[int]:
    """The arcs from a first one, each a link nearer to making the target false."""
    path = [first]
    for level in reversed(falsified):
        path.append(next(number for number in onward[path[-1]] if level[number] & target))
    return path


def plain_clashes(grid: DigitGrid, state: State, node: Node, mixed: bool) -> int:
    """The candidates that are false if the node is true, as one bitboard after another, a digit each."""
    digit, cells = node
    plane = grid.digits.board.all.bit_length()
    candidates = (grid.seeing_all(cells) & state.places(grid.digits, digit)) << (digit * plane)
    if mixed and is_single(cells):
        for other in bits(state[grid.digits[first_cell(cells)]] ^ (1 << digit)):
            candidates |= cells << (other * plane)
    return candidates


def _weak_links(grid: DigitGrid, arcs: Sequence[Strong], mixed: bool) -> list[list[int]]:
    """For each strong link, those that can come next."""
    by_digit: dict[int, list[tuple[int, Cells]]] = defaultdict(list)
    by_cell: dict[Cells, list[tuple[int, int]]] = defaultdict(list)
    for number, arc in enumerate(arcs):
        digit, cells = arc.off
        by_digit[digit].append((number, cells))
        if mixed and is_single(cells):
            by_cell[cells].append((number, digit))
    onward: dict[Node, list[int]] = {}
    for node in dict.fromkeys(arc.on for arc in arcs):
        seen = grid.seeing_all(node.cells)
        onward[node] = [number for number, cells in by_digit[node.digit] if cells & seen == cells]
        onward[node] += [number for number, digit in by_cell[node.cells] if digit != node.digit]
    return [onward[arc.on] for arc in arcs]
