"""How ratings agree with what a corpus knows of its puzzles.

With `seconds`: the rank correlation of `score`, and people's times by grade.
With `video_seconds`, the length of a filmed solve: the same correlation.
With `se`: the rank correlation of `hardest` with Sudoku Explainer.
With `relaxed` and `minimal` in its ids: the median score of each.
"""

import statistics
import time
from collections import Counter
from collections.abc import Sequence

from corpus import Case, parser, puzzle_of, unique_cases

import deducer
from deducer.rating.card import GRADES


def spearman(pairs: Sequence[tuple[float, float]]) -> float:
    def ranks(values: Sequence[float]) -> list[float]:
        order = sorted(values)
        return [order.index(value) + order.count(value) / 2 for value in values]

    return statistics.correlation(*map(ranks, zip(*pairs, strict=True)))


def report(rated: list[tuple[Case, deducer.Rating]]) -> None:
    grades = Counter(rating.grade for _, rating in rated)
    print("  grades:", ", ".join(f"{grade} {grades[grade]}" for grade in GRADES))
    for label in ("seconds", "video_seconds", "se"):
        for field in ("score", "hardest"):
            if pairs := [(getattr(rating, field), case[label]) for case, rating in rated if case.get(label)]:
                print(f"  Spearman of {field} with {label}: {spearman(pairs):.3f}")
    for grade in GRADES:
        minutes = [case["seconds"] / 60 for case, rating in rated if "seconds" in case and rating.grade == grade]
        if len(minutes) > 1:
            low, median, high = statistics.quantiles(minutes)
            print(f"  {grade}: {len(minutes)} puzzles, {median:.1f} minutes (quartiles {low:.1f} and {high:.1f})")
    for kind in ("relaxed", "minimal"):
        if scores := [rating.score or 0 for case, rating in rated if kind in case["id"]]:
            print(f"  median score of {len(scores)} {kind}: {statistics.median(scores):.1f}")


def main() -> None:
    args = parser(__doc__).parse_args()
    for corpus in args.corpora:
        rated, seconds = [], []
        for case in unique_cases(corpus, args):
            start = time.process_time()
            rated.append((case, deducer.rate(puzzle_of(case))))
            seconds.append(time.process_time() - start)
        scored = [(case, rating) for case, rating in rated if rating.score is not None]
        print(f"{corpus.stem}: {len(scored)} of {len(rated)} rated, median {statistics.median(seconds):.3f} s of CPU")
        report(scored)


if __name__ == "__main__":
    main()
