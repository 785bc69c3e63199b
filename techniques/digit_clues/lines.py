"""Thermometers, renbans and between lines."""

from collections.abc import Iterator, Sequence

from deducer.basics.bits import bits, highest, is_single, lowest, mask_of, span, union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import capital, count, listed, named
from deducer.model.model import Model
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.fact_words import as_seen, told
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.digit_sets import digit_sets, family_of
from deducer.rules.digits.lines import BetweenLine, Renban, Thermometer
from deducer.rules.digits.runs import RenbanRun, runs_that_fit

from ..latin._required_digit import InGrid, in_grid, needed_among, said
from ..sums._no_repeats import Seeing
from ..sums._open_sum import narrowing, no_repeats


@technique(on=Thermometer, difficulty=1.5)
def thermometer_range(line: Thermometer, state: State) -> Iterator[Deduction]:
    """Each cell of a thermometer is at least one more than the cell before it, and leaves room for the cells after.

    What their lengths alone show is said once, of all the thermometers.
    """
    if line not in state.model.conditions and any(state[var] & ~values for var, values in _by_length(line)):
        yield state.model.view(_all_by_length)
        return
    mirror = line.digits.low + line.digits.high
    for rising in (True, False):
        order = line.variables if rising else line.variables[::-1]
        # Seen from the tip, with every digit counted down from the top, a thermometer rises just the same.
        floors = [lowest(state[var]) if rising else mirror - highest(state[var]) for var in order]
        start = 0
        while start < len(order):
            end = start + 1
            while end < len(order) and floors[end] <= floors[start] + end - start:
                end += 1
            lifted = [index for index in range(start + 1, end) if floors[index] < floors[start] + index - start]
            if lifted:
                cause = _from_floor(order[start], rising, floors[start])
                facts = [_from_floor(order[index], rising, floors[start] + index - start) for index in lifted]
                yield _along(line, cause, facts, lifted[-1] - start, rising=rising)
            start = end


def _by_length(line: Thermometer) -> list[Fact]:
    low = line.digits.low
    spare = line.digits.size - len(line.cells)
    return [Fact(var, span(least, least + spare)) for least, var in enumerate(line.variables, low)]


def _all_by_length(model: Model) -> Deduction:
    lines = [line for line in model.rules_of(Thermometer) if line not in model.conditions]
    ranges = []
    for length, line in sorted({len(line.cells): line for line in lines}.items()):
        spans = listed(f"{lowest(values)}-{highest(values)}" for _, values in _by_length(line))
        ranges.append(f"on any with {length} cells they are {spans}")
    return Deduction(
        [fact for line in lines for fact in _by_length(line)],
        rules=lines,
        text=f"The digits on a thermometer rise by at least 1 a cell. So from the bulb, {'; '.join(ranges)}.",
    )


def _from_floor(var: Var, rising: bool, floor: int) -> Fact:
    low, high = lowest(var.full), highest(var.full)
    return var.within(span(floor, high) if rising else span(low, low + high - floor))


def _along(line: Thermometer, cause: Fact, facts: list[Fact], length: int, *, rising: bool) -> Deduction:
    def bound(fact: Fact) -> str:
        if fact.values.bit_count() == 1:
            return str(fact)
        return f"{fact.var} is " + (f"at least {lowest(fact.values)}" if rising else f"at most {highest(fact.values)}")

    known = "" if cause.values == cause.var.full else f"{bound(cause)}, and "
    cells = count(length, "more cell")
    if rising:
        start = "from there" if known else f"after {cause.var}"
        opening = capital(f"{known}{line} rises through {cells} {start}")
    else:
        start = "" if known else f" from {cause.var}"
        opening = capital(f"{known}{line} falls through {cells} towards its bulb{start}")
    if not facts[-1].values:
        return broken(line, facts=[cause], text=f"{opening}. The digits run out first.")
    return Deduction(facts, rules=[line], facts=[cause], text=f"{opening}. So {listed(map(bound, facts))}.")


