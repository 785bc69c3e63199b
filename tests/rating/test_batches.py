"""`deducer rate` on many puzzles."""

import csv
import json
import os
import signal
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from batch_support import LINES, SCORES, TRAPS, run_here, titled
from support import run

import deducer
from deducer.batch import rate_many as batch
from deducer.catalog.samples import sample_files


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("\n".join(LINES) + "\n")


@pytest.fixture
def rate(monkeypatch):
    """With a thread for a worker, which saves starting a process."""
    monkeypatch.setattr(batch, "workers", lambda count, _: ThreadPoolExecutor(count))
    return partial(run_here, "rate")


def cards(text):
    return [json.loads(line) for line in text.splitlines()]


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def test_the_three_forms_agree_with_the_library_in_input_order(rate):
    sources = [f"list.txt:{number}" for number in range(1, len(LINES) + 1)]
    expected = list(zip(sources, SCORES, strict=True))
    assert [(card["source"], card["score"]) for card in cards(rate("list.txt", "--json").stdout)] == expected
    assert [(row["source"], float(row["score"])) for row in rows(rate("list.txt", "--csv").stdout)] == expected
    table = [line.split() for line in rate("list.txt").stdout.splitlines()[1:]]
    assert [(row[-1], row[0]) for row in table] == [(source, f"{score:.1f}") for source, score in expected]


def test_a_table_of_several_genres_says_what_each_grade_is_among(rate):
    heading, own, borrowed = rate("sudoku-easy", "cave-small").stdout.splitlines()
    percentile = deducer.rate(deducer.load(sample_files()["sudoku-easy"])).percentile
    assert heading.index("among") == own.index(f"Sudokus ({percentile}%)") == borrowed.index("as for Nurikabes")


def test_two_jobs_read_stdin_and_give_the_same_output_as_one(rate):
    lines = ["".join(deducer.load(sample_files()["sudoku-hard"]).to_dict()["grid"].split()), *LINES]
    Path("list.txt").write_text("\n".join(lines))
    done = run("rate", "-", "--json", "--jobs", 2, stdin="\n".join(lines))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == rate("list.txt", "--json").stdout.replace("list.txt", "-")


def test_a_folder_is_read_in_order_of_name_without_its_other_files(rate):
    Path("set/b").mkdir(parents=True)
    for name in ("set/c.toml", "set/b/z.toml", "set/a.toml", "set/.hidden.toml", "set/notes.md"):
        Path(name).write_text(titled(name))
    Path("set/b/loop").symlink_to("..")
    assert rate("set", "--json", "-o", "set/b/out.json").returncode == 0
    assert [card["title"] for card in cards(Path("set/b/out.json").read_text())] == [
        "set/a.toml",
        "set/b/z.toml",
        "set/c.toml",
    ]


def test_each_bad_input_is_one_row_with_its_cause(rate):
    Path("list.txt").write_text(f"# a comment\n{LINES[0]}\n{LINES[1][:-1]}\n\noops\n{LINES[2]}\n")
    Path("bad.toml").write_text('genre = "sudokuu"\n')
    Path("binary.txt").write_bytes(bytes(range(256)))
    Path("empty").mkdir()
    done = rate(
        "list.txt", "bad.toml", "binary.txt", "missing.toml", "empty", "sudoku-4x4", "sudokuu", LINES[1][1:], "--csv"
    )
    found = {row["source"]: row["error"] for row in rows(done.stdout)}
    causes = {
        "list.txt:2": "",
        "list.txt:3": "80",
        "list.txt:5": "'oops'",
        "list.txt:6": "",
        "bad.toml": "did you mean 'sudoku'",
        "binary.txt": "not text",
        "missing.toml": "No such file",
        "empty": "no file",
        "sudoku-4x4": "",
        "sudokuu": "did you mean the sample 'sudoku'",
        LINES[1][1:]: "80",
    }
    assert list(found) == list(causes)
    for source, cause in causes.items():
        assert cause in found[source] if cause else not found[source]
    assert (done.returncode, done.stderr) == (2, "Rated 3 of 11 puzzles. The rest: error (8).\n")


@pytest.mark.parametrize(
    ("args", "status", "code"),
    [
        (["1" + "." * 80], "multiple", 1),
        (["sudoku", "--max-difficulty", 2.3], "stuck", 1),
        (["sudoku", "--timeout", 0], "timeout", 3),
    ],
)
def test_the_exit_code_tells_of_a_puzzle_with_no_score(rate, args, status, code):
    done = rate(LINES[0], *args, "--json")
    assert (cards(done.stdout)[-1]["status"], cards(done.stdout)[-1]["score"], done.returncode) == (status, None, code)


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\n=1", "\uff1d1"])
def test_a_title_like_a_formula_stays_text(rate, title):
    Path("=a.toml").write_text(titled(title))
    [row] = rows(rate("=a.toml", "--csv").stdout)
    assert row["title"].startswith("'") and row["title"].endswith(title.strip())
    assert row["source"] == "'=a.toml"
    assert cards(rate("=a.toml", "list.txt", "--json").stdout)[0]["title"] == title


