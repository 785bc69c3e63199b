"""Hashi, Kakuro, Skyscrapers, Country Road and Spiral Galaxies, and the words that they are made of."""

import base64
import json
import zlib
from functools import cache
from pathlib import Path

import pytest

import deducer
from deducer import kit
from deducer.render.picture import position
from deducer.render.svg import svg
from deducer.render.terminal import board_text, legend
from deducer.techniques.links._paths import paths
from deducer.testing import assert_clauses_agree, assert_readable, assert_sound

PUZZLES = Path(__file__).parents[2] / "puzzles"
GENRES = ["hashi", "kakuro", "skyscrapers", "country-road", "spiral-galaxies"]
CORNERS = kit.GridField(least=0)


@cache
def sample(genre):
    return deducer.load(PUZZLES / genre.replace("-", "_") / f"{genre}.toml")


def made(genre, **keys):
    rows = {key: value.replace(" ; ", "\n") if isinstance(value, str) else value for key, value in keys.items()}
    return deducer.Puzzle.from_dict({"genre": genre, **rows})


def of_genre(genre, text):
    return deducer.Puzzle(genre, {field.key: field.read(text.replace(" ; ", "\n")) for field in genre.fields})


@kit.genre(CORNERS)
def slant(puzzle):
    """Each square between four points has one diagonal. A number counts those at its point. They close no ring."""
    grid = puzzle[CORNERS]
    model = kit.Model(grid.board)
    squares = list(map(kit.cells_in, kit.blocks(grid.board.all)))
    links = kit.Links(model, [pair for a, b, c, d in squares for pair in ((a, d), (b, c))], name="diagonal")
    for a, b, c, d in squares:
        model.add(kit.Count(f"the square at {a}", [links.link(a, d), links.link(b, c)], 1))
    model.add(links.no_ring(), *(links.meet(cell, number) for cell, number in grid.numbers().items()))
    return model


SQUARE = made("hashi", grid="3 . 3 ; . . . ; 2 . 2")
CROSSING = made("hashi", grid="2 3 . 3 . ; . . . . . ; 3 . . . 1 ; . 1 . 3 ? ; ? . . . ?")
NUMBERLINK = of_genre(paths, "1 . . . ; . 2 . 1 ; . . . 2 ; 3 . 3 .")
SLANT = of_genre(slant, "1 . . . ; . 2 . 1 ; . . 1 . ; 0 . . .")
ROOMS = made(
    "country-road",
    rooms="a a b b c ; a a b b c ; d d e e c ; d d e e c",
    grid="3 . . . . ; . . . . . ; . . 2 . . ; . . . . .",
)
GALAXIES = made("spiral-galaxies", rows=3, columns=4, dots=["r2c2", "r1c4", "r2c4 r3c4"])
TINY = [
    CROSSING,
    NUMBERLINK,
    SLANT,
    ROOMS,
    made("kakuro", grid="# 4/ 6/ ; /3 . . ; /7 . ."),
    GALAXIES,
]


@pytest.mark.parametrize("genre", GENRES)
def test_a_sample_is_proved_and_can_be_read(genre):
    result = deducer.solve(sample(genre), verify=True)
    assert (result.status, result.verified.failed) == ("unique", 0)
    assert assert_readable(result) > 0


@pytest.mark.parametrize("puzzle", TINY, ids=lambda puzzle: puzzle.genre.name)
def test_the_clauses_agree_with_the_plain_check(puzzle):
    assert assert_clauses_agree(puzzle, fillings=40) > 0


