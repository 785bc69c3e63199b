"""Regions that are not yet told apart, set against the rows and columns that they nearly follow."""

from collections.abc import Iterator
from functools import cache

from deducer.basics.bits import is_single, mask_of, union
from deducer.basics.board import Board, Cells, first_cell
from deducer.basics.words import agree, are, capital, named
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.regions.digits import Leftover, RegionDigits
from deducer.rules.regions.division import KnownRegions

_MOST_LEFTOVERS = 3


@technique(on=RegionDigits, difficulty=4.5)
def early_leftovers(rule: RegionDigits, state: State) -> Iterator[Deduction]:
    """Once walls close off the cells of k regions, those hold the same digits as k lines, even if the borders among
    them are not known. So the cells that stick out match the cells left uncovered. Where there are twins, this holds
    only for a digit that has none.
    """
    digits, regions = rule.digits, rule.regions
    for name, lines, area in regions.chart(state).view(_near_matches):
        for digit in digits.values:
            if rule.ordinary(state) >> digit & 1:
                for conclusions, facts, then in _matched(rule, state, digit, lines & ~area, area & ~lines):
                    amount = area.bit_count() // regions.size
                    yield Deduction(
                        conclusions,
                        rules=[Leftover(rule, area, lines)],
                        facts=[*regions.walls(regions.floor.between(area, ~area)), *rule.why_ordinary(digit), *facts],
                        text=capital(
                            f"{name} {agree(amount, 'holds', 'hold')} as many {digit}s as the "
                            f"{agree(amount, 'region', f'{amount} regions')} walled in round "
                            f"{first_cell(area & lines)}. So there are as "
                            f"many in {named(lines & ~area)} as in {named(area & ~lines)}. {then}"
                        ),
                        look=lines ^ area,
                    )


def _matched(
    rule: RegionDigits, state: State, digit: int, one: Cells, other: Cells
) -> Iterator[tuple[list[Fact], list[Fact], str]]:
    """What follows if two sets of cells hold a digit equally often: conclusions, their facts, and a sentence."""
    digits, places, known = rule.digits, state.places(rule.digits, digit), state.known(rule.digits, digit)
    for side, far in (one, other), (other, one):
        if not side & places and (cells := far & places):
            text = f"There is none in {named(side, 'or')}, so {are(cells, f'not {digit}')}."
            yield digits.are_not(cells, digit), digits.are_not(side, digit), text
        elif side & known and is_single(cell := far & places) and not cell & known:
            source = first_cell(side & known)
            facts = [digits[source].is_(digit), *digits.are_not(far ^ cell, digit)]
            yield digits.are(cell, digit), facts, f"There is one at {source}, and its match can only be {named(cell)}."


def _near_matches(chart: KnownRegions) -> list[tuple[str, Cells, Cells]]:
    """Some lines by name and as cells, and the closed areas that have as many cells and mostly lie in them."""
    board, found = chart.regions.board, []
    areas = list(chart.floor.areas(board.all))
    for name, lines in _bands(board) if areas[1:] else ():
        area = union(area for area in areas if 2 * (area & lines).bit_count() > area.bit_count())
        if area.bit_count() == lines.bit_count() and 0 < (area & ~lines).bit_count() <= _MOST_LEFTOVERS:
            found.append((name, lines, area))
    return found


@cache
def _bands(board: Board) -> list[tuple[str, Cells]]:
    """Every run of rows or of columns, narrowest first."""
    return [
        (
            f"{kind}s {first} to {first + more}" if more else f"{kind} {first}",
            union(mask_of(line(number)) for number in range(first, first + more + 1)),
        )
        for more in range(board.rows - 1)
        for kind, line in (("row", board.row), ("column", board.column))
        for first in range(1, board.rows - more + 1)
    ]
