"""Linking the twins: which cells lie in the region of which twin digit."""

from collections import defaultdict
from collections.abc import Iterator

from deducer.kit import Cell, Cells, Deduction, Rule, State, Values, beside, cells_in, later, technique
from deducer.kit.bits import bits, is_single, union
from deducer.kit.board import Edges
from deducer.kit.drawing import Area
from deducer.kit.regions import APART, LinkingRoute, reach
from deducer.kit.words import agree, are, capital, listed, named

from ..rules.regions import TwinRegions
from ..rules.twins import NO, NO_TWINS, YES, TwinRule, region_of, regions_of

_OUT_OF_REACH, _RULED_OUT = "is too far from {}", "is ruled out of {}"


@technique(on=TwinRule, difficulty=2.0)
def twins_apart(rule: TwinRule, state: State) -> Iterator[Deduction]:
    """A region has at most one twin digit. So touching cells that cannot lie with the same twins have a wall between
    them, and a fragment lies only with twins that all its cells can.
    """
    yield from _walls_between_homes(rule, state)
    for fragment in rule.division.known(state).large:
        if fragment & state.open(rule.twins.homes):
            yield from _one_home(rule, state, fragment)


def _walls_between_homes(rule: TwinRule, state: State) -> Iterator[Deduction]:
    homes = rule.twins.homes
    walls = rule.division.known(state).open
    for home in bits(homes.full):
        walls = walls.less(Edges.within(state.places(homes, home)))
    for pair in walls.pairs():
        one, other = homes.at(pair)
        yield Deduction(
            [rule.division.pairs[pair].is_(APART)],
            rules=[rule],
            facts=[state.fact(one), other.without(state[one])],
            text=f"{one} lies in {regions_of(state[one])}, and {other} does not, so a wall parts them.",
        )


def _one_home(rule: TwinRule, state: State, fragment: Cells) -> Iterator[Deduction]:
    variables = rule.twins.homes.at(fragment)
    anywhere = union(state[var] for var in variables)
    for var in variables:
        if lost := anywhere & ~state[var]:
            yield Deduction(
                [other.without(lost) for other in variables if state[other] & lost],
                rules=[rule],
                facts=[var.without(lost), *rule.division.known(state).why_together(fragment)],
                text=(
                    f"{var} is not in {regions_of(lost)}, so neither is the rest of its fragment "
                    f"({named(fragment ^ var.cells)})."
                ),
            )


@technique(on=TwinRegions, difficulty=1.4)
def only_home(twin_regions: TwinRegions, state: State) -> Iterator[Deduction]:
    """A cell that the region of only one twin digit can reach belongs to it, once it is known to lie with twins. A
    cell that none can reach lies in a region without twins.
    """
    rule = twin_regions.rule
    homes, known = rule.twins.homes, rule.division.known(state)
    once = twice = 0
    for home in bits(homes.full):
        places = state.places(homes, home)
        twice |= once & places
        once |= places
    for home in bits(homes.full):
        cells = state.open(homes) & once & ~twice & state.places(homes, home)
        # Two cells without twins may lie in different regions, even if they touch.
        inside = 0 if home == NO_TWINS else state.known(homes, home)
        adjoining = known.unwalled.flood(inside, inside | cells) & cells if cells else 0
        if adjoining:
            yield _taken_home(twin_regions, state, home, adjoining, inside)
        for cell in cells_in(cells & ~adjoining):
            yield _taken_home(twin_regions, state, home, cell.bit, 0)


def _taken_home(twin_regions: TwinRegions, state: State, home: int, cells: Cells, inside: Cells) -> Deduction:
    """Some cells have one home left, and are joined to each other and to those `inside` it."""
    rule, homes = twin_regions.rule, twin_regions.rule.twins.homes
    edges = rule.division.known(state).open.between(cells, cells | inside)
    rules: list[Rule] = [rule] if inside else []
    facts = homes.are(edges.beside(cells) & inside, home)
    too_far = {cell: _too_far_from(twin_regions, state, cell) for cell in cells_in(cells)}
    for cell, digits in too_far.items():
        facts.append(homes[cell].within(1 << home | digits))
        for digit in bits(digits):
            rules.append(twin_regions.lemmas[digit].region)
            facts += homes.are(state.known(homes, digit), digit)
    return Deduction(
        [*homes.are(cells, home), *rule.division.joined(edges)],
        rules=rules,
        difficulty=1.4 if inside else 2.3,
        facts=facts,
        text=later(_in_no_other_region, rule, state, home, too_far),
        about=region_of(home),
    )


