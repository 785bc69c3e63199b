"""How far a region of a given size can stretch on a board with walls.

Each function here is about a connected region of `size` cells that crosses only `edges` and keeps to `allowed`. It
holds `cells`, which need not touch yet, and one cell of each of `goals`.
"""

from collections.abc import Sequence

from deducer.basics.bits import bits, highest, is_single, mask_of, union
from deducer.basics.board import DOWN, RIGHT, Cells, beside, components
from deducer.basics.cache import remembered
from deducer.basics.edges import Edges

_MOST_KEPT_APIECE = 8
_MOST_SHAPES_GROWN = 120

Goals = tuple[Cells, ...]
ByCost = list[Cells]
"""Item k has the cells that can be linked to some stops with at most k new cells besides themselves."""


def reach(edges: Edges, cells: Cells, goals: Goals, allowed: Cells, size: int) -> Cells:
    """The cells that the region might hold, or 0 if none fits. It takes no cell behind a wall from one of its own."""
    # Barring cells that were out of reach anyway changes nothing, and most steps do no more than that.
    earlier = _reaches(edges, cells, goals, size)
    for allowed_then, reached in earlier.answers:
        if not (allowed & ~allowed_then or reached & ~allowed & ~cells):
            return reached
    walls = Edges.within(cells | beside(cells)).less(edges)
    reached = _reach(edges, cells, goals, (allowed & ~walls.beside(cells)) | cells, size)
    earlier.add(allowed, reached)
    return reached


class _LatestReaches:
    """The latest answers of `reach`, each after the cells that were allowed."""

    __slots__ = ("answers",)

    def __init__(self) -> None:
        self.answers: tuple[tuple[Cells, Cells], ...] = ()

    def add(self, allowed: Cells, reached: Cells) -> None:
        """The tuple is replaced whole, since another thread may be going through it."""
        self.answers = ((allowed, reached), *self.answers[: _MOST_KEPT_APIECE - 1])


@remembered
def _reaches(edges: Edges, cells: Cells, goals: Goals, size: int) -> _LatestReaches:
    return _LatestReaches()


def _reach(edges: Edges, cells: Cells, goals: Goals, allowed: Cells, size: int) -> Cells:
    stops = _stops(cells, goals, allowed)
    spare = size - cells.bit_count()
    if spare < 0:
        return 0
    if not stops:
        return union(area for area in edges.areas(allowed) if area.bit_count() >= size)
    if cells and len(stops) == 1:
        reached = edges.spread(cells, allowed, spare)
    else:
        linked = _linking(edges, cells, stops, allowed, spare)
        reached = linked[spare] & cells
        if spare:
            reached |= linked[spare - 1]  # a new cell costs one itself
    return reached if reached.bit_count() >= size else 0


def _stops(cells: Cells, goals: Goals, allowed: Cells) -> list[Cells]:
    """What the region has to link: its pieces, and its goals."""
    return [*components(cells), *(goal & allowed for goal in goals)]


@remembered
def can_link(edges: Edges, cells: Cells, goals: Goals, allowed: Cells, size: int) -> bool:
    """Whether `size` cells are enough to link `cells`, of which there must be some, and the goals."""
    first, *others = _stops(cells, goals, allowed)
    spare = size - cells.bit_count()
    if spare < 0:
        return False
    if not others:
        return True
    linked = _linking(edges, cells, others, allowed | cells, spare)
    return bool(linked[spare] & first)


def link_size(edges: Edges, cells: Cells, goals: Goals, allowed: Cells, size: int) -> int:
    """The fewest cells that link `cells` and the goals. More than `size`, if they cannot be linked."""
    held = cells.bit_count()
    linked = _linking(edges, cells, _stops(cells, goals, allowed), allowed | cells, size - held)
    for cost, found in enumerate(linked):
        if found & cells:
            return held + cost
        if found:
            return held + cost + 1
    return size + 1


def _linking(edges: Edges, free: Cells, stops: list[Cells], allowed: Cells, spare: int) -> ByCost:
    """The cells that can be linked to every stop, at each cost up to `spare`. The `free` cells cost nothing.

    This is the Dreyfus-Wagner recurrence for Steiner trees, on all cells at once: a tree for some stops is two
    smaller ones that meet at a cell, and a path from there.
    """
    trees: list[ByCost] = [[]]  # one for each subset of the stops, by its bitmask
    for subset in range(1, 1 << len(stops)):
        if is_single(subset):
            tree = [0] * (spare + 1)
            tree[0] = stops[highest(subset)]
        else:
            tree = _meetings(trees, subset, spare)
        trees.append(_with_paths(edges, tree, free, allowed))
    return trees[-1]


def _meetings(trees: list[ByCost], subset: int, spare: int) -> ByCost:
    """The cells at which the trees of two parts of some stops can meet."""
    meetings = [0] * (spare + 1)
    part = (subset - 1) & subset
    while part > subset ^ part:  # after that, the same splits come again the other way round
        rest = trees[subset ^ part]
        for cost, cells in enumerate(trees[part]):
            if cells:
                for more in range(spare + 1 - cost):
                    meetings[cost + more] |= cells & rest[more]
        part = (part - 1) & subset
    return meetings


def _with_paths(edges: Edges, starts: ByCost, free: Cells, allowed: Cells) -> ByCost:
    """The starts, and all the cells that a path from one leads to."""
    right, down = edges
    linked = []
    paid = 0  # the cells that a path can go on from, at this cost
    for found in starts:
        while True:
            # `Edges.beside`, written out since no loop runs more often.
            sideways = ((paid & right) << RIGHT) | ((paid >> RIGHT) & right)
            upright = ((paid & down) << DOWN) | ((paid >> DOWN) & down)
            found |= paid | ((sideways | upright) & allowed)
            newly_free = found & free & ~paid
            if not newly_free:
                break
            paid |= newly_free
        linked.append(found)
        paid = found
    return linked


@remembered
def vital(edges: Edges, cells: Cells, goals: Goals, allowed: Cells, size: int, among: Cells) -> Cells:
    """The other cells, among some, that the region cannot do without."""
    suspects = among & allowed & ~cells
    found = 0
    # Most cells can be spared, so many are tried at once, and a batch is halved only if it cannot be.
    batches = [suspects]
    while batches:
        batch = batches.pop() & suspects
        if not batch:
            continue
        reached = reach(edges, cells, goals, allowed & ~batch, size)
        if reached:
            suspects &= reached
        elif is_single(batch):
            found |= batch
        else:
            members = bits(batch)
            half = mask_of(members[: len(members) // 2])
            batches += [half, batch ^ half]
    return found


@remembered
def shapes(edges: Edges, cells: Cells, goals: Goals, allowed: Cells, size: int) -> Sequence[Cells] | None:
    """Each shape that the region can have. None if they are many, or if there are no `cells` to start from."""
    if not cells:
        return None
    grown = {cells}
    for _ in range(size - cells.bit_count()):
        grown = {shape | 1 << cell for shape in grown for cell in bits(edges.beside(shape) & allowed & ~shape)}
        if len(grown) > _MOST_SHAPES_GROWN:
            return None

    def is_region(shape: Cells) -> bool:
        has_no_wall_inside = edges.between(shape, shape) == Edges.within(shape)
        is_connected = edges.flood(shape & -shape, shape) == shape
        return has_no_wall_inside and is_connected and all(shape & goal for goal in goals)

    return tuple(sorted(filter(is_region, grown)))


@remembered
def areas_of(edges: Edges, cells: Cells) -> tuple[Cells, ...]:
    """The connected parts of some cells."""
    return tuple(edges.areas(cells))