def test_a_title_stays_on_its_row_and_sends_the_terminal_no_code(rate):
    Path("a.toml").write_text(titled('Gr\u00fc\u00dfe, "two"\nlines \x1b[31m'))
    for form in ([], ["--csv"]):
        text = rate("a.toml", "a.toml", *form).stdout
        assert len(text.splitlines()) == 3 and "\x1b" not in text
    assert rows(text)[0]["title"].startswith('Gr\u00fc\u00dfe, "two" lines')


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_resume_completes_a_file_cut_anywhere_and_rates_only_the_rest(rate, name, monkeypatch):
    rate("list.txt", "-o", name)
    whole, rated, real = Path(name).read_bytes(), [], batch.rate
    monkeypatch.setattr(batch, "rate", lambda puzzle, **options: rated.append(puzzle) or real(puzzle, **options))
    line = whole.index(b"\n") + 1
    for cut in (0, 5, line - 1, line, line + 3, len(whole) // 2, len(whole) - 1, len(whole)):
        Path(name).write_bytes(whole[:cut])
        rated.clear()
        assert rate("list.txt", "-o", name, "--resume").returncode == 0
        assert Path(name).read_bytes() == whole
        assert len(rated) == min(whole[cut:].count(b"\n"), len(LINES))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["list.txt", "-o", "out.csv"], "pass --resume"),
        (["list.txt", "-o", "out.csv", "--resume", "--no-search"], "line 2 is not the rating of list.txt:1"),
        ([LINES[1], "list.txt", "-o", "out.csv", "--resume"], "line 2 is not the rating of"),
        ([LINES[0], "-o", "out.csv", "--resume"], "line 3 comes after the last puzzle"),
        (["list.txt", "-o", "out.csv", "--resume", "--json"], "line 1 is not a row"),
        (["list.txt", "-o", "notes.csv", "--resume"], "does not start with the header"),
        (["list.txt", "-o", "notes.csv", "--resume", "--json"], "line 1 is not a row"),
        (["list.txt", "-o", "list.txt", "--resume", "--json"], "one of the inputs"),
        (["list.txt", "-o", "nowhere/out.csv"], "nowhere"),
        (["list.txt", "--resume"], "--resume needs the file"),
        (["list.txt", "--csv", "--json"], "not both"),
        (["list.txt", "--without", "x-wng"], "did you mean 'x-wing'"),
        (["list.txt", "--genre", "caev"], "did you mean 'cave'"),
        (["list.txt", "--scheduler", ""], "--scheduler is empty"),
    ],
)
def test_a_batch_that_is_refused_changes_no_file(rate, args, cause):
    rate(*LINES[:2], "-o", "out.csv")
    Path("notes.csv").write_text("my own notes")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = rate(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_worker_that_dies_costs_only_its_own_row():
    titles = ["fine", "die", "print", "die once", "raise", "fine"]
    for number, title in enumerate(titles):
        Path(f"{number}.toml").write_text(titled(title, "trap"))
    files = [f"{number}.toml" for number in range(len(titles))]
    done = run("rate", *files, "--json", "--jobs", 2, "--plugin", TRAPS)
    found = cards(done.stdout)
    assert [card["source"] for card in found] == files
    assert [card["status"] for card in found] == ["unique", "error", "unique", "unique", "error", "unique"]
    assert found[1]["error"] == "its worker failed twice: exit code 9"
    assert found[4]["error"] == "batch_traps.py, line 22: ZeroDivisionError: a plug-in's fault"
    assert done.returncode == 2 and "Traceback" not in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_rows_come_before_the_batch_ends_and_an_interrupt_stops_the_workers():
    Path("a.toml").write_text(titled("fine", "trap"))
    Path("b.toml").write_text(titled("wait", "trap"))
    command = [sys.executable, "-m", "deducer", "rate", "a.toml", "b.toml", "--json", "--plugin", TRAPS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline())["source"] == "a.toml"
        worker = int(process.stderr.readline())
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert "Traceback" not in process.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_rows(rate):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "deducer", "rate", "list.txt", "--csv"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, text=True, env=os.environ | {"TERM": "xterm"})
    os.set_blocking(ours, False)
    with os.fdopen(ours, "rb", buffering=0) as terminal, os.fdopen(theirs, "rb"):
        assert f"{len(LINES)}/{len(LINES)}".encode() in terminal.read()
    assert done.stdout == rate("list.txt", "--csv").stdout


def test_memory_stays_flat_however_long_the_input(rate, monkeypatch):
    card = deducer.rate(deducer.loads(LINES[0]))
    monkeypatch.setattr(batch, "_rated", lambda *_: card)
    monkeypatch.setattr("deducer.cli.batches._AHEAD_A_WORKER", 8)

    def peak(count):
        Path("list.txt").write_text(f"{LINES[0]}\n" * count)
        tracemalloc.start()
        try:
            assert rate("list.txt", "-o", f"{count}.csv").stderr == f"Rated {count} of {count} puzzles.\n"
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)  # the imports
    assert peak(1100) - peak(200) < 900 * len(LINES[0])
