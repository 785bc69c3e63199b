"""Clues outside the grid as machines that read their lines. Their keys cannot say that one is only an option."""

from collections.abc import Callable
from functools import partial

from deducer.kit.bits import mask_of

from ....variants.custom.machines import Machine

_Memory = tuple[int, int]
_Step = Callable[[int, int, _Memory, int], _Memory | None]
"""From the size, the clue, what is remembered and the next digit, to what is then remembered. None breaks the clue."""
_START, _MET = (0, 0), (-1, -1)


def _sandwich(size: int, clue: int, memory: _Memory, digit: int) -> _Memory | None:
    crusts, filling = memory
    if digit in (1, size):
        return (1, 0) if not crusts else _MET if filling == clue else None
    if not crusts:
        return memory
    return (1, filling + digit) if filling + digit <= clue else None


def _x_sum(size: int, clue: int, memory: _Memory, digit: int) -> _Memory | None:
    to_come, total = memory
    to_come, total = (to_come or digit) - 1, total + digit
    if not to_come:
        return _MET if total == clue else None
    return (to_come, total) if total < clue else None


def _skyscraper(size: int, clue: int, memory: _Memory, digit: int) -> _Memory | None:
    highest, seen = memory
    if digit == size:
        return _MET if seen + 1 == clue else None
    return (digit, seen + 1) if digit > highest else memory


def _numbered_room(size: int, clue: int, memory: _Memory, digit: int) -> _Memory | None:
    to_come = (memory[0] or digit) - 1
    if not to_come:
        return _MET if digit == clue else None
    return to_come, 0


OUTSIDE: dict[str, tuple[str, _Step]] = {
    "Sandwich": ("sandwich", _sandwich),
    "XSum": ("X-sum", _x_sum),
    "Skyscraper": ("skyscraper", _skyscraper),
    "NumberedRoom": ("numbered room", _numbered_room),
}


def outside_machine(kind: str, name: str, size: int, clue: int) -> Machine:
    """It is right for a line that holds each digit from 1 to `size` once."""
    step = partial(OUTSIDE[kind][1], size, clue)
    memories, moves = [_START, _MET], []
    for memory in memories:  # which grows as they are found
        onward = {digit: memory if memory == _MET else step(memory, digit) for digit in range(1, size + 1)}
        memories += [after for after in dict.fromkeys(onward.values()) if after and after not in memories]
        moves.append(tuple((digit, 1 << memories.index(after)) for digit, after in onward.items() if after))
    return Machine(name, mask_of([0]), mask_of([1]), tuple(moves))
