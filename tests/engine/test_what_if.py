"""What-ifs: one that opens much is offered, each step of its chain is needed and news, and all of it is proved."""

import gc
import re
from functools import cache

import pytest
from sudokus import minimal
from support import proved

import deducer
from deducer.basics.bits import mask_of
from deducer.basics.board import cell_named
from deducer.basics.clock import Clock
from deducer.basics.words import listed, numbers
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.ladder import Ladder
from deducer.engine.options import Options
from deducer.engine.prices import price
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.shorten import played_from, pruned
from deducer.engine.what_if.story import refutation
from deducer.engine.what_if.survey import Survey, choices, doubt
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
        conclusions = step.deduction.conclusions
        assert not any(inner.is_broken for case in step.cases for inner in case.steps[:-1])
        if step.chain[-1].is_broken:
            assert all(case.steps[-1].is_broken and f"If {case.said}, " in step.text for case in step.cases)
            assert not any(step.after.allows(case.fact) for case in step.cases)
            assert step.text.endswith(f". So {listed(conclusions)}.")
        else:
            assert all((case.supposition, *case.steps)[-1].after.knows(*conclusions) for case in step.cases)
        assert not any(inner.text in step.text for inner in step.chain), "a step is said twice"


def test_each_inner_step_is_what_its_technique_says_just_there(result):
    toolbox = Toolbox(result.puzzle.model, result.options, Clock())
    every_subject = (1 << len(toolbox.subjects)) - 1
    for step in what_ifs(result):
        for inner in (inner for inner in step.chain if not inner.is_broken):
            moves = [m for easy in (True, False) for m in toolbox.chain_moves(every_subject, inner.before, easy=easy)]
            assert inner.changes
            assert inner.deduction.text in {move.deduction.text for move in moves}


def test_the_price_rises_by_bands_of_length():
    assert [price(size, 8.0) for size in (1, 12, 13, 30, 31, 60)] == [8.0, 8.0, 8.5, 8.5, 8.9, 8.9]


def test_a_what_if_is_chosen_for_what_it_opens_and_not_for_being_shortest():
    result = solved("sudoku-hard")
    toolbox, first = singles(result.puzzle), what_ifs(result)[0]
    shortest = min(refutations(toolbox, first.before), key=lambda chain: chain.size)
    trials = [Trial(toolbox, first.before, *facts) for facts in (first.changes, [shortest.fact.opposite])]
    for trial in trials:
        trial.run()
    assert doubt(trials[0].state) < doubt(trials[1].state)


@pytest.fixture(scope="module")
def arguments():
    """All that the first stuck position of a sudoku offers."""
    state = what_ifs(solved("sudoku-hard"))[0].before
    survey = Survey(singles(solved("sudoku-hard").puzzle), state)
    probes = [(probe, longest) for longest in (2, 6) for probe in (survey.refuted, survey.agreed)]
    found = [it for probe, longest in probes for choice in choices(state) for it in probe(choice, longest)]
    return [tidy.argument for opening in found if (tidy := survey.at_its_shortest(opening._replace(longest=30)))]


@pytest.mark.parametrize("agreeing", [False, True])
@pytest.mark.parametrize("in_a_house", [False, True])
def test_a_split_is_one_step_that_is_proved_only_with_all_its_cases(arguments, agreeing, in_a_house):
    result = solved("sudoku-hard")
    before = result.trace[: result.trace.index(what_ifs(result)[0])]
    split = next(
        it
        for it in arguments
        if len(it.chains) > 1
        and bool(it.choice) == agreeing
        and (len({chain.fact.var for chain in it.chains}) > 1) == in_a_house
    )
    move, model = split.move(), result.puzzle.model
    assert re.findall(r"If (.+? is \d),", move.deduction.text) == [str(chain.fact) for chain in split.chains]
    assert verify(model, [*before, move.made(before[-1].after)]).failures == []
    (failure,) = verify(model, [*before, move._replace(cases=move.cases[1:]).made(before[-1].after)]).failures
    assert "leaves out the case" in failure


def test_knowing_the_solution_spares_probes_and_loses_no_refutation():
    result = solved("sudoku-hard")
    state, refuted, work = what_ifs(result)[0].before, [], []
    for solutions in ((), result.solutions):
        survey = Survey(toolbox := singles(result.puzzle), state, solutions=solutions)
        found = [it for choice in survey.choices for it in survey.refuted(choice, 1000)]
        refuted.append({chain.fact for opening in found for chain in opening.argument.chains})
        work.append(toolbox.work)
    assert refuted[0] == refuted[1] == {chain.fact for chain in refutations(singles(result.puzzle), state)}
    assert work[1] < work[0]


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
        assert played_from(toolbox, chain, state).size <= chain.size
        assert played_from(toolbox, chain, blank) is None


