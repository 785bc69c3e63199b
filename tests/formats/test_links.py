"""puzz.link, f-puzzles and SudokuPad: what is read, what is refused, and what is written."""

import json
import textwrap
import tracemalloc
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import make

import deducer
from deducer import PuzzleError, dumps, loads
from deducer.catalog.samples import sample_files
from deducer.formats.lz_string import compress, decompress

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

CAVE = make("cave", ". ? . 3 . / 16 . . . . / . . . . 2")
CAVE_LINK = "https://puzz.link/p?cave/5/3/g.g3g-10n2"
SUDOKU = make("sudoku", "1 2 . . / . . . . / . . . 3 / . 3 1 .")
EMPTY = "/".join([". . . . . ."] * 6)

RULES = {
    "antiknight": (True, {"anti_knight": True}),
    "antiking": (True, {"anti_king": True}),
    "disjointgroups": (True, {"disjoint_groups": True}),
    "nonconsecutive": (True, {"non_consecutive": True}),
    "diagonal+": (True, {"diagonals": ["rising"]}),
    "diagonal-": (True, {"diagonals": ["falling"]}),
    "negative": (["ratio", "xv"], {"all_black_dots": True, "all_xv": True}),
    "killercage": (
        [{"cells": ["R1C1", "R1C2"], "value": "7"}, {"cells": ["R2C2", "R2C3"]}],
        {"cages": [{"cells": "r1c1 r1c2", "sum": 7}, {"cells": "r2c2 r2c3"}]},
    ),
    "extraregion": (
        [{"cells": ["R2C2", "R2C3", "R2C4", "R3C2", "R3C3", "R3C4"]}],
        {"extra_regions": ["r2c2 r2c3 r2c4 r3c2 r3c3 r3c4"]},
    ),
    "thermometer": (
        [{"lines": [["R2C2", "R1C1"], ["R2C2", "R3C3", "R3C4"]]}],
        {"thermometers": ["r2c2 r1c1", "r2c2 r3c3 r3c4"]},
    ),
    "arrow": (
        [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2", "R4C2"]]}],
        {"arrows": [{"circle": "r1c2 r1c1", "line": "r2c2 r3c2 r4c2"}]},
    ),
    "difference": (
        [{"cells": ["R1C1", "R1C2"]}, {"cells": ["R2C1", "R2C2"], "value": "2"}],
        {"white_dots": [{"cells": "r1c1 r1c2"}, {"cells": "r2c1 r2c2", "difference": 2}]},
    ),
    "ratio": ([{"cells": ["R1C1", "R2C1"], "value": "3"}], {"black_dots": [{"cells": "r1c1 r2c1", "ratio": 3}]}),
    "xv": ([{"cells": ["R1C1", "R1C2"], "value": "v"}], {"xv": [{"cells": "r1c1 r1c2", "sum": 5}]}),
    "littlekillersum": (
        [{"cell": "R7C3", "direction": "UR", "value": "8"}],
        {"little_killers": [{"from": "r7c3", "direction": "up-right", "sum": 8}]},
    ),
    "sandwichsum": (
        [{"cell": "R0C2", "value": "0"}, {"cell": "R3C0", "value": "5"}],
        {"sandwiches": [{"line": "c2", "sum": 0}, {"line": "r3", "sum": 5}]},
    ),
    "odd": ([{"cell": "R6C6"}], {"odd": ["r6c6"]}),
    "even": ([{"cell": "R6C5"}], {"even": ["r6c5"]}),
    "minimum": ([{"cell": "R5C2"}], {"minimum": ["r5c2"]}),
    "maximum": ([{"cell": "R5C5"}], {"maximum": ["r5c5"]}),
    "quadruple": (
        [{"cells": ["R2C3", "R2C4", "R3C3", "R3C4"], "values": [3, 3, 5]}],
        {"quadruples": [{"cells": "r2c3 r2c4 r3c3 r3c4", "digits": [3, 3, 5]}]},
    ),
    "clone": (
        [{"cells": ["R1C1", "R1C2"], "cloneCells": ["R4C4", "R4C5"]}],
        {"clones": [{"cells": "r1c1 r1c2", "copy": "r4c4 r4c5"}]},
    ),
    "palindrome": ([{"lines": [["R2C3", "R3C3", "R3C4"]]}], {"palindromes": ["r2c3 r3c3 r3c4"]}),
    "betweenline": ([{"lines": [["R1C1", "R1C2", "R1C3"]]}], {"between_lines": ["r1c1 r1c2 r1c3"]}),
    "renban": ([{"lines": [["R1C1", "R1C2", "R1C3"]]}], {"renbans": ["r1c1 r1c2 r1c3"]}),
    "whispers": ([{"lines": [["R1C1", "R1C2"]], "value": "4"}], {"whispers": [{"line": "r1c1 r1c2", "difference": 4}]}),
    "regionsumline": ([{"lines": [["R1C2", "R1C3", "R1C4"]]}], {"region_sum_lines": ["r1c2 r1c3 r1c4"]}),
    "numberedroom": ([{"cell": "R0C3", "value": "5"}], {"top": ". . 5 . . ."}),
}


def fpuzzles(cells=None, **keys):
    """The JSON of a 6x6 with some cells, by their 0-based place, and some rules."""
    grid = [[(cells or {}).get((r, c), {}) for c in range(6)] for r in range(6)]
    return json.dumps({"size": 6, "grid": grid, **keys})


def fpuzzles_link(text):
    return f"https://f-puzzles.com/?load={compress(text)}"


@pytest.mark.parametrize(
    ("text", "payload"),
    [
        ("", "Q==="),
        ("aaaaaaaa", "IY0o"),
        ("é€", "JeGoIg=="),
        ("a😀b", "IaXg3AB7BGQ="),
        ('{"size":4}', "N4IgzglgXgpiBcAWAvkA"),
    ],
)
def test_lz_string_matches_the_reference(text, payload):
    assert (compress(text), decompress(payload)) == (payload, text)


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("ab😀"))
def test_lz_string_reads_back(text):
    assert decompress(compress(text)) == text


