"""Citing no more than an argument needs, so that the steps before it can be left out."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from deducer.board import Cells
from deducer.deduction import Deduction
from deducer.rules.base import Rule
from deducer.state import State
from deducer.variables import Fact
from deducer.words import capital

T = TypeVar("T")


def fewest(items: list[T], suffice: Callable[[list[T]], bool], kept: Sequence[T] = ()) -> list[T]:
    """Some of the items that suffice together with `kept`, with none to spare."""
    if not items or suffice(list(kept)):
        return []
    if len(items) == 1:
        return items
    half = len(items) // 2
    later = fewest(items[half:], suffice, [*kept, *items[:half]])
    return fewest(items[:half], suffice, [*kept, *later]) + later


def argued(
    state: State,
    conclusions: Sequence[Fact],
    *,
    rules: Sequence[Rule],
    among: Callable[[], Iterable[Fact]],
    shown: Callable[[State], bool],
    text: Callable[[State], str],
    look: Cells,
    also: Sequence[Fact] = (),
    difficulty: float = 0.0,
) -> Deduction:
    """A deduction that cites `also`, and the fewest of `among` by which it is still `shown`.

    Its sentence is told from those facts alone, so the cases that it lists are the ones that a reader will find.
    """
    blank = state.model.view(State.blank)
    facts = cache(lambda: fewest(list(dict.fromkeys(among())), lambda some: shown(blank.knowing(some))))
    return Deduction(
        conclusions,
        rules=rules,
        facts=lambda: [*(fact for fact in also if fact.values != fact.var.full), *facts()],
        text=lambda: capital(text(blank.knowing(facts()))),
        look=look,
        difficulty=difficulty,
    )
