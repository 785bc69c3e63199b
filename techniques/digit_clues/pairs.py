"""Two cells that a rule ties together: by a dot, an X or V, a line, a clone, a minimum, or the lack of a mark."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from deducer.basics.bits import bits, is_single, lowest, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import listed, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House, choices
from deducer.rules.digits.pairs import Bond, Pair, Web, pairs, rules_of, web
from deducer.rules.digits.relations import Partners
from deducer.rules.digits.ways import CandidateGrid, Candidates

from ..latin._required_digit import needed_among, said
from ..sums._open_sum import no_repeats

_MOST_PLACES = 5
_MOST_PARTNERS = 4
_MOST_TIES = 12
"""A cell with more has its partners taken only two at a time, since the larger crowds are too many."""


@technique(on=pairs, difficulty=1.6, in_chains=False)
def lonely_digit(pair: Pair, state: State) -> Iterator[Deduction]:
    """Some digits have no partner at all under a clue: 5, 7 and 9 on a black dot, or 5 on an X or a whisper line."""
    full = pair.var.full
    lonely = []
    for side in (pair, pair.back):
        values = full & ~side.back.reach(full)
        if state[side.var] & values:
            lonely.append((side, values))
    if lonely:
        rules = rules_of(bond for side, values in lonely for bond in side.grounds(values, full))
        bonds = [bond for bond in pair.bonds if bond.rule in rules and (bond.demand or bond.rule not in pair.rules)]
        facts = [side.var.without(values) for side, values in lonely]
        yield Deduction(facts, rules=rules, text=f"{pair.told(bonds)}. So {told(facts)}.")


@technique(on=pairs, difficulty=2.0)
def partner(both: Pair, state: State) -> Iterator[Deduction]:
    """Of two cells that a clue ties together, each keeps only the digits that have a partner in the other."""
    for pair in (both, both.back):
        var, other = pair.variables
        if gone := state[var] & ~pair.back.reach(state[other]):
            yield _without_a_partner(pair, gone, state)


def _without_a_partner(pair: Pair, gone: Values, state: State) -> Deduction:
    var, other = pair.variables
    bonds = pair.grounds(gone, state[other])
    if is_single(state[other]):
        cause = state.fact(other)
        effect = var.within(mask_of(digit for digit in bits(var.full) if pair.reach(1 << digit, bonds) & cause.values))
    else:
        cause = other.without(pair.reach(gone, bonds))
        effect = var.without(gone)
    since = "So" if cause.values == other.full else f"As {said(cause)},"
    text = f"{pair.told(bonds)}. {since} {said(effect)}"

    left = state[var] ^ gone
    if is_single(left) and left != effect.values:
        facts = [cause, var.without(effect.values ^ left)]
        text += f", and its one such candidate is {lowest(left)}."
        return Deduction([var.within(left)], rules=rules_of(bonds), facts=facts, text=text)
    return Deduction([effect], rules=rules_of(bonds), facts=[cause], text=f"{text}.")


@technique(on=web, difficulty=2.8)
def digit_on_a_pair(web: Web, state: State) -> Iterator[Deduction]:
    """If every way to fill two tied cells uses some digit, that digit leaves the cells that see both."""
    domains = state.domains
    for pair in web.drawn:
        here, there = domains[pair.var], domains[pair.other_var]
        for digit in _always_used(pair.partners, here, there):
            bonds = pair.grounds(here & ~(1 << digit), there & ~(1 << digit))
            fillings = ((one, other) for one in bits(here) for other in bits(pair.reach(1 << one, bonds) & there))
            ways = sorted({(min(filling), max(filling)) for filling in fillings})
            allowed = listed((f"{low} with {high}" for low, high in ways), "or")
            yield from needed_among(
                web.grid,
                state,
                1 << digit,
                pair.cell.bit | pair.other.bit,
                rules=rules_of(bonds),
                facts=later(map, state.fact, pair.variables),
                why=f"{pair.told(bonds)}. Their candidates allow only {allowed}.",
            )


@remembered
def _always_used(partners: Partners, here: Values, there: Values) -> list[int]:
    always = here & there
    for digit in bits(here):
        for other in bits(partners[digit] & there):
            always &= 1 << digit | 1 << other
    ways = sum((partners[digit] & there).bit_count() for digit in bits(here))
    return bits(always) if ways > 1 else []


class Hub:
    """A cell, and each `crowd` of the cells tied to it that all see one another."""

    def __init__(self, web: Web, cell: Cell) -> None:
        self.grid, self.var = web.grid, web.digits[cell]
        ties = [pair for pair in web.pairs_of[cell] if pair.is_stepwise]
        self.variables = [self.var, *(pair.other_var for pair in ties)]
        largest = _MOST_PARTNERS if len(ties) <= _MOST_TIES else 2
        self.crowds = [
            crowd
            for size in range(2, largest + 1)
            for crowd in combinations(ties, size)
            if all(web.grid.peers[one.other] & two.other.bit for one, two in combinations(crowd, 2))
        ]


def hubs(model: Model) -> list[Hub]:
    found = (Hub(view, cell) for view in web(model) for cell in view.pairs_of)
    return [hub for hub in found if hub.crowds]


@technique(on=hubs, difficulty=3.0)
def crowded_partners(hub: Hub, state: State) -> Iterator[Deduction]:
    """A cell that is tied to several cells which see each other needs a different partner in each of them.

    So 4 and 6 are rarely inside a whisper line, and a maximum in the middle of a box is at least 5.
    """
    undecided = state[hub.var]
    for crowd in hub.crowds:
        too_few = {}
        for digit in bits(undecided):
            offer = union([pair.partners[digit] & state[pair.other_var] for pair in crowd])
            if 0 < offer.bit_count() < len(crowd):
                too_few[digit] = offer
        if too_few:
            undecided ^= mask_of(too_few)
            yield _too_few_partners(hub, crowd, too_few, state)


def _too_few_partners(hub: Hub, crowd: Sequence[Pair], offers: dict[int, Values], state: State) -> Deduction:
    """`offers` has the few partners that the crowd can offer to each of some digits."""
    used: list[Bond] = []
    facts = []
    for pair in crowd:
        for digit, offer in offers.items():
            bonds = pair.grounds(1 << digit, state[pair.other_var] & ~offer)
            used += bonds
            facts.append(pair.other_var.without(pair.reach(1 << digit, bonds) & ~offer))
    rules = rules_of(used)
    cells = mask_of(pair.other for pair in crowd)
    sights = hub.grid.sights_between(cells, cells)
    conclusion = hub.var.without(mask_of(offers))
    cases = [f"only {numbers(offer, 'and')} if it is {digit}" for digit, offer in offers.items()]
    return Deduction(
        [conclusion],
        rules=[*rules, *sights],
        facts=facts,
        text=(
            f"By {listed(rules)}, {hub.var} needs partners in {named(cells)}, which differ{no_repeats(sights)}. "
            f"They can offer {listed(cases)}. So {said(conclusion)}."
        ),
        look=cells,
    )


class Strikes(CandidateGrid):
    """The candidates that a digit in a cell rules out, by sight or by a tie."""

    def __init__(self, model: Model) -> None:
        self.web = model.view(Web)
        super().__init__(self.web.digits, self.web.grid.peers)
        self.variables = self.web.variables
        self.of = remembered(self._of)
        self.in_houses = remembered(self._in_houses)

    def _of(self, cell: Cell, digit: int) -> Candidates:
        struck = self.ruled_out_by(cell, 1 << digit)
        for pair in self.web.pairs_of.get(cell, ()):
            struck |= self.at(pair.other.bit, self.digits.full & ~pair.partners[digit])
        return struck

    def _in_houses(self, digit: int, everywhere: Cells) -> list[tuple[House, Cells, Candidates]]:
        """Each house where all of a digit's places strike something, beyond what they plainly see."""
        found = []
        for house, places in choices(self.web.grid, everywhere):
            if places.bit_count() <= _MOST_PLACES:
                struck = ~self.at(self.web.grid.seeing_all(places), 1 << digit)
                for cell in cells_in(places):
                    struck &= self.of(cell, digit)
                if struck:
                    found.append((house, places, struck))
        return found

    def reasons(self, cell: Cell, digit: int, target: Cell, gone: Values) -> list[Rule]:
        if pair := self.web.pairs.get((cell, target)):
            return rules_of(pair.grounds(1 << digit, gone))
        return [] if cell == target else [self.web.grid.sight(cell, target)]


