"""On the largest boards the work is bounded, and what was cut short is not reported as none."""

import gc
import weakref
from itertools import count, product
from pathlib import Path

import pytest

import deducer
from deducer import budgets
from deducer.basics import clock
from deducer.basics.bits import union
from deducer.basics.board import cell_at, cells_in
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.desk.answers import options_at
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.errors import OutOfTime
from deducer.exact import sat, solver
from deducer.publishing.post import NotPublished
from deducer.rules.groups import sizes
from deducer.rules.regions import pieces
from deducer.workbench import solutions


def rows(size, token):
    return "\n".join(" ".join(str(token(row, col)) for col in range(size)) for row in range(size))


def board(genre, size, clues):
    return deducer.Puzzle.from_dict({"genre": genre, "grid": rows(size, lambda *cell: clues.get(cell, "."))})


def nearly_empty(genre):
    return board(genre, 50, {(1, 1): "?", (30, 30): 900})


def usoone(size):
    """Every fourth cell is shaded, and each 2x2 block is a room."""

    def clue(row, col):
        if {row, col} & {0, size - 1}:
            return 1
        return "." if row % 2 and col % 2 else 1 + (row + col) % 2

    rooms = rows(size, lambda row, col: row // 2 * size + col // 2 + 1)
    return deducer.Puzzle.from_dict({"genre": "usoone", "grid": rows(size, clue), "rooms": rooms})


@pytest.fixture
def ticking(monkeypatch):
    """A second goes by at each look at the clock."""

    class Time:
        monotonic = count().__next__

    monkeypatch.setattr(clock, "time", Time)


@pytest.mark.parametrize("genre", ["nurikabe", "shikaku"])
def test_suggest_says_that_it_tried_nothing(genre, ticking):
    report = deducer.suggest(nearly_empty(genre), timeout=3).to_dict()
    assert report["verdict"] == "Time ran out before any clue was tried."
    assert (report["status"], report["tried_all"]) == ("timeout", False)


def test_publish_stops_on_a_large_board(ticking, tmp_path):
    with pytest.raises(NotPublished) as refusal:
        deducer.publish(nearly_empty("shikaku"), tmp_path, timeout=3)
    assert refusal.value.status == "timeout"
    assert not list(tmp_path.iterdir())


def test_a_suggestion_that_is_cut_short_never_says_none(ticking):
    puzzle = board("nurikabe", 3, {(0, 0): 2})
    reports = [deducer.suggest(puzzle, "r1c2", timeout=seconds) for seconds in range(1, 60, 4)]
    verdicts = [report.verdict for report in reports if not report.tried_all]
    assert any(verdict.endswith("with more to try.") for verdict in verdicts)
    assert not any("none" in verdict.lower() for verdict in verdicts)
    assert options_at(puzzle, "r1c2", None, 1)["verdict"] == "Time ran out before any clue was tried."
    assert deducer.suggest(puzzle, "r1c2", timeout=None).verdict.startswith("None of")


def test_suggest_keeps_few_drafts_alive(monkeypatch):
    monkeypatch.setattr(solutions, "_MOST_VARIABLES_HELD", 60)
    puzzle, models, most_alive = board("slitherlink", 3, {(0, 0): 3}), weakref.WeakSet(), 0
    usual = solutions.DraftSolver.solutions

    def watched(drafts, draft, *more):
        nonlocal most_alive
        models.add(draft.model)
        if len(models) > 8:
            gc.collect()
        most_alive = max(most_alive, len(models))
        return usual(drafts, draft, *more)

    monkeypatch.setattr(solutions.DraftSolver, "solutions", watched)
    report = deducer.suggest(puzzle)
    assert report.tried > 30
    assert most_alive <= 8
    assert all((option.status == "unique") == deducer.is_unique(option.puzzle) for option in report.options)


def test_a_solver_that_fills_up_with_old_questions_is_replaced(monkeypatch):
    puzzle = board("slitherlink", 3, {(0, 0): 3})
    usual = deducer.suggest(puzzle).to_dict()
    monkeypatch.setattr(sat.Sat, "is_half_full", True)
    assert deducer.suggest(puzzle).to_dict() == usual


def test_what_ifs_that_keep_few_states_still_solve(monkeypatch):
    puzzle = deducer.load(Path(__file__).parents[2] / "puzzles/slitherlink/slitherlink-small.toml")
    usual = deducer.solve(puzzle, without=harder_techniques(puzzle))
    monkeypatch.setattr(budgets, "MOST_DOMAINS_KEPT", 3 * len(puzzle.model.variables))
    monkeypatch.setattr(budgets, "LARGE_BOARD", 0)
    frugal = deducer.solve(puzzle, without=harder_techniques(puzzle))
    assert any(step.kind == "what-if" for step in frugal.steps)
    assert frugal.solution == usual.solution


def harder_techniques(puzzle):
    return [name for name, technique in registry.techniques(puzzle.model).items() if technique.difficulty > 2]


def test_a_large_island_is_not_written_out():
    assert solver.ExactSolver(nearly_empty("nurikabe").model).sat.cnf.top < 10_000


@pytest.mark.parametrize("clues", [{(0, 0): 4, (2, 2): 2}, {(0, 0): 1, (3, 3): 6}, {(0, 1): "?", (2, 2): 5}])
def test_islands_that_are_not_written_out_have_the_same_solutions(clues, monkeypatch):
    written_out = sorted(map(str, deducer.solutions(board("nurikabe", 4, clues))))
    monkeypatch.setattr(sizes, "_MOST_WRITTEN_OUT", 10)
    assert sorted(map(str, deducer.solutions(board("nurikabe", 4, clues)))) == written_out
    assert written_out


def test_the_places_of_rectangles_are_those_with_one_fitting_clue():
    clues = {(0, 1): "?", (2, 2): 6, (4, 0): "?", (3, 4): 4}
    (rule,) = board("shikaku", 5, clues).model.rules_of(pieces.Pieces)
    spans = [range(first, last + 1) for first in range(5) for last in range(first, 5)]
    blocks = [list(product(down, across)) for down, across in product(spans, spans)]
    fitting = [block for block in blocks if [clues[cell] for cell in block if cell in clues] in (["?"], [len(block)])]
    expected = [[cell_at(row + 1, col + 1) for row, col in block] for block in fitting]
    assert sorted(list(cells_in(place.cells)) for place in rule.places) == sorted(expected)


def test_large_rectangles_that_share_clauses_have_the_same_solutions(monkeypatch):
    clues = {(0, 1): "?", (2, 2): "?", (4, 0): "?", (3, 4): "?"}
    spelled_out = sorted(map(str, deducer.solutions(board("shikaku", 5, clues))))
    monkeypatch.setattr(pieces, "_LARGEST_SPELLED_OUT", 0)
    assert sorted(map(str, deducer.solutions(board("shikaku", 5, clues)))) == spelled_out
    assert spelled_out


def test_too_many_clauses_end_the_work_with_a_word(monkeypatch, caplog):
    monkeypatch.setattr(budgets, "MOST_SOLVER_BYTES", 1000)
    puzzle = board("fillomino", 5, {(0, 0): 3})
    assert deducer.check(puzzle).status == "timeout"
    assert "too large for the exact solver" in caplog.text
    assert not deducer.is_unique(puzzle)


def test_a_technique_that_looks_over_the_whole_board_watches_the_clock(ticking):
    model, limit = board("nurikabe", 12, {(5, 5): "?"}).model, Clock(None)
    toolbox = Toolbox(model, Options(), limit)
    technique = next(technique for technique in toolbox.reach if technique.name == "stranded-neighbour")
    toolbox.clock = Clock(10)
    with pytest.raises(OutOfTime):
        Finder(toolbox, model.start).moves(technique)


def test_the_work_on_a_room_of_liars_does_not_grow_with_the_board():
    def most_woken(puzzle):
        toolbox = Toolbox(puzzle.model, Options(), Clock())
        easy = union(subjects for technique, subjects in toolbox.reach.items() if technique.in_chains)
        return max((toolbox.woken_by([var]) & easy).bit_count() for var in puzzle.model.variables)

    assert most_woken(usoone(31)) == most_woken(usoone(21))
    assert deducer.solve(usoone(7)).status == "unique"


def test_a_puzzle_that_takes_no_looking_is_rated_and_published(tmp_path):
    puzzle = deducer.Puzzle.from_dict({"genre": "fillomino", "grid": "1 . . 1"})
    rating = deducer.rate(puzzle)
    assert (rating.status, rating.grade) == ("unique", "easy")
    assert deducer.publish(puzzle, tmp_path).files
