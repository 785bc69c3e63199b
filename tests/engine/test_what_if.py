"""What-ifs: the shortest is offered, each step of its chain is needed and news, and all of it is proved."""

import gc
from functools import cache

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
from deducer.engine.what_if.shorten import pruned, replayed
from deducer.engine.what_if.trial import Trial
from deducer.exact.proof import verify

SINGLES = ("full-house", "hidden-single", "naked-single")
BEYOND_SINGLES = tuple(name for name in registry.techniques() if name not in SINGLES)


def sample(name):
    return deducer.load(sample_files()[name])


@cache
def solved(name):
    """Sudokus with singles alone, so that they need what-ifs."""
    return proved(sample(name), without=BEYOND_SINGLES if name.startswith("sudoku") else ())


def what_ifs(result):
    steps = [step for step in result.trace if step.kind == "what-if"]
    assert steps
    return steps


def singles(puzzle):
    return Toolbox(puzzle.model, Options(without=BEYOND_SINGLES), Clock())


def refutations(toolbox, state):
    open_variables = [var for var in state.model.variables if not state.is_placed(var)]
    trials = [Trial(toolbox, state, var.is_(value)) for var in open_variables for value in state.candidates(var)]
    for trial in trials:
        trial.run()
    return [trial.refutation for trial in trials if trial.refutation]


@pytest.fixture(params=["sudoku", "sudoku-hard", "cave-hard", "island-oasis-hard"])
def result(request):
    return solved(request.param)


def test_a_chain_ends_on_a_broken_rule_or_on_the_conclusion(result):
    assert result.status == "unique"
    for step in what_ifs(result):
        (conclusion,) = step.deduction.conclusions
        assert not any(inner.is_broken for case in step.cases for inner in case.steps[:-1])
        if len(step.cases) == 1:
            assert step.chain[-1].is_broken
            assert step.text.startswith(f"Suppose that {conclusion.opposite}. ")
            assert step.text.endswith(f" So {conclusion}.")
            assert len(step.chain) == 1 or f"In {len(step.chain)} steps" in step.text
        else:
            assert all((case.supposition, *case.steps)[-1].after.knows(conclusion) for case in step.cases)


def test_each_inner_step_is_what_its_technique_says_just_there(result):
    toolbox = Toolbox(result.puzzle.model, result.options, Clock())
    every_subject = (1 << len(toolbox.subjects)) - 1
    for step in what_ifs(result):
        for inner in (inner for inner in step.chain if not inner.is_broken):
            moves = [m for easy in (True, False) for m in toolbox.chain_moves(every_subject, inner.before, easy=easy)]
            assert inner.changes
            assert inner.deduction.text in {move.deduction.text for move in moves}


def test_longer_chains_are_dearer(result):
    prices = [price for _, price in sorted((len(step.chain), step.difficulty) for step in what_ifs(result))]
    assert prices == sorted(prices)
    assert 8 <= prices[0] <= prices[-1] < 9


@pytest.mark.parametrize("name", ["sudoku", "sudoku-hard"])
def test_no_supposition_is_refuted_sooner_than_the_one_offered(name):
    first = what_ifs(solved(name))[0]
    sizes = [chain.size for chain in refutations(singles(solved(name).puzzle), first.before)]
    assert len(first.chain) <= min(sizes) < max(sizes)


def test_both_sides_of_a_choice_may_lead_to_one_conclusion():
    step = next(step for step in what_ifs(solved("sudoku-hard")) if len(step.cases) > 1)
    var = step.cases[0].fact.var
    assert [case.fact for case in step.cases] == [var.is_(value) for value in step.before.candidates(var)]
    assert step.text.endswith(f"it follows that {step.deduction.conclusions[0]}.")


