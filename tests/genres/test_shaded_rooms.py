"""LITS, Shimaguni, Norinori, Kurotto and Kuromasu, and the words that they are made of."""

from pathlib import Path

import pytest

import deducer
from deducer import kit
from deducer.basics.words import a_or_an, plural, with_article
from deducer.testing import assert_clauses_agree, assert_readable, assert_sound

PUZZLES = Path(__file__).parents[2] / "puzzles"
GENRES = ["lits", "shimaguni", "norinori", "kurotto", "kuromasu"]


def sample(genre):
    return deducer.load(PUZZLES / genre / f"{genre}.toml")


def rows(text):
    return text.replace(" ; ", "\n")


def made(genre, **keys):
    return deducer.Puzzle.from_dict({"genre": genre, **{key: rows(text) for key, text in keys.items()}})


def of_genre(genre, text):
    return deducer.Puzzle(genre, {field.key: field.read(rows(text)) for field in genre.fields})


@pytest.mark.parametrize("genre", GENRES)
def test_a_sample_is_proved_and_can_be_read(genre):
    result = deducer.solve(sample(genre), verify=True)
    assert (result.status, result.verified.failed) == ("unique", 0)
    assert assert_readable(result) > 0


@pytest.mark.parametrize("genre", GENRES)
def test_the_clauses_agree_with_the_plain_check(genre):
    assert assert_clauses_agree(sample(genre), fillings=30) > 0


@pytest.mark.parametrize(
    ("technique", "genre"),
    [
        ("shape-overlap", "lits"),
        ("shape-clash", "lits"),
        ("room-pattern", "lits"),
        ("one-island", "shimaguni"),
        ("island-size", "shimaguni"),
        ("taken-size", "shimaguni"),
        ("crowded-island", "shimaguni"),
        ("room-pattern", "shimaguni"),
        ("room-pattern", "kurotto"),
        ("bottleneck", "kurotto"),
        ("shared-growth", "kurotto"),
        ("room-pattern", "norinori"),
        ("no-group-fits", "norinori"),
        ("room-pattern", "heyawake"),
        ("diagonal-wall", "heyawake"),
        ("remainder", "heyawake"),
        ("diagonal-wall", "kuromasu"),
    ],
)
def test_a_technique_is_sound_in_any_position(technique, genre):
    assert assert_sound(technique, sample(genre), positions=20) > 0


@pytest.mark.parametrize(
    ("body", "keys"),
    [
        ("lits/4/3/20f0", {"rooms": "1 1 1 1 ; 1 2 2 2 ; 2 2 2 2"}),
        ("norinori/3/3/80o0", {"rooms": "1 1 2 ; 2 2 2 ; 2 2 2"}),
        ("shimaguni/3/3/80rg2h", {"rooms": "1 1 2 ; 2 2 2 ; 3 3 3", "grid": "2 . . ; . . . ; . . ."}),
        ("kurotto/3/3/3i.g0g3", {"grid": "3 . . ; . ? . ; 0 . 3"}),
        ("kurodoko/3/3/3i.j", {"grid": "3 . . ; . ? . ; . . ."}),
    ],
)
def test_a_link_is_read_and_written(body, keys):
    puzzle = made(body.partition("/")[0].replace("kurodoko", "kuromasu"), **keys)
    assert deducer.loads(f"https://puzz.link/p?{body}").to_dict() == puzzle.to_dict()
    assert deducer.dumps(puzzle, "puzzlink").strip().endswith(f"?{body}")


@pytest.mark.parametrize(
    "puzzle",
    [
        {"genre": "lits", "rooms": "1 1 1 ; 2 2 2 ; 2 2 2"},  # a room of three cells
        {"genre": "lits", "rooms": "1 1 1 1 2 2 2 2"},  # two Is that touch
        {"genre": "shimaguni", "rooms": "1 1 2 2", "grid": "1 . . 1"},  # neighbours of one size
        {"genre": "shimaguni", "rooms": "1 1 1", "grid": "1 . 2"},
        {"genre": "kurotto", "grid": "1 . 2 ?"},
    ],
)
def test_a_puzzle_that_breaks_a_rule_has_no_solution(puzzle):
    assert deducer.solve(made(**puzzle), verify=True).status == "unsolvable"


def test_kurotto_counts_a_group_once():
    assert deducer.solve(made("kurotto", grid="3 . ; . .")).solution["shading"] == [
        ["unshaded", "shaded"],
        ["shaded", "shaded"],
    ]


def test_an_island_cannot_outgrow_its_room():
    with pytest.raises(deducer.PuzzleError, match="the 3 at r1c1 is no size"):
        deducer.solve(made("shimaguni", rooms="1 1 2", grid="3 . ."))


def test_a_rule_can_read_the_shape_of_a_room():
    @kit.genre(kit.ROOMS)
    def bent(puzzle):
        """The room holds a tromino, which is no I."""
        model = kit.Model(puzzle[kit.ROOMS].board)
        shaded = kit.Shading(model).shaded
        shapes = kit.Shapes(shaded, {"the room": "r1c1 r1c2 r1c3 r2c1"}, {"I": "###", "V": "##/#."})
        model.add(shapes, kit.Count("the rest", shaded.at("r2c2 r2c3"), 0))
        model.add(kit.Count("the clue", [shapes.at(model.board.cell("r1c1")).is_("I")], 0))
        return model

    result = deducer.solve(of_genre(bent, "1 1 1 ; 1 2 2"), verify=True)
    assert result.solution["shading"] == [["shaded", "shaded", "unshaded"], ["shaded", "unshaded", "unshaded"]]
    assert (result.verified.failed, {step.kind for step in result.steps}) == (0, {"technique"})


@pytest.mark.parametrize(
    ("word", "message"),
    [
        (lambda shade: kit.Shapes(shade, {"a": "r1c1"}, ["##"]), "shapes by name"),
        (lambda shade: kit.Shapes(shade, {"a": "r1c1"}, {"I": "##", "J": "#/#"}), "two of the shapes are one"),
        (lambda shade: kit.Islands(shade, {"a": "r1c1", "b": "r1c1 r1c2"}), "no two may share"),
        (lambda shade: kit.Islands(shade.layer, {"a": "r1c1"}), "takes one shade"),
        (lambda shade: kit.GroupsBeside(shade, shade.layer.board.cells[0], "?"), "a number from 0"),
        (lambda shade: kit.Count("a", shade.at("r1c1 r1c2"), 2, verb="light"), "with a verb"),
    ],
)
def test_a_word_that_is_misused_says_how(word, message):
    with pytest.raises(deducer.PuzzleError, match=message):
        word(kit.Shading(kit.Model(kit.Board(2, 2))).shaded)


def test_akari_is_told_by_its_light():
    texts = [step.text for step in deducer.solve(made("akari", grid=". . 1 ; # # #")).steps]
    assert "The bulb at r1c2 lights r1c1, so it is empty." in texts


@pytest.mark.parametrize(
    ("noun", "one", "several"),
    [("oasis", "an oasis", "oases"), ("ring", "a ring", "rings"), ("bay", "a bay", "bays"), ("L", "an L", "Ls")],
)
def test_the_noun_of_an_exception_or_a_shape_may_have_any_ending(noun, one, several):
    assert (a_or_an(noun), plural(noun)) == (one, several)


def test_a_title_that_ends_in_sis_is_no_plural():
    assert (with_article("Oasis"), with_article("Matching kinds")) == ("an oasis", "matching kinds")
