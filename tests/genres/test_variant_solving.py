"""Planted variant sudokus: each is solved, with every step proved."""

from itertools import islice

import pytest
from support import make, proved
from variant_planting import planted, planted_keys

import deducer
from deducer.basics.bits import bits
from deducer.basics.board import cell_named
from deducer.catalog import registry
from deducer.engine.what_if.survey import choices
from deducer.exact.solver import ExactSolver
from deducer.examples import Position, example_of
from deducer.testing import assert_sound

KEYS = """regions extra_regions diagonals disjoint_groups anti_knight anti_king non_consecutive cages little_killers
thermometers arrows white_dots black_dots all_black_dots xv all_xv sandwiches odd even minimum maximum quadruples clones
palindromes between_lines renbans whispers region_sum_lines candidates"""
MIXES = [
    "regions region_sum_lines renbans",
    "anti_knight thermometers cages",
    "clones arrows white_dots",
    "quadruples whispers palindromes",
    "diagonals between_lines sandwiches",
]
# For each technique, keys that give it work: to plant, or written out.
WORK = {
    "law-of-leftovers": "regions",
    "double-pointing": "regions",
    "thermometer-range": "thermometers",
    "renban-runs": "renbans",
    "chosen-run": "renbans",
    "renban-digit": "renbans",
    "between-the-ends": "between_lines",
    "room-on-the-line": "between_lines",
    "marked-cell": "odd even",
    "full-quadruple": "quadruples",
    "quadruple-digit": "quadruples",
    "lonely-digit": "black_dots whispers",
    "partner": "white_dots maximum clones",
    "digit-on-a-pair": "white_dots black_dots xv",
    "crowded-partners": "whispers minimum",
    "wherever-it-goes": "non_consecutive thermometers",
    "crowded-out": "renbans white_dots cages odd",
    "shared-house": "renbans black_dots arrows",
    "clue-x-wing": "quadruples renbans cages",
    "pooled-sight": "clones palindromes",
    "hidden-match": "clones palindromes",
    "stacked-sums": {"arrows": [{"circle": "r2c1", "line": "r1c1 r1c2"}, {"circle": "r2c5", "line": "r1c4 r1c5"}]},
    "alternation": "whispers white_dots",
    "crowded-colour": "whispers white_dots",
    "hidden-copy": "white_dots",
    "same-letter": "palindromes white_dots",
    "repeated-domino": "white_dots black_dots cages",
    "squeezed-digit": "renbans quadruples",
    "matching-kinds": "whispers renbans",
    "clue-chain": "white_dots thermometers arrows",
    "digits-of-a-kind": "whispers arrows quadruples",
    "blocked-way": "black_dots arrows renbans",
    "either-way-by-a-clue": "xv arrows palindromes",
    "linked-sums": {
        "arrows": [{"circle": "r1c1", "line": "r1c2 r1c3"}, {"circle": "r1c1", "line": "r2c2 r3c3"}],
        "palindromes": ["r3c3 r4c4 r5c5"],
        "cages": [{"cells": "r5c5 r5c6", "sum": 7}],
    },
    "derived-sum": {"cages": [{"cells": "r1c1 r1c2", "sum": 5}, {"cells": "r1c3 r1c4 r2c4", "sum": 12}]},
    "tight-sums": "cages little_killers arrows region_sum_lines",
    "matching-sets": "quadruples",
    "sandwich-layouts": "sandwiches",
}
# These need a full-sized grid, or find too much on a planted one. Their worked examples have the keys.
LARGE = {"set-equivalence": 2, "exact-count": 6}


@pytest.mark.parametrize("keys", KEYS.split() + MIXES)
def test_a_planted_puzzle_is_solved_and_proved(keys):
    puzzle, rows = planted(keys.split(), seed=1, amount=3)
    assert set(keys.split()) <= set(puzzle.to_dict())
    assert deducer.loads(deducer.dumps(puzzle)) == puzzle
    result = proved(puzzle).to_dict()
    assert result["solution"] == {"digits": rows}
    assert "search" not in {step["kind"] for step in result["steps"]}
    plain = puzzle.with_keys(**dict.fromkeys(set(puzzle.to_dict()) - {"genre", "grid"}))
    assert len(list(islice(ExactSolver(plain.model).solutions(), 2))) != 1, "the keys played no part"


