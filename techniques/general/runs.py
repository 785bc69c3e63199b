"""The runs of a line, as the solvers of nonograms place them."""

from collections.abc import Iterator, Sequence

from deducer.basics.bits import bits, mask_of
from deducer.basics.words import capital, count, joined, listed, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.general.runs import Line, Runs, can_pack, reaches, stretch


def _open_line(rule: Runs, state: State) -> Line | None:
    """If there is anything left to find in it."""
    line = rule.line(state)
    return line if line.shaded | line.blank != stretch(0, line.size) and can_pack(line, rule.lengths) else None


def _price(rule: Runs, line: Line, least: float) -> float:
    """It is harder to push runs past blanks, and harder still to see that they must cover what is shaded."""
    reach = reaches(line, rule.lengths)
    if reach == reaches(Line(line.size, 0, 0), rule.lengths):
        return least
    if reach == reaches(line._replace(shaded=0), rule.lengths):
        return least + 0.3
    return least + 0.3 + 0.3 * min(len(rule.lengths), 4)


def _found(rule: Runs, line: Line, shaded: int, blank: int, why: str, difficulty: float) -> Deduction:
    return Deduction(
        rule.facts(shaded, blank),
        rules=[rule],
        facts=later(rule.facts, line.shaded, line.blank),
        text=later(_sentence, rule, shaded, blank, why),
        difficulty=difficulty,
    )


def _sentence(rule: Runs, shaded: int, blank: int, why: str) -> str:
    results = [rule.shade.are(rule.at(shaded))] if shaded else []
    if blank:
        results.append(rule.shade.are_not(rule.at(blank)))
    return f"{capital(why)}. So {joined(results)}."


def _ends(line: Line, places: range) -> int:
    """The open places just before and after some."""
    run = mask_of(places)
    return (run << 1 | run >> 1) & ~run & ~line.blank & stretch(0, line.size)


@technique(on=Runs, difficulty=1.2)
def run_overlap(rule: Runs, state: State) -> Iterator[Deduction]:
    """Push the runs of a line as far as they go towards one end, and then towards the other. A run covers the cells
    that it has both times. If it cannot move at all, the cells at its ends are blank.
    """
    if fault := rule.fault(state, 0):
        yield broken(rule, facts=fault.facts, text=f"That would {fault.would}.")
        return
    line = _open_line(rule, state)
    if not line:
        return
    shaded = blank = 0
    places = []
    for number, (length, reach) in enumerate(zip(rule.lengths, reaches(line, rule.lengths), strict=True)):
        covered = stretch(reach.stop - length, 2 * length - len(reach)) & ~line.shaded
        if covered:
            is_fixed = len(reach) == length
            shaded |= covered
            blank |= _ends(line, reach) if is_fixed else 0
            places.append(
                f"{rule.run_name(number)} {'can only be' if is_fixed else 'must lie within'} {rule.span(reach)}"
            )
    if shaded:
        covering = f", to cover what is {rule.shade.noun}" if _is_held(rule, line) else ""
        why = f"in {rule.with_lengths}{covering}, {listed(places)}"
        yield _found(rule, line, shaded, blank, why, _price(rule, line, 1.2))


def _is_held(rule: Runs, line: Line) -> bool:
    """Whether the shaded cells keep some run from going as far as the blanks would let it."""
    return reaches(line, rule.lengths) != reaches(line._replace(shaded=0), rule.lengths)


def _near(rule: Runs, line: Line, places: range) -> tuple[int, ...]:
    """The runs that reach all of some places."""
    reach = reaches(line, rule.lengths)
    return tuple(number for number, own in enumerate(reach) if places[0] in own and places[-1] in own)


def _either(rule: Runs, runs: Sequence[int]) -> str:
    lengths = {rule.lengths[number] for number in runs}
    if len(runs) > 1 and len(lengths) == 1:
        return f"one of the {lengths.pop()}s"
    return listed(map(rule.run_name, runs), "or")


