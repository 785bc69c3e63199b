"""Time `is_unique` on planted sudokus with little killers and no givens, which are hard for the exact solver.

python benchmarks/little_killers.py [--clues 26] [--seeds 20]
"""

import argparse
import statistics
import time
from random import Random

import deducer

SIZE = 9
DIAGONALS = [(0, col, way) for col in range(SIZE) for way in (1, -1)]
DIAGONALS += [(row, col, way) for row in range(1, SIZE) for col, way in ((0, 1), (SIZE - 1, -1))]


def filled(digits: list[int], chance: Random) -> list[int] | None:
    """Cell by cell at random. The exact solver's own fillings are more orderly, and make easier puzzles."""
    if len(digits) == SIZE * SIZE:
        return digits
    row, col = divmod(len(digits), SIZE)
    above = ((divmod(place, SIZE), digit) for place, digit in enumerate(digits))
    seen = {digit for (r, c), digit in above if r == row or c == col or (r // 3, c // 3) == (row // 3, col // 3)}
    tries = (digit for digit in chance.sample(range(1, SIZE + 1), SIZE) if digit not in seen)
    return next(filter(None, (filled([*digits, digit], chance) for digit in tries)), None)


def planted(clues: int, chance: Random) -> deducer.Puzzle:
    digits = filled([], chance)
    killers = [
        {
            "from": f"r{row}c{col + 1 - way}",
            "direction": "down-right" if way > 0 else "down-left",
            "sum": sum(
                digits[(row + n) * SIZE + col + n * way] for n in range(SIZE - row) if 0 <= col + n * way < SIZE
            ),
        }
        for row, col, way in chance.sample(DIAGONALS, clues)
    ]
    return deducer.Puzzle.from_dict({"genre": "sudoku", "grid": (". " * SIZE + "\n") * SIZE, "little_killers": killers})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clues", type=int, default=26)
    parser.add_argument("--seeds", type=int, default=20)
    args = parser.parse_args()
    seconds = []
    for seed in range(args.seeds):
        puzzle, start = planted(args.clues, Random(seed)), time.process_time()
        verdict = "unique" if deducer.is_unique(puzzle) else "ambiguous"
        seconds.append(time.process_time() - start)
        print(f"seed {seed}: {verdict} in {seconds[-1]:.1f} s", flush=True)
    print(f"median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
