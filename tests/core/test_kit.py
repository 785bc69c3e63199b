"""Each word of the kit: its clauses say what its plain check does, and its techniques solve and are proved."""

from itertools import pairwise
from pathlib import Path

import pytest
from mixtures import mixture
from support import make, proved

import deducer
from deducer import kit
from deducer.catalog import plugins, registry
from deducer.catalog.samples import sample_files
from deducer.rules.regions.pieces import Pieces, shape_named
from deducer.testing import assert_clauses_agree, assert_sound

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
LARGER = {"cave", "chaos-construction", "colors-war", "island-oasis", "sudoku", "twin-rooms", "urban-center"}
GENRES = sorted(set(registry.genre_folders()) - LARGER)
GRID = kit.GridField(least=0, symbols="?")


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    for name, value in (("_added", list(plugins._added)), ("_found", {}), ("_loaded", list(plugins._loaded))):
        monkeypatch.setattr(plugins, name, value)


def built(rules, grid=". . ./. . ./. . ."):
    @kit.genre(GRID)
    def twist(puzzle):
        model = kit.Model(puzzle[GRID].board)
        rules(model, puzzle[GRID])
        return model

    kit.register(twist)
    return make("twist", grid)


def solutions(puzzle):
    return deducer.check(puzzle, limit=500).count


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_is_short_proved_and_has_links(genre):
    source = (sample_files()[genre].parent / "__init__.py").read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 40
    assert [line for line in source.splitlines() if line.startswith("from deducer")] == ["from deducer import kit"]
    puzzle = deducer.load(sample_files().get(f"{genre}-small") or sample_files()[genre])
    assert proved(puzzle).status == "unique"
    assert assert_clauses_agree(puzzle, fillings=12)
    assert deducer.solve(deducer.loads(deducer.dumps(puzzle, "puzzlink"))).solution == deducer.solve(puzzle).solution


@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("tapa/3/2/a7g9a0gcs", {"grid": "11 . 1111\n?? . ????"}),
        ("yinyang/2/2/f9", {"grid": "W B\n. W"}),
        ("starbattle/2/2/1/o0", {"rooms": "1 2\n1 2", "stars": 1}),
        ("heyawake/3/3/l01g2h", {"rooms": "1 2 2\n1 2 2\n1 3 3", "grid": "2 . .\n. . .\n. . ."}),
        ("akari/3/3/gch.gb", {"grid": ". 2 .\n. . .\n# . 1"}),
        ("yajilin/4/3/c0.a41e20", {"grid": ". . . ?\n. 1> . .\n. . . 0v"}),
        ("yajilin/b/4/3/c+a41e20", {"grid": ". . . ?\n. 1> . .\n. . . 0v"}),
        ("usoone/2/2/o06bg", None),
        ("usoone/2/2/o062g", {"rooms": "1 2\n1 2", "grid": "1 .\n2 ."}),
    ],
)
def test_links_decode_as_their_format_says(link, keys):
    if keys:
        puzzle = deducer.loads(f"https://puzz.link/p?{link}")
        assert puzzle == make(puzzle.genre.name, **keys) == deducer.loads(deducer.dumps(puzzle, "puzzlink"))
    else:
        with pytest.raises(deducer.PuzzleError, match="something follows"):
            deducer.loads(f"https://puzz.link/p?{link}")


def test_a_heyawake_with_a_wall_inside_a_room_is_refused():
    with pytest.raises(deducer.PuzzleError, match="one room on both sides"):
        deducer.loads("https://puzz.link/p?heyawake/2/2/g0g")


@pytest.mark.parametrize("name", ["doublers", "lying_killer", "yin_yang_sudoku", "norinori", "yajilin"])
def test_a_twist_is_one_screen_and_solved_by_named_steps(name):
    assert len((EXAMPLES / f"{name}.py").read_text(encoding="utf-8").splitlines()) <= 30
    deducer.load_plugins(EXAMPLES / f"{name}.py")
    result = proved(deducer.load(EXAMPLES / f"{name}.toml"))
    assert (result.status, {step.kind for step in result.steps}) == ("unique", {"technique"})


def row(layer, number=1):
    return [layer[cell] for cell in layer.board.row(number)]


def shaded(model):
    return kit.Shading(model).shaded


def rising(memory, digit):
    return digit if digit > memory else None


def either(model, grid):
    cells = shaded(model).at(model.board.all)
    model.add(kit.Either("the ends", kit.Count("none", cells, 0), kit.Count("all", cells, 3)))


def either_if(model, grid):
    first, *rest = shaded(model).at(model.board.all)
    model.add(kit.Either("the rest", kit.Count("none", rest, 0), kit.Count("both", rest, 2)), only_if=first)


def counted_if(model, grid):
    first, *rest = shaded(model).at(model.board.all)
    model.add(kit.Count("the rest", rest, kit.Choice(model, "total", [1, 2], answer=True)), only_if=first)


def ends(model, grid):
    digits = kit.Digits(model)
    model.add(kit.Count("the row", [var.is_(digit) for var in row(digits) for digit in (1, 3)], 1))


