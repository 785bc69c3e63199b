"""One cell against whatever rules lie round it."""

from collections.abc import Iterator

from deducer.basics.board import around
from deducer.basics.cache import remembered
from deducer.model.model import Model
from deducer.model.rule import Fault
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import HasCases
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.lookahead import Lookahead
from deducer.reasoning.technique import technique
from deducer.rules.shading.patterns import ShadeRule
from deducer.rules.shading.sightlines import Sightline

_FEW_CANDIDATES = 3


def _sighted(model: Model) -> list[Lookahead]:
    """A clue that counts what it sees reads so many cells that trying each against it costs more than it finds."""
    rules = (rule for rule in model.rules if not isinstance(rule, Sightline))
    has_patterns = any(isinstance(rule, ShadeRule | HasCases) for rule in rules)
    return [model.view(Lookahead)] if has_patterns else []


def _frontier(state: State) -> Iterator[Fact]:
    """The values of the open cells that are next to a settled one or the border, and have few."""
    for layer in state.model.layers:
        unsettled, outside = state.open(layer), around(layer.board.all)
        settled = layer.board.all & ~unsettled
        for var in layer.at(around(settled | outside) & unsettled):
            if not var.announced and state[var].bit_count() <= _FEW_CANDIDATES:
                yield from map(var.is_, state.candidates(var))


def _were(fact: Fact) -> str:
    return str(fact).replace(" is ", " were ", 1)


@technique(on=_sighted, difficulty=3.8, in_chains=False)
def broken_at_sight(rules: Lookahead, state: State) -> Iterator[Deduction]:
    """A cell does not take a value that would break a rule at sight, as by leaving an island too little room, or a
    2x2 block out of every island's reach.
    """
    for fact in _frontier(state):
        if fault := rules.fault(state, [fact]):
            text = f"If {_were(fact)}, that would {fault.would}. So {fact.opposite}."
            yield Deduction([fact.opposite], rules=fault.rules, facts=fault.facts, text=text)
            return  # a person who finds one acts on it, and looking for the rest is slow


@technique(on=_sighted, difficulty=4.6)
def stranded_neighbour(rules: Lookahead, state: State) -> Iterator[Deduction]:
    """A cell does not take a value with which a cell next to it could have none. This is the 2x3 pattern of Yin-Yang:
    one shade would make a 2x2 block, and the other a checkerboard.
    """

    @remembered
    def clash(*pair: Fact) -> bool:
        return bool(rules.fault(state, pair, near=True))

    for fact in _frontier(state):
        layer = fact.var.layer
        assert layer
        for neighbour in layer.at(around(fact.var.cells) & state.open(layer)):
            options = [neighbour.is_(value) for value in reversed(state.candidates(neighbour))]
            # What draws the eye is a value that plainly fails.
            if len(options) > 2 or not any(clash(*sorted([fact, option])) for option in options):
                continue
            faults = {option: fault for option in options if (fault := rules.fault(state, [fact, option]))}
            if len(faults) == len(options):
                yield _stranded(fact, neighbour, faults, state)
                return


def _stranded(fact: Fact, neighbour: Var, faults: dict[Fact, Fault], state: State) -> Deduction:
    cases = "; ".join(f"if {_were(option)}, that would {fault.would}" for option, fault in faults.items())
    return Deduction(
        [fact.opposite],
        rules=[rule for fault in faults.values() for rule in fault.rules],
        facts=[*(known for fault in faults.values() for known in fault.facts), state.fact(neighbour)],
        text=f"If {_were(fact)}, nothing would suit {neighbour}: {cases}. So {fact.opposite}.",
    )
