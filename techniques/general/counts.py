"""How many of some cells are shaded, or of some facts hold: one count at a time, and one against another."""

from collections.abc import Iterator, Sequence
from itertools import combinations, starmap
from typing import NamedTuple

from deducer.basics.bits import union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.clock import check_time
from deducer.basics.words import agree, capital, listed, named, plural, pointed_at, together
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.technique import technique
from deducer.rules.general.counts import Count, CountsByCell, CountsCompared

_MOST_APART = 3
"""Counts that are not neighbours in their family are spotted only a few at a time."""


@technique(on=Count, difficulty=1.0)
def count_reached(rule: Count, state: State) -> Iterator[Deduction]:
    """A count that has all that it may have gets no more."""
    held, unknown = rule.tally(state)
    if held.bit_count() > rule.most or (unknown and held.bit_count() == rule.most):
        conclusions = rule.false(unknown) if held.bit_count() == rule.most else []
        yield Deduction(conclusions, rules=[rule], facts=rule.true(held), text=later(_reached, rule, held, unknown))


def _reached(rule: Count, held: int, unknown: int) -> str:
    if rule.is_shared:
        return _shared(rule, held, unknown)
    has = f"already has {rule.amount(held.bit_count())} ({rule.places(held)})" if held else f"has {rule.amount(0)}"
    ending = "which is too many" if held.bit_count() > rule.most else f"so {rule.are_not(unknown)}"
    return capital(f"{rule} {has}, {ending}.")


def _shared(rule: Count, held: Cells, unknown: Cells) -> str:
    things = rule.amount(held.bit_count()).partition(" ")[2]
    if held.bit_count() > 1:
        return f"The {things} at {named(held)} {rule.verb} each other."
    they_are = rule.are_not(unknown).replace(pointed_at(unknown), agree(unknown.bit_count(), "it", "they"))
    return f"The {things} at {named(held)} {plural(rule.verb)} {pointed_at(unknown)}, so {they_are}."


@technique(on=Count, difficulty=1.2)
def last_places(rule: Count, state: State) -> Iterator[Deduction]:
    """A count that has just enough places left takes them all."""
    held, unknown = rule.tally(state)
    room = held | unknown
    if room.bit_count() < rule.least or (unknown and room.bit_count() == rule.least):
        yield Deduction(
            rule.true(unknown) if room.bit_count() == rule.least else [],
            rules=[rule],
            facts=rule.false(rule.all ^ room),
            text=later(_last, rule, room, unknown),
        )


def _last(rule: Count, room: int, unknown: int) -> str:
    if rule.is_served:
        if not room:
            return f"Nothing is left to {rule.verb} {rule.title}."
        source = "Nothing else" if named(room) == rule.title else f"Only {named(room)}"
        return f"{source} can {rule.verb} {rule.title}. So {rule.are(room)}."
    left = f"only {rule.places(room)} {agree(room.bit_count(), 'is', 'are')} left" if room else "no place is left"
    ending = f" So {rule.are(unknown)}." if room.bit_count() == rule.least else ""
    return capital(f"{rule} needs {rule.amount(rule.least)}, and {left}.{ending}")


class Left(NamedTuple):
    """What some counts that share no cell still have to settle: from `least` to `most` of the `unknown` cells."""

    rules: tuple[Count, ...]
    held: int
    unknown: int
    least: int
    most: int

    @staticmethod
    def of(rule: Count, state: State) -> "Left":
        held, unknown = rule.tally(state)
        return Left((rule,), held, unknown, rule.least - held.bit_count(), rule.most - held.bit_count())

    @staticmethod
    def joint(parts: Sequence["Left"]) -> "Left":
        rules, held, unknown, least, most = zip(*parts, strict=True)
        return Left(sum(rules, ()), union(held), union(unknown), sum(least), sum(most))

    @property
    def first(self) -> Count:
        """The only count, or one that stands for all, since they count the same thing."""
        return self.rules[0]

    def says(self, verb: str, number: int) -> str:
        """`row 1 needs 1 star more`."""
        if verb == "need" and len(self.rules) == 1 and self.first.is_served:
            return f"{self.first.title} needs {self.first.amount(number)} to {self.first.verb} it"
        does = f"{verb}s" if len(self.rules) == 1 else verb
        more = " more" if self.held else ""
        return f"{together(self.rules)} {does} {self.first.amount(number)}{more}"


