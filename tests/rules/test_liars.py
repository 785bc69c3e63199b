"""One false clue, in genres that have no technique written for it."""

from itertools import product
from random import Random

import pytest
from support import assert_clauses_agree, make, proved

import deducer
from deducer.catalog.samples import sample_files
from deducer.exact.solver import ExactSolver
from deducer.render.terminal import board_text
from deducer.rules.liars import Misses
from deducer.rules.shading.layer import LAND, WATER, Terrain

LIARS_OWN = {"last-suspect", "false-clue-elimination", "suspects", "two-lies", "liar-must-miss"}


def liar(genre, grid):
    return make(genre, grid, false_clues=1)


def seen(terrain, row, col):
    total = 1
    for line, at in ((terrain[row], col), ([cells[col] for cells in terrain], row)):
        for arm in (line[at + 1 :], line[:at][::-1]):
            total += next((k for k, cell in enumerate(arm) if cell != "land"), len(arm))
    return total


def solutions(puzzle):
    return [puzzle.model.solution(state) for state in ExactSolver(puzzle.model).solutions()]


def test_a_negated_clue_agrees_with_its_clauses():
    model = liar("cave", "3 . ./. . 2").model
    for rule in model.rules_of(Misses):
        assert_clauses_agree(model, rule)


def test_the_solutions_are_the_caves_in_which_just_one_count_is_wrong():
    numbers = {(0, 0): 3, (1, 2): 4, (2, 1): 2}
    expected = []
    for cave in solutions(make("cave", "? . ./. . ?/. ? .")):
        wrong = [(row, col) for (row, col), number in numbers.items() if seen(cave["terrain"], row, col) != number]
        if len(wrong) == 1:
            expected.append(cave | {"false_clue": f"r{wrong[0][0] + 1}c{wrong[0][1] + 1}"})
    assert len({cave["false_clue"] for cave in expected}) == 3
    assert sorted(solutions(liar("cave", "3 . ./. . 4/. 2 .")), key=str) == sorted(expected, key=str)


def test_the_false_clue_is_land_and_is_struck_out():
    result = proved(deducer.load(sample_files()["cave-liar"]))
    assert (result.solution["false_clue"], result.solution["terrain"][2][0]) == ("r3c1", "land")
    assert {step.kind for step in result.steps} == {"technique"}
    assert board_text(result.state).count("x") == 1
    assert "x5" in board_text(result.state)


def test_with_no_false_clue_the_puzzle_is_the_plain_one():
    result = deducer.solve(make("cave", "2 2", false_clues=0))
    assert result.solution == {"terrain": [["land", "land"]]}


@pytest.mark.parametrize("value", [2, -1, True, "one"])
def test_any_other_number_of_false_clues_is_refused(value):
    with pytest.raises(deducer.PuzzleError, match="from 0 to 1"):
        make("cave", "2 2", false_clues=value)


@pytest.mark.parametrize(
    ("genre", "grid", "words"),
    [
        ("cave", ". . ./. ? ./. . .", ["the puzzle has no clue"]),
        ("cave", "9 . ./. . ./. . 9", ["r1c1", "r3c3"]),
        ("island-oasis", "3 . ./. . ./. . 3", ["r1c1", "r3c3"]),
        ("island-oasis", ". . ./. . ./. . 5", ["The 5 at r3c3 must be false, but it has come true."]),
    ],
)
def test_too_few_or_too_many_lies_are_explained(genre, grid, words):
    result = proved(liar(genre, grid))
    assert result.status == "unsolvable"
    assert all(word in result.verdict for word in words), result.verdict


def test_a_technique_that_is_turned_off_is_not_quoted():
    puzzle = deducer.load(sample_files()["cave-liar"])
    assert any("finished-clue" in step.deduction.uses for step in deducer.solve(puzzle).trace)
    steps = deducer.solve(puzzle, without="finished-clue").trace
    assert not any("finished-clue" in step.deduction.uses for step in steps)


def planted(genre, seed, size):
    """A random island with numbers on much of its land, one of them wrong, and its solution."""
    chance = Random(seed)
    model = make(genre, "/".join([" ".join("." * size)] * size)).model
    solver, facts = ExactSolver(model), []
    for var in chance.sample(list(model.layer(Terrain).vars.values()), size * size):
        wish = var.is_(LAND if chance.random() < 0.6 else WATER)
        facts.append(wish if solver.find([*facts, wish]) else wish.opposite)
    terrain = model.solution(solver.find(facts))["terrain"]
    land = [(row, col) for row, col in product(range(size), repeat=2) if terrain[row][col] == "land"]
    clues = chance.sample(land, 1 + len(land) * 2 // 3)
    numbers = {cell: seen(terrain, *cell) for cell in clues}
    numbers[clues[0]] += chance.choice([change for change in (-2, -1, 1, 2) if numbers[clues[0]] + change > 0])
    grid = "/".join(" ".join(str(numbers.get((row, col), ".")) for col in range(size)) for row in range(size))
    return liar(genre, grid), {"terrain": terrain, "false_clue": f"r{clues[0][0] + 1}c{clues[0][1] + 1}"}


@pytest.mark.parametrize("genre", ["cave", "island-oasis"])
def test_every_step_on_planted_puzzles_is_proved_and_says_why_its_clues_are_trusted(genre):
    used, statuses = set(), set()
    for seed in range(16):
        puzzle, solution = planted(genre, seed, 5 + seed % 2)
        model, result = puzzle.model, proved(puzzle)
        assert result.status == "multiple" or result.solution == solution, seed
        for answer in model.answers:
            assert all(map(result.state.allows, answer.read(solution[answer.key]))), seed
        for step in result.steps:
            clues = [rule for rule in step.rules if rule in model.conditions]
            if clues and step.kind == "technique" and step.technique not in LIARS_OWN:
                assert all(model.conditions[clue] in step.facts for clue in clues), step
                assert "valid" in step.text, step
        used |= {step.technique for step in result.trace}
        statuses.add(result.status)
    assert "unique" in statuses
    assert used >= LIARS_OWN
