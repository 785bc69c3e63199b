import json
from pathlib import Path

import pytest
from calling import call
from support import make

import deducer
from deducer.basics.clock import Clock
from deducer.catalog.samples import sample_files
from deducer.exact import proof
from deducer.telling.pointers import what_to_try

SUDOKU = make("sudoku", "1 . 3 4/3 4 . 2/. 1 4 3/4 3 2 .")
MARKED = ". 2/3 . .\n. . . .\n. . . .\n. . . ."
NAMES = ["cave-small", "island-oasis-small", "cave-liar", "sudoku-6x6", "colors-war-small", "twin-rooms-small"]


def position(rows):
    return rows.replace("|", "\n")


def test_each_level_tells_more():
    where, technique, whole = (deducer.hint(SUDOKU, level=level).to_dict() for level in (1, 2, 3))
    assert where["text"].startswith("Look ") and where["cells"]
    assert (where["technique"], where["step"], technique["step"]) == (None, None, None)
    assert technique["text"].startswith(where["text"]) and technique["text"] != where["text"]
    assert technique["technique"] == whole["step"]["technique"]
    assert whole["step"]["text"] in whole["text"]


def test_a_wrong_entry_comes_first():
    report = deducer.hint(SUDOKU, position(". 2 . .|. . 3 .|. . . .|. . . ."))
    assert (report.status, report.text) == ("wrong", "You have it that r2c3 is 3, and that is wrong.")
    assert report.to_dict()["wrong"] == [{"var": "digit r2c3", "is": 3}]


def test_level_3_says_why_an_entry_is_wrong():
    at_sight = deducer.hint(SUDOKU, position(". 2 . .|. . 3 .|. . . .|. . . ."), level=3)
    assert "This is why." in at_sight.text and at_sight.steps[-1].text.endswith("r2c3 is not 3.")
    puzzle = deducer.load(sample_files()["cave-small"])
    last = deducer.solve(puzzle).steps[-1].changes[0]
    report = deducer.hint(puzzle, {"marks": [last.opposite.to_dict()]}, level=3)
    assert report.status == "wrong" and report.steps[-1].after.knows(last)
    assert not proof.verify(puzzle.model, report.steps, Clock()).failed


def test_from_level_3_on_each_gives_one_more_step():
    puzzle = deducer.load(sample_files()["twin-rooms"])
    third, fourth, last = (deducer.hint(puzzle, level=level) for level in (3, 4, 99))
    assert len(third.steps) > 2
    assert [len(report.text.splitlines()) for report in (third, fourth, last)] == [1, 2, len(third.steps)]


def test_the_user_s_pencil_marks_are_drawn():
    text = deducer.dumps(make("sudoku", "1 . . 4/. 4 . ./. . 4 ./4 . . 1").with_keys(position=MARKED))
    assert "23" in call("hint", "-", stdin=text).stdout


def test_a_what_if_is_hinted_at_by_its_supposition():
    puzzle = deducer.load(Path(__file__).parents[1] / "traces" / "hard" / "colors-war.toml")
    step = next(step for step in deducer.solve(puzzle).steps if step.cases)
    assert f"suppose that {step.cases[0].fact}" in what_to_try(step)


def test_pencil_marks_are_wrong_only_if_they_leave_out_the_answer():
    assert deducer.hint(SUDOKU, position(". 2/3 . .|. . . .|. . . .|. . . .")).status == "step"
    assert deducer.hint(SUDOKU, position(". 1/3 . .|. . . .|. . . .|. . . .")).status == "wrong"


def test_the_step_follows_from_the_position():
    report = deducer.hint(SUDOKU.with_keys(position=position(". 2 . .|. . 1 .|2 . . .|. . . .")), level=3)
    assert report.to_dict()["step"]["changes"] == [{"var": "digit r4c4", "is": 1}]


@pytest.mark.parametrize("name", [*NAMES, "urban-center-small", "chaos-construction"])
def test_every_genre_from_the_start_half_way_and_the_end(name):
    puzzle = deducer.load(sample_files()[name])
    result = deducer.solve(puzzle)
    grids = {key: rows for key, rows in result.solution.items() if isinstance(rows, list)}
    half = {key: [*rows[:2], *([None] * len(row) for row in rows[2:])] for key, rows in grids.items()}
    for entries in (None, half):
        report = deducer.hint(puzzle, entries, level=2)
        assert report.status == "step" and (report.to_dict()["technique"] and "Try " in report.text)
        assert all(result.solutions[0].allows(fact) for step in report.steps for fact in step.changes)
    assert deducer.hint(puzzle, result.solution).status == "solved"


