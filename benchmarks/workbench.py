"""Hold `check` and `audit` to a corpus, and time them.

    python benchmarks/workbench.py CORPUS.jsonl... [--match 10x10] [--audit]

A case is a line of JSON with an `id`, a `toml` text, a `status` and `solutions`. The solutions of an ambiguous case
show every value that each public variable can take. Exits 1 on a fault.
"""

import argparse
import json
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import deducer
from deducer.basics.clock import Clock
from deducer.workbench.audit import audit
from deducer.workbench.check import Check, check
from deducer.workbench.clues import without
from deducer.workbench.draft_solves import solutions_of

Json = dict[str, Any]


def public_values(solution: Json) -> Json:
    def cells(*keys: str) -> dict[tuple[int, int], Any]:
        rows = next((solution[key] for key in keys if key in solution), [])
        return {(r, c): v for r, row in enumerate(rows, 1) for c, v in enumerate(row, 1) if v is not None}

    values: Json = {f"digit r{r}c{c}": digit for (r, c), digit in cells("digits").items()}
    for (r, c), terrain in cells("terrain").items():
        values[f"terrain r{r}c{c}"] = terrain == "land"
        values |= {"oasis": (r, c)} if terrain == "oasis" else {}
    areas = cells("regions", "crosses")
    for (r, c), area in areas.items():
        for other in {(r + 1, c), (r, c + 1)} & areas.keys():
            values[f"edge r{r}c{c} r{other[0]}c{other[1]}"] = area == areas[other] != 0
    return values | ({"false clue": solution["false_clue"]} if "false_clue" in solution else {})


def status(puzzle: deducer.Puzzle) -> str:
    return ("unsolvable", "unique", "multiple")[len(solutions_of(puzzle, Clock(), 2))]


def faults(case: Json, report: Check) -> Iterator[str]:
    puzzle = report.puzzle
    if report.status != case["status"] or not report.finished:
        yield f"{report.verdict} Expected {case['status']}."
    elif report.status == "multiple":
        first, *others = map(public_values, case["solutions"])
        differing = {name for name, value in first.items() if any(other[name] != value for other in others)}
        if set(report.open) != differing:
            yield f"open is wrong about {sorted(differing.symmetric_difference(report.open))}"
        yield from (
            f"{fix.text}: not unique" for fix in report.fixes if status(puzzle.with_clues(fix.edits)) != "unique"
        )
    elif report.status == "unsolvable" and not puzzle.model.conditions:
        others = [name for name in puzzle.clues if name not in report.clash and without(puzzle, [name])]
        if status(puzzle.without_clue(*others)) != "unsolvable":
            yield "the clash has a solution"
        for name in report.clash:
            if status(puzzle.without_clue(name, *others)) == "unsolvable":
                yield f"{name} can be dropped from the clash"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--match", default="", help="only ids that match this pattern")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth of those")
    parser.add_argument("--audit", action="store_true", help="also audit the unique puzzles")
    args = parser.parse_args()
    cases = [json.loads(line) for file in args.files for line in file.read_text(encoding="utf-8").splitlines()]
    seconds: dict[str, list[float]] = defaultdict(list)
    found = ambiguous = mended = 0
    for case in [case for case in cases if re.search(args.match, case["id"])][:: args.every]:
        puzzle, start = deducer.loads(case["toml"]), time.process_time()
        report = check(puzzle, timeout=None)
        seconds[f"check {puzzle.genre.name} {case['status']}"].append(time.process_time() - start)
        problems = list(faults(case, report))
        ambiguous, mended = ambiguous + (report.status == "multiple"), mended + bool(report.fixes)
        if args.audit and report.status == "unique":
            start = time.process_time()
            spare = audit(puzzle, timeout=None).redundant
            seconds[f"audit {puzzle.genre.name}"].append(time.process_time() - start)
            # A minimal Twin Rooms has no wall or given to spare, but may have numbers that could be ?.
            spare = [name for name in spare if name not in puzzle.without_clue(name).clues]
            problems += [f"{spare} are called redundant"] if spare and "minimal" in case["id"] else []
        for problem in problems:
            print(f"FAULT {case['id']}: {problem}", flush=True)
        found += len(problems)
    for name, times in sorted(seconds.items()):
        print(f"{name:36} puzzles {len(times):3}  median {statistics.median(times):6.2f} s  worst {max(times):6.2f} s")
    print(f"faults {found}; fixes offered for {mended} of {ambiguous} ambiguous puzzles; times are CPU seconds")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
