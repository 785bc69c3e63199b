"""A step says what it rests on, where neither the board nor its picture shows it."""

from support import make

from deducer.basics.board import cell_named
from deducer.catalog import registry
from deducer.engine.what_if.trial import supposition
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.steps import Move, case_of, replay
from deducer.rules.digits.houses import DigitGrid
from deducer.rules.sums.linear import Equation

EMPTY = ". . . ./. . . ./. . . ./. . . ."


def cells(model, *names):
    return [model.view(DigitGrid).digits[cell_named(name)] for name in names]


def test_a_chain_says_once_which_rule_rubbed_out_a_mark_unless_that_is_a_house():
    model = make("sudoku", EMPTY, anti_knight=True).model
    first, knights_move, in_row, other = cells(model, "r1c1", "r2c3", "r1c4", "r4c4")
    facts = [knights_move.is_not(1), in_row.is_not(1)]
    moves = [Move("x", "X", 1, Deduction([other.is_not(n)], rules=(), facts=facts, text="So.")) for n in (2, 3)]
    supposed = supposition(first.is_(1)).made(model.start)
    one, two = case_of(supposed, replay([move.made(supposed.after) for move in moves], supposed.after)).steps
    assert one.text.startswith("As r1c1 is 1, ") and one.text.endswith(" rules 1 out of r2c3. So.")
    assert "r1c4" not in one.text and two.text == "So."


def test_a_naked_single_names_the_candidate_that_no_placed_digit_rules_out():
    model = make("sudoku", ". . 1 2/. . . ./. . . ./. . . .").model
    [corner] = cells(model, "r1c1")
    [single] = registry.techniques()["naked-single"].find(
        model.view(DigitGrid), model.start.knowing([corner.is_not(3)])
    )
    assert single.text == "The placed digits allow 3 or 4 in r1c1, but 3 is ruled out already. So r1c1 is 4."


def test_a_common_factor_is_divided_out():
    one, other = cells(make("sudoku", EMPTY).model, "r1c1", "r1c2")
    assert Equation.of([(one, 2), (other, 2)], 14).divided_out == ", so r1c1 + r1c2 = 7"
    assert Equation.of([(one, 2), (other, 1)], 8).divided_out == ""
