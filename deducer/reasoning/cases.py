"""Going through cases. A sentence lists them all, so more than a few are search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

from deducer.basics.bits import is_single, lowest
from deducer.basics.board import Cells
from deducer.basics.words import capital, listed, some
from deducer.model.rule import Fault, Rule
from deducer.model.shade import Shade
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, Facts, Text, later, now

T = TypeVar("T")
MOST_CASES = 6


def few(cases: Iterable[T]) -> list[T] | None:
    """The cases, or None if they are too many to list."""
    found = list(islice(cases, MOST_CASES + 1))
    return found if len(found) <= MOST_CASES else None


def told(facts: Iterable[Fact]) -> str:
    """Some facts, with the cells of one shade named together."""
    shades: dict[Shade, Cells] = defaultdict(int)
    others = []
    for var, values in facts:
        if var.layer and var.full == 0b11 and is_single(values):
            shades[Shade(var.layer, lowest(values))] |= var.cells
        else:
            others.append(Fact(var, values))
    parts = [*(shade.are(cells) for shade, cells in shades.items()), *map(str, others)]
    return ", and ".join(parts) if len(parts) == 2 else some(parts)


class Way(NamedTuple):
    words: Text
    facts: Sequence[Fact]


class Cases(NamedTuple):
    """By some `rules` and `facts`, one of the `ways` holds. The `opening` runs on into the list of them."""

    rules: Sequence[Rule]
    facts: Facts
    opening: Text
    ways: Sequence[Way]
    none: Text
    """The sentence when there is no way."""
    look: Cells | None = None

    def agreed(self, ways: Sequence[Way], state: State) -> list[Fact]:
        """What all of some ways say that is news."""
        left: dict[Var, Values] = dict(ways[0].facts) if ways else {}
        for way in ways[1:]:
            left = {var: left[var] | values for var, values in way.facts if var in left}
        return [_briefest(var, values, state) for var, values in left.items() if state[var] & ~values]

    def deduce(
        self, state: State, faults: dict[int, Fault] | None = None, difficulty: float = 0.0
    ) -> Iterator[Deduction]:
        """What the ways agree on, but for those that have a fault, by their place in the list."""
        faults = faults or {}
        left = [way for place, way in enumerate(self.ways) if place not in faults]
        if (conclusions := self.agreed(left, state)) or not left:
            yield Deduction(
                conclusions,
                rules=[*self.rules, *(rule for fault in faults.values() for rule in fault.rules)],
                facts=later(self._facts, faults),
                text=later(self._text, faults, conclusions),
                difficulty=difficulty,
                look=self.look,
            )

    def _facts(self, faults: dict[int, Fault]) -> list[Fact]:
        return [*now(self.facts), *(fact for fault in faults.values() for fact in fault.facts)]

    def _text(self, faults: dict[int, Fault], conclusions: list[Fact]) -> str:
        if not self.ways:
            return capital(now(self.none))
        if len(self.ways) == 1 and not faults:
            return capital(f"{now(self.opening)} {now(self.ways[0].words)}. So {told(conclusions)}.")
        marks = [f"({letter})" for letter in "abcdef"] if faults or len(self.ways) > 2 else [""] * 2
        ways = [f"{mark} {now(way.words)}".strip() for mark, way in zip(marks, self.ways, strict=False)]
        dropped: dict[str, list[str]] = defaultdict(list)
        for place, fault in faults.items():
            dropped[fault.would].append(marks[place])
        but = [f"{listed(which)} would {would}" for would, which in dropped.items()]
        lead = {0: "", 1: "So", 2: "Either way,"}.get(len(self.ways) - len(faults), "In every case,")
        sentences = [
            capital(
                f"{now(self.opening)} {'; '.join(ways[:-1])}{';' * (len(ways) > 2) or ',' * (len(ways) > 1)} "
                f"{'or ' * (len(ways) > 1)}{ways[-1]}."
            ),
            f"But {'; '.join(but)}." * bool(but),
            f"{lead} {told(conclusions)}." * bool(lead),
        ]
        return " ".join(" ".join(sentences).split())


@runtime_checkable
class HasCases(Protocol):
    """A rule that can list the ways to keep it, where they are few."""

    def cases(self, state: State) -> Iterable[Cases]: ...


def _briefest(var: Var, values: Values, state: State) -> Fact:
    gone = state[var] & ~values
    return var.within(values) if values.bit_count() <= gone.bit_count() else var.without(gone)
