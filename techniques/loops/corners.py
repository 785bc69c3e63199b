"""No lines or two meet at a point. So what comes to a corner of a number from outside limits what the number takes
there, and what the number takes limits what comes. A solver notes this with an arc, and passes it along a diagonal.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from deducer.basics.bits import bits, mask_of
from deducer.basics.cache import remembered
from deducer.basics.words import capital
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.loops.words import CORNERS

from ._numbers import DIAGONALS, Fillings, Number, numbers

Amounts = int
"""How many of the two links on one side of a point may be on: a set of 0, 1 and 2."""
_NEITHER, _ONE, _BOTH = 1 << 0, 1 << 1, 1 << 2
_ANY = _NEITHER | _ONE | _BOTH
_TAKES = {
    _NEITHER: "neither side",
    _ONE: "exactly one side",
    _NEITHER | _ONE: "at most one side",
    _BOTH: "both sides",
    _NEITHER | _BOTH: "both sides or neither",
    _ONE | _BOTH: "at least one side",
    _ANY: "any sides",
}
_COMING = {
    _NEITHER | _BOTH: "No line can come",
    _ONE: "Just one line comes",
    _NEITHER | _ONE: "A line comes",
}
"""What comes to a corner from outside, by what that lets the number take there."""
_CORNERS = range(4)
_LONGEST_DIAGONAL = 4


def _facing(amounts: Amounts) -> Amounts:
    """The amounts on the other side of the point, with which it has no lines or two."""
    return mask_of(lines - own for own in bits(amounts) for lines in (0, 2) if lines >= own)


_FACING = [_facing(amounts) for amounts in range(_ANY + 1)]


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
    """How many of the two sides at a corner are lines."""
    before, after = corner, (corner + 1) % 4
    return (filling >> before & 1) + (filling >> after & 1)


@remembered
def _suiting(fillings: Fillings, *limits: tuple[int, Amounts]) -> Fillings:
    def suits(filling: int) -> bool:
        return all(amounts >> _taken(filling, corner) & 1 for corner, amounts in limits)

    return tuple(filter(suits, fillings))


@remembered
def _amounts(fillings: Fillings, corner: int) -> Amounts:
    return mask_of(_taken(filling, corner) for filling in fillings)


def _fillings_left(number: Number, arcs: Sequence[Arc], state: State) -> Fillings:
    return _suiting(number.fillings(state), *[(arc.corner, arc.amounts) for arc in arcs])


def _taken_at(number: Number, corner: int, arcs: Sequence[Arc], state: State) -> Amounts:
    """What a number can take at one corner, given some arcs."""
    return _amounts(_fillings_left(number, arcs, state), corner)


@remembered
def _allowed_by(*outer_links: Values) -> Amounts:
    coming = mask_of(sum(marks) for marks in product(*map(bits, outer_links)))
    return _FACING[coming]


def _plain_arc(number: Number, corner: int, state: State) -> Arc:
    """Going by the links outside the corner alone."""
    return Arc(corner, _allowed_by(*[state.domains[var] for var in number.outer[corner]]))


def _arc(number: Number, corner: int, state: State, reach: int) -> Arc:
    """Looking through so many numbers along the diagonal."""
    plain = _plain_arc(number, corner, state)
    beyond = number.near.get(DIAGONALS[corner])
    if not reach or not beyond or len(beyond.fillings(state)) < 2:
        return plain
    shared = _opposite(corner)
    arcs = [_arc(beyond, other, state, reach - 1 if other == corner else 0) for other in _CORNERS if other != shared]
    amounts = _FACING[_taken_at(beyond, shared, arcs, state)]
    if not amounts or amounts == plain.amounts:
        return plain
    return Arc(corner, amounts, beyond, tuple(arcs))


def _fewest(number: Number, arcs: Sequence[Arc], state: State, shows: Callable[[Sequence[Arc]], bool]) -> list[Arc]:
    """Each arc is dropped, or read from the links alone, where that will do."""
    kept = list(arcs)
    for arc in sorted(arcs, key=lambda arc: -len(arc.numbers())):
        others = [other for other in kept if other is not arc]
        if shows(others):
            kept = others
        elif arc.beyond:
            kept = [*others, _plain_arc(number, arc.corner, state)]
            if not shows(kept):
                kept = [*others, _tidied(arc, arc.beyond, state)]
    return kept


def _tidied(arc: Arc, beyond: Number, state: State) -> Arc:
    """The same arc, resting on as little as it can."""

    def shows(arcs: Sequence[Arc]) -> bool:
        return _FACING[_taken_at(beyond, _opposite(arc.corner), arcs, state)] == arc.amounts

    return arc._replace(arcs=tuple(_fewest(beyond, arc.arcs, state, shows)))


@remembered
def _sent(amounts: Amounts, *outer_links: Values) -> tuple[Values, ...]:
    """What is left of the links outside a corner, given what the number takes there."""
    fitting = [marks for marks in product(*map(bits, outer_links)) if _FACING[amounts] >> sum(marks) & 1]
    if not fitting:
        return outer_links
    return tuple(mask_of(marks_of_one_link) for marks_of_one_link in zip(*fitting, strict=True))


def _shown(number: Number, arcs: Sequence[Arc], corner: int | None, state: State) -> list[Fact] | None:
    """The news for its sides, or for the links outside one corner. None if the number cannot be met."""
    fillings = _fillings_left(number, arcs, state)
    if not fillings:
        return None
    if corner is None:
        return number.agreed(fillings, state)
    outer = number.outer[corner]
    sent = _sent(_amounts(fillings, corner), *(state.domains[var] for var in outer))
    return [Fact(var, values) for var, values in zip(outer, sent, strict=True) if values != state[var]]


def _arguments(number: Number, state: State, reach: int) -> Iterator[tuple[list[Arc], Deduction]]:
    """Each deduction on the number's sides, or failing that on the links outside each corner, with its arcs."""
    if len(number.fillings(state)) < 2:
        return
    arcs = [_arc(number, corner, state, reach) for corner in _CORNERS]
    arcs = [arc for arc in arcs if arc.amounts != _ANY]
    if reach and not any(arc.beyond for arc in arcs):
        return
    for corner in (None, *_CORNERS):
        news = _shown(number, arcs, corner, state)
        if news == []:
            continue
        used = _fewest(number, arcs, state, partial(_shows, number, corner, state, news))
        others = [other.rule for arc in used for other in arc.numbers()]
        rules = [number.rule, *others, number.track.no_branch]
        deduction = Deduction(
            news or [],
            rules=rules,
            facts=later(_grounds, number, used, corner, state),
            text=later(_told, number, used, corner, news, state),
            difficulty=2.0 + 0.25 * len(rules) if reach else _price_close_by(used),
        )
        yield used, deduction
        if corner is None:
            return


