"""`suggest` and the limits of `check`, held against trying each clue by itself."""

import json
import re
from itertools import islice, permutations

import pytest
from calling import call
from support import make

import deducer
from deducer import kit
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.exact.solver import ExactSolver
from deducer.workbench.draft_solves import QUICK
from deducer.workbench.places import Candidates, every_place, kinds_at
from deducer.workbench.solutions import DraftSolver

NUMBERS = [*range(17), "?"]
WAR = make(
    "colors-war",
    colors="R R R . . B\nG . . G B B\nG . G G B .\nR . . . . .\n. G . B . .\nG G . B . .",
    battles=[
        {"line": "r1", "winner": "R", "loser": "B", "margin": 1},
        {"line": "r6", "winner": "G", "loser": "B", "margin": 1},
    ],
)
BATTLES = [
    {"line": "c6", "winner": winner, "loser": loser, "margin": margin}
    for winner, loser in permutations("BGR", 2)
    for margin in range(winner > loser, 13)
]
CAVE = make("cave", ". . . . 3/2 . . . ./. . . . 2/. . . . ./3 . . . .")
SUDOKU = make("sudoku", "1 . . ./. . 1 ./. 3 . ./. . . .")
TWINS = make("twin-rooms", size=4, top=". 1 . .", bottom=". . ? .", left=". . . 1", right="3 3 . 4")
ROOMS = "a a b b\na a b b\nc c d d\nc c d d"
ARROWS = [f"{number}{arrow}" for number in range(3) for arrow in "^v<>"]
CASES = {
    "akari": (make("akari", ". . ./. # ./. . ."), "r2c2", "r2c2", range(5)),
    "heyawake": (make("heyawake", rooms=ROOMS), "r2c2", "r2c2", NUMBERS),
    "yajilin": (make("yajilin", ". . . ./. . . ./. . . ./. . . ."), "r2c2", "r2c2", [*ARROWS, "?"]),
    "cave": (CAVE, "r4c3", "r4c3", NUMBERS),
    "chaos-construction": (
        make("chaos-construction", "1 2 . ./. . . ./. . 4 ./. . . 3", size=4),
        "r2c1",
        "r2c1",
        NUMBERS,
    ),
    "colors-war": (WAR, "c6", "battles", BATTLES),
    "fillomino": (make("fillomino", "1 3 ./. . ./2 . 1"), "r2c2", "r2c2", NUMBERS),
    "island-oasis": (make("island-oasis", "5 . . ./. . . ./. . . ./. . . ."), "r3c2", "r3c2", NUMBERS),
    "masyu": (("masyu", ". . . ./. . . W/. . . ./. W . ."), "r1c1", "r1c1", "BW"),
    "nurikabe": (make("nurikabe", "2 . ./. . ./. . ."), "r3c3", "r3c3", NUMBERS),
    "shikaku": (make("shikaku", "3 . ./. . ./. . 2"), "r2c2", "r2c2", NUMBERS),
    "slitherlink": (("slitherlink", "3 . ./. . ./. . 0"), "r2c2", "r2c2", NUMBERS),
    "sudoku": (SUDOKU, "r4c4", "r4c4", NUMBERS),
    "tapa": (make("tapa", ". . ./. . ./. . 2"), "r1c2", "r1c2", [*NUMBERS, 22, 111, 112]),
    "twin-rooms": (TWINS, "bottom c3", "bottom c3", NUMBERS),
    "urban-center": (make("urban-center", "# . # #/6 . . ./# . # #"), "r2c4", "r2c4", range(8)),
    "usoone": (make("usoone", "1 . . 0/. . . ./. 2 . ./. . . 1", rooms=ROOMS), "r2c2", "r2c2", NUMBERS),
    "yin-yang": (make("yin-yang", "B . ./. . ./. W W"), "r2c2", "r2c2", "BW"),
}


def one_by_one(puzzle, name, clues):
    found = []
    for clue in clues:
        try:
            left = len(list(islice(deducer.solutions(puzzle.with_clue(name, clue)), 2)))
        except deducer.PuzzleError:
            continue
        found += [({name: clue}, "multiple" if left > 1 else "unique")] * bool(left)
    return sorted(found, key=repr)


