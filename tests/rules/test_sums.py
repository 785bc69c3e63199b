"""Sums as rules, their lemmas, and the techniques that work on any sum."""

import inspect
import random
from itertools import permutations, product
from operator import add
from pathlib import Path

import planted_sums
import pytest
from support import assert_clauses_agree, fillings, make, proved

import deducer
from deducer import kit
from deducer.basics.bits import bits, mask_of
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.exact.prover import Prover
from deducer.exact.solver import ExactSolver
from deducer.examples import Position
from deducer.rules.digits.digit_sets import digit_sets, members
from deducer.rules.digits.houses import House
from deducer.rules.digits.layer import Digits
from deducer.rules.sums.elimination import short_equations
from deducer.rules.sums.lemmas import HouseTotal
from deducer.rules.sums.linear import Equation, linear_sums
from deducer.techniques.sums.equations._store import Equations

EMPTY = ". . . ./. . . ./. . . ./. . . ."
FAMILIES = {"one_sum", "cage_in_house", "cage_clashes", "equal_sums", "short"}
TECHNIQUES = [tool for tool in registry.techniques().values() if Path(inspect.getfile(tool.find)).stem in FAMILIES]


def caged(*cages, **keys):
    return make("sudoku", EMPTY, cages=[{"cells": cells, "sum": total} for cells, total in cages], **keys)


def diagonal(start, direction, total):
    return make("sudoku", EMPTY, little_killers=[{"from": start, "direction": direction, "sum": total}])


def war(*battles):
    entries = [dict(zip(("line", "winner", "loser", "margin"), battle, strict=True)) for battle in battles]
    return make("colors-war", colors="R R B .\n. B . .\n. B . .\nR . . .", battles=entries)


@pytest.mark.parametrize(
    "puzzle",
    [
        caged(("r1c1 r2c2 r3c3", 7)),
        caged(("r1c1", 3)),
        diagonal("r0c4", "down-left", 6),
        war(("r1", "R", "B", 1), ("c2", "B", "R", 0), ("c1", "R", "B", 5)),
    ],
    ids=["cage", "one cell", "little killer", "territories and battles"],
)
def test_a_sum_s_clauses_agree_with_its_check(puzzle):
    for rule in linear_sums(puzzle.model):
        assert_clauses_agree(puzzle.model, rule)


def test_a_house_total_holds_wherever_its_house_does():
    model = caged(("r1c1", 3)).model
    house = model.rules_of(House)[0]
    lemma = HouseTotal(model.layer(Digits), house)
    assert_clauses_agree(model, lemma)
    kept = [lemma.holds(state) for state in fillings(model, house.variables) if house.holds(state)]
    assert kept == [True] * 24


@pytest.mark.parametrize("plant", [planted_sums.killer, planted_sums.colors_war])
def test_what_is_left_of_sums_holds_in_every_solution(plant):
    checked = 0
    for seed in range(6):
        model = plant(4, random.Random(seed))[0].model
        lemmas = [*model.view(Equations).short(model.start), *model.view(Equations).linked(model.start)]
        for solution, lemma in product(ExactSolver(model, Clock()).solutions(), lemmas):
            assert lemma.holds(solution), lemma.claim(solution)
            checked += 1
    assert checked > 100


def test_digit_sets_are_those_that_dealing_by_brute_force_finds():
    chance, sets = random.Random(1), digit_sets(6)
    for _ in range(150):
        candidates = tuple(chance.randrange(1, 64) << 1 for _ in range(chance.randint(1, 4)))
        deals = [
            deal
            for deal in permutations(range(1, 7), len(candidates))
            if all(values >> digit & 1 for digit, values in zip(deal, candidates, strict=True))
        ]
        assert set(members(sets.fitting(candidates))) == set(map(mask_of, deals))
        assert sets.totals(candidates) == mask_of(map(sum, deals))
        total = chance.randint(3, 14)
        support = sets.support(candidates, sets.fitting(candidates) & sets.making(1 << total))
        assert support == [mask_of(deal[i] for deal in deals if sum(deal) == total) for i in range(len(candidates))]


def test_an_equation_is_written_without_minus_signs():
    a, b, c = caged(("r1c1", 3)).model.variables[:3]
    assert str(Equation.of([(a, 1), (b, -2), (c, 1), (c, -1)], -3)) == "r1c1 + 3 = 2 x r1c2"