def test_a_limit_on_length_is_kept():
    result = deducer.solve(sample("sudoku-hard"), without=BEYOND_SINGLES, max_chain=4, search=False)
    assert (
        0 < max(len(step.chain) for step in result.trace) <= 4 < max(len(s.chain) for s in solved("sudoku-hard").trace)
    )


def test_the_hardest_step_is_the_lowest_ceiling():
    hardest = max(step.difficulty for step in solved("sudoku-hard").trace)
    for limit, status in ((hardest, "unique"), (round(hardest - 0.1, 1), "stuck")):
        result = deducer.solve(sample("sudoku-hard"), without=BEYOND_SINGLES, max_difficulty=limit)
        assert result.status == status
        assert max(step.difficulty for step in result.trace) <= limit


def test_what_is_kept_between_probes_does_not_change_a_trace(monkeypatch):
    monkeypatch.setattr("deducer.budgets.MOST_LOOKS_RECALLED", 0)
    again = deducer.solve(sample("sudoku-hard"), without=BEYOND_SINGLES)
    assert [step.to_dict() for step in again.steps] == [step.to_dict() for step in solved("sudoku-hard").steps]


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


def test_a_solve_leaves_the_garbage_collector_alone():
    seen, before = set(), (gc.isenabled(), gc.get_threshold())
    puzzle = solved("sudoku-hard").puzzle
    deducer.solve(puzzle, progress=lambda *_: seen.add((gc.isenabled(), gc.get_threshold())))
    assert seen == {before}


def test_a_choice_that_is_too_long_for_one_what_if_is_begun_with_the_chains_that_fit():
    result = solved("sudoku-hard")
    survey = Survey(singles(result.puzzle), what_ifs(result)[0].before)
    openings = (survey.at_its_shortest(rough) for choice in survey.choices for rough in survey.refuted(choice, 12))
    opening = next(opening for opening in openings if opening and opening.argument.size > 12)
    first = survey.first_what_if(opening)
    assert 0 < first.size <= 12
    assert {chain.fact for chain in first.chains} < {chain.fact for chain in opening.argument.chains}


def test_values_that_fail_for_one_reason_are_supposed_together():
    model = sample("colors-war").model
    toolbox = Toolbox(model, Options(max_difficulty=2.2), Clock())
    before = list(Ladder(toolbox).climb())
    survey = Survey(toolbox, before[-1].after)
    totals = (choice for choice in survey.choices if not choice.sides[0].var.cells)
    pairs = ((rough, survey.at_its_shortest(rough)) for choice in totals for rough in survey.refuted(choice, 12))
    rough, joint = next(pair for pair in pairs if pair[1] and pair[1].argument.chains[0].fact.values.bit_count() > 1)
    (chain,) = joint.argument.chains
    assert chain.size < rough.argument.size
    verified = verify(model, [*before, joint.argument.move().made(survey.state)])
    assert (verified.failures, verified.unchecked) == ([], 0)


def test_a_case_is_told_by_its_turning_points_and_its_clash():
    for step in what_ifs(solved("sudoku-hard")):
        for case in step.cases:
            story = refutation(case, words=0)
            points = re.findall(r"needs its (\d) in (r\dc\d)", story)
            points += [(digit, cell) for cell, digit in re.findall(r"(r\dc\d) can only be (\d)", story)]
            placed = [str(fact) for inner in case.steps for fact in inner.changes]
            assert len(points) == min(2, len(placed))
            assert all(f"{cell} is {digit}" in placed for digit, cell in points)
            assert re.search(r"(no digit is left for r\dc\d|has no place left for \d)\.$", story)


def test_a_naked_single_in_a_chain_accounts_for_each_candidate_that_the_cell_had():
    cases = [case for step in what_ifs(solved("sudoku-hard")) for case in step.cases]
    naked = [(case, step) for case in cases for step in case.steps if step.technique == "naked-single"]
    assert naked
    for case, step in naked:
        var, left = step.changes[0]
        had = case.supposition.before[var]
        assert step.text.startswith(f"{var} was {numbers(had)}. ")
        seen = re.findall(r"the (\d) in (r\dc\d)", step.text)
        assert mask_of(int(digit) for digit, _ in seen) == had & ~left
        assert all(step.before[var.layer[cell_named(cell)]] == 1 << int(digit) for digit, cell in seen)
