"""How many paragraphs a walkthrough has at normal detail.

    python benchmarks/paragraphs.py CORPUS.jsonl [--size 10] [--every 1]

A corpus has a JSON object a line, with a puzzle in `toml` or `url`. Only puzzles with one solution are counted.
A paragraph is a numbered entry of the walkthrough: one step, with its chain if it is a what-if, or one fold.
"""

import argparse
import json
from pathlib import Path
from statistics import median

import deducer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--size", type=int, help="only square boards of this side")
    parser.add_argument("--every", type=int, default=1, help="only every Nth puzzle")
    args = parser.parse_args()
    cases = map(json.loads, args.corpus.read_text(encoding="utf-8").splitlines())
    puzzles = [deducer.loads(case.get("toml") or case["url"]) for case in cases if case["status"] == "unique"]
    if args.size:
        puzzles = [puzzle for puzzle in puzzles if puzzle.model.board.rows == puzzle.model.board.cols == args.size]
    if not puzzles:
        parser.error("no puzzle matches")
    counts: dict[str, list[int]] = {"steps taken": [], "steps kept": [], "paragraphs": [], "with chains": []}
    for puzzle in puzzles[:: args.every]:
        result = deducer.solve(puzzle, timeout=None)
        paragraphs = result.path.paragraphs("normal")
        inner = sum(len(list(paragraph.steps[0].inner())) for paragraph in paragraphs if not paragraph.is_fold)
        figures = len(result.trace), len(result.steps), len(paragraphs), len(paragraphs) + inner
        for column, figure in zip(counts.values(), figures, strict=True):
            column.append(figure)
    print(f"{len(counts['paragraphs'])} puzzles")
    for name, column in counts.items():
        print(f"{name:12} median {median(column):5g}   least {min(column):3}   most {max(column):3}")


if __name__ == "__main__":
    main()
