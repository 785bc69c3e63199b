"""Giving a cell's digit a letter, and following the letter from house to house as if it were a digit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deducer.basics.bits import bits, is_single, mask_of, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.words import agree, joined, listed, named
from deducer.model.cnf import Cnf
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Fact, Var
from deducer.reasoning.lemmas import ProvedLemma
from deducer.rules.digits.houses import House
from deducer.rules.digits.layer import Digits
from deducer.shapes import Area, Shape

from .._lemma_store import kept
from .equal_cells import Matches, routes_from

_MOST_PLACES = 3
BY_A_CLUE = 3.6
BY_A_LETTER = 5.3
"""The prices of following a digit that a clue has put in several cells, and any other."""


class Argument(NamedTuple):
    rules: Sequence[Rule]
    facts: Sequence[Fact]
    text: str
    copies: Cells
    """The cells that it calls by the letter."""


class Letter(ProvedLemma):
    """The digit of a `cell` is also in one of some `places`."""

    digits: Digits
    cell: Cell
    places: Cells
    argument: Argument
    price: float

    @property
    def name(self) -> str:
        return f"the letter of {self.cell}"

    @property
    def title(self) -> str:
        return "Letter"

    @property
    def difficulty(self) -> float:
        return self.price

    @property
    def statement(self) -> str:
        if is_single(self.places):
            return f"{self.cell} = {named(self.places)}"
        return f"the digit of {self.cell} is also in {named(self.places, 'or')}"

    @property
    def proof(self) -> str:
        return f"{self.argument.text} So {self.statement}."

    @property
    def premises(self) -> Sequence[Fact]:
        return self.argument.facts

    def parents(self, model: Model) -> Iterable[Rule]:
        return self.argument.rules

    @cached_property
    def variables(self) -> Sequence[Var]:
        return [self.digits[self.cell], *self.digits.at(self.places)]

    def is_worth_keeping(self, state: State) -> bool:
        return not all(map(state.is_placed, self.variables))

    def holds(self, state: State) -> bool:
        own, *others = self.variables
        return any(state[var] == state[own] for var in others)

    def truth(self, cnf: Cnf) -> int:
        own, *others = self.variables
        return cnf.all_of(
            cnf.any_of([-cnf.lit(own, digit), *(cnf.lit(var, digit) for var in others)]) for digit in self.digits.values
        )

    def encode(self, cnf: Cnf) -> None:
        own, *others = self.variables
        for digit in self.digits.values:
            cnf.add(-cnf.lit(own, digit), *(cnf.lit(var, digit) for var in others))

    def draw(self, state: State) -> Iterable[Shape]:
        sure = self.places if is_single(self.places) else 0
        yield Area(self.cell.bit | self.argument.copies | sure, f"the digit of {self.cell}", "X")
        if not sure:
            yield Area(self.places, f"one of these has the digit of {self.cell}", "X?")


class Found:
    """In a house, the digit of a cell can only be in some places. Most are of no use, and are never put into words."""

    def __init__(self, lettering: "Lettering", cell: Cell, house: House, places: Cells) -> None:
        self.lettering, self.cell, self.house, self.places = lettering, cell, house, places

    @cached_property
    def lemma(self) -> Letter:
        saying = self.cell.bit | self.places if is_single(self.places) else (self.cell, self.places)
        return kept((Letter, saying), self.lettering.state, self._proved)

    def _proved(self) -> Letter:
        matches = self.lettering.matches
        price = BY_A_LETTER if is_single(matches.alike[self.cell]) else BY_A_CLUE
        return Letter(matches.grid.digits, self.cell, self.places, _Proof(self).argument(), price)


Ground = Rule | Found


class Lettering:
    """What is known of the letters in one state: the cells that clues make equal, and what has been `found` so far."""

    def __init__(self, matches: Matches, state: State, found: Sequence[Found] = ()) -> None:
        self.matches, self.grid, self.state, self.found = matches, matches.grid, state, found
        self.ties: dict[Cell, list[tuple[Cell, tuple[Ground, ...]]]] = defaultdict(list)
        for cell, own in matches.ties.items():
            self.ties[cell] += own
        for each in found:
            if is_single(each.places):
                self.ties[each.cell].append((first_cell(each.places), (each,)))
                self.ties[first_cell(each.places)].append((each.cell, (each,)))
        self.confined = [each for each in found if not is_single(each.places)]
        self.alike = {cell: cell.bit for cell in self.grid.digits.board.cells}
        for cell in list(self.ties):
            if is_single(self.alike[cell]):
                copies = routes_from(cell, self.ties)
                self.alike.update(dict.fromkeys(copies, mask_of(copies)))
        self.letters = list(dict.fromkeys(self.alike.values()))
        self.in_sight = {letter: union(self.grid.peers[cell] for cell in cells_in(letter)) for letter in self.letters}
        self._apart = {letter: self._and_copies(cells) for letter, cells in self.in_sight.items()}
        for each in self.confined:
            letter = self.alike[each.cell]
            seeing = self._seeing_all(each.places)
            self._apart[letter] |= seeing
            for cell in cells_in(seeing):
                self._apart[self.alike[cell]] |= letter

    def _and_copies(self, cells: Cells) -> Cells:
        return cells | union(letter for letter in self._shared if letter & cells)

    @cached_property
    def _shared(self) -> list[Cells]:
        return [letter for letter in self.letters if not is_single(letter)]

    def look(self, letters: Iterable[Cells], before: "Lettering | None" = None) -> Iterator[Found]:
        """Each letter that has few places in a house. With what was known `before`, only where they are fewer now."""
        state, digits, peers = self.state, self.grid.digits, self.grid.peers
        for letter in letters:
            first = first_cell(letter)
            values = state[digits[first]]
            news = self._apart[letter]
            if before and letter in before._apart:
                news &= ~before._apart[letter]
            if is_single(values) or not news:
                continue
            fitting = union(state.places(digits, digit) for digit in bits(values))
            places = fitting & ~self._apart[letter]
            news &= fitting
            copies = [cell for cell in cells_in(letter) if state[digits[cell]] == values]
            for house in self.grid.houses:
                cells = house.mask
                if cells & news and not cells & letter and 0 < (cells & places).bit_count() <= _MOST_PLACES:
                    nearest = max(copies, key=lambda cell: (peers[cell] & cells).bit_count())
                    yield Found(self, nearest, house, cells & places)

    def with_copies(self, found: Iterable[Found]) -> "Lettering | None":
        """With those that leave a letter one place. None if none does."""
        news: dict[Cells, Found] = {}
        for each in found:
            if is_single(each.places):
                news.setdefault(self.alike[each.cell] | self.alike[first_cell(each.places)], each)
        return self._with(list(news.values()))

    def with_pointing(self, found: Iterable[Found]) -> "Lettering | None":
        """With those whose places are all seen by a cell that may so far have had the letter."""
        empty = self.state.open(self.grid.digits)
        return self._with(
            [each for each in found if self._seeing_all(each.places) & empty & ~self._apart[self.alike[each.cell]]]
        )

    def _with(self, news: Sequence[Found]) -> "Lettering | None":
        return Lettering(self.matches, self.state, [*self.found, *news]) if news else None

    def _seeing_all(self, places: Cells) -> Cells:
        shared = (letter for letter in self._shared if not places & ~self.in_sight[letter])
        return self.grid.seeing_all(places) | union(shared)

    def between(self, cell: Cell, other: Cell) -> list[Rule]:
        """The clues and lemmas that make two cells equal."""
        return _rules(routes_from(cell, self.ties)[other])


def _rules(grounds: Iterable[Ground]) -> list[Rule]:
    return list(dict.fromkeys(ground.lemma if isinstance(ground, Found) else ground for ground in grounds))


class _Proof:
    """Why each other cell of the house is not the letter's place."""

    def __init__(self, found: Found) -> None:
        self.found, self.lettering = found, found.lettering
        self.grid = self.lettering.grid
        self.routes = routes_from(found.cell, self.lettering.ties)
        self.copies = found.cell.bit
        self.grounds: list[Ground] = []
        self.sights: list[Rule] = []

    def argument(self) -> Argument:
        cell, house, state = self.found.cell, self.found.house, self.lettering.state
        digits = house.digits
        rest = house.mask & ~self.found.places
        values = state[digits[cell]]
        in_sight = rest & self.grid.peers[cell]
        # A cell's candidates are a plainer reason than another lemma.
        unfit = union(var.cells for var in digits.at(rest & ~in_sight) if not state[var] & values)
        in_sight = rest & ~unfit & self.lettering.in_sight[self.lettering.alike[cell]]
        self._see(in_sight, self.routes)

        reasons = []
        if in_sight:
            reasons.append(f"{named(in_sight)} {agree(in_sight.bit_count(), 'sees', 'see')} X")
        if unfit:
            reasons.append(f"{named(unfit)} {agree(unfit.bit_count(), 'has', 'have')} none of its candidates")
        by_words: dict[str, Cells] = defaultdict(int)
        for other in cells_in(rest & ~unfit & ~in_sight):
            by_words[self._why_apart(other)] |= other.bit
        for words, cells in by_words.items():
            reasons.append(f"{named(cells)} cannot be X, as {words}")

        rules = _rules(self.grounds)
        clues = [rule for rule in rules if not rule.is_proved]
        by = f" (by {listed(clues)})" if clues else ""
        facts = [state.fact(digits[cell]), *(var.without(values) for var in digits.at(unfit))] if unfit else []
        text = f"Call the digit of {named(self.copies)} X, and find it in {house}: {joined(reasons)}{by}."
        return Argument(list(dict.fromkeys([house, *rules, *self.sights])), facts, text, self.copies)

    def _see(self, cells: Cells, routes: dict[Cell, tuple[Ground, ...]]) -> Cells:
        """Cite what shows that each cell sees a copy of one letter, the nearest first. The result is those copies."""
        used = 0
        for copy, route in routes.items():
            if seen := cells & self.grid.peers[copy]:
                cells ^= seen
                used |= copy.bit
                self.grounds += route
                self.sights += self.grid.sights_between(copy.bit, seen)
        if routes is self.routes:
            self.copies |= used
        return used

    def _why_apart(self, other: Cell) -> str:
        lettering = self.lettering
        letter, its_letter = lettering.alike[self.found.cell], lettering.alike[other]
        its_routes = routes_from(other, lettering.ties)
        for copy, route in its_routes.items():
            if lettering.in_sight[letter] & copy.bit:
                self.grounds += route
                self._see(copy.bit, self.routes)
                return f"its copy {copy} sees X"
        for each in lettering.confined:
            if each.cell.bit & letter and not each.places & ~lettering.in_sight[its_letter]:
                self.grounds += [*self.routes[each.cell], each]
                self.copies |= each.cell.bit
                seers = self._see(each.places, its_routes)
                who = "that" if seers == other.bit else f"the same digit in {named(seers & ~other.bit)}"
                return f"{who} would rule out an X in {named(each.places, 'or')}"
            if each.cell.bit & its_letter and not each.places & ~lettering.in_sight[letter]:
                self.grounds += [*its_routes[each.cell], each]
                self._see(each.places, self.routes)
                return f"that digit is also in {named(each.places, 'or')}, which see X"
        raise AssertionError(f"{other} is apart for no reason")
