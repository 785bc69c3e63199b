"""Slitherlink and Masyu: their patterns, links and bad input."""

import pytest
from support import make, proved

import deducer
from deducer.exact.sat import Sat
from deducer.render.terminal import board_text


def lines(step):
    return {change["var"].removeprefix("line ") for change in step["changes"] if change.get("is") == "on"}


@pytest.mark.parametrize(
    ("genre", "grid", "technique", "found"),
    [
        ("slitherlink", "3 . ./. . ./. . .", "clue-in-a-corner", {"r0c1 r1c1", "r1c0 r1c1"}),
        ("slitherlink", ". . . ./. 3 0 ./. . . .", "three-beside-a-zero", {"r1c2 r2c2", "r2c1 r2c2", "r2c2 r3c2"}),
        ("slitherlink", ". . . . ./. 3 3 . 1/. . . . .", "adjacent-threes", {"r2c1 r2c2", "r2c2 r2c3", "r2c3 r2c4"}),
        ("slitherlink", ". . . ./. 3 . ./. . 3 ./. . . .", "diagonal-threes", {"r1c2 r2c2", "r3c3 r4c3"}),
        ("masyu", ". W . ./. . . ./. . . .", "routes-left", {"r1c1 r1c2", "r1c2 r1c3"}),
        ("masyu", ". . . . . . ./. . W W W . ./. . . . . . .", "pearls-side-by-side", {"r1c4 r2c4", "r2c4 r3c4"}),
    ],
)
def test_a_well_known_pattern_has_its_name(genre, grid, technique, found):
    steps = proved(make(genre, grid)).to_dict()["steps"]
    assert found <= set().union(*(lines(step) for step in steps if step["technique"] == technique))


def test_a_ring_round_two_threes_may_be_the_whole_loop():
    assert "r1c1 r1c2" not in proved(make("slitherlink", "3 3")).solution["lines"]


@pytest.mark.parametrize(
    ("genre", "grid", "reason"),
    [
        ("slitherlink", "0 0/0 0", "no loop"),
        ("slitherlink", "4 . 4", "the 4 at r1c"),
        ("masyu", ".", "no loop"),
        ("masyu", "W . ./. . ./. . .", "white pearl at r1c1"),
    ],
)
def test_no_possible_loop_is_unsolvable_with_the_reason(genre, grid, reason):
    result = deducer.solve(make(genre, grid))
    assert result.status == "unsolvable"
    assert reason in result.verdict.lower()


@pytest.mark.parametrize("genre", ["slitherlink", "masyu"])
def test_an_empty_board_is_ambiguous_everywhere_with_few_questions(genre, monkeypatch):
    asked, solve = [], Sat.solve
    monkeypatch.setattr(Sat, "solve", lambda *arguments: asked.append(1) or solve(*arguments))
    puzzle = make(genre, "/".join([". " * 12] * 12))
    assert deducer.solve(puzzle).varying == set(puzzle.model.variables)
    assert len(asked) < 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('genre = "slitherlink"\ngrid = "5 ."', "r1c1: expected a number from 0 to 4"),
        ('genre = "masyu"\ngrid = "X ."', "r1c1: expected 'B', 'W'"),
        ("https://puzz.link/p?slither/f/3/3/g3l2", "passes every corner"),
        ("https://puzz.link/p?masyu/f/3/3/i00", "passes every cell"),
    ],
)
def test_bad_input_is_refused_by_name(text, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.loads(text)


def test_a_hint_reads_the_lines_of_a_position():
    puzzle = make("masyu", "B . ./. . ./. . B")
    assert deducer.hint(puzzle, {"lines": ["r1c1 r1c2 r2c2"]}).status == "wrong"
    assert deducer.hint(puzzle, {"lines": ["r1c1 r1c2 r1c3"]}).status == "step"


def test_the_terminal_keeps_room_for_every_link_of_a_loop():
    assert len(board_text(make("masyu", "B . ./. . ./. . B").model.start).splitlines()) == 8
