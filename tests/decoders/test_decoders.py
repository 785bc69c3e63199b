"""The links that we write, opened by the npm packages of their own formats. `npm install` here brings those."""

import json
import os
import shutil
import subprocess
import warnings
from pathlib import Path

import pytest

import deducer
from deducer.basics.board import DIRECTIONS
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.formats.links import unpacked
from deducer.formats.puzzlink import PuzzlinkGenre
from deducer.publishing.sheet import Sheet
from deducer.publishing.sudokupad import link_with_drawings
from deducer.shapes import Segment
from deducer.workbench.draft_solves import solutions_of

HERE = Path(__file__).parent
NEWER_THAN_THE_PACKAGE = {"nonogram", "nurimisaki", "smullyanic-dynasty"}
GENRES = sorted({known.genre for known in registry.every(PuzzlinkGenre)} - NEWER_THAN_THE_PACKAGE)
PAYLOADS = ["twin-rooms", "colors-war", "kakuro", "fpuzzles"]


def sheet_of(genre):
    files = sample_files()
    puzzle = deducer.load(files.get(f"{genre}-small") or files[genre])
    puzzle = puzzle.with_keys(title="Zo\u00eb \U0001f9e9", code=["r2"])
    return Sheet(puzzle, solutions_of(puzzle, Clock(), 1)[0])


def answer_for_pzpr(sheet):
    genre, board, (kind, marks) = sheet.puzzle.genre.name, sheet.board, sheet.answer
    shaded = [cell for cell, *_ in marks] if kind in ("shading", "signs") else []
    numbers = {cell: int(text) for (cell,), text in (marks if kind == "digits" else sheet.numbers).items()}
    lines = {pair: int(links) for pair, links in marks.items()} if kind == "bridges" else {}
    drawn = sheet.puzzle.model.draw(sheet.solution)
    lines |= {(it.cell, it.other): 1 for it in drawn if isinstance(it, Segment) and it.is_on}
    if genre == "cave":  # there it is a loop round the land
        land = set(board.cells) - set(shaded)
        lines = {(cell, cell.step(way)): 1 for cell in land for way in DIRECTIONS if cell + way not in land}
        shaded = []
    elif genre == "yin-yang":
        numbers, shaded = {cell: 2 if cell in shaded else 1 for cell in board.cells}, []
    margin = 1 if genre == "kakuro" else 0

    def place(cell):
        return cell.row - margin, cell.col - margin

    return {
        "shaded": list(map(place, shaded)),
        "numbers": [(place(cell), number) for cell, number in numbers.items()],
        "lines": [(list(map(place, pair)), links) for pair, links in lines.items()],
        "borders": [list(map(place, pair)) for pair in marks if kind == "borders" and not lines],
    }


def payload_of(name):
    if name == "fpuzzles":
        return deducer.dumps(sheet_of("sudoku-mixed").puzzle, "fpuzzles").partition("load=")[2]
    return link_with_drawings(sheet_of(name)).partition("/scl")[2]


@pytest.fixture(scope="module")
def decoded():
    is_installed = shutil.which("node") and (HERE / "node_modules").is_dir()
    if not is_installed and not os.environ.get("CI"):
        pytest.skip("it needs node, and `npm install` in tests/decoders")
    assert is_installed, "CI must have node, and run `npm install` in tests/decoders"
    sheets = {genre: sheet_of(genre) for genre in GENRES}
    with warnings.catch_warnings(action="ignore"):
        links = {genre: deducer.dumps(sheet.puzzle, "puzzlink") for genre, sheet in sheets.items()}
    asked = {
        "links": {genre: {"link": links[genre], "answer": answer_for_pzpr(sheets[genre])} for genre in GENRES},
        "payloads": {name: payload_of(name) for name in PAYLOADS},
    }
    done = subprocess.run(
        ["node", HERE / "decode.js"], input=json.dumps(asked).encode(), capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return asked, json.loads(done.stdout)


def test_pzpr_accepts_our_solution_and_writes_the_same_puzzle(decoded):
    asked, found = decoded
    assert list(found["links"]) == GENRES
    assert {genre: it["faults"] for genre, it in found["links"].items() if it["faults"]} == {}
    assert [genre for genre, it in found["links"].items() if it["isSolvedWhenBlank"]] == []
    for genre, theirs in found["links"].items():
        ours = deducer.loads(asked["links"][genre]["link"])
        if genre == "skyscrapers":  # its givens too are newer than the package
            ours = ours.with_keys(grid=None)
        assert deducer.loads(theirs["link"]) == ours, genre


def test_lz_string_unpacks_our_payloads(decoded):
    asked, found = decoded
    for name in PAYLOADS:
        assert found["payloads"][name] == unpacked(asked["payloads"][name])
        assert "Zo\u00eb \U0001f9e9" in found["payloads"][name]
