"""A genre, a rule and a technique of a setter's own."""

import json
import os
from functools import partial
from pathlib import Path

import pytest
from calling import call
from support import assert_clauses_agree, make, proved, run

import deducer
from deducer import kit
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.testing import assert_sound

KUROMASU = Path(__file__).parents[2] / "docs/examples/kuromasu.py"
TEXT = 'genre = "kuromasu"\ngrid = """\n3 .\n. 3\n"""\n'
EMPTY = "/".join([". . . ."] * 4)


pytestmark = pytest.mark.usefixtures("own_registry")


def with_rule(cells, test, grid=EMPTY):
    """A sudoku with one predicate."""
    field = kit.GridField()

    @kit.genre(field)
    def twist(puzzle):
        """Sudoku, with a twist."""
        model = kit.Model(puzzle[field].board)
        digits = kit.Digits(model, puzzle[field])
        model.add(*kit.rows_and_columns(digits), *kit.boxes(digits))
        model.add(kit.Predicate("the twist", digits, cells.split(), test, label="T"))
        return model

    kit.register(twist)
    return make("twist", grid)


def test_the_example_is_one_screen():
    assert len(KUROMASU.read_text(encoding="utf-8").splitlines()) <= 60


def test_kuromasu_generates_solves_and_is_sound():
    deducer.load_plugins(KUROMASU)
    puzzle = deducer.generate("kuromasu", 5, seed=1)
    assert proved(puzzle).status == "unique"
    assert assert_sound("crowded-clue", [puzzle, make("kuromasu", f"2 . . ./{EMPTY}")], positions=60) > 0
    draft = puzzle.without_clue(*list(puzzle.clues)[:2])
    assert deducer.check(draft.with_clues(deducer.check(draft).fixes[0].edits)).status == "unique"


def test_a_flag_or_the_environment_loads_a_plug_in():
    for done in (
        call("check", "-", "--json", "--plugin", KUROMASU, stdin=TEXT),
        run("check", "-", "--json", stdin=TEXT, env={"DEDUCER_PLUGINS": f"{KUROMASU}{os.pathsep}"}),
    ):
        assert json.loads(done.stdout)["genre"] == "kuromasu"


def test_an_installed_package_needs_only_an_entry_point(tmp_path):
    (tmp_path / "my_genres.py").write_bytes(KUROMASU.read_bytes())
    (info := tmp_path / "my_genres-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-genres\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[deducer.plugins]\nmine = my_genres\n")
    done = run("check", "-", "--json", stdin=TEXT, env={"PYTHONPATH": str(tmp_path)})
    assert json.loads(done.stdout)["genre"] == "kuromasu"


def test_workers_know_the_plug_in():
    done = call(
        "generate", "kuromasu", "--size", 3, "--seed", 1, "--count", 2, "--jobs", 2, "--json", "--plugin", KUROMASU
    )
    made = [deducer.loads(json.loads(line)["toml"]) for line in done.stdout.splitlines()]
    assert made == [deducer.generate("kuromasu", 3, seed=seed) for seed in (1, 2)]


@pytest.mark.parametrize("head", ['genre = "mine"', 'genre = "mine.py"', 'genre = "cave"\nplugin = "mine.py"'])
def test_a_puzzle_file_loads_no_code(head, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("open('ran', 'w').close()")
    Path("puzzle.toml").write_text(f'{head}\ngrid = "1"')
    with pytest.raises(deducer.PuzzleError, match="unknown"):
        deducer.load("puzzle.toml")
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("gone.py", None, "gone.py: No such file"),
        ("notes.txt", "", "ends in .py"),
        ("typo.py", "\nkit.genre", "line 2: NameError"),
        ("syntax.py", "def", "SyntaxError"),
    ],
)
def test_a_broken_plug_in_is_refused_and_leaves_no_trace(name, source, cause, tmp_path):
    before = registry.genres()
    if source is not None:
        (tmp_path / name).write_text(source)
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.load_plugins(tmp_path / name)
    assert registry.genres() == before


SHADOWS = {
    "genre": "@kit.genre(kit.SIGHT_GRID)\ndef cave(puzzle):\n    return build(puzzle[kit.SIGHT_GRID])",
    "key": "@kit.addon(kit.DIGIT_ADDONS, kit.Items('renbans', str, str, name=str))\ndef mine(puzzle, model): 'Mine.'",
    "technique": "@kit.technique(on=kit.NoRepeat, difficulty=1)\ndef hidden_single(rule, state): return ()",
}
BUILD = """
from deducer import kit
def build(grid):
    model = kit.Model(grid.board)
    kit.add_sightlines(model, kit.Terrain(model), grid)
    return model
"""


def shadow(kind, file):
    file.write_text(BUILD + SHADOWS[kind])
    deducer.load_plugins(file)


def test_a_plug_in_hides_a_genre_with_its_samples_and_generator(tmp_path):
    shadow("genre", tmp_path / "mine.py")
    assert deducer.generate("cave", 4, seed=1).model.rules_of(kit.Connected) == []
    assert [name for name in sample_files() if name.startswith("cave")] == []
    assert deducer.generate("island-oasis", 5, seed=1).model.rules_of(kit.Connected)


def test_a_plug_in_hides_a_key(tmp_path):
    shadow("key", tmp_path / "mine.py")
    assert make("sudoku", EMPTY, renbans=["any words"]).rules[1:] == ["Mine."]


def test_a_plug_in_hides_a_technique(tmp_path):
    shadow("technique", tmp_path / "mine.py")
    result = deducer.solve(deducer.load(sample_files()["sudoku-easy"]))
    assert result.status == "unique"
    assert "hidden-single" not in {step.technique for step in result.steps}


