"""`without`, `max_difficulty`, `max_chain` and `search`, in `solve` and `rate` alike."""

import json
import re

import pytest
from batch_support import run_here
from support import proved

import deducer
from deducer import kit
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.rules.digits.houses import House

SINGLES = ("full-house", "hidden-single", "naked-single")


@pytest.fixture(scope="module")
def puzzle():
    """Singles do not solve it."""
    return deducer.load(sample_files()["sudoku"])


@pytest.fixture(scope="module")
def patterns():
    return [name for name in registry.techniques() if name not in SINGLES]


def every_step(result):
    return [inner for step in result.trace for inner in (step, *step.inner())]


def test_a_technique_that_is_left_out_is_not_used_even_in_a_what_if(puzzle, patterns):
    result = proved(puzzle, without=patterns)
    assert result.solution == deducer.solve(puzzle).solution
    assert "what-if" in {step.kind for step in result.steps}
    assert {step.technique for step in every_step(result)}.isdisjoint(patterns)


def test_the_rating_follows_the_ladder_that_is_left(puzzle, patterns):
    usual, harder = deducer.rate(puzzle), deducer.rate(puzzle, without=patterns)
    assert harder.hardest_technique == "what-if"
    assert harder.hardest > usual.hardest
    assert harder.techniques.keys().isdisjoint(patterns)
    assert harder.score != usual.score  # it may fall, since one what-if can stand in for several ideas


def test_max_difficulty_includes_its_limit(puzzle):
    hardest = deducer.rate(puzzle).hardest
    assert deducer.solve(puzzle, max_difficulty=hardest).status == "unique"
    result = deducer.solve(puzzle, max_difficulty=hardest - 0.05)
    assert result.status == "stuck"
    assert max(step.difficulty for step in every_step(result)) < hardest


def test_max_difficulty_holds_for_each_step_and_not_just_its_technique(puzzle):
    """A hidden single is 1.2 in a box and 1.5 in a line."""
    assert max(step.difficulty for step in deducer.solve(puzzle, max_difficulty=1.4).steps) == 1.2


def test_a_difficulty_that_is_a_sum_passes_its_own_limit():
    @kit.technique(on=House, difficulty=1.0)
    def summed(house, state):
        yield kit.Deduction((), rules=[house], text="", difficulty=3.2 + 0.2)

    model = deducer.loads("." * 81).model
    [move] = Toolbox(model, Options(max_difficulty=3.4), Clock(), [summed]).moves(summed, 0, model.start)
    assert move.difficulty == 3.4


def test_max_chain_bounds_every_what_if(puzzle, patterns):
    longest = max(len(list(step.inner())) for step in deducer.solve(puzzle, without=patterns).steps)
    assert deducer.solve(puzzle, without=patterns, max_chain=longest, search=False).status == "unique"
    result = deducer.solve(puzzle, without=patterns, max_chain=longest - 1, search=False)
    assert all(len(list(step.inner())) < longest for step in result.trace)


def test_search_takes_over_unless_it_is_forbidden(puzzle, patterns):
    rating = deducer.rate(puzzle, without=patterns, max_chain=0)
    assert (rating.needs_search, rating.hardest_technique) == (True, "search")
    assert deducer.rate(puzzle, without=patterns, max_chain=0, search=False).status == "stuck"
    assert deducer.rate(puzzle, without=[*patterns, "what-if", "nested-what-if", "search"]).status == "stuck"


def test_a_stuck_rating_has_the_position_and_no_score(puzzle):
    rating, result = deducer.rate(puzzle, max_difficulty=2.3), deducer.solve(puzzle, max_difficulty=2.3)
    assert (rating.status, rating.score, result.solution) == ("stuck", None, None)
    position = {fact["var"]: fact for fact in rating.to_dict()["position"]}
    assert {name for name, fact in position.items() if "is" not in fact} == {var.name for var in result.open}
    for row, digits in enumerate(deducer.solve(puzzle).solution["digits"], 1):
        for col, digit in enumerate(digits, 1):
            fact = position[f"digit r{row}c{col}"]
            assert fact.get("is", digit) == digit and digit not in fact.get("not", ())


@pytest.mark.parametrize(("line", "status"), [("1", "multiple"), ("1234567.........89", "unsolvable")])
def test_a_flawed_puzzle_is_not_called_stuck(line, status):
    assert deducer.rate(deducer.loads(line.ljust(81, ".")), max_difficulty=0).status == status


@pytest.mark.parametrize("verb", [deducer.solve, deducer.rate, lambda puzzle, **o: deducer.rate_many([puzzle], **o)])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"without": "x-wng"}, "did you mean 'x-wing'"),
        ({"without": [3]}, "without must be"),
        ({"without": 3}, "without must be"),
        ({"max_difficulty": -1}, "max_difficulty must be"),
        ({"max_difficulty": float("nan")}, "max_difficulty must be"),
        ({"max_chain": "5"}, "max_chain must be"),
        ({"max_chain": 2.5}, "max_chain must be a whole number"),
        ({"timeout": -1}, "timeout must be"),
    ],
)
def test_a_bad_option_is_refused(puzzle, verb, options, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        verb(puzzle, **options)


def test_an_endless_limit_is_no_limit_and_stays_valid_json(puzzle):
    options = deducer.rate(puzzle, timeout=float("inf"), max_difficulty=float("inf")).to_dict()["options"]
    assert (options["timeout"], options["max_difficulty"]) == (None, None)


@pytest.mark.parametrize("command", ["solve", "rate"])
def test_the_commands_show_where_they_got_stuck(command):
    done = run_here(command, "sudoku", "--max-difficulty", 2.3)
    assert done.returncode == 1
    assert "Stuck after" in done.stdout
    assert re.search("^9 [|\u2502].*[1-9]{2}", done.stdout, re.MULTILINE), "the last row, with candidates"


def test_every_flag_reaches_the_solve():
    flags = "--without", "x-wing", "--without", "Naked Pair", "--max-difficulty", 2, "--max-chain", 3, "--no-search"
    card = json.loads(run_here("rate", "sudoku", "--json", *flags).stdout)
    assert card["status"] == "stuck"
    expected = {"without": ["naked-pair", "x-wing"], "max_difficulty": 2, "max_chain": 3, "search": False}
    assert expected.items() <= card["options"].items()
