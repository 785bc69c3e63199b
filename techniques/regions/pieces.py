"""Rectangles, and any other regions whose places can be listed."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import and_

from deducer.basics.board import Cell, cells_in
from deducer.basics.words import capital, named
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.technique import technique
from deducer.rules.regions.pieces import Piece, Pieces


def _shared(rule: Pieces, cell: Cell, pieces: Sequence[Piece], state: State) -> Iterator[Deduction]:
    """What the places for the region of a cell have in common, where they are those of one clue."""
    (joins, walls), clue = rule.drawn(state), pieces[0].clue
    inner, cells = reduce(and_, (piece.inner for piece in pieces)), reduce(and_, (piece.cells for piece in pieces))
    outer, who = pieces[0].outer if len(pieces) == 1 else 0, rule.called(clue or cell)
    if inner & ~joins or outer & ~walls:
        if len(pieces) == 1:
            text = (
                f"{who} fits only as {pieces[0]}."
                if cell == (clue or cell)
                else f"Only {who} can reach {cell}, and only as {pieces[0]}."
            )
        elif cell == clue:
            text = f"However {who} lies, it covers {named(cells ^ cell.bit)}."
        else:
            text = f"Only {who} can reach {cell}, and to do so it covers {named(cells & ~(clue or cell).bit)}."
        yield Deduction(
            rule.facts(inner & ~joins, outer & ~walls),
            rules=[rule],
            facts=later(rule.why, cell, state),
            text=capital(text),
            look=cell.bit | (clue or cell).bit,
            difficulty=2.0 + 0.3 * (cell != clue) if len(pieces) > 1 else 0.0,
        )


@technique(on=Pieces, difficulty=1.2)
def only_fit(rule: Pieces, state: State) -> Iterator[Deduction]:
    """A clue that has one place left takes it. If it has several, it takes the cells that they all cover."""
    for cell in rule.clues:
        if pieces := rule.fitting(cell, state):
            yield from _shared(rule, cell, pieces, state)
        else:
            yield broken(
                rule,
                facts=later(rule.why, cell, state),
                text=capital(f"{rule.called(cell)} has no room."),
                look=cell.bit,
            )


@technique(on=Pieces, difficulty=1.8)
def only_reacher(rule: Pieces, state: State) -> Iterator[Deduction]:
    """A cell that only one clue's rectangle can reach belongs to it. So do the cells on the way."""
    for cell in cells_in(rule.unfinished(state)):
        if not (pieces := rule.fitting(cell, state)):
            yield broken(
                rule, facts=later(rule.why, cell, state), text=f"No {rule.noun} can cover {cell}.", look=cell.bit
            )
        elif cell not in rule.clues and (
            len(pieces) == 1 or (pieces[0].clue and len({piece.clue for piece in pieces}) == 1)
        ):
            yield from _shared(rule, cell, pieces, state)
