"""Exactly one of some clues is false. It wraps clue rules of any kind."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import bits, is_single, lowest, mask_of, span
from deducer.basics.board import Cells
from deducer.basics.words import agree, capital, listed, some
from deducer.errors import unknown
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Values, Var
from deducer.shapes import Caption, Shape

FEW_SUSPECTS = 6


class Liar:
    """Which clue is false. A set of the values of `var` is a set of clues, numbered in the order of `names`.

    Make it before the clues if other rules read it, and then `doubt` them.
    """

    key = "false_clue"

    def __init__(self, model: Model, names: Sequence[str]) -> None:
        self.model = model
        self.names = list(names)
        self.clues: list[Rule] = []
        self.bit: dict[Rule, Values] = {}
        self.var = model.variable(
            "false clue",
            # With no clue there is one value that stands for none, so that a step can say what is wrong.
            span(0, max(len(names), 1) - 1),
            noun="the false clue",
            label=lambda value: names[value] if names else None,
            phrase=self._words,
            answer=True,
            announced=True,
        )
        self.rule = OneLie(self)
        model.add(self.rule)
        model.answers.append(self)
        model.worth_supposing[self.var] = self._worth_supposing
        model.why_trusted = self._why_trusted

    def doubt(self, clues: Iterable[Rule], *, negated: bool = False) -> None:
        """Let each clue hold only if it is not the false one. That one is discarded, or else `negated`."""
        by_name = {clue.clue: clue for clue in clues}
        self.clues = [by_name[name] for name in self.names]
        for value, clue in enumerate(self.clues):
            self.bit[clue] = 1 << value
            self.model.conditions[clue] = self.var.is_not(value)
        if negated:
            self.model.add(*(Misses(self, clue) for clue in self.clues))

    def among(self, clues: Iterable[Rule]) -> Values:
        """Those of some rules that are clues."""
        found = 0
        for clue in clues:
            found |= self.bit.get(clue, 0)
        return found

    def named(self, clues: Values, word: str = "and") -> str:
        return some([self.clues[value] for value in bits(clues)], FEW_SUSPECTS, word)

    def write(self, state: State) -> Json:
        return self.names[state.value(self.var)]

    def read(self, value: Json) -> Iterator[Fact]:
        if value is not None:
            if (name := str(value).strip().lower()) not in self.names:
                raise unknown("clue", name, self.names)
            yield self.var.is_(self.names.index(name))

    def _words(self, fact: Fact) -> str:
        suspects, valid = fact.values, fact.var.full & ~fact.values
        if not suspects or not self.clues:
            return "no clue is left to be the false one"
        if is_single(suspects) or suspects.bit_count() < valid.bit_count() or not valid:
            return f"the false clue is {self.named(suspects, 'or')}"
        return f"{self.named(valid)} {agree(valid.bit_count(), 'is', 'are')} valid"

    def _why_trusted(self, rules: Sequence[Rule], state: State) -> str:
        """Why the clues among some rules can be trusted."""
        suspects, used = state[self.var], self.among(rules)
        if not used or not suspects:
            return ""
        names = listed(self.names[value] for value in bits(used)) if used.bit_count() <= FEW_SUSPECTS else "these cells"
        these = f"The {agree(used.bit_count(), 'clue', 'clues')} at {names} {agree(used.bit_count(), 'is', 'are')}"
        if suspects.bit_count() > FEW_SUSPECTS:
            return f"({these} known to be valid.)"
        return f"({these} valid, as the false one is at {listed((self.names[v] for v in bits(suspects)), 'or')}.)"

    def _worth_supposing(self, state: State, var: Var) -> Values:
        """Supposing any clue false lets a chain use all the others, so of many suspects a few are enough."""
        suspects = state.candidates(var)
        if len(suspects) > FEW_SUSPECTS:
            suspects = [suspects[0], suspects[len(suspects) // 2], suspects[-1]]
        return mask_of(suspects)


class OneLie(Rule):
    """Exactly one clue is false."""

    liar: Liar

    @property
    def name(self) -> str:
        return "the rule that exactly one clue is false"

    @property
    def variables(self) -> Sequence[Var]:
        return [self.liar.var]

    def holds(self, state: State) -> bool:
        return bool(self.liar.names)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(*(cnf.lit(self.liar.var, value) for value in range(len(self.liar.names))))

    def draw(self, state: State) -> Iterable[Shape]:
        known = state.fact(self.liar.var)
        if known.values != known.var.full and known.values.bit_count() <= FEW_SUSPECTS:
            yield Caption(capital(f"{known}."))


class Misses(Rule):
    """If this clue is the false one, what it says is untrue."""

    liar: Liar
    claim: Rule

    @property
    def name(self) -> str:
        return f"the rule that {self.claim} is wrong if it is the false clue"

    @cached_property
    def lie(self) -> Fact:
        return self.liar.var.is_(lowest(self.liar.bit[self.claim]))

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.claim.variables, self.liar.var]

    @property
    def clue(self) -> str | None:
        return self.claim.clue

    @property
    def where(self) -> Cells:
        return self.claim.where

    def holds(self, state: State) -> bool:
        return not (state.knows(self.lie) and self.claim.holds(state))

    def encode(self, cnf: Cnf) -> None:
        cnf.add(-cnf.fact(self.lie), -self.claim.truth(cnf))


def add_liar(model: Model, clues: Sequence[Rule], *, negated: bool = False) -> Liar:
    """Make exactly one of these rules of the model false. Each must come from a clue of its own."""
    liar = Liar(model, [str(clue.clue) for clue in clues])
    liar.doubt(clues, negated=negated)
    return liar
