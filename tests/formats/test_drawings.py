"""SudokuPad links whose rules are only drawn and told."""

import json

import pytest

import deducer

ANSWER = "1234341221434321"
BOXES = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)]
VIOLET = {"wayPoints": [[0.5, 0.5], [0.5, 2.5]], "color": "#f067f0ff"}


def circle(row, col, width=0.8, fill="#fff", **more):
    return {"center": [row, col], "width": width, "height": width, "rounded": True, "backgroundColor": fill, **more}


def link(rules, solution=ANSWER, **drawings):
    metadata = {"rules": rules, "solution": solution}
    return json.dumps({"cells": [[{}] * 4] * 4, "regions": BOXES, "metadata": metadata, **drawings})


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
        link("Renbans.", solution="", lines=[VIOLET]),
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
