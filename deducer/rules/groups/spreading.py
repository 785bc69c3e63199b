"""How far some cells of a shade can spread, and into which shapes. `free` is the open cells that may have the shade."""

from deducer.basics.bits import highest, lowest, lowest_bit
from deducer.basics.board import Cells, beside, flood
from deducer.basics.cache import remembered
from deducer.model.variables import Values

_TRIES_FOR_A_SHAPE = 12
"""Where most starts lead to no shape, a person could not list the shapes either."""


def within(start: Cells, steps: int, known: Cells, free: Cells) -> Cells:
    """What some cells can be joined to with so many more."""
    reached = flood(start, known)
    for _ in range(steps):
        front = beside(reached) & free
        if not front:
            break
        reached = flood(reached | front, known)
    return reached


@remembered
def spreads(root: Cells, known: Cells, free: Cells, sizes: Values, most: int) -> tuple[Cells, ...] | None:
    """Each set of one of the `sizes` that is connected to a root, and holds the known cells that it touches.

    The root is part of it only if it is known. None if the sets are more than `most`, or too hard to list.
    """
    smallest, largest = lowest(sizes), highest(sizes)
    found: list[Cells] = []
    waiting = [(flood(root, known) & known, free)]
    for _ in range(_TRIES_FOR_A_SHAPE * (most + 2)):
        if len(found) > most:
            break
        if not waiting:
            return tuple(found)
        cells, left = waiting.pop()
        size, exits = cells.bit_count(), beside(cells | root) & left
        if size >= largest or not exits:
            if sizes >> size & 1:
                found.append(cells)
        elif (flood(cells | root, known | left) & (cells | known | left)).bit_count() >= smallest:
            cell = lowest_bit(exits)
            waiting.append((cells, left ^ cell))
            waiting.append((flood(cells | cell, known), left ^ cell))
    return None
