"""What a solve may spend. Work is counted and not timed, so these hold on any machine."""

from itertools import dropwhile, islice
from math import inf
from pathlib import Path

import pytest
from sudokus import minimal
from support import proved

import deducer
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.ladder import Ladder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.exact.sat import OutOfBudget
from deducer.exact.solver import ExactSolver

HARD = Path(__file__).parents[1] / "traces" / "hard"
BEYOND_SINGLES = tuple(
    name for name in registry.techniques() if name not in ("full-house", "hidden-single", "naked-single")
)


@pytest.mark.parametrize(
    ("name", "ceiling"),
    [("colors-war", 28_000), ("twin-rooms", 16_000), ("urban-center", 40_000), ("chaos-construction", 400_000)],
)
def test_a_hard_puzzle_takes_no_more_work_than_it_did(name, ceiling):
    """Each ceiling is about half as much again as the solve takes, so that only a real loss fails."""
    toolbox = Toolbox(deducer.load(HARD / f"{name}.toml").model, Options(), Clock())
    ladder = Ladder(toolbox)
    assert any(step.kind == "what-if" for step in list(ladder.climb()))
    assert ladder.status == "unique"
    assert toolbox.work < ceiling


def beyond_plain_what_ifs(more, **options):
    """A sudoku with only naked singles, up to its first step that no plain what-if can do, and so many `more`."""
    options = Options(without=(*BEYOND_SINGLES, "hidden-single"), **options)
    steps = Ladder(Toolbox(minimal(9, 2)[0].model, options, Clock())).climb()
    names = (step.technique for step in steps if step.kind != "technique")
    return list(islice(dropwhile(lambda name: name == "what-if", names), 1 + more))


def test_a_puzzle_that_is_hard_to_count_gets_nested_what_ifs_only_if_search_is_forbidden(monkeypatch):
    monkeypatch.setattr("deducer.budgets.SLICES_IF_HARD_TO_COUNT", 0)
    assert beyond_plain_what_ifs(0) == ["search"]
    assert beyond_plain_what_ifs(0, search=False) == ["nested-what-if"]


def test_after_a_search_step_what_ifs_are_sought_only_while_their_work_lasts(monkeypatch):
    monkeypatch.setattr("deducer.budgets.SLICES_IF_HARD_TO_COUNT", 0)
    assert "what-if" in beyond_plain_what_ifs(2)
    monkeypatch.setattr("deducer.budgets.WORK_BETWEEN_SEARCHES", 0)
    assert beyond_plain_what_ifs(2) == ["search", "search"]


def test_a_search_step_with_no_core_is_proved_from_all_that_is_known(monkeypatch):
    monkeypatch.setattr("deducer.budgets.SLICES_IF_HARD_TO_COUNT", 0)
    result = proved(deducer.load(sample_files()["sudoku-hard"]), without=BEYOND_SINGLES, max_chain=0)
    step = next(step for step in result.trace if step.kind == "search")
    assert list(step.facts) == step.before.facts()


def test_the_steps_do_not_wait_to_learn_where_solutions_differ(monkeypatch):
    puzzle = deducer.load(sample_files()["sudoku"]).without_clue("r1c9")
    expected = deducer.solve(puzzle, without=BEYOND_SINGLES)
    varying, activities = ExactSolver.varying, []

    def slow_varying(solver, solution, among, slices):
        if slices < inf:
            raise OutOfBudget
        assert "trying what-ifs" in activities
        return varying(solver, solution, among)

    monkeypatch.setattr(ExactSolver, "varying", slow_varying)
    result = deducer.solve(puzzle, without=BEYOND_SINGLES, progress=lambda activity, _: activities.append(activity))
    assert result.status == "multiple"
    assert result.varying and result.varying == expected.varying
