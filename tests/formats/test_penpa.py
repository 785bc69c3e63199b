"""Penpa+ links: ours, those that Penpa+ made, and drawings that we must refuse."""

import base64
import json
import tomllib
import zlib
from pathlib import Path
from random import Random

import pytest
from support import make

import deducer
from deducer import PuzzleError, kit, loads
from deducer.basics.clock import Clock
from deducer.catalog import plugins
from deducer.catalog.samples import sample_files
from deducer.model.state import State
from deducer.publishing.penpa import penpa_link
from deducer.publishing.sheet import Sheet
from deducer.workbench.draft_solves import solutions_of

SITE = "https://swaroopg92.github.io/penpa-edit/"
MADE = tomllib.loads((Path(__file__).parent / "inputs" / "penpa-links.toml").read_text(encoding="utf-8"))
VARIANTS = {"sudoku-killer": "cage", "sudoku-thermo": "thermometers", "sudoku-mixed": "arrows"}
SIDE = 4
AREA = (SIDE + 4) ** 2


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def at(row, col, plane=0):
    return plane * AREA + (row + 1) * (SIDE + 4) + col + 1


def right_of(row, col):
    return f"{at(row - 1, col, 1)},{at(row, col, 1)}"


def drawing(tag, *, tags=(), rules="", margin=0, kind="square", **marks):
    """A link to a 4x4 grid, of which a `margin` at the top and the left is not in use."""
    points = [at(row, col) for row in range(1 + margin, SIDE + 1) for col in range(1 + margin, SIDE + 1)]
    lines = {
        0: f"{kind},{SIDE},{SIDE},38,0,1,1,190,190,0,0,0,0,0,0,Title: ,Author: ,,{rules}",
        1: "[0,0,0,0]",
        3: json.dumps(marks),
        5: json.dumps([point - earlier for earlier, point in zip([0, *points], points, strict=False)]),
        17: json.dumps([*filter(None, [tag]), *tags]),
    }
    text = "\n".join(lines.get(number, "") for number in range(18))
    return f"{SITE}#m=solve&p={packed(text.replace('z', 'zZ'))}"


def numbers(*clues):
    return {at(row, col): [text, style, kind] for row, col, text, style, kind in clues}


def published(puzzle):
    return penpa_link(Sheet(puzzle, solutions_of(puzzle, Clock(), 1)[0]))


def looks(puzzle):
    """All of a puzzle but the labels of its rooms and colours, which a drawing does not keep."""
    data = puzzle.to_dict()
    drawn = set(puzzle.model.draw(State.blank(puzzle.model)))
    return drawn, {key: data[key] for key in data.keys() - {"rooms", "colors", "battles", "source"}}


@pytest.mark.parametrize("name", sorted(sample_files().keys() - {"twin-rooms-large"}))  # it takes a second
def test_what_is_published_opens_as_the_same_puzzle(name):
    puzzle = deducer.load(sample_files()[name]).with_keys(code=["r3", "c3"])
    if name in VARIANTS:
        with pytest.raises(PuzzleError, match=VARIANTS[name]):
            loads(published(puzzle))
        return
    back = loads(published(puzzle))
    assert looks(back) == looks(puzzle)
    assert back.notes == ()


@pytest.mark.parametrize(
    "puzzle",
    [
        make("cave", "3 ?/? .", some_water=True, title="A, b & <c>", author="Zo\u00eb", rules="One = 1.\nTwo, 100%."),
        make("nonogram", top="2 .", left="2 1"),
        make("fillomino", "2 . .", borders=["r1c2 r1c3"]),
        make("twin-rooms", size=4, top=". 3 . .", bottom="1 ? . 3", left=". . 4 4", walls=["r1c1 r2c1"]),
        make("sudoku", "1 . . ./. . . ./. . . ./. . . .", disjoint_groups=True),
    ],
    ids=str,
)
def test_keys_that_no_sample_has_come_back(puzzle):
    puzzle = puzzle.with_keys(code=["c2"])
    assert loads(published(puzzle).partition("&a=")[0]) == puzzle


@pytest.mark.parametrize("puzzle", [make("nurikabe", "2 ./. ."), make("fillomino", "3 ./. .")], ids=str)
def test_a_reading_with_several_solutions_is_not_that_of_a_link_that_checks_for_one(puzzle):
    link = published(puzzle.with_keys(code=["r1"]))
    with pytest.raises(PuzzleError, match="several solutions, though the link checks for one"):
        loads(link)
    assert loads(link, ignore="answer").clues == puzzle.clues