@pytest.mark.parametrize("plant", [planted_sums.killer, planted_sums.colors_war])
@pytest.mark.parametrize("seed", range(8))
def test_moves_in_random_positions_follow_from_what_they_cite(plant, seed):
    chance = random.Random(seed)
    puzzle, solution = plant(6, chance)
    prover, checked = Prover(puzzle.model, Clock()), 0
    for wrong in (0, 4):
        state = planted_sums.pencilled(puzzle, solution, chance, wrong=wrong)
        for technique in TECHNIQUES:
            moves = Position(puzzle, state).moves(technique)
            for move in chance.sample(moves, min(len(moves), 4)):
                found, checked = move.deduction, checked + 1
                assert all(map(state.knows, found.facts)), found.text
                assert move.made(state).text.endswith("."), found.text
                if found.conclusions:
                    assert prover.forces(found.rules, found.facts, found.conclusions), found.text
                else:
                    assert wrong, found.text
                    assert not prover.possible(found.rules, found.facts), found.text
    assert checked > 10


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_killer_is_solved_and_proved(seed):
    puzzle, solution = planted_sums.killer(6, random.Random(seed))
    result, digits = proved(puzzle, max_chain=0), puzzle.model.layer(Digits)
    assert result.status in ("unique", "multiple")
    assert all(digit in bits(result.state[digits[cell]]) for cell, digit in solution.items())


