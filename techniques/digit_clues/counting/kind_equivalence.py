"""Set equivalence on kinds of digit: two sets of cells that hold the same digits have as many high ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deducer.basics.bits import bits, union
from deducer.basics.board import Cells, first_cell
from deducer.basics.words import capital, count, listed, named, numbers
from deducer.model.cnf import Cnf, at_least
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, broken, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.lemmas import ProvedLemma
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import digit_grid
from deducer.rules.digits.layer import Digits
from deducer.rules.digits.pairs import without_place
from deducer.rules.sums.lemmas import houses_named

from .._lemma_store import kept
from ._demands import Demand, counted_clues, demands_of, kinds_of
from ._house_overlays import HouseOverlay, HouseOverlays, set_against

_FEW_HOUSES = 3
_MOST_CLUES = 10
_MOST_OFFERED = 2


class Tally(NamedTuple):
    """Some cells hold at least so many of a kind: what the `demands` ask, and one for each other that is `sure`."""

    cells: Cells
    kind: Values
    sure: Cells
    demands: tuple[Demand, ...] = ()

    @property
    def plain(self) -> Cells:
        return self.cells & ~union(demand.cells for demand in self.demands)

    @property
    def loose(self) -> Cells:
        """The cells that add nothing to it."""
        return self.plain & ~self.sure

    def told(self, counted: Values) -> list[tuple[int, str]]:
        """How many digits of the counted kind its parts have, at least or else at most, and the words for that."""
        alike: dict[tuple[int, str], list[Demand]] = defaultdict(list)
        for demand in sorted(self.demands, key=lambda demand: first_cell(demand.cells)):
            alike[_amount(demand, counted), without_place(demand.clue.name)].append(demand)
        shares = []
        for (amount, noun), demands in alike.items():
            if len(demands) > 2 and noun.startswith("the "):
                where = f"on each of {count(len(demands), noun.removeprefix('the '))}"
                shares.append((amount * len(demands), f"{amount or 'none'} {where}"))
            else:
                shares += [(amount, f"{amount or 'none'} {_where(demand)}") for demand in demands]
        if cells := self.plain & self.sure if counted == self.kind else self.loose:
            shares.append((cells.bit_count(), f"{cells.bit_count()} in {named(cells)}"))
        return shares


def _amount(demand: Demand, counted: Values) -> int:
    return demand.least if counted == demand.kind else demand.cells.bit_count() - demand.least


def _where(demand: Demand) -> str:
    return f"on {demand.clue}" if demand.cells == demand.clue.cells else f"in {named(demand.cells)} of {demand.clue}"


class Balance(NamedTuple):
    """The first side of an overlay has as many of a kind as the second, and those of the full sets.

    So its digits of that kind, and the second side's digits of the other kind, have a known total. The tallies of
    those reach it, or are `over` it.
    """

    overlay: HouseOverlay
    first: Tally
    twice: Tally
    second: Tally
    over: int

    @property
    def tallies(self) -> Sequence[Tally]:
        return self.first, self.twice, self.second

    @property
    def demands(self) -> Sequence[Demand]:
        return *self.first.demands, *self.second.demands

    @property
    def counted(self) -> Values:
        """Of the two kinds, the one with fewer digits is told."""
        return min(self.first.kind, self.second.kind, key=lambda kind: (kind.bit_count(), kind))

    @property
    def difficulty(self) -> float:
        return 6.5 if len(self.overlay.added) + len(self.overlay.taken) <= _FEW_HOUSES else 7.0

    def rules(self) -> list[Rule]:
        clues = (rule for demand in self.demands for rule in demand.clue.rules)
        return list(dict.fromkeys([*self.overlay.added, *self.overlay.taken, *clues]))

    def facts(self, digits: Digits, state: State) -> list[Fact]:
        sure = (var.within(tally.kind) for tally in self.tallies for var in digits.at(tally.plain & tally.sure))
        return [*sure, *(fact for demand in self.demands for fact in demand.facts(state))]

    def text(self) -> str:
        added, taken, sides, _ = self.overlay
        counted = self.counted
        bounds = ("at least", "at most") if counted == self.first.kind else ("at most", "at least")
        again = [(amount, f"{words} again") for amount, words in self.twice.told(counted)]
        first_has = _added_up(bounds[0], self.first.told(counted) + again)
        full_sets = len(added) - len(taken)
        extra = full_sets * counted.bit_count()
        doubled = f", counting {named(sides.twice)} twice," if sides.twice else ""
        if not taken:
            supply = f"{houses_named(added)}{doubled} have {extra} cells that are {numbers(counted)}"
            return f"{capital(supply)}. By their clues they have {first_has}."
        surplus = f", of which the first set has {extra} more" if full_sets else ""
        return (
            f"{set_against(added, taken, sides.first, sides.second, doubled)} "
            f"Count the cells that are {numbers(counted)}{surplus}. The first set has {first_has}. "
            f"The second has {_added_up(bounds[1], self.second.told(counted))}."
        )


def _added_up(bound: str, shares: Sequence[tuple[int, str]]) -> str:
    total = sum(amount for amount, _ in shares)
    if not shares:
        return "none" if bound == "at most" else "perhaps none"
    if len(shares) == 1 and shares[0][1].startswith(f"{total} "):
        return f"{bound} {shares[0][1]}"
    return f"{bound} {total}: {listed(words for _, words in shares)}"


class ExactCounts(ProvedLemma):
    """No part of either side has more than its tally gives it."""

    digits: Digits
    balance: Balance
    known: Sequence[Fact]

    @property
    def name(self) -> str:
        return f"the count of {numbers(self.balance.counted, 'and')}"

    @property
    def title(self) -> str:
        return "Matching kinds"

    @property
    def difficulty(self) -> float:
        return self.balance.difficulty

    @property
    def statement(self) -> str:
        return f"each count of {numbers(self.balance.counted, 'and')} is exact"

    @property
    def proof(self) -> str:
        return f"{self.balance.text()} That leaves nothing to spare, so {self.statement}."

    @property
    def premises(self) -> Sequence[Fact]:
        return self.known

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.balance.rules()

    @property
    def where(self) -> Cells:
        return self.balance.first.cells | self.balance.second.cells

    @cached_property
    def variables(self) -> Sequence[Var]:
        own = (var for demand in self.balance.demands for var in demand.clue.variables)
        return list(dict.fromkeys([*self.digits.at(self.where), *own]))

    @cached_property
    def of_loose_cells(self) -> list[Fact]:
        facts = (var.without(tally.kind) for tally in self.balance.tallies for var in self.digits.at(tally.loose))
        return list(dict.fromkeys(facts))

    def _limits(self) -> Iterator[tuple[list[Fact], int]]:
        """Some facts, and the most of them that hold."""
        for tally in self.balance.tallies:
            yield [var.within(tally.kind) for var in self.digits.at(tally.loose)], 0
            for demand in tally.demands:
                yield [var.within(tally.kind) for var in self.digits.at(demand.cells)], demand.least

    def holds(self, state: State) -> bool:
        return all(sum(map(state.knows, facts)) <= most for facts, most in self._limits())

    def truth(self, cnf: Cnf) -> int:
        return cnf.all_of(-at_least(cnf.count(map(cnf.fact, facts)), most + 1) for facts, most in self._limits())

    def encode(self, cnf: Cnf) -> None:
        cnf.add(self.truth(cnf))


class Balances:
    """The overlays of a puzzle that leave nothing to spare for some kind."""

    def __init__(self, model: Model) -> None:
        self.houses = model.view(HouseOverlays)
        self.digits, self.variables = self.houses.grid.digits, self.houses.variables
        self.kinds = kinds_of(self.digits.values)

    def found(self, state: State) -> list[Balance]:
        """Those that take most candidates from their loose cells come first."""
        places = {digit: state.places(self.digits, digit) for digit in self.digits.values}
        may_be = {kind: union(places[digit] for digit in bits(kind)) for kind in self.kinds}

        def losses(balance: Balance) -> int:
            loose = [(tally.loose, tally.kind) for tally in balance.tallies]
            return sum((cells & places[digit]).bit_count() for cells, kind in loose for digit in bits(kind))

        found = [balance for overlay in self.houses.overlays for balance in self._of(overlay, may_be, state)]
        return sorted(found, key=losses, reverse=True)

    def _of(self, overlay: HouseOverlay, may_be: dict[Values, Cells], state: State) -> Iterator[Balance]:
        full = self.digits.full
        first, twice, second = overlay.sides
        full_sets = len(overlay.added) - len(overlay.taken)
        on_first, on_second = ([demands_of(*part, self.kinds, state) for part in parts] for parts in overlay.parts)
        gains: dict[Values, int] = defaultdict(int)
        for demands in on_first:
            for kind, demand in demands.items():
                gains[kind] += demand.gain
        for demands in on_second:
            for other, demand in demands.items():
                gains[full ^ other] += demand.gain
        for kind in sorted(gains):
            other = full ^ kind
            sure = first & ~may_be[other], twice & ~may_be[other], second & ~may_be[kind]
            over = gains[kind] + sum(map(int.bit_count, sure)) - full_sets * kind.bit_count() - second.bit_count()
            if over < 0:
                continue
            of_first = tuple(demands[kind] for demands in on_first if kind in demands)
            of_second = tuple(demands[other] for demands in on_second if other in demands)
            clues = len(of_first) + len(of_second)
            undecided = (first | second) & may_be[kind] & may_be[other]
            has_loose_cells = twice & undecided or undecided & ~union(each.cells for each in of_first + of_second)
            if clues <= _MOST_CLUES and (over or has_loose_cells or clues > 1):
                tallies = Tally(first, kind, sure[0], of_first), Tally(twice, kind, sure[1])
                yield Balance(overlay, *tallies, Tally(second, other, sure[2], of_second), over)

    def lemma_of(self, balance: Balance, state: State) -> ExactCounts:
        digits = self.digits
        return kept(balance.tallies, state, lambda: ExactCounts(digits, balance, balance.facts(digits, state)))

    def lemmas(self, state: State) -> Iterator[ExactCounts]:
        """Counts that rule nothing out yet may do so inside a what-if. Those of the most clues are the likeliest."""
        exact = [balance for balance in state.memo(Balances.found, self) if not balance.over]
        exact.sort(key=lambda balance: -len(balance.demands))
        return (self.lemma_of(balance, state) for balance in exact[:_MOST_OFFERED] if len(balance.demands) > 1)


def _balances(model: Model) -> list[Balances]:
    return [Balances(model)] if digit_grid(model) and len(model.view(counted_clues)) > 1 else []


@technique(on=_balances, difficulty=6.5)
def matching_kinds(balances: Balances, state: State) -> Iterator[Deduction]:
    """Set equivalence, counting one kind of digit: the high ones, the extremes, or 1, 5 and 9, of which a renban of
    four has just one. If the clues on one side need as many as the other side can take, every count is exact.
    """
    digits = balances.digits
    # Of the kinds that fit one overlay, a person counts the one that shows most.
    done = set()
    for balance in state.memo(Balances.found, balances):
        if balance.over:
            text = f"{balance.text()} That cannot be."
            yield broken(*balance.rules(), facts=balance.facts(digits, state), text=text)
        elif balance.overlay.sides not in done:
            for deduction in exact_count.find(balances.lemma_of(balance, state), state):
                done.add(balance.overlay.sides)
                deduction.difficulty = balance.difficulty
                yield deduction


@technique(on=ExactCounts, difficulty=3.4)
def exact_count(lemma: ExactCounts, state: State) -> Iterator[Deduction]:
    """Once set equivalence has shown just how many digits of a kind each clue has, a clue keeps only the ways that
    have so many.
    """
    if conclusions := [fact for fact in lemma.of_loose_cells if state[fact.var] & ~fact.values]:
        yield Deduction(conclusions, rules=[lemma], text=f"So {told(conclusions, state)}.")
    else:
        for demand in lemma.balance.demands:
            yield from _with_no_more(lemma, demand, state)


def _with_no_more(lemma: ExactCounts, demand: Demand, state: State) -> Iterator[Deduction]:
    clue, kind = demand.clue, demand.kind
    variables = lemma.digits.at(demand.cells)
    sure = [var.within(kind) for var in variables if not state[var] & ~kind]

    def text(ending: str, facts: Sequence[Fact] = ()) -> str:
        share = f"That is {_amount(demand, lemma.balance.counted) or 'none'} {_where(demand)}"
        return f"{share}, {ending} {told(facts, state)}." if facts else f"{share}, {ending}."

    if len(sure) > demand.least:
        yield broken(lemma, facts=sure, text=later(text, "but", sure))
    elif len(sure) == demand.least:
        if others := [var.without(kind) for var in variables if 0 < state[var] & kind < state[var]]:
            yield Deduction(others, rules=[lemma], facts=sure, text=later(text, f"and {told(sure)}. So", others))
    elif now := demands_of(clue, demand.cells, (kind,), state).get(kind):
        rules = [lemma, *clue.rules]
        if now.least > demand.least:
            yield broken(*rules, facts=now.facts(state), text=later(text, "which its candidates do not allow"))
            return
        conclusions, sets = now.met_exactly(state)
        if conclusions:
            ending = f"which leaves {sets}. So"
            yield Deduction(conclusions, rules=rules, facts=now.facts(state), text=later(text, ending, conclusions))