def test_a_new_genre_needs_no_code(own_registry):
    @kit.genre(kit.ROOMS, kit.PEARLS)
    def one_a_room(puzzle):
        """Shade one cell in each room, and no pearl."""
        model = kit.Model(puzzle[kit.ROOMS].board)
        shading = kit.Shading(model)
        model.give(*shading.unshaded.at(puzzle[kit.PEARLS].cells()))
        for name, cells in puzzle[kit.ROOMS].rooms().items():
            model.add(kit.Count(name, shading.shaded.at(cells), 1))
        return model

    plugins._added.append(one_a_room)
    puzzle = make("one-a-room", "W ./. B", rooms="1 1\n2 2", code=["r1"])
    assert loads(published(puzzle)) == puzzle


@pytest.mark.parametrize("name", sorted(MADE.keys() & sample_files().keys()))
def test_a_sample_as_penpa_draws_it(name):
    assert looks(loads(MADE[name])) == looks(deducer.load(sample_files()[name]).with_keys(title=None))


@pytest.mark.parametrize(
    ("name", "puzzle"),
    [
        ("nurikabe with the solver's marks", make("nurikabe", "2 . ./. . ./. . 1")),
        ("removed cells", make("urban-center", "# . . ./. 5 . ./. . . #")),
        ("yajilin arrows", make("yajilin", "1> . ./. . ./. . 0^")),
        ("heyawake corner numbers", make("heyawake", ". 2 ./. . ./. . .", rooms="1 2 2\n" * 3)),
        ("skyscrapers resized", make("skyscrapers", "1 . ./. . ./. . 2", size=3, top=". 3 .", left=". 1 .")),
        ("sudoku grid", make("sudoku", "1 . . ./. . 4 ./. . . ./. . . .")),
        ("answer check", make("nurikabe", "2 . .")),
    ],
)
def test_a_link_from_the_editor(name, puzzle):
    assert loads(MADE[name], genre=puzzle.genre.name) == puzzle


@pytest.mark.parametrize(
    "marks",
    [
        {"number": numbers((1, 1, 2, 1, "1"), (2, 3, "\uff13 ", 1, "10"), (4, 4, "?", 5, "1"), (3, 3, "", 1, "1"))},
        {"number": numbers((1, 1, "2", 9, "6"), (2, 3, "3", 9, "6"), (4, 4, "?", 9, "6"))},
        {"number": numbers((1, 1, "2", 7, "1"), (2, 3, "3", 7, "1"), (4, 4, "", 7, "1"))},
        {
            "number": numbers((1, 1, "2", 1, "1"), (2, 3, "3", 1, "1")),
            "symbol": {at(*place): [8, "circle_L", 1] for place in ((1, 1), (2, 3), (4, 4))},
            "lineE": {right_of(1, 4): 2},
        },
    ],
)
def test_styles_that_mean_the_same(marks):
    assert loads(drawing("shikaku", **marks)) == make("shikaku", "2 . . ./. . 3 ./. . . ./. . . ?")


ONE = numbers((1, 1, "1", 1, "1"))


