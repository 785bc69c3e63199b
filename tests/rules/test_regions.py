"""A division that the solver must find, and Chaos Construction."""

import json
from functools import cache
from itertools import combinations
from random import Random

import pytest
from divided import CELLS, divisions, filled, is_connected, squares
from support import assert_clauses_agree, fillings, make, proved

import deducer
from deducer.basics.bits import mask_of, union
from deducer.basics.board import Board, cell_at
from deducer.basics.clock import Clock
from deducer.basics.edges import Edges
from deducer.catalog.samples import sample_files
from deducer.engine.ladder import Ladder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.exact.prover import Prover
from deducer.exact.solver import ExactSolver
from deducer.model.model import Model
from deducer.rules.regions.digits import NoRepeatInRegion
from deducer.rules.regions.division import Division, Wall
from deducer.rules.regions.equal_sizes import EqualSizes
from deducer.rules.regions.lemmas import NoCrossing, NumberOfRegions, Pocket
from deducer.rules.regions.reach import can_link, link_size, reach, vital
from deducer.testing import assert_sound

BOARD = Board(4, 4)


def bare(rows=4, cols=4, size=4):
    """Regions, and no digits."""
    model = Model(Board(rows, cols))
    regions = Division(model, size)
    model.add(EqualSizes(regions))
    return model, regions


@cache
def jigsaws():
    pairs = ((square, division) for square in squares()[:24] for division in divisions())
    return [(sq, division) for sq, division in pairs if all(len({sq[c] for c in area}) == 4 for area in division)]


@pytest.mark.parametrize("size", [2, 3])
def test_the_clauses_of_a_division_agree_with_its_check(size):
    model, regions = bare(2, 3, size)
    prover, kept = Prover(model, Clock()), 0
    for state in fillings(model, regions.variables):
        kept += (holds := not model.broken_rules(state))
        assert prover.possible(model.rules, state.facts()) == holds
    assert kept == 3


def test_the_exact_solver_finds_the_117_ways_to_cut_a_square_into_tetrominoes():
    model, regions = bare()
    found = [frozenset(regions.areas(solution)) for solution in ExactSolver(model).solutions()]
    assert len(found) == 117
    assert set(found) == {frozenset(map(mask_of, division)) for division in divisions()}


def test_a_division_is_solved_without_any_digits():
    model, regions = bare(2, 4)
    model.give(*regions.walls(Edges(0, cell_at(1, 2).bit)), *regions.joined(Edges(0, cell_at(1, 1).bit)))
    ladder = Ladder(Toolbox(model, Options(max_difficulty=5), Clock()))
    assert list(ladder.climb())
    assert model.solution(ladder.solutions[0])["regions"] in (
        [[1, 1, 1, 2], [1, 2, 2, 2]],
        [[1, 2, 2, 2], [1, 1, 1, 2]],
    )
    assert ladder.status == "multiple"


def test_the_clauses_of_walls_and_of_no_repeats_agree_with_their_checks():
    model = make("chaos-construction", size=4, walls=["r1c1 r1c2"]).model
    states = [filled(model, square, division) for square in squares()[:3] for division in divisions()]
    for kind in Wall, NoRepeatInRegion:
        assert_clauses_agree(model, *model.rules_of(kind), states)


def test_the_lemmas_on_shapes_hold_in_every_division():
    model, regions = bare()
    chance, prover = Random(0), Prover(model, Clock())
    border = [CELLS[n] for n in (0, 1, 2, 3, 7, 11, 15, 14, 13, 12, 8, 4)]
    rings = [*combinations(border, 4), tuple(CELLS[n] for n in (5, 6, 10, 9))]
    areas = [chance.getrandbits(16) for _ in range(12)] + [1, 3, 0b110011, 0xFF, 0x1F]
    areas = [mask_of(cell for n, cell in enumerate(CELLS) if area >> n & 1) for area in areas]
    lemmas = [
        *(NoCrossing(regions, ring) for ring in rings[::-3]),
        *(NumberOfRegions(regions, anchors) for anchors in list(combinations(CELLS, 4))[::20]),
        *(
            Pocket(regions, area, door)
            for area in areas
            for door in (None, *CELLS[::3])
            if not (door and door.bit & area)
        ),
    ]
    for division in divisions():
        state = filled(model, division=division)
        assert all(lemma.holds(state) for lemma in lemmas)
        assert prover.possible(lemmas, state.facts())


def test_a_pocket_that_no_region_fits_breaks_its_lemma():
    model, regions = bare()
    states = [
        filled(model, division=division) for division in (divisions()[0], [CELLS[:1], CELLS[1:4], *divisions()[0][1:]])
    ]
    assert_clauses_agree(model, Pocket(regions, CELLS[0].bit), states)


def test_the_lemmas_on_digits_hold_in_every_jigsaw():
    model = make("chaos-construction", size=4).model
    (rule,), prover = model.rules_of(NoRepeatInRegion), Prover(model, Clock())
    for square, division in jigsaws():
        lemmas = list(map(rule.every_digit, CELLS))
        state = filled(model, square, division)
        assert all(lemma.holds(state) for lemma in lemmas)
        assert prover.possible(lemmas, state.facts())


