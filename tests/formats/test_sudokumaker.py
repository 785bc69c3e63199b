"""SudokuMaker's links and files."""

import json

import pytest
from support import make

import deducer
from deducer.formats.lz_string import compress

BOXES = {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2}
GIVEN = "2 . . ./. . . ./. . . ./. . . ."


def saved(*constraints, **keys):
    cells = [{"given": True, "value": 2}, {"value": 3}, *[{}] * 14]
    puzzle = {"type": "sudoku", "size": 4, "cells": cells, "constraints": [{"type": 0}, BOXES, *constraints]}
    return json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle | keys})


@pytest.mark.parametrize(
    ("constraint", "keys"),
    [
        ({"type": 10}, {"diagonals": ["falling"]}),
        ({"type": 13, "disabled": True}, {}),
        ({"type": 202, "clues": [], "negative": [5]}, {"all_v": True}),
        ({"type": 101, "cells": [5]}, {"odd": ["r2c2"]}),
        (
            {"type": 200, "clues": [{"edge": 9, "value": 1}], "negative": [1]},
            {"white_dots": ["r2c1 r2c2"], "non_consecutive": True},
        ),
        ({"type": 202, "clues": [{"edge": 7, "value": 5}]}, {"xv": [{"cells": "r1c4 r2c4", "sum": 5}]}),
        ({"type": 300, "slow": True, "thermometers": [[1, 0]]}, {"slow_thermometers": ["r1c2 r1c1"]}),
        ({"type": 301, "cages": [{"cells": [0, 4], "value": 0}]}, {"cages": [{"cells": "r1c1 r2c1"}]}),
        ({"type": 302, "groups": [[0, 6]]}, {"clones": [{"cells": "r1c1", "copy": "r2c3"}]}),
        (
            {"type": 303, "clues": [{"corner": 7, "digits": [1]}]},
            {"quadruples": [{"cells": "r1c2 r1c3 r2c2 r2c3", "digits": [1]}]},
        ),
        ({"type": 401, "lines": [[0, 1]], "minDifference": 3}, {"whispers": [{"line": "r1c1 r1c2", "difference": 3}]}),
        ({"type": 406, "lines": [[0, 1]], "groups": [0b1010, 0b10100]}, {"parity_lines": ["r1c1 r1c2"]}),
        (
            {"type": 408, "bulbsWithArrows": [{"bulbCells": [3], "arrows": [[3, 7, 11]]}]},
            {"arrows": [{"circle": "r1c4", "line": "r2c4 r3c4"}]},
        ),
        (
            {"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 5}]},
            {"little_killers": [{"from": "r3c0", "direction": "up-right", "sum": 5}]},
        ),
        ({"type": 501, "clues": [{"outerCell": 2, "value": 0}]}, {"sandwiches": [{"line": "c2", "sum": 0}]}),
        ({"type": 504, "clues": [{"outerCell": 11, "value": 3}, {"outerCell": 2}]}, {"right": "3 . . ."}),
    ],
)
def test_a_constraint_is_read_from_a_link_and_from_a_file(constraint, keys):
    text = saved(constraint)
    link = "https://sudokumaker.app/?puzzle=" + compress(text).replace("/", "-").replace("+", "%2B").rstrip("=")
    assert deducer.loads(link) == deducer.loads(text) == make("sudoku", GIVEN, **keys)


@pytest.mark.parametrize(
    ("constraint", "name"),
    [
        ({"type": 1000}, "custom"),
        ({"type": 77}, "constraint_77"),
        ({"type": 400, "lines": [[0, 99]]}, "renbans"),
        ({"type": 400, "lines": [[0, 1]], "solverIgnored": True}, "renbans"),
        ({"type": 301, "cages": [7]}, "cages"),
        ({"type": 202, "clues": [], "negative": [7]}, "xv"),
        ({"type": 2002, "params": [{"type": "text", "text": "?"}], "symbols": [[0.5, 0.5]]}, "cosmetic_symbols"),
    ],
)
def test_what_is_not_read_is_refused_unless_ignored(constraint, name):
    with pytest.raises(deducer.PuzzleError, match=f"--ignore {name}"):
        deducer.loads(saved(constraint))
    assert deducer.loads(saved(constraint), ignore=name) == make("sudoku", GIVEN)


def test_a_cosmetic_line_means_what_the_user_says():
    line = {"type": 2000, "lines": [[{"x": 0.5, "y": 0.5}, {"x": 1.5, "y": 0.5}]], "style": {"color": "#ff0000"}}
    assert deducer.loads(saved(line), read="red lines=nabner") == make("sudoku", GIVEN, nabners=["r1c1 r1c2"])


def test_a_custom_grid_needs_its_rows_and_columns():
    shape = {"type": "custom", "width": 4, "height": 4, "minDigit": 0, "maxDigit": 3}
    assert deducer.loads(saved({"type": 2003}, **shape)) == make("sudoku", GIVEN, digits="0-3")
    with pytest.raises(deducer.PuzzleError, match="no Sudoku"):
        deducer.loads(saved(**shape))


@pytest.mark.parametrize("lifts", [True, False])
def test_a_black_dot_lifts_nonconsecutive_only_if_it_overrides(lifts):
    dot = {"type": 201, "clues": [{"edge": 1, "value": 2}], "negative": [], "overrideNegativeDifferences": lifts}
    cells = [{"given": True, "value": 1}, {"given": True, "value": 2}, *[{}] * 79]
    text = saved(size=9, cells=cells, constraints=[{"type": 0}, dot, {"type": 15}])
    assert (deducer.check(deducer.loads(text), limit=2).status != "unsolvable") == lifts


def test_a_white_dot_that_does_not_override_keeps_the_negative_ratio():
    white = {"type": 200, "clues": [{"edge": 9, "value": 1}], "negative": [], "overrideNegativeRatios": False}
    puzzle = deducer.loads(saved(white, {"type": 201, "clues": [], "negative": [2]}))
    no_one = [{"cell": cell, "digits": [2, 3, 4]} for cell in ("r2c1", "r2c2")]
    assert puzzle == make("sudoku", GIVEN, white_dots=["r2c1 r2c2"], all_black_dots=True, candidates=no_one)
