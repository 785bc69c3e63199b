"""Fit the effort model to people's mean `seconds`, and cross-validate it. Needs `pip install '.[fit]'`.

The puzzles are played once, with the installed parameters; the fit then only prices those plays again.
It minimises the squared error in the rank of the time. Each fold starts from the same plain guess.
`growth` is not fitted: the timed puzzles that need a hard technique are too few to settle it.
"""

import pickle
import re
from pathlib import Path

import numpy as np
from attrs import asdict, evolve
from corpus import Case, parser, puzzle_of, unique_cases
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import rankdata, spearmanr

import deducer
from deducer.basics.clock import Clock
from deducer.rating import effort
from deducer.rating.effort import PARAMETERS, Parameters
from deducer.rating.play import plays

GUESS = {"spread": 0.7, "persistence": 0.3}
FOLDS, RESAMPLES = 10, 1000

Array = NDArray[np.float64]
Played = list[tuple[int, float, int, float, dict[float, int]]]
"""For each look: open cells, moves made over the number of plays, choices, difficulty and offers."""


def played(case: Case) -> Played:
    orders = plays(deducer.solve(puzzle_of(case), timeout=None), Clock())
    looks = (look for order in orders for look in order)
    return [(x.open_cells, x.moves / len(orders), x.choices, x.difficulty, dict(x.offers)) for x in looks]


class Looks:
    """Every look of every puzzle, as arrays."""

    def __init__(self, puzzles: list[Played]) -> None:
        looks = [look for puzzle in puzzles for look in puzzle]
        self.owners = np.repeat(range(len(puzzles)), list(map(len, puzzles)))
        self.open_cells, self.shares, self.choices, self.difficulties = np.array([look[:4] for look in looks]).T
        self.kinds = sorted({offer for *_, offers in looks for offer in offers})
        self.offers = np.array([[offers.get(kind, 0) for kind in self.kinds] for *_, offers in looks], dtype=float)

    def efforts(self, parameters: Parameters) -> Array:
        weights = self.offers @ [parameters.weight(kind) for kind in self.kinds]
        costs = self.shares * parameters.price(self.open_cells, weights, self.choices, self.difficulties, np.maximum)
        return np.bincount(self.owners, costs)


def fit(looks: Looks, seconds: Array, among: NDArray[np.bool_]) -> tuple[Parameters, Array]:
    """The parameters that fit some of the puzzles best, and the rank that they predict for the time of each."""
    ranks = rankdata(seconds[among]) / among.sum()

    def predict(logs: Array) -> tuple[Parameters, Array]:
        parameters = evolve(PARAMETERS, **dict(zip(GUESS, np.exp(logs), strict=True)))
        efforts = looks.efforts(parameters)
        # A smooth stand-in for the rank of the effort, so that a few very hard puzzles do not decide the fit.
        smooth = 1 / (1 + (np.median(efforts[among]) / efforts) ** 3)
        return parameters, np.polyval(np.polyfit(smooth[among], ranks, 1), smooth)

    return predict(least_squares(lambda logs: predict(logs)[1][among] - ranks, np.log([*GUESS.values()]), ftol=1e-5).x)


def write(parameters: Parameters) -> None:
    file = Path(effort.__file__).with_name("fitted.toml")
    text = file.read_text(encoding="utf-8")
    for name in GUESS:
        text = re.sub(rf"(?m)^{name} = .*", f"{name} = {getattr(parameters, name):.2f}", text)
    file.write_text(text, encoding="utf-8")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cache", type=Path, help="keep the plays in this file, and use them if it exists")
    arguments.add_argument("--write", action="store_true", help="install the fitted parameters")
    args = arguments.parse_args()
    cases = [case for corpus in args.corpora for case in unique_cases(corpus, args)]
    puzzles = pickle.loads(args.cache.read_bytes()) if args.cache and args.cache.exists() else list(map(played, cases))
    if len(puzzles) != len(cases):
        arguments.error(f"{args.cache} is of other cases")
    if args.cache:
        args.cache.write_bytes(pickle.dumps(puzzles))
    looks, seconds = Looks(puzzles), np.array([case["seconds"] for case in cases])
    random = np.random.default_rng(0)
    folds = random.permutation(len(cases)) % FOLDS
    held_out = sum(fit(looks, seconds, folds != fold)[1] * (folds == fold) for fold in range(FOLDS))
    samples = random.integers(len(cases), size=(RESAMPLES, len(cases)))
    low, high = np.quantile([spearmanr(held_out[s], seconds[s])[0] for s in samples], [0.025, 0.975])
    parameters, predicted = fit(looks, seconds, folds >= 0)
    print(f"{len(cases)} puzzles; fitted:", ", ".join(f"{key} {v:.2f}" for key, v in asdict(parameters).items()))
    print(f"Spearman, installed parameters: {spearmanr(looks.efforts(PARAMETERS), seconds)[0]:.3f}")
    print(f"Spearman, fitted parameters:    {spearmanr(predicted, seconds)[0]:.3f}")
    print(f"Spearman, {FOLDS}-fold held out:     {spearmanr(held_out, seconds)[0]:.3f} (95%: {low:.2f} to {high:.2f})")
    if args.write:
        write(parameters)


if __name__ == "__main__":
    main()
