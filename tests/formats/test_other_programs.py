"""Links mean here what they mean to f-puzzles, SudokuSolver and SudokuPad, or else we say so."""

import json
import warnings

import pytest
from calling import call
from sudokus import empty
from test_links import SUDOKU, fpuzzles

import deducer
from deducer import PuzzleError, dumps, loads
from deducer.formats.links import unpacked
from deducer.formats.lz_string import compress

LINE = {"lines": [["R2C1", "R2C2", "R2C3"]]}
RENBAN = LINE | {"outlineC": "#F067F0", "fromConstraint": "Renban"}


def sudokupad(cages=(), name="", **cell):
    """The 4x4, in SudokuPad's own form."""
    boxes = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)]
    cells = [[{"value": int(n), **cell} if n != "0" else {} for n in row] for row in ["1200", "0000", "0003", "0310"]]
    data = {"id": name, "cells": cells, "regions": boxes, "cages": cages}
    return f"https://sudokupad.app/scl{compress(json.dumps(data))}"


@pytest.mark.parametrize(
    "keys",
    [
        {"line": [RENBAN]},
        {"line": [RENBAN], "whispers": [LINE]},
        {"line": [RENBAN], "renban": [{"lines": [["R5C1", "R5C2"]]}]},
        {"line": [LINE | {"isNewConstraint": True}]},
    ],
)
def test_the_picture_of_a_rule_that_is_not_there_is_refused(keys):
    with pytest.raises(PuzzleError, match="--ignore line"):
        loads(fpuzzles(**keys))


def test_the_picture_of_a_rule_that_is_there_adds_nothing():
    picture = LINE | {"fromConstraint": "German Whispers"}
    assert loads(fpuzzles(line=[picture], whispers=[LINE])) == loads(fpuzzles(whispers=[LINE]))


def test_one_cage_pictures_all_the_indexers_of_a_kind():
    source = {"size": 4, "grid": [[{}] * 4] * 4, "rowindexer": [{"cells": ["R1C1"]}, {"cells": ["R3C2"]}]}
    picture = {"cells": ["R1C1", "R3C2"], "fromConstraint": "Row Indexer"}
    assert deducer.check(loads(json.dumps(source | {"cage": [picture]})), limit=100, timeout=None).count == 76
    with pytest.raises(PuzzleError, match="--ignore cage"):
        loads(json.dumps(source | {"cage": [picture | {"cells": ["R1C1", "R4C4"]}]}))


def test_a_pill_is_read_in_its_stored_order():
    givens = {(0, 0): {"value": 3, "given": True}, (0, 1): {"value": 1, "given": True}}
    puzzle = loads(fpuzzles(givens, arrow=[{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R2C3", "R2C4"]]}]))
    assert sum(deducer.check(puzzle, limit=2, timeout=None).solutions[0]["digits"][1][1:4]) == 13
    assert puzzle.notes == ("The pill r1c2 r1c1 is read in that order, which its picture does not show.",)


def test_a_cage_of_zero_has_no_sum():
    puzzle = loads(fpuzzles(killercage=[{"cells": ["R2C1", "R2C2"], "value": "0"}]))
    assert puzzle == empty(6, cages=[{"cells": "r2c1 r2c2"}])


def test_disjoint_groups_take_the_nth_cell_of_each_region():
    grid = [[{"region": int(n)} for n in row] for row in ["0001", "2011", "2213", "2333"]]
    rules = loads(json.dumps({"size": 4, "grid": grid, "disjointgroups": True})).model.rules
    groups = [" ".join(map(str, sorted(rule.cells))) for rule in rules if "disjoint" in rule.name]
    assert groups == ["r1c1 r1c4 r2c1 r3c4", "r1c2 r2c3 r3c1 r4c2", "r1c3 r2c4 r3c2 r4c3", "r2c2 r3c3 r4c1 r4c4"]


def test_sudokupads_given_marks_a_given():
    assert loads(sudokupad(given=True)) == SUDOKU
    assert loads(sudokupad(given=False)) == empty(4)


def test_a_published_link_with_no_text_must_be_unique():
    with pytest.raises(PuzzleError, match="no text to say what its rules are"):
        loads(sudokupad(name="abc", given=False))


@pytest.mark.parametrize(
    ("cage", "keys"),
    [
        ({"value": 7}, {"cages": [{"cells": "r2c1 r2c2", "sum": 7}]}),
        ({"value": "0", "sum": 0}, {"cages": [{"cells": "r2c1 r2c2"}]}),
        ({"style": "extraregion", "sum": 3}, {"extra_regions": ["r2c1 r2c2"]}),
        ({"type": "disjoint"}, {"disjoint_groups": True}),
    ],
)
def test_sudokupads_cages(cage, keys):
    assert loads(sudokupad([{"cells": [[1, 0], [1, 1]], "unique": True, **cage}])) == SUDOKU.with_keys(**keys)


@pytest.mark.parametrize(
    "cage", [{"value": "7"}, {"unique": True, "value": "<7"}, {"unique": True, "value": 7, "sum": 3}]
)
def test_a_cage_that_may_mean_something_else_is_refused(cage):
    with pytest.raises(PuzzleError, match="--ignore cages"):
        loads(sudokupad([{"cells": [[1, 0], [1, 1]], **cage}]))


def test_sudokupad_is_given_candidates_as_marks_that_it_shows():
    puzzle = empty(4, candidates=[{"cell": "r1c1", "digits": [1, 2]}])
    link = dumps(puzzle, "sudokupad")
    assert json.loads(unpacked(link.split("fpuzzles")[1]))["grid"][0][0]["centerPencilMarks"] == [1, 2]
    assert loads(link) == puzzle
    with pytest.raises(PuzzleError, match="leave r1c1 no digit"):
        dumps(empty(4, candidates=[{"cell": "r1c1", "digits": []}]), "fpuzzles")


@pytest.mark.parametrize(
    ("target", "keys", "named"),
    [
        ("fpuzzles", {"region_sum_lines": ["r1c2 r1c3 r2c3 r2c2 r1c2"]}, "region sum line at r1c2"),
        ("fpuzzles", {"renbans": ["r1c2 r1c3 r2c3 r1c2"]}, "renban at r1c2"),
        ("fpuzzles", {"lockout_lines": [{"line": "r1c1 r1c2 r1c3", "difference": 2}]}, "no lockout lines"),
        ("fpuzzles", {"whispers": [{"line": "r2c1 r2c2", "difference": 3}]}, "whisper at r2c1"),
        ("fpuzzles", {"top": ". 2 . ."}, "numbered rooms"),
        ("fpuzzles", {"regions": "a a . .\na . . .\n. . . .\n. . . ."}, "regions"),
        ("sudokupad", {"arrows": [{"circle": "r1c2 r1c1", "line": "r2c1 r3c1 r3c2 r3c3"}]}, "pill r1c2 r1c1"),
        ("sudokupad", {"anti_king": True}, "anti_king"),
        ("sudokupad", {"extra_regions": ["r2c2 r2c3 r3c2"]}, "extra region"),
    ],
)
def test_a_rule_that_the_other_program_reads_differently_is_named(target, keys, named):
    done = call("convert", "-", "--to", target, stdin=dumps(empty(4, **keys)))
    assert named in done.stderr
    assert loads(done.stdout) == empty(4, **keys)


def test_a_link_that_means_the_same_there_has_no_warning():
    with warnings.catch_warnings(action="error"):
        assert dumps(empty(4, region_sum_lines=["r1c2 r1c3"], anti_king=True), "fpuzzles")
        assert dumps(empty(4, anti_king=True, rules="No digit touches itself."), "sudokupad")
