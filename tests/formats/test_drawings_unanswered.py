"""SudokuPad links with no stored answer, drawn here from the generated samples."""

import json
from pathlib import Path

import pytest

import deducer
from deducer.basics.board import cell_named
from deducer.exact.solver import ExactSolver
from deducer.formats.links import sudokupad_link
from deducer.puzzles.sudoku.formats.drawings.meanings import KEYS, UNDRAWN
from deducer.puzzles.sudoku.formats.drawings.phrases import RULES
from deducer.puzzles.sudoku.formats.drawings.statements import told_in

SAMPLES = Path(__file__).parents[2] / "puzzles" / "sudoku"
MIXED, KILLER, THERMO = (deducer.load(SAMPLES / f"sudoku-{name}.toml") for name in ("mixed", "killer", "thermo"))
SENTENCES = {
    "quadruples": "The numbers listed in a circle occur in the four cells that touch it.",
    "white_dots": "Across a white dot the two numbers are consecutive.",
    "black_dots": "Across a black dot, one number is half of the other.",
    "cages": "Each cage holds distinct numbers that add up to its clue.",
    "thermometers": "From its bulb a thermometer rises.",
    "renbans": "Every violet line holds a run of consecutive numbers.",
    "whispers": "On a green line, neighbours are 5 or more apart.",
    "arrows": "An arrow adds up to its circle.",
}
TEXT = " ".join(SENTENCES.values())
SOLVED = "1234341221434321"


def centres(cells):
    return [[cell.row - 0.5, cell.col - 0.5] for cell in map(cell_named, cells.split())]


def line(cells, colour, **more):
    return {"wayPoints": centres(cells), "color": colour, **more}


def circle(cells, width, fill="#fff", text=""):
    centre = [sum(parts) / len(parts) for parts in zip(*centres(cells), strict=True)]
    return {"center": centre, "width": width, "height": width, "rounded": True, "backgroundColor": fill, "text": text}


def board(digits, side):
    box = round(side**0.5)
    cells = [{} if digit == "." else {"value": int(digit)} for digit in digits]
    corners = [(row, col) for row in range(0, side, box) for col in range(0, side, box)]
    return {
        "id": "generated",
        "cells": [cells[start : start + side] for start in range(0, side**2, side)],
        "regions": [[[row + i, col + j] for i in range(box) for j in range(box)] for row, col in corners],
    }


def drawn(puzzle, text, without=""):
    data = puzzle.to_dict()

    def clues(key):
        return [] if key == without else data.get(key, [])

    source = board(data["grid"].split(), 9) | {"metadata": {"rules": text}}
    source["cages"] = [
        {"cells": [[int(row), int(col)] for row, col in centres(cage["cells"])], "value": cage["sum"]}
        for cage in clues("cages")
    ]
    colours = {"thermometers": "#ccc", "renbans": "#d23be7", "whispers": "#a3e048"}
    source["lines"] = [line(cells, colour) for key, colour in colours.items() for cells in clues(key)]
    source["arrows"] = [line(f"{arrow['circle']} {arrow['line']}", "#ccc") for arrow in clues("arrows")]
    source["overlays"] = [
        *(circle(cells.split()[0], 0.8, "#ccc") for cells in clues("thermometers")),
        *(circle(arrow["circle"], 0.8) for arrow in clues("arrows")),
        *(circle(cells, 0.3) for cells in clues("white_dots")),
        *(circle(cells, 0.3, "#000") for cells in clues("black_dots")),
        *(circle(quad["cells"], 0.7, text=" ".join(map(str, quad["digits"]))) for quad in clues("quadruples")),
    ]
    return sudokupad_link("scl", source)


def small(text, givens=SOLVED, **drawings):
    return json.dumps(board(givens, 4) | {"metadata": {"rules": text}} | drawings)


def test_a_link_opens_as_the_puzzle_that_was_drawn_and_says_how():
    puzzle = deducer.loads(drawn(MIXED, TEXT))
    assert puzzle.clues == MIXED.clues
    assert puzzle.notes[0].startswith("Assumed from the setter's text, and the only reading with one solution: ")
    assert "green lines = whisper" in puzzle.notes[0]


@pytest.mark.parametrize("sample", [KILLER, THERMO, MIXED])
def test_with_no_text_the_drawings_have_their_usual_meanings(sample):
    puzzle = deducer.loads(drawn(sample, ""))
    assert puzzle.clues == sample.clues
    assert "since there is no text" in puzzle.notes[0]


@pytest.mark.parametrize("key", SENTENCES)
def test_a_drawing_needs_its_sentence_and_a_sentence_its_drawing(key):
    with pytest.raises(deducer.PuzzleError, match="do not settle the meaning"):
        deducer.loads(drawn(MIXED, TEXT.replace(SENTENCES[key], "")))
    with pytest.raises(deducer.PuzzleError, match="nothing is drawn for the"):
        deducer.loads(drawn(MIXED, TEXT, without=key))


