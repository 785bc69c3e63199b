"""What is left of a sum once its placed values are taken out, and the words for it. The sum techniques start here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from deducer.bits import bits, is_single, union
from deducer.board import Cells, cells_in
from deducer.deduction import Deduction
from deducer.model import Model
from deducer.rules.base import Rule
from deducer.rules.digit_sets import digit_sets
from deducer.rules.houses import DigitGrid, NoRepeat
from deducer.rules.sums import DistinctSum, LinearSum, Sum, Term
from deducer.state import State
from deducer.variables import Fact, Values, Var
from deducer.words import capital, listed, named

MOST_CASES = 6
"""The most cases that a sentence may list."""


class Seeing:
    """Which cells of a sum cannot repeat, and why."""

    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.groups = [rule for rule in grid.sights if isinstance(rule, NoRepeat)]
        self._splits: dict[Cells, list[frozenset[Cells]]] = {0: [frozenset()]}
        self._reasons: dict[Cells, list[Rule]] = {}

    def splits(self, cells: Cells) -> list[frozenset[Cells]]:
        """Every way to split cells into parts that see each other, taking a largest part first."""
        if cells not in self._splits:
            parts = self._largest_parts(cells)
            splits = (rest | {part} for part in parts for rest in self.splits(cells ^ part))
            self._splits[cells] = list(dict.fromkeys(splits))
        return self._splits[cells]

    def all_see(self, cells: Cells) -> bool:
        return all(not cells & ~self.grid.peers[cell] & ~cell.bit for cell in cells_in(cells))

    def reasons(self, cells: Cells) -> list[Rule]:
        """Rules enough for every pair of these cells that see each other."""
        if cells not in self._reasons:
            peers, reasons = self.grid.peers, []
            pairs = {cell.bit | other.bit for cell in cells_in(cells) for other in cells_in(cells & peers[cell])}
            while pairs:
                first, second = cells_in(pair := min(pairs))
                groups = [group for group in self.groups if not pair & ~group.mask]
                group = max(groups, key=lambda group: (group.mask & cells).bit_count(), default=None)
                reasons.append(group or self.grid.sight(first, second))
                pairs = {other for other in pairs if other & ~(group.mask if group else pair)}
            self._reasons[cells] = list(dict.fromkeys(reasons))
        return self._reasons[cells]

    def _largest_parts(self, cells: Cells) -> list[Cells]:
        if self.all_see(cells):
            return [cells]
        parts, peers = [(0, cells)], self.grid.peers
        while grown := [
            (part | cell.bit, more & peers[cell] & -cell.bit) for part, more in parts for cell in cells_in(more)
        ]:
            parts = grown
        return [part for part, _ in parts]


class Remainder:
    """The open `terms` of a sum add up to `constant`. If there are cells among them, one has a positive weight."""

    def __init__(self, rule: LinearSum, state: State) -> None:
        self.rule, self.state, self.digits = rule, state, rule.digits
        self.seeing = state.model.view(Seeing)
        self.sets = digit_sets(rule.digits.size)
        terms, constant = rule.equation
        self.terms: list[Term] = []
        self.settled: list[Var] = []
        for term in terms:
            if state.placed & term.var.bit:
                self.settled.append(term.var)
                constant -= term.weight * state.value(term.var)
            else:
                self.terms.append(term)
        cells = [term for term in self.terms if term.var.slot]
        self.cells = union(term.var.cells for term in cells)
        if all(term.weight < 0 for term in cells or self.terms):
            self.terms, constant = [Term(var, -weight) for var, weight in self.terms], -constant
        self.constant = constant

    @cached_property
    def variables(self) -> list[Var]:
        return [term.var for term in self.terms]

    def reasons(self, cells: Cells) -> list[Rule]:
        """Why these cells of the sum cannot repeat, if its own rule does not say so."""
        return [] if isinstance(self.rule, DistinctSum) else self.seeing.reasons(cells)

    @property
    def opening(self) -> str:
        """The first sentence of a step: the rule, and what is left of it."""
        claim = capital(self.rule.claim(self.state))
        placed = [self.state.value(var) for var in self.settled if var.slot]
        if placed:
            return f"{claim}. With {listed(placed)} placed, {self.formula}."
        return f"{claim}." if isinstance(self.rule, Sum) else f"{claim}: {self.formula}."

    @property
    def formula(self) -> str:
        return self.written(lambda var: var)

    def written(self, show: Callable[[Var], object], gap: str = " ") -> str:
        """Both sides of the equation, with no minus sign."""
        left, right = ([(show(var), sign * w) for var, w in self.terms if sign * w > 0] for sign in (1, -1))
        if self.constant or not right:
            (left if self.constant < 0 else right).append((abs(self.constant), 1))
        return f"{added(left, gap)} = {added(right, gap)}"

    def deduce(
        self,
        conclusions: Sequence[Fact],
        argument: Callable[[], str],
        *,
        facts: Callable[[], Iterable[Fact]] = tuple,
        rules: Iterable[Rule] = (),
        difficulty: float = 0.0,
    ) -> Deduction:
        """A deduction that opens with the sum, and rests on its placed values as well."""
        own = Deduction(conclusions, rules=(), facts=facts, text=argument)
        return Deduction(
            conclusions,
            rules=list(dict.fromkeys((*self.rule.grounds, *rules))),
            facts=lambda: [*map(self.state.fact, self.settled), *own.facts],
            text=lambda: f"{self.opening} {capital(own.text)}".rstrip(),
            difficulty=difficulty,
        )


def remainder(rule: LinearSum, state: State) -> Remainder:
    return state.memo(Remainder, rule)


def added(terms: Iterable[tuple[object, int]], gap: str = " ") -> str:
    """`r1c1 + 2 x r1c2`, whatever the signs."""
    parts = (str(item) if abs(weight) == 1 else f"{abs(weight)}{gap}x{gap}{item}" for item, weight in terms)
    return f"{gap}+{gap}".join(parts) or "0"


def spelled(digits: Values) -> str:
    """`1+2+4`."""
    return "+".join(map(str, bits(digits)))


def no_repeats(reasons: Sequence[Rule]) -> str:
    """An aside on why some cells differ, or nothing."""
    if not reasons:
        return ""
    groups = [rule for rule in reasons if isinstance(rule, NoRepeat)]
    others = [rule for rule in reasons if rule not in groups]
    where = [f"{word} {listed(rules, 'or')}" for word, rules in (("in", groups), ("by", others)) if rules]
    return f" (no repeats {' or '.join(where)})"


def narrowing(state: State, variables: Iterable[Var], kept: Iterable[Values]) -> list[Fact]:
    """That each variable keeps just these of its candidates, where that is news."""
    facts = []
    for var, values in zip(variables, kept, strict=True):
        left, gone = state[var] & values, state[var] & ~values
        if gone:
            facts.append(var.within(left) if is_single(left) or not var.slot else var.without(gone))
    return facts


def stated(facts: Iterable[Fact]) -> str:
    """Some facts, with cells that share one said together."""
    alike: dict[object, list[Fact]] = defaultdict(list)
    for fact in facts:
        alike[fact.values if fact.var.slot else fact].append(fact)
    parts = []
    for first, *rest in alike.values():
        _, _, values = str(first).partition(" is ")
        verb = "are" if values.startswith("not") or is_single(first.values) else "are each"
        cells = union(fact.var.cells for fact in (first, *rest))
        parts.append(f"{named(cells)} {verb} {values}" if rest else str(first))
    return ", and ".join(parts) if len(parts) < 3 else f"{'; '.join(parts[:-1])}; and {parts[-1]}"


def loosened(state: State, variables: Sequence[Var], enough: Callable[[tuple[Values, ...]], bool]) -> list[Fact]:
    """As little of what is known of some variables as is still `enough`, which keeps what-ifs short."""
    known = [state[var] for var in variables]

    def forget(place: int, values: Values) -> bool:
        before = known[place]
        known[place] |= values
        if known[place] == before or enough(tuple(known)):
            return True
        known[place] = before
        return False

    needed = [place for place, var in enumerate(variables) if not forget(place, var.full)]
    for place in needed:
        if variables[place].slot:
            for value in bits(variables[place].full & ~known[place]):
                forget(place, 1 << value)
    return [Fact(variables[place], known[place]) for place in needed]
