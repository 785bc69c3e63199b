"""Steps that are carried from one draft to the next."""

import pytest

import deducer
from deducer.basics.clock import Clock
from deducer.catalog.samples import sample_files
from deducer.engine.finder import Finder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.exact.solver import ExactSolver
from deducer.workbench.clues import bare
from deducer.workbench.draft_solves import QUICK
from deducer.workbench.generating.thinning import DraftTester
from deducer.workbench.shared_steps import SharedSteps


def sample(name):
    return deducer.load(sample_files()[name])


def keeping_the_solve_of(puzzle):
    shared = SharedSteps()
    shared.turn_to(puzzle.model)
    for step in deducer.solve(puzzle).trace:
        shared.keep(step)
    return shared


def carried_to(puzzle, shared):
    shared.turn_to(puzzle.model)
    finder = Finder(Toolbox(puzzle.model, Options(), Clock(), []), puzzle.model.start)
    while moves := shared.moves(finder.state):
        for move in moves:
            finder.make(move)
    return finder.state


@pytest.mark.parametrize("name", ["cave-small", "sudoku-killer", "colors-war-small", "slitherlink-small"])
def test_carried_steps_solve_the_same_puzzle_and_claim_nothing_that_a_barer_one_lacks(name):
    puzzle = sample(name)
    shared = keeping_the_solve_of(puzzle)
    again = sample(name)
    assert again.model.solution(carried_to(again, shared)) == deducer.solve(puzzle).solution
    for clue in list(puzzle.clues)[:3]:
        less = puzzle.without_clue(clue)
        solver = ExactSolver(less.model)
        assert not any(solver.find([fact.opposite]) for fact in carried_to(less, shared).facts())


def test_a_draft_is_not_solved_on_the_strength_of_a_fuller_one():
    puzzle = sample("sudoku-6x6")
    tester = DraftTester(bare(puzzle, puzzle.clues, Clock()), QUICK, Clock())
    verdicts = set()
    for clue in puzzle.clues:
        less = puzzle.without_clue(clue)
        assert tester.solves(puzzle)
        verdicts.add(is_unique := deducer.is_unique(less))
        assert is_unique or not tester.solves(less)
    assert False in verdicts
