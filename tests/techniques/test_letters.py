"""Letters that build on letters, on a board where knights' moves leave a digit few places."""

from support import make

import deducer
from deducer.basics.bits import is_single
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.exact.proof import unproved
from deducer.exact.prover import Prover
from deducer.examples import Position
from deducer.reasoning.lemmas import lemmas_among, with_those_behind
from deducer.techniques.digit_clues.colouring.letters import Letters

PUZZLE = make("sudoku", "/".join([". " * 6] * 6), anti_knight=True, clones=[{"cells": "r2c3", "copy": "r5c5"}])


def test_each_equality_is_one_lemma_and_follows_from_what_it_cites():
    model = PUZZLE.model
    rounds = model.view(Letters).rounds(model.start)
    lemmas = with_those_behind((each.lemma for found in rounds[:3] for each in found if is_single(each.places)), model)
    assert any(lemmas_among(lemma.parents(model)) for lemma in lemmas)
    assert len(
        {(lemma.cell.bit | lemma.places, lemma.places.bit_count() > 1 and lemma.cell) for lemma in lemmas}
    ) == len(lemmas)
    prover = Prover(model, Clock())
    assert [lemma for lemma in lemmas if unproved(prover, lemma)] == []


def test_a_letter_is_drawn_in_its_cells():
    position = Position.read(deducer.dumps(PUZZLE), ["digit r2c3 r5c5 != 1"])
    move, *_ = position.moves(registry.techniques()["hidden-copy"])
    *_, lemma = lemmas_among(move.deduction.rules)
    drawn = {area.mark: area.cells for area in lemma.draw(position.state)}
    assert lemma.cell.bit & drawn["X"]
    assert drawn.get("X?", drawn["X"]) & lemma.places == lemma.places
