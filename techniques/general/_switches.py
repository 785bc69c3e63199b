"""A cell on which some rules depend, as one table of ways: each value of the cell, with the ways of its rule."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from deducer.basics.bits import union
from deducer.basics.board import around, blocks, cells_in
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import Cases, HasCases, Way
from deducer.reasoning.deduction import Deduction, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.lookahead import Lookahead
from deducer.rules.shading.patterns import Apart, NoSquare


class Switch:
    def __init__(self, model: Model, var: Var, rules: Sequence[Rule]) -> None:
        self.model, self.var, self.rules = model, var, rules
        self._aparts = [rule for rule in model.rules_of(Apart) if rule.shade.layer is var.layer]
        read = [var, *(each for rule in rules for each in rule.variables)]
        read += [each for rule in self._aparts for each in rule.shade.layer.at(rule.touching(var.cells))]
        self.variables = list(dict.fromkeys(read))

    def kept_clear(self, supposed: Fact, state: State) -> tuple[list[Rule], list[Fact]]:
        """Where a shade may not touch itself, to suppose it is to suppose that the cells beside it lack it."""
        for rule in self._aparts:
            clear = rule.touching(self.var.cells) & rule.shade.open(state)
            if clear and supposed.values == 1 << rule.shade.value and self.model.trusts(rule, state):
                return [rule], rule.shade.not_at(clear)
        return [], []

    def cases(self, state: State, most: int) -> Cases | None:
        """A value whose rule has too many ways to list is one way, which says nothing more."""
        if state.is_placed(self.var):
            return None
        rules: list[Rule] = []
        ways: list[Way] = []
        facts = [state.fact(self.var)]
        values = state.candidates(self.var)
        for number, supposed in enumerate(map(self.var.is_, values), 1):
            room = most - len(ways) - (len(values) - number)  # each later value needs a way too
            aparts, clear = self.kept_clear(supposed, state)
            trial = state.knowing([supposed, *clear])
            table = min(self._tables(trial, room), key=lambda table: len(table.ways), default=None)
            if not table:
                ways.append(Way(later(str, supposed), [supposed]))
                continue
            rules += [*table.rules, *aparts]
            facts += _known_part(now(table.facts), state)
            for way in table.ways:
                ways.append(Way(later(_with_its_way, supposed, way, state), [supposed, *clear, *way.facts]))
        if len(ways) > most:
            return None
        who = rules[0] if rules else self.rules[0]
        return Cases(rules or [who], facts, f"{who} is met only if", ways, "")

    def _tables(self, trial: State, most: int) -> Iterator[Cases]:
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
        self._squares = model.rules_of(NoSquare)
        self._listers: dict[Var, list[Rule]] = defaultdict(list)
        for rule in model.rules:
            if isinstance(rule, HasCases):
                condition = model.conditions.get(rule)
                for var in [*rule.variables, *([condition.var] if condition else [])]:
                    self._listers[var].append(rule)

    def fault(self, state: State, facts: Sequence[Fact], *, near: bool = False) -> Fault | None:
        """How some facts break a rule at sight, be it one that only they bring into force."""
        if fault := self.model.view(Lookahead).fault(state, facts, near=True):
            return fault
        trial, changed = state.knowing(facts), union(fact.var.cells for fact in facts)
        for fact in facts:
            if switch := self.switches.get(fact.var):
                aparts, clear = switch.kept_clear(fact, trial)
                cleared = trial.knowing(clear) if clear else trial
                for rule in switch.rules:
                    if self.model.trusts(rule, trial) and (fault := rule.fault(cleared, changed)):
                        return Fault([*fault.rules, *aparts], _known_part(fault.facts, state), fault.would)
        return None if near else self.model.view(Lookahead).fault(state, facts)

    def fault_once_removed(self, state: State, facts: Sequence[Fact]) -> Fault | None:
        """How some facts break a rule at sight, or how one thing that they force does."""
        if fault := self.fault(state, facts):
            return fault
        trial = state.knowing(facts)
        for rule, reasons, forced in self._forced(trial, facts):
            if fault := self.fault(state, [*facts, *forced], near=True):
                known = [*_known_part(reasons, state), *fault.facts]
                purpose = "to avoid a 2x2 block" if isinstance(rule, NoSquare) else f"for {rule}"
                would = f"mean that {told(forced)}, {purpose}, and so {fault.would}"
                return Fault([rule, *fault.rules], known, would)
        return None

    def _forced(self, trial: State, facts: Sequence[Fact]) -> Iterator[tuple[Rule, Iterable[Fact], list[Fact]]]:
        """Each rule that the facts leave one way, with the reasons, and what is new in that way."""
        changed = union(fact.var.cells for fact in facts)
        for square in self._squares:
            shade, known = square.shade, square.shade.known(trial)
            for cell in cells_in(square.barred(known) & shade.open(trial) & around(changed)):
                block = next(block for block in blocks(known & around(cell.bit) | cell.bit) if block & cell.bit)
                yield square, shade.at(block ^ cell.bit), shade.not_at(cell.bit)
        for rule in dict.fromkeys(rule for fact in facts for rule in self._listers[fact.var]):
            if isinstance(rule, HasCases) and self.model.trusts(rule, trial):
                for table in rule.cases(trial, 1):
                    if forced := table.agreed(table.ways, trial):
                        yield rule, now(table.facts), forced


def _known_part(facts: Iterable[Fact], state: State) -> list[Fact]:
    """Without what was only supposed."""
    known = (fact if state.knows(fact) else state.fact(fact.var) for fact in facts)
    return [fact for fact in known if fact.values != fact.var.full]


def switchboards(model: Model) -> list[Switchboard]:
    return [Switchboard(model)] if switches(model) else []


def in_doubt(deduction: Deduction, state: State, uses: str) -> Deduction:
    """It goes through the values of a condition, so it cites only those conditions that are known."""
    conditions = (state.model.conditions.get(rule) for rule in deduction.rules)
    known = [fact for fact in conditions if fact and state.knows(fact)]
    amended = deduction.amended(deduction.conclusions, known, later(lambda: deduction.text))
    amended.uses = [uses]
    return amended
