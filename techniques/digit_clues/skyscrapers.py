"""Skyscrapers: counting the cells that are surely seen, and those that may be."""

from collections.abc import Iterator
from itertools import accumulate

from deducer.basics.bits import highest, lowest, span
from deducer.basics.words import capital, count, listed, named
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.minimise import loosened
from deducer.reasoning.technique import technique
from deducer.rules.digits.skyscrapers import Skyscraper

Line = tuple[Values, ...]


def _in_view(line: Line) -> list[int]:
    """The places that may be higher than all before them."""
    floors = accumulate(map(lowest, line), max, initial=-1)
    return [place for place, (values, floor) in enumerate(zip(line, floors, strict=False)) if highest(values) > floor]


def _ceilings(clue: Skyscraper, line: Line) -> list[int]:
    """Each cell must leave higher digits for as many as are still to be seen behind it."""
    places = _in_view(line)
    before = (sum(other <= place for other in places) for place in range(len(line)))
    return [clue.digits.high - max(clue.seen - most, 0) for most in before]


@technique(on=Skyscraper, difficulty=1.8)
def room_to_rise(clue: Skyscraper, state: State) -> Iterator[Deduction]:
    """A cell near a skyscraper clue leaves a higher digit for each building that must still be seen behind it. So by a
    clue of 4 in a 9x9, the first three cells are at most 6, 7 and 8.
    """
    line = clue.candidates(state)
    if not all(line):
        return
    limits = [var.within(span(0, top)) for var, top in zip(clue.unknowns, _ceilings(clue, line), strict=True)]
    if facts := list(filter(state.is_news, limits)):
        known = loosened(state, clue.unknowns, _ceilings, clue)
        since = f"As {told(known)}, some cells are hidden. " if known else ""
        yield Deduction(
            facts,
            rules=[clue],
            facts=known,
            text=f"{since}{capital(clue.name)} needs a higher digit behind each cell for every building that is still "
            f"to be seen. So {told(facts, bounds=True)}.",
            difficulty=1.8 + 0.4 * len(known),
        )


@technique(on=Skyscraper, difficulty=2.8)
def all_in_view(clue: Skyscraper, state: State) -> Iterator[Deduction]:
    """If just as many cells can be seen as a skyscraper clue counts, they all are. So they rise like a thermometer, and
    each is higher than the hidden cells before it.
    """
    line = clue.candidates(state)
    if not all(line):
        return
    places = _in_view(line)
    if len(places) != clue.seen:
        return
    kept = list(line)
    for place in places:
        least_skyline = max(map(lowest, kept[:place]), default=-1)
        kept[place] &= ~span(0, least_skyline)
        if not kept[place]:
            return
    for place in reversed(places):
        lower = span(0, highest(kept[place]) - 1)
        kept[:place] = [values & lower for values in kept[:place]]
    if facts := [var.within(left) for var, own, left in zip(clue.unknowns, line, kept, strict=True) if own != left]:
        cells = sum(clue.cells[place].bit for place in places)
        yield Deduction(
            facts,
            rules=[clue],
            facts=[state.fact(var) for var in clue.unknowns if state[var] != var.full],
            text=later(
                lambda: (
                    f"Only {count(clue.seen, 'cell')} can be seen from {clue}: {named(cells)}. "
                    f"Each is then higher than all before it, so {told(facts)}."
                )
            ),
        )


def _surely_seen(clue: Skyscraper, line: Line) -> list[int]:
    """The places that are higher than all before them, as far as the first that may have the highest digit."""
    before = line[: _first_top(clue, line)]
    ceilings = accumulate(map(highest, before), max, initial=-1)
    return [place for place, (values, top) in enumerate(zip(before, ceilings, strict=False)) if lowest(values) > top]


def _first_top(clue: Skyscraper, line: Line) -> int:
    """It is not the first cell, where more than one building is seen."""
    return next((place for place, values in enumerate(line) if place and values >> clue.digits.high & 1), 0)


def _hidden(clue: Skyscraper, line: Line) -> dict[int, Values]:
    """What some places lose, if the highest digit is the only other one that is seen."""
    seen, first_top, top = _surely_seen(clue, line), _first_top(clue, line), 1 << clue.digits.high
    if not seen or len(seen) + 1 != clue.seen:
        return {}
    lost: dict[int, Values] = {}
    for place in sorted(set(range(first_top + 1)).difference(seen)):
        front = max(other for other in seen if other < place)
        lost[place] = line[place] & ~span(0, highest(line[front] & ~top) - 1) & ~top
        if place < first_top:
            lost[front] = lost.get(front, 0) | line[front] & span(0, lowest(line[place]))
    return {place: values for place, values in lost.items() if values}


def _loses(clue: Skyscraper, lost: dict[int, Values], line: Line) -> bool:
    found = _hidden(clue, line)
    return all(not values & ~found.get(place, 0) for place, values in lost.items())


@technique(on=Skyscraper, difficulty=1.9)
def no_more_in_view(clue: Skyscraper, state: State) -> Iterator[Deduction]:
    """The highest building is always seen. If it makes up a clue's count with those that are surely seen, every other
    one in front of it is hidden. So by a 2 in a 9x9 the second cell is not 8, and the first is higher than all the
    others before the 9.
    """
    line = clue.candidates(state)
    if clue.digits.low < 1 or not all(line) or line[0] == 1 << clue.digits.high or not (lost := _hidden(clue, line)):
        return
    known = loosened(state, clue.unknowns, _loses, clue, lost)
    facts = [clue.unknowns[place].without(values) for place, values in sorted(lost.items())]
    seen, top = [clue.cells[place] for place in _surely_seen(clue, line)], clue.digits.high
    yield Deduction(
        facts,
        rules=[clue],
        facts=known,
        text=capital(
            f"{clue} sees {listed([*seen, f'the {top}'])}, and no other. So any other cell in front of the {top} is "
            f"hidden by a higher one, and {told(facts)}."
        ),
        difficulty=1.9 + 0.2 * len(known),
    )
