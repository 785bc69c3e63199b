"""Fit the effort model to people's `seconds` and `level`s, and set each kind's grades. Needs `pip install '.[fit]'`.

Each corpus is split in two, with an author's puzzles together. By default only the fitting half is used, in five-fold
cross-validation: choose the model's form by that. `--report` fits on that half and scores the other.
`--write` fits on everything, and installs the result.

Each puzzle is solved and played once; the fit only prices those plays again.
"""

import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from attrs import asdict
from corpus import parser, unique_cases
from numpy.typing import NDArray
from rating_halves import dealt, group_of
from rating_solves import Solve, solves
from scipy.optimize import least_squares
from scipy.stats import rankdata, spearmanr

from deducer.rating import effort
from deducer.rating.card import GRADES
from deducer.rating.effort import Parameters, score_of
from deducer.rating.kinds import DESCRIBED

GUESS = Parameters(persistence=0.3, plenty=1, mark=0.3, hunt=1, idea=5, idea_growth=2, further_rule=15, inner_step=40)
PULL = 0.05
"""How strongly each parameter is drawn to the guess, so that one which the data hardly settles stays sensible."""
FOLDS, RESAMPLES, QUANTILES = 5, 300, 20
FEW = 15
"""A genre with this many puzzles counts half as much as a large one, and its labels half towards its own grades."""
RARE = 3
"""A size with fewer puzzles than this at or beyond it is not covered."""
HEADER = """\
# Written by benchmarks/rating_fit.py. docs/rating.md explains the parameters. Of each kind in kinds.toml:
#
# puzzles    How many were measured.
# cells      Their least, median and greatest size, but for a stray one or two.
# addons     The further rules that some of them have.
# traits     The classes of rule that at least a quarter have, by which a plug-in's genre finds its kin.
# limits     The scores at which medium, hard and fiendish begin.
# quantiles  Their scores at even steps, from the lowest to the highest.
"""

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Puzzles:
    """Solves and their labels, as arrays."""

    def __init__(self, solved: Sequence[Solve]) -> None:
        self.solves = solved
        self.labels = np.array([solve.get("level") or solve["seconds"] for solve in solved])
        self.groups = np.array(list(map(group_of, solved)))
        self.has_level = np.array(["level" in solve for solve in solved])
        self._has_digits = np.array([solve["has_digits"] for solve in solved])
        self._held = np.array([(solve["further_rules"], solve["inner_steps"]) for solve in solved]).T
        self._hunted = np.array([solve["hunted"] for solve in solved])
        # A row for each look or idea, which starts with the number of its puzzle.
        self._looks = np.array([(n, *look) for n, solve in enumerate(solved) for look in solve["scanned"]]).T
        self._ideas = np.array([(n, idea) for n, solve in enumerate(solved) for idea in solve["ideas"]]).T

    def efforts(self, parameters: Parameters) -> Array:
        owners, weights, choices, cells = self._looks
        spotting = self._totals(owners, cells * parameters.spotting(weights, choices, np.maximum))
        finding = spotting * np.where(self._has_digits, 1, parameters.mark) + parameters.hunt * self._hunted
        owners, difficulties = self._ideas
        return finding + self._totals(owners, parameters.learning(difficulties)) + parameters.holding(*self._held)

    def _totals(self, owners: Array, costs: Array) -> Array:
        return np.bincount(owners.astype(int), costs, len(self.solves))

    def by_group(self, among: Mask) -> dict[str, Mask]:
        return {group: among & (self.groups == group) for group in sorted(set(self.groups[among]))}


def standard(values: Array) -> Array:
    return (values - values.mean()) / (values.std() or 1)


def importance(solve: Solve) -> float:
    """Of its group. The mean time of many players is worth more than one solve, and the levels come in ten groups."""
    if "level" in solve:
        return 0.2
    return 4 if "players" in solve else 1


