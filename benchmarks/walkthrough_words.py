"""The words of what `deducer solve` prints by default, without the grids of its boards, beside another deducer's.

    python benchmarks/walkthrough_words.py CORPUS.jsonl... --other OLD/.venv/bin/python [--every 5] [--cap 20]

Captions and keys count. A puzzle that either does not finish within the cap is left out.
"""

import re
import statistics
import subprocess
import sys

from corpus import Case, comparing, unique_cases

_WORD = re.compile("[a-z]{3}")


def words(output: str) -> int:
    """A line of a grid has signs and numbers, and no word."""
    return sum(len(line.split()) for line in output.splitlines() if _WORD.search(line))


def counted(pythons: list[str], case: Case, cap: float) -> list[int] | None:
    solves = []
    for python in pythons:
        command = [python, "-I", "-X", "utf8", "-m", "deducer", "solve", "-", "--timeout", str(cap)]
        solve = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        solve.stdin.write((case.get("toml") or case["url"]).encode())
        solve.stdin.close()
        solves.append(solve)
    outputs = [solve.stdout.read().decode() for solve in solves]
    codes = [solve.wait() for solve in solves]
    return None if any(codes) else list(map(words, outputs))


def summary(name: str, counts: list[list[int]]) -> str:
    own, other = (statistics.median(column) for column in zip(*counts, strict=True))
    share = statistics.median(own / other for own, other in counts)
    return f"{name}: {len(counts)} puzzles, median {own:g} words against {other:g}, and a median share of {share:.2f}"


def main() -> None:
    args = comparing(__doc__, cap=20)
    everything = []
    for corpus in args.corpora:
        found = (counted([sys.executable, args.other], case, args.cap) for case in unique_cases(corpus, args))
        counts = list(filter(None, found))
        if counts:
            print(summary(corpus.stem, counts), flush=True)
        everything += counts
    print(summary("all", everything))


if __name__ == "__main__":
    main()