def test_a_puzzlink_has_columns_first_and_a_dot_for_an_unknown_clue():
    assert loads(CAVE_LINK) == CAVE
    assert dumps(CAVE, "puzzlink") == CAVE_LINK


@pytest.mark.parametrize(
    "text",
    [
        "http://pzv.jp/p.html?bag/5/3/g.g3g-10n2/",
        "puzz.link/p?type=player&cave_edit/5/3/g.g3g-10n2",
        f"<{CAVE_LINK}>",
        f"[my cave]({CAVE_LINK})",
        f"> {CAVE_LINK[:32]}\r\n> {CAVE_LINK[32:]}\r\n",
        quote(CAVE_LINK, safe=""),
        f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={CAVE_LINK}",
        "pzprv3\ncave\n3\n5\n. - . 3 . \n16 . . . . \n. . . . 2 \n# . . . . \n. . . . . \n. . . . . \n",
        "https://puzz.link/p?" + quote("pzprv3/cave/3/5/. - . 3 . /16 . . . . /. . . . 2 /"),
    ],
)
def test_a_puzzlink_however_it_arrives(text):
    assert loads(text) == CAVE


@pytest.mark.parametrize("key", RULES)
def test_each_fpuzzles_rule_is_read_and_written(key):
    theirs, ours = RULES[key]
    puzzle = make("sudoku", EMPTY, **ours)
    assert loads(fpuzzles(**{key: theirs})) == puzzle != make("sudoku", EMPTY)
    for target in ("toml", "fpuzzles", "sudokupad"):
        assert loads(dumps(puzzle, target)) == puzzle
    with pytest.raises(PuzzleError, match=f"cannot hold.*{next(iter(ours))}"):
        dumps(puzzle, "puzzlink")


def test_only_the_setters_marks_in_a_cell_count():
    cells = {
        (0, 0): {"value": 3, "given": True},
        (0, 1): {"value": 4, "centerPencilMarks": [1, 2], "highlight": "#FF0000"},
        (0, 2): {"givenPencilMarks": [1, 5]},
    }
    puzzle = make("sudoku", "3" + EMPTY[1:], candidates=[{"cell": "r1c3", "digits": [1, 5]}])
    assert loads(fpuzzles(cells, disabledlogic=["x"], arrow=[], antiking=False)) == puzzle


def test_json_as_other_programs_write_it():
    assert loads("// exported\n" + fpuzzles(size=6.0)) == make("sudoku", EMPTY)


def test_the_setters_solution_travels_with_the_link():
    puzzle = SUDOKU.with_keys(solution="1 2 3 4\n3 4 2 1\n2 1 4 3\n4 3 1 .")
    assert loads(dumps(puzzle, "sudokupad")) == puzzle != SUDOKU


def test_a_region_is_the_default_box_unless_given():
    puzzle = loads(fpuzzles({(1, 2): {"region": 1}, (0, 3): {"region": 0}}))
    assert puzzle.to_dict()["regions"].split("\n")[:2] == ["1 1 1 1 2 2", "1 1 2 2 2 2"]
    assert loads(dumps(puzzle, "fpuzzles")) == puzzle


@pytest.mark.parametrize(
    "untidy",
    [
        lambda link: link.replace("+", " "),
        lambda link: link.replace("+", "%2B").replace("=", "%3D"),
        lambda link: "\n".join(textwrap.wrap(link, 60, break_on_hyphens=False)),
        lambda link: f"<{link.rstrip('=')}>",
    ],
)
@pytest.mark.parametrize("target", ["fpuzzles", "sudokupad"])
def test_a_long_link_however_it_arrives(untidy, target):
    puzzle = make(
        "sudoku", EMPTY, title="Ünï 😀", author="A", rules="Two\nlines", **RULES["arrow"][1], **RULES["clone"][1]
    )
    link = dumps(puzzle, target)
    assert "+" in link
    assert loads(untidy(link)) == puzzle


