"""What-ifs inside a what-if."""

from collections.abc import Iterable, Sequence

from deducer import budgets
from deducer.engine.toolbox import Toolbox
from deducer.engine.what_if.shorten import played_from, pruned, rerouted
from deducer.engine.what_if.survey import choices
from deducer.engine.what_if.trial import Chain, FewestStepsTrial, Trial
from deducer.engine.what_if.wording import Argument
from deducer.model.state import State
from deducer.model.variables import Fact


class Nesting:
    """One search for a nested what-if, until the toolbox's work reaches `limit`."""

    def __init__(self, toolbox: Toolbox, limit: int) -> None:
        self.toolbox = toolbox
        self.limit = limit

    @property
    def is_spent(self) -> bool:
        return self.toolbox.work >= self.limit

    def refute(self, trial: Trial, longest: int) -> Chain | None:
        """Carry a trial on with inner what-ifs, to a broken rule. The chain may still be longer than `longest`."""
        enough = min(self.limit, self.toolbox.work + budgets.WORK_A_NESTED_SUPPOSITION)
        trial.run()
        while not trial.refutation and self.toolbox.work < enough and self._nest(trial):
            trial.run()
        if not trial.refutation or trial.refutation.size > budgets.NESTED_CHAIN_SLACK * longest:
            return None
        best = self._shorter(trial.refutation, _inner_suppositions(trial.refutation))
        for spared in _inner_suppositions(best):
            if best.size > longest and not self.is_spent:
                best = self._shorter(best, [fact for fact in _inner_suppositions(best) if fact != spared])
        return best

    def _nest(self, outer: Trial) -> bool:
        """Make the shortest inner what-ifs that there are. False if there is none."""
        facts = dict.fromkeys(side for choice in choices(outer.state) for side in choice.sides)
        for chain in self._refuted(outer.state, facts, budgets.INNER_WAVES):
            if not outer.refutation and _is_open(chain.fact, outer.state):
                self._make_inside(chain, outer)
        return bool(outer.refutation) or not outer.is_stuck

    def _make_inside(self, chain: Chain, outer: Trial) -> bool:
        """False if it cannot be played again: pencil marks may fall differently without the steps that it dropped."""
        again = played_from(self.toolbox, chain, outer.state)
        if not again or not again.size:
            return False
        outer.make(Argument([again]).move())
        return True

    def _refuted(self, state: State, facts: Iterable[Fact], waves: int) -> list[Chain]:
        """Those suppositions that break a rule in the fewest waves, shortest first."""
        trials = [Trial(self.toolbox, state, fact) for fact in facts if _is_open(fact, state)]
        for _ in range(waves):
            for trial in trials:
                if not self.is_spent:
                    trial.run(1)
            chains = [trial.refutation for trial in trials if trial.refutation]
            if chains:
                return sorted(chains, key=lambda chain: chain.cost)
        return []

    def _shorter(self, chain: Chain, inner: Sequence[Fact]) -> Chain:
        """Knowing which inner what-ifs matter, make only those, and each only when nothing else is left.

        The search makes all that it finds, and the chain leans on many of them, so this often halves it.
        """
        trial = FewestStepsTrial(self.toolbox, chain.start, chain.fact)
        while True:
            other = trial.refute(budgets.NESTED_CHAIN_SLACK * budgets.LONGEST_CHAIN)
            if other:
                other = pruned(self.toolbox, other)
                return other if other.cost < chain.cost else chain
            refuted = self._refuted(trial.state, inner, budgets.LONGEST_CHAIN)
            if not refuted:
                return chain
            briefest = pruned(self.toolbox, rerouted(self.toolbox, refuted[0], refuted[0].size))
            if not any(self._make_inside(what_if, trial) for what_if in (briefest, *refuted)):
                return chain


def _is_open(fact: Fact, state: State) -> bool:
    return state.allows(fact) and not state.knows(fact)


def _inner_suppositions(chain: Chain) -> list[Fact]:
    return [step.cases[0].fact for step in chain.steps if step.cases]
