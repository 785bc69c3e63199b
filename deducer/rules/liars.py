"""Some of a set of clues are false. It wraps clue rules of any kind."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from deducer.basics.bits import bits, is_single, mask_of, span, union
from deducer.basics.board import Cells
from deducer.basics.words import agree, capital, listed, some
from deducer.errors import PuzzleError, unknown
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Json, Values, Var
from deducer.rules.general.choices import Choice
from deducer.rules.general.counts import Count
from deducer.rules.general.whole_clue import WholeClue
from deducer.shapes import Caption, Shape

FEW_SUSPECTS = 6


class Liar:
    """Which clue is false. A set of the values of `var` is a set of clues, numbered in the order of `names`.

    Make it before the clues if other rules read it, and then `doubt` them.
    """

    key = "false_clue"

    def __init__(self, model: Model, names: Sequence[str], where: str = "") -> None:
        self.model = model
        self.within = f" in {where}" if where else ""
        self.names = list(names)
        self.clues: list[Rule] = []
        self.bit: dict[Rule, Values] = {}
        self.var = model.variable(
            f"false clue{self.within}",
            # With no clue there is one value that stands for none, so that a step can say what is wrong.
            span(0, max(len(names), 1) - 1),
            noun=f"the false clue{self.within}",
            label=lambda value: names[value] if names else None,
            phrase=self._words,
            answer=not where,
            announced=True,
        )
        model.clues_only_restrict = False
        self.rule = OneLie(self)
        model.add(self.rule)
        if not where:
            model.answers.append(self)
        model.worth_supposing[self.var] = self._worth_supposing

    def doubt(self, clues: Iterable[Rule], *, negated: bool = False) -> None:
        """Let each clue hold only if it is not the false one. That one is discarded, or else `negated`."""
        by_name = {clue.clue or clue.name: clue for clue in clues}
        self.clues = [by_name[name] for name in self.names]
        for value, clue in enumerate(self.clues):
            for rule in _doubt(self.model, clue, self.var.is_not(value)):
                self.bit[rule] = 1 << value
        if negated:
            self.model.add(*(Misses(self.model.conditions[clue].opposite, clue) for clue in self.clues))

    def among(self, clues: Iterable[Rule]) -> Values:
        """Those of some rules that are clues."""
        found = 0
        for clue in clues:
            found |= self.bit.get(clue, 0)
        return found

    def named(self, clues: Values, word: str = "and") -> str:
        return some([self.clues[value] for value in bits(clues)], FEW_SUSPECTS, word)

    def write(self, state: State) -> Json:
        return self.var.label(state.value(self.var))

    def read(self, value: Json) -> Iterator[Fact]:
        if value is not None:
            name = str(value).strip().lower()
            if name not in self.names:
                raise unknown("clue", name, self.names)
            yield self.var.is_(self.names.index(name))

    def _words(self, fact: Fact) -> str:
        suspects, valid = fact.values, fact.var.full & ~fact.values
        if not suspects or not self.clues:
            return f"no clue{self.within} is left to be the false one"
        if is_single(suspects) or suspects.bit_count() < valid.bit_count() or not valid:
            return f"{self.var} is {self.named(suspects, 'or')}"
        return f"{self.named(valid)} {agree(valid.bit_count(), 'is', 'are')} valid"

    def why_trusted(self, rules: Sequence[Rule], state: State) -> str:
        """Why the clues among some rules can be trusted."""
        suspects, used = state[self.var], self.among(rules)
        if not used or not suspects:
            return ""
        names = listed(map(self._place, bits(used))) if used.bit_count() <= FEW_SUSPECTS else "these cells"
        these = f"The {agree(used.bit_count(), 'clue', 'clues')} at {names} {agree(used.bit_count(), 'is', 'are')}"
        if suspects.bit_count() > FEW_SUSPECTS:
            return f"({these} known to be valid.)"
        return f"({these} valid, as the false one is at {listed(map(self._place, bits(suspects)), 'or')}.)"

    def _place(self, value: int) -> str:
        """`r1c1`, for a clue that is named `cage r1c1` or `cage r1c1 (2)`."""
        return re.sub(r" \(\d+\)$", "", self.names[value]).split()[-1]

    def _worth_supposing(self, state: State, var: Var) -> Values:
        """Supposing any clue false lets a chain use all the others, so of many suspects a few are enough."""
        suspects = state.candidates(var)
        if len(suspects) > FEW_SUSPECTS:
            suspects = [suspects[0], suspects[len(suspects) // 2], suspects[-1]]
        return mask_of(suspects)


def _doubt(model: Model, clue: Rule, is_valid: Fact) -> list[Rule]:
    """Make a clue hold only if it is valid. The result is the rules that now have that condition."""
    doubted = [clue]
    if isinstance(clue, WholeClue):
        doubted += [part for part, condition in clue.parts.items() if not condition]
        # A rule has one condition at most, so a part that has its own is left to the whole clue.
        for part in [part for part in clue.parts if part not in doubted]:
            model.rules.remove(part)
            del model.conditions[part]
    for rule in doubted:
        model.make_conditional(rule, is_valid)
    return doubted


class OneLie(Rule):
    """Exactly one clue is false."""

    liar: Liar

    @property
    def name(self) -> str:
        return f"the rule that exactly one clue{self.liar.within} is false"

    @property
    def variables(self) -> Sequence[Var]:
        return [self.liar.var]

    def holds(self, state: State) -> bool:
        return bool(self.liar.names)

    def why_trusted(self, rules: Sequence[Rule], state: State) -> str:
        return self.liar.why_trusted(rules, state)

    def in_draft(self) -> Rule | None:
        return self if self.liar.names else None

    def encode(self, cnf: Cnf) -> None:
        cnf.add(*(cnf.lit(self.liar.var, value) for value in range(len(self.liar.names))))

    def draw(self, state: State) -> Iterable[Shape]:
        known = state.fact(self.liar.var)
        if not self.liar.within and known.values != known.var.full and known.values.bit_count() <= FEW_SUSPECTS:
            yield Caption(capital(f"{known}."))


class Misses(Rule):
    """If this clue is the false one, what it says is untrue."""

    lie: Fact
    claim: Rule

    @property
    def name(self) -> str:
        return f"the rule that {self.claim} is wrong if it is the false clue"

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [*self.claim.variables, self.lie.var]

    @property
    def clue(self) -> str | None:
        return self.claim.clue

    @property
    def where(self) -> Cells:
        return self.claim.where

    def in_draft(self) -> None:
        """The false clue may be yet to come, so one of these is only set aside."""

    def holds(self, state: State) -> bool:
        return not (state.knows(self.lie) and self.claim.holds(state))

    def encode(self, cnf: Cnf) -> None:
        if type(self.claim).truth is not Rule.truth:
            cnf.add(-cnf.fact(self.lie), -self.claim.truth(cnf))

    def fault(self, state: State, changed: Cells) -> Fault | None:
        suspects = [rule for rule in state.model.view(_misses)[self.lie.var] if state.allows(rule.lie)]
        if self not in suspects or state[self.lie.var] & ~union(rule.lie.values for rule in suspects):
            return None
        facts = [state.fact(self.lie.var)]
        for rule in suspects:
            if (assured := rule.claim.assured_by(state)) is None:
                return None
            facts += assured
        claims = listed(rule.claim for rule in suspects)
        false_clue = str(self.lie.var).removeprefix("the ")
        return Fault(suspects, facts, f"make {claims} come true, and leave no {false_clue}")

    def cuts(self, cnf: Cnf, state: State) -> Iterator[Sequence[int]]:
        """For a clue that has no literal of its own, each filling that makes it true is ruled out as it turns up."""
        if state.knows(self.lie) and (facts := self.claim.assured_by(state)) is not None:
            yield [-cnf.fact(fact) for fact in (self.lie, *facts)]


def _misses(model: Model) -> dict[Var, list[Misses]]:
    by_lie = defaultdict(list)
    for rule in model.rules_of(Misses):
        by_lie[rule.lie.var].append(rule)
    return by_lie


class Liars:
    """Exactly `count` of some rules are false. They may be in the model already.

    `where` names the set, on a board that has several: `the room at r1c1`.
    """

    def __init__(self, rules: Iterable[Rule], count: int = 1, *, where: str = "") -> None:
        self.rules, self.count, self.where = list(rules), count, where
        if wrong := [rule for rule in self.rules if not isinstance(rule, Rule) or rule.is_lemma]:
            raise PuzzleError(f"Liars takes single rules, such as a Count or a Sum, not a {type(wrong[0]).__name__}")
        if wrong := [rule for rule in self.rules if isinstance(rule, Count) and rule.has_unknown_total]:
            raise PuzzleError(f"{wrong[0]} counts to an unknown; to doubt it, say it as Sum(title, facts, total)")

    def add_to(self, model: Model) -> None:
        model.refuse_condition("Liars")
        names = [rule.clue or rule.name for rule in self.rules]
        if twice := [name for name in names if names.count(name) > 1]:
            raise PuzzleError(f"{twice[0]} is several rules, and a clue that may be false must be one")
        model.rules += [rule for rule in self.rules if rule not in model.rules]
        if bound := [rule for rule in self.rules if rule in model.conditions]:
            raise PuzzleError(f"{bound[0]} holds only under a condition, so it cannot be one that may be false")
        if self.count == 1:
            if not self.where and any(not rule.liar.within for rule in model.rules_of(OneLie)):
                raise PuzzleError("the board has several sets of Liars; give each a where= of its own")
            Liar(model, names, self.where).doubt(self.rules, negated=True)
            return
        model.clues_only_restrict = False
        lies = [Choice(model, rule.name, ("true", "false")).is_("false") for rule in self.rules]
        within = f" in {self.where}" if self.where else ""
        model.add(Count(f"the count of false clues{within}", lies, self.count))
        for rule, lie in zip(self.rules, lies, strict=True):
            _doubt(model, rule, lie.opposite)
            model.add(Misses(lie, rule))