def suggested(*arguments, **options):
    return sorted(((it.edits, it.status) for it in deducer.suggest(*arguments, **options).options), key=repr)


@pytest.mark.parametrize("genre", sorted(set(registry.genre_folders()) - set(CASES)))
def test_it_agrees_at_the_first_clue_of_a_sample(genre):
    puzzle = deducer.load(sample_files().get(f"{genre}-small") or sample_files()[genre])
    if not puzzle.clues:
        assert kinds_at(puzzle, every_place(puzzle.model.board)) in ([], ["grid"])
        return
    first, value = next(iter(puzzle.clues.items()))
    place = " ".join(re.findall(r"r\d+c\d+", str(value))) or first
    tried = [option for name, clue in Candidates(puzzle, place) for option in one_by_one(puzzle, name, [clue])]
    assert suggested(puzzle, place) == sorted(tried, key=repr) != []


@pytest.mark.parametrize("genre", CASES)
def test_it_agrees_with_trying_each_clue_by_itself(genre):
    puzzle, place, name, clues = CASES[genre]
    puzzle = make(*puzzle) if isinstance(puzzle, tuple) else puzzle
    assert suggested(puzzle, place) == one_by_one(puzzle, name, clues) != []


@pytest.mark.parametrize(
    ("puzzle", "place", "key", "clues"),
    [
        (CAVE, "r2c1", "grid", NUMBERS),
        (CAVE.with_keys(false_clues=1), "r4c3", "grid", [*range(10), "?"]),
        (TWINS.with_keys(draft=True, right=None), "top c1", "top", NUMBERS),
        (make("twin-rooms", size=4), "r1c1 r1c2", "walls", ["r1c1 r1c2"]),
        (SUDOKU, "r4c3 r4c4", "cages", [{"cells": "r4c3 r4c4", "sum": total} for total in range(1, 12)]),
        (SUDOKU, "r4c3 r4c4", "inequalities", ["r4c3 r4c4", "r4c4 r4c3"]),
        (SUDOKU, "left r2", "sandwiches", [{"line": "r2", "sum": total} for total in range(9)]),
        (SUDOKU, "top c2", "x_sums", [{"from": "r0c2", "sum": total} for total in range(12)]),
        (SUDOKU.with_keys(maximum=["r4c3"]), "r4c4", "maximum", ["r4c4"]),
    ],
)
def test_other_kinds_and_places_agree_too(puzzle, place, key, clues):
    name = place if key in ("grid", "top") else key
    assert suggested(puzzle, place, only=key) == one_by_one(puzzle, name, clues) != []


def test_a_mark_may_lift_a_ban_and_so_give_a_solution_where_there_was_none():
    marks = ["r1c1 r2c1", "r1c2 r2c2", "r1c3 r2c3", "r1c4 r2c4", "r3c1 r4c1", "r3c2 r4c2", "r3c3 r4c3"]
    puzzle = make("sudoku", "1 2 4 3/4 3 1 2/2 1 3 4/3 4 2 1", xv=[{"cells": cells, "sum": 5} for cells in marks])
    puzzle = puzzle.with_keys(all_xv=True)
    assert deducer.check(puzzle).status == "unsolvable"
    assert suggested(puzzle, "r3c4 r4c4") == [({"xv": {"cells": "r3c4 r4c4", "sum": 5}}, "unique")]


def test_one_solver_answers_them_all(monkeypatch):
    made, start = [], ExactSolver.__init__
    monkeypatch.setattr(ExactSolver, "__init__", lambda *arguments: made.append(start(*arguments)))
    for puzzle, place in [(WAR, "c6"), (TWINS, "bottom c3"), (CASES["tapa"][0], "r1c2"), (CAVE, "r2c1")]:
        made.clear()
        assert len(deducer.check(puzzle, at=place, limit=2).solutions) >= 1
        assert len(made) == 1


