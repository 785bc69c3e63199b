"""What all the crosses that could cover one cell have in common."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from deducer.kit import MOST_CASES, Cell, Cells, Deduction, Fact, State, Text, cells_in, later, now, technique
from deducer.kit.bits import mask_of
from deducer.kit.words import are, capital, listed, named

from ..rules.roles import BLANK, CENTRE, SIDE
from ._reach import CrossArm, CrossBoard, Reach, cross_boards
from .shape import only_from


def _ways(survey: CrossBoard, state: State) -> list[tuple[Cell, list[Reach]]]:
    """Each needy cell that a few centres can reach, with the least that each cross would take to have it."""
    owned = ((cell, survey.owners(cell, state)) for cell in cells_in(survey.needy(state) & survey.plan(state).twice))
    return [(cell, [at.stretched(cell) for at in owners]) for cell, owners in owned if len(owners) <= MOST_CASES]


def _either_way(
    survey: CrossBoard,
    state: State,
    ways: tuple[Cell, list[Reach]],
    conclusions: list[Fact],
    rest: Text,
    others: Sequence[Reach] = (),
) -> Deduction:
    cell, owners = ways
    clues, facts, need = survey.need(cell, state)
    return Deduction(
        conclusions,
        rules=clues,
        facts=later(
            lambda: [
                *facts,
                *survey.no_other_owner(cell, owners, state),
                *(fact for cross in (*owners, *others) for fact in cross.runs()),
            ]
        ),
        text=later(lambda: capital(f"{need}, and {only_from(cell, owners)}. {now(rest)}")),
        look=cell.bit,
    )


@technique(on=cross_boards, difficulty=2.8)
def common_ground(survey: CrossBoard, state: State) -> Iterator[Deduction]:
    """Take a cell that cannot be blank. If each cross that could cover it also covers another, that is not blank."""
    roles = survey.roles
    for cell, ways in state.memo(_ways, survey):
        if shared := reduce(and_, (way.core for way in ways), state.places(roles, BLANK) & ~cell.bit):
            rest = later(_covered, shared)
            yield _either_way(survey, state, (cell, ways), roles.are_not(shared, BLANK), rest)


def _covered(shared: Cells) -> str:
    return f"Each of those crosses would take {named(shared)}, so {are(shared, 'not blank')}."


def _in_the_way(survey: CrossBoard, state: State) -> Iterator[tuple[tuple[Cell, list[Reach]], list[Reach]]]:
    """The ways to each needy cell, and the other crosses that could overlap them all."""
    reaches = list(survey.plan(state).reaches.values())
    for cell, ways in state.memo(_ways, survey):
        others = reaches
        for way in ways:
            others = [other for other in others if other.cover & way.core]
        if others := [other for other in others if not other.cover & cell.bit]:
            yield (cell, ways), others


@technique(on=cross_boards, difficulty=3.0)
def right_of_way(survey: CrossBoard, state: State) -> Iterator[Deduction]:
    """A cell that cannot be blank needs one of the crosses that can reach it.

    So a cell is no centre if its own cross would overlap every one of them.
    """
    for ways, others in _in_the_way(survey, state):
        if blockers := [other for other in others if all(other.core & way.core for way in ways[1])]:
            conclusions = survey.roles.are_not(mask_of(other.centre for other in blockers), CENTRE)
            yield _either_way(survey, state, ways, conclusions, later(_crowded, ways[1], blockers), blockers)


def _crowded(ways: list[Reach], blockers: list[Reach]) -> str:
    first, *rest = blockers
    overlap = f"A cross at {first.centre} would take {_overlaps(ways, first)}"
    also = "".join(f" One at {other.centre} would take {_overlaps(ways, other)}." for other in rest)
    verdict = are(mask_of(other.centre for other in blockers), "not centres" if rest else "not a centre")
    return f"{overlap}.{also} So {verdict}."


def _overlaps(ways: list[Reach], other: Reach) -> str:
    """A few cells of a cross, of which each way needs one."""
    cells, left = [], [way.core for way in ways]
    while left:
        cells.append(max(cells_in(other.core), key=lambda cell: sum(bool(core & cell.bit) for core in left)))
        left = [core for core in left if not core & cells[-1].bit]
    needed = "which each of those crosses needs" if len(cells) == 1 else "and each of those crosses needs one of them"
    return f"{listed(sorted(cells))}, {needed}"


@technique(on=cross_boards, difficulty=3.8)
def blocking_arm(survey: CrossBoard, state: State) -> Iterator[Deduction]:
    """An arm stops before it would cut across every cross that could cover a cell, if that cell cannot be blank."""
    for ways, others in _in_the_way(survey, state):
        cores = [way.core for way in ways[1]]
        by_end: dict[tuple[int, Cell], dict[Reach, Fact]] = defaultdict(dict)
        for other in others:
            for arm, length in _first_blocks(other, cores):
                by_end[arm.way, arm.cells[length]][other] = other.stopping(arm, length)
        for (way, end), stops in by_end.items():
            rest = later(_cut_across, way, end, list(stops))
            yield _either_way(survey, state, ways, list(stops.values()), rest, list(stops))


def _first_blocks(reach: Reach, ways: list[Cells]) -> Iterator[tuple[CrossArm, int]]:
    """Each arm that could grow to overlap all the ways, and the longest that it can be without that."""
    clear = [way for way in ways if not way & reach.core]
    for arm, span in zip(reach.arms, reach.spans, strict=True):
        if clear and all(way & span for way in clear):
            yield arm, max(next(k for k, cell in enumerate(arm.cells) if way & cell.bit) for way in clear)


def _cut_across(way: int, end: Cell, blockers: list[Reach]) -> str:
    centres = listed((other.centre for other in blockers), "or")
    return (
        f"A cross at {centres} would overlap each of those crosses if its {SIDE[way]} arm reached {end}. "
        f"So such an arm stops before {end}."
    )
