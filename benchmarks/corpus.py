"""What the benchmarks share. A corpus has one JSON object a line: an `id`, a `status`, and a `toml` or `url`."""

import argparse
import json
import re
from pathlib import Path
from random import Random
from typing import Any

import deducer
from deducer.basics.clock import Clock
from deducer.workbench.clues import bare

Case = dict[str, Any]
LONGEST_CHAINS = {"named": 0, "short": 5, "human": 12}


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS.jsonl")
    arguments.add_argument("--match", default="", help="only ids that match this pattern")
    arguments.add_argument("--every", type=int, default=1, help="only every Nth case")
    arguments.add_argument("--held-out", action="store_true", help="only the half that techniques are not tuned on")
    return arguments


def comparing(description: str | None, cap: float) -> argparse.Namespace:
    """The arguments of a benchmark that runs another deducer beside this one."""
    arguments = parser(description)
    arguments.add_argument("--other", required=True, metavar="PYTHON", help="a Python that has the other deducer")
    arguments.add_argument("--cap", type=float, default=cap)
    return arguments.parse_args()


def unique_cases(corpus: Path, args: argparse.Namespace) -> list[Case]:
    cases = map(json.loads, corpus.read_text(encoding="utf-8").splitlines())
    unique = [case for case in cases if case["status"] == "unique"]
    if args.held_out:
        unique = unique[1::2]
    return [case for case in unique if re.search(args.match, case["id"])][:: args.every]


def puzzle_of(case: Case) -> deducer.Puzzle:
    return deducer.loads(case.get("toml") or case["url"])


def draft_of(case: Case) -> deducer.Puzzle:
    """The puzzle without a third of its clues."""
    puzzle = puzzle_of(case)
    return bare(puzzle, Random(case["id"]).sample(list(puzzle.clues), (len(puzzle.clues) + 2) // 3), Clock())


def levels(result: deducer.Result) -> dict[str, bool]:
    """Whether a solve is named, short, human and free of search."""
    steps = result.steps
    unaided = result.status == "unique" and all(step.kind != "search" for step in steps)
    plain = unaided and not any(inner.chain for step in steps for inner in step.chain)
    longest = max((len(step.chain) for step in steps), default=0)
    return {name: plain and longest <= most for name, most in LONGEST_CHAINS.items()} | {"no search": unaided}