def test_rules_of_one_name_are_told_apart_by_what_they_test():
    @kit.genre(kit.COUNTS)
    def touching(puzzle):
        """A number counts the shaded cells that touch it."""
        model = kit.Model(puzzle[kit.COUNTS].board)
        shading = kit.Shading(model)
        for cell, number in puzzle[kit.COUNTS].numbers().items():
            test = (lambda wanted: lambda *shades: shades.count("shaded") == wanted)(number)
            model.add(kit.Predicate("a clue", shading, model.board.neighbours(cell), test))
        return model

    blank = deducer.Puzzle(touching, {"grid": kit.COUNTS.read(". . .")})
    drafts = DraftSolver(blank, Clock())
    assert [len(drafts.solutions(blank.with_clue("r1c2", number), 9)) for number in range(4)] == [2, 4, 2, 0]
    assert "solver" in vars(drafts)


def test_each_option_says_what_it_does():
    options = {option.edits["r4c3"]: option for option in deducer.suggest(CAVE, "r4c3").options}
    hardest = max(deducer.solve(CAVE.with_clue("r4c3", 7)).steps, key=lambda step: step.difficulty)
    assert (options[7].hardest, options[7].hardest_technique) == (hardest.difficulty, hardest.technique)
    before = deducer.solve(CAVE, max_difficulty=QUICK).position
    assert options[7].settles == 25 - len(before) > options["?"].settles
    assert options["?"].hardest is None


def test_it_tells_which_keep_the_intended_solution():
    intended = CAVE.with_keys(solution=deducer.solve(CAVE.with_clue("r4c3", 7)).solution)
    assert [option.edits["r4c3"] for option in deducer.suggest(intended, "r4c3").options if option.intended] == [7, "?"]


def test_with_no_place_the_best_come_first_and_no_clue_is_changed():
    options = deducer.suggest(make("sudoku", ". . 3 4/3 4 1 2/. . 4 3/4 . 2 1")).options
    assert [option.status for option in options] == ["unique"] * 8 + ["multiple"]
    assert options[-1].edits == {"r4c2": 3}


@pytest.mark.parametrize(
    ("puzzle", "limits", "names"),
    [
        (WAR, {"only": "battles", "at": "c6"}, {"battles"}),
        (CAVE, {"at": ["r4c3", "r1c1"]}, {"r4c3"}),
        (make("sudoku", "1 2 3 4/. . . ./. . . ./. . . ."), {"only": ["odd", "inequalities"]}, {"odd", "inequalities"}),
    ],
)
def test_check_keeps_its_fixes_within_the_limits(puzzle, limits, names):
    report = deducer.check(puzzle, **limits)
    assert {name for fix in report.fixes for name, _ in fix.edits} <= names and report.fixes
    for fix in report.fixes:
        assert list(deducer.solutions(puzzle.with_clues(fix.edits))) == report.solutions[:1]


@pytest.mark.parametrize(
    ("puzzle", "limits", "cause"),
    [
        (CAVE, {"at": "middle"}, 'a place such as "r3c4"'),
        (CAVE, {"at": "r9c1"}, "r9c1 is not on the 5x5 board"),
        (CAVE, {"at": "top r2"}, "a place such as"),
        (CAVE, {"at": "top c2"}, "cave has no clue that can go at top c2"),
        (WAR, {"only": "batles"}, "did you mean 'battles'"),
        (WAR, {"only": "battles", "at": "r1c1"}, "has no battles that can go at r1c1"),
        (make("star-battle", rooms=ROOMS, stars=1), {}, "no clue that can go at any place"),
    ],
)
def test_bad_limits_are_refused(puzzle, limits, cause):
    for tool in (deducer.suggest, deducer.check) if limits else (deducer.suggest,):
        with pytest.raises(deducer.PuzzleError, match=cause):
            tool(puzzle, **limits)


def test_the_command():
    text = deducer.dumps(CAVE)
    assert "Put 7 at r4c3: unique, hardest step" in call("suggest", "-", "--at", "R4C3", stdin=text).stdout
    done = call("suggest", "-", "--at", "r4c3", "--json", stdin=text)
    assert json.loads(done.stdout) == deducer.suggest(CAVE, at="r4c3").to_dict()
    assert call("suggest", "-", "--at", "r4c3", "--timeout", 0, stdin=text).returncode == 3
