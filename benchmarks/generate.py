"""Time the generators, at the usual size of each genre, and check what they make.

python benchmarks/generate.py [GENRE...] [--seeds 5] [--grade hard] [--show]
"""

import argparse
import statistics
import time
from collections import Counter

import deducer
from deducer.catalog import registry
from deducer.workbench.generating.generate import NotGenerated, generate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("genres", nargs="*")
    parser.add_argument("--seeds", type=int, default=5, help="how many puzzles of each genre")
    parser.add_argument("--size", type=int)
    parser.add_argument("--timeout", type=float, default=300)
    for option in ("--grade", "--requires", "--symmetry"):
        parser.add_argument(option)
    parser.add_argument("--show", action="store_true", help="print each puzzle")
    args = parser.parse_args()
    options = {name: vars(args)[name] for name in ("size", "timeout", "grade", "requires", "symmetry")}
    for genre in args.genres or registry.genre_folders():
        times, clues, grades = [], [], Counter[str]()
        for seed in range(1, args.seeds + 1):
            start = time.process_time()
            try:
                puzzle = generate(genre, seed=seed, **options)
            except NotGenerated:
                puzzle = None
            times.append(time.process_time() - start)
            grades[str(deducer.rate(puzzle).grade) if puzzle else "out of time"] += 1
            clues += [len(puzzle.clues)] if puzzle else []
            if puzzle and args.show:
                print(deducer.dumps(puzzle))
        print(
            f"{genre:14} median {statistics.median(times):5.1f} s  worst {max(times):5.1f} s of CPU  "
            f"clues {statistics.median(clues or [0]):g}  {dict(grades)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
