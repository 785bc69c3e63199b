"""Clues of every kind that share cells, repeat, overlap or are always true, against brute force on 4x4 boards."""

from collections import defaultdict
from functools import cache
from itertools import islice
from random import Random

import crowded_clues
import pytest
from crowded_clues import CELLS, NUMBERS, Answer, Setter
from support import make

import deducer
from deducer.catalog import registry
from deducer.fields.base import Items

REGION_KEYS = ["region_arrows", "region_counts", "one_region", "several_regions", "walls"]
NOT_PLANTED = {"diagonals", "entropic_lines", "code", "battles", "constraints", "tables", "machines", "extra_cells"}
"""No cells to crowd, not for four digits, or held to brute force with the links that state them."""
MOST_SOLUTIONS = 24
BOARDS = {
    "sudoku": {},
    "chaos-construction": {"size": 4},
    "colors-war": {"colors": "B B G .\nB G B G\nG B B G\n. . . ."},
    "twin-rooms": {"size": 4, "top": ". 3 . .", "bottom": "? ? . ?", "left": ". . 4 ?"},
}


def list_keys(genre):
    fields = deducer.puzzle.fields_of(registry.genre_named(genre)).values()
    keys = [field.key for field in fields if isinstance(field, Items) and field.key not in NOT_PLANTED]
    has_hidden_regions = "walls" in keys
    return [key for key in keys if key not in (["box_indexers"] if has_hidden_regions else REGION_KEYS)]


def as_answer(solution):
    def by_cell(rows):
        return {(row, col): rows[row - 1][col - 1] for row, col in CELLS}

    regions = by_cell(solution["regions"]) if "regions" in solution else crowded_clues.BOXES
    return Answer(by_cell(solution["digits"]), regions)


@cache
def answers_of(genre):
    """Those of its board with no clue of a variant. The seeds' own rules meet brute force in their own tests."""
    if genre == "sudoku":
        return crowded_clues.sudokus()
    if genre == "chaos-construction":
        return crowded_clues.chaos_constructions()
    return list(map(as_answer, deducer.solutions(make(genre, **BOARDS[genre]))))


def outline(answer):
    """The same for two numberings of the regions."""
    regions = list(map(answer.region.get, CELLS))
    return tuple(answer.read(CELLS)), tuple(map(regions.index, regions))


def crowded_puzzle(genre, key, lies, seed):
    """A puzzle with clues of this key among others, and its solutions by brute force."""
    chance, answers = Random(f"{genre} {key} {lies} {seed}"), answers_of(genre)
    planted = chance.choice(answers)
    steps = crowded_clues.beside if genre == "twin-rooms" else crowded_clues.touching
    setter = Setter(chance, planted, steps)
    kin = REGION_KEYS if key in REGION_KEYS else list_keys(genre)
    clues = []
    for number, wanted in enumerate([key, key, *chance.choices(kin, k=chance.randint(0, 3))]):
        # Most puzzles should have a solution, so clues are drawn again until they suit the planted one.
        should_hold = not (lies and number == seed % 2)
        tries = [setter.clue(wanted) for _ in range(chance.choice([1, 30, 30, 30, 30, 30]))]
        clues.append(next((clue for clue in tries if clue.is_true(planted) == should_hold), tries[0]))
    if chance.random() < 0.3:
        clues.append(chance.choice(clues))
    left = [answer for answer in answers if sum(not clue.is_true(answer) for clue in clues) == lies]
    givens, few = {}, chance.choice([1, 1, MOST_SOLUTIONS])
    for cell in chance.sample(CELLS, len(CELLS)):
        if len(left) > few:
            givens[cell] = chance.choice(left).digit[cell]
            left = [answer for answer in left if answer.digit[cell] == givens[cell]]
    keys = defaultdict(list)
    for clue in clues:
        keys[clue.key].append(clue.item)
    grid = "/".join(" ".join(str(givens.get((row, col), ".")) for col in NUMBERS) for row in NUMBERS)
    return make(genre, grid, false_clues=lies, **BOARDS[genre], **keys), left


def assert_agrees(puzzle, wanted):
    found = list(islice(deducer.solutions(puzzle), len(wanted) + 1))
    assert sorted(outline(as_answer(solution)) for solution in found) == sorted(map(outline, wanted))
    result = deducer.solve(puzzle, verify=True, max_chain=2, without="nested-what-if")
    assert result.mistakes == ()
    assert result.status == {0: "unsolvable", 1: "unique"}.get(len(wanted), "multiple")
    assert result.verified.failures == []


CASES = [(genre, key) for genre in ("sudoku", "chaos-construction") for key in list_keys(genre)]
CASES += [("colors-war", key) for key in list_keys("colors-war")[::4]]
CASES += [("twin-rooms", key) for key in ("cages", "walls", "region_sum_lines")]


@pytest.mark.parametrize("lies", [0, 1])
@pytest.mark.parametrize(("genre", "key"), CASES)
def test_crowded_clues_agree_with_brute_force(genre, key, lies):
    for seed in range(3 if genre == "chaos-construction" and key in REGION_KEYS else 1):
        assert_agrees(*crowded_puzzle(genre, key, lies, seed))


def test_two_clues_in_one_cell_are_not_two_cells():
    clues = {"region_arrows": [{"cell": "r2c2"}], "region_counts": [{"cell": "r2c2"}]}
    result = deducer.solve(make("chaos-construction", ". . . ./. . 4 ./. 2 . ./. . . 4", size=4, **clues))
    assert (result.status, result.mistakes) == ("unique", ())


def test_a_line_that_is_always_true_is_not_the_false_clue():
    clues = {"region_sum_lines": ["r3c1 r4c1 r4c2"], "odd": ["r1c1"]}
    puzzle = make("sudoku", "1 2 3 4/3 4 1 2/2 1 4 3/4 3 2 .", false_clues=1, **clues)
    assert deducer.solve(puzzle).status == deducer.check(puzzle).status == "unsolvable"


def test_an_x_sum_may_be_the_false_clue():
    def has_one_lie(answer):
        row = answer.read(crowded_clues.row_of((2, 1)))
        return (sum(row[: row[0]]) == 7) != (answer.digit[1, 1] % 2 == 1)

    puzzle = make("sudoku", "..../..../..../....", false_clues=1, x_sums=[{"from": "r2c0", "sum": 7}], odd=["r1c1"])
    assert_agrees(puzzle, list(filter(has_one_lie, crowded_clues.sudokus())))


def test_the_regions_that_the_solver_finds_cut_a_region_sum_line():
    def suits(answer):
        (a, b, c), (left, middle, right) = answer.read(CELLS[:3]), map(answer.region.get, CELLS[:3])
        return left == middle == right or (left == middle and a + b == c) or (middle == right and a == b + c)

    puzzle = make("chaos-construction", "..../..../..../1234", size=4, region_sum_lines=["r1c1 r1c2 r1c3"])
    answers = [answer for answer in crowded_clues.chaos_constructions() if answer.read(CELLS[12:]) == [1, 2, 3, 4]]
    assert_agrees(puzzle, list(filter(suits, answers)))
