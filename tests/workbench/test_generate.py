"""No grid is pinned here, since a new technique changes what a seed gives."""

import json
from random import Random

import pytest
from calling import call
from support import run

import deducer
from deducer.basics.board import cell_named
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.errors import OutOfTime
from deducer.workbench.cover import covers
from deducer.workbench.generating.generate import Request, attempt, first_fit
from deducer.workbench.generating.recipes import recipe_of
from deducer.workbench.recipe import PlantingOptions
from deducer.workbench.symmetry import SYMMETRIES, Symmetry

SIZES = dict.fromkeys(["cave", "island-oasis", "sudoku"], 6)
SIZES |= dict.fromkeys(["colors-war", "twin-rooms", "chaos-construction", "urban-center", "slitherlink"], 4)
"""Any other genre is tried at 5, or at its smallest."""


@pytest.mark.parametrize("genre", registry.genre_folders())
def test_a_puzzle_is_unique_human_and_the_same_each_time(genre):
    size = SIZES.get(genre) or max(5, recipe_of(registry.genre_named(genre)).sizes[0])
    puzzle = deducer.generate(genre, size, seed=1)
    assert deducer.check(puzzle).status == "unique"
    for step in deducer.solve(puzzle).steps:
        assert step.kind != "search" and len(step.chain) <= 12 and not any(inner.chain for inner in step.chain)
    assert deducer.loads(call(*puzzle.to_dict()["source"].split()[1:]).stdout) == puzzle


def test_a_seed_gives_the_same_puzzle_in_a_process_that_orders_sets_differently():
    done = run("generate", "twin-rooms", "--size", 4, "--seed", 1, env={"PYTHONHASHSEED": "7"})
    puzzle = deducer.loads(done.stdout)
    assert puzzle == deducer.generate("twin-rooms", 4, seed=1)
    assert puzzle.clues != deducer.generate("twin-rooms", 4, seed=2).clues


def test_a_large_twin_rooms_is_planted_with_few_givens_and_walls():
    plantings = (PlantingOptions(7, Symmetry("none"), Random(seed), Clock()) for seed in range(40))
    puzzle = next(filter(None, map(recipe_of(registry.genre_named("twin-rooms")).plant, plantings)))
    outside = [name for name in puzzle.clues if name.split()[0] in ("top", "bottom", "left", "right")]
    assert len(outside) >= 14 and len(puzzle.clues) - len(outside) <= 6
    assert deducer.is_unique(puzzle)
    assert deducer.solve(puzzle, max_chain=0, search=False).status == "unique"


def test_the_size_of_an_urban_center_is_its_crosses():
    rows = deducer.solve(deducer.generate("urban-center", 5, seed=1)).solution["crosses"]
    assert max(number or 0 for row in rows for number in row) == 5


@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_the_grade_is_the_one_that_rate_gives(grade):
    assert deducer.rate(deducer.generate("cave", 6, seed=1, grade=grade)).grade == grade


def test_a_town_that_cannot_be_thinned_is_steered_towards_the_grade():
    requests = (Request.read("urban-center", 4, grade, None, None) for grade in (None, "easy"))
    planted, eased = (attempt(request, 1, 0, Clock()) for request in requests)
    assert eased.puzzle.model.board.all == planted.puzzle.model.board.all
    assert eased.rating.score < planted.rating.score


def test_there_is_no_way_round_a_required_technique():
    puzzle = deducer.generate("cave", 6, seed=1, requires="land-must-connect")
    assert deducer.audit(puzzle, requires="land-must-connect").requires.required


@pytest.mark.parametrize("symmetry", SYMMETRIES[1:])
def test_the_clues_have_the_symmetry(symmetry):
    cells = set(map(cell_named, deducer.generate("cave", 6, seed=1, symmetry=symmetry).clues))
    images = {
        "rotational": {(7 - cell.row, 7 - cell.col) for cell in cells},
        "quarter": {(cell.col, 7 - cell.row) for cell in cells},
        "mirror": {(cell.row, 7 - cell.col) for cell in cells},
        "diagonal": {(cell.col, cell.row) for cell in cells},
    }
    assert {(cell.row, cell.col) for cell in cells} == images[symmetry]


def test_the_outside_clues_of_twin_rooms_have_the_symmetry():
    keys = deducer.generate("twin-rooms", 5, seed=1, symmetry="rotational").to_dict()
    marks = {
        side: [entry != "." for entry in keys.get(side, ". " * 5).split()]
        for side in ("top", "bottom", "left", "right")
    }
    assert (marks["top"], marks["left"]) == (marks["bottom"][::-1], marks["right"][::-1])


def test_a_request_that_is_not_met_says_how_close_it_came():
    request = Request.read("sudoku", 4, "fiendish", None, None)

    def attempts():
        yield attempt(request, 1, 0, Clock())
        raise OutOfTime

    with pytest.raises(deducer.NotGenerated, match=r"1 finished try: the closest .* but it is not fiendish") as caught:
        first_fit(request, attempts())
    assert deducer.check(caught.value.closest).status == "unique"
    done = call("generate", "sudoku", "--timeout", 0)
    assert (done.returncode, done.stdout) == (3, "") and "out of time" in done.stderr


@pytest.mark.parametrize(
    ("genre", "options", "cause"),
    [
        ("cav", {}, "did you mean 'cave'"),
        ("sudoku", {"size": 7}, "size of 4, 6"),
        ("cave", {"size": 0}, "size from 4 to 30"),
        ("cave", {"size": 6.0}, "size from 4 to 30"),
        ("cave", {"seed": -1}, "a seed"),
        ("cave", {"grade": "eazy"}, "did you mean 'easy'"),
        ("cave", {"symmetry": "spiral"}, "unknown symmetry"),
        ("cave", {"size": 4, "requires": "x-wing"}, "not a technique that solves cave"),
        ("urban-center", {"symmetry": "mirror"}, "cannot be generated with a symmetry"),
    ],
)
def test_a_bad_request_is_refused(genre, options, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.generate(genre, **options)


@pytest.mark.parametrize(("count", "jobs"), [(1, 2), (3, 1)])
def test_count_and_jobs_do_not_change_the_puzzles(count, jobs):
    done = call("generate", "sudoku", "--size", 4, "--seed", 5, "--count", count, "--jobs", jobs, "--json")
    made = [deducer.loads(json.loads(line)["toml"]) for line in done.stdout.splitlines()]
    assert made == [deducer.generate("sudoku", 4, seed=5 + number) for number in range(count)]


def test_out_writes_files_and_overwrites_none(tmp_path):
    command = "generate", "sudoku", "--size", 4, "--seed", 5, "--out", tmp_path
    assert call(*command).returncode == 0
    file = tmp_path / "sudoku-4-5.toml"
    assert deducer.load(file) == deducer.generate("sudoku", 4, seed=5)
    file.write_text("mine")
    assert (call(*command).returncode, file.read_text()) == (2, "mine")


def test_covers_hold_each_item_once_and_others_at_most_once():
    pieces = {"a": [1, 2], "b": [3, "x"], "c": [1, "x"], "d": [2], "e": [3]}
    found = covers([1, 2, 3], pieces, PlantingOptions(0, Symmetry("none"), Random(0), Clock()))
    assert sorted("".join(sorted(cover)) for cover in found) == ["ab", "ae", "cde"]