@pytest.mark.parametrize(
    "sentence",
    [
        "Each cage multiplies to its clue.",
        "A cage must not add up to its clue.",
        "A cage adds up to one more than its clue.",
        "All cages have equal totals.",
        "Cage totals are all different.",
        "Numbers may repeat in a cage.",
        "Each cage holds the number in its corner.",
        "Some clues lie.",
        "Coloured cells are connected.",
        "An X marks a sum of 5, and a V a sum of 10.",
        "A black dot marks a ratio of 1:3.",
        "Across a white dot the numbers are not consecutive.",
        "On a green line, neighbours are at most 5 apart.",
        "A thermometer rises towards its bulb.",
        "An arrow adds up to twice its circle.",
        "Circles are even and squares are odd.",
        "Cells a knight's move apart cannot be consecutive.",
        "Anti-queen.",
        "Die vier Ecken ergeben zusammen zwanzig.",
        "\u89d2\u306e\u548c\u306f20",
        "Put 0-8 in each row, column and box.",
        "Ordinary sudoku rules do not apply.",
        "Wrogn: an arrow adds up to its circle.",
        "word " * 200,
    ],
)
def test_a_sentence_that_may_state_another_rule_is_refused_though_the_rest_has_one_solution(sentence):
    with pytest.raises(deducer.PuzzleError, match="is left over"):
        deducer.loads(drawn(KILLER, f"{SENTENCES['cages']} {sentence}"))


def test_a_drawing_that_is_left_over_is_refused_with_the_sentence_that_may_tell_of_it():
    with pytest.raises(deducer.PuzzleError, match='its cages, perhaps since we do not understand "Cages multiply'):
        deducer.loads(drawn(KILLER, "Cages multiply."))


@pytest.mark.parametrize(("letter", "total", "other"), [("X", 10, 5), ("V", 5, 10)])
def test_that_one_letter_is_always_given_says_nothing_of_the_other(letter, total, other):
    key = f"all_{letter.lower()}"
    for text in (f"All possible {letter}s are given.", f"Neighbours never add up to {total}."):
        assert [statement.names for statement in told_in(text, 9).statements] == [(key,)]

    def is_possible(pair_sum, **keys):
        grid = "\n".join([f"1 {pair_sum - 1}" + " ." * 7, *[" ".join("." * 9)] * 8])
        return ExactSolver(KILLER.with_keys(grid=grid, cages=[], **{key: True}, **keys).model).find() is not None

    assert not is_possible(total)
    assert is_possible(other)
    assert is_possible(total, xv=[{"cells": "r1c1 r1c2", "sum": total}])


def test_the_user_may_insist_against_a_sentence_and_a_greeting_needs_no_insisting():
    link = drawn(KILLER, f"{SENTENCES['cages']} The cages spell a name.")
    assert deducer.loads(link, read="cages=killer cage").clues == KILLER.clues
    assert deducer.loads(drawn(KILLER, f"Hello! {SENTENCES['cages']} Have fun.")).clues == KILLER.clues


@pytest.mark.parametrize(("number", "doubt"), [("2", "several solutions"), ("7", "no solution")])
def test_the_number_in_the_text_is_the_one_that_is_read(number, doubt):
    with pytest.raises(deducer.PuzzleError, match=doubt):
        deducer.loads(drawn(MIXED, TEXT.replace("5 or more", f"{number} or more")))


def test_two_readings_with_one_solution_each_are_refused():
    lines = [line("r1c1 r1c2 r1c3", "#f00"), line("r1c4 r1c3 r1c2", "#00f")]
    with pytest.raises(deducer.PuzzleError, match="one solution, but so it has with"):
        deducer.loads(small("Renbans. Parity lines.", lines=lines))


def test_of_two_readings_the_one_with_a_solution_is_taken():
    lines = [line("r1c1 r1c2 r1c3", "#f00"), line("r1c2 r2c2 r3c1", "#00f")]
    keys = deducer.loads(small("Renbans. Palindromes.", lines=lines)).to_dict()
    assert (keys["renbans"], keys["palindromes"]) == (["r1c1 r1c2 r1c3"], ["r1c2 r2c2 r3c1"])


BULB = circle("r1c1", 0.8, "#ccc")
ARROW = {"arrows": [line("r2c1 r1c2 r1c1", "#ccc")], "overlays": [circle("r2c1", 0.8)]}
SUMMED = {"arrows": [{"circle": "r2c1", "line": "r1c2 r1c1"}]}


