"""Counting twins: which digits have them, how many, and which digits their regions go without."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deducer.kit import Deduction, Fact, State, Values, broken, technique
from deducer.kit.bits import bits, highest, lowest, mask_of
from deducer.kit.board import first_cell
from deducer.kit.numbered_rooms import NumberedRoom
from deducer.kit.words import agree, capital, count, listed, numbers

from ..rules.clues import Gaps, RegionsWithoutTwins, TwinBalance, TwinCount
from ..rules.twins import NO, NO_TWINS, YES, region_of

_MOST_LONELY = 3


class _Clues(NamedTuple):
    """The clues that are one digit, those that may be, and those that cannot."""

    sure: list[NumberedRoom]
    able: list[NumberedRoom]
    unable: list[NumberedRoom]


def _clues_of(rule: TwinCount, digit: int, state: State) -> _Clues:
    clues = _Clues([], [], [])
    for room in rule.rooms:
        values = room.values(state)
        if values == 1 << digit:
            clues.sure.append(room)
        elif values & 1 << digit:
            clues.able.append(room)
        else:
            clues.unable.append(room)
    return clues


def _are(rooms: list[NumberedRoom], digit: int) -> list[Fact]:
    return [fact for room in rooms for fact in room.within(1 << digit)]


def _are_not(rooms: list[NumberedRoom], digit: int) -> list[Fact]:
    return [fact for room in rooms for fact in room.within(~(1 << digit))]


@technique(on=TwinCount, difficulty=1.2)
def count_the_twins(rule: TwinCount, state: State) -> Iterator[Deduction]:
    """Each clue has a twin of its own, so a digit has as many twins as there are clues of that value. It never has
    just one.
    """
    twins = rule.twins
    yield from _by_the_numbers_shown(rule, state)
    for digit, number in twins.counts.items():
        sure, able, unable = _clues_of(rule, digit, state)
        least, most = len(sure), len(sure) + len(able)
        if least == most == 1:
            text = f"{sure[0].called(state)} points at a twin {digit}, but no other clue can be {digit} to match it."
            yield broken(rule, *rule.rooms, facts=_are(sure, digit) + _are_not(unable, digit), text=capital(text))
        elif lowest(state[number]) < least and (found := [room for room in sure if room.unknown]):
            are = f"{count(least, 'clue')} {agree(least, 'is', 'are')} {digit}"
            text = f"With {listed(found)}, {are}, so there are at least {max(least, 2)} twin {digit}s."
            yield Deduction([twins.at_least(digit, least)], rules=[rule, *sure], facts=_are(sure, digit), text=text)
        if highest(state[number]) > most:
            so_few = f"Only {count(most, 'clue')}" if most else "No clue"
            text = f"{so_few} can be {digit}, so {_at_most(most, digit)}."
            facts = _are_not(unable, digit)
            yield Deduction([twins.at_most(digit, most)], rules=[rule, *unable], facts=facts, text=text)
        elif able and highest(state[number]) <= least:
            if least:
                text = f"The {least} twin {digit}s have their clues, so no other ? is {digit}."
            else:
                why = f" (twins need two clues, and only one could be {digit})" if most == 1 else ""
                text = f"There are no twin {digit}s{why}, so no ? is {digit}."
            facts = [twins.at_most(digit, least), *_are(sure, digit)]
            yield Deduction(_are_not(able, digit), rules=[rule, *sure, *able], facts=facts, text=text)


def _by_the_numbers_shown(rule: TwinCount, state: State) -> Iterator[Deduction]:
    """The opening count, which is one remark about all the digits."""
    twins, shown = rule.twins, [room for room in rule.rooms if not room.unknown]
    clues = Counter(room.number(state) for room in shown)
    news = sorted(digit for digit in clues if lowest(state[twins.counts[digit]]) < clues[digit])
    if not news:
        return
    alike: dict[int, list[str]] = defaultdict(list)
    for digit in news:
        alike[max(clues[digit], 2)].append(f"{digit}s")
    amounts = ", and ".join(f"{least} twin {listed(digits)}" for least, digits in sorted(alike.items()))
    yield Deduction(
        [twins.at_least(digit, clues[digit]) for digit in news],
        rules=[rule, *(room for room in shown if room.value in news)],
        text=f"Each number has a twin of its own, and no twin is alone. So there are at least {amounts}.",
    )


def _at_most(most: int, digit: int) -> str:
    return f"there are at most {most} twin {digit}s" if most > 1 else f"{digit} is not a twin digit"


@technique(on=TwinCount, difficulty=2.0)
def lonely_twin(rule: TwinCount, state: State) -> Iterator[Deduction]:
    """Every twin needs another of its digit, so a value that only one clue shows must be matched by a ?. What those
    matches leave of the ? clues limits all other twins: a digit that no clue shows would need two. And if some
    lonely digits have only as many ? clues between them, those clues are no other digit.
    """
    twins = rule.twins
    least = {digit: max(lowest(state[number]), 0) for digit, number in twins.counts.items()}
    lonely = []
    for digit in twins.counts:
        sure, able, unable = _clues_of(rule, digit, state)
        if least[digit] > len(sure):
            lonely.append(digit)
        if able and least[digit] == len(sure) + len(able):
            yield Deduction(
                _are(able, digit),
                rules=[rule, *unable, *able],
                facts=[twins.at_least(digit, least[digit]), *_are_not(unable, digit)],
                text=f"The twin {digit}s need {count(len(able), 'more clue')}, and only {listed(able)} can be {digit}.",
            )
    yield from _clues_to_spare(rule, state, least, lonely)
    for size in range(2, _MOST_LONELY + 1):
        for digits in combinations(lonely, size):
            yield from _clues_shared_out(rule, state, {digit: least[digit] for digit in digits})


def _clues_shared_out(rule: TwinCount, state: State, least: dict[int, int]) -> Iterator[Deduction]:
    """`least` has the fewest twins of some digits, each of which needs a ? that is still open."""
    digits = mask_of(least)
    able = [room for room in rule.rooms if room.values(state) & digits]
    open_clues = [room for room in able if not room.number(state)]
    lacking = sum(least.values()) - (len(able) - len(open_clues))
    if len(open_clues) > lacking:
        return
    facts = [rule.twins.at_least(digit, twins) for digit, twins in least.items()]
    facts += [fact for room in rule.rooms if room not in able for fact in room.within(~digits)]
    needs = f"The twin {listed(f'{digit}s' for digit in least)} need {count(lacking, 'more clue')}"
    text = f"{needs}, and {f'only {listed(open_clues)}' if open_clues else 'no ?'} can be {numbers(digits)}."
    if len(open_clues) < lacking:
        yield broken(rule, *rule.rooms, facts=facts, text=text)
    else:
        kept = [fact for room in open_clues for fact in room.within(digits)]
        text += " So they are no other digit."
        yield Deduction(kept, rules=[rule, *rule.rooms], facts=facts, text=text, difficulty=2.2 + 0.3 * len(least))


def _clues_to_spare(rule: TwinCount, state: State, least: dict[int, int], lonely: list[int]) -> Iterator[Deduction]:
    """`least` has the fewest twins of each digit. No digit has more than that and all the clues that are left over."""
    twins, needed = rule.twins, sum(least.values())
    spare = len(rule.rooms) - needed
    twin_digits = [digit for digit in least if least[digit]]
    facts = [twins.at_least(digit, least[digit]) for digit in twin_digits]
    if spare < 0:
        those = listed(f"{digit}s" for digit in twin_digits)
        text = f"The twin {those} need {needed} clues, and there are only {len(rule.rooms)}."
        yield broken(rule, facts=facts, text=text)
        return
    limits = [twins.at_most(digit, least[digit] + spare) for digit in least]
    if news := [limit for limit in limits if not state.knows(limit)]:
        if lonely:
            leave = f"A ? is needed to match the lonely {listed(lonely)}, which leaves"
        else:
            leave = "The twins so far leave"
        text = f"{leave} {count(spare, 'clue') if spare else 'no clue'} to spare. So {_no_more_than(spare)}."
        yield Deduction(news, rules=[rule], facts=facts, text=text)


def _no_more_than(spare: int) -> str:
    if spare > 1:
        return f"no digit has more than {spare} further twins"
    return "no other digit has twins, and none has more than one further twin" if spare else "there are no other twins"


@technique(on=RegionsWithoutTwins, difficulty=2.0)
def count_the_regions(rule: RegionsWithoutTwins, state: State) -> Iterator[Deduction]:
    """There are as many regions as digits, so if every digit has twins, every region has."""
    twins, homes = rule.rule.twins, rule.rule.twins.homes
    exist = [twins.exist(digit) for digit in twins.counts]
    doubts = [fact for fact in exist if not state.knows(fact)]
    if not doubts and state.places(homes, NO_TWINS):
        yield Deduction(
            homes.are_not(state.places(homes, NO_TWINS), NO_TWINS),
            rules=[rule],
            facts=exist,
            text=f"All {len(exist)} digits have twins, each in a region of its own, so no region is without twins.",
        )
    elif len(doubts) == 1 and state.known(homes, NO_TWINS):
        cell, no_twins = first_cell(state.known(homes, NO_TWINS)), doubts[0].opposite
        yield Deduction(
            [no_twins],
            rules=[rule],
            facts=[homes[cell].is_(NO_TWINS), *filter(state.knows, exist)],
            text=(
                f"The region of {cell} has no twins, and {len(exist) - 1} twin digits take all the other regions. "
                f"So {no_twins}."
            ),
        )


@technique(on=TwinBalance, difficulty=2.5)
def ordinary_digits(rule: TwinBalance, state: State) -> Iterator[Deduction]:
    """A digit that has no twins appears exactly once in every region."""
    twins = rule.rule.twins
    for digit in bits(rule.rule.ordinary(state)):
        no_gaps = [var.is_(NO) for pair, var in twins.lacks.items() if digit in pair and state[var] != 1 << NO]
        if no_gaps:
            yield Deduction(
                no_gaps,
                rules=[rule],
                facts=rule.rule.why_ordinary(digit),
                text=f"{digit} is not a twin digit, so no region has two {digit}s, and every region has one.",
            )


@technique(on=TwinBalance, difficulty=4.0)
def twin_balance(rule: TwinBalance, state: State) -> Iterator[Deduction]:
    """The region that holds k twins lacks k - 1 digits, and their digit is missing from k - 1 regions. Only twin
    regions lack digits, and only twin digits are lacking, so k is at most the number of twin digits.
    """
    for gaps in rule.gaps:
        yield from _balanced(rule, gaps, state)


def _balanced(rule: TwinBalance, gaps: Gaps, state: State) -> Iterator[Deduction]:
    twins = rule.rule.twins
    digit, is_own, lacks = gaps
    number = state[twins.counts[digit]]
    sure = mask_of(other for other, var in lacks.items() if state.domains[var] == 1 << YES)
    able = mask_of(other for other, var in lacks.items() if state.domains[var] & 1 << YES)
    least, most = sure.bit_count() + 1, able.bit_count() + 1  # twins, by the gaps

    def are(others: Values, value: int) -> list[Fact]:
        return [var.is_(value) for other, var in lacks.items() if others & 1 << other]

    if sure and lowest(number) < least:
        conclusions, facts = [twins.at_least(digit, least)], are(sure, YES)
        text = f"{_gaps(gaps, sure)}, so there are at least {least} twin {digit}s."
    elif highest(number) > most:
        conclusions, facts = [twins.at_most(digit, most)], are(~able, NO)
        text = f"{_gaps(gaps, able, 'at most ')}, so {_at_most(most, digit)}."
    elif able != sure and highest(number) == least:
        conclusions, facts = are(able & ~sure, NO), [twins.at_most(digit, least), *are(sure, YES)]
        if is_own:
            then = f"it lacks just {count(least - 1, 'digit')}, so it needs every other digit"
        else:
            then = f"it is missing from just {count(least - 1, 'region')}, so every other needs a {digit}"
        text = f"{_gaps(gaps, sure)}. With only {least} twin {digit}s {then}."
    elif able != sure and lowest(number) == most:
        conclusions, facts = are(able & ~sure, YES), [twins.at_least(digit, most), *are(~able, NO)]
        if is_own:
            owed, which = f"their region lacks {count(most - 1, 'digit')}", f"the {listed(bits(able))}"
        else:
            owed, which = f"{count(most - 1, 'region')} must lack a {digit}", listed(map(region_of, bits(able)))
        text = f"With {most} twin {digit}s, {owed}, and that can only be {which}."
    else:
        return
    yield Deduction(conclusions, rules=[rule], facts=facts, text=capital(text))


def _gaps(gaps: Gaps, others: Values, bound: str = "") -> str:
    digit = gaps.digit
    if gaps.is_own:
        lacks = f"lacks {bound}{listed(f'a {other}' for other in bits(others))}" if others else "can lack no digit"
        return f"{region_of(digit)} {lacks}"
    where = listed(map(region_of, bits(others)))
    return f"{digit} is missing {bound}from {where}" if others else f"no region can lack a {digit}"
