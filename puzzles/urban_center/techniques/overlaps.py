"""What all the crosses that could cover one cell have in common."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deducer.kit import MOST_CASES, Cell, Cells, Deduction, Fact, State, Text, cells_in, later, now, technique
from deducer.kit.bits import mask_of
from deducer.kit.words import are, capital, listed, pointed_at

from ..rules.roles import CENTRE, SIDE
from ._reach import CrossArm, CrossBoard, Reach, cross_boards
from .shape import only_from


class Rivals(NamedTuple):
    """A cell that must be covered, and the few crosses that could do so, each stretched just far enough."""

    cell: Cell
    crosses: list[Reach]


def _rivals(cross_board: CrossBoard, state: State) -> list[Rivals]:
    found = []
    for cell in cells_in(cross_board.must_be_covered(state) & cross_board.coverage(state).twice):
        owners = cross_board.owners(cell, state)
        if len(owners) <= MOST_CASES:
            found.append(Rivals(cell, [owner.stretched(cell) for owner in owners]))
    return found


def _either_way(
    cross_board: CrossBoard,
    state: State,
    rivals: Rivals,
    conclusions: list[Fact],
    ending: Text,
    blockers: Sequence[Reach] = (),
) -> Deduction:
    cell, owners = rivals
    covered = cross_board.why_covered(cell, state)

    @later
    def facts() -> list[Fact]:
        runs = [fact for cross in (*owners, *blockers) for fact in cross.runs()]
        return [*covered.facts, *cross_board.no_other_owner(cell, owners, state), *runs]

    @later
    def text() -> str:
        return capital(f"{covered.words}, and {only_from(cell, owners)}. {now(ending)}")

    return Deduction(conclusions, rules=covered.clues, facts=facts, text=text, look=cell.bit)


def _in_the_way(cross_board: CrossBoard, state: State) -> Iterator[tuple[Rivals, list[Reach]]]:
    """The rivals for each cell, and the other crosses that could overlap them all."""
    reaches = list(cross_board.coverage(state).reaches.values())
    for rivals in state.memo(_rivals, cross_board):
        others = reaches
        for cross in rivals.crosses:
            others = [other for other in others if other.possible_cells & cross.sure_cells]
        others = [other for other in others if not other.possible_cells & rivals.cell.bit]
        if others:
            yield rivals, others


@technique(on=cross_boards, difficulty=3.0)
def right_of_way(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """A cell that cannot be blank needs one of the crosses that can reach it.

    So a cell is no centre if its own cross would overlap every one of them.
    """
    for rivals, others in _in_the_way(cross_board, state):
        blockers = [other for other in others if all(other.sure_cells & cross.sure_cells for cross in rivals.crosses)]
        if blockers:
            conclusions = cross_board.roles.are_not(mask_of(other.centre for other in blockers), CENTRE)
            ending = later(_crowded, rivals.crosses, blockers)
            yield _either_way(cross_board, state, rivals, conclusions, ending, blockers)


def _crowded(crosses: list[Reach], blockers: list[Reach]) -> str:
    first, *rest = blockers
    overlap = f"A cross at {first.centre} would take {_overlaps(crosses, first)}"
    also = "".join(f" One at {other.centre} would take {_overlaps(crosses, other)}." for other in rest)
    verdict = are(mask_of(other.centre for other in blockers), "not centres" if rest else "not a centre")
    return f"{overlap}.{also} So {verdict}."


def _overlaps(crosses: list[Reach], blocker: Reach) -> str:
    """A few cells of the blocker, of which each cross needs one."""
    cells = []
    unblocked = [cross.sure_cells for cross in crosses]
    while unblocked:
        most_needed = max(cells_in(blocker.sure_cells), key=lambda cell: sum(1 for own in unblocked if own & cell.bit))
        cells.append(most_needed)
        unblocked = [own for own in unblocked if not own & most_needed.bit]
    needed = "which each of those crosses needs" if len(cells) == 1 else "and each of those crosses needs one of them"
    return f"{listed(sorted(cells))}, {needed}"


@technique(on=cross_boards, difficulty=3.8)
def blocking_arm(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """An arm stops before it would cut across every cross that could cover a cell, if that cell cannot be blank."""
    for rivals, others in _in_the_way(cross_board, state):
        crosses = [cross.sure_cells for cross in rivals.crosses]
        by_end: dict[tuple[int, Cell], dict[Reach, Fact]] = defaultdict(dict)
        for other in others:
            for arm, length in _first_blocks(other, crosses):
                by_end[arm.way, arm.cells[length]][other] = other.stopping(arm, length)
        for (way, end), stops in by_end.items():
            blockers = list(stops)
            ending = later(_cut_across, way, end, blockers)
            yield _either_way(cross_board, state, rivals, list(stops.values()), ending, blockers)


def _first_blocks(reach: Reach, crosses: list[Cells]) -> Iterator[tuple[CrossArm, int]]:
    """Each arm that could grow to overlap all the crosses, and the longest that it can be without that."""
    clear = [cross for cross in crosses if not cross & reach.sure_cells]
    for arm, span in zip(reach.arms, reach.spans, strict=True):
        if clear and all(cross & span for cross in clear):
            yield arm, max(_length_before(arm, cross) for cross in clear)


def _length_before(arm: CrossArm, cells: Cells) -> int:
    return next(length for length, cell in enumerate(arm.cells) if cells & cell.bit)


def _cut_across(way: int, end: Cell, blockers: list[Reach]) -> str:
    centres = pointed_at(mask_of(other.centre for other in blockers), "or")
    return (
        f"A cross at {centres} would overlap each of those crosses if its {SIDE[way]} arm reached {end}. "
        f"So such an arm stops before {end}."
    )
