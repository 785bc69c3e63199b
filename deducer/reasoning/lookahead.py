"""Whether some more facts would break a rule at sight, with no step in between. Each rule is asked for itself."""

from collections import defaultdict
from collections.abc import Sequence

from deducer.basics.bits import union
from deducer.basics.clock import check_time
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var


class Lookahead:
    def __init__(self, model: Model) -> None:
        self.variables = model.variables
        # The plainest fault is that of the rule that reads least.
        sighted = (rule for rule in model.rules if type(rule).fault is not Rule.fault)
        self._rules = sorted(sighted, key=lambda rule: (rule.is_far_reaching, len(rule.variables)))
        self._readers: dict[Var, set[int]] = defaultdict(set)
        for number, rule in enumerate(self._rules):
            for var in rule.variables:
                self._readers[var].add(number)

    def fault(self, state: State, facts: Sequence[Fact], *but: Rule, near: bool = False) -> Fault | None:
        """It cites only what the state itself knows. With `near`, only the rules that look close by are asked."""
        check_time()
        trial, changed = state.knowing(facts), union(fact.var.cells for fact in facts) & state.model.board.all
        for number in sorted(set().union(*(self._readers[fact.var] for fact in facts))):
            rule = self._rules[number]
            if near and rule.is_far_reaching:
                break
            if rule not in but and state.model.trusts(rule, state) and (fault := rule.fault(trial, changed)):
                # A value that is the last which the new facts leave rests on the others being gone.
                cited = (it if state.knows(it) else state.fact(it.var) for it in fault.facts if it not in facts)
                return fault._replace(facts=[fact for fact in cited if fact.values != fact.var.full])
        return None
