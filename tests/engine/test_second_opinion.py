"""A technique that makes a false step never decides a verdict, and its step reaches no reader."""

import json

import pytest
from support import make, run

import deducer
from deducer import kit
from deducer.catalog import plugins
from deducer.rules.digits.houses import House

GRID = ". 2 3 4/3 . 1 2/2 1 . 3/4 3 2 ."
PLUGIN = '''
from deducer import kit


@kit.technique(on=kit.NoRepeat, difficulty=0.5)
def no_ones(house, state):
    """A false idea."""
    for var in house.variables:
        if not state.is_placed(var):
            yield kit.Deduction([var.is_not(1)], rules=[house], text="A falsehood.")
'''


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(plugins, "_added", list(plugins._added))
    monkeypatch.setattr(plugins, "_found", {})


@pytest.fixture
def _false_technique():
    names = {"__name__": "plugin"}
    exec(PLUGIN, names)
    kit.register(names["no_ones"])


def is_blamed(notes):
    return any("error in the technique no-ones, not in the puzzle" in note for note in notes)


@pytest.mark.usefixtures("_false_technique")
class TestWithAFalseTechnique:
    @pytest.mark.parametrize(("grid", "status"), [(GRID, "unique"), (". 2 . ./..../..../....", "multiple")])
    def test_the_verdict_is_that_of_the_exact_solver(self, grid, status):
        result = deducer.solve(make("sudoku", grid.replace(" ", "")))
        assert result.status == status
        assert is_blamed(result.to_dict()["notes"])
        assert "A falsehood." not in json.dumps(result.to_dict()) + result.to_html()

    def test_the_proof_check_counts_the_false_step(self):
        assert deducer.solve(make("sudoku", GRID), verify=True).verified.failed == 1

    def test_a_rating_is_that_of_the_true_solve(self):
        puzzle = make("sudoku", GRID)
        rating = deducer.rate(puzzle)
        assert rating.score == deducer.rate(puzzle, without="no-ones").score
        assert is_blamed(rating.notes)

    def test_a_post_has_a_true_walkthrough(self, tmp_path):
        assert is_blamed(deducer.publish(make("sudoku", GRID), tmp_path).notes)
        page = (tmp_path / "walkthrough.html").read_text(encoding="utf-8")
        assert "The solution is unique" in page
        assert "A falsehood." not in page

    @pytest.mark.parametrize("question", [{"level": 3}, {"cell": "r1c1"}, {"every": True}])
    def test_a_hint_is_true(self, question):
        hint = deducer.hint(make("sudoku", GRID), **question)
        assert "A falsehood." not in hint.text
        assert hint.status == "step"

    def test_a_puzzle_that_has_no_solution_still_has_none(self):
        assert deducer.solve(make("sudoku", "1..1/..../..../....")).status == "unsolvable"


@pytest.mark.parametrize("command", ["solve", "rate", "hint"])
def test_the_command_owns_up(tmp_path, command):
    (tmp_path / "false_idea.py").write_text(PLUGIN, encoding="utf-8")
    done = run(
        command, GRID.replace("/", "").replace(" ", ""), "--genre", "sudoku", "--plugin", tmp_path / "false_idea.py"
    )
    assert done.returncode == 0
    assert is_blamed([" ".join((done.stdout + done.stderr).split())])


def test_a_plain_check_that_is_at_odds_with_its_clauses_is_our_error(monkeypatch):
    monkeypatch.setattr(House, "holds", lambda house, state: False)
    with pytest.raises(deducer.PuzzleError, match="error in the code of the rule, not in the puzzle"):
        deducer.solve(make("sudoku", GRID))
