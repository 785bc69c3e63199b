"""The genre, its bad input, and the ladder on random puzzles."""

import re

import pytest
from sudokus import empty, minimal
from support import make, proved

import deducer
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.examples import Position
from deducer.fields.grid import Grid
from deducer.testing import assert_sound

BLANK = "/. . . ."
JIGSAW = "A A A A B B\nA C A B B B\nC C C D D B\nC E C D D D\nE E F F D F\nE E E F F F"
LADDER = {
    "full-house": 1.0, "hidden-single": 1.2, "naked-single": 2.3, "pointing": 2.6, "claiming": 2.8,
    "naked-pair": 3.0, "x-wing": 3.2, "hidden-pair": 3.4, "naked-triple": 3.6, "swordfish": 3.8, "hidden-triple": 4.0,
    "skyscraper": 4.0, "two-string-kite": 4.1, "xy-wing": 4.2, "turbot-fish": 4.2, "empty-rectangle": 4.3,
    "finned-x-wing": 4.3, "xyz-wing": 4.4, "w-wing": 4.4, "naked-quad": 5.0, "jellyfish": 5.2, "hidden-quad": 5.4,
    "finned-swordfish": 5.5, "wxyz-wing": 5.6, "x-chain": 6.5, "xy-chain": 6.9, "alternating-chain": 7.0,
    "als-xz": 7.5,
}  # fmt: skip


def sample(name):
    return deducer.load(sample_files()[name])


@pytest.mark.parametrize(
    ("name", "hardest"),
    [
        ("sudoku-4x4", "hidden-single"),
        ("sudoku-6x6", "hidden-single"),
        ("sudoku-easy", "hidden-single"),
        ("sudoku", "xy-wing"),
        ("sudoku-hard", "alternating-chain"),
        ("sudoku-16x16", "hidden-single"),
    ],
)
def test_the_samples_are_proved_with_named_techniques(name, hardest):
    result = proved(sample(name))
    assert result.status == "unique"
    assert max(result.steps, key=lambda step: step.difficulty).technique == hardest


@pytest.mark.parametrize(("size", "seed"), [(4, 0), (6, 0), (6, 1), (8, 0), *((9, seed) for seed in range(6)), (10, 0)])
def test_a_planted_grid_is_found_and_proved(size, seed):
    puzzle, solution = minimal(size, seed)
    assert proved(puzzle).solution == {"digits": solution}


@pytest.mark.parametrize("keys", [{"regions": JIGSAW}, {"diagonals": ("falling", "rising")}, {"anti_knight": True}])
def test_other_houses_get_the_ladder(keys):
    for seed in range(3):
        puzzle, solution = minimal(6, seed, **keys)
        result = proved(puzzle)
        assert result.solution == {"digits": solution}
        assert "search" not in {step.kind for step in result.steps}


@pytest.mark.parametrize("name", LADDER)
def test_each_rung_has_its_difficulty_and_is_sound_at_random_positions(name):
    assert registry.techniques()[name].difficulty == LADDER[name]
    size = 9 if "quad" in name or name in ("swordfish", "jellyfish") else 6
    assert assert_sound(name, empty(size), positions=12)


@pytest.mark.parametrize("name", ["pointing", "common-peer", "finned-x-wing", "empty-rectangle", "alternating-chain"])
def test_rungs_that_span_houses_are_sound_on_irregular_ones(name):
    assert assert_sound(name, [empty(6, regions=JIGSAW), empty(6, anti_knight=True)], positions=10)


def test_a_hidden_single_is_easier_in_a_box_than_in_a_line():
    position = Position.read(deducer.dumps(make("sudoku", ". . . ./. . 1 ./. 1 . ." + BLANK)))
    found = {move.deduction.text: move.difficulty for move in position.moves(registry.techniques()["hidden-single"])}
    assert found["The only place for 1 in box 1 is r1c1."] == 1.2
    assert found["The only place for 1 in row 1 is r1c1."] == 1.5


@pytest.mark.parametrize(("cells", "links"), [(4, 7), (6, 11), (7, None)])
def test_a_chain_is_named_up_to_12_links(cells, links):
    """A staircase of two-candidate cells, each seeing only the next, with a 9 at both ends."""
    stairs = ["r1c1", "r1c4", "r4c4", "r4c7", "r7c7", "r7c2", "r5c2"][:cells]
    digits = [9, *range(1, cells), 9]
    known = [f"digit {cell} = {digits[n]} {digits[n + 1]}" for n, cell in enumerate(stairs)]
    moves = Position.read("." * 81, known).moves(registry.techniques()["xy-chain"])
    assert {len(move.deduction.links) for move in moves} == ({links} if links else set())


def test_the_solution_code_runs_lines_together():
    puzzle = make("sudoku", "1 2 3 ./3 4 1 2/2 1 4 3/4 3 2 1", code=["r1", "c2"])
    assert deducer.solve(puzzle).code == "12342413"


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ("5 . . ." + BLANK * 3, "r1c1: expected a digit from 1 to 4, found 5"),
        (". -1 . ." + BLANK * 3, "r1c2: expected a number or '.', found '-1'"),
        (". . ? ." + BLANK * 3, "r1c3: expected a number or '.', found '?'"),
        (". . ." + BLANK * 3, "row 1 has 3 cells; expected 4"),
        (". . . ." + BLANK * 2, "it is 3x4; expected a square"),
        (str(Grid.of(7, 7)), "it is 7x7; expected a square of side 4, 6"),
        (str(Grid.of(25, 25)), "it is 25x25; expected a square of side 4, 6"),
    ],
)
def test_a_bad_grid_is_refused_by_name(grid, cause):
    with pytest.raises(deducer.PuzzleError, match=re.escape(cause)):
        make("sudoku", grid)


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("1 . . 1" + BLANK * 3, "r1c1 is 1 and r1c4 is 1, so row 1 cannot hold."),
        ("2 . . ./. 2 . ." + BLANK * 2, "r1c1 is 2 and r2c2 is 2, so box 1 cannot hold."),
        ("1 2 3 4/3 4 1 2/2 1 4 3/4 3 1 2", "r2c3 is 1 and r4c3 is 1, so column 3 cannot hold."),
        ("1 2 3 ./. . . 4" + BLANK * 2, "r1c4 has no candidate left."),
        ("1 2 . ./. . 3 ." + BLANK * 2, "Box 1 has no place left for 3."),
    ],
)
def test_clashing_givens_are_named(grid, reason):
    result = proved(make("sudoku", grid))
    assert (result.status, result.reason.text) == ("unsolvable", reason)


@pytest.mark.parametrize("size", [4, 9, 16])
def test_a_nearly_empty_grid_is_ambiguous_with_no_chain_tried(size, monkeypatch):
    monkeypatch.setattr(
        "deducer.techniques.latin.chains.shortest_chains", lambda *_, **__: pytest.fail("it tried a chain")
    )
    activities = set()
    puzzle = empty(size).with_clues([("r1c1", 1), ("r2c3", 2), ("r4c4", 3)])
    result = deducer.solve(puzzle, progress=lambda activity, _: activities.add(activity))
    assert result.status == "multiple"
    assert "counting solutions" in activities
    assert "trying what-ifs" not in activities
