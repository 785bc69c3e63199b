"""A clue that is several rules, or that has helper unknowns, taken as one rule so that it can be false."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from deducer.basics.bits import bits, union
from deducer.basics.board import Cells
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var


class WholeClue(Rule):
    """It holds if some values of the `helpers` keep every part. So a clue is not false for a wrong helper alone."""

    source: str
    parts: dict[Rule, Fact | None]
    """Each with the condition under which it holds, if it has one."""
    helpers: Sequence[Var]
    """The unknowns that only this clue reads, such as the sum of a region sum line."""

    @property
    def name(self) -> str:
        return "the " + re.sub(r" (?=r\d+c\d)", " at ", self.source, count=1)

    @property
    def clue(self) -> str:
        return self.source

    @property
    def where(self) -> Cells:
        return union(part.where for part in self.parts)

    @cached_property
    def variables(self) -> Sequence[Var]:
        read = (var for part, condition in self.parts.items() for var in _read_by(part, condition))
        return [var for var in dict.fromkeys(read) if var not in self.helpers]

    @cached_property
    def _parts_by_last_helper(self) -> dict[Var | None, list[Rule]]:
        parts: dict[Var | None, list[Rule]] = defaultdict(list)
        for part, condition in self.parts.items():
            helpers = [var for var in _read_by(part, condition) if var in self.helpers]
            parts[max(helpers, default=None)].append(part)
        return dict(parts)

    def holds(self, state: State) -> bool:
        known = State.blank(state.model).knowing(map(state.fact, self.variables))
        return self._keeps_parts(known, None) and self._can_choose(known, sorted(self.helpers))

    def _can_choose(self, state: State, helpers: Sequence[Var]) -> bool:
        if not helpers:
            return True
        helper, *others = helpers
        for value in bits(helper.full):
            chosen = state.knowing([helper.is_(value)])
            if self._keeps_parts(chosen, helper) and self._can_choose(chosen, others):
                return True
        return False

    def _keeps_parts(self, state: State, last_helper: Var | None) -> bool:
        """Those that can be checked once this helper has a value."""
        for part in self._parts_by_last_helper.get(last_helper, ()):
            condition = self.parts[part]
            applies = condition is None or state.knows(condition)
            if applies and not part.holds(state):
                return False
        return True

    def encode(self, cnf: Cnf) -> None:
        for part, condition in self.parts.items():
            with cnf.only_if(condition):
                part.encode(cnf)


def _read_by(rule: Rule, condition: Fact | None) -> list[Var]:
    if condition is None:
        return list(rule.variables)
    return [*rule.variables, condition.var]


def whole_clues(model: Model) -> list[Rule]:
    """One rule for each clue of the model: its own, where that says all of it."""
    readers: dict[Var, set[str | None]] = defaultdict(set)
    parts: dict[str, dict[Rule, Fact | None]] = defaultdict(dict)
    for rule in model.rules:
        condition = model.conditions.get(rule)
        for var in _read_by(rule, condition):
            readers[var].add(rule.clue)
        if rule.clue:
            parts[rule.clue][rule] = condition
    helpers = [var for var in readers if not var.answer and len(readers[var]) == 1]
    return [_whole(name, own, [var for var in helpers if name in readers[var]]) for name, own in parts.items()]


def _whole(name: str, parts: dict[Rule, Fact | None], helpers: Iterable[Var]) -> Rule:
    whole = WholeClue(name, parts, tuple(helpers))
    if len(parts) > 1 or whole.helpers or any(parts.values()):
        return whole
    return next(iter(parts))