def _compared(needing: Left, allowing: Left) -> Iterator[Deduction]:
    """What one side needs may use up all that the other allows."""
    outside = needing.unknown & ~allowing.unknown
    spare = allowing.unknown & ~needing.unknown
    excess = needing.least - outside.bit_count() - allowing.most
    if excess < 0 or not (excess or outside or spare):
        return
    shade = needing.first.shade
    if not shade:
        return
    rules: list[Rule] = [*needing.rules, *allowing.rules]
    if len(needing.rules) > 1:
        rules.append(CountsCompared(needing.rules, allowing.rules))
    needing_cells = union(rule.all for rule in needing.rules)
    allowing_cells = union(rule.all for rule in allowing.rules)
    empty_outside = needing_cells & ~allowing_cells & ~needing.held & ~outside

    text = _shortfall(needing, allowing, outside)
    if not excess:
        results = [shade.are(outside)] if outside else []
        if spare:
            results.append(shade.are_not(spare))
        text += f" So {', and '.join(results)}."
    yield Deduction(
        [] if excess else shade.at(outside) + shade.not_at(spare),
        rules=rules,
        facts=shade.not_at(empty_outside) + shade.at(allowing.held & ~needing_cells),
        text=text,
        difficulty=2.2 + 0.4 * min(len(needing.rules), 4) + (0.2 if outside else 0),
    )


def _shortfall(needing: Left, allowing: Left, outside: Cells) -> str:
    has = agree(len(needing.rules), "has", "have")
    shares = agree(len(needing.rules), "shares all its", "share all their")
    where = f"{has} only {named(outside)} besides the places of" if outside else f"{shares} places with"
    others = together(allowing.rules)
    allows = allowing.says("allow", allowing.most).removeprefix(others)
    return capital(f"{needing.says('need', needing.least)}, and {where} {others}, which{allows}.")


class Neighbours:
    """A count, and those of the same shade that share two cells or more with it."""

    def __init__(self, rule: Count, crossing: Sequence[Count]) -> None:
        self.rule = rule
        self.others = [other for other in crossing if (other.all & rule.all).bit_count() > 1]
        self.variables = list(dict.fromkeys(var for each in (rule, *self.others) for var in each.variables))


def _crossings(model: Model) -> Iterator[tuple[Count, list[Count]]]:
    """Each count that needs some cells, with the others of its shade that share a cell with it."""
    rules = [rule for rule in model.rules_of(Count) if rule.shade]
    by_cell = CountsByCell(rules)
    for rule in rules:
        if rule.least:
            yield rule, [other for other in by_cell.crossing(rule) if other.shade == rule.shade]


def _neighbours(model: Model) -> list[Neighbours]:
    return [subject for subject in starmap(Neighbours, _crossings(model)) if subject.others]


@technique(on=_neighbours, difficulty=2.6)
def shared_cells(subject: Neighbours, state: State) -> Iterator[Deduction]:
    """What one count must put in the cells that it shares with another may be all that the other allows."""
    needing = Left.of(subject.rule, state)
    if needing.least <= 0:
        return
    for other in subject.others:
        if (needing.unknown & ~other.all).bit_count() >= needing.least:
            continue  # it need put nothing there
        allowing = state.memo(Left.of, other)
        if allowing.most > 0 and allowing.unknown & needing.unknown:
            yield from _compared(needing, allowing)


class Crossed:
    """A count that needs some cells, and the counts that allow only so many and share a cell with it."""

    def __init__(self, rule: Count, crossing: Sequence[Count]) -> None:
        self.rule = rule
        self.others = [other for other in crossing if other.most < len(other.facts)]
        self.variables = list(dict.fromkeys(var for each in (rule, *self.others) for var in each.variables))


def _crossed(model: Model) -> list[Crossed]:
    return [subject for subject in starmap(Crossed, _crossings(model)) if len(subject.others) > 1]


