"""Finding the sums and houses that together have little to spare."""

import pytest
from support import make
from variant_planting import planted_keys

import deducer
from deducer.catalog import registry
from deducer.examples import Position, example_of
from deducer.rules.digits.houses import House
from deducer.rules.sums.linear import linear_sums
from deducer.techniques.sums.equations._pulls import pulls
from deducer.techniques.sums.equations._tight import TightEquations

EMPTY = "/".join([". " * 9] * 9)


def test_a_high_sum_pulls_up_and_a_low_one_down():
    cages = [{"cells": f"r{row}c1 r{row}c2 r{row}c3", "sum": total} for row, total in ((1, 23), (4, 15), (7, 7))]
    model = make("sudoku", EMPTY, cages=cages).model
    high, middling, low = pulls([it.equation for it in linear_sums(model)], model.rules_of(House), model.start)
    assert high > 1 and abs(middling) < 0.1 and low < -1


@pytest.mark.parametrize("size", [6, 8, 9])
def test_every_tight_sum_is_true_of_the_planted_grid(size):
    garden, keys = planted_keys(["arrows", "cages", "little_killers"], seed=1, size=size, amount=size)
    found = TightEquations(make("sudoku", garden.written(lambda cell: "."), **keys).model).tightest
    assert found
    for rule in found:
        terms, constant = rule.equation
        by_var = {rule.digits[cell]: digit for cell, digit in garden.digit.items()}
        assert sum(by_var[var] * weight for var, weight in terms) == constant


def far_apart():
    # Less the cages, the two diagonals have five cells of box 1 and five of box 9, which make 70 at most.
    diagonals = [("r0c0", 55), ("r1c0", 48)]
    cages = [{"cells": "r4c3 r4c4 r5c4", "sum": 16}, {"cells": "r5c5 r6c5 r6c6 r7c6", "sum": 18}]
    killers = [{"from": start, "direction": "down-right", "sum": total} for start, total in diagonals]
    return make("sudoku", EMPTY, little_killers=killers, cages=cages)


def test_a_larger_tight_sum_costs_more():
    tight_sums = registry.techniques()["tight-sums"]
    cheapest = min(move.difficulty for move in Position.read(deducer.dumps(far_apart())).moves(tight_sums))
    assert tight_sums.difficulty < example_of(tight_sums).step.difficulty < cheapest < 8


def test_sums_far_apart_are_found_to_crowd_the_same_boxes():
    rule = TightEquations(far_apart().model).tightest[0]
    left = " + ".join(str(var) for var, _ in rule.equation.terms)
    assert str(rule.equation) == f"{left} = 69"
    assert left == "r1c1 + r2c1 + r2c2 + r3c2 + r3c3 + r7c7 + r8c7 + r8c8 + r9c8 + r9c9"


def test_a_sum_that_is_far_out_of_reach_pulls_without_overflow():
    groups = [" ".join(f"r{row}c{col}" for row in range(1, 10) for col in range(2, 10)), "r1c1"]
    model = make("sudoku", EMPTY, equal_sums=[groups]).model
    large, small = pulls([it.equation for it in linear_sums(model)], model.rules_of(House), model.start)
    assert large < 0 < small
