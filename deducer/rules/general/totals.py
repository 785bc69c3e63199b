"""What some terms add up to. A sum of digits becomes an equation, and any other is a `Total`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from deducer.basics.bits import mask_of
from deducer.basics.board import first_cell
from deducer.basics.words import agree, listed
from deducer.errors import PuzzleError
from deducer.model.cnf import TRUE, Cnf
from deducer.model.model import Model
from deducer.model.rule import Fault, TitledRule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.cases import MOST_CASES, Cases, Way, few
from deducer.rules.digits.layer import Digits
from deducer.rules.general.choices import LARGEST_TOTAL, Choice
from deducer.rules.general.terms import Run, Worth, as_term
from deducer.rules.sums.linear import CellSum, Equation, LinearSum

_FEWEST_CELLS_BESIDE_A_NAME = 2
"""With fewer, no house or cage has a hold on the equation, and naming a term would only add steps."""


class Signed(NamedTuple):
    """A term that is added, or with a `sign` of -1, the term that the others add up to."""

    term: Worth
    sign: int


class Total(TitledRule):
    """The `terms` add up to from `least` to `most`."""

    terms: tuple[Signed, ...]
    least: float
    most: float
    aim: str
    """As in `adds up to ...`."""

    @cached_property
    def variables(self) -> Sequence[Var]:
        return list(dict.fromkeys(var for term, _ in self.terms for var in term.variables))

    def add_to(self, model: Model) -> None:
        super().add_to(model)
        # Only then is it known whether the clue may be false.
        model.when_complete.append(self._become_equation)

    def _become_equation(self, model: Model) -> None:
        """Where digits are added to other terms, give each of those a name, so that the whole is an equation."""
        always_holds = self in model.rules and self not in model.conditions
        if self.least != self.most or not always_holds:
            return
        others = [term for term, _ in self.terms if term.as_terms() is None]
        cells = {var for term, _ in self.terms if term not in others for var in term.variables if var.slot}
        if not others or len(cells) < _FEWEST_CELLS_BESIDE_A_NAME:
            return
        worths = [worth for term in others for worth in term.worths(State.blank(model))]
        if min(worths) < 0 or max(worths) > LARGEST_TOTAL:
            return
        named = [Signed(_named(term, model) if term in others else term, sign) for term, sign in self.terms]
        last = named[-1]
        aim = str(last.term) if last.sign < 0 else self.aim
        if equation := _as_equation(self.title, named, int(self.least), aim, self.clue):
            model.rules[model.rules.index(self)] = equation

    def amounts(self, state: State) -> list[set[int]]:
        """What each term may add."""
        return [{sign * worth for worth in term.worths(state)} for term, sign in self.terms]

    def known(self, state: State) -> list[Fact]:
        return [state.fact(var) for var in self.variables if state[var] != var.full]

    def holds(self, state: State) -> bool:
        return not self.fault(state, 0)

    def fault(self, state: State, changed: int) -> Fault | None:
        amounts = self.amounts(state)
        if not all(amounts):
            return None
        if sum(map(min, amounts)) > self.most:
            return Fault([self], self.known(state), f"make {self} too large")
        if sum(map(max, amounts)) < self.least:
            return Fault([self], self.known(state), f"make {self} too small")
        return None

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        amounts = self.amounts(state)
        if math.prod(map(len, amounts)) <= 1:
            return
        found = few(self._ways_to_add_up(amounts), most)
        if found is None:
            return
        terms = listed(term for term, sign in self.terms if sign > 0)
        unsettled = [len(own) > 1 for own in amounts]
        ways = [self._way(chosen, unsettled, state) for chosen in found]
        opening = (
            f"{self.claim}{self._so_far(amounts)}. {'They can only go' if self.is_of_runs else 'It can only be that'}"
        )
        yield Cases([self], self.known(state), opening, ways, f"{self.claim}, which {terms} cannot make.")

    @cached_property
    def is_of_runs(self) -> bool:
        """It adds up the runs from one cell, each of which is then known by its way."""
        runs = [term for term, sign in self.terms if isinstance(term, Run) and sign > 0]
        return len(runs) == len(self.terms) and len({run.cell for run in runs}) == 1

    @property
    def claim(self) -> str:
        return f"the runs from {self} add up to {self.aim}" if self.is_of_runs else f"{self} adds up to {self.aim}"

    def _so_far(self, amounts: Sequence[set[int]]) -> str:
        settled = sum(
            min(own) for own, (_, sign) in zip(amounts, self.terms, strict=True) if len(own) == 1 and sign > 0
        )
        return f", of which {settled} {agree(settled, 'is', 'are')} settled" if settled else ""

    def _ways_to_add_up(self, amounts: list[set[int]]) -> Iterator[tuple[int, ...]]:
        rests = [{0}]  # item k is what the last k terms can add
        for own in reversed(amounts[1:]):
            rests.append({amount + rest for amount in own for rest in rests[-1]})
        unfinished: list[tuple[int, ...]] = [()]
        while unfinished:
            chosen = unfinished.pop()
            if len(chosen) == len(amounts):
                yield chosen
                continue
            so_far, later = sum(chosen), rests[-1 - len(chosen)]
            for amount in sorted(amounts[len(chosen)], reverse=True):
                if any(self.least <= so_far + amount + rest <= self.most for rest in later):
                    unfinished.append((*chosen, amount))

    def _way(self, amounts: Sequence[int], unsettled: Sequence[bool], state: State) -> Way:
        shown, facts = [], []
        for amount, is_open, (term, sign) in zip(amounts, unsettled, self.terms, strict=True):
            facts += term.narrowed([sign * amount], state)
            if is_open and self.is_of_runs:
                shown += [f"{amount} {cast(Run, term).way}"] if amount else []
            elif is_open:
                shown.append(term.counting(sign * amount))
        return Way(listed(shown) if shown else "no farther", facts)

    def truth(self, cnf: Cnf) -> int:
        totals = {0: TRUE}
        for term, sign in self.terms:
            ways: dict[int, list[int]] = {}
            for worth, filled in term.literals(cnf):
                for total, literal in totals.items():
                    ways.setdefault(total + sign * worth, []).append(cnf.all_of((literal, filled)))
            totals = {total: cnf.any_of(literals) for total, literals in ways.items()}
        return cnf.any_of(literal for total, literal in totals.items() if self.least <= total <= self.most)

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))


class NamedWorth(Total):
    """An unknown that is just what a term is worth. The term comes first."""

    is_definition = True

    def cases(self, state: State, most: int = MOST_CASES) -> Iterator[Cases]:
        """It is no clue, so it has no ways to list."""
        return iter(())


def _named(term: Worth, model: Model) -> Worth:
    """The unknown that stands for a term. Sums that share the term share it."""
    known = model.rules_of(NamedWorth)
    for rule in known:
        own, name = rule.terms
        if own.term is term:
            return name.term
    noun = f"the length of {term}" if isinstance(term, Run) else f"the worth of {term}"
    if namesakes := sum(rule.aim.startswith(noun) for rule in known):
        noun += f" ({namesakes + 1})"
    worths = mask_of(term.worths(State.blank(model)))
    number = as_term(model.variable(noun.removeprefix("the "), worths, noun=noun, supposed=False))
    model.rules.append(NamedWorth(noun, (Signed(term, 1), Signed(number, -1)), 0, 0, noun))
    return number


class ClueSum(CellSum):
    source: str | None

    @property
    def clue(self) -> str | None:
        return self.source


class WeightedSum(LinearSum):
    """Digits that add up to other digits, or that count more than once."""

    title: str
    given: Equation
    aim: str
    """As in `adds up to ...`."""
    source: str | None

    @property
    def name(self) -> str:
        return self.title

    @property
    def clue(self) -> str | None:
        return self.source

    @property
    def equation(self) -> Equation:
        return self.given

    def claim(self, state: State) -> str:
        return f"{self} adds up to {self.aim}"


def Sum(  # it reads as a rule, like the others
    title: str,
    terms: Iterable[Var | Choice | Worth | Fact],
    total: int | Var | Choice | Worth | None = None,
    *,
    at_least: int | None = None,
    at_most: int | None = None,
    source: object = None,
) -> Total | LinearSum:
    """Some unknowns or `Worth`s add up to `total`, or to from `at_least` to `at_most`. A fact counts 1 if it holds."""
    clue = None if source is None else str(source)
    # A run that starts at the edge of the board is not worth a mention.
    signed = [Signed(term, 1) for term in map(as_term, terms) if term.variables or not isinstance(term, Run)]
    if total is None:
        return _limited(title, signed, at_least, at_most, clue)
    if type(total) is int:
        number, aim = total, str(total)
    else:
        unknown = as_term(cast(Var, total))
        signed.append(Signed(unknown, -1))
        number, aim = 0, str(unknown)
    equation = _as_equation(title, signed, number, aim, clue)
    return equation or Total(title, tuple(signed), number, number, aim, source=clue)


def _limited(title: str, terms: Sequence[Signed], at_least: int | None, at_most: int | None, clue: str | None) -> Total:
    least, most, limits = -math.inf, math.inf, []
    if at_least is not None:
        least = at_least
        limits.append(f"at least {at_least}")
    if at_most is not None:
        most = at_most
        limits.append(f"at most {at_most}")
    if not limits:
        raise PuzzleError(f"{title}: a Sum needs a total, at_least or at_most")
    return Total(title, tuple(terms), least, most, listed(limits), source=clue)


def _as_equation(title: str, terms: Sequence[Signed], number: int, aim: str, clue: str | None) -> LinearSum | None:
    """The same rule with all the techniques of killer cages, if it only adds up multiples of digits and totals."""
    parts = [(Equation((), number), 1)]
    for term, sign in terms:
        part = term.as_terms()
        if part is None:
            return None
        parts.append((part, sign))
    equation = Equation.combined(parts)
    cells = [term for term in equation.terms if term.is_cell]
    if not cells:
        return None
    digits = cast(Digits, cells[0].var.layer)
    last = terms[-1]
    total = equation.terms[-1].var if last.sign < 0 else number
    is_number_or_unknown = not isinstance(total, Var) or (not total.slot and str(total) == aim)
    plain = ClueSum(digits, tuple(first_cell(term.var.cells) for term in cells), title, total, clue)
    if is_number_or_unknown and plain.equation == equation:
        return plain
    return WeightedSum(digits, title, equation, aim, clue)
