"""What the benchmarks share. A corpus has one JSON object a line: an `id`, a `status`, and a `toml` or `url`."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

import deducer

Case = dict[str, Any]


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS.jsonl")
    arguments.add_argument("--match", default="", help="only ids that match this pattern")
    arguments.add_argument("--every", type=int, default=1, help="only every Nth case")
    return arguments


def unique_cases(corpus: Path, args: argparse.Namespace) -> list[Case]:
    cases = map(json.loads, corpus.read_text(encoding="utf-8").splitlines())
    return [case for case in cases if case["status"] == "unique" and re.search(args.match, case["id"])][:: args.every]


def puzzle_of(case: Case) -> deducer.Puzzle:
    return deducer.loads(case.get("toml") or case["url"])
