"""SudokuPad links whose rules are only drawn and told."""

import json
import re
from pathlib import Path

import pytest

import deducer
from deducer.basics.clock import Clock
from deducer.formats.lz_string import compress
from deducer.puzzles.sudoku.formats.drawings import guesses

ANSWER, NO_GIVENS = "1234341221434321", "." * 16
BOXES = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)]
VIOLET = {"wayPoints": [[0.5, 0.5], [0.5, 2.5]], "color": "#f067f0ff"}


def circle(row, col, width=0.8, fill="#fff", **more):
    return {"center": [row, col], "width": width, "height": width, "rounded": True, "backgroundColor": fill, **more}


def line(*points, color="#f067f0"):
    return {"wayPoints": [[row - 0.5, col - 0.5] for row, col in points], "color": color}


def link(rules, solution=ANSWER, givens=ANSWER, **drawings):
    cells = [{} if digit == "." else {"value": int(digit)} for digit in givens]
    rows = [cells[start : start + 4] for start in range(0, 16, 4)]
    metadata = {"rules": rules, "solution": solution}
    return json.dumps({"cells": rows, "regions": BOXES, "metadata": metadata, **drawings})


def fpuzzles(rules, givens=ANSWER, **keys):
    cells = [{} if digit == "." else {"value": int(digit), "given": True} for digit in givens]
    rows = [cells[start : start + 4] for start in range(0, 16, 4)]
    return json.dumps({"size": 4, "grid": rows, "solution": list(ANSWER), "ruleset": rules, **keys})


