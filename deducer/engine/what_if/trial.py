"""Following one supposition with named techniques."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from deducer import budgets
from deducer.basics.words import capital, listed
from deducer.engine.toolbox import Toolbox
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.steps import Case, Move, Needs, Step, case_of, dead_end, needed, replay, size_of


class Chain(NamedTuple):
    """The steps of a trial that its end needed, and the facts that they take from outside it."""

    supposition: Step
    steps: list[Step]
    facts: list[Fact]
    goal: Fact | None = None
    """What it ends on, if not a broken rule."""
    ending: Move | None = None
    """Or else the last move, as it was offered."""

    @property
    def size(self) -> int:
        return size_of(self.steps)

    @property
    def cost(self) -> tuple[int, float]:
        return self.size, sum(step.difficulty for step in self.steps)

    @property
    def fact(self) -> Fact:
        return self.supposition.changes[0]

    @property
    def start(self) -> State:
        return self.supposition.before

    def case(self) -> Case:
        """The chain played again without the steps that it did not need."""
        return case_of(self.supposition, replay(self.steps, self.supposition.after))


def supposition(*facts: Fact) -> Move:
    text = later(lambda: f"Suppose that {listed(facts)}.")
    return Move("suppose", "Suppose", 0.0, Deduction(facts, rules=(), text=text))


def differing(one: State, other: State) -> Iterable[Var]:
    placed = one.placed ^ other.placed
    return (var for var in one.model.variables if one.domains[var] != other.domains[var] or placed & var.bit)


class Trial:
    """It goes in waves, each of all the moves on offer, so that what follows soonest is found first.

    The state that it starts from must offer no move.
    """

    def __init__(self, toolbox: Toolbox, state: State, fact: Fact, *more: Fact) -> None:
        self.toolbox = toolbox
        self.state = state
        self.fact = fact
        self.steps: list[Step] = []
        self.refutation: Chain | None = None
        self.is_stuck = False
        """No move is left, and no rule is broken."""
        self.waves = 0
        self.woken = 0
        """The subjects that it has changed."""
        self._stale = self._stale_for_harder = 0
        """Those that have changed since the easy techniques, and the harder ones, last looked."""
        self.make(supposition(fact, *more))

    @property
    def is_over(self) -> bool:
        return self.is_stuck or self.refutation is not None

    def wave(self) -> None:
        """Make every easy move. Only if there is none, make the harder ones."""
        moves = self.offers(easy=True) or self.offers(easy=False)
        self.is_stuck = not moves
        self.waves += 1
        endings = [move for move in moves if not move.deduction.conclusions]
        if endings:
            chains = (self._ended_by(move) for move in endings[: budgets.ENDINGS_COMPARED])
            self.refutation = min(chains, key=lambda chain: chain.cost)
            return
        for move in sorted(moves, key=lambda move: move.difficulty):
            if self.refutation is None and self.is_live(move):
                self.make(move)

    def run(self, waves: int = budgets.MOST_WAVES) -> None:
        for _ in range(waves):
            if self.is_over:
                return
            self.wave()

    def offers(self, *, easy: bool) -> list[Move]:
        if easy:
            stale, self._stale = self._stale, 0
        else:
            stale, self._stale_for_harder = self._stale_for_harder, 0
        return self.toolbox.chain_moves(stale, self.state, easy=easy)

    def make(self, move: Move) -> None:
        step = move.made(self.state)
        if step.is_broken:
            self.refutation = self._ended_by(move)
            return
        self.steps.append(step)
        self.state = step.after
        self.is_stuck = False
        touched = step.touched()
        self.toolbox.work += budgets.WORK_A_STEP + len(touched) // budgets.CHANGES_A_WORK_UNIT
        self.wake(self.toolbox.woken_by(touched))
        for var in touched:
            if not self.state.domains[var]:
                self.make(_dead_end(step, var))
                return

    def wake(self, subjects: int) -> None:
        self.woken |= subjects
        self._stale |= subjects
        self._stale_for_harder |= subjects

    def is_live(self, move: Move) -> bool:
        return not move.deduction.conclusions or any(map(self.state.is_news, move.deduction.conclusions))

    def chain_to(self, goal: Fact) -> Chain:
        return self._behind([goal])._replace(goal=goal)

    def _behind(self, facts: Iterable[Fact]) -> Chain:
        supposed, *followed = self.steps
        needs = Needs(facts)
        steps = needed(followed, needs)
        needs.met_by(supposed)
        return Chain(supposed, steps, needs.left())

    def _ended_by(self, move: Move) -> Chain:
        step = move.made(self.state)
        chain = self._behind(step.facts)
        return chain._replace(steps=[*chain.steps, step], ending=move)


def _dead_end(step: Step, var: Var) -> Move:
    """The step left the variable no candidate. If a rule's upkeep took the last one, say which rule."""
    move = dead_end(var)
    for fact, rule, because in reversed(step.upkeep):
        if fact.var is var and because:
            nothing = Fact(var, 0)
            ending = broken(
                rule,
                facts=[nothing, *because],
                text=later(_last_taken, nothing, rule, because),
            )
            return move._replace(deduction=ending)
    return move


