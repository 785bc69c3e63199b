"""Techniques that assume one solution run only when asked, and only where no rule can tell two fillings apart."""

import pytest
from sudokus import empty
from support import proved

import deducer
from deducer.catalog import registry
from deducer.examples import Position, example_of

NAMES = ["unique-rectangle", "hidden-rectangle", "bug-plus-one"]
TECHNIQUES = registry.techniques()
CORNERS = ["digit r1c1 r1c4 r2c1 = 1 2"]


def rectangles(known, **keys):
    position = Position.read(deducer.dumps(empty(9, **keys)), known)
    return {str(fact) for move in position.moves(TECHNIQUES[NAMES[0]]) for fact in move.deduction.conclusions}


def assumed(result):
    return {step.technique for step in result.trace if step.move.assumes_unique}


def test_a_rectangle_in_two_boxes_is_avoided():
    assert rectangles(CORNERS) == {"r2c4 is not 1 or 2"}


def test_a_rectangle_in_four_boxes_cannot_be_swapped():
    assert not rectangles(["digit r1c1 r1c4 r4c1 = 1 2"])


@pytest.mark.parametrize(
    "keys",
    [
        {"diagonals": ["falling"]},
        {"anti_knight": True},
        {"non_consecutive": True},
        {"thermometers": ["r2c4 r3c4"]},
        {"cages": [{"cells": "r2c4 r2c5", "sum": 7}]},
        {"extra_regions": ["r1c1 r5c5"]},
        {"extra_regions": ["r1c1 r2c4"]},
        {"sandwiches": [{"line": "c4", "sum": 10}]},
    ],
    ids=str,
)
def test_a_rule_that_could_tell_the_fillings_apart_stops_it(keys):
    assert not rectangles(CORNERS, **keys)


@pytest.mark.parametrize("keys", [{"thermometers": ["r8c8 r9c9"]}, {"extra_regions": ["r1c1 r2c1 r5c5"]}], ids=str)
def test_a_rule_that_cannot_tell_them_apart_does_not(keys):
    assert rectangles(CORNERS, **keys) == {"r2c4 is not 1 or 2"}


@pytest.mark.parametrize(("name", "line"), [("hidden-rectangle", "r2c7 r3c8"), ("bug-plus-one", "r1c1 r2c1")])
def test_the_others_are_stopped_by_such_a_rule_too(name, line):
    position = example_of(TECHNIQUES[name]).position
    known = [
        f"{fact.var.name} = {' '.join(map(str, position.state.candidates(fact.var)))}"
        for fact in position.state.facts()
        if position.state.is_placed(fact.var) or fact.values.bit_count() > 1
    ]
    assert Position.read(deducer.dumps(position.puzzle), known).moves(TECHNIQUES[name])
    assert not Position.read(deducer.dumps(position.puzzle.with_keys(renbans=[line])), known).moves(TECHNIQUES[name])


@pytest.mark.parametrize("name", NAMES)
def test_it_runs_only_when_asked_and_is_then_proved(name):
    puzzle = example_of(TECHNIQUES[name]).position.puzzle
    plain, assuming = deducer.solve(puzzle), proved(puzzle, assume_unique=True)
    assert not assumed(plain)
    assert name in assumed(assuming)
    assert assuming.solution == plain.solution


def test_asking_for_it_does_not_hide_a_second_solution():
    puzzle = example_of(TECHNIQUES["unique-rectangle"]).position.puzzle
    for clue in list(puzzle.clues)[:4]:
        result = deducer.solve(puzzle.without_clue(clue), assume_unique=True, max_difficulty=6)
        assert result.status == "multiple"
        assert not assumed(result)
