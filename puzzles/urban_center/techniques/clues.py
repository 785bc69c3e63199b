"""What the clues say about a cross whose centre is known."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps

from deducer.kit import Cells, Deduction, Fact, State, beside, broken, technique
from deducer.kit.bits import mask_of
from deducer.kit.words import WAY, agree, are, capital, count, listed, named

from ..rules.clues import SMALLEST_CROSS, CrossClue
from ..rules.roles import BLANK, CENTRE, SIDE
from ._clue_fits import ClueChoice, ClueFit, clue_fits, found_on_each
from ._reach import CrossBoard, Reason, clued_boards


def on_known_centres(
    find: Callable[[ClueFit], Iterable[Deduction]],
) -> Callable[[CrossBoard, State], Iterator[Deduction]]:
    @wraps(find)
    def on_all(cross_board: CrossBoard, state: State) -> Iterator[Deduction]:
        crosses = clue_fits(cross_board, state)
        return found_on_each((crosses[reach.centre] for reach in cross_board.coverage(state).known), find)

    return on_all


def about(cross: ClueFit, conclusions: Sequence[Fact], text: str, *reasons: Reason) -> Deduction:
    """A deduction about a known cross."""
    reach = cross.reach
    is_centre = reach.taking(cross.centre)
    why = Reason(text, tuple(is_centre)).given(*reasons)
    return Deduction(conclusions, rules=[*why.clues, reach.site], facts=why.facts, text=text, look=reach.sure_cells)


def impossible(cross: ClueFit, faults: Iterable[Reason]) -> Iterator[Deduction]:
    return (about(cross, (), f"The cross at {cross.centre} would {why.words}.", why) for why in faults)


def _stops(cross: ClueFit, faults: Callable[[ClueFit], list[Reason]], at: Cells = -1) -> Iterator[Deduction]:
    """Each arm stops before the first cell that would give the cross one of these faults."""
    yield from impossible(cross, faults(cross))
    blamed_already = {frozenset(why.clues) for why in faults(cross)}
    for arm in cross.reach.arms:
        blamed = set(blamed_already)
        for length, cell in enumerate(arm.cells[arm.least : arm.most], arm.least):
            if not at & cell.bit:
                continue
            for why in faults(cross.stretched(cell)):
                # A later fault is worth telling only while each earlier one rests on a suspect.
                clues = frozenset(why.clues)
                if clues in blamed or not all(cross.liar.among(earlier) & cross.suspects for earlier in blamed):
                    continue
                blamed.add(clues)
                text = (
                    f"If the cross at {cross.centre} reached {cell}, it would {why.words}. "
                    f"So its {SIDE[arm.way]} arm stops before {cell}."
                )
                yield about(cross, [cross.reach.stopping(arm, length)], text, why)


@technique(on=CrossClue, difficulty=1.5)
def clue_kind(clue: CrossClue, state: State) -> Iterator[Deduction]:
    """An odd clue cannot count blanks, so it is an area. It is not on a centre, and a 1 or a 3 is false."""
    if not clue.is_odd:
        return
    role = clue.roles[clue.cell]
    if clue.number < SMALLEST_CROSS:
        yield broken(clue, text=capital(f"{clue} is odd, so it cannot count blanks, and no cross is that small."))
    elif state.allows(role.is_(CENTRE)):
        text = capital(f"{clue} is odd, so it is an area, which is never on a centre.")
        yield Deduction([role.is_not(CENTRE)], rules=[clue], text=text)


def _clue_cells(cross: ClueFit) -> Cells:
    return mask_of(clue.cell for clue in cross.reach.clues)


@technique(on=clued_boards, difficulty=2.0)
@on_known_centres
def clue_too_many(cross: ClueFit) -> Iterator[Deduction]:
    """A cross has one area clue, and at most one count of blanks. So an arm stops before a third valid clue.

    It stops too before a second of either kind. An odd clue is an area, and one below 5 or on the centre is a count.
    """
    yield from _stops(cross, lambda longer: longer.clashes, _clue_cells(cross))
    yield from _stops(cross, lambda longer: longer.crowds, _clue_cells(cross))


def _sizes(cross: ClueFit) -> Iterator[ClueChoice]:
    """The clues that can be its area, with words that say so."""
    for clue in cross.held:
        if clue.is_odd and clue.cell != cross.centre:
            words = f"The cross at {cross.centre} has the odd {clue.number} at {clue.cell} as its area"
            yield ClueChoice([clue], cross.holds(words, clue))
            if not cross.is_suspect(clue):
                return
    for clues, why in cross.areas:
        if clues:
            words = f"The area of the cross at {cross.centre} can only be {listed(clues, 'or')}{why.words}"
            yield ClueChoice(clues, why._replace(words=words))


@technique(on=clued_boards, difficulty=2.2)
@on_known_centres
def area_count(cross: ClueFit) -> Iterator[Deduction]:
    """What three arms cannot supply of the area, the fourth must. An arm stops before the cross outgrows its area."""
    yield from impossible(cross, cross.misfits)
    for clues, why in _sizes(cross):
        areas = [clue.number for clue in clues]
        slack = cross.reach.most - min(areas)
        spare = max(areas) - cross.reach.least
        if slack >= 0 and spare >= 0:
            yield from _arms_grow(cross, slack, why)
            yield from _arms_stop(cross, spare, why)


def _arms_grow(cross: ClueFit, slack: int, why: Reason) -> Iterator[Deduction]:
    """The cross has room for only `slack` more cells than it needs."""
    reach = cross.reach
    short = [arm for arm in reach.arms if arm.most - slack > arm.least]
    if not short:
        return
    runs = [arm.cells[arm.least : arm.most - slack] for arm in short]
    facts = [fact for run in runs for fact in reach.extending_to(run[-1])]
    # An arm that grows alone does so however much room it has itself.
    limits = reach.limits(but=short[0] if len(short) == 1 else None)

    sides = ", ".join(f"{arm.most} {WAY[arm.way]}" for arm in reach.arms)
    room = f"{reach.most} cells (its centre, {sides})"
    if slack:
        argument = f"It has room for {room}, so no arm falls short by more than {slack}, and"
    else:
        argument = f"It has room for just {room}, so"
    cells = named(mask_of(cell for run in runs for cell in run))
    yield about(cross, facts, f"{why.words}. {argument} it takes {cells}.", why, Reason("", limits))


def _arms_stop(cross: ClueFit, spare: int, why: Reason) -> Iterator[Deduction]:
    """The cross may have only `spare` more cells than it has."""
    reach = cross.reach
    long = [arm for arm in reach.arms if arm.least + spare < arm.most]
    if not long:
        return
    facts = [reach.stopping(arm, arm.least + spare) for arm in long]
    cells = named(mask_of(arm.cells[arm.least + spare] for arm in long))
    stop = agree(len(long), f"its {SIDE[long[0].way]} arm stops", "its arms stop")
    more = f", and can add only {spare}" if spare else ""
    text = f"{why.words}. It has {reach.least} cells already{more}, so {stop} before {cells}."
    yield about(cross, facts, text, why, Reason("", reach.runs()))


def _fetch(cross: ClueFit, choice: ClueChoice, need: Reason) -> Iterator[Deduction]:
    """One of these clues is in the cross, and is valid."""
    reach = cross.reach
    clues, why = choice
    facts, results = [], []
    nearest = min(clues, key=lambda clue: clue.cell.distance(cross.centre))
    way = reach.arm_towards(nearest.cell).way
    if not reach.sure_cells & nearest.cell.bit and all(reach.arm_towards(clue.cell).way == way for clue in clues):
        facts += reach.extending_to(nearest.cell)
        results.append(f"its {SIDE[way]} arm reaches {nearest.cell}")
    if len(clues) == 1 and cross.is_suspect(nearest):
        facts.append(cross.liar.model.conditions[nearest])
        results.append("that clue is valid")
    if facts:
        text = f"The cross at {cross.centre} {need.words}, and only {listed(clues, 'or')} will do{why.words}."
        yield about(cross, facts, f"{text} So {', and '.join(results)}.", need, why)


@technique(on=clued_boards, difficulty=2.4)
@on_known_centres
def fetch_a_clue(cross: ClueFit) -> Iterator[Deduction]:
    """A cross needs an area clue off its centre, and one that touches a blank needs a count too.

    If one arm alone can reach such a clue, it does. If there is just one such clue, it is valid.
    """
    yield from impossible(cross, cross.lacks)
    for choice in cross.areas:
        if choice.clues:
            yield from _fetch(cross, choice, Reason("needs an area clue"))
    if not cross.touching:
        return
    for choice in cross.counts:
        if choice.clues:
            need = cross.touched._replace(words=f"touches {cross.touched.words}, so it needs a count")
            yield from _fetch(cross, choice, need)


def _why_no_area(cross: ClueFit, clue: CrossClue) -> Reason | None:
    """Why an even clue that the cross holds is not its area."""
    if cross.only_counts(clue):
        return Reason(" (it is on the centre)" if clue.cell == cross.centre else " (no cross is that small)")
    return next((choice.why for choice in cross.areas if clue not in choice.clues), None)


def _blank_ranges(cross: ClueFit) -> Iterator[tuple[int, int, Reason]]:
    """The fewest and the most blanks that it may touch, with words that say so."""
    this = f"the cross at {cross.centre}"
    for clue in cross.held:
        if not clue.is_odd and (no_area := _why_no_area(cross, clue)):
            blanks = clue.number // 2
            words = (
                f"{clue} cannot be the area of {this}{no_area.words}, "
                f"so the cross touches half as many blanks: {blanks}"
            )
            yield blanks, blanks, cross.holds(capital(words), clue).given(no_area)
            if not cross.is_suspect(clue):
                return
    for clues, why in cross.counts:
        if clues:
            most = max(clue.number for clue in clues) // 2
            limit = f"at most {count(most, 'blank')}" if most else "none"
            words = f"Only {listed(clues, 'or')} could count blanks for {this}{why.words}, so it touches {limit}"
            yield 0, most, why._replace(words=words)
        else:
            yield 0, 0, why._replace(words=f"No clue can count blanks for {this}{why.words}, so it touches none")


@technique(on=clued_boards, difficulty=2.5)
@on_known_centres
def blank_count(cross: ClueFit) -> Iterator[Deduction]:
    """A cross with one valid clue touches no blank. With two, the blanks round it are counted like mines."""
    roles, touching = cross.reach.roles, cross.touching
    if not cross.near & ~touching:
        return
    for least, most, why in _blank_ranges(cross):
        if most == touching.bit_count() and (rest := cross.near & beside(cross.reach.sure_cells) & ~touching):
            already = f" It touches {named(touching)} already." if touching else ""
            text = f"{why.words}.{already} So {are(rest, 'not blank')}."
            yield about(cross, roles.are_not(rest, BLANK), text, why, cross.touched)
        if least == cross.near.bit_count():
            room = f"No cell that it could touch can be blank but {named(cross.near)}"
            text = f"{why.words}. {room}, so {are(cross.near & ~touching, 'blank')}."
            yield about(cross, roles.are(cross.near & ~touching, BLANK), text, why, cross.untouched)