def fit(puzzles: Puzzles, among: Mask) -> Parameters:
    """The least squared error in the labels' ranks within each group."""
    groups = list(puzzles.by_group(among).values())
    ranks = [standard(rankdata(puzzles.labels[group])) for group in groups]
    weights = [importance(puzzles.solves[group.argmax()]) / (group.sum() + FEW) for group in groups]
    names, guess = list(asdict(GUESS)), np.log([*asdict(GUESS).values()])

    def parameters(logs: Array) -> Parameters:
        return Parameters(**{name: float(value) for name, value in zip(names, np.exp(logs), strict=True)})

    def errors(logs: Array) -> Array:
        scores = np.log1p(puzzles.efforts(parameters(logs)))
        # A smooth stand-in for the rank of the score, so that a few very hard puzzles do not decide the fit.
        smooth = [standard(np.tanh(0.7 * standard(scores[group]))) for group in groups]
        missed = [(ours - theirs) * weight**0.5 for ours, theirs, weight in zip(smooth, ranks, weights, strict=True)]
        return np.concatenate([*missed, PULL * (logs - guess)])

    fitted = asdict(parameters(least_squares(errors, guess, ftol=1e-5).x))
    return Parameters(**{name: float(f"{value:.3g}") for name, value in fitted.items()})


def cross_validated(puzzles: Puzzles, folds: NDArray[np.int_]) -> Array:
    """Each puzzle's place in its group, by parameters that were fitted without its fold."""
    places = np.zeros(len(folds))
    for fold in range(FOLDS):
        efforts = puzzles.efforts(fit(puzzles, (folds >= 0) & (folds != fold)))
        ranks = np.zeros(len(folds))
        for group in puzzles.by_group(folds >= 0).values():
            ranks[group] = rankdata(efforts[group])
        left_out = folds == fold
        places[left_out] = ranks[left_out]
    return places


def scores_by(parameters: Parameters, puzzles: Puzzles) -> Array:
    return np.array(list(map(score_of, puzzles.efforts(parameters))))


def kind_of(solve: Solve) -> str:
    """Of a genre's two kinds, the one with a name of its own is for further rules."""
    named = (name for name, kind in DESCRIBED.items() if kind.get("genre") == solve["genre"] and solve["addons"])
    return next(named, solve["genre"])


