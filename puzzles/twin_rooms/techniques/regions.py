"""Linking the twins: which cells lie in the region of which twin digit."""

from collections import defaultdict
from collections.abc import Iterator

from deducer.basics.bits import bits, union
from deducer.basics.board import Cell, Cells, beside, cells_in, first_cell
from deducer.basics.edges import Edges, link_size, reach
from deducer.basics.words import are, capital, listed, named, numbers
from deducer.model.state import State
from deducer.model.variables import Fact, Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.regions.division import APART

from ..rules.regions import TwinRegions
from ..rules.twins import NO, YES, TwinRule, region_of, regions_of

_OUT_OF_REACH, _RULED_OUT = "is out of reach of {}", "has been ruled out of {}"


@technique(on=TwinRule, difficulty=1.5)
def twin_at_home(rule: TwinRule, state: State) -> Iterator[Deduction]:
    """A twin lies in the region of its own digit, so it keeps only the digits whose region it can be in, and only
    the regions whose digit it can be.
    """
    digits, homes = rule.digits, rule.twins.homes
    for cell in cells_in(state.known(rule.twins, YES) & (state.open(digits) | state.open(homes))):
        digit, home, twin = digits[cell], homes[cell], rule.twins[cell].is_(YES)
        if state[home] & ~state[digit]:
            yield Deduction(
                [home.within(state[digit])],
                rules=[rule],
                facts=[twin, state.fact(digit)],
                text=f"{cell} is a twin and is {numbers(state[digit])}, so it lies in {regions_of(state[digit])}.",
            )
        elif state[digit] & ~state[home] or state.is_placed(home):
            yield Deduction(
                [digit.within(state[home])],
                rules=[rule],
                facts=[twin, state.fact(home)],
                text=f"{cell} is a twin and lies in {regions_of(state[home])}, so it is {numbers(state[home])}.",
            )


@technique(on=TwinRule, difficulty=2.0)
def twins_apart(rule: TwinRule, state: State) -> Iterator[Deduction]:
    """A region has at most one twin digit. So touching cells that cannot lie with the same twins have a wall between
    them, and a fragment lies only with twins that all its cells can.
    """
    homes, chart = rule.twins.homes, rule.regions.chart(state)
    walls = chart.open
    for home in bits(homes.full):
        walls = walls.less(Edges.within(state.places(homes, home)))
    for pair in walls.pairs():
        one, other = homes.at(pair)
        yield Deduction(
            [rule.regions.pairs[pair].is_(APART)],
            rules=[rule],
            facts=[state.fact(one), other.without(state[one])],
            text=f"{one} lies in {regions_of(state[one])}, and {other} does not, so a wall parts them.",
        )
    for fragment in chart.large:
        if fragment & state.open(homes):
            variables = homes.at(fragment)
            anywhere = union(state[var] for var in variables)
            for var in variables:
                if lost := anywhere & ~state[var]:
                    yield Deduction(
                        [other.without(lost) for other in variables if state[other] & lost],
                        rules=[rule],
                        facts=[var.without(lost), *chart.why_together(fragment)],
                        text=(
                            f"{var} is not in {regions_of(lost)}, so neither is the rest of its fragment "
                            f"({named(fragment ^ var.cells)})."
                        ),
                    )


@technique(on=TwinRule, difficulty=1.4)
def only_home(rule: TwinRule, state: State) -> Iterator[Deduction]:
    """A cell that the region of only one twin digit can reach belongs to it, once it is known to lie with twins. A
    cell that none can reach lies in a region without twins.
    """
    homes, chart, once, twice = rule.twins.homes, rule.regions.chart(state), 0, 0
    for home in bits(homes.full):
        places = state.places(homes, home)
        twice |= once & places
        once |= places
    for var in homes.at(state.open(homes) & once & ~twice):
        fact = state.fact(var)
        mates = state.known(homes, state.value(var)) & chart.floor.beside(var.cells) if state.value(var) else 0
        yield Deduction(
            [fact, *rule.regions.joined(chart.open.between(var.cells, mates))],
            rules=[rule] if mates else (),
            difficulty=1.4 if mates else 2.3,
            facts=[fact, *homes.are(mates, state.value(var))],
            text=later(_homed, rule, state, fact, mates),
        )


def _homed(rule: TwinRule, state: State, fact: Fact, mates: Cells) -> str:
    reasons: dict[str, Values] = defaultdict(int)
    for home in bits(fact.opposite.values):
        if state.known(rule.twins.homes, home) or (home and state.allows(rule.twins.exist(home))):
            reasons[_why_not(rule, state, first_cell(fact.var.cells), home)] |= 1 << home
    rest = _OUT_OF_REACH if _OUT_OF_REACH in reasons else next(reversed(reasons), _RULED_OUT)
    why = [reason.format(regions_of(homes)) for reason, homes in reasons.items() if reason != rest]
    why.append(rest.format("every other region" if why or state.value(fact.var) else "every region with twins"))
    company = f", with {named(mates)}" if mates else ""
    return f"{fact.var} {listed(why)}. So it lies in {regions_of(fact.values)}{company}."