def test_a_puzzle_that_is_not_unique():
    assert deducer.hint(SUDOKU.with_clue("r1c2", 1)).status == "unsolvable"
    assert deducer.hint(make("sudoku", ". . 3 4/3 4 1 2/. . 4 3/4 3 2 1")).status == "multiple"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": 0}, "a level from 1 to "),
        ({"position": "1 2\n3 4"}, "position: expected 4 rows of 4"),
        ({"position": position(". 7 . .|. . . .|. . . .|. . . .")}, "position: .*r1c2"),
        ({"position": position(". . . . 1/2|. . . . .|. . . . .|. . . . .")}, "position: expected 4 rows"),
        ({"position": 7}, "expected rows"),
    ],
)
def test_bad_input_is_refused(options, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.hint(SUDOKU, **options)


def test_the_command_reads_the_position_in_the_file():
    text = deducer.dumps(SUDOKU.with_keys(position=position(". 2 . .|. . 1 .|2 . . .|. . . .")))
    done = call("hint", "-", "--level", 3, stdin=text)
    assert done.returncode == 0 and "r4c4" in done.stdout


def test_a_cross_may_be_lettered_b():
    puzzle = deducer.load(sample_files()["urban-center-small"])
    rows = deducer.solve(puzzle).solution["crosses"]

    def lettered(letters):
        return "\n".join(" ".join("#" if number is None else letters[number] for number in row) for row in rows)

    hints = [deducer.hint(puzzle, lettered(letters), level=3) for letters in ("01234567", "0ABCDEFG", "Babcdefg")]
    assert not hints[0].wrong and len({hint.text for hint in hints}) == 1
    with pytest.raises(deducer.PuzzleError, match="may be a blank or the name of a cross"):
        deducer.hint(puzzle, lettered(".ABCDEFG"))


@pytest.mark.parametrize(
    ("name", "cell"), [("sudoku-6x6", ""), ("cave-small", ""), ("urban-center-small", "r4c3 r4c4")]
)
def test_a_cell_is_explained_by_the_steps_that_it_rests_on(name, cell):
    puzzle = deducer.load(sample_files()[name])
    cell = cell or next(str(last) for last in puzzle.model.board.cells[::-1] if str(last) not in puzzle.clues)
    steps = deducer.hint(puzzle, cell=cell).steps
    var = next(var for var in puzzle.model.variables if var.answer and var.name.endswith(f" {cell}"))
    assert steps[-1].after.is_placed(var) and not steps[-1].before.is_placed(var)
    assert not proof.verify(puzzle.model, steps, Clock(), solvable=True).failed
    assert len(steps) < len(deducer.solve(puzzle).trace)


def test_a_cell_that_is_entered_given_or_open():
    entered = deducer.hint(SUDOKU, position(". 2 . .|. . . .|. . . .|. . . ."), cell="r1c2").to_dict()
    assert (entered["step"]["changes"], entered["then"]) == ([{"var": "digit r1c2", "is": 2}], [])
    assert deducer.hint(SUDOKU, cell="r1c1").status == "given"
    assert deducer.hint(make("sudoku", ". . 3 4/3 4 1 2/. . 4 3/4 3 2 1"), cell="r1c1").status == "multiple"
    with pytest.raises(deducer.PuzzleError, match="r5c1 is not on the 4x4 board"):
        deducer.hint(SUDOKU, cell="r5c1")


def test_every_step_on_offer_is_listed_once():
    offers = json.loads(call("hint", "-", "--all", "--json", stdin=deducer.dumps(SUDOKU)).stdout)["offers"]
    cells = sorted(change["var"][-4:] for offer in offers for change in offer["changes"])
    assert cells == ["r1c2", "r2c3", "r3c1", "r4c4"]


def test_marks_hold_every_step_so_that_following_hints_ends():
    puzzle, marks = deducer.load(sample_files()["urban-center-small"]), []
    while (report := deducer.hint(puzzle, {"marks": marks}, level=3).to_dict())["status"] == "step":
        changes = [change for step in (report["step"], *report["then"]) for change in step["changes"]]
        assert not any(change in marks for change in changes)
        marks += changes
    assert report["status"] == "solved"
    marked = puzzle.with_keys(position={"marks": marks})
    assert deducer.loads(deducer.dumps(marked)) == marked


def test_a_lettered_tip_shows_its_arm():
    town = make("urban-center", "# . # #/6 . . 7/# . # #")
    state = deducer.hint(town, position("# . # #|. . . a|# . # #")).state
    assert {"var": "role r2c4", "is": "right"} in [fact.to_dict() for fact in state.facts()]
