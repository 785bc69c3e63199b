"""What the clues say about a cross whose centre is known."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps

from deducer.kit import Cells, Deduction, Fact, State, beside, broken, technique
from deducer.kit.bits import mask_of
from deducer.kit.words import WAY, agree, are, capital, count, listed, named

from ..rules.clues import SMALLEST_CROSS, CrossClue
from ..rules.roles import BLANK, CENTRE, SIDE
from ._clue_fits import ClueChoice, ClueFit, Why, each, readings
from ._reach import CrossBoard, clued_boards


def on_known_centres(
    find: Callable[[ClueFit], Iterable[Deduction]],
) -> Callable[[CrossBoard, State], Iterator[Deduction]]:
    @wraps(find)
    def on_all(survey: CrossBoard, state: State) -> Iterator[Deduction]:
        crosses = readings(survey, state)
        return each((crosses[reach.centre] for reach in survey.plan(state).known), find)

    return on_all


def about(cross: ClueFit, conclusions: Sequence[Fact], text: str, *reasons: Why) -> Deduction:
    """A deduction about a known cross."""
    why, reach = Why(text, tuple(cross.reach.taking(cross.centre))).given(*reasons), cross.reach
    return Deduction(conclusions, rules=[*why.clues, reach.site], facts=why.facts, text=text, look=reach.core)


def impossible(cross: ClueFit, faults: Iterable[Why]) -> Iterator[Deduction]:
    return (about(cross, (), f"The cross at {cross.centre} would {why.words}.", why) for why in faults)


def _stops(cross: ClueFit, faults: Callable[[ClueFit], list[Why]], at: Cells = -1) -> Iterator[Deduction]:
    """Each arm stops before the first cell that would give the cross one of these faults."""
    yield from impossible(cross, faults(cross))
    seen = {frozenset(why.clues) for why in faults(cross)}
    for arm in cross.reach.arms:
        tried = set(seen)
        for length, cell in enumerate(arm.cells[arm.least : arm.most], arm.least):
            if not at & cell.bit:
                continue
            for why in faults(cross.stretched(cell)):
                if frozenset(why.clues) not in tried and all(cross.liar.among(c) & cross.suspects for c in tried):
                    tried.add(frozenset(why.clues))
                    text = (
                        f"If the cross at {cross.centre} reached {cell}, it would {why.words}. "
                        f"So its {SIDE[arm.way]} arm stops before {cell}."
                    )
                    yield about(cross, [cross.reach.stopping(arm, length)], text, why)


@technique(on=CrossClue, difficulty=1.5)
def clue_kind(clue: CrossClue, state: State) -> Iterator[Deduction]:
    """An odd clue cannot count blanks, so it is an area. It is not on a centre, and a 1 or a 3 is false."""
    if clue.number % 2:
        if clue.number < SMALLEST_CROSS:
            yield broken(clue, text=capital(f"{clue} is odd, so it cannot count blanks, and no cross is that small."))
        elif state.allows(clue.roles[clue.cell].is_(CENTRE)):
            text = capital(f"{clue} is odd, so it is an area, which is never on a centre.")
            yield Deduction([clue.roles[clue.cell].is_not(CENTRE)], rules=[clue], text=text)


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
        if clue.number % 2 and clue.cell != cross.centre:
            yield ClueChoice(
                [clue],
                cross.holds(f"The cross at {cross.centre} has the odd {clue.number} at {clue.cell} as its area", clue),
            )
            if not cross.liar.bit[clue] & cross.suspects:
                return
    for clues, why in cross.areas:
        if clues:
            words = f"The area of the cross at {cross.centre} can only be {listed(clues, 'or')}{why.words}"
            yield ClueChoice(clues, why._replace(words=words))


@technique(on=clued_boards, difficulty=2.2)
@on_known_centres
def area_count(cross: ClueFit) -> Iterator[Deduction]:
    """What three arms cannot supply of the area, the fourth must. An arm stops before the cross outgrows its area."""
    reach = cross.reach
    yield from impossible(cross, cross.misfits)
    for clues, why in _sizes(cross):
        low, high = min(clue.number for clue in clues), max(clue.number for clue in clues)
        slack, spare = reach.most - low, high - reach.least
        if slack < 0 or spare < 0:
            continue
        if short := [arm for arm in reach.arms if arm.most - slack > arm.least]:
            runs = [(arm, arm.cells[arm.least : arm.most - slack]) for arm in short]
            cells = named(mask_of(cell for _, run in runs for cell in run))
            sides = ", ".join(f"{arm.most} {WAY[arm.way]}" for arm in reach.arms)
            room = f"It has room for {'just ' * (not slack)}{reach.most} cells (its centre, {sides})"
            room += f", so no arm falls short by more than {slack}, and" if slack else ", so"
            limits = Why("", reach.limits(but=short[0] if len(short) == 1 else None))
            facts = [fact for _, run in runs for fact in reach.taking(run[-1])[:-1]]
            yield about(cross, facts, f"{why.words}. {room} it takes {cells}.", why, limits)
        if long := [arm for arm in reach.arms if arm.least + spare < arm.most]:
            cells = named(mask_of(arm.cells[arm.least + spare] for arm in long))
            stop = agree(len(long), f"its {SIDE[long[0].way]} arm stops", "its arms stop")
            facts = [reach.stopping(arm, arm.least + spare) for arm in long]
            more = f", and can add only {spare}" * bool(spare)
            text = f"{why.words}. It has {reach.least} cells already{more}, so {stop} before {cells}."
            yield about(cross, facts, text, why, Why("", reach.runs()))


def _fetch(cross: ClueFit, choice: ClueChoice, need: Why) -> Iterator[Deduction]:
    """One of these clues is in the cross, and is valid."""
    reach, (clues, why) = cross.reach, choice
    facts, results = [], []
    nearest = min(clues, key=lambda clue: clue.cell.distance(cross.centre))
    if not reach.core & nearest.cell.bit and len({reach.place(clue.cell)[0].way for clue in clues}) == 1:
        facts += reach.taking(nearest.cell)[:-1]
        results.append(f"its {SIDE[reach.place(nearest.cell)[0].way]} arm reaches {nearest.cell}")
    if len(clues) == 1 and cross.liar.bit[nearest] & cross.suspects:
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
            yield from _fetch(cross, choice, Why("needs an area clue"))
    if not cross.touching:
        return
    for choice in cross.counts:
        if choice.clues:
            need = cross.touched._replace(words=f"touches {cross.touched.words}, so it needs a count")
            yield from _fetch(cross, choice, need)


def _blank_ranges(cross: ClueFit) -> Iterator[tuple[int, int, Why]]:
    """The fewest and the most blanks that it may touch, with words that say so."""
    this = f"the cross at {cross.centre}"
    for clue in cross.held:
        blanks, areas = clue.number // 2, [c.why for c in cross.areas if clue not in c.clues]
        if cross.only_counts(clue):
            areas = [Why(" (it is on the centre)" if clue.cell == cross.centre else " (no cross is that small)")]
        if not clue.number % 2 and areas:
            words = f"{clue} cannot be the area of {this}{areas[0].words}, so the cross touches half as many blanks"
            words += f": {blanks}"
            yield blanks, blanks, cross.holds(capital(words), clue).given(areas[0])
            if not cross.liar.bit[clue] & cross.suspects:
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
        if most == touching.bit_count() and (rest := cross.near & beside(cross.reach.core) & ~touching):
            already = f" It touches {named(touching)} already." if touching else ""
            text = f"{why.words}.{already} So {are(rest, 'not blank')}."
            yield about(cross, roles.are_not(rest, BLANK), text, why, cross.touched)
        if least == cross.near.bit_count():
            room = f"No cell that it could touch can be blank but {named(cross.near)}"
            text = f"{why.words}. {room}, so {are(cross.near & ~touching, 'blank')}."
            yield about(cross, roles.are(cross.near & ~touching, BLANK), text, why, cross.untouched)


@technique(on=clued_boards, difficulty=3.0)
@on_known_centres
def overreach(cross: ClueFit) -> Iterator[Deduction]:
    """An arm stops before a cell that would leave its cross with no fitting area clue, or with blanks uncounted."""
    return _stops(cross, lambda longer: longer.misfits + longer.lacks)
