"""Houses and other groups without repeats, and what a cell sees through them."""

from itertools import combinations, product

import pytest
from sudokus import empty
from support import assert_clauses_agree

from deducer.basics.board import Board, cell_named
from deducer.basics.words import named
from deducer.exact.solver import ExactSolver
from deducer.fields.base import cell_list
from deducer.model.model import Model
from deducer.rules.digits.houses import BOX_SHAPES, DigitGrid, House, NoRepeat, boxes
from deducer.rules.digits.layer import Digits


def bare(size):
    model = Model(Board(size, size))
    return model, Digits(model)


def mask(names):
    return sum(cell.bit for cell in cell_list(names))


def test_a_house_and_its_clauses_agree():
    model, digits = bare(4)
    model.add(house := House(digits, cell_list("r1c1 r2c2 r3c3 r4c4"), "the diagonal", "extra"))
    assert_clauses_agree(model, house)


def test_a_smaller_group_and_its_clauses_agree():
    model, digits = bare(4)
    model.add(group := NoRepeat(digits, cell_list("r1c1 r2c3 r4c4"), "the cage"))
    assert_clauses_agree(model, group)


def test_a_group_with_more_cells_than_digits_has_no_filling():
    model, digits = bare(4)
    model.add(NoRepeat(digits, model.board.cells[:5], "the cage"))
    assert ExactSolver(model).find() is None


def test_there_are_288_grids_of_side_4():
    assert sum(1 for _ in ExactSolver(empty(4).model).solutions()) == 288


@pytest.mark.parametrize("size", BOX_SHAPES)
def test_boxes_tile_the_board_and_are_no_taller_than_wide(size):
    model, digits = bare(size)
    assert sorted(cell for box in boxes(digits) for cell in box.cells) == list(model.board.cells)
    for box in boxes(digits):
        high, wide = len({cell.row for cell in box.cells}), len({cell.col for cell in box.cells})
        assert high * wide == size and 1 < high <= wide


def test_boxes_are_numbered_in_reading_order():
    corners = [(box.name, str(box.cells[0])) for box in boxes(bare(6)[1])]
    assert corners[:3] == [("box 1", "r1c1"), ("box 2", "r1c4"), ("box 3", "r3c1")]


def test_a_placed_digit_leaves_just_the_cells_that_see_it():
    model = empty(4).model
    digits = model.layer(Digits)
    state, _ = model.start.after([digits[cell_named("r1c1")].is_(3)])
    assert named(model.board.all ^ state.places(digits, 3)) == "r1c2, r1c3, r1c4, r2c1, r2c2, r3c1 and r4c1"
    assert state.places(digits, 2) == model.board.all ^ mask("r1c1")


def test_a_last_candidate_waits_for_a_step_to_place_it():
    model = empty(4).model
    one, two, three, last = model.layer(Digits).at(mask("r1c1 r1c2 r1c3 r1c4"))
    state, _ = model.start.after([one.is_(1), two.is_(2), three.is_(3)])
    assert state.candidates(last) == [4]
    assert not state.is_placed(last)


@pytest.mark.parametrize(
    ("keys", "peers"), [({}, 20), ({"diagonals": ["falling", "rising"]}, 32), ({"anti_knight": True}, 28)]
)
def test_a_cell_sees_through_every_rule(keys, peers):
    assert DigitGrid(empty(9, **keys).model).peers[cell_named("r5c5")].bit_count() == peers


def test_the_rules_cited_for_seeing_show_every_pair():
    grid = DigitGrid(empty(6, anti_knight=True).model)
    for one, other in combinations(grid.digits.board.cells[:18], 2):
        seeing = grid.seeing_all(one.bit | other.bit)
        rules = grid.sights_between(one.bit | other.bit, seeing)
        for cell, seer in product((one, other), (cell for cell in grid.digits.board.cells if cell.bit & seeing)):
            assert any(rule.seen_from(cell) & seer.bit for rule in rules)
