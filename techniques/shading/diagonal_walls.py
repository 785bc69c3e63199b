"""A shade whose cells may not touch, in another that is connected: each of its cells is a piece of a diagonal wall."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.words import clauses, named
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.minimise import fewest
from deducer.reasoning.technique import technique
from deducer.rules.general.counts import Count
from deducer.rules.shading.connectivity import Connected
from deducer.rules.shading.patterns import Apart

from ..general import counts
from .connectivity import land_bridge
from .crowding import crowds
from .fillings import table_of_a_crowd

_MOST_FORCED = 3
"""So many things, each forced at a glance by the same cells, are seen together."""
_PRICE, _PRICE_BY_CASES = 4.8, 5.2


class Forced(NamedTuple):
    """What one glance shows: a count's last places, or a gate that the connected shade must pass."""

    found: Deduction
    needed_by: Count | None = None

    @property
    def cells(self) -> Cells:
        return union(fact.var.cells for fact in self.found.conclusions)


class Dynasty:
    """A subject: the two rules, and the counts of the shade that keeps apart."""

    def __init__(self, model: Model, apart: Apart, connected: Connected) -> None:
        self.apart, self.connected, self.shade = apart, connected, apart.shade
        self.crowds = [crowd for crowd in model.view(crowds) if crowd.apart is apart]
        self.limits = [
            rule for rule in model.rules_of(Count) if rule.shade == self.shade and rule.most < len(rule.facts)
        ]
        self.lookahead = model.view(Lookahead)
        self.variables = model.variables

    def forced(self, cleared: Cells, trial: State) -> Iterator[Forced]:
        for crowd in self.crowds:
            if crowd.rule.all & cleared and trial.model.trusts(crowd.rule, trial):
                needs = counts.last_places.find(crowd.rule, trial)
                yield from (Forced(found, crowd.rule) for found in needs if found.conclusions)
        yield from map(Forced, land_bridge.find(self.connected, trial))

    def fault(self, state: State, shaded: Cells, cleared: Cells) -> Fault | None:
        """How some cells break a rule at sight, or how a few things that they force at a glance do."""
        supposed = self.shade.at(shaded) + self.shade.not_at(cleared)
        if fault := self.lookahead.fault(state, supposed):
            return fault

        def fault_with(some: Sequence[Forced]) -> Fault | None:
            if _needed(some) & _gates(some):
                return Fault([], [], "")
            return self.lookahead.fault(state, [*supposed, *(fact for each in some for fact in each.found.conclusions)])

        forced = list(self.forced(cleared, state.knowing(supposed)))
        if not forced or not fault_with(forced):
            return None
        forced = fewest(forced, lambda some: bool(fault_with(some)))
        fault = fault_with(forced) if len(forced) <= _MOST_FORCED else None
        if not fault:
            return None
        rules = [rule for each in forced for rule in each.found.rules]
        facts = [fact for each in forced for fact in each.found.facts if state.knows(fact)]
        ending = f", and so {fault.would}" if fault.would else ", which cannot both be"
        return Fault([*rules, *fault.rules], [*facts, *fault.facts], f"need {self._needs(forced)}{ending}")

    def _needs(self, forced: Sequence[Forced]) -> str:
        needs = [f"{named(each.cells)} {self.shade.noun} for {each.needed_by}" for each in forced if each.needed_by]
        if gates := _gates(forced):
            area = self.connected.shade.area
            needs.append(f"{named(gates)} {self.shade.otherwise} to keep the {area} connected")
        return clauses(needs)


def _needed(forced: Sequence[Forced]) -> Cells:
    return union(each.cells for each in forced if each.needed_by)


def _gates(forced: Sequence[Forced]) -> Cells:
    return union(each.cells for each in forced if not each.needed_by)


def _dynasties(model: Model) -> list[Dynasty]:
    pairs = ((apart, rule) for apart in model.rules_of(Apart) for rule in model.rules_of(Connected))
    trusted = (pair for pair in pairs if not any(rule in model.conditions for rule in pair))
    return [Dynasty(model, apart, rule) for apart, rule in trusted if apart.shade == rule.other]


@technique(on=_dynasties, difficulty=_PRICE)
def diagonal_wall(subject: Dynasty, state: State) -> Iterator[Deduction]:
    """A shaded cell clears the cells beside it, and the rest of a room that it fills. It is not shaded if what those
    force at a glance breaks a rule: the last places of some counts may close a diagonal wall, or a pocket may have
    one way out, which a count needs shaded.

    Nor is one of the few patterns of a room taken if it does so. What the other patterns agree on is true.
    """
    found = chain(_one_cell(subject, state), _patterns(subject, state))
    return islice(found, 1)  # a person who finds one acts on it, and looking for the rest is slow


def _one_cell(subject: Dynasty, state: State) -> Iterator[Deduction]:
    shade, known = subject.shade, subject.shade.known(state)
    trusted = (rule for rule in subject.limits if state.model.trusts(rule, state))
    nearly_full = [rule for rule in trusted if (rule.all & known).bit_count() == rule.most - 1]
    for cell in cells_in(shade.open(state)):
        filled = [rule for rule in nearly_full if rule.all & cell.bit]
        for used in ([], filled) if filled else ([],):
            if fault := _fault_of_a_cell(subject, cell, used, state):
                yield Deduction(
                    shade.not_at(cell.bit),
                    rules=[subject.apart, *used, *fault.rules],
                    facts=[*shade.at(union(rule.all for rule in used) & known), *fault.facts],
                    text=f"{_clearing(subject, cell, used, state)} would {fault.would}. So {shade.are_not(cell.bit)}.",
                )


def _fault_of_a_cell(subject: Dynasty, cell: Cell, filled: Sequence[Count], state: State) -> Fault | None:
    cleared = subject.apart.touching(cell.bit) | union(rule.all for rule in filled) & ~cell.bit
    return subject.fault(state, cell.bit, cleared & subject.shade.open(state))


def _clearing(subject: Dynasty, cell: Cell, filled: Sequence[Count], state: State) -> str:
    shade = subject.shade
    sides = subject.apart.touching(cell.bit) & shade.open(state)
    cleared = [named(sides)] if sides else []
    cleared += [f"the rest of {rule}" for rule in filled]
    if not cleared:
        return f"If {cell} were {shade.noun}, that"
    return f"If {cell} were {shade.noun}, {clauses(cleared)} would be {shade.otherwise}. That"


def _patterns(subject: Dynasty, state: State) -> Iterator[Deduction]:
    for crowd in subject.crowds:
        if table := table_of_a_crowd(crowd, state):
            yield from table.sifted(partial(subject.fault, state), state, _PRICE_BY_CASES)
