"""Two cells that a rule ties together: by a dot, an X or V, a line, a clone, a minimum, or the lack of a mark."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from deducer.basics.bits import bits, is_single, lowest, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in
from deducer.basics.cache import remembered
from deducer.basics.words import listed, named, numbers, pointed_at
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values
from deducer.reasoning.deduction import Deduction, later
from deducer.reasoning.fact_words import as_seen, told
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import House, choices
from deducer.rules.digits.pairs import Bond, Pair, Web, all_together, pairs, rules_of, web, without_place
from deducer.rules.digits.relations import Partners, Relation
from deducer.rules.digits.ways import CandidateGrid, Candidates

from ..latin._required_digit import needed_among, said
from ..sums._open_sum import no_repeats

_MOST_PLACES = 5
_MOST_PARTNERS = 4
_MOST_TIES = 12
"""A cell with more has its partners taken only two at a time, since the larger crowds are too many."""


class LonelyDigits:
    """All the cells where one `demand` leaves the same `values` without a partner."""

    def __init__(self, web: Web, demand: str, values: Values, bonds: dict[Cell, list[Bond]]) -> None:
        self.digits, self.demand, self.values = web.digits, demand, values
        self.cells = mask_of(bonds)
        self.variables = web.digits.at(self.cells)
        self.rules = rules_of(bond for own in bonds.values() for bond in own)
        self.clues = rules_of(bond for own in bonds.values() for bond in own if bond.demand)
        noun = without_place(self.clues[0].name)
        every_clue = {rule for pair in web.stepwise for rule in pair.rules if without_place(rule.name) == noun}
        is_whole = every_clue >= set(self.clues) and union(clue.where for clue in every_clue) == self.cells
        self.noun = noun.removeprefix("the ") if is_whole else None
        """What the clues are called, if the cells are those of every clue of that name."""


def _lonely_digits(model: Model) -> list[LonelyDigits]:
    alike: dict[tuple[str, Values], dict[Cell, list[Bond]]] = defaultdict(dict)
    for pair in pairs(model):
        full = pair.var.full
        for side in (pair, pair.back):
            if values := full & ~side.reach(full):
                bonds = side.grounds(full, values)
                other = "" if all(bond.demand for bond in bonds) else "other "
                demand = f"{other}digit {' and '.join(bond.demand for bond in bonds if bond.demand)}"
                alike[demand, values].setdefault(side.other, bonds)
    return [LonelyDigits(model.view(Web), demand, values, bonds) for (demand, values), bonds in alike.items()]


@technique(on=_lonely_digits, difficulty=1.6, in_chains=False)
def lonely_digit(lonely: LonelyDigits, state: State) -> Iterator[Deduction]:
    """Some digits have no partner at all under a clue: 5, 7 and 9 on a black dot, or 5 on an X or a whisper line.

    It is said once, of all the clues of a kind.
    """
    if facts := [var.without(lonely.values) for var in lonely.variables if state[var] & lonely.values]:
        values = numbers(lonely.values)
        if lonely.noun:
            outcome = f"So no cell of any {lonely.noun} is {values}."
        else:
            outcome = f"So by {all_together(lonely.clues)}, {told(facts)}."
        yield Deduction(facts, rules=lonely.rules, text=f"{_no_partner(lonely, values)} {outcome}")


def _no_partner(lonely: LonelyDigits, values: str) -> str:
    """Two demands read badly with a list of digits as their object."""
    if " and " in lonely.demand:
        return f"One cell {lonely.demand.partition('digit ')[2]} the other, which leaves no partner for {values}."
    return f"No {lonely.demand} {values}."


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
        if cause.values != other.full:
            cause = as_seen(cause, state)
        effect = var.without(gone)
    since = "So" if cause.values == other.full else f"As {said(cause)},"
    text = f"{pair.told(bonds)}. {since}"

    left = state[var] ^ gone
    if is_single(left) and left != effect.values:
        facts = [cause, var.without(effect.values ^ left)]
        text += f" the one candidate of {var} that will do is {lowest(left)}."
        return Deduction([var.within(left)], rules=rules_of(bonds), facts=facts, text=text)
    return Deduction([effect], rules=rules_of(bonds), facts=[cause], text=f"{text} {said(effect)}.")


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
        self.remarks: dict[Values, Deduction] = {}
        """By the digits that each takes from the cell, the deductions that it shares with others."""

    def shortages(self, state: State) -> Iterator[tuple[Sequence[Pair], dict[int, Values]]]:
        """Each crowd that has too few partners for some digits, with what it can offer to each of those."""
        undecided = state[self.var]
        for crowd in self.crowds:
            too_few = {}
            for digit in bits(undecided):
                offer = union([pair.partners[digit] & state[pair.other_var] for pair in crowd])
                if 0 < offer.bit_count() < len(crowd):
                    too_few[digit] = offer
            if too_few:
                undecided ^= mask_of(too_few)
                yield crowd, too_few


def hubs(model: Model) -> list[Hub]:
    found = [hub for view in web(model) for cell in view.pairs_of if (hub := Hub(view, cell)).crowds]
    blank = State.blank(model)
    alike: dict[object, list[tuple[Hub, Sequence[Pair], dict[int, Values]]]] = defaultdict(list)
    for hub in found:
        for crowd, offers in hub.shortages(blank):
            alike[len(crowd), *offers.items()].append((hub, crowd, offers))
    for shortages in alike.values():
        if len(shortages) > 1:
            remark = _short_on_any_grid(shortages, blank)
            for hub, _, offers in shortages:
                hub.remarks[mask_of(offers)] = remark
    return found


@technique(on=hubs, difficulty=3.0)
def crowded_partners(hub: Hub, state: State) -> Iterator[Deduction]:
    """A cell that is tied to several cells which see each other needs a different partner in each of them.

    So 4 and 6 are rarely inside a whisper line, and a maximum in the middle of a box is at least 5. What holds
    whatever the candidates are is said once, of all such cells.
    """
    remarks = [remark for values, remark in hub.remarks.items() if state[hub.var] & values]
    if remarks:
        yield from remarks
    else:
        for crowd, offers in hub.shortages(state):
            yield _too_few_partners(hub, crowd, offers, state)


def _short_on_any_grid(shortages: Sequence[tuple[Hub, Sequence[Pair], dict[int, Values]]], blank: State) -> Deduction:
    """Cells whose crowds are of one size, and offer the same to the same digits."""
    each = [_too_few_partners(*shortage, blank) for shortage in shortages]
    _, crowd, offers = shortages[0]
    cells = union(hub.var.cells for hub, _, _ in shortages)
    rules = [rule for deduction in each for rule in deduction.rules]
    clues = [rule for rule in rules if isinstance(rule, Relation)]
    cases = listed(f"{digit} goes only with {numbers(offer)}" for digit, offer in offers.items())
    return Deduction(
        [fact for deduction in each for fact in deduction.conclusions],
        rules=rules,
        text=(
            f"{pointed_at(cells)} each need {len(crowd)} partners that see each other, by {all_together(clues)}. "
            f"But {cases}. So those cells are not {numbers(mask_of(offers))}."
        ),
        look=cells,
    )


def _on_offer(partners: Values) -> str:
    return f"they have only {numbers(partners, 'and')} between them" if partners else "they have no digit"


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
    cases = [f"If {hub.var} is {digit}, {_on_offer(offer)}." for digit, offer in offers.items()]
    return Deduction(
        [conclusion],
        rules=[*rules, *sights],
        facts=facts,
        text=(
            f"By {listed(rules)}, {hub.var} needs partners in {named(cells)}, which differ{no_repeats(sights)}. "
            f"{' '.join(cases)} That is too few, so {said(conclusion)}."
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
