"""Placing the twins: which cells the clues can point at."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from deducer.kit import Cells, Deduction, Fact, Model, State, Values, cells_in, technique
from deducer.kit.bits import is_single, mask_of, union
from deducer.kit.board import first_cell
from deducer.kit.numbered_rooms import NumberedRoom
from deducer.kit.words import agree, are, capital, listed, named, numbers

from ..rules.clues import SomeTargets, Targets
from ..rules.twins import NO, YES, TwinRule, regions_of


class Rivals:
    """A subject: two clues that could point at the same cell."""

    def __init__(self, targets: Targets | SomeTargets, one: NumberedRoom, other: NumberedRoom) -> None:
        self.targets = targets
        self.rooms = one, other
        self.shared = one.mask & other.mask
        notes = filter(None, (one.unknown, other.unknown))
        self.variables = list(dict.fromkeys([one.pointer, other.pointer, *one.digits.at(self.shared), *notes]))


def rivals(model: Model) -> list[Rivals]:
    rules = [rule for rule in model.rules if isinstance(rule, Targets | SomeTargets)]
    pairs = ((rule, *pair) for rule in rules for pair in combinations(rule.rooms, 2))
    return [Rivals(rule, one, other) for rule, one, other in pairs if one.mask & other.mask]


@technique(on=rivals, difficulty=2.0)
def distinct_targets(pair: Rivals, state: State) -> Iterator[Deduction]:
    """No two clues point at the same cell. So a corner with two clues is not 1, opposite clues differ and their end
    digits do not add up to N + 1, and the cell where the lines of two equal clues cross is not their digit.
    """
    rule = pair.targets
    one, other = pair.rooms
    if one.pointer is other.pointer:
        if state.allows(one.pointer.is_(1)):
            text = f"A 1 at {one.pointer} would have both {one} and {other} point at it, so it is not 1."
            yield Deduction([one.pointer.is_not(1)], rules=[rule], text=text)
        return
    for room, rival in (one, other), (other, one):
        targets = room.targets(state) & pair.shared
        taken = rival.targets(state) & targets
        number = rival.number(state)
        if taken and is_single(state[rival.pointer]):
            missed, so = room.missing(state, taken)
            yield Deduction(
                missed,
                rules=[rule, *room.with_line],
                facts=[state.fact(rival.pointer), *room.why_linked(state)],
                text=capital(f"{rival} points at {named(taken)}, so {room.called(state)} does not: {so}."),
            )
        elif targets and number and room.values(state) & 1 << number:
            yield from _not_the_rivals_digit(pair, room, rival, number, state)


def _not_the_rivals_digit(
    pair: Rivals, room: NumberedRoom, rival: NumberedRoom, number: int, state: State
) -> Iterator[Deduction]:
    """Any copy of a clue's digit in its line is its target, so no other clue points at it."""
    rules, facts = [pair.targets, room, rival, *filter(None, [rival.house])], rival.within(1 << number)
    if not is_single(pair.shared):
        text = f"{rival.called(state)} points at the {number} of its line, so {room} opposite cannot be {number}."
        yield Deduction(room.within(~(1 << number)), rules=rules, facts=facts, text=capital(text))
        return
    cell = first_cell(pair.shared)
    var, aim = room.digits[cell], room.pointer.is_(room.depth(cell))
    if not state.allows(var.is_(number)):
        return
    both = f"A {number} at {cell} would be the target of {rival.called(state)}"
    if room.number(state):
        aims = [each.pointer.is_not(each.depth(cell)) for each in pair.rooms]
        gone = list(dict.fromkeys([var.is_not(number), *filter(state.is_news, aims)]))
        text = f"{both} and of {room.called(state)} too. So {listed(gone)}."
        yield Deduction(gone, rules=rules + room.with_line, facts=[*facts, *room.within(1 << number)], text=text)
    elif state.knows(aim):
        text = f"{both}, but {room} points at that cell. So {cell} is not {number}."
        yield Deduction([var.is_not(number)], rules=rules, facts=[*facts, aim], text=text)
    elif state[var] & room.values(state) == 1 << number:
        text = f"{both}, and no other digit there suits {room}. So {aim.opposite}."
        facts += [state.fact(var), *room.within(~state[var] | (1 << number))]
        yield Deduction([aim.opposite], rules=rules, facts=facts, text=text)