def test_sudokupads_own_data_in_full_and_shortened():
    boxes = [[[r + i, c + j] for i in (0, 1) for j in (0, 1)] for r in (0, 2) for c in (0, 2)]
    cells = [[{"value": n} if n else {} for n in row] for row in ([1, 2, 0, 0], [0] * 4, [0, 0, 0, 3], [0, 3, 1, 0])]
    cage = {"cells": [[1, 0], [1, 1]], "value": "7", "sum": 7, "unique": True}
    full = json.dumps({"cells": cells, "regions": boxes, "cages": [cage, {"value": "title: It's"}]})
    short = (
        f"{{ce:[[{{v:1}},{{v:2}},,],[,,,],[,,,{{v:3}}],[,{{v:3}},{{v:1}},]],re:{json.dumps(boxes).replace(' ', '')},"
        "ca:[{ce:[[1,0],[1,1]],v:7,sum:7,unique:t},{v:'title: It\\'s'}]}"
    )
    puzzle = SUDOKU.with_keys(title="It's", cages=[{"cells": "r2c1 r2c2", "sum": 7}])
    assert loads(f"https://sudokupad.app/scl{compress(full)}?setting-nogrid=1") == puzzle
    assert loads(f"https://app.crackingthecryptic.com/sudoku/ctc{compress(short)}") == puzzle


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (fpuzzles(fogofwar=[{"cell": "R0C1", "value": "8"}]), "fogofwar"),
        (fpuzzles(line=[{"lines": [["R1C1", "R1C2"]]}]), "line"),
        (fpuzzles(cage=[{"cells": ["R1C1"], "value": "5"}]), "cage"),
        (fpuzzles(sandwichsum=[{"cell": "R0C1"}]), "sandwichsum"),
        (fpuzzles(killercage=[{"cells": ["R1C1"], "product": "5"}]), "killercage"),
        (fpuzzles({(0, 0): {"c": "#FFA0A0"}}), "c"),
        (CAVE_LINK.replace("cave/", "cave/v:/"), "v"),
        ('genre = "cave"\nmirror = true\ngrid = "2 ."', "mirror"),
    ],
)
def test_what_may_be_a_rule_is_refused_unless_ignored(text, key):
    with pytest.raises(PuzzleError, match=f"--ignore {key}"):
        loads(text)
    assert deducer.solve(loads(text, ignore=[key]), max_difficulty=0).to_dict()["ignored"] == [key]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRdb", "Penpa"),
        ("https://f-puzzles.com/?id=yabcdefg", "'yabcdefg' is a short id"),
        ("https://sudokupad.app/someone/some-title", "'someone/some-title' is a short id"),
        ("https://puzz.link/p?shakashaka/2/2/j", "'shakashaka' cannot be read"),
        ("https://puzz.link/p?cave/51/51/g", "largest allowed is 50x50"),
        ("https://example.com/puzzle", "nothing is fetched"),
        ('{"size": 6, "size": 4}', "twice"),
        ('{"a":' * 50_000, "nested deeper"),
        (fpuzzles(text=json.loads("[" * 30 + "]" * 30)), "nested deeper"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_known_is_named(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text)


@pytest.mark.parametrize("link", [CAVE_LINK, dumps(SUDOKU, "fpuzzles"), dumps(SUDOKU, "sudokupad")])
def test_a_cut_off_link_is_never_an_emptier_puzzle(link):
    whole = loads(link)
    for end in range(len(link) - 1, max(link.index("?" if "?" in link else "fpuzzles") + 8, 0), -1):
        try:
            assert loads(link[:end]) == whole  # only padding was lost
        except PuzzleError as error:
            assert "cut off" in str(error)


def test_a_payload_that_expands_without_end_is_refused_in_little_memory():
    # One letter, then codes that each mean "the last piece and one more letter".
    stream = "00" + f"{ord('a'):08b}"[::-1] + "".join(f"{code:b}"[::-1] for code in range(4, 30_000))
    alphabet = deducer.formats.lz_string.ALPHABET
    payload = "".join(alphabet[int(stream[at : at + 6], 2)] for at in range(0, len(stream) - 6, 6))
    tracemalloc.start()
    try:
        with pytest.raises(PuzzleError, match="over 4 MB"):
            loads(f"https://f-puzzles.com/?load={payload}")
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", sample_files())
def test_every_sample_reads_back_or_is_refused(name):
    puzzle = deducer.load(sample_files()[name])
    assert loads(dumps(puzzle)) == puzzle
    bare = puzzle.with_keys(title=None, author=None, source=None, code=None)
    for target in ("puzzlink", "fpuzzles", "sudokupad"):
        try:
            link = dumps(bare, target)
        except PuzzleError as error:
            assert "cannot hold" in str(error)
        else:
            assert loads(link) == bare
