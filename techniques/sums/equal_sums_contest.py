"""Groups with one sum that compete for a digit."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from deducer.basics.bits import bits, highest, lowest, union
from deducer.basics.board import Cells
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import members

from ._open_sum import OpenSum, open_sum
from .equal_sums import EqualSums, equal_sums


@technique(on=equal_sums, difficulty=3.8, in_chains=False)
def contested_digit(equal: EqualSums, state: State) -> Iterator[Deduction]:
    """A cell of one group may see all the places that another with the same sum has for a digit. If taking the digit
    would drive the two sums apart, the cell cannot have it.

    A small group that takes a 1 stays small, just as a large group that loses its 1 grows.
    """
    if state.is_placed(equal.total):
        return
    rests = [rest for rule in equal.sums if (rest := open_sum(rule, state)).cells and rest.seeing.all_see(rest.cells)]
    for taker, loser in permutations(rests, 2):
        for digit, places, without in loser.view(_losses):
            peers = taker.seeing.grid.seeing_all(places)
            for var in taker.digits.at(peers & taker.cells & state.places(taker.digits, digit)):
                taking = _reach(taker, _taking(taker, _candidates(taker), var, digit))
                if taking and (highest(taking) < lowest(without) or lowest(taking) > highest(without)):
                    yield _contested(var, digit, taker, loser, places, is_smaller=taking < without)


def _candidates(rest: OpenSum) -> list[Values]:
    return [rest.state[var] for var in rest.seeing.at(rest.cells)]


def _taking(rest: OpenSum, known: Sequence[Values], cell: Var, digit: int) -> tuple[Values, ...]:
    pairs = zip(rest.seeing.at(rest.cells), known, strict=True)
    return tuple(1 << digit if var is cell else values for var, values in pairs)


def _losing(rest: OpenSum, known: Sequence[Values], places: Cells, digit: int) -> tuple[Values, ...]:
    pairs = zip(rest.seeing.at(rest.cells), known, strict=True)
    return tuple(values & ~(1 << digit) if var.cells & places else values for var, values in pairs)


def _reach(rest: OpenSum, candidates: tuple[Values, ...]) -> Values:
    """The totals that a group could make, if its open cells had these candidates."""
    return rest.sets.totals(candidates) << -rest.constant


def _losses(rest: OpenSum) -> list[tuple[int, Cells, Values]]:
    """Each digit whose loss would narrow a group's range, with its places and the totals that would be left."""
    known, found = _candidates(rest), []
    reach = _reach(rest, tuple(known))
    for digit in bits(union(known)):
        places = rest.state.places(rest.digits, digit) & rest.cells
        left = _reach(rest, _losing(rest, known, places, digit))
        if left and (lowest(left), highest(left)) != (lowest(reach), highest(reach)):
            found.append((digit, places, left))
    return found


def _contested(var: Var, digit: int, taker: OpenSum, loser: OpenSum, places: Cells, *, is_smaller: bool) -> Deduction:
    def candidates(rest: OpenSum, known: Sequence[Values]) -> tuple[Values, ...]:
        return _taking(rest, known, var, digit) if rest is taker else _losing(rest, known, places, digit)

    def limit(rest: OpenSum, known: Sequence[Values]) -> int:
        return (highest if (rest is taker) == is_smaller else lowest)(_reach(rest, candidates(rest, known)))

    @later
    def facts() -> Iterator[Fact]:
        for rest in (taker, loser):
            yield from map(rest.state.fact, rest.settled)
            yield from loosened(rest.state, rest.seeing.at(rest.cells), limit, rest)

    def makes(rest: OpenSum) -> str:
        known, sets = _candidates(rest), rest.sets
        value = limit(rest, known)
        best = members(sets.fitting(candidates(rest, known)) & sets.making(1 << value + rest.constant))[0]
        parts = [*map(rest.state.value, rest.settled), *bits(best)]
        working = f"{'+'.join(map(str, parts))} = " if len(parts) > 1 else ""
        return f"makes at {'most' if (rest is taker) == is_smaller else 'least'} {working}{value}"

    @later
    def text() -> str:
        return (
            f"With {digit} in {var}, {taker.rule} {makes(taker)}. But {var} sees every place for {digit} in "
            f"{loser.rule}, which without it {makes(loser)}. They have the same sum, so {var} is not {digit}."
        )

    rules = [rule for rest in (taker, loser) for rule in (rest.rule, *rest.reasons(rest.cells))]
    rules += taker.seeing.grid.sights_between(var.cells, places)
    return Deduction([var.is_not(digit)], rules=rules, facts=facts, text=text)
