"""The arguments of several steps, run together as one paragraph that does not repeat itself."""

import re
from collections.abc import Iterable

_CELL = re.compile(r"(r\d+c\d+|\([ivx\d]+\))")
"""Or the number of a lemma."""
_SHORTEST_TO_SPARE = 20
"""In words. A shorter argument is as soon said again."""


def run_together(arguments: Iterable[str]) -> str:
    told = []
    previous = ""
    for argument in arguments:
        told.append(_likewise(argument, previous) or _going_on(argument, previous))
        previous = argument
    return " ".join(told)


def _likewise(argument: str, previous: str) -> str:
    """Just its conclusion, if it is the last argument over again for one other cell."""
    parts, before = _CELL.split(argument), _CELL.split(previous)
    if parts[::2] != before[::2] or len(argument.split()) < _SHORTEST_TO_SPARE:
        return ""
    swapped = {(old, new) for old, new in zip(before, parts, strict=True) if old != new and new.startswith("r")}
    _, so, conclusion = argument.rpartition(". So ")
    return f"In the same way, {conclusion}" if so and len(swapped) == 1 else ""


def _going_on(argument: str, previous: str) -> str:
    """Without its premise, if the last argument has just ended on that."""
    premise, so, rest = argument.partition(", so ")
    return f"Then {rest}" if so and previous.endswith(f"So {premise}.") else argument