@pytest.mark.parametrize("kind", SHADOWS)
def test_two_plug_ins_with_one_name_are_refused(kind, tmp_path):
    shadow(kind, tmp_path / "mine.py")
    with pytest.raises(deducer.PuzzleError, match=rf"yours.py: two {kind}s"):
        shadow(kind, tmp_path / "yours.py")


def test_a_predicate_solves_explains_draws_and_verifies():
    puzzle = with_rule("r1c1 r1c2", lambda a, b: a < b, ". . 3 4/3 4 1 2/. . 4 3/4 3 2 1")
    result = proved(puzzle)
    assert result.solution["digits"][0] == [1, 2, 3, 4]
    assert any("the twist" in step.text.lower() for step in result.steps)
    assert ">T<" in puzzle._repr_svg_()


@pytest.mark.parametrize("cells", ["r1c1 r2c3", "r1c1 r2c3 r3c2 r4c4"])
def test_a_predicates_clauses_agree_with_it(cells):
    model = with_rule(cells, lambda *digits: sum(digits) % 3 == 0).model
    assert_clauses_agree(model, model.rules[-1])


@pytest.mark.parametrize("technique", ["last-open-cell", "few-fillings"])
def test_the_techniques_of_predicates_are_sound(technique):
    assert assert_sound(technique, with_rule("r1c1 r2c3 r3c2", lambda a, b, c: a + b == c), positions=80) > 0


@pytest.mark.parametrize(
    ("cells", "test", "cause"),
    [
        ("r1c1 r5c5", max, "r5c5 is not on the board"),
        ("r1c1 r1c1", max, "each of them once"),
        (" ".join(f"r{r}c{c}" for r in "123" for c in "123"), max, "the most allowed is 8"),
        ("r1c1 r1c2", lambda a: a, "the test of the twist fails on .* TypeError"),
    ],
)
def test_a_bad_predicate_is_refused(cells, test, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        deducer.solve(with_rule(cells, test))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("a guess", "has a solution in which|does not follow"),
        ("no rule", "does not follow from what it cites"),
        ("a made-up fact", "which is not known"),
        ("silence", "nothing was checked"),
    ],
)
def test_the_soundness_helper_catches(fault, cause):
    @kit.technique(on=kit.Predicate, difficulty=1)
    def faulty(rule, state):
        low, high = rule.variables
        if fault != "silence":
            yield kit.Deduction(
                [low.is_(1) if fault == "a guess" else low.is_not(4)],
                rules=[] if fault == "no rule" else [rule],
                facts=[high.is_(4)] if fault == "a made-up fact" else [],
                text="Because.",
            )

    with pytest.raises(AssertionError, match=cause):
        assert_sound(faulty, with_rule("r1c1 r1c2", lambda a, b: a < b))


def test_a_plug_ins_functions_are_called_before_its_loop_moves_on():
    made, seen = [], []
    for digit in (1, 2):
        seen.append(digit)
        texts = (lambda: str([digit, *seen]), partial(str, seen))  # noqa: B023
        made += [kit.Deduction([], rules=[], text=text) for text in texts]
    assert [deduction.text for deduction in made[:2]] == ["[1, 1]", "[1]"]


def test_clues_that_lie_off_the_board_are_drawn_and_posted(tmp_path):
    sums = kit.GridField(least=None, pattern=r"/\d")

    @kit.genre(sums)
    def row_sums(puzzle):
        """Each row adds up to its clue."""
        grid = puzzle[sums]
        model = kit.Model(kit.Board(*grid.shape, sum(cell.bit for cell in grid.cells())))
        digits = kit.Digits(model, values=(1, 2))
        for cell, clue in grid.filled():
            model.add(kit.Sum(f"row {cell.row}", [digits[cell.step(kit.RIGHT)]], int(clue[1]), source=cell))
        return model

    kit.register(row_sums)
    deducer.publish(deducer.Puzzle.from_dict({"genre": "row-sums", "grid": "/1 .\n/2 ."}), tmp_path)
    assert ">/2<" in (tmp_path / "puzzle.svg").read_text(encoding="utf-8")


def test_an_answer_that_is_not_on_the_board_gets_no_false_code(tmp_path):
    @kit.genre(kit.NUMBERS)
    def one_choice(puzzle):
        """Choose the clue's number."""
        model = kit.Model(puzzle[kit.NUMBERS].board)
        model.add(kit.Sum("the 2", [kit.Choice(model, "bridge", (1, 2), answer=True)], 2))
        return model

    kit.register(one_choice)
    with pytest.raises(deducer.PuzzleError, match="not drawn on the board"):
        deducer.publish(deducer.Puzzle.from_dict({"genre": "one-choice", "grid": "2 .\n. ."}), tmp_path)
    assert not list(tmp_path.iterdir())


def test_generate_names_a_fault_in_the_genre_s_code():
    @kit.genre(kit.COUNTS)
    def faulty(puzzle):
        """Its title is made wrongly."""
        model = kit.Model(puzzle[kit.COUNTS].board)
        shaded = kit.Shading(model).shaded
        for cell, number in puzzle[kit.COUNTS].numbers().items():
            model.add(kit.Count("the " + number, shaded.at(model.board.neighbours(cell)), number, source=cell))
        return model

    kit.register(faulty)
    with pytest.raises(deducer.PuzzleError, match=r"line \d+: TypeError"):
        deducer.generate("faulty", 3, seed=1)


def test_a_value_may_be_given_by_its_label():
    shading = kit.Shading(kit.Model(kit.Board(2, 2)))
    var = shading[shading.board.cells[0]]
    assert [var.is_("shaded")] == [var.is_not("unshaded")] == shading.shaded.at("r1c1")
    with pytest.raises(deducer.PuzzleError, match="it is 'unshaded' or 'shaded'"):
        var.is_("black")
