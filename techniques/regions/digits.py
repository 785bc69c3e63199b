"""Digits in regions that are still being found."""

from collections.abc import Iterator

from deducer.basics.bits import bits, is_single, mask_of
from deducer.basics.board import Cells, cells_in, first_cell
from deducer.basics.words import are, capital, named, numbers
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, choices
from deducer.rules.regions.digits import RegionDigits, why_only
from deducer.rules.regions.partial import PartialRegion, RegionSource, region_sources


class Stock:
    """Some regions in the making, with the rule on their digits."""

    def __init__(self, survey: RegionSource, rule: RegionDigits, grid: DigitGrid) -> None:
        self.survey, self.rule, self.grid, self.digits = survey, rule, grid, rule.digits
        self.variables = list(dict.fromkeys([*survey.variables, *rule.variables]))

    def plots(self, state: State) -> list[PartialRegion]:
        return state.memo(Stock._plots, self)

    def _plots(self, state: State) -> list[PartialRegion]:
        return [plot for plot in self.survey.plots(state) if plot.reach and self.rule.is_telling(plot, state)]

    def wanted(self, state: State) -> list[tuple[PartialRegion, int, Cells]]:
        """Each digit that a region needs and has not got, with the cells that could supply it."""
        return state.memo(Stock._wanted, self)

    def _wanted(self, state: State) -> list[tuple[PartialRegion, int, Cells]]:
        return [
            (plot, digit, state.places(self.digits, digit) & plot.reach)
            for plot in self.plots(state)
            for digit in bits(self.rule.needs(plot, state))
            if not state.known(self.digits, digit) & plot.cells
        ]


def stocks(model: Model) -> list[Stock]:
    rules = [rule for rule in model.rules if isinstance(rule, RegionDigits)]
    return [Stock(survey, rule, model.view(DigitGrid)) for rule in rules for survey in region_sources(model)]


@technique(on=stocks, difficulty=1.5)
def equal_digits_part(stock: Stock, state: State) -> Iterator[Deduction]:
    """A digit that a region holds leaves its other cells, and a cell that can only be such a digit lies in another
    region. Where there are twins, this holds only for cells that are known not to be twins.
    """
    digits, rule = stock.digits, stock.rule
    plain = rule.plain(state)
    for plot in stock.plots(state):
        if not plot.cells & ~state.open(digits):
            continue
        fresh, holders = 0, {}
        for digit in digits.values:
            places, held = state.places(digits, digit), state.known(digits, digit) & plot.cells
            if not held:
                fresh |= places
                continue
            holders[digit] = holder = first_cell(held & plain or held)
            clashing = places if held & plain else places & plain
            fresh |= places ^ clashing
            if others := clashing & plot.cells & ~holder.bit:
                yield Deduction(
                    digits.are_not(others, digit),
                    rules=[*plot.rules, rule],
                    facts=[
                        digits[holder].is_(digit),
                        *rule.why_plain(held & plain & holder.bit or others),
                        *plot.why_inside(holder.bit | others),
                    ],
                    text=capital(f"{plot} has its {digit} at {holder}, so {are(others, f'not {digit}')}."),
                )
        for cell in cells_in(plot.notable(plot.reach & ~plot.cells & ~fresh)):
            values = state[digits[cell]]
            held = mask_of(holders[digit] for digit in bits(values))
            yield plot.finds(
                outside=cell.bit,
                rules=[rule],
                facts=[
                    *map(state.fact, digits.at(held | cell.bit)),
                    *rule.why_plain(cell.bit if held & ~plain else held),
                    *plot.why_inside(held),
                ],
                text=(
                    f"{cell} is {numbers(values)}, which {plot} already has at {named(held)}. "
                    f"So {cell} lies in another region."
                ),
                difficulty=1.5 if is_single(values) else 2.3,
            )


@technique(on=stocks, difficulty=3.0)
def fetch_the_digit(stock: Stock, state: State) -> Iterator[Deduction]:
    """If only one cell within a region's reach can supply a digit that it needs, that cell joins it and holds the
    digit. Where there are twins, a region needs a digit only once that has been shown.
    """
    for plot, digit, sources in stock.wanted(state):
        if not sources & sources - 1:
            need = stock.rule.why_needed(plot, digit, state)
            yield plot.finds(
                inside=plot.notable(sources & ~plot.cells),
                also=stock.digits.are(sources, digit),
                rules=[*need.rules, *plot.call_rules],
                facts=need.facts + why_only(plot, stock.digits, digit, state),
                text=capital(f"{plot} {need.words}, and {_fetched(plot, sources)}."),
            )


def _fetched(plot: PartialRegion, source: Cells) -> str:
    if not source:
        return "no cell within its reach can supply one"
    if source & plot.cells:
        return f"its only place for one is {named(source)}"
    return f"within its reach only {named(source)} can supply one, so it takes that cell"


@technique(on=stocks, difficulty=3.2)
def region_pointing(stock: Stock, state: State) -> Iterator[Deduction]:
    """A cell that sees every place from which a region could get a digit that it needs cannot hold that digit."""
    digits, grid = stock.digits, stock.grid
    for plot, digit, sources in stock.wanted(state):
        if 1 < sources.bit_count() <= digits.size and (cells := grid.seeing_all(sources) & state.places(digits, digit)):
            need = stock.rule.why_needed(plot, digit, state)
            yield plot.finds(
                also=digits.are_not(cells, digit),
                rules=[*need.rules, *plot.call_rules, *grid.sights_between(cells, sources)],
                facts=need.facts + why_only(plot, digits, digit, state),
                text=capital(
                    f"{plot} {need.words}, and can get one only from {named(sources, 'or')}. "
                    f"So {are(cells, f'not {digit}')}."
                ),
            )


@technique(on=stocks, difficulty=3.2)
def region_claiming(stock: Stock, state: State) -> Iterator[Deduction]:
    """If a row or column has a digit only within cells of one region, the region has no other: the digit leaves its
    other cells, and a cell that holds it lies in another region. This does not hold for the region's twin digit.
    """
    digits, rule = stock.digits, stock.rule
    for plot in stock.plots(state):
        for digit in bits(rule.single(plot, state)) if (plot.cells & state.open(digits)).bit_count() > 1 else ():
            places = state.places(digits, digit)
            for house, inside in choices(stock.grid, places) if (places & plot.cells).bit_count() > 1 else ():
                if inside & ~plot.cells:
                    continue
                rest = places & plot.cells & ~inside
                foes = 0 if rest else plot.notable(state.known(digits, digit) & plot.reach & ~plot.cells)
                if rest or foes:
                    yield plot.finds(
                        outside=foes,
                        also=digits.are_not(rest, digit),
                        rules=[house, rule],
                        facts=[
                            *digits.are_not(house.mask ^ inside, digit),
                            *digits.are(foes, digit),
                            *plot.why_inside(inside | rest),
                            *([] if plot.may_repeat else rule.why_ordinary(digit)),
                        ],
                        text=(
                            f"The {digit} of {house} is at {named(inside, 'or')}, in {plot}. "
                            + (
                                f"So {are(rest, f'not {digit}')}."
                                if rest
                                else f"So that region does not take the {digit} at {named(foes, 'or')}."
                            )
                        ),
                    )