def _spans(runs: list[Values]) -> str:
    return listed((f"{lowest(run)}-{highest(run)}" for run in runs), "or")


def _holds_only(line: Renban, runs: list[Values]) -> str:
    every = len(runs) == line.digits.size - len(line.cells) + 1
    spans = _spans(runs)
    return f"{capital(line.name)} holds {spans}." if every else f"The candidates of {line} fit only the run {spans}."


@technique(on=Renban, difficulty=2.0)
def renban_runs(line: Renban, state: State) -> Iterator[Deduction]:
    """List the runs that fit the cells of a renban, and drop every candidate that is in none.

    It is harder to see that a digit of some run cannot go in one particular cell.
    """
    high, variables = line.digits.high, line.variables
    candidates = tuple(state[var] for var in variables)
    runs = runs_that_fit(high, candidates)
    if not runs:
        yield broken(
            line,
            facts=later(loosened, state, variables, runs_that_fit, high),
            text=f"No run of {len(variables)} digits fits the candidates of {line}.",
        )
    elif facts := [var.within(union(runs)) for var in variables if state[var] & ~union(runs)]:
        yield Deduction(
            facts,
            rules=[line],
            facts=later(loosened, state, variables, runs_that_fit, high),
            text=later(lambda: f"{_holds_only(line, runs)} So {told(facts, state)}."),
            difficulty=2.0 if len(runs) < 3 else 2.4,
        )
    elif facts := narrowing(state, variables, _dealt(high, candidates)):

        def enough(known: tuple[Values, ...]) -> bool:
            kept = dict(zip(variables, _dealt(high, known), strict=True))
            return runs_that_fit(high, known) == runs and not any(kept[var] & ~values for var, values in facts)

        yield Deduction(
            facts,
            rules=[line],
            facts=later(loosened, state, variables, enough),
            text=f"{_holds_only(line, runs)} However its digits are dealt out, {told(facts, state)}.",
            difficulty=2.5 if len(runs) < 3 else 3.2,
        )


@technique(on=RenbanRun, difficulty=1.9)
def chosen_run(rule: RenbanRun, state: State) -> Iterator[Deduction]:
    """Once a what-if has ruled out some of a renban's runs, its cells keep only the digits of those that are left."""
    line, starts = rule.line, state[rule.run]
    if starts == rule.run.full or is_single(starts):  # a known run rubs out the other digits at once
        return
    cause = state.fact(rule.run)
    runs = rule.fitting(state)
    facts = [var.within(union(runs)) for var in line.variables if state[var] & ~union(runs)]
    known = later(map, state.fact, rule.variables)
    if not runs:
        yield broken(line, facts=known, text=capital(f"{cause}, and no run that this leaves fits its candidates."))
    elif facts and runs != runs_that_fit(line.digits.high, tuple(state[var] for var in line.variables)):
        left = f", and its candidates leave it {_spans(runs)}" if len(runs) < starts.bit_count() else ""
        text = f"{cause}{left}. So {told(facts, state)}."
        yield Deduction(facts, rules=[line], facts=known, text=capital(text), difficulty=2.4)


@remembered
def _dealt(high: int, candidates: tuple[Values, ...]) -> list[Values]:
    return digit_sets(high).support(candidates, family_of(runs_that_fit(high, candidates)))


@technique(on=in_grid(Renban), difficulty=2.2)
def renban_digit(subject: InGrid[Renban], state: State) -> Iterator[Deduction]:
    """A digit that is in every run of a renban must be on it, and leaves the cells that see all its places there.

    So a renban of five cells always has a 5, in a 9x9 grid.
    """
    high = subject.grid.digits.high
    for line in subject.rules:
        if not line.mask & state.open(line.digits):
            continue
        if runs := runs_that_fit(high, tuple(state[var] for var in line.variables)):
            in_every_run = runs[0] & runs[-1]
            yield from needed_among(
                subject.grid,
                state,
                in_every_run,
                line.mask,
                rules=[line],
                facts=later(loosened, state, line.variables, runs_that_fit, high),
                why=later(_holds_only, line, runs),
            )


