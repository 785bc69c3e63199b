"""The overlays of houses that set equivalence looks at."""

import re

import pytest
from support import make
from variant_planting import planted_keys

import deducer
from deducer.basics.board import first_cell
from deducer.techniques.sums.equations._overlays import overlaid_sums

EMPTY = "/".join([". " * 9] * 9)


def equations(puzzle, place=lambda cell: (cell.row, cell.col)):
    """Each from both sides."""
    return {
        (frozenset((place(first_cell(var.cells)), sign * weight) for var, weight in terms), sign * constant)
        for terms, constant in (rule.equation for rule in overlaid_sums(puzzle.model))
        for sign in (1, -1)
    }


@pytest.mark.parametrize("size", [4, 6, 8, 9])
def test_every_equation_is_true_of_the_planted_grid(size):
    garden, keys = planted_keys(["arrows", "cages"], seed=1, size=size, amount=size)
    found = equations(make("sudoku", garden.written(lambda cell: "."), **keys), lambda cell: cell)
    assert found
    for terms, constant in found:
        assert sum(garden.digit[cell] * weight for cell, weight in terms) == constant


def test_rows_are_set_against_columns_that_are_far_apart_and_in_a_mirror_too():
    # Rows 2 and 8 against columns 2 and 8: the arrows cancel all but a few cells, which the cages cover.
    arrows = [("r2c1", "r1c2"), ("r2c9", "r1c8"), ("r8c1", "r9c2"), ("r8c9", "r9c8")]
    cages = [("r2c3 r2c4 r2c5 r2c6 r2c7", 25), ("r8c3 r8c4 r8c5 r8c6 r8c7", 24), ("r3c2 r4c2 r5c2 r6c2 r7c2", 23)]
    puzzle = make(
        "sudoku",
        EMPTY,
        arrows=[{"circle": circle, "line": line} for circle, line in arrows],
        cages=[{"cells": cells, "sum": total} for cells, total in [*cages, ("r3c8 r4c8 r5c8 r6c8", 20)]],
    )
    mirrored = deducer.loads(re.sub(r"r(\d)c(\d)", r"r\2c\1", deducer.dumps(puzzle)))
    assert (frozenset({((7, 8), 1)}), 6) in equations(puzzle)
    assert equations(puzzle) == equations(mirrored, lambda cell: (cell.col, cell.row))
