"""A rule that is read along a line, one unknown after another, so that its length costs little."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import attrs

from deducer.basics.bits import bits, mask_of
from deducer.basics.cache import remembered
from deducer.basics.clock import check_time
from deducer.errors import PuzzleError
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.rule import TitledRule
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.reasoning.cases import MOST_CASES, Cases, few
from deducer.rules.general.choices import as_unknowns
from deducer.rules.general.predicate import Filling, answer_of, cases_of, with_reason

MOST_MEMORIES = 2000
Moves = dict[Hashable, dict[int, Hashable]]
"""From what is remembered before an unknown, and its value, to what is remembered after it."""
Memories = frozenset[Hashable]


class _Automaton(NamedTuple):
    layers: list[Moves]
    """The moves at each unknown."""
    good_ends: Memories


class Along(TitledRule):
    """`step` takes what is remembered so far, from `start`, and the next value. It gives what to remember, or None if
    the rule is broken. `end` says whether what is remembered at the end will do.
    """

    unknowns: Sequence[Var] = attrs.field(converter=as_unknowns)
    step: Callable[..., Hashable]
    start: Hashable = attrs.field(default=0, kw_only=True)
    end: Callable[..., object] = attrs.field(default=lambda memory: True, kw_only=True)
    says: str = attrs.field(default="", kw_only=True)

    def __attrs_post_init__(self) -> None:
        _ = self._automaton  # so that a rule too large is refused at once

    @property
    def variables(self) -> Sequence[Var]:
        return self.unknowns

    @cached_property
    def explained(self) -> str:
        return with_reason(self, self.says, self.step)

    def failure(self, candidates: tuple[Values, ...]) -> str:
        """What goes wrong with candidates that cannot keep it, if it has words of its own for that."""
        return ""

    def breaks_at(self, candidates: tuple[Values, ...]) -> Var | None:
        """The first unknown that no reading gets past, if there is one."""
        memories = frozenset([self.start])
        for place, var in enumerate(self.unknowns):
            memories = self._after(place, memories, candidates[place])
            if not memories:
                return var
        return None

    @cached_property
    def _automaton(self) -> _Automaton:
        layers: list[Moves] = []
        memories = [self.start]
        for var in self.unknowns:
            layer = {memory: self._moves_from(memory, var) for memory in memories}
            layers.append(layer)
            try:
                memories = list(dict.fromkeys(after for moves in layer.values() for after in moves.values()))
            except TypeError:
                raise PuzzleError(f"the step of {self} must give a number or a tuple, not a list or a set") from None
            if len(memories) > MOST_MEMORIES:
                raise PuzzleError(
                    f"{self} remembers too much; keep only what the rest of the line needs, or use Sum or Count"
                )
        good_ends = frozenset(memory for memory in memories if answer_of(self.end, self, [], (), memory))
        return _Automaton(layers, good_ends)

    def _moves_from(self, memory: Hashable, var: Var) -> dict[int, Hashable]:
        tried = {value: answer_of(self.step, self, [var], (value,), memory) for value in bits(var.full)}
        return {value: after for value, after in tried.items() if after is not None}

    def can_hold(self, candidates: tuple[Values, ...]) -> bool:
        return self.start in self._ending_well(candidates)[0]

    def _ending_well(self, candidates: tuple[Values, ...]) -> list[Memories]:
        """Before each place, and after the last: the memories from which the rest of the line can end well."""
        found = [self._automaton.good_ends]
        for place in reversed(range(len(candidates))):
            found.append(self._before(place, found[-1], candidates[place]))
        return found[::-1]

    def _onward(self, place: int, memories: Memories, values: Values, good: Memories) -> dict[int, Memories]:
        """The values at a place that lead to a good memory, each with what is then remembered."""
        after = {value: self._after(place, memories, 1 << value) for value in bits(values)}
        return {value: then for value, then in after.items() if not then.isdisjoint(good)}

    def support(self, candidates: tuple[Values, ...]) -> list[Values]:
        """The candidates that some way along the line uses."""
        good = self._ending_well(candidates)
        memories, used = frozenset([self.start]), []
        for place, values in enumerate(candidates):
            used.append(mask_of(self._onward(place, memories, values, good[place + 1])))
            memories = self._after(place, memories, values)
        return used

    @cached_property
    def _before(self) -> Callable[[int, Memories, Values], Memories]:
        """The memories from which one of some values leads to one of those given."""
        layers = self._automaton.layers

        @remembered
        def before(place: int, memories: Memories, values: Values) -> Memories:
            tried = bits(values)
            return frozenset(
                memory for memory, moves in layers[place].items() if not memories.isdisjoint(map(moves.get, tried))
            )

        return before

    @cached_property
    def _after(self) -> Callable[[int, Memories, Values], Memories]:
        """Kept for each place, since the lines that a technique tries differ in one cell."""
        layers = self._automaton.layers

        @remembered
        def after(place: int, memories: Memories, values: Values) -> Memories:
            moves = layers[place]
            return frozenset(
                then for memory in memories for value, then in moves[memory].items() if values >> value & 1
            )

        return after

    def candidates(self, state: State) -> tuple[Values, ...]:
        return tuple(state[var] for var in self.unknowns)

    def holds(self, state: State) -> bool:
        return self.can_hold(self.candidates(state))

    def fillings(self, candidates: tuple[Values, ...]) -> Iterator[Filling]:
        """An unknown that the line comes back to keeps its value."""
        good = self._ending_well(candidates)
        first_places = [self.unknowns.index(var) for var in self.unknowns]
        unfinished: list[tuple[Filling, Memories]] = [((), frozenset([self.start]))]
        while unfinished:
            check_time()
            filling, memories = unfinished.pop()
            place = len(filling)
            if place == len(candidates):
                yield filling
                continue
            first = first_places[place]
            values = candidates[place] if first == place else 1 << filling[first]
            onward = self._onward(place, memories, values, good[place + 1])
            unfinished += [((*filling, value), after) for value, after in reversed(onward.items())]

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        return cases_of([self], few(self.fillings(self.candidates(state)), most), state)

    def truth(self, cnf: Cnf) -> int:
        layers, good_ends = self._automaton
        # Backwards from the end: for each memory, a literal that is true when the rest of the line then ends well.
        succeeds = dict.fromkeys(good_ends, TRUE)
        for var, layer in zip(reversed(self.unknowns), reversed(layers), strict=True):
            then_succeeds, succeeds = succeeds, {}
            for memory, moves in layer.items():
                succeeds[memory] = cnf.any_of(
                    cnf.all_of((cnf.lit(var, value), then_succeeds.get(after, FALSE))) for value, after in moves.items()
                )
        return succeeds.get(self.start, FALSE)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
