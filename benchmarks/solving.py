"""How many of a corpus's unique puzzles get a solve that a person could follow, and how fast.

    python benchmarks/solving.py CORPUS.jsonl... [--match 6x6] [--every 4]

named: no what-if. short and human: no search, no nesting, and no chain of over 5 and 12 steps. no search: what-ifs
of any kind. Times are CPU seconds from the puzzle's text to its JSON. A timeout counts against every share.
"""

import statistics
import time

from corpus import Case, parser, puzzle_of, unique_cases

import deducer

LONGEST_CHAINS = {"named": 0, "short": 5, "human": 12}


def measured(case: Case) -> tuple[dict[str, bool], float]:
    start = time.process_time()
    result = deducer.solve(puzzle_of(case)).to_dict()
    seconds = time.process_time() - start
    steps = result["steps"]
    unaided = result["status"] == "unique" and all(step["kind"] != "search" for step in steps)
    plain = unaided and not any(inner["chain"] for step in steps for inner in step["chain"])
    longest = max((len(step["chain"]) for step in steps), default=0)
    return {name: plain and longest <= most for name, most in LONGEST_CHAINS.items()} | {"no search": unaided}, seconds


def main() -> None:
    args = parser(__doc__).parse_args()
    for corpus in args.corpora:
        if not (cases := unique_cases(corpus, args)):
            print(f"{corpus.stem}: no puzzle matches")
            continue
        levels, seconds = zip(*map(measured, cases), strict=True)
        shares = ", ".join(f"{name} {sum(level[name] for level in levels) / len(cases):.0%}" for name in levels[0])
        times = f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.1f} s"
        print(f"{corpus.stem}: {len(cases)} puzzles, {shares}, {times}")


if __name__ == "__main__":
    main()