@pytest.mark.parametrize(
    ("technique", "puzzle"),
    [
        *((name, "hashi") for name in ("all-links-drawn", "just-enough-neighbours", "link-across")),
        *((name, "hashi") for name in ("no-isolation", "only-link-out", "narrow-neck")),
        *((name, NUMBERLINK) for name in ("just-enough-neighbours", "unlike-ends")),
        ("no-ring", SLANT),
        *((name, ROOMS) for name in ("two-doors", "one-pass", "no-turning-back", "beyond-the-pass", "few-passes")),
        *((name, ROOMS) for name in ("narrow-passage", "cannot-be-left-out", "wrong-door", "wrong-turn")),
        ("one-clue-in-reach", GALAXIES),
        *((name, "spiral-galaxies") for name in ("opposite-cell", "single-exit", "only-route")),
        ("wrong-shade", "yajilin"),
        ("no-more-in-view", "skyscrapers"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.genre.name,
)
def test_a_technique_is_sound_in_any_position(technique, puzzle):
    assert assert_sound(technique, sample(puzzle) if isinstance(puzzle, str) else puzzle, positions=60) > 0


def test_links_state_numberlink():
    result = deducer.solve(of_genre(paths, "1 2 . ; . . . ; 1 . 2"), verify=True)
    assert (result.status, result.verified.failed) == ("multiple", 0)
    assert deducer.solve(of_genre(paths, "1 2 ; 1 2")).solution == {"links": {"r1c1 r2c1": 1, "r1c2 r2c2": 1}}
    assert deducer.solve(of_genre(paths, "1 2 ; 2 1")).status == "unsolvable"


def test_links_state_slant():
    """The middle point with no diagonal would have a ring round it."""
    assert deducer.solve(of_genre(slant, ". . . ; . 0 . ; . . .")).status == "unsolvable"
    result = deducer.solve(of_genre(slant, "0 . 0 ; . 1 . ; 0 . ."), verify=True)
    assert list(result.solution["diagonals"]) == ["r1c2 r2c1", "r1c2 r2c3", "r2c1 r3c2", "r2c2 r3c3"]
    assert result.verified.failed == 0


def test_islands_must_be_connected():
    assert deducer.solve(made("hashi", grid="2 . 2 ; . . . ; 2 . 2")).solution == {
        "bridges": {"r1c1 r1c3": 1, "r1c1 r3c1": 1, "r1c3 r3c3": 1, "r3c1 r3c3": 1}
    }
    assert deducer.solve(made("hashi", grid="1 . 1 ; . . . ; 1 . 1")).status == "unsolvable"
    assert deducer.solve(made("hashi", grid="1 . . ; . . . ; . . 1")).status == "unsolvable"


def test_a_step_settles_each_bridge():
    result = deducer.solve(sample("hashi")).to_dict()
    settled = {change["var"]: change["is"] for step in result["steps"] for change in step["changes"] if "is" in change}
    assert {
        f"bridge {ends}": number for ends, number in result["solution"]["bridges"].items()
    }.items() <= settled.items()


def test_a_solution_of_bridges_is_read_as_it_is_written():
    puzzle = sample("hashi")
    solution = deducer.solve(puzzle).solution
    again = deducer.loads(deducer.dumps(puzzle.with_keys(solution=solution)))
    assert not deducer.solve(again).mistakes
    assert deducer.hint(puzzle.with_keys(position=solution)).to_dict()["status"] == "solved"


def test_bridges_and_their_limits_are_drawn():
    model = SQUARE.model
    bridges, cell = model.layer(kit.Links), model.board.cell
    top, left, right = (bridges.between(*map(cell, ends.split())) for ends in ("r1c1 r1c3", "r1c1 r3c1", "r1c3 r3c3"))
    picture = position(model.start.knowing([top.is_(2), left.is_not(0), right.is_(0)]))
    text = board_text(picture)
    assert "3 ═══ 3" in text and "Marked: none from r1c3 to r3c3." in text
    assert svg(picture).count('class="bridge"') == 3


def test_the_key_has_a_sign_just_where_the_grid_does():
    model = made("heyawake", rooms="a a ; a a", grid="1 . ; . .").model
    shading, corner = model.layer(kit.Shading), model.board.cells[:1]
    shaded, unshaded = (position(model.start.knowing(shade.at(corner))) for shade in (shading.shaded, shading.unshaded))
    assert "#1" in board_text(shaded) and legend([shaded]) == ["# shaded"]
    assert "+" not in board_text(unshaded) and legend([unshaded]) == []


def posted(puzzle, folder):
    """The marks of its Penpa+ link, its check and its answer."""
    post = deducer.publish(puzzle, folder)
    parts = dict(part.split("=", 1) for part in post.links["penpa"].split("#")[1].split("&"))
    text, answer = (zlib.decompress(base64.b64decode(parts[key]), -15).decode() for key in "pa")
    lines = text.replace("zZ", "z").split("\n")
    return post, json.loads(lines[3]), json.loads(lines[7]), json.loads(answer)


def test_a_post_checks_single_and_double_bridges(tmp_path):
    post, _, check, answer = posted(made("hashi", grid="2 . 3 ; . . . ; . . 1", code=["r1", "c3"]), tmp_path)
    assert check == {"sol_loopline": True}
    assert sorted(line[-1] for line in answer[1]) == ["1", "1", "2", "2"]
    assert post.code == "2211"


def test_a_post_has_the_sums_of_a_kakuro(tmp_path):
    _, marks, _, answer = posted(made("kakuro", grid="# 4/ 6/ ; /3 . . ; /7 . ."), tmp_path)
    assert sorted(text for text, _ in marks["numberS"].values()) == ["3", "4", "6", "7"]
    assert [entry[-1] for entry in answer[4]] == ["1", "2", "3", "4"]
    assert (tmp_path / "puzzle.svg").read_text().count('class="light"') == 4


def test_a_post_checks_bulbs(tmp_path):
    _, _, check, answer = posted(made("akari", grid=". 2 ."), tmp_path)
    assert check == {"sol_akari": True}
    assert [entry.partition(",")[2] for entry in answer[5]] == ["3H", "3H"]


@pytest.mark.parametrize(
    ("body", "puzzle"),
    [
        ("hashi/3/3/3g2i2g1", made("hashi", grid="3 . 2 ; . . . ; 2 . 1")),
        ("kakuro/3/3/l3-m-6l4Bac", made("kakuro", grid="# 4/ 21/ # ; /10 . . 3/ ; /12 . . . ; # /6 . .")),
        ("country/3/3/e0ag32g", made("country-road", rooms="1 1 2 ; 1 3 2 ; 3 3 3", grid="3 . 2 ; . . . ; . . .")),
        (
            "skyscrapers/3/3/3j2h12hj1j",
            made(
                "skyscrapers",
                size=3,
                top="3 . .",
                bottom=". . 2",
                left=". . 1",
                right="2 . .",
                grid=". . . ; . 1 . ; . . .",
            ),
        ),
        (
            "tentaisho/3/2/j2ee",
            made("spiral-galaxies", rows=2, columns=3, dots=["r1c3", "r1c1 r1c2 r2c1 r2c2", "r2c3"]),
        ),
    ],
    ids=GENRES,
)
def test_a_link_is_read_and_written(body, puzzle):
    link = f"https://puzz.link/p?{body}"
    assert deducer.loads(link).to_dict() == puzzle.to_dict()
    assert deducer.dumps(puzzle, "puzzlink") == link
    with pytest.raises(deducer.PuzzleError):
        deducer.loads(link[:-1])


@pytest.mark.parametrize(
    ("genre", "keys", "message"),
    [
        ("hashi", {"grid": "9 . 1"}, "8 bridges at most"),
        ("hashi", {"grid": ". . ; . ."}, "no island"),
        ("kakuro", {"grid": "3/ 3/ ; /3 ."}, "r1c1: no white cell follows"),
        ("kakuro", {"grid": "# 46/ ; /3 ."}, "add up to 45"),
        ("kakuro", {"grid": "# . . . . . . . . . ."}, "only 9 digits"),
        ("kakuro", {"grid": "# 3 ; /3 ."}, "sums such as 16/7"),
        ("kakuro", {"grid": "# #"}, "no white cell"),
        ("skyscrapers", {"size": 3, "top": "4 . ."}, "from 1 to 3"),
        ("skyscrapers", {"size": 3, "top": "1 ."}, "expected 3"),
        ("country-road", {"rooms": "a b ; a b", "grid": "1 . ."}, "expected 2x2"),
        ("spiral-galaxies", {"rows": 2, "columns": 2, "dots": []}, "needs a clue"),
        ("spiral-galaxies", {"rows": 2, "columns": 2, "dots": ["r1c1 r2c2"]}, "two that touch"),
        ("spiral-galaxies", {"rows": 2, "columns": 2, "dots": ["r1c1", "r1c1 r1c2"]}, "under two dots"),
        ("spiral-galaxies", {"rows": 2, "columns": 2, "dots": ["r3c1"]}, "not on the 2x2 board"),
    ],
)
def test_a_bad_file_is_refused(genre, keys, message):
    with pytest.raises(deducer.PuzzleError, match=message):
        deducer.solve(made(genre, **keys))


def test_the_runs_of_a_nonogram_stand_one_after_another(tmp_path):
    puzzle = made("nonogram", top="1,1 2 1,1", left="1,1 1 3")
    lines = board_text(puzzle.model.start).splitlines()
    assert [line.split() for line in lines[1:3]] == [["1", "1"], ["1", "2", "1"]]
    assert lines[4].split()[:3] == ["1", "1", "1"]
    _, marks, _, answer = posted(puzzle, tmp_path)
    width = 2 + 2 + 3 + 1 + 2  # two hidden cells at each side, the margins and the board
    numbers = {divmod(int(point), width): text for point, (text, *_) in marks["number"].items() if text.isdigit()}
    above = {(2, 4): "1", (2, 6): "1", (3, 4): "1", (3, 5): "2", (3, 6): "1"}
    assert numbers == above | {(4, 2): "1", (4, 3): "1", (5, 3): "1", (6, 3): "3"}
    assert min(divmod(int(point), width) for point in answer[0]) == (4, 4)