def test_digits_may_repeat_on_a_little_killer_but_not_in_a_cage():
    assert proved(diagonal("r0c1", "down-right", 5)).status == "multiple"
    result = proved(caged(("r1c2 r2c3 r3c4", 5)))
    assert result.status == "unsolvable"
    assert "cage at r1c2" in result.reason.text


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: caged(("r1c1 r1c5", 5)), "r1c5 is not on the 4x4 board"),
        (lambda: caged(("r1c1 r1c1", 5)), "r1c1 is in the cage twice"),
        (lambda: caged(("r1c1 r1c2", 0)), "a sum"),
        (lambda: caged(("r1c1 r1c2", "five")), "a sum"),
        (lambda: diagonal("r1c1", "down-left", 5), "just outside the board"),
        (lambda: diagonal("r0c1", "down-left", 5), "does not enter the board"),
        (lambda: diagonal("r0c1", "down-rigth", 5), "did you mean 'down-right'"),
        (lambda: diagonal("r0c1", 3, 5), "a direction"),
    ],
)
def test_a_bad_clue_is_refused_by_name(build, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        build()


def test_elimination_finds_the_cells_that_cages_leave_over():
    cages = [{"cells": "r1c1 r1c2", "sum": 3}, {"cells": "r2c1 r3c1", "sum": 5}]
    found = short_equations(make("sudoku", EMPTY, cages=cages).model, Clock())
    assert "r1c3 + r1c4 = 7" in {str(Equation(tuple(sorted(terms)), constant)) for terms, constant in found}
    assert short_equations(make("sudoku", EMPTY, cages=cages, false_clues=1).model, Clock()) == []


@pytest.mark.parametrize("seed", range(4))
def test_the_exact_solver_keeps_its_solutions_when_it_adds_up_sums(seed):
    puzzle, solution = planted_sums.killer(6, random.Random(seed))
    model, digits = puzzle.model, puzzle.model.layer(Digits)
    solver = ExactSolver(model)
    before = solver.sat.cnf.top
    solver.sat.when_hard()
    assert solver.sat.cnf.top > before
    assert solver.find(digits[cell].is_(digit) for cell, digit in solution.items())


def summing(make_sums):
    """A 4x4 sudoku with some `kit.Sum`s of the top row."""
    grid = kit.GridField()

    @kit.genre(grid)
    def summed(puzzle):
        model = kit.Model(puzzle[grid].board)
        digits = kit.Digits(model, puzzle[grid])
        model.add(*kit.rows_and_columns(digits), *kit.boxes(digits))
        model.add(*make_sums(model, [digits[cell] for cell in model.board.cells[:4]]))
        return model

    return deducer.Puzzle(summed, {"grid": grid.read(". . . .\n. . . .\n. . . .\n. . . .")})


@pytest.mark.parametrize(
    ("arguments", "equation", "top_rows"),
    [
        (lambda model, row: (row[:2], row[2]), "r1c1 + r1c2 = r1c3", 4),
        (lambda model, row: (row[:2], kit.Worth(add, *row[2:])), "r1c1 + r1c2 = r1c3 + r1c4", 8),
        (lambda model, row: ([kit.Worth(lambda digit: 2 * digit + 1, row[0]), row[1]], 6), "2 x r1c1 + r1c2 = 5", 4),
        (lambda model, row: (row[:2], kit.Choice(model, "the sum", [7, 3])), "r1c1 + r1c2 = the sum", 8),
        (lambda model, row: (row[:2], kit.Worth(max, *row[2:])), "r1c1 + r1c2 = the worth of r1c3 and r1c4", 4),
    ],
)
def test_a_kit_sum_of_digits_is_an_equation(arguments, equation, top_rows):
    puzzle = summing(lambda model, row: [kit.Sum("the clue", *arguments(model, row))])
    assert [str(rule.equation) for rule in linear_sums(puzzle.model)] == [equation]
    assert len({tuple(solution["digits"][0]) for solution in deducer.solutions(puzzle)}) == top_rows
    assert proved(puzzle).status == "multiple"


def test_a_sum_that_may_be_false_names_no_term():
    def lying(model, row):
        return [kit.Liars([kit.Sum("the clue", row[:2], kit.Worth(max, *row[2:])), kit.Sum("the corner", row[:1], 1)])]

    puzzle = summing(lying)
    assert [rule.name for rule in linear_sums(puzzle.model)] == ["the corner"]
    assert proved(puzzle, max_chain=0).status == "multiple"


def test_a_double_arrow_meets_the_rule_of_45():
    result = proved(make("sudoku", EMPTY, double_arrows=["r1c1 r1c2 r1c3 r1c4"], cages=[{"cells": "r1c1", "sum": 1}]))
    assert result.state.candidates(result.puzzle.model.variables[3]) == [4]


def test_a_renban_has_a_total_where_it_meets_a_sum():
    renbans = ["r1c1 r1c2 r1c3", "r4c1 r4c2 r4c3"]
    puzzle = caged(("r1c2 r1c3", 7), renbans=renbans)
    (total,) = (var for rule in linear_sums(puzzle.model) for var in rule.totals)
    assert bits(total.full) == [6, 9]
    assert proved(puzzle, max_chain=0).state.candidates(total) == [9]


def blank(size):
    return "/".join([". " * size] * size)


def battle(top_row, margin):
    size = len(top_row.split())
    colors = "\n".join([top_row, *[". " * size] * (size - 1)])
    return make("colors-war", colors=colors, battles=[{"line": "r1", "winner": "R", "loser": "B", "margin": margin}])


TWO_GREENS = make("colors-war", colors="G . . .\n. . . G\n. . . .\n. . . .")
TENS = [{"line": line, "sum": 10} for line in ("r1c1 r1c2 r1c3 r2c3", "r2c1 r3c1 r3c2 r3c3")]


@pytest.mark.parametrize(
    ("name", "puzzle", "known", "ending"),
    [
        ("last-cell", TWO_GREENS, ["digit r1c1 = 2"], "with 2 placed, Green's sum = 2."),
        ("common-range", TWO_GREENS, ["digit r1c1 != 1", "digit r2c4 != 2"], "the same digit. It can only be 3 or 4."),
        ("minimum-and-maximum", battle("R R B . . .", 8), [], "are each at least 3, and r1c3 is at most 3."),
        ("unknown-in-the-total", battle("R R R B B .", 2), [], "2 x r1c4 and 2 x r1c5 are even, so r1c6 is odd."),
        ("unknown-in-the-total", battle("R R . B . .", 7), [], ", so r1c4 is at most 4."),
        ("unknown-in-the-total", make("sudoku", blank(9), sum_lines=TENS), [], "divided by 10. So r2c2 is 5."),
        ("required-digit", battle("R . B .", 1), ["digit r1c1 = 3 4", "digit r1c3 = 2 3"], "other cell of row 1 is 3."),
        (
            "sandwich-layouts",
            make("sudoku", blank(6), sandwiches=[{"line": "c5", "sum": 0}]),
            ["digit r2c5 = 1", "digit r4c5 r6c5 = 2 3 5"],
            "No place for 1 is next to r5c5, so r5c5 is not 6.",
        ),
        (
            "x-sum-combinations",
            make("sudoku", blank(6), x_sums=[{"from": "r1c0", "sum": 8}]),
            [],
            "make the X-sum of 8 by r1c1. So r1c1 is 2 or 3.",
        ),
    ],
)
def test_a_technique_has_forms_beyond_its_worked_example(name, puzzle, known, ending):
    position = Position.read(deducer.dumps(puzzle), known)
    deductions = [move.deduction for move in position.moves(registry.techniques()[name])]
    found = next(deduction for deduction in deductions if deduction.text.endswith(ending))
    assert Prover(position.puzzle.model, Clock()).forces(found.rules, found.facts, found.conclusions)
