"""`publish`. The links are taken apart here as their sites take them apart."""

import base64
import json
import zlib
from functools import cache

import pytest
from calling import call
from support import make, run

import deducer
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.formats.lz_string import decompress
from deducer.publishing.penpa import penpa_link
from deducer.publishing.sheet import Sheet
from deducer.publishing.sudokupad import link_with_drawings
from deducer.shapes import Label
from deducer.workbench.draft_solves import solutions_of

SUDOKU = make("sudoku", "1 . 3 4/3 4 . 2/. 1 4 3/4 3 2 .")
OASIS = make("island-oasis", ". . 2 . . ./. . . . . ./. . . . 6 ./2 . . . . 2/. . . . . ./. 2 . 4 . .")


def sheet_of(puzzle, code=("r2",)):
    puzzle = puzzle.with_keys(code=list(code))
    return Sheet(puzzle, solutions_of(puzzle, Clock(), 1)[0])


@cache
def sample(name):
    files = sample_files()
    return deducer.load(files.get(f"{name}-small") or files[name])


def opened(link):
    """The lines of a Penpa+ link, and its answer."""
    parts = dict(part.split("=", 1) for part in link.split("#")[1].split("&"))
    text, answer = (zlib.decompress(base64.b64decode(parts[key]), -15).decode() for key in "pa")
    return text.replace("zZ", "z").split("\n"), json.loads(answer)


def scl(link):
    return json.loads(decompress(link.removeprefix("https://sudokupad.app/scl").rstrip("=")))


def test_the_picture_does_not_give_away_a_false_clue():
    puzzle = sample("usoone")
    labels = [shape for shape in sheet_of(puzzle).shapes if isinstance(shape, Label) and shape.text.isdigit()]
    assert len(labels) == len(puzzle.clues) and not any(label.struck for label in labels)


def test_a_post_has_all_its_parts(tmp_path):
    post = deducer.publish(OASIS.with_keys(title="Four Twos", code=["r1", "c2"]), tmp_path / "new" / "post").to_dict()
    files = {path.name: path.read_bytes() for path in (tmp_path / "new" / "post").glob("[!.]*")}
    assert sorted(post["files"]) == sorted(str(tmp_path / "new" / "post" / name) for name in files)
    rows = deducer.solve(OASIS).solution["terrain"]
    assert post["code"] == "".join(str(int(cell != "land")) for cell in [*rows[0], *(row[1] for row in rows)])
    assert files["code.txt"].decode() == post["code"] + "\n"
    assert list(post["links"]) == ["penpa"] and post["links"]["penpa"] in files["links.txt"].decode()
    assert b"Exactly one water cell is the oasis" in files["rules.txt"]
    assert b"row 1 and column 2, as the arrows point, 1 for each cell that is water" in files["rules.txt"]
    assert files["puzzle.png"].startswith(b"\x89PNG") and b"Four Twos" in files["walkthrough.html"]
    picture = files["puzzle.svg"].decode()
    assert picture.count("\u2192") == picture.count("\u2193") == 1 and "oasis" not in picture


@pytest.mark.parametrize("genre", sorted(registry.genre_folders()))
def test_every_genre_has_a_code_and_a_penpa_link_with_its_answer(genre):
    puzzle = sample("sudoku-4x4" if genre == "sudoku" else genre)
    sheet = sheet_of(puzzle, [f"r{puzzle.model.board.rows // 2}"])
    lines, answer = opened(penpa_link(sheet))
    shaded, loop, borders, _, digits, stars = [[], [], answer[1], [], [], []] if sheet.numbers else answer
    top, _, left, right = json.loads(lines[1])
    solution, width = puzzle.model.solution(sheet.solution), left + puzzle.model.board.cols + right + 4
    rows = next(iter(solution.values()))
    assert sheet.code and sheet.code_rule.startswith("Solution code: along row")
    if list(solution) == ["lines"]:
        assert len(loop + borders) >= len(solution["lines"]) > 0
        return
    if "bridges" in solution:
        assert {line[-1] for line in loop} == set(map(str, rows.values())) and len(loop) >= len(rows)
        return
    cells = {(r + 2 + top) * width + c + 2 + left: value for r, row in enumerate(rows) for c, value in enumerate(row)}
    printed = json.loads(lines[3])
    if "digits" in solution:
        entered = dict(entry.split(",") for entry in digits) | {k: v[0] for k, v in printed["number"].items()}
        cells = {point: digit for point, digit in cells.items() if digit is not None}
        assert {point: int(entered[str(point)]) for point in cells} == cells
    elif "regions" in solution or "crosses" in solution:
        pairs = [(cells[p], cells.get(p + step)) for p in cells for step in (1, width)]
        assert len(borders) == sum(None not in pair and (pair[0] != pair[1] or not pair[0]) for pair in pairs)
    else:
        dark = {int(entry.split(",")[0]) for entry in (*shaded, *stars, *printed["surface"])}
        assert dark == {point for point, value in cells.items() if value in ("shaded", "water", "oasis", None)}


