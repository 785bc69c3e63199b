"""Time each command and its library function, for each genre, on its smallest and its largest sample.

    python benchmarks/surface.py [GENRE...] [--only audit] [--other OLD/.venv/bin/python] [--cap 30] [--show 40]

The worst come first. Each is a fresh process, and with `--other` the two run at the same time, so that a busy spell
falls on both alike. Times are CPU seconds: of the whole process for a command, and from the puzzle's text to the
result for a function. Work stops at the cap. A genre that is added later is timed with no change here.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import deducer
from deducer.catalog import registry
from deducer.catalog.samples import sample_files

TIMED_CALL = """
import contextlib, sys, time, deducer
file, call, cap, genre, size, cell, folder = sys.argv[1:]
deducer.load(file).model  # a genre is imported when it is first read
start = time.process_time()
puzzle, timeout, size = deducer.load(file), float(cap), int(size)
with contextlib.suppress(deducer.NotGenerated):
    eval(call)
print(time.process_time() - start)
"""

JOBS = {
    "solve": ("solve {file} --timeout {cap}", "deducer.solve(puzzle, timeout=timeout).to_dict()"),
    "page": (
        "solve {file} --html {folder}/page.html --timeout {cap}",
        "deducer.solve(puzzle, timeout=timeout).to_html()",
    ),
    "verify": ("solve {file} --verify --timeout {cap}", "deducer.solve(puzzle, verify=True, timeout=timeout)"),
    "rate": ("rate {file} --timeout {cap}", "deducer.rate(puzzle, timeout=timeout)"),
    "hint": ("hint {file} --level 3 --timeout {cap}", "deducer.hint(puzzle, level=3, timeout=timeout).text"),
    "check": ("check {file} --timeout {cap}", "deducer.check(puzzle, timeout=timeout)"),
    "audit": ("audit {file} --timeout {cap}", "deducer.audit(puzzle, timeout=timeout)"),
    "suggest": ("suggest {file} --at {cell} --timeout {cap}", "deducer.suggest(puzzle, at=cell, timeout=timeout)"),
    "publish": (
        "publish {file} --out {folder}/post --timeout {cap}",
        "deducer.publish(puzzle, folder, timeout=timeout)",
    ),
    "show": ("show {file}", "puzzle._repr_svg_()"),
    "convert": ("convert {file}", "deducer.dumps(puzzle)"),
    "generate": (
        "generate {genre} --size {size} --seed 1 --timeout {cap}",
        "deducer.generate(genre, size=size, seed=1, timeout=timeout)",
    ),
}
"""For each, the command and the call."""


class Sample(NamedTuple):
    genre: str
    size: int
    cell: str
    file: Path


class Timing(NamedTuple):
    seconds: list[float]
    """Ours, and then the other's. It is NaN for what the other refuses."""
    what: str


def samples_of(genre: str) -> list[Sample]:
    """The smallest and the largest."""
    found = []
    for name, file in sample_files().items():
        puzzle = deducer.load(file) if name.startswith(genre) else None
        if puzzle and puzzle.genre.name == genre:
            board = puzzle.model.board
            empty = (str(cell) for cell in board.cells if str(cell) not in puzzle.clues)
            found.append(Sample(genre, board.rows, next(empty, str(board.cells[0])), file))
    found.sort()
    return list(dict.fromkeys(found[:1] + found[-1:]))


def command_seconds(pythons: list[str], command: str, sample: Sample, cap: float) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        running = []
        for number, python in enumerate(pythons):
            folder = Path(scratch, str(number))
            folder.mkdir()
            words = [word.format(**sample._asdict(), cap=cap, folder=folder) for word in command.split()]
            quiet = subprocess.DEVNULL
            running.append(subprocess.Popen([python, "-I", "-m", "deducer", *words], stdout=quiet, stderr=quiet))
        return list(map(cpu_of, running))


def cpu_of(process: subprocess.Popen) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    is_refused = process.returncode == 2
    return float("nan") if is_refused else usage.ru_utime + usage.ru_stime


def call_seconds(pythons: list[str], call: str, sample: Sample, cap: float) -> list[float]:
    with tempfile.TemporaryDirectory() as scratch:
        running = []
        for number, python in enumerate(pythons):
            given = [sample.file, call, cap, sample.genre, sample.size, sample.cell, Path(scratch, str(number))]
            arguments = [python, "-I", "-c", TIMED_CALL, *map(str, given)]
            running.append(subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        return [float(process.communicate()[0] or "nan") for process in running]


def timings(pythons: list[str], genres: list[str], jobs: list[str], cap: float) -> Iterator[Timing]:
    for genre in genres:
        for sample in samples_of(genre):
            print(sample.file.stem, file=sys.stderr, flush=True)
            for job in jobs:
                command, call = JOBS[job]
                yield Timing(command_seconds(pythons, command, sample, cap), f"{job} {sample.file.stem}, command")
                yield Timing(call_seconds(pythons, call, sample, cap), f"{job} {sample.file.stem}, library")


def line(timing: Timing) -> str:
    own, *other = timing.seconds
    against = f"  against {other[0]:6.2f}: {other[0] / own:5.1f} times as fast" if other else ""
    return f"{own:6.2f}{against}  {timing.what}"


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("genres", nargs="*", metavar="GENRE")
    arguments.add_argument("--only", action="append", choices=JOBS, help="time just this; it may be given again")
    arguments.add_argument("--other", metavar="PYTHON", help="a Python that has the other deducer")
    arguments.add_argument("--cap", type=float, default=30)
    arguments.add_argument("--show", type=int, default=40, help="how many of the worst to print")
    args = arguments.parse_args()
    pythons = [sys.executable, *filter(None, [args.other])]
    found = list(timings(pythons, args.genres or list(registry.genres()), args.only or list(JOBS), args.cap))
    done = [timing for timing in found if timing.seconds[0] >= 0]
    for timing in sorted(done, reverse=True)[: args.show]:
        print(line(timing))
    refused = [timing.what for timing in found if timing not in done]
    if refused:
        print(f"Refused or failed: {'; '.join(refused)}.")


if __name__ == "__main__":
    main()
