"""How many paragraphs a walkthrough has at normal detail, and how large its page is.

    python benchmarks/paragraphs.py CORPUS.jsonl [--size 10] [--every 1] [--timeout 120] [--pages]

A corpus has a JSON object a line, with a puzzle in `toml` or `url`. Only puzzles with one solution are counted.
A paragraph is a numbered entry of the walkthrough: one step, with its chain if it is a what-if, or one fold.
A puzzle that runs out of time counts as infinitely long.
"""

import argparse
import json
import math
from pathlib import Path
from statistics import median

import deducer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--size", type=int, help="only square boards of this side")
    parser.add_argument("--every", type=int, default=1, help="only every Nth puzzle")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for each puzzle")
    parser.add_argument("--pages", action="store_true", help="measure the HTML page too")
    args = parser.parse_args()
    cases = map(json.loads, args.corpus.read_text(encoding="utf-8").splitlines())
    puzzles = [deducer.loads(case.get("toml") or case["url"]) for case in cases if case["status"] == "unique"]
    if args.size:
        puzzles = [puzzle for puzzle in puzzles if puzzle.model.board.rows == puzzle.model.board.cols == args.size]
    if not puzzles:
        parser.error("no puzzle matches")
    names = ["steps taken", "steps kept", "paragraphs", "with chains", *["page, kB"] * args.pages]
    rows = []
    for puzzle in puzzles[:: args.every]:
        result = deducer.solve(puzzle, timeout=args.timeout)
        paragraphs = result.path.paragraphs("normal")
        inner = sum(len(list(paragraph.steps[0].inner())) for paragraph in paragraphs if not paragraph.is_fold)
        row = [len(result.trace), len(result.steps), len(paragraphs), len(paragraphs) + inner]
        row += [len(result.to_html().encode()) // 1000] if args.pages else []
        rows.append(row if result.status == "unique" else [math.inf] * len(row))
    print(f"{len(rows)} puzzles, {sum(row[0] == math.inf for row in rows)} out of time")
    for name, column in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name:12} median {median(column):5g}   least {min(column):3}   most {max(column):3}")


if __name__ == "__main__":
    main()
