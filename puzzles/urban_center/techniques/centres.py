"""Trying the clues on a cross that is only possible."""

from collections.abc import Iterator

from deducer.kit import MOST_CASES, Cell, Cells, Deduction, Fact, State, Values, cells_in, later, technique
from deducer.kit.words import capital, listed

from ..rules.roles import BLANK, CENTRE
from ._clue_fits import ClueFit, clue_fits, found_on_each
from ._reach import CrossBoard, Reach, Reason, clued_boards
from .shape import belonging, only_from

_EVERY_SUSPECT = -1


def _failed_centre(cross: ClueFit) -> Iterator[Deduction]:
    reach = cross.reach
    if reach.is_known:
        return
    for why in cross.faults:
        yield Deduction(
            [reach.roles[cross.centre].is_not(CENTRE)],
            rules=[*why.clues, reach.site],
            facts=why.facts,
            text=later(_failure_text, reach, why),
            look=reach.sure_cells,
        )
        if not cross.doubts(why):
            return


def _failure_text(reach: Reach, why: Reason) -> str:
    tips = [arm.cells[arm.least - 1] for arm in reach.arms if arm.run]
    runs = f"have to run to {listed(tips)}, and would " if tips else ""
    return f"A cross at {reach.centre} would {runs}{why.words}. So {reach.centre} is not a centre."


@technique(on=clued_boards, difficulty=2.5)
def failed_centre(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """A cell is no centre if its cross would hold clues that do not go together, or could reach none that fits."""
    return found_on_each(clue_fits(cross_board, state).values(), _failed_centre)


@technique(on=clued_boards, difficulty=3.4)
def rival_centres(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
    """Try each of the few centres that can reach a cell. Those whose cross would not fit its clues are out.

    If one is left, a cell that cannot be blank belongs to it. If none is, the cell is blank.
    """
    crosses = clue_fits(cross_board, state)
    for cell in cells_in(_worth_trying(cross_board, crosses, state)):
        owners = [crosses[reach.centre] for reach in cross_board.owners(cell, state)]
        if len(owners) > MOST_CASES + 1:
            continue
        clue = cross_board.clues.get(cell)
        own_clue = cross_board.liar.bit[clue] if clue else 0
        # Trusting more suspects can only rule out more centres, so an equal number means the same ones.
        numbers_out: set[int] = set()
        for trusted in (0, own_clue, _EVERY_SUSPECT):
            faults = _faults(cell, owners, trusted)
            if faults and len(faults) not in numbers_out:
                numbers_out.add(len(faults))
                yield from _verdict(cross_board, state, cell, owners, faults)


def _worth_trying(cross_board: CrossBoard, crosses: dict[int, ClueFit], state: State) -> Cells:
    """The unclaimed cells, but for those that a faultless cross is sure to have: two, where one must cover it."""
    once = twice = 0
    for cross in crosses.values():
        if not cross.faults:
            twice |= once & cross.reach.sure_cells
            once |= cross.reach.sure_cells
    coverage = cross_board.coverage(state)
    unclaimed = coverage.once & ~coverage.taken
    return unclaimed & ~twice & (cross_board.must_be_covered(state) | ~once)


def _faults(cell: Cell, owners: list[ClueFit], trusted: Values) -> dict[ClueFit, Reason]:
    """The centres that cannot take the cell, going by the valid clues and the suspects in `trusted`."""
    found = {}
    for owner in owners:
        for why in owner.stretched(cell).faults:
            if not owner.doubts(why) & ~trusted:
                found[owner] = why
                break
    return found


def _verdict(
    cross_board: CrossBoard, state: State, cell: Cell, owners: list[ClueFit], faults: dict[ClueFit, Reason]
) -> Iterator[Deduction]:
    reaches = [owner.reach for owner in owners]
    left = [owner.reach for owner in owners if owner not in faults]

    def deduction(conclusions: list[Fact], result: str, covered: Reason) -> Deduction:
        why = covered.given(*faults.values())
        return Deduction(
            conclusions,
            rules=[*why.clues, *(owner.reach.site for owner in faults)],
            facts=later(_why_only, why, cross_board, cell, reaches, state),
            text=later(_verdict_text, covered.words, cell, faults, reaches, result),
            difficulty=3.2 + 0.2 * len(faults),
            look=cell.bit,
        )

    if cross_board.must_be_covered(state) & cell.bit:
        if not left:
            yield deduction([], "That leaves no cross to take it", cross_board.why_covered(cell, state))
        elif outcome := belonging(cell, left, state):
            yield deduction(outcome.facts, f"So {outcome.words}", cross_board.why_covered(cell, state))
    is_blank = cross_board.roles[cell].is_(BLANK)
    if not left and state.allows(is_blank):
        yield deduction([is_blank], f"So {cell} is blank", Reason(""))


def _why_only(why: Reason, cross_board: CrossBoard, cell: Cell, reaches: list[Reach], state: State) -> list[Fact]:
    return [*why.facts, *cross_board.no_other_owner(cell, reaches, state)]


def _verdict_text(need: str, cell: Cell, faults: dict[ClueFit, Reason], reaches: list[Reach], result: str) -> str:
    start = f"{need}, and" if need else f"Look at {cell}:"
    cases = []
    for owner, fault in faults.items():
        taking = "" if owner.centre == cell else " that took it"
        cases.append(f"A cross at {owner.centre}{taking} would {fault.words}.")
    return capital(f"{start} {only_from(cell, reaches)}. {' '.join(cases)} {result}.")
