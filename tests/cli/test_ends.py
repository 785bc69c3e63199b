"""However a command ends, it says so: the clock may run out at any of its checks, and the output may fail."""

import re
import subprocess
import sys
import traceback
from pathlib import Path

import pytest
from calling import call
from support import make

from deducer.basics import clock
from deducer.catalog import registry
from deducer.workbench.draft_solves import solved_in

UNIQUE = call("generate", "cave", "--size", "4", "--seed", "1").stdout
OPEN = 'genre = "cave"\ngrid = """\n. 2\n. .\n"""\n'
BROKEN = 'genre = "cave"\ngrid = """\n2 3\n3 3\n"""\n'
_MOST_TRIED = 120


class Time:
    """It stands still until one look at it, and from then on every limit is past."""

    def __init__(self, expiry=None):
        self.expiry, self.looks, self.first_looks = expiry, 0, {}

    def monotonic(self):
        if self.expiry is None:
            self.first_looks.setdefault(tuple((f.f_code, line) for f, line in traceback.walk_stack(None)), self.looks)
        self.looks += 1
        return 0 if self.expiry is None or self.looks <= self.expiry else 1e6 + self.looks


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("solve - --verify --boards --html page.html --markdown page.md", UNIQUE),
        ("solve - --verify --json", OPEN),
        ("solve - --verify", BROKEN),
        ("rate -", UNIQUE),
        ("rate - --json", UNIQUE),
        ("check -", OPEN),
        ("check -", BROKEN),
        ("audit -", UNIQUE),
        ("hint - --level 3", UNIQUE),
        ("generate cave --size 4 --seed 1", ""),
    ],
    ids=lambda value: {UNIQUE: "unique", OPEN: "open", BROKEN: "broken"}.get(value, value),
)
def test_the_clock_may_run_out_at_any_check(command, text, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(clock, "time", time := Time())
    whole, said_so = call(*command.split(), stdin=text), set()
    # Of a long run, the first look from each place in the code.
    for expiry in range(1, time.looks) if time.looks < _MOST_TRIED else list(time.first_looks.values())[1:]:
        monkeypatch.setattr(clock, "time", Time(expiry))
        done = call(*command.split(), stdin=text)
        says = bool(re.search("out of time|time ran out|time limit", done.stdout + done.stderr, re.IGNORECASE))
        said_so.add(says)
        assert done.returncode in (whole.returncode, 3), expiry
        assert says or (done.returncode, done.stdout) == (whole.returncode, whole.stdout), expiry
    assert True in said_so


def test_no_phase_of_a_solve_starts_the_clock_afresh(monkeypatch):
    def solved_at_the_limit(*args):
        result = solved_in(*args)
        monkeypatch.setattr(clock, "time", Time(0))
        return result

    monkeypatch.setattr(clock, "time", Time())
    monkeypatch.setattr("deducer.cli.commands.solve.solved_in", solved_at_the_limit)
    done = call("solve", "-", "--verify", stdin=UNIQUE)
    assert "Not rated: time ran out." in done.stdout and "Proof check: 0 steps proved" in done.stdout
    assert "Time ran out before the proof check was finished." in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("command", ["samples", "rate sudoku-4x4 --csv", "--help"])
def test_a_full_disk_is_one_line_and_exit_code_2(command):
    with Path("/dev/full").open("w") as full:
        args = [sys.executable, "-m", "deducer", *command.split()]
        done = subprocess.run(args, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "deducer: cannot write the output: No space left on device\n")


@pytest.mark.parametrize(
    "option", ["show --svg a.png", "solve --html a.PDF", "solve --markdown a.html", "rate -o a.xlsx"]
)
def test_no_file_is_written_under_the_name_of_another_kind(option, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    done = call(*option.split(), "cave-small")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "it would hold" in done.stderr


def test_a_full_board_gives_no_pair_of_clues_to_watch():
    assert registry.techniques()["shared-line"].subjects(make("cave", "/".join(["19 " * 10] * 10)).model) == []
