"""How many times as fast this deducer solves as another one, on the puzzles that take the other over a second.

    python benchmarks/side_by_side.py CORPUS.jsonl... --other OLD/.venv/bin/python [--every 3] [--cap 60]

The two solve each puzzle at the same time, each in a fresh process, so that a busy spell falls on both alike.
Times are CPU seconds from the puzzle's text to its JSON. A solve stops at the cap.
"""

import statistics
import subprocess
import sys

from corpus import Case, comparing, unique_cases

TIMED_SOLVE = """
import sys, time, deducer
deducer.loads(sys.argv[1]).model  # a genre is imported when it is first read
start = time.process_time()
deducer.solve(deducer.loads(sys.argv[1]), timeout=float(sys.argv[2])).to_dict()
print(time.process_time() - start)
"""


def seconds(pythons: list[str], case: Case, cap: float) -> list[float]:
    arguments = ["-I", "-c", TIMED_SOLVE, case.get("toml") or case["url"], str(cap)]
    solves = [subprocess.Popen([python, *arguments], stdout=subprocess.PIPE) for python in pythons]
    return [float(solve.communicate()[0]) for solve in solves]


def summary(name: str, ratios: list[float]) -> str:
    mean = f"{statistics.geometric_mean(ratios):.2f} times as fast" if ratios else "none to compare"
    return f"{name}: {len(ratios)} solves, {mean}"


def main() -> None:
    args = comparing(__doc__, cap=60)
    everything = []
    for corpus in args.corpora:
        ratios = []
        for case in unique_cases(corpus, args):
            other, own = seconds([args.other, sys.executable], case, args.cap)
            if other > 1:
                ratios.append(other / own)
                print(f"  {case['id']}: {own:.1f} s against {other:.1f} s", flush=True)
        print(summary(corpus.stem, ratios), flush=True)
        everything += ratios
    print(summary("all", everything))


if __name__ == "__main__":
    main()
