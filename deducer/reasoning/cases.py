"""Going through cases. A sentence lists them all, so more than a few are search."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

from deducer.basics.bits import is_single
from deducer.basics.board import Cells
from deducer.basics.words import MOST_CELLS_LISTED, capital, listed
from deducer.model.model import Model
from deducer.model.rule import Fault, Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Values, Var
from deducer.reasoning.deduction import Deduction, Facts, Text, later, now
from deducer.reasoning.fact_words import told
from deducer.shapes import Area

T = TypeVar("T")
F = TypeVar("F")
MOST_CASES = 6
MOST_SIFTED = 24
"""Of so many, a few may be listed: those that go against one conclusion."""
_SIFTING, _A_FAULT = 4.0, 0.2
"""The price of dropping some ways, and of each that is dropped."""


def few(cases: Iterable[T], most: int = MOST_CASES) -> list[T] | None:
    """The cases, or None if they are too many to list."""
    found = list(islice(cases, most + 1))
    return found if len(found) <= most else None


class Way(NamedTuple):
    """One way to keep a rule: what a sentence calls it, and all that it settles."""

    words: Text
    facts: Sequence[Fact]
    cells: Cells = 0
    """Those that its words list, if that is all they do. A picture can then show it instead."""


Faults = dict[int, Fault]
"""What is wrong with some of the ways, by their places in the list."""
FaultFinder = Callable[[Sequence[Fact]], Fault | None]


class Cases(NamedTuple):
    """The table of ways. By some `rules` and `facts`, one of the `ways` holds.

    A rule that offers one gains three arguments, each with its sentence: what the ways agree on (`deduce`), what they
    agree on once those with a fault are dropped (`sifted`), and finding those faults (`clashing`).
    """

    rules: Sequence[Rule]
    facts: Facts
    opening: Text
    """It runs on into the list of the ways."""
    ways: Sequence[Way]
    none: Text
    """The sentence when there is no way."""
    look: Cells | None = None

    def agreed(self, ways: Sequence[Way], state: State) -> list[Fact]:
        """What all of some ways say that is news."""
        if not ways:
            return []
        first, *others = ways
        allowed: dict[Var, Values] = dict(first.facts)
        for way in others:
            allowed = {var: allowed[var] | values for var, values in way.facts if var in allowed}
        return [briefest(var, values, state) for var, values in allowed.items() if state[var] & ~values]

    def deduce(self, state: State, faults: Faults | None = None, difficulty: float = 0.0) -> Iterator[Deduction]:
        """What the ways with no fault agree on. If there is no such way, the rules are broken."""
        faults = faults or {}
        left = self._without(faults)
        conclusions = self.agreed(left, state)
        if conclusions or not left:
            yield self._deduction(conclusions, faults, difficulty)

    def sifted(self, state: State, faults: Faults) -> Iterator[Deduction]:
        """Like `deduce`, but it tells only the faults that matter, and is priced by their number."""
        if len(self.ways) > MOST_CASES:
            yield from self._sifted_from_many(state, faults)
            return
        faults = faults_that_matter(self.ways, faults, lambda ways: self.agreed(ways, state))
        yield from self.deduce(state, faults, _SIFTING + _A_FAULT * len(faults))

    def clashing(self, state: State, fault_of: FaultFinder, least_price: float = 0.0) -> Iterator[Deduction]:
        """Sift by a test of what each way settles, such as whether it breaks another rule at sight."""
        tested = enumerate(fault_of(way.facts) for way in self.ways)
        for deduction in self.sifted(state, {place: fault for place, fault in tested if fault}):
            deduction.difficulty = max(deduction.difficulty, least_price)
            yield deduction

    def _without(self, faults: Faults) -> list[Way]:
        return [way for place, way in enumerate(self.ways) if place not in faults]

    def _sifted_from_many(self, state: State, faults: Faults) -> Iterator[Deduction]:
        """The ways are too many to list, but those that go against one conclusion may be few."""
        against: dict[tuple[int, ...], list[Fact]] = defaultdict(list)
        for fact in self.agreed(self._without(faults), state):
            places = tuple(place for place in faults if fact not in self.ways[place].facts)
            against[places].append(fact)
        for places, conclusions in against.items():
            if 0 < len(places) <= MOST_CASES and all(is_single(fact.values) for fact in conclusions):
                part = self._replace(ways=[self.ways[place] for place in places])
                its_faults = {new: faults[old] for new, old in enumerate(places)}
                difficulty = _SIFTING + _A_FAULT * (len(places) + 1)
                yield part._deduction(conclusions, its_faults, difficulty, is_part=True)

    def _deduction(
        self, conclusions: list[Fact], faults: Faults, difficulty: float, *, is_part: bool = False
    ) -> Deduction:
        return Deduction(
            conclusions,
            rules=[*self.rules, *(rule for fault in faults.values() for rule in fault.rules)],
            facts=later(self._facts, faults),
            text=later(self._text, faults, conclusions, is_part),
            difficulty=difficulty,
            look=self.look,
            areas=later(self._shapes),
        )

    def _shapes(self) -> list[Area]:
        """The ways as letters on the board, where their lists would be too long to read."""
        sizes = [way.cells.bit_count() for way in self.ways]
        if len(sizes) < 2 or not all(sizes) or sum(sizes) <= MOST_CELLS_LISTED:
            return []
        marked = zip(self.ways, ascii_lowercase, strict=False)
        return [Area(way.cells, "the shapes that take a cell", letter, is_spoken_of=True) for way, letter in marked]

    def _in_the_picture(self) -> str:
        last = len(self.ways) - 1
        return f"one of the shapes marked (a) {'and' if last == 1 else 'to'} {_letter(last)}"

    def _facts(self, faults: Faults) -> list[Fact]:
        return [*now(self.facts), *(fact for fault in faults.values() for fact in fault.facts)]

    def _text(self, faults: Faults, conclusions: list[Fact], is_part: bool) -> str:
        """With `is_part`, the ways are just those in which the conclusions fail."""
        if not self.ways:
            return capital(now(self.none))
        ending = told(conclusions, near=self.rules[0].where) if conclusions else ""
        opening = f"unless {ending}, {now(self.opening)}" if is_part else now(self.opening)
        ways = self._in_the_picture() if self._shapes() else lettered([now(way.words) for way in self.ways])
        if len(self.ways) == 1 and not faults:
            return capital(f"{opening} {ways}." if ways == ending else f"{opening} {ways}, so {ending}.")
        sentences = [capital(f"{opening} {ways}.")]
        if faults:
            sentences.append(self._why_dropped(faults))
        if conclusions:
            sentences.append(f"{in_every_case(len(self.ways) - len(faults), of_the_rest=bool(faults))} {ending}.")
        return " ".join(sentences)

    def _why_dropped(self, faults: Faults) -> str:
        letters: dict[str, list[str]] = defaultdict(list)
        for place, fault in faults.items():
            letters[fault.would].append(_letter(place) if len(self.ways) > 1 else "that")
        return f"But {'; '.join(f'{listed(which)} would {would}' for would, which in letters.items())}."


@runtime_checkable
class HasCases(Protocol):
    """A rule that can list the ways to keep it, where they are few."""

    def cases(self, state: State, most: int = MOST_CASES) -> Iterable[Cases]: ...


def trusted_cases(state: State, most: int = MOST_CASES) -> Iterator[Cases]:
    """The table of each rule that has one, and is known to hold."""
    for rule, cases in state.model.view(_listers):
        if state.model.trusts(rule, state):
            yield from cases(state, most)


def _listers(model: Model) -> list[tuple[Rule, Callable[[State, int], Iterable[Cases]]]]:
    return [(rule, rule.cases) for rule in model.rules if isinstance(rule, HasCases)]


def faults_that_matter(ways: Sequence[T], faults: dict[int, F], agreed: Callable[[list[T]], object]) -> dict[int, F]:
    """A way that agrees with those that are left needs no argument, whatever is wrong with it."""
    left = [way for place, way in enumerate(ways) if place not in faults]
    if not left:
        return faults
    agreement, kept = agreed(left), {}
    for place, fault in faults.items():
        if agreed([*left, ways[place]]) == agreement:
            left.append(ways[place])
        else:
            kept[place] = fault
    return kept


def lettered(ways: Sequence[str]) -> str:
    """`(a) this; (b) that; or (c) the other`. A way that is alone has no letter."""
    if len(ways) == 1:
        return ways[0]
    *others, last = (f"{_letter(place)} {words}" for place, words in enumerate(ways))
    return f"{'; '.join(others)}; or {last}"


def _letter(place: int) -> str:
    return f"({ascii_lowercase[place]})"


def in_every_case(ways: int, *, of_the_rest: bool = False) -> str:
    """What leads from so many ways to their conclusion."""
    if ways < 2:
        return "So"
    if ways == 2:
        return "Either way,"
    return "In every other case," if of_the_rest else "In every case,"


def briefest(var: Var, values: Values, state: State) -> Fact:
    """That a variable has one of these values, told by those that stay or those that go, whichever are fewer."""
    gone = state[var] & ~values
    return var.within(values) if values.bit_count() <= gone.bit_count() else var.without(gone)
