"""The genre: its file, its board and its solves."""

import random

import planted_sums
import pytest
from support import make, proved, run

import deducer
from deducer.puzzles.colors_war import colors_war
from deducer.rules.digits.layer import Digits

COLORS = "R R B .\n. B . .\n. B . .\nR . . ."


def war(colors=COLORS, grid=None, **battle):
    battles = [{"line": "r1", "winner": "R", "loser": "B", "margin": 1} | battle]
    return make("colors-war", grid, colors=colors, battles=battles)


def sample(name):
    return deducer.load(colors_war.folder / f"{name}.toml")


@pytest.mark.parametrize("name", ["colors-war-small", "colors-war", "colors-war-large"])
def test_a_sample_is_solved_by_named_techniques_and_proved(name):
    result = proved(sample(name))
    assert result.status == "unique"
    assert {step.kind for step in result.steps} == {"technique"}


def test_the_code_is_read_from_the_solution():
    result = deducer.solve(sample("colors-war")).to_dict()
    assert result["code"] == "".join(map(str, result["solution"]["digits"][5])) == "154263"


def test_steps_talk_about_a_colour_s_sum():
    texts = [step.text for step in deducer.solve(sample("colors-war")).steps]
    assert any("So B is 6 to " in text for text in texts)


def test_the_board_shows_letters_and_battles_without_colour():
    shown = run("show", "colors-war", env={"NO_COLOR": "1"}).stdout
    row = next(line for line in shown.splitlines() if line.startswith("4 "))
    assert [word for word in row.split() if word[0].isupper()] == ["R", "B", "B", "R", "R", "R>B:5"]
    assert "In row 6, Blue draws with Red." in shown


@pytest.mark.parametrize(("size", "seed"), [*((4, seed) for seed in range(6)), *((6, seed) for seed in range(3))])
def test_a_planted_puzzle_keeps_its_solution_and_is_proved(size, seed):
    puzzle, solution = planted_sums.colors_war(size, random.Random(seed), givens=size - 3)
    result, digits = proved(puzzle), puzzle.model.layer(Digits)
    assert result.status in ("unique", "multiple")
    assert all(digit in result.state.candidates(digits[cell]) for cell, digit in solution.items())


def test_colours_are_the_same_in_any_letter_case():
    assert [rule.name for rule in war("r R b .\n. B . .\n. b . .\nr . . .", winner="r").model.rules] == [
        rule.name for rule in war().model.rules
    ]


def test_a_colour_that_is_absent_from_the_line_counts_nothing():
    result = proved(war(line="r4", margin=3))
    assert result.steps[0].to_dict()["changes"] == [{"var": "digit r4c1", "is": 3}]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"grid": "5 . . ./. . . ./. . . ./. . . ."}, "r1c1: expected a digit from 1 to 4, found 5"),
        ({"grid": ". . ./. . ./. . ."}, "3x3; expected 4x4"),
        ({"colors": "R B .\n. . .\n. . ."}, "side 4, 6 or 9"),
        ({"colors": "R B . .\n. . . ."}, "2x4"),
        ({"line": "r5"}, "battle r5"),
        ({"line": "box 1"}, "box 1"),
        ({"line": 2}, "a line such as"),
        ({"winner": "G"}, "'G' is not on the board; expected 'R' or 'B'"),
        ({"loser": "r"}, "'R' is on both sides"),
        ({"margin": -1}, "a margin"),
        ({"margin": 1.5}, "a margin"),
    ],
)
def test_bad_input_is_refused_by_name(keys, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        war(**keys)


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"grid": "1 . . 1/. . . ./. . . ./. . . ."}, ["r1c1", "r1c4", "row 1"]),
        ({"colors": "R R R R\nR . . B\n. . . .\n. . . ."}, ["5 cells", "r1c1 to r1c4", "r2c1"]),
        ({"colors": ". R R B\n. . R .\n. . . .\n. . . .", "grid": ". 1 . ./. . 1 ./. . . ./. . . ."}, ["r1c2", "r2c3"]),
        ({"margin": 40}, ["row 1"]),
        ({"line": "r3"}, ["row 3"]),
        ({"line": "c4"}, ["column 4"]),
    ],
)
def test_an_impossible_puzzle_is_unsolvable_and_says_where(keys, named):
    result = proved(war(**keys))
    assert result.status == "unsolvable"
    assert all(words in result.reason.text for words in named), result.reason.text


def test_a_nearly_empty_board_is_ambiguous_without_chains():
    rows = ["R R . . . . . . .", *[". . . . . . . . ."] * 7, ". . . . . . . R R"]
    result = deducer.solve(make("colors-war", colors="\n".join(rows)))
    assert result.status == "multiple"
    assert all(step.difficulty < 6 for step in result.steps)


@pytest.mark.parametrize("name", ["colors-war-small", "colors-war"])
def test_a_mirrored_puzzle_is_as_hard(name):
    puzzle = sample(name)
    keys, size = puzzle.to_dict(), puzzle.model.board.rows
    colors = "\n".join(" ".join(reversed(row.split())) for row in keys["colors"].strip().splitlines())
    battles = [
        battle | {"line": f"c{size + 1 - int(battle['line'][1:])}"} if battle["line"][0] == "c" else battle
        for battle in keys["battles"]
    ]
    results = map(deducer.solve, (puzzle, make("colors-war", colors=colors, battles=battles)))
    assert len({max(step.difficulty for step in result.trace) for result in results}) == 1