@technique(on=Runs, difficulty=1.0)
def no_run_there(rule: Runs, state: State) -> Iterator[Deduction]:
    """A cell that no run of its line can cover is blank. The runs may all be found, or reach no farther. The gap may
    be too small for those that reach it, or the cell may join others into a run that is too long.
    """
    line = _open_line(rule, state)
    if not line:
        return
    unsettled = stretch(0, line.size) & ~line.shaded & ~line.blank
    if line.shaded.bit_count() == sum(rule.lengths):
        yield _found(
            rule, line, 0, unsettled, f"{rule.with_lengths} has {'all its runs' if line.shaded else 'no run'}", 1.0
        )
        return
    beyond = mask_of(place for place in bits(unsettled) if not _near(rule, line, range(place, place + 1)))
    if beyond:
        yield _found(rule, line, 0, beyond, _out_of_reach(rule, line, beyond), _price(rule, line, 1.4))
    reasons: dict[str, int] = {}
    for place in bits(unsettled & ~beyond):
        if why := _why_not(rule, line, place):
            reasons[why] = reasons.get(why, 0) | 1 << place
    for why, blank in reasons.items():
        yield _found(rule, line, 0, blank, f"in {rule.with_lengths}, {why}", _price(rule, line, 1.8))


def _out_of_reach(rule: Runs, line: Line, beyond: int) -> str:
    reach, limits = reaches(line, rule.lengths), []
    for number, own in enumerate(reach):
        before = stretch(0, own.start) & -1 << (reach[number - 1].stop if number else 0)
        after = stretch(0, reach[number + 1].start if number + 1 < len(reach) else line.size) & -1 << own.stop
        if beyond & (before | after):
            verb = "is" if len(own) == rule.lengths[number] else "lies within"
            limits.append(f"{rule.run_name(number)} {verb} {rule.span(own)}")
    covering = f"to cover what is {rule.shade.noun}, " if _is_held(rule, line) else ""
    return f"in {rule.with_lengths}, {covering}{listed(limits)}, and no run reaches {named(rule.at(beyond), 'or')}"


def _why_not(rule: Runs, line: Line, place: int) -> str:
    """Why none of the runs that reach a place can cover it, if that is plain to see."""
    gap, block = line.gap_round(place), line.block_round(place)
    runs = _near(rule, line, range(place, place + 1))
    lengths = [rule.lengths[number] for number in runs]
    if any(len(block) <= length <= len(gap) for length in lengths):
        return ""
    if len(gap) < min(lengths):
        return f"only {_either(rule, runs)} could reach the gap at {rule.span(gap)}, which is too small"
    joining = f"only {_either(rule, runs)} could reach {rule.cells[place]}, but it would make a run of {len(block)}"
    return joining if len(block) > max(lengths) else f"{joining} or more, in a gap of {len(gap)}"


@technique(on=Runs, difficulty=1.4)
def part_of_a_run(rule: Runs, state: State) -> Iterator[Deduction]:
    """Some shaded cells are part of one of the runs that reach them. If none of those is longer, they are the whole
    run, and its ends are blank. Near a blank or the edge, even the shortest of those runs goes on the other way.
    """
    line = _open_line(rule, state)
    if not line:
        return
    for block in line.blocks():
        gap, ends = line.gap_round(block.start), _ends(line, block)
        if not ends:
            continue
        runs = [number for number in _near(rule, line, block) if len(block) <= rule.lengths[number] <= len(gap)]
        lengths = [rule.lengths[number] for number in runs]
        which = f"in {rule.with_lengths}, the run at {rule.span(block)} can only be {_either(rule, runs)}"
        if max(lengths) == len(block):
            price = 1.4 if len(block) == max(rule.lengths) else _price(rule, line, 1.6)
            yield _found(rule, line, 0, ends, f"{which}, and is whole", price)
            continue
        shortest = min(lengths)
        first, stop = min(block.start, gap.stop - shortest), max(block.stop, gap.start + shortest)
        if shaded := mask_of(range(first, stop)) & ~line.shaded:
            why = f"{which}, which needs {count(shortest, 'cell')}{' or more' * (max(lengths) > shortest)}"
            price = 1.6 if shortest == min(rule.lengths) else _price(rule, line, 1.8)
            yield _found(rule, line, shaded, 0, f"{why} within {rule.span(gap)}", price)
