"""A renban as a sum: its total is that of one of a few runs."""

from collections.abc import Sequence
from functools import cached_property

from deducer.basics.bits import bits, mask_of, span
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.rules.digits.lines import Renban
from deducer.rules.sums.linear import CellSum, sure_sums

_SHORTEST = 3


class RenbanTotal(CellSum):
    renban: Renban

    @property
    def clue(self) -> str:
        return self.renban.clue

    @property
    def grounds(self) -> Sequence[Rule]:
        return (self.renban, self)

    @cached_property
    def only_sets(self) -> Sequence[Values]:
        return _runs(self.renban)

    def claim(self, state: State) -> str:
        return super().claim(state).replace(" adds up to ", " holds a run, which adds up to ", 1)


def _runs(renban: Renban) -> list[Values]:
    length, digits = len(renban.cells), renban.digits
    return [span(first, first + length - 1) for first in range(digits.low, digits.high - length + 2)]


def add_renban_totals(model: Model) -> None:
    """For those that share cells with a sum. Elsewhere a renban's runs say all that its total would, in fewer steps."""
    sums = sure_sums(model)
    for renban in model.rules_of(Renban):
        meets_a_sum = any((rule.where & renban.mask).bit_count() > 1 for rule in sums)
        if meets_a_sum and len(renban.cells) >= _SHORTEST and renban not in model.conditions:
            totals = mask_of(sum(bits(run)) for run in _runs(renban))
            noun = f"the {renban.cells[0]} renban's total"
            total = model.variable(f"{renban.clue} total", totals, noun=noun, supposed=False)
            total.letter = ""
            model.add(RenbanTotal(renban.digits, renban.cells, renban.title, total, renban))
