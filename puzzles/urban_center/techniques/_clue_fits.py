"""What the clues in reach of one centre allow: which can be its area, which can count its blanks, and what is amiss."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from deducer.kit import Cell, Cells, Deduction, State, Values, beside
from deducer.kit.bits import is_single
from deducer.kit.words import agree, count, listed, named

from ..rules.clues import SMALLEST_CROSS, CrossClue
from ..rules.roles import BLANK
from ._reach import CrossBoard, Reach, Reason


class ClueChoice(NamedTuple):
    """The clues that are left for one job in a cross. The words say why any others in reach are not."""

    clues: list[CrossClue]
    why: Reason


class _Job(NamedTuple):
    """What a clue does for its cross: it gives the area, or counts the blanks."""

    suits: Callable[[CrossClue], bool]
    lacking: str
    """What to say if no clue in reach suits."""


_AREAS = _Job(lambda clue: clue.number >= SMALLEST_CROSS, f"no clue of {SMALLEST_CROSS} or more is within its reach")
_COUNTS = _Job(lambda clue: not clue.is_odd, "no even clue is within its reach")


_Objection = Callable[[CrossClue, Values], Reason | None]
"""Why a clue cannot do a job, without trusting some suspects."""


def _choice(verdicts: Iterable[tuple[CrossClue, Reason | None]], none_in_reach: str) -> ClueChoice:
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
    remarks = []
    for words, clues in alike.items():
        plural = words.replace("is ", "are ", 1)
        remarks.append(f"{listed(clues)} {agree(len(clues), words, plural)}")
    if (fits or remarks) and any(not fault.words for fault in faults):
        remarks.append("any other in line is cut off, or too far for its size")
    aside = "; ".join(remarks)
    if not aside and not fits:
        aside = none_in_reach
    return ClueChoice(fits, Reason(f" ({aside})" if aside else "").given(*faults))


class ClueFit:
    """A possible cross with the blanks round it, and the suspects in it. Equal ones are one object."""

    def __init__(self, reach: Reach, blanks: Cells, maybe_blank: Cells, suspects: Values, is_settled: bool) -> None:
        self.reach = reach
        self.centre, self.liar = reach.centre, reach.site.liar
        self.suspects = suspects
        self._blanks = blanks
        self._is_settled = is_settled
        self.false = next((clue for clue in reach.clues if is_settled and self.liar.bit[clue] == suspects), None)
        """The false clue, if it is known and in reach."""
        self.held = [clue for clue in reach.clues if reach.sure_cells & clue.cell.bit and clue is not self.false]
        self.touching = blanks & beside(reach.sure_cells)
        """The blanks that it is sure to touch."""
        self.near = maybe_blank
        """The cells that could be blanks that it touches."""
        self.found: dict[object, Sequence[Deduction]] = {}
        self._stretched: dict[Cell, ClueFit] = {}

    def stretched(self, cell: Cell) -> "ClueFit":
        """The same, supposing that it takes in a cell."""
        if cell not in self._stretched:
            reach = self.reach.stretched(cell)
            if reach is self.reach:
                self._stretched[cell] = self
            else:
                maybe_blank = self.near & ~reach.sure_cells
                self._stretched[cell] = ClueFit(reach, self._blanks, maybe_blank, self.suspects, self._is_settled)
        return self._stretched[cell]

    def doubts(self, why: Reason) -> Values:
        """The suspects that a reason takes to be valid."""
        return self.liar.among(why.clues) & self.suspects

    def is_suspect(self, clue: CrossClue) -> bool:
        return bool(self.liar.bit[clue] & self.suspects)

    def holds(self, words: str, *clues: CrossClue) -> Reason:
        """A reason that rests on these clues being in the cross, and valid."""
        return Reason(words, self.reach.holding(clue.cell for clue in clues), clues)

    def only_counts(self, clue: CrossClue) -> bool:
        """Whether a clue could count its blanks, and could not be its area."""
        return not clue.is_odd and (clue.number < SMALLEST_CROSS or clue.cell == self.centre)

    @cached_property
    def touched(self) -> Reason:
        """Why it touches the blanks that it is sure to."""
        facts = self.reach.runs() + tuple(self.reach.roles.are(self.touching, BLANK))
        return Reason(f"{count(self.touching.bit_count(), 'blank')} ({named(self.touching)})", facts)

    @cached_property
    def untouched(self) -> Reason:
        """Why it touches no blank but those that are near."""
        reach = self.reach
        facts = reach.runs() + reach.limits() + tuple(reach.roles.are_not(reach.halo & ~self.near, BLANK))
        return Reason(f"at most {count(self.near.bit_count(), 'blank')}" if self.near else "no blank", facts)

    def why_not_its_blanks(self, clue: CrossClue) -> Reason | None:
        """Why an even clue cannot count its blanks. The words are what it touches."""
        if 2 * self.touching.bit_count() > clue.number:
            return self.touched
        return self.untouched if 2 * self.near.bit_count() < clue.number else None

    def why_not_its_size(self, clue: CrossClue) -> Reason | None:
        """Why a clue cannot be its area. The words are its size."""
        reach = self.reach
        if reach.least > clue.number:
            return Reason(f"at least {reach.least} cells", reach.runs())
        return Reason(f"at most {reach.most} cells", reach.limits()) if reach.most < clue.number else None

    @cached_property
    def clashes(self) -> list[Reason]:
        """Clues of one kind that it holds together, or an area on its centre."""
        odd = [clue for clue in self.held if clue.is_odd]
        counts = [clue for clue in self.held if self.only_counts(clue)]
        found = []
        for clue in odd:
            if clue.cell == self.centre:
                found.append(self.holds(f"have {clue}, an odd clue, on its centre", clue))
        for one, other in combinations(odd, 2):
            found.append(self.holds(f"hold {one} and {other}, both odd, and so two areas", one, other))
        for one, other in combinations(counts, 2):
            found.append(self.holds(f"hold {one} and {other}, neither fit to be its area", one, other))
        return found

    @cached_property
    def crowds(self) -> list[Reason]:
        """Each three clues that it holds. One of four may be false, so a fifth would add nothing."""
        return [self.holds(f"hold three clues, {listed(three)}", *three) for three in combinations(self.held[:4], 3)]

    @cached_property
    def misfits(self) -> list[Reason]:
        """Clues that it holds, and that can be neither its area nor its count."""
        found = []
        for clue in self.held:
            size = self.why_not_its_size(clue)
            blanks = None if clue.is_odd else self.why_not_its_blanks(clue)
            if clue.is_odd and size:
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
        return self._choices(_AREAS, self._not_the_area)

    @cached_property
    def counts(self) -> list[ClueChoice]:
        """The same for the clues that can count its blanks."""
        return self._choices(_COUNTS, self._not_the_count)

    def _choices(self, job: _Job, objection: _Objection) -> list[ClueChoice]:
        cautious = self._choose(job, objection, doubted=self.suspects)
        if self.suspects and cautious.clues:
            trusting = self._choose(job, objection, doubted=0)
            if len(trusting.clues) < len(cautious.clues):
                return [cautious, trusting]
        return [cautious]

    def _choose(self, job: _Job, objection: _Objection, doubted: Values) -> ClueChoice:
        def verdict(clue: CrossClue) -> Reason | None:
            is_in_reach = self.reach.possible_cells & clue.cell.bit
            if job is _AREAS and (words := self._never_the_area(clue)):
                return Reason(words if is_in_reach else "")
            if not is_in_reach:
                return self._out_of_reach(clue)
            if clue is self.false:
                return Reason("is false", (self.liar.var.within(self.suspects),))
            return objection(clue, doubted)

        suitable = filter(job.suits, self.reach.site.in_line)
        return _choice(((clue, verdict(clue)) for clue in suitable), job.lacking)

    def _out_of_reach(self, clue: CrossClue) -> Reason:
        """A reader sees what lies in the way on the board, but must be told of a limit that some argument has set."""
        arm = self.reach.arm_towards(clue.cell)
        if all(fact.var.slot for fact in arm.limit):
            return Reason("", arm.limit)
        return Reason(f"is beyond {arm.cells[arm.most - 1]}, where that arm must end", arm.limit)

    def _never_the_area(self, clue: CrossClue) -> str:
        if clue.cell == self.centre:
            return "is on its centre"
        least = SMALLEST_CROSS - 1 + clue.cell.distance(self.centre)
        return f"is too small, as getting there makes at least {least} cells" if clue.number < least else ""

    def _companions(self, clue: CrossClue, doubted: Values) -> list[CrossClue]:
        return [other for other in self.held if other is not clue and not self.liar.bit[other] & doubted]

    def _not_the_area(self, clue: CrossClue, doubted: Values) -> Reason | None:
        cross = self.stretched(clue.cell)
        if size := cross.why_not_its_size(clue):
            if clue.number > cross.reach.least:
                return Reason(f"is too large, as there is room for {size.words}", size.facts)
            makes = "the cross has" if cross is self else "getting there makes"
            return Reason(f"is too small, as {makes} {size.words}", size.facts)
        others = cross._companions(clue, doubted)
        for other in others:
            if other.is_odd:
                return cross.holds(f"would come with the odd {other.number} at {other.cell}", other)
        if len(others) > 1:
            return cross.holds("would be a third clue", *others[:2])
        if others and (blanks := cross.why_not_its_blanks(others[0])):
            words = f"would come with {others[0]}, which cannot count {blanks.words}"
            return cross.holds(words, others[0]).given(blanks)
        return None

    def _not_the_count(self, clue: CrossClue, doubted: Values) -> Reason | None:
        cross = self.stretched(clue.cell)
        if blanks := cross.why_not_its_blanks(clue):
            fault = "small, as the cross would touch" if blanks is cross.touched else "large, as the cross can touch"
            return Reason(f"is too {fault} {blanks.words}", blanks.facts)
        others = cross._companions(clue, doubted)
        if len(others) > 1:
            return cross.holds("would be a third clue", *others[:2])
        cautious, trusting = cross.areas[0], cross.areas[-1]
        areas = cautious if doubted else trusting
        if not areas.clues:
            return Reason("would leave it no area clue").given(areas.why)
        if areas.clues == [clue]:
            return Reason("would be needed as its area").given(areas.why)
        return None

    @cached_property
    def lacks(self) -> list[Reason]:
        """A job that no clue can do."""
        found = [why._replace(words=f"have no area clue{why.words}") for clues, why in self.areas if not clues]
        if self.touching and not found:
            for clues, why in self.counts:
                if not clues:
                    words = f"touch {self.touched.words}, with no clue to count blanks{why.words}"
                    found.append(Reason(words).given(self.touched, why))
        return found

    @cached_property
    def faults(self) -> list[Reason]:
        """Reasons that there is no such cross, each to follow "it would". Those that trust least come first."""
        plain = [*self.clashes, *self.crowds, *self.misfits]
        if all(map(self.doubts, plain)):
            plain += self.lacks
        return sorted(plain, key=lambda why: self.doubts(why).bit_count())


def clue_fits(cross_board: CrossBoard, state: State) -> dict[int, ClueFit]:
    """One for each possible centre."""
    return state.memo(_clue_fits, cross_board)


def _clue_fits(cross_board: CrossBoard, state: State) -> dict[int, ClueFit]:
    blanks = state.known(cross_board.roles, BLANK)
    maybe_blank = state.places(cross_board.roles, BLANK)
    suspects = state[cross_board.liar.var]
    is_settled = is_single(suspects)
    found = {}
    for centre, reach in cross_board.coverage(state).reaches.items():
        suspects_here = suspects & reach.clue_bits
        holds_the_liar = is_settled and bool(suspects_here)
        surroundings = blanks & reach.halo, maybe_blank & reach.halo, suspects_here, holds_the_liar
        fit = reach.clue_fits.get(surroundings)
        if not fit:
            fit = reach.clue_fits[surroundings] = ClueFit(reach, *surroundings)
        found[centre] = fit
    return found


def found_on_each(crosses: Iterable[ClueFit], find: Callable[[ClueFit], Iterable[Deduction]]) -> Iterator[Deduction]:
    """What `find` finds on each cross, worked out once."""
    for cross in crosses:
        if find not in cross.found:
            cross.found[find] = list(find(cross))
        yield from cross.found[find]
