"""Citing no more than an argument needs, so that the steps before it can be left out."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import TypeVar

from deducer.basics.bits import bits
from deducer.basics.board import Cells
from deducer.basics.words import capital
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, Facts, Text, later, now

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
    among: Facts,
    shown: Callable[[State], bool],
    text: Callable[[State], str],
    look: Cells,
    also: Sequence[Fact] = (),
    difficulty: float = 0.0,
    gist: Text = "",
) -> Deduction:
    """A deduction that cites `also`, and the fewest of `among` by which it is still `shown`.

    Its sentence is told from those facts alone, so the cases that it lists are the ones that a reader will find.
    """
    blank = state.model.view(State.blank)
    facts = cache(lambda: fewest(list(dict.fromkeys(now(among))), lambda some: shown(blank.knowing(some))))
    return Deduction(
        conclusions,
        rules=rules,
        facts=later(lambda: [*(fact for fact in also if fact.values != fact.var.full), *facts()]),
        text=later(lambda: capital(text(blank.knowing(facts())))),
        look=look,
        difficulty=difficulty,
        gist=gist,
    )


def shrunk(items: Sequence[T], is_enough: Callable[[list[T]], bool], likely: Collection[T] = ()) -> list[T]:
    """The `fewest` of some items, in their own order. Those that are not `likely` to stay are tried without first."""

    def in_order(some: Collection[T]) -> list[T]:
        return [item for item in items if item in some]

    return in_order(fewest(sorted(items, key=lambda item: item not in likely), lambda some: is_enough(in_order(some))))


def loosened(state: State, variables: Sequence[Var], finding: Callable[..., object], *given: object) -> list[Fact]:
    """As little of what is known of some variables as leaves `finding(*given, candidates)` the same."""
    known = [state[var] for var in variables]
    found = finding(*given, tuple(known))

    def forget(place: int, values: Values) -> bool:
        before = known[place]
        known[place] |= values
        if known[place] == before or finding(*given, tuple(known)) == found:
            return True
        known[place] = before
        return False

    needed = [place for place, var in enumerate(variables) if not forget(place, var.full)]
    for place in needed:
        if variables[place].layer:
            for value in bits(variables[place].full & ~known[place]):
                forget(place, 1 << value)
    return [Fact(variables[place], known[place]) for place in needed]
