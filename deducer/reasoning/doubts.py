"""Which conditions matter where, so that settling one clue of a large board wakes only what is near it."""

from collections import defaultdict

from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.variables import Var
from deducer.reasoning.technique import Subject


class Doubts:
    """The variables on which it depends whether some rules hold."""

    def __init__(self, model: Model) -> None:
        self._conditions = model.conditions
        self.variables = list(dict.fromkeys(fact.var for fact in model.conditions.values()))
        self._of_readers: dict[Var, set[Var]] = defaultdict(set)
        for rule, condition in model.conditions.items():
            for var in rule.variables:
                self._of_readers[var].add(condition.var)

    def near(self, subject: Subject) -> list[Var]:
        """Those of the rules that a technique may cite on a subject: itself, and any that shares a variable with it."""
        if len(self.variables) < 2:
            return self.variables
        near = {doubt for var in subject.variables for doubt in self._of_readers.get(var, ())}
        if isinstance(subject, Rule) and subject in self._conditions:
            near.add(self._conditions[subject].var)
        return sorted(near)
