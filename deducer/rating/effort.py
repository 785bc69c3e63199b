"""The effort model: what a person pays to find each move, to meet a new idea, and to hold an argument in mind."""

import math
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from deducer.engine.result import Result
from deducer.model.variables import Fact

AT_SIGHT = 2.3
"""The hardest move that a solver comes upon while scanning. A harder one is hunted for, when there is nothing else."""
FITTED = tomllib.loads(Path(__file__).with_name("fitted.toml").read_text(encoding="utf-8"))
_SPREAD = 0.58
"""How far above difficulty 1 a move's weight has fallen to 1/e. It decides the orders of play, so no fit moves it."""
_UNIT = 30.0


class Look(NamedTuple):
    """One look at the board, and what the solver then did."""

    open_cells: int
    offers: Mapping[float, int]
    """How many moves of each difficulty were in sight."""
    choices: int
    """How many different things the offers conclude."""
    moves: int
    difficulty: float
    """Of the move that had to be hunted for, or else `AT_SIGHT`."""
    found: list[Fact]

    @property
    def weight(self) -> float:
        """Of all that was on offer."""
        return sum(weight_of(difficulty) * times for difficulty, times in self.offers.items())


class Demands(NamedTuple):
    """What a solve asks of a person, in whatever order it is played."""

    has_digits: bool
    ideas: Sequence[float]
    """The difficulty of each technique that it uses, at its hardest."""
    further_rules: int
    """The rules that its steps combine, beyond one for each."""
    inner_steps: int
    """Those of its what-ifs."""

    @staticmethod
    def of(result: Result) -> "Demands":
        steps = result.steps
        ideas = {step.technique: step.difficulty for step in sorted(steps, key=lambda step: step.difficulty)}
        return Demands(
            has_digits=any(var.answer and var.is_digit for var in result.puzzle.model.variables),
            ideas=list(ideas.values()),
            further_rules=sum(max(len(step.deduction.rules) - 1, 0) for step in steps),
            inner_steps=sum(1 for step in steps for _ in step.inner()),
        )


@cache
def weight_of(difficulty: float) -> float:
    """How readily a move catches the eye."""
    return math.exp(-((max(difficulty - 1, 0) / _SPREAD) ** 2))


@frozen(kw_only=True)
class Parameters:
    """The methods that take `Any` are given numbers by a rating, and arrays by the fit."""

    persistence: float
    """The weight that stands for a methodical look, which ends even when nothing catches the eye."""
    plenty: float
    """The power of the weight on offer by which a move gets cheaper."""
    mark: float
    """What a shade, line or wall costs to spot, as a share of what a digit does."""
    hunt: float
    """For each open cell and point of difficulty, when nothing is in sight."""
    idea: float
    """What a technique of difficulty 1 costs the first time."""
    idea_growth: float
    """The power of the difficulty by which that rises."""
    further_rule: float
    inner_step: float

    def spotting(self, weight: Any, choices: Any, larger: Any = max) -> Any:
        """For each open cell, the cost of one digit among choices of this weight in all.

        A methodical look turns up every choice, so each counts for at least `persistence`.
        """
        return larger(weight + self.persistence, choices * self.persistence) ** -self.plenty

    def learning(self, difficulty: Any) -> Any:
        """Paid once for each technique."""
        return self.idea * difficulty**self.idea_growth

    def holding(self, further_rules: Any, inner_steps: Any) -> Any:
        return self.further_rule * further_rules + self.inner_step * inner_steps

    def share(self, has_digits: bool) -> float:
        """Of the cost of spotting a digit."""
        return 1 if has_digits else self.mark

    def finding(self, look: Look, has_digits: bool) -> float:
        """A hunt comes after a look that found nothing, and so costs more than any move in sight."""
        spotting = self.spotting(look.weight, look.choices) * self.share(has_digits)
        hunting = 0 if look.offers else self.hunt * look.difficulty
        return float(look.moves * look.open_cells * (spotting + hunting))

    def understanding(self, demands: Demands) -> float:
        return float(sum(map(self.learning, demands.ideas)) + self.holding(demands.further_rules, demands.inner_steps))


PARAMETERS = Parameters(**FITTED["parameters"])


def score_of(effort: float) -> float:
    """Efforts range over four orders of magnitude, so a point of score is about a doubling."""
    return round(math.log2(1 + effort / _UNIT), 2)


def effort_of(score: float) -> float:
    return _UNIT * (math.exp2(score) - 1)