def kinds(puzzles: Puzzles, scores: Array, among: Mask) -> Iterator[tuple[str, dict[str, Any]]]:
    """The grades' limits give each grade the share of puzzles that its labels have."""
    names = np.array(list(map(kind_of, puzzles.solves)))
    levels = puzzles.labels[among & puzzles.has_level]
    for name, described in DESCRIBED.items():
        own = among & (names == name)
        # A plain sudoku among the videos is no sample of those that players were timed on.
        own &= puzzles.groups == statistics.mode(puzzles.groups[own].tolist() or [""])
        if not own.any():
            continue
        labels, solved = puzzles.labels[own], [puzzles.solves[number] for number in np.flatnonzero(own)]
        if "minutes" in described:
            shares = [(labels < 60 * minutes).mean() for minutes in described["minutes"]]
        else:
            below = [(labels <= level).sum() + FEW * (levels <= level).mean() for level in range(1, len(GRADES))]
            shares = [number / (len(labels) + FEW) for number in below]
        cells = sorted(solve["cells"] for solve in solved)
        traits = Counter(trait for solve in solved for trait in solve["traits"])
        stray = min(RARE - 1, (len(cells) - 1) // 2)
        measured = {
            "puzzles": len(solved),
            "cells": [cells[stray], statistics.median_low(cells), cells[-1 - stray]],
            "addons": sorted({addon for solve in solved for addon in solve["addons"]}),
            "traits": sorted(trait for trait, times in traits.items() if 4 * times >= len(solved)),
            "limits": limits(scores[own], shares),
            "quantiles": np.quantile(scores[own], np.linspace(0, 1, QUANTILES + 1)).round(2).tolist(),
        }
        yield name, measured


def limits(scores: Array, shares: Sequence[float]) -> list[float]:
    """In tenths, since a score is graded as it is printed. No grade is narrower than three."""
    tenths: list[int] = []
    for score in np.quantile(scores, shares):
        tenths.append(max(round(10 * score + 0.5), tenths[-1] + 3 if tenths else 1))
    return [tenth / 10 for tenth in tenths]


def show(puzzles: Puzzles, scores: Array, among: Mask, grades: NDArray[np.int_] | None = None) -> None:
    random = np.random.default_rng(0)

    def line(name: str, count: int, figures: Array) -> str:
        low, high = np.nanquantile(figures[1:], [0.025, 0.975])
        return f"  {name:16} {count:4}  Spearman {figures[0]:.3f} (95%: {low:.2f} to {high:.2f})"

    of_levels = []
    for name, group in puzzles.by_group(among).items():
        ours, theirs = scores[group], puzzles.labels[group]
        samples = [np.arange(len(ours)), *random.integers(len(ours), size=(RESAMPLES, len(ours)))]
        figures = np.array([spearmanr(ours[sample], theirs[sample])[0] for sample in samples])
        if puzzles.has_level[group].any():
            of_levels.append(figures)
        spread = [] if grades is None else [f"{g} {(grades[group] == n).mean():.0%}" for n, g in enumerate(GRADES)]
        print(line(name, len(ours), figures), *spread, sep="  ")
    if of_levels:
        print(line("mean of levels", (among & puzzles.has_level).sum(), np.mean(of_levels, axis=0)))


def report(puzzles: Puzzles, fitting: Mask) -> None:
    parameters = fit(puzzles, fitting)
    scores = scores_by(parameters, puzzles)
    measured = dict(kinds(puzzles, scores, fitting))
    own_limits = defaultdict(list, {name: kind["limits"] for name, kind in measured.items()})
    graded = zip(scores.tolist(), map(kind_of, puzzles.solves), strict=True)
    grades = [sum(round(score, 1) >= limit for limit in own_limits[kind]) for score, kind in graded]
    print("  " + ", ".join(f"{name} {value:g}" for name, value in asdict(parameters).items()))
    show(puzzles, scores, ~fitting, np.array(grades))


def write(parameters: Parameters, measured: dict[str, dict[str, Any]]) -> None:
    tables = {"parameters": asdict(parameters)} | {f"kinds.{name}": kind for name, kind in measured.items()}
    lines = [HEADER]
    for name, table in tables.items():
        lines += [f"[{name}]", *(f"{key} = {json.dumps(value)}" for key, value in table.items()), ""]
    Path(effort.__file__).with_name("fitted.toml").write_text("\n".join(lines), encoding="utf-8")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--timeout", type=float, default=30, help="seconds for one puzzle")
    arguments.add_argument("--cache", type=Path, help="keep the solves in this file, and use those that it has")
    arguments.add_argument("--only-cached", action="store_true", help="leave out the puzzles that it lacks")
    arguments.add_argument("--report", action="store_true", help="score the half that the fit does not see")
    arguments.add_argument("--write", action="store_true", help="install a fit to everything")
    args = arguments.parse_args()
    solved, fold_of = [], {}
    for corpus in args.corpora:
        cases = unique_cases(corpus, args)
        half_of = dealt(cases, 2)
        fold_of |= dealt([case for case in cases if not half_of[case["id"]]], FOLDS)
        own = list(solves(cases, args.timeout, args.cache, args.only_cached))
        print(f"{corpus.stem}:", ", ".join(f"{key} {n}" for key, n in Counter(s["status"] for s in own).items()))
        solved += [solve for solve in own if solve["status"] == "unique"]
    puzzles, folds = Puzzles(solved), np.array([fold_of.get(solve["id"], -1) for solve in solved])
    fitting, everything = folds >= 0, np.full(len(folds), True)
    if args.report:
        print("The reported half, by a fit to the other:")
        report(puzzles, fitting)
    if args.write:
        fitted = fit(puzzles, everything)
        write(fitted, dict(kinds(puzzles, scores_by(fitted, puzzles), everything)))
        print(f"Installed a fit to all {len(solved)} puzzles.")
    if not args.report and not args.write:
        print("The fitting half, cross-validated:")
        show(puzzles, cross_validated(puzzles, folds), fitting)


if __name__ == "__main__":
    main()
