"""The ways to fill the last few terms of a sum, one value each."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from deducer.bits import bits, highest, lowest, mask_of
from deducer.board import first_cell
from deducer.variables import Fact, Values

from .remainder import Remainder, loosened

Filling = tuple[int, ...]


class Fillings:
    def __init__(self, rest: Remainder) -> None:
        self.rest = rest
        variables, peers = rest.variables, rest.seeing.grid.peers
        self.candidates = tuple(rest.state[var] for var in variables)
        seen = [peers[first_cell(var.cells)] if var.slot else 0 for var in variables]
        self._sees = tuple(
            tuple(place for place, other in enumerate(variables[:number]) if other.slot and other.cells & cells)
            for number, cells in enumerate(seen)
        )
        self._weights = tuple(term.weight for term in rest.terms)

    def of(self, candidates: tuple[Values, ...]) -> tuple[Filling, ...]:
        return _fillings(candidates, self._weights, self._sees, self.rest.constant)

    def support(self, fillings: Sequence[Filling]) -> list[Values]:
        return [mask_of(filling[place] for filling in fillings) for place in range(len(self.candidates))]

    def needs_sight(self, harmless: Callable[[Filling], bool]) -> bool:
        """Whether a filling that is not `harmless` is ruled out only because digits cannot repeat."""
        blind = _fillings(self.candidates, self._weights, ((),) * len(self._sees), self.rest.constant)
        return not all(map(harmless, blind))

    def facts(self, harmless: Callable[[Filling], bool], *, sight: bool) -> list[Fact]:
        """Enough to rule out every filling that is not `harmless`."""
        rest, sees = self.rest, self._sees if sight else ((),) * len(self._sees)

        def enough(known: tuple[Values, ...]) -> bool:
            return all(map(harmless, _each_filling(known, self._weights, sees, rest.constant)))

        return loosened(rest.state, rest.variables, enough)


@lru_cache(20_000)
def _fillings(
    candidates: tuple[Values, ...], weights: tuple[int, ...], sees: tuple[tuple[int, ...], ...], constant: int
) -> tuple[Filling, ...]:
    return tuple(_each_filling(candidates, weights, sees, constant))


def _each_filling(
    candidates: Sequence[Values], weights: Sequence[int], sees: Sequence[Sequence[int]], constant: int
) -> Iterator[Filling]:
    """`sees` gives for each place the earlier ones that it must differ from."""
    least, most = [0], [0]
    for values, weight in zip(reversed(candidates), reversed(weights), strict=True):
        low, high = sorted((weight * lowest(values), weight * highest(values)))
        least.insert(0, least[0] + low)
        most.insert(0, most[0] + high)

    def extend(start: Filling, left: int) -> Iterator[Filling]:
        place, values = len(start), candidates[len(start)]
        for other in sees[place]:
            values &= ~(1 << start[other])
        if place == len(candidates) - 1:
            value, odd = divmod(left, weights[place])
            if value >= 0 and not odd and values >> value & 1:
                yield (*start, value)
            return
        for value in bits(values):
            if least[place + 1] <= (after := left - weights[place] * value) <= most[place + 1]:
                yield from extend((*start, value), after)

    return extend((), constant)
