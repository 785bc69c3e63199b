"""The ladder and its verdicts, and the contract of a solve."""

import json
import signal
import subprocess
import sys

import pytest
from calling import call
from support import make, proved, run

import deducer
from deducer.basics.clock import Clock
from deducer.catalog import registry
from deducer.catalog.samples import sample_files
from deducer.engine.finder import Finder
from deducer.engine.ladder import Ladder
from deducer.engine.options import Options
from deducer.engine.toolbox import Toolbox
from deducer.reasoning import deduction

AMBIGUOUS = ". . . . 3/2 . . . ./. . . . 2/. . . . ./3 . . . ."
UNIQUE = ". . . . 3/2 . . . ./. . . . 2/. . 7 . ./3 . . . ."


def sample(name):
    return deducer.load(sample_files()[name])


def test_the_json_keeps_the_contract(tmp_path):
    done = run("solve", "island-oasis-small", "--json", "--verify", cwd=tmp_path)
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert result == deducer.solve(sample("island-oasis-small"), verify=True).to_dict()
    assert [result[key] for key in ("format", "genre", "status", "code")] == [1, "island-oasis", "unique", None]
    assert result["verified"] == {"proved": len(result["steps"]), "unchecked": 0, "failed": 0}
    placed = {change["var"]: change.get("is") for step in result["steps"] for change in step["changes"]}
    clues = sample("island-oasis-small").clues
    for r, row in enumerate(result["solution"]["terrain"], 1):
        for c, terrain in enumerate(row, 1):
            assert f"r{r}c{c}" in clues or placed[f"terrain r{r}c{c}"] == terrain.replace("oasis", "water")
            assert (terrain == "oasis") == (placed["oasis"] == f"r{r}c{c}")


@pytest.mark.parametrize("genre", registry.genres())
def test_the_trace_does_not_depend_on_the_process(genre):
    done = run("solve", genre, "--json", env={"PYTHONHASHSEED": "7"})
    assert json.loads(done.stdout) == deducer.solve(sample(genre)).to_dict()


@pytest.mark.parametrize("name", [*registry.genres(), "cave-hard", "island-oasis-hard", "cave-liar"])
def test_a_sentence_built_late_says_what_it_would_have_said_at_once(name, monkeypatch):
    def trace():
        return [step.to_dict() for step in deducer.solve(sample(name), max_chain=0, search=False).trace]

    late = trace()
    monkeypatch.setattr(deduction, "partial", at_once)
    assert trace() == late


def at_once(function, *arguments, **keywords):
    value = function(*arguments, **keywords)
    value = value if isinstance(value, str) else list(value)
    return lambda: value


def test_each_step_is_the_easiest_on_offer():
    puzzle = sample("island-oasis")
    for step in deducer.solve(puzzle).trace:
        toolbox = Toolbox(puzzle.model, Options(), Clock())
        fresh = Finder(toolbox, step.before)
        assert step.difficulty == min(move.difficulty for tool in toolbox.reach for move in fresh.moves(tool))


def test_an_easy_puzzle_needs_no_sat_call(monkeypatch):
    monkeypatch.setattr("deducer.exact.sat.Sat.__init__", lambda *_: pytest.fail("the exact solver was asked"))
    assert deducer.solve(sample("cave-small")).status == "unique"


def test_a_what_if_ends_on_the_rule_that_breaks():
    result = proved(sample("cave-hard"), without=["shared-line"])
    refuted = [step for step in result.steps if step.kind == "what-if" and len(step.cases) == 1]
    assert refuted
    for step in refuted:
        assert step.chain[-1].is_broken
        assert not any(inner.is_broken for inner in step.chain[:-1])


def test_the_ladder_goes_on_while_solutions_are_slow_to_count(monkeypatch):
    monkeypatch.setattr("deducer.budgets.SLICES_A_GLANCE", 0)
    ladder = Ladder(Toolbox(sample("cave-hard").model, Options(), Clock()))
    uncounted = [step for step in ladder.climb() if step.cases and ladder.solutions is None]
    assert uncounted and ladder.status == "unique"
    assert deducer.solve(make("sudoku", "1 . . ./. . . ./. . . ./. . . .")).status == "multiple"


def test_search_is_the_last_resort_and_says_so():
    result = proved(make("cave", UNIQUE), without=list(registry.techniques()))
    assert (result.status, result.solution) == ("unique", deducer.solve(make("cave", UNIQUE)).solution)
    assert {step.kind for step in result.steps} == {"search"}
    assert all("search" in step.text.lower() for step in result.steps)


def test_a_stuck_solve_gives_the_position_reached():
    result = deducer.solve(make("cave", UNIQUE), max_difficulty=0).to_dict()
    assert result["status"] == "stuck"
    assert result["position"][0] == {"var": "terrain r1c5", "is": "land"}


def test_an_ambiguous_puzzle_goes_as_far_as_logic_and_says_what_is_open():
    result = proved(make("cave", AMBIGUOUS))
    assert (result.status, result.solution) == ("multiple", None)
    assert "search" not in {step.kind for step in result.steps}
    assert "terrain r3c3" in result.to_dict()["open"]
    assert "Left open" in result.verdict


def test_an_unsolvable_puzzle_gets_the_steps_to_the_broken_rule():
    result = deducer.solve(make("cave", "2 . 3/? . ./. 1 ."), verify=True)
    assert (result.status, result.verified.failed) == ("unsolvable", 0)
    assert result.steps and result.reason.is_broken and result.reason.kind == "technique"


def test_a_timeout_returns_the_steps_so_far(monkeypatch):
    whole, looks = deducer.solve(sample("cave")).trace, iter(range(100, -(10**6), -1))

    def check(clock):
        if next(looks) < 0:
            raise deducer.errors.OutOfTime

    monkeypatch.setattr(Clock, "check", check)
    result = deducer.solve(sample("cave"))
    assert (result.status, result.solution) == ("timeout", None)
    assert 0 < len(result.steps) < len(whole)
    assert [step.text for step in result.steps] == [step.text for step in whole[: len(result.steps)]]


@pytest.mark.parametrize(
    ("grid", "options", "code"), [(AMBIGUOUS, [], 1), ("9 .", [], 1), (UNIQUE, ["--timeout=0"], 3)]
)
def test_exit_codes(grid, options, code):
    assert call("solve", "-", "--genre", "cave", *options, stdin=grid.replace("/", "\n")).returncode == code


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_ends_a_solve_cleanly(tmp_path):
    (plugin := tmp_path / "endless.py").write_text(
        "from deducer.kit import *\n"
        "@technique(on=Sightline, difficulty=0.1)\n"
        "def endless(clue, state):\n"
        "    print('solving', flush=True)\n"
        "    while True: pass\n"
    )
    command = [sys.executable, "-m", "deducer", "solve", "cave", "--plugin", plugin]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