@pytest.mark.parametrize("name", WORK)
def test_a_technique_is_sound_on_random_positions(name):
    keys = WORK[name] if isinstance(WORK[name], dict) else planted_keys(WORK[name].split(), seed=1, amount=4)[1]
    assert assert_sound(name, make("sudoku", "/".join([". " * 6] * 6), **keys), positions=20)


@pytest.mark.parametrize(("name", "positions"), LARGE.items())
def test_a_technique_is_sound_on_the_puzzle_of_its_example(name, positions):
    assert assert_sound(name, example_of(registry.techniques()[name]).position.puzzle, positions=positions)


def test_every_variant_technique_is_tried():
    families = {
        "clue_chains",
        "clue_fish",
        "high_low",
        "leftovers",
        "lines",
        "cell_clues",
        "equal_cells",
        "letters",
        "kind_equivalence",
        "shared_house",
        "overlapping_clues",
        "pairs",
        "sandwiches",
        "tight",
        "digit_equivalence",
        "digit_counts",
        "clue_ways",
    }
    modules = {name: tool.find.__module__.split(".") for name, tool in registry.techniques().items()}
    own = {name for name, module in modules.items() if module[-1] in families and "loops" not in module}
    assert own | {"derived-sum", "linked-sums"} == {*WORK, *LARGE}


@pytest.mark.parametrize(("anti_knight", "least"), [(False, 2), (True, 3)])
def test_a_sum_sees_across_rules(anti_knight, least):
    arrow = {"circle": "r5c5", "line": "r3c4 r5c3"}
    position = Position.read(
        deducer.dumps(make("sudoku", "/".join([". " * 9] * 9), arrows=[arrow], anti_knight=anti_knight))
    )
    circle = position.puzzle.model.layers[0][cell_named("r5c5")]
    moves = position.moves(registry.techniques()["minimum-and-maximum"])
    state = position.state.knowing(fact for move in moves for fact in move.deduction.conclusions)
    assert state.candidates(circle)[0] == least


def test_a_heap_of_clues_does_not_multiply_the_work():
    arrows = [{"circle": "r2c1", "line": "r1c1 r1c2"}, {"circle": "r2c5", "line": "r1c4 r1c5"}] * 60
    star = [f"r3c3 r{row}c{col}" for row in (4, 5, 6) for col in range(1, 7)]
    model = make("sudoku", "/".join([". " * 6] * 6), arrows=arrows, whispers=star).model
    assert len(registry.techniques()["stacked-sums"].subjects(model)) < 100
    assert {
        len(crowd) for hub in registry.techniques()["crowded-partners"].subjects(model) for crowd in hub.crowds
    } == {2}


WINDOWS = [" ".join(f"r{row + r}c{col + c}" for r in range(3) for c in range(3)) for row in (2, 6) for col in (2, 6)]


def test_the_windows_of_a_windoku_bring_hidden_houses_unless_one_may_lie():
    puzzle = make("sudoku", "/".join([". " * 9] * 9), extra_regions=WINDOWS)
    hidden = [rule for rule in puzzle.model.rules if rule.is_lemma]
    assert len(hidden) == 4
    assert hidden[0].name == "the house that the extra regions at r2c2 and r2c6 leave of rows 2, 3 and 4"
    assert hidden[0].cells == tuple(cell_named(f"r{row}c{col}") for row in (2, 3, 4) for col in (1, 5, 9))
    assert not [rule for rule in puzzle.with_keys(false_clues=1).model.rules if rule.is_lemma]


@pytest.mark.parametrize(
    ("keys", "sides"),
    [
        ({"cages": [{"cells": "r1c1 r1c2", "sum": 7}]}, [[3, 4], [2, 5], [1, 6]]),
        ({"whispers": ["r1c1 r1c2"]}, [[1, 2, 3], [4, 5, 6]]),
        ({"white_dots": ["r1c1 r1c2"]}, [[1, 3, 5], [2, 4, 6]]),
    ],
)
def test_a_clue_offers_its_combinations_or_kinds_to_suppose(keys, sides):
    model = make("sudoku", "/".join([". " * 6] * 6), **keys).model
    offered = [[bits(side.values) for side in it.sides] for it in choices(model.start)]
    assert sides in offered
