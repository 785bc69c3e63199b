"""The Sudoku variant keys: what each means, that its clauses agree, and what it refuses."""

import random
import re
import tomllib
from pathlib import Path

import pytest
from support import assert_clauses_agree, make

import deducer
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.exact.prover import Prover
from deducer.model.state import State
from deducer.puzzle import fields_of

SOLVED = "1 2 3 4/3 4 1 2/2 1 4 3/4 3 2 1"

# Keys that SOLVED keeps, and the same keys changed so that it breaks them.
MEANINGS = [
    (None, {"regions": "a a a b\na c b b\nc c b d\nc d d d"}),
    ({"regions": "a a . .\na . . .\n. . . .\n. . . ."}, {"regions": "a a . .\n. . . .\na . . .\n. . . ."}),
    ({"extra_regions": ["r1c1 r2c2 r3c4 r4c3"]}, {"extra_regions": ["r1c1 r2c2 r3c3 r4c3"]}),
    ({"extra_regions": ["r1c1 r2c2"]}, {"extra_regions": ["r1c1 r2c3"]}),
    (None, {"diagonals": ["falling"]}),
    (None, {"diagonals": ["rising"]}),
    (None, {"anti_knight": True}),
    (None, {"anti_king": True}),
    ({"disjoint_groups": True}, None),
    (None, {"non_consecutive": True}),
    (None, {"all_black_dots": True}),
    (None, {"all_xv": True}),
    ({"candidates": [{"cell": "r1c1", "digits": [1, 2]}]}, {"candidates": [{"cell": "r1c1", "digits": [2, 3]}]}),
    ({"thermometers": ["r1c1 r1c2 r2c2"]}, {"thermometers": ["r2c2 r1c2 r1c1"]}),
    ({"white_dots": ["r1c1 r1c2"]}, {"white_dots": ["r1c1 r2c1"]}),
    (
        {"white_dots": [{"cells": "r1c1 r2c1", "difference": 2}]},
        {"white_dots": [{"cells": "r1c1 r1c2", "difference": 2}]},
    ),
    ({"black_dots": ["r1c2 r2c2"]}, {"black_dots": ["r1c1 r2c1"]}),
    ({"black_dots": [{"cells": "r1c1 r2c1", "ratio": 3}]}, {"black_dots": [{"cells": "r1c1 r1c2", "ratio": 3}]}),
    ({"xv": [{"cells": "r1c2 r1c3", "sum": 5}]}, {"xv": [{"cells": "r1c1 r1c2", "sum": 5}]}),
    ({"odd": ["r1c1"]}, {"odd": ["r1c2"]}),
    ({"even": ["r1c2"]}, {"even": ["r1c1"]}),
    ({"minimum": ["r1c1", "r1c2"]}, {"minimum": ["r1c2"]}),
    ({"maximum": ["r1c3", "r1c4"]}, {"maximum": ["r1c3"]}),
    (
        {"quadruples": [{"cells": "r2c2 r2c3 r3c2 r3c3", "digits": [1, 4, 4]}]},
        {"quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 4, 4]}]},
    ),
    (
        {"clones": [{"cells": "r1c1 r1c2", "copy": "r2c3 r2c4"}]},
        {"clones": [{"cells": "r1c1 r1c2", "copy": "r2c4 r2c3"}]},
    ),
    ({"palindromes": ["r2c3 r2c2 r3c2"]}, {"palindromes": ["r1c1 r2c2 r3c3"]}),
    ({"between_lines": ["r1c4 r1c3 r1c2 r1c1"]}, {"between_lines": ["r1c3 r2c2 r3c3"]}),
    ({"renbans": ["r2c1 r1c1 r1c2"]}, {"renbans": ["r2c1 r1c1 r2c2"]}),
    ({"whispers": ["r2c1 r1c1 r2c2"]}, {"whispers": [{"line": "r2c1 r1c1 r2c2", "difference": 3}]}),
    ({"arrows": [{"circle": "r2c1", "line": "r1c1 r1c2"}]}, {"arrows": [{"circle": "r2c2", "line": "r1c1 r1c2"}]}),
    (
        {"arrows": [{"circle": "r1c1 r1c2", "line": "r2c2 r3c3 r4c4 r3c4"}]},
        {"arrows": [{"circle": "r1c2 r1c1", "line": "r2c2 r3c3 r4c4 r3c4"}]},
    ),
    ({"sandwiches": [{"line": "r1", "sum": 5}]}, {"sandwiches": [{"line": "r2", "sum": 5}]}),
    ({"sandwiches": [{"line": "c2", "sum": 0}]}, {"sandwiches": [{"line": "c1", "sum": 0}]}),
    ({"skyscrapers": [{"from": "r2c0", "count": 2}]}, {"skyscrapers": [{"from": "r2c5", "count": 3}]}),
    ({"double_arrows": ["r1c1 r1c2 r1c3 r1c4"]}, {"double_arrows": ["r1c1 r1c2 r1c3"]}),
    ({"region_sum_lines": ["r1c1 r1c2 r1c3"]}, {"region_sum_lines": ["r1c2 r1c3"]}),
    ({"region_sum_lines": ["r2c2 r2c3 r1c3 r2c2"]}, {"region_sum_lines": ["r1c2 r1c3 r2c3 r1c2"]}),
]
NEED_REGIONS = ("region_arrows", "region_counts", "one_region", "several_regions")
ALL_KEYS = [keys for pair in MEANINGS for keys in pair if keys]
ADDED_KEYS = [field.key for addon in registry.addons(registry.genre_named("sudoku")) for field in addon.fields]


def empty(size=4, **keys):
    return make("sudoku", "/".join([". " * size] * size), **keys)


@pytest.mark.parametrize(("kept", "broken"), MEANINGS, ids=str)
def test_each_key_means_what_it_says(kept, broken):
    for keys, status in ((kept, "unique"), (broken, "unsolvable")):
        if keys:
            assert deducer.solve(make("sudoku", SOLVED, **keys)).status == status


@pytest.mark.parametrize("keys", ALL_KEYS, ids=str)
def test_clauses_agree_with_the_plain_check(keys):
    model, plain = empty(**keys).model, {rule.name for rule in empty().model.rules}
    for rule in [rule for rule in model.rules if rule.name not in plain][:2]:
        assert_clauses_agree(model, rule, None if len(rule.variables) <= 4 else near_fillings(model, rule))


def near_fillings(model, rule):
    """For a rule too large to go through: fillings that its clauses allow, each with one digit changed every way."""
    chance, blank = random.Random(1), State.blank(model)
    exact = Prover(model, Clock())
    for _ in range(4):
        facts = []
        for var in rule.variables:
            values = chance.sample(blank.candidates(var), 4)
            facts.append(next(var.is_(v) for v in values if exact.possible([rule], [*facts, var.is_(v)])))
        for number, var in enumerate(rule.variables):
            for value in blank.candidates(var):
                yield blank.knowing([*facts[:number], var.is_(value), *facts[number + 1 :]])


@pytest.mark.parametrize("keys", ALL_KEYS, ids=str)
def test_it_is_written_back_drawn_and_named(keys):
    puzzle = empty(**keys)
    model, plain = puzzle.model, empty().model
    assert deducer.Puzzle.from_dict(puzzle.to_dict()) == puzzle
    assert set(model.draw(model.start)) - set(plain.draw(plain.start))
    assert len(puzzle.rules) == 2
    assert {rule.clue for rule in model.rules} - {None} == set(puzzle.clues)


def test_a_dot_of_either_colour_lifts_both_bans():
    model = empty(non_consecutive=True, all_black_dots=True, white_dots=["r1c2 r1c1"], black_dots=["r1c1 r2c1"]).model
    digits = model.layers[0]
    state = model.start.after([digits[model.board.cell("r1c1")].is_(2)])[0]
    assert [state.candidates(digits[model.board.cell(name)]) for name in ("r1c2", "r2c1")] == [[1, 3, 4]] * 2
    state = model.start.after([digits[model.board.cell("r4c4")].is_(1)])[0]
    assert state.candidates(digits[model.board.cell("r4c3")]) == [3, 4]


def test_all_black_dots_bans_the_ratios_that_the_dots_use():
    model = empty(all_black_dots=True, black_dots=[{"cells": "r1c1 r1c2", "ratio": 3}]).model
    digits = model.layers[0]
    state = model.start.after([digits[model.board.cell("r4c4")].is_(1)])[0]
    assert state.candidates(digits[model.board.cell("r4c3")]) == [2, 4]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"regions": "a a\nb b"}, "expected 4x4"),
        ({"regions": "a a a a\na b b b\nc c c c\nd d d d"}, "the region at r1c1 has 5 cells"),
        ({"regions": "a a a .\nb b b b\nc c c c\nd d d d", "region_sum_lines": ["r1c3 r1c4"]}, "r1c4 is in no box"),
        ({"diagonals": ["up"]}, '"falling" or "rising"'),
        ({"anti_knight": "yes"}, "true or false"),
        ({"extra_regions": ["r1c1 r1c2 r1c3 r1c4 r2c1"]}, "only 4 digits"),
        ({"thermometers": ["r1c1", "r1c2"]}, "at least 2 cells in one string"),
        ({"thermometers": ["r1c1 r1c2 r1c1"]}, "r1c1 is listed twice"),
        ({"thermometers": ["r1c4 r1c5"]}, "thermometer r1c4: r1c5 is not on the 4x4 board"),
        ({"renbans": ["r1c1 r1c2 r1c3 r1c4 r2c4"]}, "only 4 digits"),
        ({"whispers": [{"line": "r1c1 r1c2", "difference": 4}]}, "a difference from 1 to 3"),
        ({"whispers": ["r1c1 r1c1"]}, "twice in a row"),
        ({"between_lines": ["r1c1 r1c2"]}, "at least 3 cells"),
        ({"between_lines": ["r1c1 r1c2 r1c1"]}, "r1c1 is an end"),
        ({"white_dots": ["r1c1 r2c2"]}, "share an edge"),
        ({"white_dots": [{"cells": "r1c1 r1c2", "ratio": 2}]}, "unknown key 'ratio'"),
        ({"black_dots": [{"cells": "r1c1 r1c2", "ratio": 5}]}, "no two digits"),
        ({"xv": [{"cells": "r1c1 r1c2", "sum": 7}]}, "5 or 10"),
        ({"odd": ["r9c9"]}, "r9c9 is not on"),
        ({"candidates": [{"cell": "r1c1", "digits": [5]}]}, "a digit from 1 to 4"),
        ({"quadruples": [{"cells": "r1c1 r1c2 r1c3 r1c4", "digits": [1]}]}, "round one corner"),
        ({"quadruples": [{"cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 1, 2, 2, 3]}]}, "5 digits for four cells"),
        ({"clones": [{"cells": "r1c1 r1c2", "copy": "r3c3"}]}, "differ in length"),
        ({"clones": [{"cells": "r1c1", "copy": "r1c1"}]}, "its own copy"),
        ({"arrows": [{"circle": "r1c1", "line": "r1c1 r1c2"}]}, "leaves out the circle"),
        ({"sandwiches": [{"line": "r5", "sum": 0}]}, "line r5 is not on"),
        ({"sandwiches": [{"line": "r1", "sum": 6}]}, "a sum from 0 to 5"),
        ({"region_sum_lines": ["r1c1 r1c2 r1c3 r1c2"]}, "r1c2 is listed twice"),
    ],
    ids=str,
)
def test_bad_input_is_refused_by_name(keys, message):
    with pytest.raises(deducer.PuzzleError, match=re.escape(message)) as refusal:
        empty(**keys)
    assert refusal.value.key in keys


def test_two_ways_to_write_one_puzzle_read_equal():
    one = empty(regions="b b b a\nb c a a\nc c a .\nc . . .", diagonals=["rising", "falling"], white_dots=["r1c1 r1c2"])
    dot = {"cells": ["R1C1", "R1C2"], "difference": 1}
    assert one == empty(regions="1 1 1 2\n1 3 2 2\n3 3 2 .\n3 . . .", diagonals=["Falling", "rising"], white_dots=[dot])


def test_a_size_with_no_boxes_needs_regions():
    with pytest.raises(deducer.PuzzleError, match="or else a grid of 'regions'"):
        empty(5)
    assert deducer.solve(make("sudoku", "1 2 ./2 . ./. . .", regions=". . .\n" * 3)).status == "unique"


def test_the_manual_has_an_example_of_every_key():
    page = (Path(__file__).parents[2] / "docs" / "variants.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?`) \| (.*?) \|", page, re.MULTILINE)
    examples = {key: example for keys, example in rows for key in re.findall(r"\w+", keys)}
    assert set(examples) == set(ADDED_KEYS)
    for key, example in examples.items():
        if example.startswith("`"):
            keys = {"genre": "chaos-construction", "size": 4} if key in NEED_REGIONS else {}
            keys |= tomllib.loads(f"{key} = {example.strip('`')}")
            assert key in empty(6 if key == "entropic_lines" else 4).with_keys(**keys).to_dict()


@pytest.mark.parametrize("key", ADDED_KEYS)
def test_a_value_of_the_wrong_shape_is_refused_under_its_key(key):
    for value in (7.5, {"cells": {}}, [7], [[]], [None], [{}], ["r1c1 nowhere"], [["r1c1", 2]], [{"cells": 1, "x": 2}]):
        with pytest.raises(deducer.PuzzleError) as refusal:
            empty(**{key: value})
        assert refusal.value.key == key, value


@pytest.mark.parametrize("keys", ALL_KEYS, ids=str)
def test_a_damaged_value_gives_a_puzzle_or_a_refusal(keys):
    ((key, value),) = keys.items()
    for changed in damaged(value):
        try:
            puzzle = empty(**{key: changed})
        except deducer.PuzzleError as refusal:
            assert refusal.key == key, changed
        else:
            assert deducer.Puzzle.from_dict(puzzle.to_dict()) == puzzle


def damaged(value):
    """The value with each part in turn left out, doubled or replaced."""
    yield from ("", "r0c0", "r1c1 r5c5", "r1c1 r1c1", 0, -1, 99, True, [], {})
    if isinstance(value, list):
        yield value * 2
        yield from ([part, *value[1:]] for part in damaged(value[0]))
    elif isinstance(value, dict):
        for name in value:
            yield {other: part for other, part in value.items() if other != name}
            yield from (value | {name: part} for part in damaged(value[name]))


@pytest.mark.parametrize("genre", ["colors-war", "twin-rooms", "chaos-construction"])
def test_other_digit_genres_take_the_keys(genre):
    assert set(ADDED_KEYS) <= set(fields_of(registry.genre_named(genre)))
