"""Time deducer beside dedoku and pencilmark, each giving its full explained solve of the same 9x9 sudokus.

    pip install --pre -e ".[peers]"
    python benchmarks/peers.py CORPUS [--below 8] [--every 4] [--cap 20]

CORPUS has one sudoku a line: 81 characters, or a JSON object with `toml` and perhaps `se`, its Sudoku Explainer
rating. Times are CPU seconds from the puzzle's text to the sentence of every step, without imports. A call that passes
the cap counts as the cap. Each solver has its default settings, so dedoku may assume that the solution is unique.
"""

import argparse
import json
import multiprocessing
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib import import_module, metadata
from pathlib import Path
from typing import Any, NamedTuple

import deducer
from deducer.rules.digits.layer import Digits

WARM_UP = "." * 9 + "456789123789123456231564897564897231897231564312645978645978312978312645"
START_UP_SECONDS = 60


class Case(NamedTuple):
    line: str
    rating: float | None


class Timing(NamedTuple):
    seconds: float
    solved: bool


def with_deducer(line: str) -> bool:
    return bool(deducer.solve(deducer.loads(line), timeout=None).to_dict()["status"] == "unique")


def with_dedoku(line: str) -> bool:
    result = import_module("dedoku").solve(line)
    return bool(result.solved and all(step.description for step in result.steps))


def with_pencilmark(line: str) -> bool:
    return bool(import_module("pencilmark").rate(line, steps=True)["steps"])


SOLVERS: dict[str, Callable[[str], bool]] = {
    "deducer": with_deducer,
    "dedoku": with_dedoku,
    "pencilmark": with_pencilmark,
}


def timed(name: str, line: str) -> Timing:
    start = time.process_time()
    try:
        solved = SOLVERS[name](line)
    except Exception as error:  # each peer refuses a puzzle with its own classes
        print(f"{name} on {line}: {error!r}", file=sys.stderr)
        solved = False
    return Timing(time.process_time() - start, solved)


class Worker:
    """One solver in a process of its own, since a call into C++ can be stopped only by ending the process."""

    def __init__(self, name: str, cap: float) -> None:
        self.name, self.cap = name, cap
        self._start()

    def time(self, line: str) -> Timing:
        try:
            return self.pool.apply_async(timed, (self.name, line)).get(self.cap)
        except multiprocessing.TimeoutError:
            self.pool.terminate()
            self._start()
            return Timing(self.cap, False)

    def _start(self) -> None:
        self.pool = multiprocessing.Pool(1)
        self.pool.apply_async(timed, (self.name, WARM_UP)).get(START_UP_SECONDS)


def read_case(text: str) -> Case:
    entry: dict[str, Any] = json.loads(text) if text.startswith("{") else {"toml": text}
    model = deducer.loads(entry["toml"]).model
    if len(model.board.cells) != 81 or len(model.rules) != 27:
        raise ValueError("the peers take only classic 9x9 sudokus")
    givens = model.layer(Digits).givens
    return Case("".join(str(givens.get(cell, ".")) for cell in model.board.cells), entry.get("se"))


def band(case: Case) -> str:
    if case.rating is None:
        return "unrated"
    low = int(case.rating // 2 * 2)
    return f"{low} to {low + 2}"


def report(label: str, rows: Sequence[dict[str, Timing]]) -> str:
    medians = {name: statistics.median(row[name].seconds for row in rows) for name in rows[0]}
    cells = [f"{medians[name]:.4f} s, {sum(row[name].solved for row in rows)} solved" for name in medians]
    ratios = [f"{medians['deducer'] / max(medians[name], 1e-9):.2f}" for name in medians if name != "deducer"]
    return "| " + " | ".join([label, str(len(rows)), *cells, *ratios]) + " |"


def installed_versions() -> dict[str, str]:
    versions = {}
    for name in SOLVERS:
        try:
            versions[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            print(f"{name} is not installed, and is left out", file=sys.stderr)
    return versions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--below", type=float, default=float("inf"), help="leave out puzzles rated this or more")
    parser.add_argument("--every", type=int, default=1, help="only every Nth puzzle")
    parser.add_argument("--cap", type=float, default=20, help="seconds for one call, by the wall clock")
    args = parser.parse_args()
    if args.every < 1 or args.cap <= 0:
        parser.error("--every and --cap must be more than 0")
    try:
        cases = [read_case(line) for line in args.corpus.read_text(encoding="utf-8").splitlines() if line.strip()]
    except (OSError, ValueError, KeyError, deducer.PuzzleError) as error:
        parser.error(f"cannot read {args.corpus}: {error}")
    cases = [case for case in cases if (case.rating or 0) < args.below][:: args.every]
    if not cases:
        parser.error("no puzzle is left to time")

    versions = installed_versions()
    workers = [Worker(name, args.cap) for name in versions]
    bands = defaultdict(list)
    for case in cases:
        # The solvers take turns, so that a busy spell of the machine falls on all alike.
        bands[band(case)].append({worker.name: worker.time(case.line) for worker in workers})
    for worker in workers:
        worker.pool.terminate()

    heads = ["Rating", "Puzzles", *(f"{name} {version}" for name, version in versions.items())]
    heads += [f"deducer / {name}" for name in versions if name != "deducer"]
    print("| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|")
    for label in sorted(bands):
        print(report(label, bands[label]))
    print(report("all", [row for rows in bands.values() for row in rows]))


if __name__ == "__main__":
    main()
