"""How many of a corpus's unique puzzles get a solve that a person could follow, and how fast.

    python benchmarks/solving.py CORPUS.jsonl... [--match 6x6] [--every 4]

named: no what-if. short and human: no search, no nesting, and no chain of over 5 and 12 steps. no search: what-ifs
of any kind. Times are CPU seconds from the puzzle's text to its JSON. A timeout counts against every share.
"""

import statistics
import time

from corpus import Case, levels, parser, puzzle_of, unique_cases

import deducer


def measured(case: Case) -> tuple[dict[str, bool], float]:
    start = time.process_time()
    result = deducer.solve(puzzle_of(case))
    result.to_dict()
    return levels(result), time.process_time() - start


def main() -> None:
    args = parser(__doc__).parse_args()
    for corpus in args.corpora:
        if not (cases := unique_cases(corpus, args)):
            print(f"{corpus.stem}: no puzzle matches")
            continue
        reached, seconds = zip(*map(measured, cases), strict=True)
        shares = ", ".join(f"{name} {sum(level[name] for level in reached) / len(cases):.0%}" for name in reached[0])
        times = f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.1f} s"
        print(f"{corpus.stem}: {len(cases)} puzzles, {shares}, {times}")


if __name__ == "__main__":
    main()
