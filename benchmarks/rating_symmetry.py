"""Rate each puzzle beside equivalent ones: mirrored, turned, and for plain Sudoku with its digits relabelled.

A board whose boxes are not square is turned half way round, and any other a quarter.
The puzzles as given are also summed up as by rating_agreement.py.
"""

import random
import re
import statistics
from collections.abc import Callable, Iterator
from typing import Any

from corpus import parser, puzzle_of, unique_cases
from rating_agreement import report

import deducer
from deducer.formats.base import rule_keys

Place = tuple[int, int]
SIDES = ("top", "bottom", "left", "right")
TOLERANCE = 0.1


def moved(puzzle: deducer.Puzzle, move: Callable[[int, int], Place]) -> deducer.Puzzle:
    """The puzzle with its grids, cell names, line names and outside clues all moved."""
    size = puzzle.model.board.rows

    def value(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: value(inner) for key, inner in item.items()}
        if isinstance(item, list):
            return list(map(value, item))
        if not isinstance(item, str):
            return item
        if "\n" in item:
            rows = enumerate(item.strip().splitlines(), 1)
            tokens = {move(r, c): token for r, row in rows for c, token in enumerate(row.split(), 1)}
            high, wide = max(tokens)
            return "".join(" ".join(tokens[r + 1, c + 1] for c in range(wide)) + "\n" for r in range(high))
        if line := re.fullmatch(r"([rc])(\d+)", item):
            one, other = (move(*(int(line[2]), n)[:: 1 if line[1] == "r" else -1]) for n in (1, 2))
            return f"r{one[0]}" if one[0] == other[0] else f"c{one[1]}"
        return re.sub(r"r(\d+)c(\d+)", lambda cell: "r{}c{}".format(*move(int(cell[1]), int(cell[2]))), item)

    data = {key: value(item) for key, item in puzzle.to_dict().items() if key in ("genre", *rule_keys(puzzle))}
    along = range(1, size + 1)
    edges = [[(0, n) for n in along], [(size + 1, n) for n in along], [(n, 0) for n in along]]
    places = dict(zip(SIDES, [*edges, [(n, size + 1) for n in along]], strict=True))
    clues = {move(*p): t for side in SIDES for p, t in zip(places[side], data.pop(side, "").split(), strict=False)}
    data |= {side: " ".join(clues[place] for place in places[side]) for side in SIDES if places[side][0] in clues}
    return deducer.Puzzle.from_dict(data)


def equivalents(puzzle: deducer.Puzzle) -> Iterator[tuple[str, deducer.Puzzle]]:
    rows, cols = puzzle.model.board.rows + 1, puzzle.model.board.cols + 1
    yield "mirrored", moved(puzzle, lambda r, c: (r, cols - c))
    oblong = any(rule.name == "box 1" for rule in puzzle.model.rules) and (rows - 1) ** 0.5 % 1
    yield "turned", moved(puzzle, (lambda r, c: (rows - r, cols - c)) if oblong else (lambda r, c: (c, rows - r)))
    if puzzle.genre.name == "sudoku" and not puzzle.addons:
        grid, digits = puzzle.to_dict()["grid"], range(1, rows)
        labels = random.Random(grid).sample(digits, len(digits))
        yield "relabelled", puzzle.with_keys(grid=re.sub(r"\d+", lambda digit: str(labels[int(digit[0]) - 1]), grid))


def is_named(rating: deducer.Rating) -> bool:
    return {"what-if", "nested-what-if", "search"}.isdisjoint(rating.techniques)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--timeout", type=float, default=300, help="seconds for one puzzle")
    args = arguments.parse_args()
    for corpus in args.corpora:
        gaps, same, rated, unrated = [], [], [], 0
        for case in unique_cases(corpus, args):
            puzzle = puzzle_of(case)
            one = deducer.rate(puzzle, timeout=args.timeout)
            if one.score is not None:
                rated.append((case, one))
            for how, twin in equivalents(puzzle):
                other = one if one.score is None else deducer.rate(twin, timeout=args.timeout)
                if one.score is None or other.score is None:
                    unrated += 1
                    print(f"{case['id']} {how}: {one.status} and {other.status}", flush=True)
                    continue
                gaps.append(abs(one.score - other.score) / min(one.score, other.score))
                if named := is_named(one) or is_named(other):
                    same.append(one.hardest == other.hardest)
                if gaps[-1] > TOLERANCE or (named and not same[-1]):
                    print(f"{case['id']} {how}: {one} / {other}", flush=True)
        print(
            f"{corpus.stem}: score within 10% in {sum(gap <= TOLERANCE for gap in gaps)} of {len(gaps)} pairs "
            f"(median gap {statistics.median(gaps or [0]):.1%}); the same hardest in {sum(same)} of {len(same)} "
            f"with no what-if; {unrated} not rated",
            flush=True,
        )
        report(rated)


if __name__ == "__main__":
    main()