def _last_taken(nothing: Fact, rule: Rule, because: tuple[Fact, ...]) -> str:
    return capital(f"{listed(because)}. So by {rule}, {nothing}.")


def _gist(move: Move) -> tuple[object, ...]:
    return move.technique, *move.deduction.conclusions, *move.deduction.rules


class FewestStepsTrial(Trial):
    """A slower trial that always makes the moves resting on the fewest steps, and so finds shorter chains."""

    def __init__(self, toolbox: Toolbox, state: State, fact: Fact) -> None:
        self._waiting: list[tuple[int, Move]] = []
        """Moves on offer, each with the number of steps that it rests on."""
        self._sources: dict[Var, list[tuple[int, int]]] = defaultdict(list)
        """For each variable, the values that a step ruled out, and that step with all that it rests on."""
        super().__init__(toolbox, state, fact)

    def refute(self, longest: int) -> Chain | None:
        harder_look_at = 0.0
        while not self.refutation:
            fewest = self._queue(self.offers(easy=True), longest)
            if fewest >= min(harder_look_at, longest):
                fewest = self._queue(self.offers(easy=False), longest)
                harder_look_at = fewest * budgets.HARDER_LOOK_GROWTH
            if fewest == longest:
                return None
            nearest = [move for steps, move in self._waiting if steps == fewest]
            for move in sorted(nearest, key=lambda move: (bool(move.deduction.conclusions), move.difficulty)):
                if not self.refutation and self.is_live(move):
                    self.make(move)
        return self.refutation

    def _queue(self, found: list[Move], longest: int) -> int:
        """Add some moves to those that wait. The result is the fewest steps that any rests on, or else `longest`."""
        # A subject offers a move again each time that it is woken, and its facts are costly to work out.
        known = {_gist(move) for _, move in self._waiting}
        self._waiting += [(self._steps_behind(move), move) for move in found if _gist(move) not in known]
        self._waiting = [(steps, move) for steps, move in self._waiting if steps < longest and self.is_live(move)]
        return min((steps for steps, _ in self._waiting), default=longest)

    def make(self, move: Move) -> None:
        number, before = len(self.steps), self.state
        support = self._support(move.deduction.facts)
        if number:  # the supposition is in every chain, so it does not count
            support |= 1 << number
        super().make(move)
        if len(self.steps) > number:
            for var in dict.fromkeys(self.steps[number].touched()):
                self._sources[var].append((before[var] & ~self.state[var], support))

    def _steps_behind(self, move: Move) -> int:
        self.toolbox.work += budgets.WORK_A_STEP
        return self._support(move.deduction.facts).bit_count()

    def _support(self, facts: Iterable[Fact]) -> int:
        """The steps that these facts rest on, as a bitmask."""
        support = 0
        for var, values in facts:
            for gone, steps in self._sources.get(var, ()):
                if gone & ~values or not gone:
                    support |= steps
        return support
