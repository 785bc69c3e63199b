"""The effort model: what it costs to find a move, given the open cells and the moves on offer."""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from deducer.model.variables import Fact

AT_SIGHT = 2.3
"""The hardest move that a solver comes upon while scanning. A harder one is hunted for, when there is nothing else."""
FITTED = tomllib.loads(Path(__file__).with_name("fitted.toml").read_text(encoding="utf-8"))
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


@frozen(kw_only=True)
class Parameters:
    spread: float
    """How far above difficulty 1 a move's weight has fallen to 1/e."""
    persistence: float
    """The weight that stands for a methodical hunt, which ends even when nothing catches the eye."""
    growth: float
    """The factor on a hunt's cost for each point of difficulty above `AT_SIGHT`."""

    def weight(self, difficulty: float) -> float:
        """How readily a move catches the eye."""
        return math.exp(-((max(difficulty - 1, 0) / self.spread) ** 2))

    def price(self, open_cells: Any, weight: Any, choices: Any, difficulty: Any, larger: Any = max) -> Any:
        """Of one move, among choices of this weight in all. The fit passes arrays, and their `larger`.

        A methodical hunt turns up every choice, so none costs more than its share of one.
        """
        pace = larger(weight + self.persistence, choices * self.persistence)
        return open_cells * self.growth ** (difficulty - AT_SIGHT) / pace

    def cost(self, look: Look) -> float:
        weight = sum(self.weight(difficulty) * times for difficulty, times in look.offers.items())
        return float(look.moves * self.price(look.open_cells, weight, look.choices, look.difficulty))


PARAMETERS = Parameters(**FITTED["parameters"])


def score_of(effort: float) -> float:
    """Efforts range over four orders of magnitude, so a point of score is about a doubling."""
    return round(math.log2(1 + effort / _UNIT), 2)
