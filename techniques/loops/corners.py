"""No lines or two meet at a point. So what comes to a corner of a number from outside limits what the number takes
there, and what the number takes limits what comes. A solver notes this with an arc, and passes it along a diagonal.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of
from deducer.basics.words import capital
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.loops.words import CORNERS

from ._numbers import DIAGONALS, Number, numbers

Amounts = int
"""How many of the two links on one side of a point may be on: a set of 0, 1 and 2."""
_ANY, _BOTH_OR_NEITHER = 0b111, 0b101
_FACING = [mask_of(n for n in range(3) if any(n + m in (0, 2) for m in bits(amounts))) for amounts in range(8)]
_TAKES = {
    1: "neither side",
    2: "exactly one side",
    3: "at most one side",
    4: "both sides",
    5: "both sides or neither",
    6: "at least one side",
    7: "any sides",
}
_LONGEST_DIAGONAL = 4


class Arc(NamedTuple):
    """What a number may take at a corner: by the links outside it, or by the `arcs` of the number `beyond` it."""

    corner: int
    amounts: Amounts
    beyond: Number | None = None
    arcs: tuple["Arc", ...] = ()

    def numbers(self) -> list[Number]:
        return [self.beyond, *(number for arc in self.arcs for number in arc.numbers())] if self.beyond else []


def _opposite(corner: int) -> int:
    """Corners count clockwise from 0."""
    return (corner + 2) % 4


def _taken(filling: int, corner: int) -> int:
    return (filling >> corner & 1) + (filling >> (corner + 1) % 4 & 1)


@cache
def _suiting(fillings: tuple[int, ...], *arcs: tuple[int, Amounts]) -> tuple[int, ...]:
    return tuple(it for it in fillings if all(amounts >> _taken(it, corner) & 1 for corner, amounts in arcs))


@cache
def _amounts(fillings: tuple[int, ...], corner: int) -> Amounts:
    return mask_of(_taken(filling, corner) for filling in fillings)


def _left(number: Number, arcs: Sequence[Arc], state: State) -> tuple[int, ...]:
    return _suiting(number.fillings(state), *(arc[:2] for arc in arcs))


@cache
def _coming(*domains: Values) -> Amounts:
    return _FACING[mask_of(map(sum, product(*map(bits, domains))))]


def _plain(number: Number, corner: int, state: State) -> Arc:
    return Arc(corner, _coming(*(state.domains[var] for var in number.outer[corner])))


def _arc(number: Number, corner: int, state: State, reach: int) -> Arc:
    """Looking through so many numbers along the diagonal."""
    plain = _plain(number, corner, state)
    if not reach or not (beyond := number.near.get(DIAGONALS[corner])) or len(beyond.fillings(state)) < 2:
        return plain
    arcs = [_arc(beyond, k, state, reach - 1 if k == corner else 0) for k in range(4) if k != _opposite(corner)]
    amounts = _FACING[_amounts(_left(beyond, arcs, state), _opposite(corner))]
    return Arc(corner, amounts, beyond, tuple(arcs)) if amounts and amounts != plain.amounts else plain


def _fewest(number: Number, arcs: Sequence[Arc], state: State, shows: Callable[[Sequence[Arc]], bool]) -> list[Arc]:
    """Each arc is dropped, or read from the links alone, where that will do."""
    kept = list(arcs)
    for arc in sorted(arcs, key=lambda arc: -len(arc.numbers())):
        others = [other for other in kept if other is not arc]
        if shows(others):
            kept = others
        elif arc.beyond:
            plain = _plain(number, arc.corner, state)
            kept = [*others, plain if shows([*others, plain]) else _tidied(arc, arc.beyond, state)]
    return kept


def _tidied(arc: Arc, beyond: Number, state: State) -> Arc:
    def shows(arcs: Sequence[Arc]) -> bool:
        return _FACING[_amounts(_left(beyond, arcs, state), _opposite(arc.corner))] == arc.amounts

    return arc._replace(arcs=tuple(_fewest(beyond, arc.arcs, state, shows)))


@cache
def _sent(amounts: Amounts, *domains: Values) -> tuple[Values, ...]:
    """What is left of the links outside a corner, given what the number takes there."""
    fitting = [values for values in product(*map(bits, domains)) if _FACING[amounts] >> sum(values) & 1]
    return tuple(map(mask_of, zip(*fitting, strict=True))) if fitting else domains


def _shown(number: Number, arcs: Sequence[Arc], corner: int | None, state: State) -> list[Fact] | None:
    """The news for its sides, or for the links outside one corner. None if the number cannot be met."""
    if not (fillings := _left(number, arcs, state)):
        return None
    if corner is None:
        return number.agreed(fillings, state)
    outer = number.outer[corner]
    sent = _sent(_amounts(fillings, corner), *(state.domains[var] for var in outer))
    return [Fact(var, values) for var, values in zip(outer, sent, strict=True) if values != state[var]]


def _arguments(number: Number, state: State, reach: int) -> Iterator[tuple[list[Arc], Deduction]]:
    if len(number.fillings(state)) < 2:
        return
    arcs = [arc for corner in range(4) if (arc := _arc(number, corner, state, reach)).amounts != _ANY]
    if reach and not any(arc.beyond for arc in arcs):
        return
    for corner in (None, *range(4)):
        if (news := _shown(number, arcs, corner, state)) != []:
            used = _fewest(number, arcs, state, _showing(number, corner, state, news))
            rules = [number.rule, *(each.rule for arc in used for each in arc.numbers()), number.track.no_branch]
            facts, text = later(_grounds, number, used, corner, state), later(_told, number, used, corner, news, state)
            difficulty = 2.0 + 0.25 * len(rules) if reach else _price_close_by(used)
            yield used, Deduction(news or [], rules=rules, facts=facts, text=text, difficulty=difficulty)
            if corner is None:
                return


def _price_close_by(arcs: Sequence[Arc]) -> float:
    """A corner to which no line can come is the first thing that a solver looks for."""
    is_cornered = arcs and all(arc.amounts == _BOTH_OR_NEITHER for arc in arcs)
    return 1.6 if is_cornered else 2.2


def _showing(number: Number, corner: int | None, state: State, news: object) -> Callable[[Sequence[Arc]], bool]:
    return lambda arcs: _shown(number, arcs, corner, state) == news


def _grounds(number: Number, arcs: Sequence[Arc], corner: int | None, state: State) -> list[Fact]:
    corners = [arc.corner for arc in arcs if not arc.beyond] + ([] if corner is None else [corner])
    facts = [state.fact(var) for k in corners for var in number.outer[k] if state[var] != var.full]
    further = (fact for arc in arcs if arc.beyond for fact in _grounds(arc.beyond, arc.arcs, None, state))
    return [*number.known(state), *facts, *further]


def _corner(corner: int) -> str:
    return f"{CORNERS[DIAGONALS[corner]]} corner"


def _then(earlier: Sequence[Arc]) -> str:
    return "Then " if earlier else ""


def _reasons(number: Number, arcs: Sequence[Arc], state: State) -> Iterator[str]:
    for arc in arcs:
        where, takes = f"the {_corner(arc.corner)} of {number.rule}", f"{_TAKES[arc.amounts]} there"
        if arc.beyond:
            yield from _reasons(arc.beyond, arc.arcs, state)
            given = _TAKES[_amounts(_left(arc.beyond, arc.arcs, state), _opposite(arc.corner))]
            start = f"{_then(arc.arcs)}{arc.beyond.rule} takes {given} at its {_corner(_opposite(arc.corner))}"
            yield capital(f"{start}, so {number.rule} takes {takes}.")
        else:
            coming = {0b101: "No line can come", 0b010: "Just one line comes", 0b011: "A line comes"}
            yield f"{coming.get(arc.amounts, 'Two lines come')} from outside to {where}, so it takes {takes}."


def _told(number: Number, arcs: Sequence[Arc], corner: int | None, news: list[Fact] | None, state: State) -> str:
    if not news:
        ending = f"Then {number.rule} cannot be met."
    elif corner is None:
        ending = f"To meet {number.rule}, {number.track.words.told(news, number.cell.bit)}."
    else:
        amounts = _amounts(_left(number, arcs, state), corner)
        takes = f"takes {_TAKES[amounts]} at its {_corner(corner)}"
        ending = capital(f"{_then(arcs)}{number.rule} {takes}. So {number.track.words.told(news)}.")
    return " ".join([*_reasons(number, arcs, state), ending])


@technique(on=numbers, difficulty=1.6)
def clue_in_a_corner(number: Number, state: State) -> Iterator[Deduction]:
    """Where no line can come to a corner of a number from outside, the number takes both its sides there or neither.
    So a 3 in a corner takes both, a 1 neither, and a 2 sends a line out of each of the next corners.

    A line that does come to a corner leaves the number at most one of the two sides there: a 3 then takes the other
    two. And where a number takes exactly one side at a corner, exactly one line leads away from it.
    """
    return (deduction for _, deduction in _arguments(number, state, 0))


class Diagonals:
    """A number, with those that lie in a row from its corners."""

    def __init__(self, number: Number) -> None:
        self.number = number
        variables: list[Var] = [*number.variables]
        for way in DIAGONALS:
            beyond: Number | None = number
            for _ in range(_LONGEST_DIAGONAL):
                beyond = beyond and beyond.near.get(way)
                variables += beyond.variables if beyond else []
        self.variables = list(dict.fromkeys(variables))


def _diagonals(model: Model) -> list[Diagonals]:
    return [Diagonals(number) for number in numbers(model) if any(way in number.near for way in DIAGONALS)]


def _far_off(subject: Diagonals, state: State) -> list[tuple[bool, Deduction]]:
    """Each deduction that uses other numbers, and whether it runs from a 3 to a 3."""
    found = []
    for arcs, deduction in _arguments(subject.number, state, _LONGEST_DIAGONAL):
        if others := [number for arc in arcs for number in arc.numbers()]:
            is_pattern = len(arcs) == 1 and subject.number.rule.least == others[-1].rule.least == 3
            found.append((is_pattern and all(number.rule.least == 2 for number in others[:-1]), deduction))
    return found


@technique(on=_diagonals, difficulty=2.8)
def diagonal_threes(subject: Diagonals, state: State) -> Iterator[Deduction]:
    """A 3 takes at least one side at each corner, which leaves a 3 diagonal to it at most one. So each takes its two
    far sides. Any 2s between them pass this on.
    """
    return (deduction for is_pattern, deduction in state.memo(_far_off, subject) if is_pattern)


@technique(on=_diagonals, difficulty=3.0)
def along_the_diagonal(subject: Diagonals, state: State) -> Iterator[Deduction]:
    """What one number takes at a corner limits the number diagonal to it, and that in turn the next. A 2 that takes
    exactly one side at a corner takes exactly one at the opposite corner.
    """
    return (deduction for is_pattern, deduction in state.memo(_far_off, subject) if not is_pattern)
