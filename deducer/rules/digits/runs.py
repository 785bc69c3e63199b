"""Which run a renban holds. A person goes through its few runs, and not through the digits of one of its cells."""

from collections.abc import Iterable, Sequence
from functools import partial

from deducer.basics.bits import bits, lowest, mask_of, span
from deducer.basics.cache import remembered
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import Elimination, State, eliminations
from deducer.model.variables import Values, Var
from deducer.reasoning.cases import MOST_CASES
from deducer.reasoning.choices import Choice
from deducer.rules.digits.digit_sets import digit_sets
from deducer.rules.digits.lines import Renban

_SHORTEST = 3


@remembered
def runs_that_fit(high: int, candidates: tuple[Values, ...]) -> list[Values]:
    """The runs that can be dealt out to cells with these candidates."""
    length = len(candidates)
    runs = (span(low, low + length - 1) for low in range(high - length + 2))
    return [run for run in runs if digit_sets(high).fitting(tuple(values & run for values in candidates))]


class RenbanRun(Rule):
    """`run` is the lowest digit on the line, or the start of the last run if all are higher."""

    line: Renban
    run: Var
    is_definition = True
    eliminates = True

    @property
    def name(self) -> str:
        return self.line.name

    @property
    def variables(self) -> Sequence[Var]:
        return [self.run, *self.line.variables]

    def holds(self, state: State) -> bool:
        return state.value(self.run) == min(*self.line.read(state), bits(self.run.full)[-1])

    def encode(self, cnf: Cnf) -> None:
        starts = bits(self.run.full)
        for start in starts:
            here = [cnf.lit(var, start) for var in self.line.variables]
            for later in starts[starts.index(start) + 1 :]:
                for literal in here:
                    cnf.add(-cnf.lit(self.run, later), -literal)
            if start != starts[-1]:
                cnf.add(-cnf.lit(self.run, start), *here)

    def upkeep(self, state: State, var: Var) -> Iterable[Elimination]:
        if var is not self.run:
            return ()
        start = state.value(var)
        run = span(start, start + len(self.line.cells) - 1)
        return eliminations([cell.within(run) for cell in self.line.variables], self.line, (state.fact(var),))

    def fitting(self, state: State) -> list[Values]:
        """The runs that fit the candidates, and that no what-if has ruled out."""
        runs = runs_that_fit(self.line.digits.high, tuple([state[var] for var in self.line.variables]))
        return [run for run in runs if state[self.run] >> lowest(run) & 1]

    def worth_supposing(self, state: State, _: Var) -> Values:
        runs = self.fitting(state)
        return mask_of(map(lowest, runs)) if len(runs) > 1 else 0

    def choices(self, state: State) -> Iterable[Choice]:
        starts = bits(self.worth_supposing(state, self.run))
        if 0 < len(starts) <= MOST_CASES:
            yield Choice(tuple(map(self.run.is_, starts)), tuple(map(state.fact, self.variables)), self.line)


def _spelled(length: int, start: int) -> str:
    return f"{start}-{start + length - 1}"


def add_renban_runs(model: Model) -> None:
    for line in model.rules_of(Renban):
        digits, length = line.digits, len(line.cells)
        if _SHORTEST <= length < digits.size and line not in model.conditions:
            starts = span(digits.low, digits.high - length + 1)
            run = model.variable(f"{line.clue} run", starts, noun=line.name, label=partial(_spelled, length))
            rule = RenbanRun(line, run)
            model.add(rule)
            model.worth_supposing[run] = rule.worth_supposing