@technique(on=BetweenLine, difficulty=1.8)
def between_the_ends(line: BetweenLine, state: State) -> Iterator[Deduction]:
    """The digits on a between line lie above the least that one end can be, and below the most that the other can."""
    digits = line.digits
    ends = [digits[cell] for cell in line.ends]

    def room(known: tuple[Values, ...]) -> Values:
        return union(span(lowest(low) + 1, highest(high) - 1) for low, high in (known, known[::-1]))

    inside = room(tuple(state[var] for var in ends))
    if facts := [digits[cell].within(inside) for cell in line.inner if state[digits[cell]] & ~inside]:
        known = [as_seen(fact, state) for fact in loosened(state, ends, room)]
        given = f", and {listed(map(said, known))}" if known else ""
        opening = f"The digits on {line} lie between its ends{given}."
        if inside:
            yield Deduction(facts, rules=[line], facts=known, text=f"{opening} So {told(facts, state)}.")
        else:
            yield broken(line, facts=known, text=f"{opening} No digit does.")


@technique(on=BetweenLine, difficulty=2.4)
def room_on_the_line(line: BetweenLine, state: State) -> Iterator[Deduction]:
    """An end of a between line is the low one or the high one, and either way must leave room for the digits on it.

    Cells of the line that see each other need a digit each.
    """
    first, last = line.ends
    yield from _room_from(line, first, last, state)
    yield from _room_from(line, last, first, state)


def _room_from(line: BetweenLine, end: Cell, other: Cell, state: State) -> Iterator[Deduction]:
    digits, seeing = line.digits, state.model.view(Seeing)
    inner = mask_of(line.inner)
    variables = [digits[other], *digits.at(inner)]

    def limits(groups: Sequence[Cells], known: tuple[Values, ...]) -> tuple[int, int]:
        """Given the candidates of the variables, and the groups of cells in which no digit repeats."""
        at_other_end, *on_the_line = known
        candidates = dict(zip(cells_in(inner), on_the_line, strict=True))
        parts = tuple(tuple(candidates[cell] for cell in cells_in(group)) for group in groups)
        return _limits(digits.full, at_other_end, parts)

    groups = list(dict.fromkeys(part for split in seeing.splits(inner) for part in sorted(split)))
    candidates = tuple(state[var] for var in variables)
    most, least = limits(groups, candidates)
    impossible = span(most + 1, least - 1)
    if not state[digits[end]] & impossible:
        return

    singly = [cell.bit for cell in line.inner]
    sights = []
    if limits(singly, candidates) == (most, least):  # then it does not matter which cells see each other
        groups = singly
    else:
        sights = list(dict.fromkeys(rule for group in groups for rule in seeing.reasons(group)))
    as_low = f"it is at most {most}" if most >= digits.low else "they do not fit above it"
    as_high = f"it is at least {least}" if least <= digits.high else "they do not fit below it"
    opening = (
        f"{named(inner)} must fit between {end} and the candidates of {other}{no_repeats(sights)}, "
        f"on {line}. If {end} is the low end {as_low}, and if it is the high end {as_high}."
    )
    fact = digits[end].without(impossible)
    yield Deduction(
        [fact] if fact.values else [],
        rules=[line, *sights],
        facts=later(loosened, state, variables, limits, groups),
        text=f"{opening} So {told([fact], state)}." if fact.values else opening,
    )


@remembered
def _limits(full: Values, other: Values, parts: tuple[tuple[Values, ...], ...]) -> tuple[int, int]:
    """The most that an end can be as the low one, and the least as the high one. Each is no digit if none will do."""

    def fit(low: int, high: int) -> bool:
        room = span(low + 1, high - 1)
        return all(digit_sets(highest(full)).fitting(tuple(values & room for values in part)) for part in parts)

    most = next((digit for digit in reversed(bits(full)) if fit(digit, highest(other))), lowest(full) - 1)
    least = next((digit for digit in bits(full) if fit(lowest(other), digit)), highest(full) + 1)
    return most, least
