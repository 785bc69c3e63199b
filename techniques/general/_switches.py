"""A cell on which some rules depend, as one table of ways: each value of the cell, with the ways of its rule."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from deducer.basics.bits import union
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import Cases, HasCases, Way
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.lookahead import Lookahead


class Switch:
    def __init__(self, model: Model, var: Var, rules: Sequence[Rule]) -> None:
        self.model, self.var, self.rules = model, var, rules
        self.variables = list(dict.fromkeys([var, *(read for rule in rules for read in rule.variables)]))

    def cases(self, state: State, most: int) -> Cases | None:
        """A value whose rule has too many ways to list is one way, which says nothing more."""
        if state.is_placed(self.var):
            return None
        rules: list[Rule] = []
        facts, ways = [state.fact(self.var)], []
        values = state.candidates(self.var)
        for supposed in map(self.var.is_, values):
            room = most - len(ways) - sum(value > supposed.values.bit_length() - 1 for value in values)
            table = min(self._tables(supposed, state, room), key=lambda table: len(table.ways), default=None)
            if not table:
                ways.append(Way(later(str, supposed), [supposed]))
                continue
            rules += table.rules
            facts += filter(state.knows, now(table.facts))
            ways += [Way(later(_with_its_way, supposed, way, state), [supposed, *way.facts]) for way in table.ways]
        if len(ways) > most:
            return None
        who = rules[0] if rules else self.rules[0]
        return Cases(rules or [who], facts, f"by {who}, either", ways, "")

    def _tables(self, supposed: Fact, state: State, most: int) -> Iterator[Cases]:
        trial = state.knowing([supposed])
        for rule in self.rules:
            if isinstance(rule, HasCases) and self.model.trusts(rule, trial):
                yield from (table for table in rule.cases(trial, most) if table.ways)


def _with_its_way(supposed: Fact, way: Way, state: State) -> str:
    """Of two states, a way is told by the cells that have one of them, as the rule itself tells it."""
    words = now(way.words)
    if " is " not in words and " are " not in words:
        words = told(way.facts, state)
    return f"{supposed}, and {words}"


def switches(model: Model) -> list[Switch]:
    return list(model.view(_by_cell).values())


def _by_cell(model: Model) -> dict[Var, Switch]:
    rules: dict[Var, list[Rule]] = defaultdict(list)
    for rule, (var, _) in model.conditions.items():
        if var.layer and not var.is_digit and isinstance(rule, HasCases):
            rules[var].append(rule)
    return {var: Switch(model, var, own) for var, own in rules.items()}


class Switchboard:
    """All the switches, with a look over the whole board."""

    def __init__(self, model: Model) -> None:
        self.model, self.variables = model, model.variables
        self.switches = model.view(_by_cell)

    def fault(self, state: State, facts: Sequence[Fact]) -> Fault | None:
        """How some facts break a rule at sight, be it one that only they bring into force."""
        if fault := self.model.view(Lookahead).fault(state, facts, near=True):
            return fault
        trial, changed = state.knowing(facts), union(fact.var.cells for fact in facts)
        for switch in filter(None, (self.switches.get(fact.var) for fact in facts)):
            for rule in switch.rules:
                if self.model.trusts(rule, trial) and (fault := rule.fault(trial, changed)):
                    known = (it if state.knows(it) else state.fact(it.var) for it in fault.facts)
                    return fault._replace(facts=[fact for fact in known if fact.values != fact.var.full])
        return self.model.view(Lookahead).fault(state, facts)


def switchboards(model: Model) -> list[Switchboard]:
    return [Switchboard(model)] if switches(model) else []


def in_doubt(deduction: Deduction, state: State, uses: str) -> Deduction:
    """It goes through the values of a condition, so it cites only those conditions that are known."""
    conditions = (state.model.conditions.get(rule) for rule in deduction.rules)
    known = [fact for fact in conditions if fact and state.knows(fact)]
    amended = deduction.amended(deduction.conclusions, known, later(lambda: deduction.text))
    amended.uses = [uses]
    return amended