@pytest.mark.parametrize(
    ("genre", "marks", "key"),
    [
        ("nurikabe", {"number": ONE | numbers((2, 2, "2", 6, "1"))}, "circle"),
        ("nurikabe", {"number": ONE | numbers((2, 2, "2", 10, "1"))}, "red-number"),
        ("nurikabe", {"number": ONE | numbers((2, 2, "2", 4, "1"))}, "hidden-number"),
        ("nurikabe", {"number": ONE | numbers((2, 2, "2", 1, "6"))}, "small-number"),
        ("nurikabe", {"number": ONE | numbers((2, 2, "0", 1, "1"))}, "number"),
        ("nurikabe", {"number": ONE | numbers((2, 2, "12", 1, "4"))}, "text"),
        ("nurikabe", {"number": ONE | numbers((0, 2, "2", 1, "1"))}, "outside-clue"),
        ("nurikabe", {"number": ONE, "surface": {at(3, 3): 1}}, "shading"),
        ("nurikabe", {"number": ONE, "lineE": {right_of(1, 1): 2}}, "border"),
        ("nurikabe", {"number": ONE, "deletelineE": {right_of(1, 1): 1}}, "erased-edge"),
        ("nurikabe", {"number": ONE, "symbol": {at(3, 3): [1, "tents", 2]}}, "tents-symbol"),
        ("nurikabe", {"number": ONE, "newer": {at(3, 3): 1}}, "newer"),
        ("nurikabe", {"number": ONE, "tags": ["tapa"]}, "tapa"),
        ("masyu", {"symbol": {at(2, 2): [5, "circle_L", 2]}}, "circle"),
        ("masyu", {"line": {f"{at(1, 1)},{at(1, 2)}": 2}}, "line"),
        ("slitherlink", {"lineE": {right_of(1, 4): 2}}, "line-on-the-frame"),
        ("slitherlink", {"lineE": {at(1, 1, 3): 98}}, "cross"),
        ("lits", {"lineE": {right_of(1, 1): 2}}, "border"),
        ("fillomino", {"lineE": {right_of(1, 1): 2, right_of(2, 1): 8}}, "coloured-border"),
        ("akari", {"number": ONE}, "number"),
        ("classic", {"number": ONE}, "boxes"),
        ("skyscrapers", {"numberS": {4 * at(1, 1, 1): ["3", 1]}}, "corner-number"),
    ],
)
def test_a_mark_that_the_genre_has_no_use_for_is_refused_by_name(genre, marks, key):
    link = drawing(genre, **marks)
    with pytest.raises(PuzzleError, match=f"pass --ignore {key}$"):
        loads(link)
    assert loads(link, ignore=key).ignored == (key,)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (MADE["rotated"], "rotated or reflected"),
        (MADE["thermometer"], "thermometer at r3c1"),
        (MADE["another answer"], "differs from the link's answer at r1c2"),
        (MADE["removed cells"], "no genre tag. Pass --genre"),
        (drawing("castlewall"), "'castlewall' is no genre of ours"),
        (drawing("cave", kind="hex"), "only square cells"),
        (drawing("starbattle", rules="No two stars touch."), "--read stars=NUMBER"),
        (drawing("starbattle", rules="One star in each row and two stars per room."), "as 1 and 2"),
        (drawing("nonogram"), "no clue above column 1"),
        (MADE["sudoku grid"][:-20], "cut off or damaged"),
        (f"{SITE}#m=edit&p={packed('square,4')}", "cut off or damaged"),
        (f"{SITE}#m=edit&p={packed('10,10,38')}", "oldest layout"),
        (f"{SITE}#m=edit&p={packed('z' * 20_000_000)}", "over 2 MB"),
        (drawing("cave", surface=dict.fromkeys(range(30_000), 0)), "far more marks"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_cannot_be_read_is_refused_in_a_line(link, cause):
    with pytest.raises(PuzzleError, match=cause) as refusal:
        loads(link)
    assert "\n" not in str(refusal.value)


def test_another_genre_than_the_tags_is_refused():
    with pytest.raises(PuzzleError, match="the tag 'nurikabe'"):
        loads(drawing("nurikabe", number=ONE), genre="cave")
    with pytest.raises(PuzzleError, match="removed cell at r1c1"):
        loads(MADE["removed cells"], genre="cave")


def test_what_the_drawing_leaves_open_is_in_its_text_or_told():
    assert loads(drawing("starbattle", rules="Put two stars in each row. No two stars touch.")).to_dict()["stars"] == 2
    assert loads(drawing("starbattle"), read="stars=3").to_dict()["stars"] == 3
    link = drawing("nonogram", margin=2, number=numbers((2, 3, "2", 1, "1"), (3, 2, "1", 1, "1"), (4, 2, "1", 1, "1")))
    assert loads(link, read="top=0") == make("nonogram", top="2 0", left="1 1")
    assert loads(link, read="top=?") == make("nonogram", top="2 ?", left="1 1")


def test_the_setters_text_is_noted():
    puzzle = loads(drawing("nurikabe", number=ONE, rules="Usual rules%2C but <b>every</b> number is off by one."))
    assert 'may hold another rule: "Usual rules, but every number is off by one."' in puzzle.notes[0]


def test_colours_need_no_letters():
    boxes = {right_of(row, 2): 2 for row in range(1, 5)} | {f"{at(2, 0, 1)},{at(2, 4, 1)}": 21}
    marks = {"surface": {at(1, 1): 6, at(1, 2): 5}, "lineE": boxes, "number": numbers((1, 5, "R>B:2", 1, "6"))}
    puzzle = loads(drawing("", **marks), genre="colors-war")
    assert puzzle.clues == {"battle r1": {"line": "r1", "winner": "red", "loser": "blue", "margin": 2}}


@pytest.mark.parametrize("name", ["kakuro", "nonogram", "star-battle-small", "yajilin arrows", "spiral-galaxies"])
def test_a_link_with_odd_parts_opens_or_is_refused(name):
    head, _, payload = MADE[name].partition("&p=")
    parts = zlib.decompress(base64.b64decode(payload), -15).decode().split(",")
    odd, chance, refusals = ["null", "[]", "{}", '""', "-1", "1e999", '"x":[[]]', "[[1]]", "true", "7"], Random(1), 0
    for _ in range(40):
        changed = list(parts)
        changed[chance.randrange(len(parts))] = chance.choice([*odd, *chance.sample(parts, 10)])
        try:
            loads(f"{head}&p={packed(','.join(changed))}")
        except PuzzleError:
            refusals += 1
    assert refusals
