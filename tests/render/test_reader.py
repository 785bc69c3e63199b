"""The check for the reader finds each kind of fault. `tests/traces` holds the samples of every genre to it."""

import pytest
from attrs import evolve
from support import make

import deducer
from deducer.basics.board import cell_named
from deducer.basics.words import cells_named_in, pointed_at
from deducer.catalog.samples import sample_files
from deducer.reader import check
from deducer.reader.check import slips_of_paragraph, slips_of_step
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.fact_words import as_seen, told
from deducer.reasoning.steps import Move
from deducer.rules.digits.layer import Digits
from deducer.shapes import Caption
from deducer.testing import assert_readable

MODEL = make("sudoku", "4 . . . . ./" + "/".join([". . . . . ."] * 5)).model


def digit(name):
    return MODEL.layer(Digits)[cell_named(name)]


BOARD = MODEL.start.knowing([digit("r5c5").within(0b1110)])
"""r1c1 is a given 4, and r5c5 is 1, 2 or 3."""


def step(text, facts=()):
    """It takes the 6 from r3c3."""
    deduction = Deduction([digit("r3c3").is_not(6)], rules=[], facts=facts, text=text, look=0)
    return Move("made-up", "Made up", 1.0, deduction).made(BOARD)


def kinds(slips):
    return [slip.kind for slip in slips]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("r1c1 is 4, and r5c5 is at most 3, so r3c3 is not 6.", []),
        ("If r1c1 is 5, r1c2 is 4. Then r2c2 is 1. So r3c3 is not 6.", []),
        ("The 7 at r1c1 is 5, and r1c2 + r1c3 is at least 3. So r3c3 is not 6.", []),
        ("r1c1 is 5, so r3c3 is not 6.", ["false"]),
        ("r1c2 and r2c5 are not 4, so r3c3 is not 6.", ["false"]),
        ("If r3c3 is 6, all fails. So r3c3 is not 5.", ["false"]),
        ("r1c1 is 4 or 6, so r3c3 is not 6.", ["weak"]),
        ("r5c5 is from 1 to 6, so r3c3 is not 6.", ["weak"]),
        ("r5c5 is at most 5, so r3c3 is not 6.", ["weak"]),
        ("So r1c1 and r3c3 are not 6.", ["known"]),
        ("r1c1 is 4.", ["unsaid"]),
        ("By digit r1c1, r3c3 is not 6.", ["inner name"]),
        ("It needs 1 true fact, so r3c3 is not 6.", ["inner name"]),
        ("By the clue at r0c3, r3c3 is not 6.", ["off the board"]),
        ("It sees r1c2, r1c4, r2c1, r2c3, r2c5, r3c2, r4c1, r4c3 and r5c2, so r3c3 is not 6.", ["long list"]),
    ],
)
def test_each_kind_of_fault_is_found(text, found):
    assert kinds(slips_of_step(step(text))) == found


def test_a_cited_fact_must_be_drawn_or_said(monkeypatch):
    cited = [digit("r5c5").is_not(6), digit("r1c2").is_not(4)]
    assert not kinds(slips_of_step(step("So r3c3 is not 6.", cited)))
    of_step = check.of_step
    monkeypatch.setattr(check, "of_step", lambda *given: evolve(of_step(*given), pencilled=0))
    assert kinds(slips_of_step(step("So r3c3 is not 6.", cited))) == ["unseen"]
    assert not kinds(slips_of_step(step("r5c5 is not 6, so r3c3 is not 6.", cited)))


def test_a_false_caption_is_found(monkeypatch):
    of_step = check.of_step
    monkeypatch.setattr(check, "of_step", lambda *given: evolve(of_step(*given), shapes=(Caption("r1c1 is 3."),)))
    assert kinds(slips_of_step(step("So r3c3 is not 6."))) == ["false"]


def test_a_paragraph_is_held_to_the_board():
    result = deducer.solve(deducer.load(sample_files()["nurikabe-small"]))
    assert assert_readable(result) == len(result.steps)
    paragraph = result.path.paragraphs()[-1]
    settled = next(fact for fact in paragraph.steps[-1].after.facts() if fact.var.layer)
    assert not kinds(slips_of_paragraph(evolve(paragraph, text=f"{settled}.")))
    assert kinds(slips_of_paragraph(evolve(paragraph, text=f"{settled.opposite}."))) == ["false"]


def test_an_author_is_shown_the_sentence():
    result = evolve(deducer.solve(make("sudoku", "1 . . ./. . 3 ./. 4 . ./. . . 2")), steps=(step("r1c1 is 5."),))
    with pytest.raises(AssertionError, match='false: r1c1 is 5, in "r1c1 is 5'):
        assert_readable(result)
    with pytest.raises(AssertionError, match="nothing was checked"):
        assert_readable([])


def test_a_premise_offers_nothing_that_is_gone():
    assert str(as_seen(digit("r1c1").within(0b1010000), BOARD)) == "r1c1 is 4"
    assert str(as_seen(digit("r5c5").is_not(6), BOARD)) == "r5c5 is 1, 2 or 3"
    assert str(as_seen(digit("r5c5").is_not(5), BOARD)) == "r5c5 is not 5"


def test_a_conclusion_leaves_out_what_was_known():
    assert told([digit("r1c1").is_not(6), digit("r3c3").is_not(6)], BOARD) == "r3c3 is not 6"


def test_a_long_list_points_at_the_picture():
    cells = cells_named_in("r1c1 to r1c4, r2c1, r2c3, r2c5, r3c2, r3c4, r4c1, r4c3 and r5c2")
    assert pointed_at(cells) == "r1c1 to r1c4, r2c1, r2c3 and 6 more marked cells"