def two_liars(model, grid):
    model.add(kit.Liars([kit.Count(str(fact), [fact], 1) for fact in shaded(model).at(model.board.all)], 2))


def chosen(model, grid):
    total = kit.Choice(model, "total", [2, 6], answer=True)
    model.add(kit.Sum("the row", row(kit.Digits(model, values=[0, 2])), total))


def two_layers(model, grid):
    top, bottom = kit.Digits(model), kit.Digits(model, name="under")
    model.add(*kit.rows_and_columns(top), *kit.rows_and_columns(bottom))
    model.add(kit.Predicate.over("the pair", [row(top)[0], row(bottom)[0]], int.__lt__))


def runs(of, total):
    def rules(model, grid):
        runner, middle = of(model), model.board.cell("r1c2")
        model.add(kit.Sum("the sight", [kit.Run(runner, middle, way) for way in (kit.LEFT, kit.UP, kit.RIGHT)], total))

    return rules


COUNTED = {
    "runs of a shade": (runs(shaded, 2), ". . . . .", 6),
    "runs of a region": (runs(lambda m: kit.Regions(m, shapes="rectangles"), 2), ". . . . .", 3),
    "runs of a loop": (runs(kit.Loop, 1), ". . ./. . .", 2),
    "a loop": (lambda m, g: kit.Loop(m), ". . ./. . ./. . .", 13),
    "a loop on the borders": (lambda m, g: kit.Loop(m, on_borders=True), ". ./. .", 13),
    "on the loop": (lambda m, g: m.give(*kit.Loop(m).visited.at("r1c1 r3c3")), ". . ./. . ./. . .", 3),
    "inside the loop": (lambda m, g: m.give(*kit.Loop(m).inside.at("r2c2")), ". . . ./. . . ./. . . .", 4),
    "enclosed": (lambda m, g: m.add(kit.Loop(m, on_borders=True).encloses(shaded(m))), ". ./. .", 13),
    "a turn": (lambda m, g: m.give(kit.Loop(m).turns(m.board.cell("r2c2"))), ". . ./. . ./. . .", 8),
    "apart": (lambda m, g: m.add(kit.Apart(shaded(m))), ". ./. .", 7),
    "apart at corners": (lambda m, g: m.add(kit.Apart(shaded(m), corners=True)), ". ./. .", 5),
    "no square": (lambda m, g: m.add(kit.NoSquare(shaded(m))), ". ./. .", 15),
    "connected": (lambda m, g: m.add(kit.Connected(shaded(m))), ". . .", 7),
    "count": (lambda m, g: m.add(kit.Count("all", shaded(m).at(m.board.all), at_least=1, at_most=2)), ". . .", 6),
    "dominoes": (lambda m, g: m.add(kit.Groups(shaded(m), sizes=2)), ". . . . .", 6),
    "islands": (lambda m, g: m.add(kit.Groups(shaded(m), one_clue_each=g)), "? . . 2", 1),
    "tilings": (lambda m, g: kit.Regions(m, shapes=["##"]), ". . ./. . .", 3),
    "small regions": (lambda m, g: kit.Regions(m, range(1, 3)), ". ./. .", 7),
    "rectangles": (lambda m, g: kit.Regions(m, shapes="rectangles"), ". ./. .", 8),
    "sizes apart": (lambda m, g: m.add(kit.Groups(kit.Regions(m), clues=g, equal_apart=True)), ". . . .", 4),
    "along": (lambda m, g: m.add(kit.Along("up", row(kit.Digits(m, values=range(1, 6))), rising)), ". . .", 10),
    "sum": (lambda m, g: m.add(kit.Sum("all", row(kit.Digits(m, values=range(3))), at_most=1)), ". . .", 4),
    "either": (either, ". . .", 2),
    "either, if": (either_if, ". . .", 4 + 2),
    "a count to an unknown, if": (counted_if, ". . .", 4 * 2 + 3),
    "a count of two digits": (ends, ". . .", 3 * 2),
    "two liars": (two_liars, ". . .", 3),
    "choice": (chosen, ". . .", 4),
    "two layers": (two_layers, ". ./. .", 1),
}


@pytest.mark.parametrize("word", COUNTED)
def test_a_word_has_the_solutions_that_it_should(word):
    rules, grid, count = COUNTED[word]
    puzzle = built(rules, grid)
    assert solutions(puzzle) == count
    assert assert_clauses_agree(puzzle, fillings=20)
    assert proved(puzzle).status == ("unique" if count == 1 else "multiple")


def test_a_count_of_unlike_facts_quotes_them():
    def rules(model, grid):
        shade = shaded(model)
        model.add(kit.Count("the row", [*shade.at("r1c1 r1c2"), shade.at("r1c3")[0].opposite], 3))

    [step] = deducer.solve(built(rules, ". . .")).steps
    assert step.text.startswith('The row needs 3 of its conditions, and only "r1c1 is shaded", "r1c2 is shaded" and')


@pytest.mark.parametrize("seed", range(60))
def test_any_mixture_of_words_is_solved_and_proved(seed):
    puzzle, solution = mixture(seed)
    result = proved(puzzle)
    assert (result.status, result.solution) == ("unique" if solution else "unsolvable", solution)


