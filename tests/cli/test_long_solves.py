"""What `deducer solve` shows while it works, at the time limit and on Ctrl-C."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest
from support import run

import deducer
from deducer.catalog.samples import sample_files

# It comes into play once the sample has no more of the easiest singles.
PLUGIN = """
import os, time
from deducer.errors import OutOfTime
from deducer.kit import NoRepeat, technique

@technique(on=NoRepeat, difficulty=2.4)
def stall(rule, state):
    {}
"""
pytestmark = pytest.mark.skipif(os.name == "nt", reason="it needs a terminal device and signals")


def plugin(folder, body):
    (folder / "stall.py").write_text(PLUGIN.format(body))
    return folder / "stall.py"


def read(screen, until=None):
    shown = b""
    while not (until and all(part in shown for part in until)):
        if not select.select([screen], [], [], 120 if until else 0)[0]:
            assert not until, shown
            break
        shown += os.read(screen, 65536)
    return shown


def interrupted(folder, *args):
    """The exit code, the output and what the terminal was sent, with Ctrl-C once the solve stalls and the bar shows."""
    stall = plugin(folder, "os.write(2, b'stalled')\n    for _ in range(3000): time.sleep(0.1)")
    screen, device = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "deducer", "solve", "sudoku", "--plugin", stall, *args],
        stdout=subprocess.PIPE,
        stderr=device,
        env=os.environ | {"TERM": "xterm", "LC_ALL": "C", "COLUMNS": "80"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    ) as process:
        try:
            shown = read(screen, until=[b"stalled", b"applying techniques"])
            process.send_signal(signal.SIGINT)
            out, _ = process.communicate(timeout=60)
            return process.returncode, out.decode(), shown + read(screen)
        finally:
            process.kill()
            os.close(screen)
            os.close(device)


def test_ctrl_c_clears_the_bar_and_gives_the_steps_so_far(tmp_path):
    code, out, shown = interrupted(tmp_path)
    assert code == 130
    assert "The opening. The only place for" in out
    assert "Out of time" not in out
    assert shown.isascii()
    assert b"Traceback" not in shown
    assert shown.index(b"\x1b[?25l") < shown.index(b"\x1b[?25h") < shown.index(b"Interrupted after")


def test_ctrl_c_leaves_an_old_page_as_it_was(tmp_path):
    (tmp_path / "page.html").write_text("old")
    assert interrupted(tmp_path, "--html", tmp_path / "page.html", "--json")[:2] == (130, "")
    assert (tmp_path / "page.html").read_text() == "old"


def test_the_time_limit_gives_the_steps_so_far_and_a_pipe_gets_no_bar(tmp_path):
    stall = plugin(tmp_path, "time.sleep(0.6); raise OutOfTime")
    done = run("solve", "sudoku", "--plugin", stall, "--boards", "--html", tmp_path / "page.html")
    assert done.returncode == 3
    assert "The opening. The only place for" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Out of time after")
    assert done.stdout.splitlines()[-1] in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert done.stderr == f"The time limit was 120 s; --timeout SECONDS sets another.\nWrote {tmp_path / 'page.html'}\n"


def test_steps_that_run_out_of_time_still_get_the_exact_solver_s_verdict(tmp_path):
    stall = plugin(tmp_path, "raise OutOfTime")
    done = run("solve", "sudoku", "--plugin", stall, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["status"]) == (3, "timeout")
    assert result["verdict"].endswith("the solution is unique.")
    assert result["solution"] == deducer.solve(deducer.load(sample_files()["sudoku"])).solution