@pytest.mark.parametrize(
    ("puzzle", "code"),
    [
        (make("shikaku", "2 . 3/4 . ./. . ."), "2112"),
        (SUDOKU, "34122413"),
    ],
)
def test_the_code_of_a_row_and_a_column(puzzle, code):
    assert deducer.solve(puzzle.with_keys(code=["r2", "c2"])).code == code


def test_what_the_board_cannot_show_is_in_the_rules():
    assert sheet_of(sample("star-battle")).rules[-1] == "Stars: 1."
    assert " beats " in sheet_of(sample("colors-war")).rules[-1]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("island-oasis", "Shade all water, the oasis too."),
        ("nurikabe", "Shade every cell that is sea."),
        ("sudoku-6x6", "Write a digit from 1 to 6 in every empty cell."),
        ("star-battle", "Put 1 star in each row"),
        ("twin-rooms", "Fill the 4x4 grid"),
        ("colors-war", "B stands for Blue."),
    ],
)
def test_the_rules_say_what_to_mark_with_real_numbers(name, words):
    assert words in " ".join(sheet_of(sample(name)).paragraphs)


@pytest.mark.parametrize(("name", "number"), [("tapa", ["11", 1, "4"]), ("yajilin", ["2_3", 1, "2"])])
def test_a_clue_has_penpas_own_kind_of_number(name, number):
    assert number in json.loads(opened(penpa_link(sheet_of(sample(name))))[0][3])["number"].values()


def test_fillominos_check_takes_numbers_or_borders():
    lines, (numbers, borders) = opened(penpa_link(sheet_of(make("fillomino", "2 . 1"), ["r1"])))
    assert lines[0].split(",")[20] == "true" and list(json.loads(lines[16])) == ["sol_or_number", "sol_or_loopedge"]
    assert [number[-2:] for number in numbers] == [",2"] and len(borders) == 1
    assert not sheet_of(sample("shikaku")).numbers


def test_a_numbered_room_is_not_shaded_in_advance():
    assert json.loads(opened(penpa_link(sheet_of(sample("shimaguni"))))[0][3])["surface"] == {}


def test_a_setters_text_stays_text():
    puzzle = SUDOKU.with_keys(title="<b>Zig, zag</b>\n100%2C", rules="a=b & <i>\nnext")
    head = opened(penpa_link(sheet_of(puzzle)))[0][0].split(",")
    assert head[15] == "Title: &lt;b&gt;Zig%2C zag&lt;/b&gt; 100&#37;2C"
    assert head[18].startswith("a%2Fb %2Eamp; %2Elt;i%2Egt;%2Dnext%2DSolution code")


@pytest.mark.parametrize("name", ["sudoku-4x4", "sudoku-jigsaw", "sudoku-killer", "sudoku-thermo"])
def test_a_sudokupad_link_reads_back_as_the_same_puzzle(name):
    sheet = sheet_of(sample(name))
    data = scl(link_with_drawings(sheet))
    assert [part["text"] for part in data.pop("overlays")] == ["\u2192"]
    back = deducer.loads(json.dumps(data))
    assert back.clues == sheet.puzzle.clues
    assert deducer.check(back).breaches == []


def test_sudokupad_is_told_of_no_region_that_the_solver_must_find():
    sheet = sheet_of(sample("twin-rooms"))
    data, digits = scl(link_with_drawings(sheet)), sheet.puzzle.model.solution(sheet.solution)["digits"]
    assert data["regions"] == [] and data["metadata"]["solution"] == "".join(str(d) for row in digits for d in row)
    assert {"center": [-0.5, 1.5], "text": "3"}.items() <= data["overlays"][0].items()


def test_a_plug_in_gets_its_links(tmp_path):
    plugin = sample_files()["cave"].parents[2] / "docs/examples/kuromasu.py"
    text = run("generate", "kuromasu", "--size", 4, "--seed", 1, "--plugin", plugin).stdout
    done = run("publish", "-", "--out", tmp_path, "--json", "--plugin", plugin, stdin=text)
    assert opened(json.loads(done.stdout)["links"]["penpa"])[1][0]


@pytest.mark.parametrize(
    ("puzzle", "arguments", "code", "cause"),
    [
        (OASIS.without_clue("r3c5"), [], 1, "more than one solution"),
        (SUDOKU.with_clue("r1c2", 1), [], 1, "no solution"),
        (SUDOKU.with_keys(solution="4 3 2 1\n" * 4), [], 1, "not the file's `solution`"),
        (SUDOKU, ["--timeout", 0], 3, "time ran out"),
    ],
)
def test_what_is_not_fit_is_refused_and_nothing_is_written(tmp_path, puzzle, arguments, code, cause):
    done = call("publish", "-", "--out", tmp_path / "post", *arguments, stdin=deducer.dumps(puzzle))
    assert (done.returncode, list(tmp_path.iterdir())) == (code, [])
    assert cause in done.stderr


def test_it_does_not_write_over_the_puzzle_or_into_a_file(tmp_path):
    source = tmp_path / "rules.txt"
    source.write_text(deducer.dumps(SUDOKU))
    assert "already the puzzle's file" in call("publish", source, "--out", tmp_path).stderr
    assert "cannot make the folder" in call("publish", source, "--out", source).stderr
    assert deducer.load(source) == SUDOKU