def test_large_regions_of_one_size_do_not_touch():
    """A row of 22 is 10 and 12, or 12 and 10, or all one, but not 11 and 11."""

    def rules(model, grid):
        regions = kit.Regions(model)
        model.add(kit.Groups(regions, clues=grid, equal_apart=True))
        model.give(
            *(regions.wall(one, other).opposite for one, other in pairwise(model.board.cells) if not 9 < one.col < 13)
        )
        model.add(kit.Count("walls", [regions.wall(*pair) for pair in pairwise(model.board.cells)], at_most=1))

    assert solutions(built(rules, ". " * 22)) == 3


def test_a_shape_is_named_by_its_corners_only_if_it_is_a_block():
    [rule] = built(lambda m, g: kit.Regions(m, 4), ". . . ./. . . .").model.rules_of(Pieces)
    assert len({shape_named(place.cells) for place in rule.places}) == len(rule.places)


def test_clauses_that_say_something_else_are_caught(monkeypatch):
    monkeypatch.setattr(kit.Apart, "encode", lambda self, cnf: None)
    with pytest.raises(AssertionError, match="fails, but its clauses allow"):
        assert_clauses_agree(built(COUNTED["apart"][0]))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (lambda m, g: m.add([kit.Apart(shaded(m))]), r"put a \* before"),
        (lambda m, g: m.add(kit.NoSquare(kit.Shading(m))), "takes one shade"),
        (lambda m, g: m.add(kit.Count("c", m.board.cells, 1)), "Count takes facts"),
        (lambda m, g: m.add(kit.Sum("s", row(kit.Shading(m)), 1)), "say what it is worth"),
        (lambda m, g: (shaded(m), shaded(m)), "a name= of its own"),
        (lambda m, g: m.add(kit.Count("c", shaded(m).at("r1c1") * 2, 1)), "r1c1 is shaded twice"),
        (lambda m, g: m.add(kit.Groups(s := shaded(m), sizes=2), only_if=s.at("r1c1")[0]), "must always hold"),
        (lambda m, g: kit.Liars([kit.Count("c", shaded(m).at("r1c1"), row(kit.Digits(m))[0])]), "say it as Sum"),
        (lambda m, g: m.layer(kit.Digits), "no layer of Digits"),
        (lambda m, g: kit.Digits(m).nothing, "AttributeError"),
        (lambda m, g: kit.Predicate("p", kit.Digits(m, values=range(9)), m.board.cells, max), "Count, Sum, Along"),
        (lambda m, g: kit.Along("a", kit.Digits(m).at(m.board.all), lambda seen, d: 3 * seen + d), "remembers too"),
    ],
)
def test_a_mistake_is_named_with_its_line(rules, cause):
    with pytest.raises(deducer.PuzzleError, match=rf"test_kit.py, line \d+: .*{cause}"):
        built(rules)


@pytest.mark.parametrize(
    ("genre", "keys", "cause"),
    [
        ("tapa", {"grid": "9 ./. ."}, "r1c1: expected a clue such as"),
        ("yin-yang", {"grid": "B 1/. ."}, "r1c2: expected 'B'"),
        ("usoone", {"grid": "5 ./. .", "rooms": "1 1\n1 1"}, "from 0 to 4"),
        ("usoone", {"grid": "1 ./. .", "rooms": "1 1 1\n1 1 1"}, "expected 2x2"),
        ("star-battle", {"rooms": "1 .\n1 1", "stars": 1}, "r1c2 is in no room"),
    ],
)
def test_bad_input_is_refused_by_name(genre, keys, cause):
    with pytest.raises(deducer.PuzzleError, match=cause):
        make(genre, **keys)


def test_a_room_with_no_clue_is_named():
    assert "room at r1c2" in deducer.solve(make("usoone", "1 ./. .", rooms="1 2\n1 2")).verdict


def test_numbers_are_not_invented_for_a_genre_of_symbols():
    field = kit.GridField(symbols="X", clue_symbols="X")

    @kit.genre(field)
    def crosses(puzzle):
        model = kit.Model(puzzle[field].board)
        model.give(*shaded(model).at(puzzle[field].cells()))
        return model

    kit.register(crosses)
    assert [fix.edits for fix in deducer.check(make("crosses", "X .")).fixes] == [(("r1c2", "X"),)]


def test_a_sudoku_may_have_a_false_clue():
    grid, dots = ". . 3 4/3 4 1 2/. . 4 3/4 3 2 1", ["r1c2 r1c3", "r2c2 r2c3"]
    result = proved(make("sudoku", grid, white_dots=dots, false_clues=1))
    assert result.solution["digits"][0] == [1, 2, 3, 4]
    assert "r2c2" in result.solution["false_clue"]


@pytest.mark.parametrize("technique", ["unreachable", "only-route"])
def test_an_island_reaches_all_that_it_can_afford(technique):
    puzzle = make("nurikabe", ". . 5 . ./. . . . ./. . . . ./4 . . . ./. . . . 3")
    assert assert_sound(technique, puzzle, positions=25) > 0
