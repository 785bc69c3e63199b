"""Counting twins: which digits have them, how many, and which digits their regions go without."""

from collections.abc import Iterator

from deducer.basics.bits import bits, highest, lowest, mask_of, span
from deducer.basics.board import cells_in
from deducer.basics.words import agree, capital, count, listed
from deducer.model.state import State
from deducer.model.variables import Fact
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.digits.numbered_rooms import NumberedRoom

from ..rules.clues import RegionsWithoutTwins, TwinBalance, TwinCount
from ..rules.twins import NO, NO_TWINS, YES, region_of


def _clues_of(rule: TwinCount, digit: int, state: State) -> tuple[list[NumberedRoom], list[NumberedRoom]]:
    """The clues that are this digit, and the others that may be."""
    able = [room for room in rule.rooms if room.values(state) >> digit & 1]
    return [room for room in able if room.number(state)], [room for room in able if not room.number(state)]


def _being(rooms: list[NumberedRoom], values: int) -> list[Fact]:
    return [fact for room in rooms for fact in room.within(values)]


@technique(on=TwinCount, difficulty=1.2)
def count_the_twins(rule: TwinCount, state: State) -> Iterator[Deduction]:
    """Each clue has a twin of its own, so a digit has as many twins as there are clues of that value. It never has
    just one.
    """
    for digit, twins in rule.twins.counts.items():
        shown, able = _clues_of(rule, digit, state)
        others = [room for room in rule.rooms if room not in shown and room not in able]
        least, most = len(shown), len(shown) + len(able)
        if least == most == 1:
            text = f"{shown[0].called(state)} points at a twin {digit}, but no other clue can be {digit} to match it."
            facts = _being(shown, 1 << digit) + _being(others, ~(1 << digit))
            yield broken(rule, *rule.rooms, facts=facts, text=capital(text))
        elif state[twins] & span(0, least - 1):
            yield Deduction(
                [twins.without(span(0, least - 1))],
                rules=[rule, *shown],
                facts=_being(shown, 1 << digit),
                text=capital(
                    f"{listed(shown)} {agree(least, f'points at a twin {digit}', f'point at twin {digit}s')}, "
                    f"so there are at least {max(least, 2)} twin {digit}s."
                ),
            )
        if state[twins] >> most + 1:
            fact = twins.within(span(0, most))
            yield Deduction(
                [fact],
                rules=[rule, *others],
                facts=_being(others, ~(1 << digit)),
                text=(
                    (f"Only {count(most, 'clue')} can be {digit}, so " if most else f"No clue can be {digit}, so ")
                    + (f"there are at most {most} twin {digit}s." if most > 1 else f"{digit} is not a twin digit.")
                ),
            )
        elif able and not state[twins] >> least + 1:
            why = f" (twins need two clues, and only one could be {digit})" if most == 1 else ""
            yield Deduction(
                _being(able, ~(1 << digit)),
                rules=[rule, *shown, *able],
                facts=[twins.within(span(0, least)), *_being(shown, 1 << digit)],
                text=(
                    f"The {least} twin {digit}s have their clues, so no other ? is {digit}."
                    if least
                    else f"There are no twin {digit}s{why}, so no ? is {digit}."
                ),
            )


@technique(on=TwinCount, difficulty=2.0)
def lonely_twin(rule: TwinCount, state: State) -> Iterator[Deduction]:
    """Every twin needs another of its digit, so a value that only one clue shows must be matched by a ?. What those
    matches leave of the ? clues limits all other twins: a digit that no clue shows would need two.
    """
    counts = rule.twins.counts
    least = {digit: max(lowest(state[twins]), 0) for digit, twins in counts.items()}
    wanted = {}
    for digit, twins in counts.items():
        shown, able = _clues_of(rule, digit, state)
        if least[digit] > len(shown):
            wanted[digit] = least[digit] - len(shown)
        if able and least[digit] == len(shown) + len(able):
            others = [room for room in rule.rooms if room not in shown and room not in able]
            yield Deduction(
                _being(able, 1 << digit),
                rules=[rule, *others, *able],
                facts=[twins.without(span(0, least[digit] - 1)), *_being(others, ~(1 << digit))],
                text=f"The twin {digit}s need {count(len(able), 'more clue')}, and only {listed(able)} can be {digit}.",
            )
    spare = len(rule.rooms) - sum(least.values())
    floors = [twins.without(span(0, least[digit] - 1)) for digit, twins in counts.items() if least[digit]]
    matches = (
        f"A ? is needed to match the lonely {listed(wanted)}, which leaves " if wanted else "The twins so far leave "
    )
    if spare < 0:
        text = f"The twin {listed(f'{digit}s' for digit in counts if least[digit])} need {sum(least.values())} clues"
        yield broken(rule, facts=floors, text=f"{text}, and there are only {len(rule.rooms)}.")
    elif caps := [
        twins.within(span(0, least[n] + spare)) for n, twins in counts.items() if state[twins] >> least[n] + spare + 1
    ]:
        yield Deduction(
            caps,
            rules=[rule],
            facts=floors,
            text=f"{matches}{count(spare, 'clue') if spare else 'no clue'} to spare. So {_capped(spare)}.",
        )


