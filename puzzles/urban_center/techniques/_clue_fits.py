"""What the clues in reach of one centre allow: which can be its area, which can count its blanks, and what is amiss."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deducer.kit import Cell, Cells, Deduction, Fact, State, Values, beside
from deducer.kit.bits import is_single
from deducer.kit.words import agree, count, listed, named

from ..rules.clues import SMALLEST_CROSS, CrossClue
from ..rules.roles import BLANK
from ._reach import CrossBoard, Reach


class Why(NamedTuple):
    """Part of an argument: its words, the facts that it cites, and the clues that it takes to be valid."""

    words: str
    facts: tuple[Fact, ...] = ()
    clues: tuple[CrossClue, ...] = ()

    def given(self, *parts: "Why") -> "Why":
        """These words, resting on those parts too."""
        facts, clues = self.facts, self.clues
        for part in parts:
            facts, clues = facts + part.facts, clues + part.clues
        return Why(self.words, facts, tuple(dict.fromkeys(clues)))


class ClueChoice(NamedTuple):
    """The clues that are left for one job in a cross. The words say why any others in reach are not."""

    clues: list[CrossClue]
    why: Why


class _Job(NamedTuple):
    suits: Callable[[CrossClue], bool]
    lacking: str


_AREAS = _Job(lambda clue: clue.number >= SMALLEST_CROSS, f"no clue of {SMALLEST_CROSS} or more is within its reach")
_COUNTS = _Job(lambda clue: not clue.number % 2, "no even clue is within its reach")


def _choice(verdicts: Iterable[tuple[CrossClue, Why | None]], none_in_reach: str) -> ClueChoice:
    """The words of a fault follow the name of its clue. Clues with the same fault share them."""
    fits, faults = [], []
    alike: dict[str, list[CrossClue]] = {}
    for clue, fault in verdicts:
        if not fault:
            fits.append(clue)
            continue
        faults.append(fault)
        if fault.words:
            alike.setdefault(fault.words, []).append(clue)
    aside = "; ".join(
        f"{listed(clues)} {agree(len(clues), words, words.replace('is ', 'are ', 1))}" for words, clues in alike.items()
    )
    aside = aside or none_in_reach * (not fits)
    return ClueChoice(fits, Why(f" ({aside})" if aside else "").given(*faults))


class ClueFit:
    """A possible cross with the blanks round it, and the suspects in it. Equal ones are one object."""

    def __init__(self, reach: Reach, blanks: Cells, maybe_blank: Cells, suspects: Values, is_settled: bool) -> None:
        self.reach, self.centre, self.liar = reach, reach.centre, reach.site.liar
        self.suspects = suspects
        self._blanks, self._is_settled = blanks, is_settled
        self.false = next((clue for clue in reach.clues if is_settled and self.liar.bit[clue] == suspects), None)
        self.held = [clue for clue in reach.clues if reach.core & clue.cell.bit and clue is not self.false]
        self.touching = blanks & beside(reach.core)
        """The blanks that it is sure to touch."""
        self.near = maybe_blank
        """The cells that could be blanks that it touches."""
        self.found: dict[object, Sequence[Deduction]] = {}
        self._stretched: dict[Cell, ClueFit] = {}

    def stretched(self, cell: Cell) -> "ClueFit":
        """The same, supposing that it takes in a cell."""
        if cell not in self._stretched:
            reach = self.reach.stretched(cell)
            view = self._blanks, self.near & ~reach.core, self.suspects, self._is_settled
            self._stretched[cell] = self if reach is self.reach else ClueFit(reach, *view)
        return self._stretched[cell]

    def doubts(self, why: Why) -> Values:
        return self.liar.among(why.clues) & self.suspects

    def holds(self, words: str, *clues: CrossClue) -> Why:
        return Why(words, self.reach.holding(clue.cell for clue in clues), clues)

    def only_counts(self, clue: CrossClue) -> bool:
        return not clue.number % 2 and (clue.number < SMALLEST_CROSS or clue.cell == self.centre)

    @cached_property
    def touched(self) -> Why:
        """Why it touches the blanks that it is sure to."""
        facts = self.reach.runs() + tuple(self.reach.roles.are(self.touching, BLANK))
        return Why(f"{count(self.touching.bit_count(), 'blank')} ({named(self.touching)})", facts)

    @cached_property
    def untouched(self) -> Why:
        """Why it touches no blank but those that are near."""
        reach = self.reach
        facts = reach.runs() + reach.limits() + tuple(reach.roles.are_not(reach.halo & ~self.near, BLANK))
        return Why(f"at most {count(self.near.bit_count(), 'blank')}" if self.near else "no blank", facts)

    def miscount(self, clue: CrossClue) -> Why | None:
        """Why an even clue cannot count its blanks. The words are what it touches."""
        if 2 * self.touching.bit_count() > clue.number:
            return self.touched
        return self.untouched if 2 * self.near.bit_count() < clue.number else None

    def missize(self, clue: CrossClue) -> Why | None:
        """Why a clue cannot be its area. The words are its size."""
        reach = self.reach
        if reach.least > clue.number:
            return Why(f"at least {reach.least} cells", reach.runs())
        return Why(f"at most {reach.most} cells", reach.limits()) if reach.most < clue.number else None

    @cached_property
    def clashes(self) -> list[Why]:
        """Clues of one kind that it holds together, or an area on its centre."""
        odd = [clue for clue in self.held if clue.number % 2]
        counts = [clue for clue in self.held if self.only_counts(clue)]
        return [
            *(self.holds(f"have {clue}, an odd clue, on its centre", clue) for clue in odd if clue.cell == self.centre),
            *(self.holds(f"hold {a} and {b}, both odd, and so two areas", a, b) for a, b in combinations(odd, 2)),
            *(self.holds(f"hold {a} and {b}, neither fit to be its area", a, b) for a, b in combinations(counts, 2)),
        ]

    @cached_property
    def crowds(self) -> list[Why]:
        return [self.holds(f"hold three clues, {listed(three)}", *three) for three in combinations(self.held[:4], 3)]

    @cached_property
    def misfits(self) -> list[Why]:
        """Clues that it holds, and that can be neither its area nor its count."""
        found = []
        for clue in self.held:
            size, blanks = self.missize(clue), None if clue.number % 2 else self.miscount(clue)
            if clue.number % 2 and size:
                found.append(self.holds(f"have {size.words}, with {clue} as its area", clue).given(size))
            elif blanks and self.only_counts(clue):
                found.append(self.holds(f"touch {blanks.words}, with {clue} as its count", clue).given(blanks))
            elif blanks and size:
                words = f"have {size.words} and touch {blanks.words}, neither of which fits {clue}"
                found.append(self.holds(words, clue).given(size, blanks))
        return found

    @cached_property
    def areas(self) -> list[ClueChoice]:
        """The clues that can be its area: going by the valid clues, and then, if that says more, by them all."""
        return self._both_ways(lambda doubted: self._choose(self._not_the_area, doubted, _AREAS))

    @cached_property
    def counts(self) -> list[ClueChoice]:
        """The same for the clues that can count its blanks."""
        return self._both_ways(lambda doubted: self._choose(self._not_the_count, doubted, _COUNTS))

    def _both_ways(self, choose: Callable[[Values], ClueChoice]) -> list[ClueChoice]:
        sure = choose(self.suspects)
        if self.suspects and sure.clues and len((bold := choose(0)).clues) < len(sure.clues):
            return [sure, bold]
        return [sure]

    def _choose(self, fault: Callable[[CrossClue, Values], Why | None], doubted: Values, job: _Job) -> ClueChoice:
        def verdict(clue: CrossClue) -> Why | None:
            if job is _AREAS and (words := self._never_the_area(clue)):
                return Why(words if self.reach.cover & clue.cell.bit else "")
            if not self.reach.cover & clue.cell.bit:
                arm = self.reach.place(clue.cell)[0]
                # What lies in the way is on the board, but not a limit that some argument has set.
                is_unseen = any(not fact.var.slot for fact in arm.limit)
                return Why(f"is beyond {arm.cells[arm.most - 1]}, where that arm must end" * is_unseen, arm.limit)
            if clue is self.false:
                return Why("is false", (self.liar.var.within(self.suspects),))
            return fault(clue, doubted)

        return _choice(((clue, verdict(clue)) for clue in self.reach.site.in_line if job.suits(clue)), job.lacking)

    def _never_the_area(self, clue: CrossClue) -> str:
        if clue.cell == self.centre:
            return "is on its centre"
        least = SMALLEST_CROSS - 1 + clue.cell.distance(self.centre)
        return f"is too small, as getting there makes at least {least} cells" if clue.number < least else ""

    def _companions(self, clue: CrossClue, doubted: Values) -> list[CrossClue]:
        return [other for other in self.held if other is not clue and not self.liar.bit[other] & doubted]

    def _not_the_area(self, clue: CrossClue, doubted: Values) -> Why | None:
        cross = self.stretched(clue.cell)
        if size := cross.missize(clue):
            if clue.number > cross.reach.least:
                return Why(f"is too large, as there is room for {size.words}", size.facts)
            makes = "the cross has" if cross is self else "getting there makes"
            return Why(f"is too small, as {makes} {size.words}", size.facts)
        others = cross._companions(clue, doubted)
        for other in others:
            if other.number % 2:
                return cross.holds(f"would come with the odd {other.number} at {other.cell}", other)
        if len(others) > 1:
            return cross.holds("would be a third clue", *others[:2])
        if others and (blanks := cross.miscount(others[0])):
            words = f"would come with {others[0]}, which cannot count {blanks.words}"
            return cross.holds(words, others[0]).given(blanks)
        return None

    def _not_the_count(self, clue: CrossClue, doubted: Values) -> Why | None:
        cross = self.stretched(clue.cell)
        if blanks := cross.miscount(clue):
            fault = "small, as the cross would touch" if blanks is cross.touched else "large, as the cross can touch"
            return Why(f"is too {fault} {blanks.words}", blanks.facts)
        others = cross._companions(clue, doubted)
        if len(others) > 1:
            return cross.holds("would be a third clue", *others[:2])
        areas = cross.areas[0 if doubted else -1]
        if areas.clues in ([], [clue]):
            return Why("would be needed as its area" if areas.clues else "would leave it no area clue").given(areas.why)
        return None

    @cached_property
    def lacks(self) -> list[Why]:
        """A job that no clue can do."""
        found = [why._replace(words=f"have no area clue{why.words}") for clues, why in self.areas if not clues]
        if self.touching and not found:
            for clues, why in self.counts:
                if not clues:
                    words = f"touch {self.touched.words}, with no clue to count blanks{why.words}"
                    found.append(Why(words).given(self.touched, why))
        return found

    @cached_property
    def faults(self) -> list[Why]:
        """Reasons that there is no such cross, each to follow "it would". Those that trust least come first."""
        plain = [*self.clashes, *self.crowds, *self.misfits]
        if all(map(self.doubts, plain)):
            plain += self.lacks
        return sorted(plain, key=lambda why: self.doubts(why).bit_count())


def readings(survey: CrossBoard, state: State) -> dict[int, ClueFit]:
    """One for each possible centre."""
    return state.memo(_readings, survey)


def _readings(survey: CrossBoard, state: State) -> dict[int, ClueFit]:
    blanks, maybe_blank = state.known(survey.roles, BLANK), state.places(survey.roles, BLANK)
    suspects = state[survey.liar.var]
    is_settled = is_single(suspects)
    found = {}
    for centre, reach in survey.plan(state).reaches.items():
        here = suspects & reach.clue_bits
        view = blanks & reach.halo, maybe_blank & reach.halo, here, is_settled and bool(here)
        if not (reading := reach.readings.get(view)):
            reach.readings[view] = reading = ClueFit(reach, *view)
        found[centre] = reading
    return found


def each(crosses: Iterable[ClueFit], find: Callable[[ClueFit], Iterable[Deduction]]) -> Iterator[Deduction]:
    """What `find` finds on each cross, worked out once."""
    for cross in crosses:
        if find not in cross.found:
            cross.found[find] = list(find(cross))
        yield from cross.found[find]