def _too_far_from(twin_regions: TwinRegions, state: State, cell: Cell) -> Values:
    """The twin digits whose regions, with their known cells, could not reach a cell even on an open board.

    That is seen at a glance, so no earlier step need have noted it.
    """
    division, homes = twin_regions.rule.division, twin_regions.rule.twins.homes
    digits = 0
    for digit in bits(twin_regions.rule.digits.full & ~state[homes[cell]]):
        inside = state.known(homes, digit)
        if inside and not reach(division.all_edges, inside, (), homes.board.all, division.size) & cell.bit:
            digits |= 1 << digit
    return digits


def _in_no_other_region(rule: TwinRule, state: State, home: int, too_far: dict[Cell, Values]) -> str:
    """Cells with the same reasons are named together."""
    alike: dict[str, Cells] = defaultdict(int)
    for cell, digits in too_far.items():
        alike[_why_in_no_other(rule, state, cell, digits)] |= cell.bit
    reasons = [f"{'' if is_single(cells) else 'Each of '}{named(cells)} {why}." for why, cells in alike.items()]
    return f"{' '.join(reasons)} So {agree(len(too_far), 'it lies', 'they lie')} in {region_of(home)}."


def _why_in_no_other(rule: TwinRule, state: State, cell: Cell, too_far: Values) -> str:
    """Regions with one reason are named together. The commonest reason comes last, and stands for all the rest."""
    twins, own = rule.twins, state.fact(rule.twins.homes[cell])
    reasons: dict[str, Values] = defaultdict(int)
    for home in bits(own.opposite.values):
        could_exist = state.known(twins.homes, home) or (home != NO_TWINS and state.allows(twins.exist(home)))
        if could_exist:
            reasons[_OUT_OF_REACH if too_far >> home & 1 else _why_not(rule, state, cell, home)] |= 1 << home
    last = _OUT_OF_REACH if _OUT_OF_REACH in reasons else next(reversed(reasons), _RULED_OUT)
    why = [reason.format(regions_of(homes)) for reason, homes in reasons.items() if reason != last]
    rest = "the rest" if why else "every other region" if state.value(own.var) else "every region with twins"
    return listed([*why, last.format(rest)])


def _why_not(rule: TwinRule, state: State, cell: Cell, home: int) -> str:
    """What the board shows of why a cell is not in a region, with a gap for the region."""
    inside, digit = state.known(rule.twins.homes, home), rule.digits[cell]
    unwalled, size = rule.division.known(state).unwalled, rule.division.size
    if inside & beside(cell.bit) & ~unwalled.beside(cell.bit):
        return "is walled off from {}"
    if home and state.is_placed(digit):
        if state.value(digit) == home and state.knows(rule.twins[cell].is_(NO)):
            return "would wrongly be a twin in {}"
        if state.value(digit) != home and state.known(rule.digits, state.value(digit)) & inside:
            return f"would repeat a {state.value(digit)} in {{}}"
    room = state.places(rule.twins.homes, home) | cell.bit
    if home and inside and not reach(unwalled, inside, (), room, size) & cell.bit:
        return _OUT_OF_REACH
    return _RULED_OUT


@technique(on=TwinRegions, difficulty=3.0, title="Twin-cell region forcing")
def twin_cell_region_forcing(twin_regions: TwinRegions, state: State) -> Iterator[Deduction]:
    """Twins of one digit share a region, which has only so many cells to link them with. A cell that lies on every
    route short enough belongs to that region.
    """
    for region in twin_regions.regions(state):
        if region.may_repeat and region.spare > 0:
            yield from LinkingRoute(region).deductions()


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
            inside = state.known(homes, home) & places
            holding = state.known(digits, digit) & room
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
                areas=[Area(room & state.open(homes), f"within reach of {region_of(home)}")],
            )