def _capped(spare: int) -> str:
    if spare > 1:
        return f"no digit has more than {spare} further twins"
    return "no other digit has twins, and none has more than one further twin" if spare else "there are no other twins"


@technique(on=RegionsWithoutTwins, difficulty=2.0)
def count_the_regions(rule: RegionsWithoutTwins, state: State) -> Iterator[Deduction]:
    """There are as many regions as digits, so if every digit has twins, every region has."""
    twins = rule.rule.twins
    exist = [twins.exist(digit) for digit in twins.counts]
    doubts = [fact for fact in exist if not state.knows(fact)]
    if not doubts and (cells := state.places(twins.homes, NO_TWINS)):
        yield Deduction(
            twins.homes.are_not(cells, NO_TWINS),
            rules=[rule],
            facts=exist,
            text=f"All {len(exist)} digits have twins, each in a region of its own, so no region is without twins.",
        )
    elif len(doubts) == 1 and (cells := state.known(twins.homes, NO_TWINS)):
        cell = cells_in(cells)[0]
        yield Deduction(
            [doubts[0].opposite],
            rules=[rule],
            facts=[twins.homes[cell].is_(NO_TWINS), *filter(state.knows, exist)],
            text=(
                f"The region of {cell} has no twins, and {len(exist) - 1} twin digits take all the other regions. "
                f"So {doubts[0].opposite}."
            ),
        )


@technique(on=TwinBalance, difficulty=2.5)
def ordinary_digits(rule: TwinBalance, state: State) -> Iterator[Deduction]:
    """A digit that has no twins appears exactly once in every region."""
    twins = rule.rule.twins
    for digit in bits(rule.rule.ordinary(state)):
        if marks := [var.is_(NO) for pair, var in twins.lacks.items() if digit in pair and state[var] != 1 << NO]:
            yield Deduction(
                marks,
                rules=[rule],
                facts=rule.rule.why_ordinary(digit),
                text=f"{digit} is not a twin digit, so no region has two {digit}s, and every region has one.",
            )


@technique(on=TwinBalance, difficulty=4.0)
def twin_balance(rule: TwinBalance, state: State) -> Iterator[Deduction]:
    """The region that holds k twins lacks k - 1 digits, and their digit is missing from k - 1 regions. Only twin
    regions lack digits, and only twin digits are lacking, so k is at most the number of twin digits.
    """
    for digit, own, lacks in rule.tallies:
        twins = rule.rule.twins.counts[digit]
        sure = mask_of(other for other, var in lacks.items() if state.domains[var] == 1 << YES)
        able = mask_of(other for other, var in lacks.items() if state.domains[var] >> YES)
        fewest, most = sure.bit_count(), able.bit_count()
        lacking = [lacks[other].is_(YES) for other in bits(sure)]
        stocked = [var.is_(NO) for other, var in lacks.items() if not able >> other & 1]

        def finds(conclusions: list[Fact], facts: list[Fact], text: str) -> Deduction:
            return Deduction(conclusions, rules=[rule], facts=facts, text=capital(text))

        if fewest and state[twins] & span(0, fewest):
            text = f"{_gaps(digit, own, sure)}, so there are at least {fewest + 1} twin {digit}s."
            yield finds([twins.without(span(0, fewest))], lacking, text)
        elif state[twins] >> most + 2:
            then = f"there are at most {most + 1} twin {digit}s" if most else f"{digit} is not a twin digit"
            yield finds(
                [twins.within(span(0, most + 1))], stocked, f"{_gaps(digit, own, able, 'at most ')}, so {then}."
            )
        elif able != sure and highest(state[twins]) == fewest + 1:
            then = "it needs every other digit" if own else f"every other region needs a {digit}"
            text = f"{_gaps(digit, own, sure)}. With only {fewest + 1} twin {digit}s that is all, so {then}."
            facts = [twins.within(span(0, fewest + 1)), *lacking]
            yield finds([lacks[other].is_(NO) for other in bits(able & ~sure)], facts, text)
        elif able != sure and lowest(state[twins]) == most + 1:
            owed = (
                f"their region lacks {count(most, 'digit')}" if own else f"{count(most, 'region')} must lack a {digit}"
            )
            which = listed(bits(able)) if own else listed(map(region_of, bits(able)))
            text = f"With {most + 1} twin {digit}s, {owed}, and that can only be {which}."
            facts = [twins.without(span(0, most)), *stocked]
            yield finds([lacks[other].is_(YES) for other in bits(able & ~sure)], facts, text)


def _gaps(digit: int, own: bool, others: int, bound: str = "") -> str:
    if own:
        return f"{region_of(digit)} {f'lacks {bound}{listed(bits(others))}' if others else 'can lack no digit'}"
    where = listed(map(region_of, bits(others)))
    return f"{digit} is missing {bound}from {where}" if others else f"no region can lack a {digit}"
