"""How far apart the twins of a digit must lie."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deducer.basics.bits import bits
from deducer.basics.board import Cells, cells_in
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.minimise import argued
from deducer.reasoning.technique import technique
from deducer.rules.digits.numbered_rooms import NumberedRoom

from ._seating import Seating, TwinGroup, cells_of, seatings

_MOST_REMEMBERED = 1 << 12
_FEWEST_TWINS = 3


class Span(NamedTuple):
    """The rows, or the columns, that a region must cross: from `first` to `last`, and one for each twin."""

    kind: str
    first: int
    last: int
    twins: int

    @property
    def lines(self) -> int:
        return max(self.last - self.first + 1, self.twins)

    def __str__(self) -> str:
        if self.lines == self.twins:
            return f"{self.twins} different {self.kind}s"
        return f"{self.kind}s {self.first} to {self.last}"


@lru_cache(_MOST_REMEMBERED)
def _bounds(cells: Cells) -> tuple[int, int, int, int]:
    rows, cols = zip(*((cell.row, cell.col) for cell in cells_in(cells)), strict=True)
    return min(rows), max(rows), min(cols), max(cols)


def _spans(party: TwinGroup) -> tuple[Span, Span] | None:
    """Those of a party that cannot be linked for their sake."""
    seats = [cells_of(slot) for slot in party.slots]
    if len(seats) < _FEWEST_TWINS or not all(seats):
        return None
    tops, bottoms, lefts, rights = zip(*map(_bounds, [*seats, *(c.bit for c in cells_in(party.cells))]), strict=True)
    rows, cols = Span("row", min(bottoms), max(tops), len(seats)), Span("column", min(rights), max(lefts), len(seats))
    return (rows, cols) if rows.lines + cols.lines - 1 > party.seating.size else None


@technique(on=seatings, difficulty=3.1)
def twin_spread(seating: Seating, state: State) -> Iterator[Deduction]:
    """Twins of one digit lie in different rows and columns, and a region that crosses R rows and C columns has at
    least R + C - 1 cells. A ? is not a digit whose twins it would spread too far.
    """
    for party in seating.parties(state):
        if _spans(party):
            yield _too_wide(state, party, None)
    for room in seating.rooms:
        for digit in () if room.number(state) else bits(room.values(state)):
            if _spans(party := seating.party(state, digit, room)):
                yield _too_wide(state, party, room)


def _too_wide(state: State, party: TwinGroup, guest: NumberedRoom | None) -> Deduction:
    seating, digit = party.seating, party.digit

    def text(known: State) -> str:
        spans = _spans(seating.party(known, digit, guest))
        assert spans
        rows, cols = spans
        cost = f"{rows} and {cols}. That takes {rows.lines + cols.lines - 1} cells, and it has {seating.size}."
        if not guest:
            return f"To hold its {rows.twins} twin {digit}s, their region must cross {cost}"
        more = f"As a {digit}, {guest} would make {rows.twins} twin {digit}s"
        return f"{more}, and their region would have to cross {cost} So that ? is not {digit}."

    return argued(
        state,
        guest.within(~(1 << digit)) if guest else [],
        rules=seating.rules(party),
        among=later(seating.known_of, state, digit),
        shown=lambda known: bool(_spans(seating.party(known, digit, guest))),
        text=text,
        look=guest.mask if guest else party.cells,
    )