@pytest.mark.parametrize(
    ("rules", "drawings", "keys"),
    [
        ("Renbans and whispers.", {"lines": [VIOLET]}, {"renbans": ["r1c1 r1c2 r1c3"]}),
        ("Thermometers.", {"lines": [VIOLET], "underlays": [circle(0.5, 0.5)]}, {"thermometers": ["r1c1 r1c2 r1c3"]}),
        (
            "Arrows.",
            {"arrows": [{"wayPoints": [[1.1, 0.5], [0.5, 0.5], [0.5, 1.3]]}], "overlays": [circle(1.5, 0.5)]},
            {"arrows": [{"circle": "r2c1", "line": "r1c1 r1c2"}]},
        ),
        (
            "A white dot is consecutive. A black dot is double.",
            {"overlays": [circle(0.5, 1, 0.3, "#000"), circle(0.5, 3, 0.3)]},
            {"black_dots": ["r1c1 r1c2"], "white_dots": ["r1c3 r1c4"]},
        ),
        ("V is 5.", {"overlays": [circle(0.5, 2, text="V")]}, {"xv": [{"cells": "r1c2 r1c3", "sum": 5}]}),
        ("Cages.", {"cages": [{"cells": [[0, 0], [0, 1]], "value": 3}]}, {"cages": [{"cells": "r1c1 r1c2", "sum": 3}]}),
        ("Skyscrapers.", {"overlays": [circle(0.5, -0.5, text=4)]}, {"skyscrapers": [{"from": "r1c0", "count": 4}]}),
        (
            "Little killers.",
            {"arrows": [{"wayPoints": [[-0.3, 1.7], [0, 2]]}], "overlays": [circle(-0.5, 1.5, text=5)]},
            {"little_killers": [{"from": "r0c2", "direction": "down-right", "sum": 5}]},
        ),
        ("Renbans.", {"lines": [line((1, 1), (1, 3)), line((1, 2), (2, 2))]}, {"renbans": ["r1c1 r1c2 r1c3 r2c2"]}),
        ("Palindromes.", {"lines": [line((1, 2), (2, 2)), line((3, 1), (2, 2))]}, {"palindromes": ["r1c2 r2c2 r3c1"]}),
        (
            "Thermometers.",
            {"lines": [line((1, 4), (1, 3)), line((1, 1), (1, 3))], "underlays": [circle(0.5, 0.5)]},
            {"thermometers": ["r1c1 r1c2 r1c3 r1c4"]},
        ),
        (
            "Between lines.",
            {
                "lines": [line((1, 1), (1, 3), (2, 4), (2, 3))],
                "overlays": [circle(0.5, 0.5), circle(0.5, 2.5), circle(1.5, 2.5)],
            },
            {"between_lines": ["r1c1 r1c2 r1c3", "r1c3 r2c4 r2c3"]},
        ),
        (
            "Dutch whispers differ by at least three.",
            {"lines": [line((1, 4), (2, 3)), line((1, 4), (2, 3), color="#fff")]},
            {"whispers": [{"line": "r1c4 r2c3", "difference": 3}]},
        ),
        (
            "Lines are split into parts that sum to 3.",
            {"lines": [VIOLET]},
            {"sum_lines": [{"line": "r1c1 r1c2 r1c3", "sum": 3}]},
        ),
        (
            "Arrows.",
            {
                "arrows": [line((1, 2), (2, 1), (2, 3), (1, 4))],
                "overlays": [circle(0.5, 1, height=0.8) | {"width": 1.8}],
            },
            {"arrows": [{"circle": "r1c1 r1c2", "line": "r2c1 r2c2 r2c3 r1c4"}]},
        ),
        (
            "Quads.",
            {"overlays": [circle(1, 1, 0.6), circle(0.88, 0.9, text=1), circle(1.12, 1, text=4)]},
            {"quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 4]}]},
        ),
        ("Inequalities.", {"overlays": [circle(0.5, 1, text="<")]}, {"inequalities": ["r1c2 r1c1"]}),
        (
            "A shaded cell is less than its neighbours.",
            {"lines": [line((0.88, 1.44), (1, 1.39), (1.12, 1.44))], "underlays": [circle(0.5, 0.5, rounded=False)]},
            {"minimum": ["r1c1"]},
        ),
        ("Disjoint groups.", {}, {"disjoint_groups": True}),
    ],
)
def test_what_the_text_names_and_the_answer_keeps_is_read_with_a_note(rules, drawings, keys):
    puzzle = deducer.loads(link(rules, **drawings))
    assert puzzle == deducer.loads(link("")).with_keys(rules=rules, **keys)
    assert puzzle.notes[0].startswith("Assumed from the setter's text")


@pytest.mark.parametrize(
    "text",
    [
        link("Whispers.", lines=[VIOLET]),
        link("Lines.", lines=[VIOLET]),
        link("Lines.", solution="", lines=[VIOLET]),
        link("Renbans or parity lines.", lines=[VIOLET]),
    ],
)
def test_a_meaning_that_is_not_settled_is_refused_until_the_user_says_it(text):
    with pytest.raises(deducer.PuzzleError, match='--read "violet lines='):
        deducer.loads(text)
    puzzle = deducer.loads(text, read="Violet lines = renban")
    assert puzzle.to_dict()["renbans"] == ["r1c1 r1c2 r1c3"]
    assert puzzle.notes == ("Read, as asked: violet lines = renban.",)


@pytest.mark.parametrize("shape", [circle(0.3, 0.8), circle(1e9, 0), {"center": "x"}, 7, circle(2.5, 2.5)])
def test_every_shape_must_be_accounted_for(shape):
    with pytest.raises(deducer.PuzzleError, match="--ignore overlays"):
        deducer.loads(link("Renbans.", lines=[VIOLET], overlays=[shape]))


@pytest.mark.parametrize(
    ("wish", "message"),
    [("renban", "takes a drawing"), ("violet lines=renbn", "renban"), ("red lines=renban", "no 'red lines'")],
)
def test_a_mistaken_wish_is_refused(wish, message):
    with pytest.raises(deducer.PuzzleError, match=message):
        deducer.loads(link("Renbans.", lines=[VIOLET]), read=wish)


ZIPPER = {"line": [{"lines": [["R1C1", "R2C1", "R1C2"]]}], "circle": [{"cells": ["R2C1"], "width": 1, "height": 1}]}


def test_the_drawings_of_fpuzzles_are_read_too():
    assert deducer.loads(fpuzzles("Zippers.", **ZIPPER)).to_dict()["zippers"] == ["r1c1 r2c1 r1c2"]


def test_other_digits_are_read_where_text_and_answer_agree():
    lowered = ANSWER.translate(str.maketrans("1234", "0123"))
    assert deducer.loads(link("Use 0 to 3.", lowered, lowered)).to_dict()["digits"] == "0-3"
    assert "digits" not in deducer.loads(link("Use 0 to 3.")).to_dict()


def insisting(error):
    """The wishes that a refusal offers."""
    return re.findall('--read "(.*?)"', str(error))


@pytest.mark.parametrize(
    ("text", "guess", "key"),
    [
        (link("Renbans. Secret.", givens=NO_GIVENS, lines=[VIOLET]), "violet lines = renban", "renbans"),
        (link("Disjoint groups. Secret.", givens=NO_GIVENS), "disjoint_groups = yes", "disjoint_groups"),
        (link("Use 0 to 3. Secret.", "0123230110323210", NO_GIVENS), "digits = 0-3", "digits"),
        (fpuzzles("Zippers. Secret.", NO_GIVENS, **ZIPPER), "white lines = zipper", "zippers"),
        (
            link("Violet lines are both renbans and parity lines. Secret.", givens=NO_GIVENS, lines=[VIOLET]),
            "violet lines = renban and parity line",
            "parity_lines",
        ),
    ],
)
def test_a_guess_that_leaves_several_solutions_is_refused_until_the_user_insists(text, guess, key):
    with pytest.raises(deducer.PuzzleError, match=f'several solutions.*guessing {guess}.*Secret."') as refusal:
        deducer.loads(text)
    puzzle = deducer.loads(text, read=insisting(refusal.value))
    assert key in puzzle.to_dict()
    assert deducer.check(puzzle).status == "multiple"


@pytest.mark.parametrize(
    ("givens", "doubt"),
    [("11" + "." * 14, "it has no solution"), ("3214143221434321", "not the answer that came with it")],
)
def test_a_guess_must_lead_to_the_stored_answer(givens, doubt):
    with pytest.raises(deducer.PuzzleError, match=doubt):
        deducer.loads(link("Renbans.", givens=givens, lines=[VIOLET]))


@pytest.mark.parametrize("wish", [{"read": "white circles=nothing"}, {"ignore": "overlays"}])
def test_insisting_on_one_thing_excuses_no_other_guess(wish):
    text = link("Renbans.", givens=NO_GIVENS, lines=[VIOLET], overlays=[circle(2.5, 2.5)])
    with pytest.raises(deducer.PuzzleError, match="guessing violet lines = renban"):
        deducer.loads(text, **wish)


@pytest.mark.parametrize("text", [link("Renbans.", lines=[VIOLET]), link("Normal rules.")])
def test_a_reading_that_is_not_confirmed_in_the_callers_time_is_refused(text):
    with pytest.raises(deducer.PuzzleError, match=r"time ran out.*--timeout"):
        Clock(0).timing(deducer.loads, text)


def test_a_reading_that_is_not_confirmed_in_its_conflicts_is_refused(monkeypatch):
    monkeypatch.setattr(guesses, "SLICES_TO_CONFIRM", 0)
    with pytest.raises(deducer.PuzzleError, match=r"too hard to show.*violet lines=renban"):
        deducer.loads(link("Renbans.", lines=[VIOLET]))


def test_a_published_text_may_hold_a_rule_even_where_nothing_was_guessed():
    cage = {"cells": [[0, 0], [1, 2]], "unique": True, "sum": 2}
    for_play = f"https://sudokupad.app/fpuzzles{compress(fpuzzles('Secret.', NO_GIVENS))}"
    for text, status in ((link("Cages may repeat.", cages=[cage]), "unsolvable"), (for_play, "multiple")):
        with pytest.raises(deducer.PuzzleError, match=r"Its text says.*--ignore rules"):
            deducer.loads(text)
        assert deducer.check(deducer.loads(text, ignore="rules")).status == status


def test_a_draft_with_a_text_still_gets_its_verdict():
    draft = deducer.loads(fpuzzles("Normal rules.", NO_GIVENS))
    assert deducer.check(draft).status == "multiple"
    assert deducer.loads(deducer.dumps(draft, "sudokupad")) == draft


def test_the_circle_of_our_own_post_is_not_taken_for_odd(tmp_path):
    puzzle = deducer.load(Path(__file__).parent / "inputs" / "circles-read-as-odd.toml")
    deducer.publish(puzzle, tmp_path)
    posted = re.search(r"https://sudokupad\S+", (tmp_path / "links.txt").read_text(encoding="utf-8"))[0]
    with pytest.raises(deducer.PuzzleError, match="do not settle the meaning of its white circles"):
        deducer.loads(posted, read="outside numbers=nothing")
    told = deducer.loads(posted, read=["outside numbers=nothing", "white circles=counting circles"])
    assert deducer.check(told).status == "unique"


def test_a_dot_that_would_do_for_either_rule_goes_by_the_sentence_with_its_own_colour():
    dot = {"center": [0.5, 1], "width": 0.3, "height": 0.3, "rounded": True, "backgroundColor": "#fff"}
    text = "Across a white dot one side is 1 greater. Across a black dot it is double."
    puzzle = deducer.loads(link(text, overlays=[dot]))
    assert [key for key in puzzle.to_dict() if key.endswith("_dots")] == ["white_dots"]