def _why_not(rule: TwinRule, state: State, cell: Cell, home: int) -> str:
    """What the board shows of why a cell is not in a region, with a gap for the region."""
    inside, digit = state.known(rule.twins.homes, home), rule.digits[cell]
    floor, size = rule.regions.chart(state).floor, rule.regions.size
    if inside & beside(cell.bit) & ~floor.beside(cell.bit):
        return "is walled off from {}"
    if home and state.is_placed(digit):
        if state.value(digit) == home and state.knows(rule.twins[cell].is_(NO)):
            return "would wrongly be a twin in {}"
        if state.value(digit) != home and state.known(rule.digits, state.value(digit)) & inside:
            return f"would repeat the {state.value(digit)} of {{}}"
    room = state.places(rule.twins.homes, home) | cell.bit
    if home and inside and not reach(floor, inside, (), room, size) & cell.bit:
        return _OUT_OF_REACH
    return _RULED_OUT


@technique(on=TwinRegions, difficulty=3.0, title="Twin-cell region forcing")
def twin_cell_region_forcing(survey: TwinRegions, state: State) -> Iterator[Deduction]:
    """Twins of one digit share a region, which has only so many cells to link them with. A cell that lies on every
    route short enough belongs to that region.
    """
    for plot in survey.plots(state):
        if plot.may_repeat and plot.spare > 0 and (cells := plot.links):
            size = link_size(plot.chart.floor, plot.cells, plot.calls, plot.allowed, plot.size)
            cost = f"all {size}" if size == plot.size else f"at least {size} of its {plot.size}"
            text = capital(
                f"{plot} must {plot.task}, which takes {cost} cells. "
                f"Every route left open passes through {named(cells)}, so {are(cells, 'in that region')}."
            )
            yield plot.finds(
                inside=cells,
                rules=plot.call_rules,
                facts=later(plot.why_short_of, -1, cells_in(cells)),
                text=text,
                difficulty=round(3.0 + 0.3 * len(plot.calls), 1),
            )


@technique(on=TwinRegions, difficulty=3.0)
def no_room(survey: TwinRegions, state: State) -> Iterator[Deduction]:
    """A digit that may or may not have twins still has its region only where one could fit, and near a cell that a ?
    could point at. So does a region without twins.
    """
    twins = survey.rule.twins
    for plot in survey.doubtful(state):
        if far := plot.allowed & ~plot.reach:
            digit = plot.twin_digit
            gone = [] if plot.reach or not digit else [twins.exist(digit).opposite]
            yield plot.finds(
                also=gone or twins.homes.are_not(far, digit),
                rules=plot.call_rules,
                facts=plot.why_short_of(far if plot.reach else -1),
                text=(
                    (f"A region of twin {digit}s would have to {plot.task}" if digit else capital(f"{plot} needs room"))
                    + (
                        f", and none of {plot.size} cells fits. So {gone[0]}."
                        if gone
                        else f", and with {plot.size} cells it cannot reach {named(far, 'or')}."
                    )
                ),
            )


@technique(on=TwinRule, difficulty=2.0)
def missing_digit(rule: TwinRule, state: State) -> Iterator[Deduction]:
    """The region of a twin digit lacks a digit that none of its possible cells can hold. And a region that is known
    to lack a digit takes no cell that holds it.
    """
    digits, twins, homes = rule.digits, rule.twins, rule.twins.homes
    for (home, digit), lacks in twins.lacks.items():
        if state.domains[lacks] == 1 << NO:
            continue
        room, places = state.places(homes, home), state.places(digits, digit)
        if state.domains[lacks] == 1 << YES:
            inside, holding = state.known(homes, home) & places, state.known(digits, digit) & room
            if inside:
                yield Deduction(
                    digits.are_not(inside, digit),
                    rules=[rule],
                    facts=[lacks.is_(YES), *homes.are(inside, home)],
                    text=capital(f"{lacks.is_(YES)}, so {are(inside, f'not {digit}')}."),
                )
            elif holding:
                yield Deduction(
                    homes.are_not(holding, home),
                    rules=[rule],
                    facts=[lacks.is_(YES), *digits.are(holding, digit)],
                    text=capital(f"{lacks.is_(YES)}, so it does not take {named(holding, 'or')}."),
                )
        elif not room & places and state.knows(twins.exist(home)):
            yield Deduction(
                [lacks.is_(YES)],
                rules=[rule],
                facts=[
                    twins.exist(home),
                    *homes.are_not(places, home),
                    *digits.are_not(digits.board.all & ~places, digit),
                ],
                text=capital(f"{region_of(home)} can reach no cell that could be {digit}, so it lacks that digit."),
            )
