"""How far apart the twins of a digit must lie."""

from collections.abc import Iterator
from typing import NamedTuple

from deducer.kit import Cells, Deduction, State, argued, cells_in, later, technique
from deducer.kit.bits import bits, union
from deducer.kit.caches import remembered
from deducer.kit.numbered_rooms import NumberedRoom
from deducer.kit.words import listed, named

from ._seating import Seating, TwinGroup, seatings

_FEWEST_TWINS = 3
_MOST_PLACES = 4
"""A twin with more places than this is named by its clue alone."""


@technique(on=seatings, difficulty=3.1)
def twin_spread(seating: Seating, state: State) -> Iterator[Deduction]:
    """Twins of one digit lie in different rows and columns, and a region that crosses R rows and C columns has at
    least R + C - 1 cells. So k twins cost 2k - 1 cells, and a ? is not a digit whose twins it would spread too far.
    """
    for group in seating.groups(state):
        if _spread_if_too_wide(group):
            yield _too_wide(state, group, None)
    clues = seating.twin_regions.clues_by_number(state)
    for digit in filter(None, clues):
        yield from _no_room_for_another(seating, state, digit)
    for room in seating.rooms:
        if room.number(state):
            continue
        for digit in bits(room.values(state)):
            group = seating.group(state, digit, room)
            is_said_of_all = 2 * len(clues.get(digit, [])) + 1 > seating.size
            if _spread_if_too_wide(group) and not is_said_of_all:
                yield _too_wide(state, group, room)


def _no_room_for_another(seating: Seating, state: State, digit: int) -> Iterator[Deduction]:
    """One more twin would cost too many cells wherever it lay, so this is said of every ? at once."""
    clues = seating.twin_regions.clues_by_number(state)
    own = clues.get(digit, [])
    able = [room for room in clues.get(0, []) if room.values(state) & 1 << digit]
    twins = len(own) + 1
    if able and 2 * twins - 1 > seating.size:
        lemmas = seating.twin_regions.lemmas[digit]
        yield Deduction(
            [fact for room in able for fact in room.within(~(1 << digit))],
            rules=[lemmas.region, *lemmas.of(own + able), seating.twin_regions.targets, seating.ways.houses],
            facts=[fact for room in own for fact in room.within(1 << digit)],
            text=(
                f"{len(own)} clues are {digit}. Another would spread their region over {twins} rows and {twins} "
                f"columns, which takes {2 * twins - 1} cells, and it has {seating.size}. So no ? "
                f"{'that is still open ' if any(room.unknown for room in own) else ''}is {digit}."
            ),
        )


class _Span(NamedTuple):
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


class _Spread(NamedTuple):
    rows: _Span
    columns: _Span

    @property
    def cells(self) -> int:
        return self.rows.lines + self.columns.lines - 1


@remembered
def _bounds(cells: Cells) -> tuple[int, int, int, int]:
    """The top and bottom rows of some cells, and their left and right columns."""
    rows = [cell.row for cell in cells_in(cells)]
    columns = [cell.col for cell in cells_in(cells)]
    return min(rows), max(rows), min(columns), max(columns)


def _spread_if_too_wide(group: TwinGroup) -> _Spread | None:
    twins = len(group.twins)
    if twins < _FEWEST_TWINS or not all(twin.cells for twin in group.twins):
        return None
    stops = [twin.cells for twin in group.twins] + [cell.bit for cell in cells_in(group.cells)]
    tops, bottoms, lefts, rights = zip(*map(_bounds, stops), strict=True)
    # One stop is no lower than the highest bottom, and one no higher than the lowest top.
    spread = _Spread(_Span("row", min(bottoms), max(tops), twins), _Span("column", min(rights), max(lefts), twins))
    return spread if spread.cells > group.seating.size else None


def _listed(group: TwinGroup) -> str:
    """`3 twin 1s: those of the 1 above column 2 (r1c2 or r3c2), ...`."""
    twins = (f"{twin.clue or 'a ?'}{_places(twin.cells)}" for twin in group.twins)
    others = group.cells & ~union(twin.cells for twin in group.twins)
    also = f", in a region with {named(others)}" if others else ""
    return f"{len(group.twins)} twin {group.digit}s: those of {listed(twins)}{also}"


def _places(cells: Cells) -> str:
    return f" ({named(cells, 'or')})" if cells.bit_count() <= _MOST_PLACES else ""


def _too_wide(state: State, group: TwinGroup, supposed: NumberedRoom | None) -> Deduction:
    seating, digit = group.seating, group.digit

    def spread_by(cited: State) -> _Spread | None:
        return _spread_if_too_wide(seating.group(cited, digit, supposed))

    def text(cited: State) -> str:
        spread = spread_by(cited)
        assert spread
        twins = _listed(seating.group(cited, digit, supposed))
        cost = (
            f"Their region must cross {spread.rows} and {spread.columns}, which takes "
            f"{spread.rows.lines}+{spread.columns.lines}-1 = {spread.cells} cells, and it has {seating.size}."
        )
        if not supposed:
            return f"There are {twins}. {cost}"
        return f"As a {digit}, {supposed} would make {twins}. {cost} So that ? is not {digit}."

    return argued(
        state,
        supposed.within(~(1 << digit)) if supposed else [],
        rules=seating.rules(group),
        among=later(seating.known_of, state, digit),
        shown=lambda cited: spread_by(cited) is not None,
        text=text,
        look=supposed.mask if supposed else group.cells,
        gist=later("the twin {}s lie too far apart for one region".format, digit),
    )