def test_pruning_shortens_some_chains_and_leaves_each_its_premises():
    state = what_ifs(solved("sudoku-hard"))[0].before
    toolbox, saved = singles(solved("sudoku-hard").puzzle), 0
    for chain in refutations(toolbox, state):
        shorter = pruned(toolbox, chain)
        steps = shorter.case().steps
        assert steps[-1].is_broken
        assert all(step.before.knows(fact) for step in steps for fact in step.facts)
        saved += chain.size - shorter.size
    assert saved > 0


def test_a_chain_does_not_play_from_a_position_that_lacks_its_premises():
    puzzle = solved("sudoku-hard").puzzle
    toolbox, state = singles(puzzle), what_ifs(solved("sudoku-hard"))[0].before
    blank = type(state).blank(puzzle.model)
    for chain in refutations(toolbox, state):
        assert replayed(toolbox, chain, state).size <= chain.size
        assert replayed(toolbox, chain, blank) is None


def test_a_resumed_trial_ends_as_a_fresh_one_does():
    steps, ends = what_ifs(solved("sudoku-hard")), set()
    toolbox, early, late = singles(solved("sudoku-hard").puzzle), steps[0].before, steps[-1].before
    for var in (var for var in late.model.variables if not late.is_placed(var)):
        for value in late.candidates(var):
            old, fresh = (Trial(toolbox, state, var.is_(value)) for state in (early, late))
            old.run()
            if old.stalled:
                resumed = old.resumed(late)
                resumed.run()
                fresh.run()
                assert resumed.stalled == fresh.stalled
                assert not fresh.stalled or resumed.state.domains == fresh.state.domains
                ends.add(fresh.stalled)
    assert ends == {True, False}


def test_a_limit_on_length_is_kept():
    puzzle, needed = sample("sudoku"), len(what_ifs(solved("sudoku"))[0].chain)
    result = deducer.solve(puzzle, without=BEYOND_SINGLES, max_chain=needed - 1, search=False)
    assert result.status == "stuck"
    assert not any(step.chain for step in result.trace)


def test_a_limit_on_difficulty_is_a_limit_on_length():
    hardest = max(step.difficulty for step in solved("sudoku-hard").trace)
    for limit, status in ((hardest, "unique"), (round(hardest - 0.1, 1), "stuck")):
        result = deducer.solve(sample("sudoku-hard"), without=BEYOND_SINGLES, max_difficulty=limit)
        assert result.status == status
        assert max(step.difficulty for step in result.trace) <= limit


def test_a_nested_what_if_is_two_deep_dearer_and_proved():
    model, steps = minimal(9, 2)[0].model, []
    for step in Ladder(Toolbox(model, Options(without=(*BEYOND_SINGLES, "hidden-single")), Clock())).climb():
        steps.append(step)
        if step.technique == "nested-what-if":
            break
    inner = [inner for inner in step.chain if inner.chain]
    assert inner and step.difficulty >= 9
    assert not any(what_if.is_broken or any(last.chain for last in what_if.chain) for what_if in inner)
    verified = verify(model, steps)
    assert (verified.failures, verified.unchecked) == ([], 0)


def test_an_ambiguous_puzzle_gets_only_plain_what_ifs_that_hold_in_every_solution():
    result = proved(sample("sudoku").without_clue("r1c9"), without=BEYOND_SINGLES)
    assert result.status == "multiple"
    assert {step.technique for step in result.steps} - set(SINGLES) == {"what-if"}
    for step in result.steps:
        assert all(solution.knows(fact) for solution in result.solutions for fact in step.changes)


def test_the_same_puzzle_gets_the_same_chains():
    again = deducer.solve(sample("sudoku-hard"), without=BEYOND_SINGLES)
    assert [step.to_dict() for step in again.steps] == [step.to_dict() for step in solved("sudoku-hard").steps]


def test_a_solve_leaves_the_garbage_collector_alone():
    seen, before = set(), (gc.isenabled(), gc.get_threshold())
    puzzle = solved("sudoku-hard").puzzle
    deducer.solve(puzzle, progress=lambda *_: seen.add((gc.isenabled(), gc.get_threshold())))
    assert seen == {before}