@technique(on=_crossed, difficulty=2.8)
def starved_count(subject: Crossed, state: State) -> Iterator[Deduction]:
    """A cell that would finish two counts empties their other cells. That may leave a third count too few places, as
    a lamp does that is diagonal to a 3.
    """
    rule = subject.rule
    needing = Left.of(rule, state)
    if needing.least <= 0:
        return
    # Between them the two must take more places than it can spare, which few pairs can.
    shares = [(other.all & needing.unknown).bit_count() for other in subject.others]
    least_share = max(needing.unknown.bit_count() - needing.least + 1 - max(shares), 1)
    sharing = (other for other, share in zip(subject.others, shares, strict=True) if share >= least_share)
    others = (state.memo(Left.of, other) for other in sharing if state.model.trusts(other, state))
    nearly_full = [other for other in others if other.most == 1]
    for one, two in combinations(nearly_full, 2):
        elsewhere = needing.unknown & ~one.unknown & ~two.unknown
        if elsewhere.bit_count() >= needing.least:
            continue
        for cell in cells_in(one.unknown & two.unknown):
            room = elsewhere | (needing.unknown & cell.bit)
            if room.bit_count() < needing.least:
                empty = rule.false(rule.all ^ needing.held ^ needing.unknown)
                yield Deduction(
                    one.first.false(cell.bit),
                    rules=[rule, one.first, two.first],
                    facts=[*empty, *one.first.true(one.held), *two.first.true(two.held)],
                    text=later(_starving, needing, one.first, two.first, cell, room),
                )


def _starving(needing: Left, one: Count, two: Count, cell: Cell, room: Cells) -> str:
    supposed = one.are(cell.bit).replace(" is ", " were ", 1)
    places = f"only {named(room)}" if room else "no place"
    effects = []
    if reached := union(rule.all for rule in (one, two) if rule.is_shared) & needing.unknown & ~cell.bit:
        effects.append(f"{one.verb or two.verb} {pointed_at(reached)}")
    if finished := [rule for rule in (one, two) if not rule.is_shared or not reached]:
        shut = union(rule.all for rule in finished) & needing.unknown & ~cell.bit & ~reached
        effects.append(f"finish {listed(finished)}" + (f", which rules out {pointed_at(shut)}" if shut else ""))
    return (
        f"If {supposed}, it would {', and '.join(effects)}. "
        f"{capital(needing.says('need', needing.least))}, and would have {places}. So {one.are_not(cell.bit)}."
    )


class Families:
    """Counts in families that share no cell within them, such as the rows, the columns and the rooms."""

    def __init__(self, model: Model) -> None:
        self.families: list[list[Count]] = []
        for rule in model.rules_of(Count):
            if rule.shade and rule.least == rule.most and rule not in model.conditions:
                last = self.families[-1] if self.families else []
                if last and last[0].shade == rule.shade and not any(other.all & rule.all for other in last):
                    last.append(rule)
                else:
                    self.families.append([rule])
        # Only those that divide the board between them are of use, and a person does not try the rest.
        self.families = [each for each in self.families if union(rule.all for rule in each) == model.board.all]
        self.variables = list(dict.fromkeys(var for each in self.families for rule in each for var in rule.variables))


def _families(model: Model) -> list[Families]:
    subject = Families(model)
    return [subject] if len(subject.families) > 1 else []


def _bands(family: Sequence[Left]) -> Iterator[tuple[Left, ...]]:
    """Each run of neighbours in a family, and each few that lie apart."""
    places = range(len(family))
    bands = [tuple(range(start, end + 1)) for start, end in combinations(places, 2)]
    for size in range(2, _MOST_APART + 1):
        bands += combinations(places, size)
    for band in dict.fromkeys(bands):
        yield tuple(family[place] for place in band)


@technique(on=_families, difficulty=3.0, in_chains=False)
def rooms_in_rows(subject: Families, state: State) -> Iterator[Deduction]:
    """If k rooms lie inside k rows, they take all that those rows have. Likewise if k rows lie inside k rooms, and
    for any two of rows, columns and rooms.
    """
    families = [_unfinished(family, state) for family in subject.families]
    for family in filter(None, families):
        shade = family[0].first.shade
        rivals = [other for other in families if other and other is not family and other[0].first.shade == shade]
        for band in _bands(family):
            check_time()
            unknown = union(count.unknown for count in band)
            most = sum(count.most for count in band)
            for rival in rivals:
                inside = [count for count in rival if not count.unknown & ~unknown]
                if len(inside) > 1 and sum(count.least for count in inside) >= most:
                    yield from _compared(Left.joint(inside), Left.joint(band))
                meeting = [count for count in rival if count.unknown & unknown]
                if meeting and sum(count.most for count in meeting) <= most:
                    yield from _compared(Left.joint(band), Left.joint(meeting))


def _unfinished(family: Sequence[Count], state: State) -> list[Left]:
    counts = (Left.of(rule, state) for rule in family)
    return [count for count in counts if count.unknown]