def strikes(model: Model) -> list[Strikes]:
    return [model.view(Strikes) for _ in web(model)]


@technique(on=strikes, difficulty=3.3)
def wherever_it_goes(strikes: Strikes, state: State) -> Iterator[Deduction]:
    """A candidate goes if every place for some digit in a house would rule it out, by a clue or by seeing it.

    If a box has its 5 only on either side of a cell, that cell is not 4 or 6 in a non-consecutive puzzle.
    """
    digits = strikes.digits
    candidates = strikes.among(digits.board.all, state)
    for digit in digits.values:
        for house, places, struck in strikes.in_houses(digit, state.places(digits, digit)):
            losses: dict[Cell, Values] = {}
            for target, value in strikes.each(struck & candidates):
                losses[target] = losses.get(target, 0) | 1 << value
            for target, gone in losses.items():
                reasons = (rule for cell in cells_in(places) for rule in strikes.reasons(cell, digit, target, gone))
                rules = list(dict.fromkeys(reasons))
                fact = digits[target].without(gone)
                yield Deduction(
                    [fact],
                    rules=[house, *rules],
                    facts=later(digits.are_not, house.mask ^ places, digit),
                    text=(
                        f"The only places for {digit} in {house} are {named(places)}. "
                        f"Wherever it goes, {said(fact)}, by {listed(rules, 'or')}."
                    ),
                    difficulty=round(3.1 + 0.1 * places.bit_count(), 1),
                    look=places,
                )
