"""What the tests of batches share."""

import io
import json
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import pytest

import deducer
from deducer.cli import main

TRAPS = Path(__file__).with_name("batch_traps.py")
_SOLVED = "".join(str((3 * row + row // 3 + col) % 9 + 1) for row in range(9) for col in range(9))
LINES = ["." * blanks + _SOLVED[blanks:] for blanks in (12, 3, 9, 6, 10)]
"""Sudokus that take no time, each with a score of its own."""
SCORES = [deducer.rate(deducer.loads(line)).score for line in LINES]
assert len(set(SCORES)) == len(LINES)


def run_here(*args):
    """The command, with no process of its own to start."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    argv = ["deducer", *map(str, args)]
    with mock.patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as end:
        main()
    return subprocess.CompletedProcess(argv, end.value.code, *(text.buffer.getvalue().decode() for text in (out, err)))


def titled(title, genre="sudoku"):
    return f'genre = "{genre}"\ntitle = {json.dumps(title)}\ngrid = """\n. 2 3 4\n3 . 1 2\n2 1 . 3\n4 3 2 .\n"""\n'
