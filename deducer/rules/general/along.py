"""A rule that is read along a line, one unknown after another, so that its length costs little."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property

import attrs

from deducer.basics.bits import bits, mask_of
from deducer.basics.cache import remembered
from deducer.errors import PuzzleError
from deducer.model.cnf import FALSE, TRUE, Cnf
from deducer.model.rule import TitledRule
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.reasoning.cases import MOST_CASES, Cases, few
from deducer.rules.general.choices import as_unknowns
from deducer.rules.general.predicate import Filling, answer_of, cases_of

_MOST_MEMORIES = 2000
Moves = dict[Hashable, dict[int, Hashable]]
"""From what is remembered before an unknown, and its value, to what is remembered after it."""


class Along(TitledRule):
    """`step` takes what is remembered so far, from `start`, and the next value. It gives what to remember, or None if
    the rule is broken. `end` says whether what is remembered at the end will do.
    """

    unknowns: Sequence[Var] = attrs.field(converter=as_unknowns)
    step: Callable[..., Hashable]
    start: Hashable = attrs.field(default=0, kw_only=True)
    end: Callable[..., object] = attrs.field(default=lambda memory: True, kw_only=True)

    def __attrs_post_init__(self) -> None:
        _ = self._moves  # so that a rule too large is refused at once

    @property
    def variables(self) -> Sequence[Var]:
        return self.unknowns

    @cached_property
    def _moves(self) -> tuple[list[Moves], set[Hashable]]:
        """Those at each unknown, and the memories that the line may end on."""
        layers: list[Moves] = []
        memories = [self.start]
        for var in self.unknowns:
            tried = {m: {v: answer_of(self.step, self, [var], (v,), m) for v in bits(var.full)} for m in memories}
            layers.append(
                {m: {v: after for v, after in moves.items() if after is not None} for m, moves in tried.items()}
            )
            try:
                memories = list(dict.fromkeys(after for moves in layers[-1].values() for after in moves.values()))
            except TypeError:
                raise PuzzleError(f"the step of {self} must give a number or a tuple, not a list or a set") from None
            if len(memories) > _MOST_MEMORIES:
                raise PuzzleError(
                    f"{self} remembers too much; keep only what the rest of the line needs, or use Sum or Count"
                )
        return layers, {memory for memory in memories if answer_of(self.end, self, [], (), memory)}

    @cached_property
    def live(self) -> Callable[[tuple[Values, ...]], list[Moves]]:
        """The moves that lead to a good end, given the candidates of each unknown."""
        return remembered(self._live)

    def _live(self, candidates: tuple[Values, ...]) -> list[Moves]:
        layers, good = self._moves
        live: list[Moves] = []
        for layer, values in zip(layers[::-1], candidates[::-1], strict=True):
            kept = {
                m: {v: after for v, after in moves.items() if values >> v & 1 and after in good}
                for m, moves in layer.items()
            }
            live.insert(0, {memory: moves for memory, moves in kept.items() if moves})
            good = set(live[0])
        return live

    def support(self, candidates: tuple[Values, ...]) -> list[Values]:
        """The candidates that some way along the line uses."""
        memories, used = {self.start}, []
        for layer in self.live(candidates):
            moves = [move for memory in memories for move in layer.get(memory, {}).items()]
            used.append(mask_of(value for value, _ in moves))
            memories = {after for _, after in moves}
        return used

    def can_hold(self, candidates: tuple[Values, ...]) -> bool:
        memories = frozenset([self.start])
        for place, values in enumerate(candidates):
            memories = self._after(place, memories, values)
        return not memories.isdisjoint(self._moves[1])

    @cached_property
    def _after(self) -> Callable[[int, frozenset[Hashable], Values], frozenset[Hashable]]:
        """Kept for each place, since the lines that a technique tries differ in one cell."""
        layers = self._moves[0]
        return remembered(
            lambda place, memories, values: frozenset(
                after for memory in memories for value, after in layers[place][memory].items() if values >> value & 1
            )
        )

    def candidates(self, state: State) -> tuple[Values, ...]:
        return tuple(state[var] for var in self.unknowns)

    def holds(self, state: State) -> bool:
        return self.can_hold(self.candidates(state))

    def _fillings(self, layers: list[Moves], memory: Hashable) -> Iterator[Filling]:
        if not layers:
            yield ()
        for value, after in layers[0].get(memory, {}).items() if layers else ():
            yield from ((value, *rest) for rest in self._fillings(layers[1:], after))

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        return cases_of(self, few(self._fillings(self.live(self.candidates(state)), self.start), most), state)

    def truth(self, cnf: Cnf) -> int:
        layers, good = self._moves
        succeeds = dict.fromkeys(good, TRUE)
        for var, layer in zip(self.unknowns[::-1], layers[::-1], strict=True):
            succeeds = {
                memory: cnf.any_of(
                    cnf.all_of((cnf.lit(var, v), succeeds.get(after, FALSE))) for v, after in moves.items()
                )
                for memory, moves in layer.items()
            }
        return succeeds.get(self.start, FALSE)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))
