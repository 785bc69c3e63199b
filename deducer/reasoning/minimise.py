"""Citing no more than an argument needs, so that the steps before it can be left out."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import TypeVar

from deducer.basics.board import Cells
from deducer.basics.words import capital
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction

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


def shrunk(items: Sequence[T], is_enough: Callable[[list[T]], bool], likely: Collection[T] = ()) -> list[T]:
    """Some items that are enough, and would not be without any one of them. All the items must be enough.

    Items go by halves, starting with all those that are not `likely` to stay.
    """
    kept = list(items)
    batches = [[item for item in items if item in likely], [item for item in items if item not in likely]]
    while batches:
        batch = batches.pop()
        rest = [item for item in kept if item not in batch]
        if batch and is_enough(rest):
            kept = rest
        elif len(batch) > 1:
            batches += batch[len(batch) // 2 :], batch[: len(batch) // 2]
    return kept
