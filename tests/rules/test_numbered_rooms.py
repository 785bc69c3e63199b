"""Numbered rooms, apart from regions and twins."""

from random import Random

import pytest
from divided import LINES, filled, sides, squares, target
from support import assert_clauses_agree, make, proved

from deducer.rules.digits.numbered_room_cases import RoomCases
from deducer.rules.digits.numbered_rooms import NumberedRoom
from deducer.testing import assert_sound

EMPTY = "/".join([". . . ."] * 4)


def planted(seed, clues):
    chance = Random(seed)
    houses = make("sudoku", EMPTY).model
    square = chance.choice([square for square in squares() if not houses.broken_rules(filled(houses, square))])
    numbers = {line: square[target(square, line)] for line in chance.sample(list(LINES), clues)}
    return make("sudoku", EMPTY, **sides(numbers | {chance.choice(list(numbers)): "?"})), square


@pytest.mark.parametrize("keys", [{"top": ". 3 . ."}, {"right": "1 . . ."}, {"bottom": ". . . ?"}, {"left": ". 4 . ."}])
def test_the_clauses_agree_with_the_check(keys):
    model = make("sudoku", EMPTY, **keys).model
    assert_clauses_agree(model, *model.rules_of(NumberedRoom))


def test_the_houses_as_one_rule_agree_with_their_clauses():
    model = make("sudoku", EMPTY, top="1 . . .").model
    assert_clauses_agree(model, model.view(RoomCases).houses, [filled(model, square) for square in squares()[:48]])


def test_each_side_looks_inwards():
    square = squares()[100]
    model = make("sudoku", EMPTY, **sides({line: square[target(square, line)] for line in LINES})).model
    rooms = model.rules_of(NumberedRoom)
    assert {room.line for room in rooms} == set(map(tuple, LINES.values()))
    assert all(room.holds(filled(model, square)) for room in rooms)


@pytest.mark.parametrize("seed", range(12))
def test_planted_sudokus_are_solved_and_proved(seed):
    puzzle, square = planted(seed, 6)
    result, solution = proved(puzzle), filled(puzzle.model, square)
    assert result.steps
    assert all(solution.allows(fact) for step in result.steps for fact in step.changes)


@pytest.mark.parametrize("name", ["either-target"])
def test_listed_ways_are_sound_in_random_positions(name):
    assert assert_sound(name, [planted(seed, 12)[0] for seed in range(4)], positions=50)


def test_a_clue_can_be_put_on_a_side_that_has_none():
    assert make("sudoku", EMPTY).with_clue("top c3", 2).clues == {"top c3": 2}
