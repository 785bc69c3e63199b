"""Sudokus as people paste and collect them. Nothing that is left over goes unmentioned."""

import csv
import io

import pytest
from calling import call
from support import make
from test_files import LINE, ROWS, SUDOKU

import deducer
from deducer import PuzzleError, loads
from deducer.fields.pasted_grid import split_cells
from deducer.formats import puzzles_among

EASY = "4.96...723..8..4..1.23.............3.2..9..8.5.............59.7..1..2..693...62.5"
HARD = "..4.8..2....4...3559.7...6...8.....6.6......375.......48..6...9...8..5...3..2...."
SOLVED = "".join(str(digit) for row in deducer.solve(loads(EASY)).solution["digits"] for digit in row)
NEARLY = SOLVED[:-1].translate(str.maketrans("12", "21")) + "."
SIXTEEN = "".join(
    "." if (row + col) % 5 == 0 else "123456789ABCDEFG"[(4 * row + row // 4 + col) % 16]
    for row in range(16)
    for col in range(16)
)


def rows(line, side=9):
    return [line[at : at + side] for at in range(0, len(line), side)]


def framed(line, bar="|", rule="------+-------+------", edge="", empty="."):
    texts = [f" {bar} ".join(map(" ".join, rows(row, 3))).replace(".", empty) for row in rows(line)]
    texts = [f"{edge} {text} {edge}" if edge else text for text in texts]
    return "\n".join([*texts[:3], rule, *texts[3:6], rule, *texts[6:]]) + "\n"


def table(line):
    return "".join("| " + " | ".join(row.replace(".", " ")) + " |\n" for row in rows(line))


LAYOUTS = {
    "line": lambda line: line + "\n",
    "rows": lambda line: "\n".join(rows(line.replace(".", "0"))) + "\n",
    "dashes": lambda line: "\n".join(rows(line.replace(".", "-"))) + "\n",
    "spaced": lambda line: "\n".join(map(" ".join, rows(line))) + "\n",
    "framed": framed,
    "framed dashes": lambda line: framed(line, rule="-" * 21, empty="-"),
    "bands": lambda line: framed(line, "", ""),
    "spaced rules": lambda line: framed(line, rule="- - - + - - - + - - -"),
    "drawn": lambda line: f"┌───────┬──┐\n{framed(line, '│', '├───────┼──┤', '║', '·')}╰───────┴──╯\n",
    "blank in boxes": lambda line: framed(line, edge="|", empty=" "),
    "blank in open boxes": lambda line: framed(line, empty=" "),
    "table": table,
    "markdown": lambda line: table(line).replace(" ", "").replace("\n", "\n" + "|:-:" * 9 + "|\n", 1),
    "ruled table": lambda line: table(line).replace("\n", "\n" + "+---" * 9 + "+\n"),
    "sheet": lambda line: "".join("\t".join(row).replace(".", "") + "\n" for row in rows(line)),
    "program": lambda line: "[" + ",\n ".join(str(list(map(int, row))) for row in rows(line.replace(".", "0"))) + "]\n",
    "invisible": lambda line: "\u2060" + "\u00ad\n".join(rows(line)).replace("4", "\u200d4") + "\n",
}


def each_in(text):
    return [loads(piece) for _, piece in puzzles_among(iter(text.splitlines(keepends=True)))]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_one_grid_alone_or_among_words(layout):
    assert (loads(layout(LINE)), loads(layout(LINE)).notes) == (SUDOKU, ())
    puzzle = loads(f"Daily no. 17 - hard\n2024-05-01\n{layout(LINE)}\nGood luck!")
    assert puzzle == SUDOKU
    assert deducer.solve(puzzle, max_difficulty=0).to_dict()["notes"] == [
        "Passed over 'Daily no. 17 - hard', '2024-05-01' and 'Good luck!'."
    ]


@pytest.mark.parametrize("between", ["", "\n", "Grid 01\n"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_several_grids_are_each_read_or_else_refused(layout, between):
    text = "".join(between + layout(line) for line in (EASY, HARD, EASY))
    assert each_in(text) == [loads(EASY), loads(HARD), loads(EASY)]
    with pytest.raises(PuzzleError, match="it lists 3 sudokus"):
        loads(text)


def test_a_file_may_mix_layouts():
    texts = [layout(LINE) for name, layout in LAYOUTS.items() if "dashes" not in name]
    assert each_in("\n".join(texts)) == [SUDOKU] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        f"{framed(EASY)}\n{framed(NEARLY)}",
        f"Puzzle,Level\n{EASY},easy\n{NEARLY},hard\n",
        f'id;level;puzzle\n1;"very easy";"{EASY}"\n2;hard;{NEARLY}\n',
        f",,puzzle\n1,a,{EASY}\n2,b,{NEARLY}\n",
        f"solution\tquiz\n{SOLVED}\t{EASY}\n\t{NEARLY}\n",
    ],
    ids=["framed", "header", "id", "unnamed columns", "solution"],
)
def test_rate_gives_a_row_for_each(text):
    done = call("rate", "-", "--csv", stdin=text)
    assert [row["hardest"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["1.5", "1.0"]
    assert done.returncode == 0
    assert ("Passed over" in done.stderr) == ("|" not in text)


def test_a_blank_margin_or_a_header_makes_no_larger_sudoku():
    sheet = "," * 9 + "\n" + "".join(f",{','.join(row)}\n" for row in rows(EASY)).replace(".", "")
    markdown = table("123456789") + "|-" * 9 + "|\n" + table(EASY)
    assert loads(sheet, genre="sudoku") == loads(markdown) == loads(EASY)


def test_a_grid_that_lacks_a_row_spoils_no_other():
    short = "\n".join(ROWS[:-1])
    (_, bad), (line, good) = puzzles_among(iter(f"{short}\n\n{framed(EASY)}".splitlines(keepends=True)))
    assert (bad, line, loads(good)) == (short, 10, loads(EASY))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"{EASY[0]}+8{EASY[2:]}:215".replace("+8", "."), None),
        (f"https://sudoku.example/play/?s={EASY.replace('.', '0')}", "Only the digits in the link to sudoku.example"),
        (f"https://sudokupad.app/{EASY.replace('.', '0')}", "Only the digits"),
        (f"17,{EASY},ED=1.5/1.2/1.2", "Passed over '17' and 'ED=1.5/1.2/1.2'."),
        (f"{framed(EASY)}\n{framed(SOLVED)}", "Only the givens"),
        (f"{EASY},{SOLVED}", "Only the givens"),
        (f"My puzzle\n{deducer.dumps(loads(EASY), 'puzzlink')}", "Passed over 'My puzzle'."),
    ],
    ids=range(7),
)
def test_what_comes_with_the_digits_is_noted(text, note):
    puzzle = loads(text)
    assert puzzle.with_keys(candidates=None) == loads(EASY)
    assert [said[: len(note)] for said in puzzle.notes] == [note] if note else not puzzle.notes


@pytest.mark.parametrize("start", ["", ":0000:x:"])
def test_a_hodoku_line_with_or_without_its_first_fields(start):
    marks = [{"cell": "r1c5", "digits": [1, 3, 4, 5, 6, 7, 8, 9]}]
    puzzle = loads(f"{start}4+8{EASY[2:]}:215")
    assert puzzle == loads(f"48{EASY[2:]}").with_keys(candidates=marks)
    assert deducer.check(puzzle).status == "unique"


def test_a_cell_with_every_candidate_removed_leaves_no_solution():
    done = call("check", f":0000:x:{EASY}:{' '.join(f'{digit}12' for digit in range(1, 10))}::")
    assert done.returncode == 1
    assert "There is no solution" in done.stdout and "r1c2" in done.stdout


def test_pencil_marks_leave_uniqueness_patterns_on():
    start = loads(HARD).model.start
    marks = ["".join(map(str, start.candidates(var))) for var in start.model.variables]
    pencilled = loads("\n".join(map(" ".join, rows(marks))))
    assert pencilled.to_dict()["candidates"]
    assert [deducer.rate(puzzle, assume_unique=True).hardest for puzzle in (pencilled, loads(HARD))] == [4.5, 4.5]


def test_letters_are_the_digits_above_nine():
    numbers = [" ".join(cell if cell == "." else str(int(cell, 17)) for cell in row) for row in rows(SIXTEEN, 16)]
    puzzle = make("sudoku", "/".join(numbers))
    boxed = "\n".join("|".join(rows(row, 4)) for row in rows(SIXTEEN, 16))
    from_zero = SIXTEEN.translate(str.maketrans("123456789ABCDEFG", "0123456789ABCDEF"))
    for text in (SIXTEEN, SIXTEEN.lower(), "\n".join(rows(SIXTEEN, 16)), boxed, "\n".join(numbers), from_zero):
        assert loads(text) == loads(text, genre="sudoku") == puzzle
    assert loads(from_zero).notes == ("The digits 0 to F were read as 1 to 16.",)


def test_a_table_of_any_genre_keeps_its_blank_cells():
    text = "| 3 |   |   | 4 |\n|   | 2 | 5 |   |\n|   |   |   |   |\n|   | 3 |   | 12 |"
    assert loads(text, genre="cave") == make("cave", "3 . . 4 / . 2 5 . / . . . . / . 3 . 12")
    assert loads(f"| 1 | 2 | 3 | 4 |\n|-|-|-|-|\n{text}", genre="cave") == loads(text, genre="cave")
    with pytest.raises(PuzzleError, match="may be the table's header"):
        loads("|  |  |  |\n|--|--|--|\n| 2 |  |  |\n|  |  | 3 |\n|  |  |  |\n|  |  |  |", genre="cave")


def test_a_row_of_dashes_is_no_frame_where_dashes_are_the_empty_cells():
    assert split_cells("R - | - G\n- - | - -\nG R | - -")[1] == ["."] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'<?xml version="1.0"?>\n<opensudoku>\n<game data="{EASY}"/>\n</opensudoku>', "it is XML"),
        (f'[{{"puzzle": "{EASY}"}}]', "it is a JSON list"),
        (f'{{"puzzle": "{EASY}"}}', "neither f-puzzles' nor SudokuPad's"),
        ("https://sudokumaker.app/?puzzle=N4IgZg9gTgtghgFwGoFMoGcCWEB2IBcIAjAHQCsJ", "cut off"),
        ("\n".join([*ROWS, ROWS[0]]), "line 10: '1.3...7.9' is left over"),
        ("\n".join(ROWS)[:-1].replace("1", "."), "it has 9 rows of 8 or 9 cells"),
        (LAYOUTS["sheet"](EASY).replace("9", "NaN", 1), "r1c3: expected a digit or '.', found 'NaN'"),
        (f"id,puzzle\n7,{EASY[:-1]}", "81 cells, and this has 80"),
    ],
    ids=range(8),
)
def test_what_is_not_read_is_refused_by_its_true_name(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text)
