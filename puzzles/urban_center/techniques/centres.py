"""Trying the clues on a cross that is only possible."""

from collections.abc import Iterator

from deducer.kit import MOST_CASES, Cell, Deduction, Fact, State, Values, cells_in, later, technique
from deducer.kit.words import capital, listed

from ..rules.roles import BLANK, CENTRE
from ._clue_fits import ClueFit, Why, each, readings
from ._reach import CrossBoard, Reach, clued_boards
from .shape import belonging, only_from


def _failed_centre(cross: ClueFit) -> Iterator[Deduction]:
    reach = cross.reach
    for why in () if reach.is_known else cross.faults:
        yield Deduction(
            [reach.roles[cross.centre].is_not(CENTRE)],
            rules=[*why.clues, reach.site],
            facts=why.facts,
            text=later(_failure_text, reach, why),
            look=reach.core,
        )
        if not cross.doubts(why):
            return


def _failure_text(reach: Reach, why: Why) -> str:
    tips = [arm.cells[arm.least - 1] for arm in reach.arms if arm.run]
    runs = f"have to run to {listed(tips)}, and would " * bool(tips)
    return f"A cross at {reach.centre} would {runs}{why.words}. So {reach.centre} is not a centre."


@technique(on=clued_boards, difficulty=2.5)
def failed_centre(survey: CrossBoard, state: State) -> Iterator[Deduction]:
    """A cell is no centre if its cross would hold clues that do not go together, or could reach none that fits."""
    return each(readings(survey, state).values(), _failed_centre)


@technique(on=clued_boards, difficulty=3.4)
def rival_centres(survey: CrossBoard, state: State) -> Iterator[Deduction]:
    """Try each of the few centres that can reach a cell. Those whose cross would not fit its clues are out.

    If one is left, a cell that cannot be blank belongs to it. If none is, the cell is blank.
    """
    crosses, needy, liar = readings(survey, state), survey.needy(state), survey.liar
    once = twice = 0
    for cross in crosses.values():
        if not cross.faults:
            twice |= once & cross.reach.core
            once |= cross.reach.core
    unclaimed = survey.plan(state).once & ~survey.plan(state).taken
    for cell in cells_in(unclaimed & ~twice & (needy | ~once)):
        owners = [crosses[reach.centre] for reach in survey.owners(cell, state)]
        if len(owners) <= MOST_CASES + 1:
            own = liar.bit[survey.clues[cell]] if cell in survey.clues else 0
            tried: set[int] = set()
            for trusted in (0, own, -1):
                faults = _faults(cell, owners, trusted)
                if faults and len(faults) not in tried:
                    tried.add(len(faults))
                    yield from _verdict(survey, state, cell, owners, faults)


def _faults(cell: Cell, owners: list[ClueFit], trusted: Values) -> dict[ClueFit, Why]:
    """The centres that cannot take the cell, going by the valid clues and the suspects in `trusted`."""
    found = {}
    for owner in owners:
        for why in owner.stretched(cell).faults:
            if not owner.doubts(why) & ~trusted:
                found[owner] = why
                break
    return found


def _verdict(
    survey: CrossBoard, state: State, cell: Cell, owners: list[ClueFit], faults: dict[ClueFit, Why]
) -> Iterator[Deduction]:
    reaches = [owner.reach for owner in owners]
    left = [owner.reach for owner in owners if owner not in faults]
    needy = survey.needy(state) & cell.bit
    found = belonging(cell, left, state) if left and needy else None
    outcomes: list[tuple[list[Fact], str, bool]] = []
    if found:
        outcomes.append((found[0], f"So {found[1]}", True))
    if not left and needy:
        outcomes.append(([], "That leaves no cross to take it", True))
    if not left and state.allows(survey.roles[cell].is_(BLANK)):
        outcomes.append(([survey.roles[cell].is_(BLANK)], f"So {cell} is blank", False))
    for conclusions, result, is_needed in outcomes:
        clues, facts, need = survey.need(cell, state) if is_needed else ([], [], "")
        why = Why("", tuple(facts), tuple(clues)).given(*faults.values())
        yield Deduction(
            conclusions,
            rules=[*why.clues, *(owner.reach.site for owner in faults)],
            facts=later(_why_only, why, survey, cell, reaches, state),
            text=later(_verdict_text, need, cell, faults, reaches, result),
            difficulty=3.2 + 0.2 * len(faults),
            look=cell.bit,
        )


def _why_only(why: Why, survey: CrossBoard, cell: Cell, reaches: list[Reach], state: State) -> list[Fact]:
    return [*why.facts, *survey.no_other_owner(cell, reaches, state)]


def _verdict_text(need: str, cell: Cell, faults: dict[ClueFit, Why], reaches: list[Reach], result: str) -> str:
    start = f"{need}, and" if need else f"Look at {cell}:"
    cases = " ".join(
        f"A cross at {owner.centre}{'' if owner.centre == cell else ' that took it'} would {fault.words}."
        for owner, fault in faults.items()
    )
    return capital(f"{start} {only_from(cell, reaches)}. {cases} {result}.")