@pytest.mark.parametrize(
    ("text", "drawings", "keys"),
    [
        ("Arrows.", ARROW | {"lines": [{"color": "#ccc", "wayPoints": []}, line("r2c1 r1c2", "#ccc")]}, SUMMED),
        (
            "Arrows. A grey circle is odd.",
            ARROW | {"underlays": [circle("r2c1", 0.6, "#ccc")]},
            SUMMED | {"odd": ["r2c1"]},
        ),
        ("An arrow rises from the tip and adds up to its circle.", ARROW, SUMMED | {"thermometers": ["r1c1 r1c2"]}),
        (
            "Thermometers. Palindromes.",
            {"lines": [line("r1c1 r1c2", "#ccc"), line("r2c4 r3c4 r4c3", "#ccc")], "underlays": [BULB]},
            {"thermometers": ["r1c1 r1c2"], "palindromes": ["r2c4 r3c4 r4c3"]},
        ),
        (
            "Thermometers.",
            {"lines": [line("r1c1 r1c2", "#ccc"), line("r2c2 r1c2 r1c3", "#ccc")], "underlays": [BULB]},
            {"thermometers": ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2"]},
        ),
        (
            "A sign points at the lower number.",
            {"lines": [{"wayPoints": [[0.3, 1.15], [0.5, 0.85], [0.7, 1.15]]}]},
            {"inequalities": ["r1c2 r1c1"]},
        ),
        (
            "A maximum cell is higher than its neighbours.",
            {"arrows": [{"wayPoints": [[0.8, 3.5], [1, 3.5]]}]},
            {"maximum": ["r1c4"]},
        ),
        (
            "Little killers.",
            {"arrows": [{"wayPoints": [[-0.2, 1.8], [0, 2]]}], "overlays": [{"center": [-0.2, 1.8], "text": 5}]},
            {"little_killers": [{"from": "r0c2", "direction": "down-right", "sum": 5}]},
        ),
        (
            "Every cage adds up to three.",
            {"cages": [{"cells": [[0, 0], [0, 1]]}, {"value": 0}]},
            {"cages": [{"cells": "r1c1 r1c2", "sum": 3}]},
        ),
        (
            "Numbers never repeat on a line.",
            {"lines": [line("r1c2 r2c3", "#00f")]},
            {"extra_regions": ["r1c2 r2c3"]},
        ),
        (
            "The shaded region has no repeats.",
            {
                "underlays": [
                    {"center": [1.5, 1], "width": 2, "height": 1, "backgroundColor": "#ccc"},
                    {"center": [2, 2], "width": 4, "height": 4, "backgroundColor": "#FFFFFF00"},
                ]
            },
            {"extra_regions": ["r2c1 r2c2"]},
        ),
        ("The red lines are only decoration.", {"lines": [line("r1c2 r2c3", "#f00")]}, {}),
        ("", {"cages": [{"value": "Rules: Disjoint groups."}]}, {"disjoint_groups": True}),
    ],
)
def test_other_ways_to_draw_and_tell(text, drawings, keys):
    assert deducer.loads(small(text, **drawings)).clues == deducer.loads(small("")).with_keys(**keys).clues


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Equal numbers cannot be a knight's move apart.", ["anti_knight"]),
        ("Kropki rules hold. All dots are drawn.", ["consecutive", "double", "non_consecutive", "all_black_dots"]),
        ("Kropki rules hold. Not all dots are drawn.", ["consecutive", "double"]),
        ("White dots join consecutive numbers; all dots are drawn.", ["consecutive", "non_consecutive"]),
        ("An X makes 10 and a V makes 5. All Vs and Xs are marked.", ["xv", "all_xv"]),
        ("White dots join consequtive numbers.", ["consecutive"]),
        ("A number in column 1 tells which column of its row holds the 1.", ["column indexer"]),
    ],
)
def test_what_a_text_states(text, names):
    told = told_in(text, 9)
    stated = [name for statement in told.statements for name in statement.names]
    assert told.unread == []
    assert stated == names


def test_every_meaning_has_its_phrases_and_every_phrase_a_meaning():
    assert {rule.name for rule in RULES} == {*KEYS, *UNDRAWN, "nothing", ""}


def fpuzzles(text, givens=SOLVED, **keys):
    grid = [[cell | {"given": True} for cell in row] for row in board(givens, 4)["cells"]]
    return {"size": 4, "grid": grid, "ruleset": text, "successMessage": "Well done"} | keys


def test_the_cell_colours_of_fpuzzles_are_drawings():
    source = fpuzzles("A grey square is even.")
    source["grid"][0][1]["c"] = "#A8A8A8"
    assert deducer.loads(json.dumps(source)).to_dict()["even"] == ["r1c2"]


def test_fpuzzles_data_for_play_gets_no_verdict_if_its_text_may_hold_the_missing_rule():
    text = "The corners add up to a prime."
    with pytest.raises(deducer.PuzzleError, match="several solutions"):
        deducer.loads(sudokupad_link("fpuzzles", fpuzzles(text, "." * 16)))
    assert text in deducer.loads(sudokupad_link("fpuzzles", fpuzzles(text))).notes[0]
