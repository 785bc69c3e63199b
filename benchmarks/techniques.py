"""What each technique earns: the puzzles that use it, and how many of those are solved worse without it.

    python benchmarks/techniques.py CORPUS.jsonl... [--match 6x6] [--every 4] [--most 10] [--only NAME]

A solve is worse when it is no longer by named techniques alone, or no longer human. Only the `--most` quickest
puzzles that use a technique are solved again.
"""

import time
from collections import defaultdict

from corpus import levels, parser, puzzle_of, unique_cases

import deducer
from deducer.catalog import registry


def standing(result: deducer.Result) -> int:
    reached = levels(result)
    return reached["named"] + reached["human"]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--most", type=int, default=10)
    arguments.add_argument("--only", action="append", metavar="NAME")
    arguments.add_argument("--timeout", type=float, default=10)
    args = arguments.parse_args()
    users = defaultdict(list)
    for case in (case for corpus in args.corpora for case in unique_cases(corpus, args)):
        puzzle, start = puzzle_of(case), time.process_time()
        result = deducer.solve(puzzle, timeout=args.timeout)
        for name in {inner.technique for step in result.steps for inner in (step, *step.inner())}:
            users[name].append((time.process_time() - start, standing(result), puzzle))
    print(f"{'technique':28} puzzles  tried  worse")
    for name in args.only or sorted(registry.techniques(), key=lambda name: len(users[name])):
        tried = sorted((use for use in users[name] if use[1]), key=lambda use: use[0])[: args.most]
        worse = sum(standing(deducer.solve(p, without=name, timeout=args.timeout)) < was for _, was, p in tried)
        print(f"{name:28} {len(users[name]):7} {len(tried):6} {worse:6}", flush=True)


if __name__ == "__main__":
    main()