def test_the_lemmas_on_digits_agree_with_their_clauses():
    model = make("chaos-construction", size=4).model
    (rule,) = model.rules_of(NoRepeatInRegion)
    states = [filled(model, digits, division) for digits in squares()[:24:4] for division in divisions()[::3]]
    assert_clauses_agree(model, rule.every_digit(CELLS[5]), states)


@pytest.mark.parametrize("seed", range(4))
def test_reach_is_exact_on_an_open_floor(seed):
    chance, edges = Random(seed), Edges.within(BOARD.all)
    shapes = [mask_of(cells) for cells in combinations(CELLS, 5) if is_connected(cells)]
    for _ in range(150):
        cells = mask_of(chance.sample(CELLS, chance.randint(1, 2)))
        goals = tuple(mask_of(chance.sample(CELLS, 3)) for _ in range(chance.randint(0, 2)))
        # Narrowing what is allowed also tries the answers that `reach` remembers.
        allowed = BOARD.all
        for barred in chance.sample(CELLS, 5):
            allowed &= ~barred.bit | cells
            fits = [s for s in shapes if not cells & ~s and not s & ~allowed and all(goal & s for goal in goals)]
            assert reach(edges, cells, goals, allowed, 5) == union(fits)
            if fits:
                assert can_link(edges, cells, goals, allowed, 5)
                needed = mask_of(cell for cell in CELLS if all(shape & cell.bit for shape in fits))
                assert vital(edges, cells, goals, allowed, 5, allowed) == needed & ~cells
            assert can_link(edges, cells, goals, allowed, 5) == (link_size(edges, cells, goals, allowed, 5) <= 5)


@pytest.mark.parametrize("seed", range(8))
def test_planted_puzzles_are_solved_and_proved(seed):
    chance = Random(seed)
    square, division = chance.choice(jigsaws())
    givens = chance.sample(CELLS, 9)
    grid = "/".join(" ".join(str(square[c]) if c in givens else "." for c in CELLS[n : n + 4]) for n in range(0, 16, 4))
    pairs = [pair for pair in combinations(CELLS, 2) if pair[0].distance(pair[1]) == 1]
    borders = [f"{a} {b}" for a, b in pairs if not any(a in area and b in area for area in division)]
    puzzle = make("chaos-construction", grid, size=4, walls=chance.sample(borders, 4))
    result, planted = proved(puzzle), filled(puzzle.model, square, division)
    assert result.status in ("unique", "multiple")
    assert all(planted.knows(fact) for step in result.steps for fact in step.changes)


@pytest.mark.parametrize(
    "name", ["too-big-to-merge", "bottleneck", "only-route", "fetch-the-digit", "region-claiming", "region-shapes"]
)
def test_an_argument_on_a_fragment_is_sound(name):
    assert assert_sound(name, make("chaos-construction", size=5), positions=40)


def test_a_region_works_out_its_reach_only_when_asked():
    model, division = bare()
    state = model.start.knowing(division.joined(Edges(cell_at(1, 1).bit, 0)))
    [region] = model.rule(EqualSizes).regions(state)
    assert region.exits(region.cells) and "reach" not in vars(region)
    assert region.reach == mask_of(cell for cell in CELLS if cell.distance(cell_at(1, 2)) <= 2) | cell_at(3, 1).bit


def test_the_sample_needs_only_named_techniques():
    result = proved(deducer.load(sample_files()["chaos-construction"]))
    assert result.status == "unique"
    assert {step.kind for step in result.steps} == {"technique"}


def test_equal_givens_in_a_walled_corner_have_no_solution():
    walls = ["r1c2 r1c3", "r2c2 r2c3", "r2c1 r3c1", "r2c2 r3c2"]
    result = proved(make("chaos-construction", "1 . . ./. 1 . ./. . . ./. . . .", size=4, walls=walls))
    assert result.status == "unsolvable"
    assert "the region of r1c1" in result.reason.text.lower()


@pytest.mark.parametrize("genre", ["chaos-construction", "twin-rooms"])
@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"size": 10}, "size.*4 to 9.*10"),
        ({"size": 3}, "size.*4 to 9.*3"),
        ({"walls": ["r1c1 r2c2"]}, "r1c1 and r2c2 do not touch"),
        ({"walls": ["r1c1"]}, "walls.*two cells"),
        ({"walls": ["r4c4 r4c5"]}, "r4c5 is not on the 4x4 board"),
        ({"walls": "r1c1 r1c2"}, "walls"),
        ({"grid": "1 2\n2 1"}, "grid.*2x2; expected 4x4"),
        ({"grid": "5 . . ." + "\n. . . ." * 3}, "r1c1.*1 to 4.*5"),
        ({"top": "1 2 3"}, "top.*3 entries; expected 4"),
        ({"left": ". 5 . ."}, "left.*entry 2.*1 to 4.*5"),
        ({"right": ". . 0 ."}, "right.*entry 3.*1 to 4.*0"),
        ({"bottom": ". x . ."}, "bottom.*entry 2.*x"),
        ({"top": [1, 2, 3, 4]}, "top.*in quotes"),
        ({"code": ["r5"]}, "r5 is not on"),
    ],
)
def test_bad_input_is_refused_by_name(genre, keys, words):
    lines = (f"{key} = {json.dumps(value)}" for key, value in ({"genre": genre, "size": 4} | keys).items())
    with pytest.raises(deducer.PuzzleError, match=words):
        deducer.loads("\n".join(lines))
