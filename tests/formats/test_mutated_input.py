"""Whatever is done to a valid input, the outcome is a puzzle that reads back equal, or a PuzzleError."""

import json
import random
from contextlib import suppress

import pytest
from test_files import LINE, ROWS, SUDOKU
from test_links import CAVE_LINK, RULES, fpuzzles, fpuzzles_link

from deducer import Puzzle, PuzzleError, dumps, load, loads
from deducer.catalog.samples import sample_files
from deducer.formats.lz_string import compress

EVERY_RULE = fpuzzles({(0, 0): {"value": 1, "given": True}}, **{key: theirs for key, (theirs, _) in RULES.items()})
SCL = {
    "cells": [[{"value": 1}, {}, {}, {}]] + [[{}] * 4] * 3,
    "regions": [[[r, c] for c in range(4)] for r in range(4)],
    "cages": [{"cells": [[1, 0], [1, 1]], "sum": 7, "unique": True}, {"value": "title: x"}],
    "metadata": {"rules": ["a"], "antiking": True},
    "global": ["antiknight"],
}
SAMPLES = {name: path.read_text(encoding="utf-8") for name, path in sample_files().items()}
TEXTS = SAMPLES | {
    "every rule": dumps(loads(EVERY_RULE)),
    "puzzlink": CAVE_LINK,
    "pzprv3": "pzprv3/cave/2/3/. - 3 /2 . . /",
    "fpuzzles": fpuzzles_link(EVERY_RULE),
    "json": EVERY_RULE,
    "sudokupad": dumps(SUDOKU, "sudokupad"),
    "scl": f"https://sudokupad.app/scl{compress(json.dumps(SCL))}",
    "line": LINE,
    "sdk": "#AA\n" + "\n".join(ROWS),
    "marks": "\n".join(" ".join(cell.replace(".", "268") for cell in row) for row in ROWS),
    "hodoku": f":0000:x:{LINE}:212 812::",
}
PIECES = [*"0123456789 .,/?#-+=\"'[]{}\n\t%:rcz\\", "²", "٣", "\ud800", "99999999999", "r0c0", "r99c1", '"""', "true"]
VALUES = [None, True, -1, 0, 1, 7, 10**12, 1.5, "", "x", "²", "R1C1", "R0C0", "r9c9", "r1c1 r1c1", [], [[]], [1], {}]


def mutated_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 2, 9, len(text)])
        text = text[:start] + rng.choice(["", rng.choice(PIECES), text[start:end] * 2]) + text[end:]
    return text


def mutated_data(data, rng, depth=0):
    if not isinstance(data, dict | list) or not data or (depth and rng.random() < 0.2):
        return mutated_text(data, rng) if isinstance(data, str) and rng.random() < 0.5 else rng.choice(VALUES)
    copy = data.copy()
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if rng.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mutated_data(data[key], rng, depth + 1)
    return copy


def puzzle_or_refusal(read, source):
    with suppress(PuzzleError):
        puzzle = read(source)
        try:
            assert loads(dumps(puzzle)) == puzzle, source
        except PuzzleError as error:
            pytest.fail(f"what we wrote is refused: {error}\n{source!r}")
        return True
    return False


@pytest.mark.parametrize("name", TEXTS)
def test_mutated_text(name):
    rng = random.Random(name)
    assert False in {puzzle_or_refusal(loads, mutated_text(TEXTS[name], rng)) for _ in range(40)}


@pytest.mark.parametrize("data", [json.loads(EVERY_RULE), SCL], ids=["fpuzzles", "scl"])
def test_mutated_json(data):
    rng = random.Random(1)
    assert {puzzle_or_refusal(loads, json.dumps(mutated_data(data, rng))) for _ in range(250)} == {True, False}


@pytest.mark.parametrize("name", [*SAMPLES, "every rule"])
def test_mutated_values(name):
    rng = random.Random(name)
    data = (load(sample_files()[name]) if name in SAMPLES else loads(EVERY_RULE)).to_dict()
    tries = range(25 if name in SAMPLES else 250)
    assert False in {puzzle_or_refusal(Puzzle.from_dict, mutated_data(data, rng)) for _ in tries}
