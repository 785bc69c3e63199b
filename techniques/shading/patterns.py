"""Cells that may not touch, and blocks that may not be filled."""

from collections.abc import Iterator

from deducer.basics.board import around, blocks, cells_in, first_cell
from deducer.basics.words import agree, capital, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.shading.patterns import NoSquare, Untouching


@technique(on=Untouching, difficulty=1.0)
def no_touching(rule: Untouching, state: State) -> Iterator[Deduction]:
    """Where cells of a shade may not touch, those next to one are not of that shade."""
    shade, possible = rule.shade, rule.shade.possible(state)
    for cell in cells_in(shade.known(state)):
        if near := rule.touching(cell.bit) & possible:
            if fault := rule.fault(state, cell.bit):
                yield broken(
                    rule,
                    facts=fault.facts,
                    text=capital(f"{named(near & shade.known(state) | cell.bit)} touch, against {rule}."),
                )
            else:
                they_touch = agree(near.bit_count(), "it touches", "they touch")
                text = f"{shade.are(cell.bit)}, so {shade.are_not(near)}, as {they_touch} it{rule.how}."
                yield Deduction(shade.not_at(near), rules=[rule], facts=shade.at(cell.bit), text=text)


@technique(on=NoSquare, difficulty=1.2)
def no_pool(rule: NoSquare, state: State) -> Iterator[Deduction]:
    """Where no 2x2 block may be all of one shade, three such cells of a block settle the fourth."""
    shade, known = rule.shade, rule.shade.known(state)
    for cell in cells_in(rule.barred(known) & shade.possible(state)):
        block = next(block for block in blocks(known & around(cell.bit) | cell.bit) if block & cell.bit)
        if known & cell.bit:
            yield broken(rule, facts=shade.at(block), text=f"The 2x2 block at {first_cell(block)} is all {shade.noun}.")
            return
        text = f"{shade.are(block ^ cell.bit)}. So that they make no 2x2 block, {shade.are_not(cell.bit)}."
        yield Deduction(shade.not_at(cell.bit), rules=[rule], facts=shade.at(block ^ cell.bit), text=text)
