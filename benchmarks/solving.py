"""How many of a corpus's unique puzzles get a solve that a person could follow, and how fast.

    python benchmarks/solving.py CORPUS.jsonl... [--match 6x6] [--every 4] [--held-out]

named: no what-if. short and human: no search, no nesting, and no chain of over 5 and 12 steps. no search: what-ifs
of any kind. fair: human, with at most 3 what-ifs. A puzzle's what-ifs include its search steps, and its trial steps
are those inside them. Its words are those of every step and trial step, as a geometric mean. Links that are refused are
left out.
Times are CPU seconds from the puzzle's text to its JSON. A timeout counts against every share.
"""

import statistics
import time
from collections.abc import Iterable
from typing import NamedTuple

from corpus import Case, levels, parser, puzzle_of, unique_cases

import deducer
from deducer.reasoning.steps import Step

MOST_FAIR_WHAT_IFS = 3


def trial_steps(steps: Iterable[Step]) -> int:
    return sum(len(step.chain) + trial_steps(step.chain) for step in steps)


def words(steps: Iterable[Step]) -> int:
    return sum(len(step.text.split()) + words(step.chain) for step in steps)


class Solve(NamedTuple):
    levels: dict[str, bool]
    seconds: float
    what_ifs: int
    trial_steps: int
    words: int


def measured(case: Case) -> Solve | None:
    """None for a link that is refused."""
    start = time.process_time()
    try:
        puzzle = puzzle_of(case)
    except deducer.PuzzleError:
        return None
    result = deducer.solve(puzzle)
    result.to_dict()
    seconds = time.process_time() - start
    what_ifs = sum(step.kind != "technique" for step in result.steps)
    reached = levels(result)
    reached["fair"] = reached["human"] and what_ifs <= MOST_FAIR_WHAT_IFS
    return Solve(reached, seconds, what_ifs, trial_steps(result.steps), words(result.steps))


def main() -> None:
    args = parser(__doc__).parse_args()
    for corpus in args.corpora:
        solves = list(filter(None, map(measured, unique_cases(corpus, args))))
        if not solves:
            print(f"{corpus.stem}: no puzzle matches")
            continue
        reached, seconds, what_ifs, trials, lengths = zip(*solves, strict=True)
        shares = ", ".join(f"{name} {sum(level[name] for level in reached) / len(solves):.0%}" for name in reached[0])
        means = f"what-ifs {statistics.mean(what_ifs):.1f}, trial steps {statistics.mean(trials):.0f}"
        length = f"words {statistics.geometric_mean(max(1, length) for length in lengths):.0f}"
        times = f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.1f} s"
        print(f"{corpus.stem}: {len(solves)} puzzles, {shares}, {means}, {length}, {times}")


if __name__ == "__main__":
    main()