@technique(on=Targets, difficulty=1.5)
def not_a_twin(rule: Targets, state: State) -> Iterator[Deduction]:
    """A cell that no clue can point at is not a twin, so its digit does not repeat in its region."""
    groups: dict[tuple[NumberedRoom, ...], Cells] = defaultdict(int)
    for cell in cells_in(state.places(rule.twins, YES) & ~rule.in_aim(state)):
        groups[rule.through[cell]] |= cell.bit
    for cells in groups.values():
        yield Deduction(
            rule.twins.are(cells, NO),
            rules=[rule],
            facts=[fact for cell in cells_in(cells) for fact in rule.why_missed(cell)],
            text=(
                f"No clue can point at {named(cells, 'or')}, so "
                f"{agree(cells.bit_count(), 'it is not a twin', 'they are not twins')}."
            ),
        )


class ClueAndHomes:
    """A subject: one clue, with the regions that its targets may lie in."""

    def __init__(self, rule: TwinRule, targets: Targets, room: NumberedRoom) -> None:
        self.room = room
        self.homes = rule.twins.homes
        self.rules = [room, targets, rule, *filter(None, [room.house])]
        self.variables = [*room.variables, *self.homes.at(room.mask)]


def _twins_and_clues(model: Model) -> list[TwinRule | ClueAndHomes]:
    rules = model.rules_of(TwinRule)
    pairs = product(rules, model.rules_of(Targets))
    return [*rules, *(ClueAndHomes(rule, targets, room) for rule, targets in pairs for room in targets.rooms)]


@technique(on=_twins_and_clues, difficulty=1.5)
def twins_together(subject: TwinRule | ClueAndHomes, state: State) -> Iterator[Deduction]:
    """A twin lies in the region of its own digit. So it keeps only the digits whose region it can be in, and only the
    regions whose digit it can be.

    Likewise a clue does not point at a cell that the region of its digit cannot reach, and a ? is not a digit whose
    region reaches none of its targets.
    """
    if isinstance(subject, TwinRule):
        return _known_twins(subject, state)
    return _possible_twins(subject, state)


def _known_twins(rule: TwinRule, state: State) -> Iterator[Deduction]:
    digits, homes = rule.digits, rule.twins.homes
    for cell in cells_in(state.known(rule.twins, YES) & (state.open(digits) | state.open(homes))):
        digit, home, is_twin = digits[cell], homes[cell], rule.twins[cell].is_(YES)
        if state[home] & ~state[digit]:
            yield Deduction(
                [home.within(state[digit])],
                rules=[rule],
                facts=[is_twin, state.fact(digit)],
                text=f"{cell} is a twin and is {numbers(state[digit])}, so it lies in {regions_of(state[digit])}.",
            )
        elif state[digit] & ~state[home] or state.is_placed(home):
            yield Deduction(
                [digit.within(state[home])],
                rules=[rule],
                facts=[is_twin, state.fact(home)],
                text=f"{cell} is a twin and lies in {regions_of(state[home])}, so it is {numbers(state[home])}.",
            )


def _possible_twins(clue: ClueAndHomes, state: State) -> Iterator[Deduction]:
    room, homes, values = clue.room, clue.homes, clue.room.values(state)
    # The digits that the clue could find at each target, and those of them whose region that cell can lie in.
    found = {cell: room.options(state, depth) & values for depth, cell in room.aims(state)}
    at_home = {cell: digits & state[homes[cell]] for cell, digits in found.items()}

    def why_not(cells: Cells, digits: Values) -> list[Fact]:
        facts = []
        for cell in cells_in(cells):
            away = digits & found[cell]
            facts += [homes[cell].without(away), *room.why_unfit(state, cell.bit, digits & ~away)]
        return facts

    if outside := mask_of(cell for cell in found if found[cell] and not at_home[cell]):
        missed, then = room.missing(state, outside)
        digits = union(found[cell] for cell in cells_in(outside))
        if is_single(values):
            where = are(outside, f"outside {regions_of(digits)}")
            text = f"{where}, so {room.called(state)} does not point there: {then}."
        else:
            text = (
                f"At {named(outside, 'or')}, {room} could only find a {numbers(digits)}, outside the region of its "
                f"twins. So {then}."
            )
        facts = why_not(outside, values) + room.within(values)
        yield Deduction(missed, rules=clue.rules, facts=facts, text=text, difficulty=2.4)
    elif lost := union(found.values()) & ~union(at_home.values()):
        text = capital(
            f"{regions_of(lost)} can reach no cell where {room} could point at its digit. "
            f"So that ? is not {numbers(lost)}."
        )
        facts = [state.fact(room.pointer), *why_not(room.targets(state), lost)]
        yield Deduction(room.within(~lost), rules=clue.rules, facts=facts, text=text, difficulty=2.4)
