"""Geometry on a board with walls: how far a region of a given size can stretch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of, union
from deducer.basics.board import DOWN, RIGHT, Cells, beside, components
from deducer.basics.cache import remembered

_MOST_KEPT_APIECE = 8
_MOST_SHAPES_GROWN = 120


class Edges(NamedTuple):
    """A set of edges that can be crossed, as the cells that have one on their right and those that have one below."""

    right: Cells
    down: Cells

    @staticmethod
    def within(cells: Cells) -> "Edges":
        """Every edge between two of these cells."""
        return Edges(cells & cells >> RIGHT, cells & cells >> DOWN)

    def beside(self, cells: Cells) -> Cells:
        """One step from any of these, which may be onto another of them."""
        right, down = self
        return (cells & right) << RIGHT | cells >> RIGHT & right | (cells & down) << DOWN | cells >> DOWN & down

    def flood(self, start: Cells, through: Cells) -> Cells:
        reached = front = start
        while front := self.beside(front) & through & ~reached:
            reached |= front
        return reached

    def areas(self, cells: Cells) -> Iterator[Cells]:
        """The connected parts of some cells."""
        while cells:
            area = self.flood(cells & -cells, cells)
            yield area
            cells ^= area

    def between(self, cells: Cells, others: Cells) -> "Edges":
        """Its edges that have one end in each set."""
        right = cells & others >> RIGHT | others & cells >> RIGHT
        down = cells & others >> DOWN | others & cells >> DOWN
        return Edges(self.right & right, self.down & down)

    def less(self, other: "Edges") -> "Edges":
        return Edges(self.right & ~other.right, self.down & ~other.down)

    def pairs(self) -> list[Cells]:
        """Each edge, as its two cells."""
        return [(1 | 1 << way) << cell for cells, way in zip(self, (RIGHT, DOWN), strict=True) for cell in bits(cells)]


def reach(floor: Edges, cells: Cells, calls: tuple[Cells, ...], allowed: Cells, size: int) -> Cells:
    """The cells that a connected region of `size` might hold, if it has `cells` and one cell of each of `calls`.

    It keeps to `allowed`, and takes no cell that is behind a wall from one of its own. 0 if no such region fits.
    """
    # Barring cells that were out of reach anyway changes nothing, and most steps do no more than that.
    earlier = _reaches(floor, cells, calls, size)
    for wider, reached in earlier.answers:
        if not (allowed & ~wider or reached & ~allowed & ~cells):
            return reached
    reached = _reach(floor, cells, calls, _unwalled(floor, cells, allowed), size)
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
def _reaches(floor: Edges, cells: Cells, calls: tuple[Cells, ...], size: int) -> _LatestReaches:
    return _LatestReaches()


def _reach(floor: Edges, cells: Cells, calls: tuple[Cells, ...], allowed: Cells, size: int) -> Cells:
    stops = [*components(cells), *(call & allowed for call in calls)]
    if not stops:
        return union(area for area in floor.areas(allowed) if area.bit_count() >= size)
    spare = size - cells.bit_count()
    if spare < 0:
        return 0
    near = _linking(floor, cells, stops, allowed, spare)
    reached = near[spare] & cells | (near[spare - 1] if spare else 0)
    return reached if reached.bit_count() >= size else 0


def _unwalled(floor: Edges, cells: Cells, allowed: Cells) -> Cells:
    return allowed & ~Edges.within(cells | beside(cells)).less(floor).beside(cells) | cells


@remembered
def can_link(floor: Edges, cells: Cells, calls: tuple[Cells, ...], allowed: Cells, size: int) -> bool:
    """Whether `size` cells are enough to link `cells`, of which there must be some, and one cell of each of `calls`."""
    last, *stops = *components(cells), *(call & allowed for call in calls)
    spare = size - cells.bit_count()
    return spare >= 0 and (not stops or bool(_linking(floor, cells, stops, allowed | cells, spare)[spare] & last))


def link_size(floor: Edges, cells: Cells, calls: tuple[Cells, ...], allowed: Cells, size: int) -> int:
    """The fewest cells that link `cells` and one cell of each of `calls`. More than `size`, if they cannot."""
    stops = [*components(cells), *(call & allowed for call in calls)]
    near = _linking(floor, cells, stops, allowed | cells, size - cells.bit_count())
    sizes = (cells.bit_count() + cost + (not found & cells) for cost, found in enumerate(near) if found)
    return next(sizes, size + 1)


def _linking(floor: Edges, free: Cells, stops: list[Cells], allowed: Cells, spare: int) -> list[Cells]:
    """Item k: the cells that can be linked to every stop with at most k others that are not `free`.

    This is the Dreyfus-Wagner recurrence for Steiner trees, on all cells at once: a tree for some stops is two
    smaller ones that meet at a cell, and a path from there.
    """
    right, down = floor
    trees: list[list[Cells]] = [[]]
    for group in range(1, 1 << len(stops)):
        near = [0] * (spare + 1)
        if not group & group - 1:
            near[0] = stops[group.bit_length() - 1]
        part = group & group - 1
        while part:
            if part < group ^ part:
                break
            other = trees[group ^ part]
            for cost, found in enumerate(trees[part]):
                if found:
                    for more in range(spare + 1 - cost):
                        near[cost + more] |= found & other[more]
            part = part - 1 & group
        front = 0
        for cost in range(spare + 1):
            found = near[cost]
            while True:
                step = (front & right) << RIGHT | front >> RIGHT & right | (front & down) << DOWN | front >> DOWN & down
                found |= front | step & allowed
                if not found & free & ~front:
                    break
                front |= found & free
            near[cost] = front = found
        trees.append(near)
    return trees[-1]


@remembered
def vital(floor: Edges, cells: Cells, calls: tuple[Cells, ...], allowed: Cells, size: int, among: Cells) -> Cells:
    """The other cells, among some, that a region like that of `reach` cannot do without."""
    suspects, found = among & allowed & ~cells, 0
    batches = [suspects]
    while batches:
        if not (batch := batches.pop() & suspects):
            continue
        if rest := reach(floor, cells, calls, allowed & ~batch, size):
            suspects &= rest
        elif batch & batch - 1:
            members = bits(batch)
            half = mask_of(members[: len(members) // 2])
            batches += [half, batch ^ half]
        else:
            found |= batch
    return found


@remembered
def shapes(floor: Edges, cells: Cells, calls: tuple[Cells, ...], allowed: Cells, size: int) -> Sequence[Cells]:
    """Each region like that of `reach`. None at all if they are many, or if there are no `cells` to start from."""
    grown = {cells}
    for _ in range(size - cells.bit_count()):
        grown = {shape | 1 << cell for shape in grown for cell in bits(floor.beside(shape) & allowed & ~shape)}
        if len(grown) > _MOST_SHAPES_GROWN:
            return ()
    whole = (shape for shape in grown if floor.between(shape, shape) == Edges.within(shape))
    return tuple(sorted(s for s in whole if floor.flood(s & -s, s) == s and all(s & call for call in calls)))


@remembered
def areas_round(floor: Edges, cells: Cells) -> tuple[Cells, ...]:
    return tuple(floor.areas(cells))