def _price_close_by(arcs: Sequence[Arc]) -> float:
    """A corner to which no line can come is the first thing that a solver looks for."""
    is_cornered = arcs and all(arc.amounts == _NEITHER | _BOTH for arc in arcs)
    return 1.6 if is_cornered else 2.2


def _shows(number: Number, corner: int | None, state: State, news: list[Fact] | None, arcs: Sequence[Arc]) -> bool:
    return _shown(number, arcs, corner, state) == news


def _grounds(number: Number, arcs: Sequence[Arc], corner: int | None, state: State) -> list[Fact]:
    corners = [arc.corner for arc in arcs if not arc.beyond]
    if corner is not None:
        corners.append(corner)
    outer_links = [var for each in corners for var in number.outer[each]]
    facts = number.known(state) + [state.fact(var) for var in outer_links if state[var] != var.full]
    for arc in arcs:
        if arc.beyond:
            facts += _grounds(arc.beyond, arc.arcs, None, state)
    return facts


def _corner(corner: int) -> str:
    return f"{CORNERS[DIAGONALS[corner]]} corner"


def _then(earlier: Sequence[Arc]) -> str:
    return "Then " if earlier else ""


def _reasons(number: Number, arcs: Sequence[Arc], state: State) -> Iterator[str]:
    for arc in arcs:
        takes = f"takes {_TAKES[arc.amounts]} there"
        if arc.beyond:
            yield from _reasons(arc.beyond, arc.arcs, state)
            shared = _opposite(arc.corner)
            given = _TAKES[_taken_at(arc.beyond, shared, arc.arcs, state)]
            start = f"{_then(arc.arcs)}{arc.beyond.rule} takes {given} at its {_corner(shared)}"
            yield capital(f"{start}, so {number.rule} {takes}.")
        else:
            coming = _COMING.get(arc.amounts, "Two lines come")
            yield f"{coming} from outside to the {_corner(arc.corner)} of {number.rule}, so it {takes}."


def _told(number: Number, arcs: Sequence[Arc], corner: int | None, news: list[Fact] | None, state: State) -> str:
    if not news:
        ending = f"Then {number.rule} cannot be met."
    elif corner is None:
        ending = f"To meet {number.rule}, {number.track.words.told(news, number.cell.bit)}."
    else:
        amounts = _taken_at(number, corner, arcs, state)
        takes = f"takes {_TAKES[amounts]} at its {_corner(corner)}"
        beyond = number.track.words.told(news)
        ending = capital(f"{_then(arcs)}{number.rule} {takes}. Since two lines or none meet there, {beyond}.")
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
            last = number
            for _ in range(_LONGEST_DIAGONAL):
                if way not in last.near:
                    break
                last = last.near[way]
                variables += last.variables
        self.variables = list(dict.fromkeys(variables))


def _diagonals(model: Model) -> list[Diagonals]:
    return [Diagonals(number) for number in numbers(model) if any(way in number.near for way in DIAGONALS)]


def _far_off(subject: Diagonals, state: State) -> list[tuple[bool, Deduction]]:
    """Each deduction that uses other numbers, and whether it runs from a 3 to a 3."""
    found = []
    for arcs, deduction in _arguments(subject.number, state, _LONGEST_DIAGONAL):
        if others := [number for arc in arcs for number in arc.numbers()]:
            first, *between, last = (number.rule.least for number in (subject.number, *others))
            is_pattern = len(arcs) == 1 and first == last == 3 and all(value == 2 for value in between)
            found.append((is_pattern, deduction))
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
