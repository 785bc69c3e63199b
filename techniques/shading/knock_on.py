"""Land or water that forces some more, which then breaks a rule at sight."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

from deducer.basics.bits import union
from deducer.basics.board import Cells, around, cells_in
from deducer.basics.words import named
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.shading.connectivity import NoCheckerboard, corner_blocks
from deducer.rules.shading.layer import LAND, WATER
from deducer.rules.shading.sightlines import Sightline

from .checkerboards import anti_checkerboard
from .sightlines.one_clue import big_number, finished_clue, full_sight, overshoot

_BY_A_CLUE = {
    finished_clue: "finish {clue}, which makes {cells} water",
    overshoot: "make {cells} water, or {clue} would see too many",
    full_sight: "leave {clue} needing land at {cells}",
    big_number: "leave {clue} needing land at {cells}",
}
_PRICE_BY_CASES = 5.8


class Coast:
    """A subject: the clues that count what they see, where no block is a checkerboard."""

    def __init__(self, model: Model, rule: NoCheckerboard) -> None:
        self.rule = rule
        self.terrain = rule.terrain
        self.clues = model.rules_of(Sightline)
        self.lookahead = model.view(Lookahead)
        self.variables = model.variables

    def forced_by(self, facts: Sequence[Fact], state: State) -> Iterator[tuple[Deduction, str]]:
        """What one glance shows once some facts hold, each with words that follow `that would`."""
        trial, changed = state.knowing(facts), _cells_of(facts)
        for found in anti_checkerboard.find(self.rule, trial):
            if found.conclusions:
                yield found, f"need {_as_terrain(found.conclusions[0])} to avoid a checkerboard"
        for clue in self.clues:
            if clue.cross & changed and state.model.trusts(clue, state):
                for tool, words in _BY_A_CLUE.items():
                    for found in tool.find(clue, trial):
                        if found.conclusions:
                            yield found, words.format(clue=clue, cells=named(_cells_of(found.conclusions)))

    def fault(self, state: State, facts: Sequence[Fact]) -> Fault | None:
        """How some facts break a rule at sight, or how one thing that they force does."""
        if fault := self.lookahead.fault(state, facts):
            return fault
        for forced, would in self.forced_by(facts, state):
            if fault := self.lookahead.fault(state, [*facts, *forced.conclusions]):
                known = [*filter(state.knows, forced.facts), *fault.facts]
                return Fault([*forced.rules, *fault.rules], known, f"{would}, and so {fault.would}")
        return None


def _cells_of(facts: Sequence[Fact]) -> Cells:
    return union(fact.var.cells for fact in facts)


def _as_terrain(fact: Fact) -> str:
    return f"{'land' if fact.values == 1 << LAND else 'water'} at {fact.var}"


def _coasts(model: Model) -> list[Coast]:
    return [Coast(model, rule) for rule in model.rules_of(NoCheckerboard) if model.rules_of(Sightline)]


@technique(on=_coasts, difficulty=5.6, title="Knock-on")
def knock_on(coast: Coast, state: State) -> Iterator[Deduction]:
    """A cell is not land, or not water, if the next thing that this forces breaks a rule at sight. It may finish a
    clue, stop one short, leave one needing more land, or be the third cell of a checkerboard. And land diagonally
    next to other land needs one of the two cells between them, which may both be too much for a clue.

    Nor is one of the few ways to keep a clue taken if it does so. What the other ways agree on is true.
    """
    found = chain(_one_cell(coast, state), _checkerboard_corner(coast, state), _ways_of_a_clue(coast, state))
    return islice(found, 1)  # a person who finds one acts on it, and looking for the rest is slow


def _one_cell(coast: Coast, state: State) -> Iterator[Deduction]:
    terrain = coast.terrain
    settled = terrain.board.all & ~state.open(terrain)
    for var in terrain.at(state.open(terrain) & around(settled)):
        for fact in var.is_(LAND), var.is_(WATER):
            if fault := coast.fault(state, [fact]):
                text = f"{_as_terrain(fact).capitalize()} would {fault.would}. So {fact.opposite}."
                yield Deduction([fact.opposite], rules=fault.rules, facts=fault.facts, text=text)


def _checkerboard_corner(coast: Coast, state: State) -> Iterator[Deduction]:
    terrain = coast.terrain
    for cell, land, between in corner_blocks(state.open(terrain), state.known(terrain, LAND), state.open(terrain)):
        faults = {}
        for link in cells_in(between):
            fault = coast.lookahead.fault(state, terrain.land(cell.bit | link.bit), near=True)
            if not fault:
                break
            faults[link] = fault
        else:
            cases = "; ".join(f"{link} would {fault.would}" for link, fault in faults.items())
            yield Deduction(
                terrain.water(cell.bit),
                rules=[coast.rule, *(rule for fault in faults.values() for rule in fault.rules)],
                facts=[*terrain.land(land.bit), *(fact for fault in faults.values() for fact in fault.facts)],
                text=(
                    f"Land at {cell} would need land at {named(between, 'or')}, to avoid a checkerboard with {land}. "
                    f"But then {cases}. So {cell} is water."
                ),
            )


def _ways_of_a_clue(coast: Coast, state: State) -> Iterator[Deduction]:
    for clue in coast.clues:
        if state.model.trusts(clue, state):
            for cases in clue.cases(state):
                yield from cases.clashing(state, partial(coast.fault, state), _PRICE_BY_CASES)
