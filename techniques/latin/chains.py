"""Chains of strong and weak links, shortest first."""

from collections.abc import Iterator, Sequence

from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, digit_grid

from ._chain_text import chain_step
from ._links import Strong, cell_links, house_links, place_groups, shortest_chains


def _chains(
    grid: DigitGrid, state: State, links: Sequence[Strong], least: float, *, mixed: bool
) -> Iterator[Deduction]:
    """The shortest has three links and costs `least`. Each two links more add 0.1."""
    for chain in shortest_chains(grid, state, links, mixed=mixed):
        yield chain_step(grid, state, chain, difficulty=round(least + 0.1 * (len(chain) - 2), 1))


@technique(on=digit_grid, difficulty=6.5, title="X-chain")
def x_chain(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Follow one digit through houses that have two places for it: if it is not at one end, it is at the other.

    So it leaves every cell that sees both ends.
    """
    return _chains(grid, state, house_links(grid, state), 6.5, mixed=False)


@technique(on=digit_grid, difficulty=6.9, title="XY-chain")
def xy_chain(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Follow cells with two candidates, each seeing the next: if the first is not some digit, the last is.

    So that digit leaves every cell that sees both ends.
    """
    return _chains(grid, state, cell_links(grid, state), 6.9, mixed=False)


@technique(on=digit_grid, difficulty=7.0)
def alternating_chain(grid: DigitGrid, state: State) -> Iterator[Deduction]:
    """Strong and weak links in turn, through cells with two candidates and houses with two places for a digit.

    If the first candidate is false then the last is true, so a candidate that clashes with both is false. It is
    also called an alternating inference chain, or AIC. Failing a plain one, a digit's places where two houses cross
    may count as one, which makes a grouped chain.
    """
    links = house_links(grid, state) + cell_links(grid, state)
    plain = list(_chains(grid, state, links, 7.0, mixed=True))
    yield from plain or _chains(grid, state, links + house_links(grid, state, place_groups), 7.1, mixed=True)
