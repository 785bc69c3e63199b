"""Lemmas about sums: what a house adds up to, and what is left when sums are added and taken away."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from deducer.basics.bits import lowest
from deducer.basics.words import capital, listed
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Var
from deducer.rules.digits.houses import House
from deducer.rules.digits.lines import Match
from deducer.rules.digits.relations import Tie
from deducer.rules.sums.linear import CellSum, Equation, LinearSum

_MOST_TERMS_SHOWN = 9
_PLACED = re.compile(r"(.+?)( at | from )(\S+|\S+ to \S+)")
_NUMBERED = re.compile(r"([a-zA-Z]+)( )(\S+)")


class HouseTotal(LinearSum):
    """A house holds each digit once, so it adds up to the sum of the digits: 45 at size 9."""

    house: House
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.house]

    @property
    def name(self) -> str:
        return f"the total of {self.house}"

    @property
    def clue(self) -> str | None:
        return self.house.clue

    @cached_property
    def equation(self) -> Equation:
        return Equation.of(((var, 1) for var in self.house.variables), sum(self.digits.values))

    def claim(self, state: State) -> str:
        return f"{self.house} adds up to {self.equation.constant}"


class EqualCells(LinearSum):
    """Two cells that a clone or a palindrome ties together hold the same digit, so their difference is 0."""

    rule: Match
    tie: Tie
    is_lemma = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [self.rule] if self.tie in self.rule.ties else []

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def clue(self) -> str | None:
        return self.rule.clue

    @cached_property
    def equation(self) -> Equation:
        return Equation.of(zip(map(self.digits.__getitem__, self.tie), (1, -1), strict=True), 0)

    def claim(self, state: State) -> str:
        return f"{self} makes two cells equal"


def equal_cells(model: Model) -> list[EqualCells]:
    matches = (rule for rule in model.rules if isinstance(rule, Match) and rule not in model.conditions)
    return [EqualCells(rule.digits, rule, tie) for rule in matches for tie in rule.ties]


class DerivedSum(LinearSum):
    """Equations that hold still hold when each is multiplied by a number and all are added.

    The first of the `parts` are taken once each: house totals, or else one other sum.
    """

    parts: tuple[tuple[LinearSum, int], ...]
    is_lemma = True
    claim_has_equation = True

    def parents(self, model: Model) -> Iterable[Rule]:
        return [part for part, _ in self.parts]

    @cached_property
    def houses(self) -> list[House]:
        return [part.house for part, _ in self.parts if isinstance(part, HouseTotal)]

    @property
    def name(self) -> str:
        return f"what is left of {together(self.houses) if self.houses else self.parts[0][0]}"

    @cached_property
    def equation(self) -> Equation:
        return Equation.combined([(part.equation, times) for part, times in self.parts])

    @property
    def grounds(self) -> Sequence[Rule]:
        return (*(part for part, _ in self.parts), self)

    def recap(self, text: str, state: State) -> str:
        """A sentence that derives the equation, for a reader who has seen that done."""
        first = self.parts[0][0]
        source = first.name if isinstance(first, DerivedSum) else self.name
        return text.replace(capital(self.claim(state)), f"As found before for {source}, {self.equation}", 1)

    def claim(self, state: State) -> str:
        houses, (first, _) = self.houses, self.parts[0]
        if houses:
            total = len(houses) * sum(self.digits.values)
            start = f"{together(houses)} {'add' if len(houses) > 1 else 'adds'} up to {total}"
        else:
            start = _in_full(first, state)
        parts = list(self.parts[len(houses) or 1 :])
        crossing = [part for part in parts if not isinstance(part[0], CellSum)]
        if houses and len(crossing) == 1:
            # One sum of another kind is put in first, so that the reader does one thing at a time.
            parts.remove(crossing[0])
            start += f", and {_in_full(crossing[0][0], state)}"
            between = DerivedSum(self.digits, (*self.parts[: len(houses)], crossing[0])).equation
            if parts and len(between.terms) > _MOST_TERMS_SHOWN:
                return f"{start}. Putting that in and then {_moves(parts)} leaves {self.equation}"
            start += f". Together that makes {between}"
        return f"{start}. {capital(_moves(parts))} leaves {self.equation}" if parts else start


class EqualGroups(DerivedSum):
    """One group less another with the same unknown total."""

    @property
    def name(self) -> str:
        return f"the equal sums of {together([part for part, _ in self.parts])}"


def _in_full(rule: LinearSum, state: State) -> str:
    return rule.claim(state) if rule.claim_has_equation else f"{rule.claim(state)}: {rule.equation}"


def _moves(parts: Sequence[tuple[LinearSum, int]]) -> str:
    """`taking away the cage at r1c1 (7) and twice the cage at r1c3 (9)`."""
    moves = []
    for verb, sign in (("adding", 1), ("taking away", -1)):
        groups = ((times, [part for part, own in parts if own == sign * times]) for times in (1, 2))
        if told := [f"{'twice ' * (times - 1)}{described(sums)}" for times, sums in groups if sums]:
            moves.append(f"{verb} {' and '.join(told)}")
    return listed(moves)


def described(sums: Sequence[LinearSum]) -> str:
    """`the cages at r1c1 and r1c3 (7 + 9)`. A sum of another kind comes with its equation."""
    sums = sorted(sums, key=lambda rule: lowest(rule.where))
    kinds = (f"{together(rules)} ({_totals(rules)})" for rules in by_noun(it for it in sums if isinstance(it, CellSum)))
    return listed([*kinds, *(f"{rule} ({rule.equation})" for rule in sums if not isinstance(rule, CellSum))])


def by_noun(sums: Iterable[CellSum]) -> list[list[CellSum]]:
    """In groups that `together` names at once."""
    kinds: dict[str, list[CellSum]] = defaultdict(list)
    for rule in sums:
        kinds[named[1] if (named := _PLACED.fullmatch(rule.name)) else rule.name].append(rule)
    return list(kinds.values())


def _totals(sums: Sequence[CellSum]) -> str:
    totals = [rule.total for rule in sums]
    if not any(isinstance(total, Var) for total in totals):
        return "+".join(map(str, totals)) + (f" = {sum(totals)}" if len(totals) > 1 else "")
    names = [str(total) for total in totals]
    return " + ".join(
        name if names.count(name) == 1 else f"{names.count(name)} x {name}" for name in dict.fromkeys(names)
    )


def together(rules: Sequence[Rule]) -> str:
    """Names that differ only in their place, said once: `rows 1 and 2`, `the cages at r1c1 and r1c3`."""
    names = [named for rule in rules if (named := _PLACED.fullmatch(rule.name) or _NUMBERED.fullmatch(rule.name))]
    if len(names) < max(len(rules), 2) or len({named.group(1, 2) for named in names}) > 1:
        return listed(rules)
    noun, word, _ = names[0].groups()
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}es" if noun.endswith(("x", "h", "s")) else f"{noun}s"
    return f"{plural}{word}{listed(named[3] for named in names)}"
