"""Cells that clones, palindromes and sums make equal. Between them they see more than any one of them does."""

from collections import defaultdict
from collections.abc import Iterator

from deducer.basics.bits import bits, is_single, union
from deducer.basics.board import Cell, Cells, cells_in, first_cell
from deducer.basics.cache import remembered
from deducer.basics.words import agree, listed, named, numbers
from deducer.model.model import Model
from deducer.model.rule import Rule
from deducer.model.state import State
from deducer.model.variables import Values, Var
from deducer.reasoning.deduction import Deduction
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import DigitGrid, House, choices
from deducer.rules.digits.pairs import web
from deducer.rules.sums.lemmas import equal_cells
from deducer.rules.sums.linear import linear_sums

Routes = dict[Cell, tuple[Rule, ...]]
Ties = dict[Cell, list[tuple[Cell, tuple[Rule, ...]]]]


def _routes_from(start: Cell, ties: Ties) -> Routes:
    routes: Routes = {start: ()}
    queue = [start]
    for cell in queue:
        for other, rules in ties[cell]:
            if other not in routes:
                routes[other] = (*routes[cell], *rules)
                queue.append(other)
    return routes


class Matches:
    """`routes[cell][other]` is the rules that make two cells equal, and `apart[cell]` is all that differ from it."""

    def __init__(self, model: Model) -> None:
        self.grid = grid = model.view(DigitGrid)
        self.variables = grid.variables
        ties: Ties = defaultdict(list)
        for cell, other, rules in model.view(_equalities):
            ties[cell].append((other, rules))
            ties[other].append((cell, rules))
        self.routes = {cell: _routes_from(cell, ties) for cell in model.board.cells}
        self.alike = {cell: union(other.bit for other in routes) for cell, routes in self.routes.items()}
        self.apart = {
            cell: union(self.alike[seen] for other in routes for seen in cells_in(grid.peers[other]))
            for cell, routes in self.routes.items()
        }
        self.shut_out = remembered(self._shut_out)
        self._only_apart = remembered(self._apart_unseen)
        self.why_apart = remembered(self._why_apart)

    def _shut_out(self, everywhere: Cells) -> list[tuple[House, Cells]]:
        """Each house with the places of a digit that differ from all of its own, but do not plainly see them."""
        found = []
        for house, places in choices(self.grid, everywhere):
            if targets := everywhere & self._only_apart(places):
                found.append((house, targets))
        return found

    def _apart_unseen(self, places: Cells) -> Cells:
        cells = ~self.grid.seeing_all(places)
        for place in cells_in(places):
            cells &= self.apart[place]
        return cells

    def _why_apart(self, cell: Cell, others: Cells) -> tuple[list[Rule], str]:
        """The rules by which a cell differs from some others, and the words: `r1c1 sees r1c5; it equals ...`."""
        links: list[Rule] = []
        sights: list[Rule] = []
        seen_directly: dict[Cell, Cells] = defaultdict(int)
        seen_by_a_copy = []
        for other in cells_in(others):
            mine, theirs = self._copies_in_sight(cell, other)
            links += [*self.routes[cell][mine], *self.routes[other][theirs]]
            sights.append(self.grid.sight(mine, theirs))
            if theirs == other:
                seen_directly[mine] |= other.bit
            else:
                seen_by_a_copy.append((mine, f"{theirs}, which equals {other}"))

        clauses = []
        for mine, seen in [(mine, named(cells)) for mine, cells in seen_directly.items()] + seen_by_a_copy:
            clauses.append(f"it sees {seen}" if mine == cell else f"it equals {mine}, which sees {seen}")
        links = list(dict.fromkeys(links))
        by = f" (by {listed(links)})" if links else ""
        return list(dict.fromkeys(links + sights)), "; ".join(clauses) + by

    def _copies_in_sight(self, cell: Cell, other: Cell) -> tuple[Cell, Cell]:
        """A copy of each cell, such that they see each other and are the quickest to explain."""
        my_routes, their_routes = self.routes[cell], self.routes[other]

        def length(copies: tuple[Cell, Cell]) -> int:
            mine, theirs = copies
            return len(my_routes[mine]) + 2 * len(their_routes[theirs])

        pairs = ((mine, theirs) for mine in my_routes for theirs in their_routes if self.grid.peers[mine] & theirs.bit)
        return min(pairs, key=length)


def _equalities(model: Model) -> list[tuple[Cell, Cell, tuple[Rule, ...]]]:
    """By a clone or a palindrome, by an arrow of one cell, or as groups of one cell that share a sum."""
    found: list[tuple[Cell, Cell, tuple[Rule, ...]]] = [(*it.tie, (it.rule,)) for it in equal_cells(model)]
    alone: dict[Var, list[tuple[Cell, Rule]]] = defaultdict(list)
    for rule in linear_sums(model):
        terms, constant = rule.equation
        is_equality = len(terms) == 2 and terms[0].weight == -terms[1].weight and not constant
        if not is_equality or rule in model.conditions:
            continue
        cells = cells_in(union(var.cells for var in rule.variables if var.slot))
        if len(cells) == 2:
            one, other = cells
            found.append((one, other, (rule,)))
        elif cells:
            [cell] = cells
            for total in (var for var in rule.variables if not var.slot):
                found += [(earlier, cell, (its_rule, rule)) for earlier, its_rule in alone[total]]
                alone[total].append((cell, rule))
    return found


def matches(model: Model) -> list[Matches]:
    return [model.view(Matches)] if model.view(_equalities) else []


@technique(on=matches, difficulty=3.1)
def pooled_sight(matches: Matches, state: State) -> Iterator[Deduction]:
    """Cells that are equal differ from all that any of them sees. If a cell differs in this way from every place for a
    digit in some house, it is not that digit.
    """
    digits = matches.grid.digits
    losses: dict[tuple[Cell, House], Values] = defaultdict(int)
    for digit in digits.values:
        for house, targets in matches.shut_out(state.places(digits, digit)):
            for target in cells_in(targets):
                losses[target, house] |= 1 << digit
    for (target, house), gone in losses.items():
        places = house.mask & union(state.places(digits, digit) for digit in bits(gone))
        rules, why = matches.why_apart(target, places)
        yield Deduction(
            [digits[target].without(gone)],
            rules=[house, *rules],
            facts=[var.without(gone) for var in digits.at(house.mask ^ places)],
            text=(
                f"The only places for {numbers(gone, 'and')} in {house} are {named(places)}, and {target} differs from "
                f"each: {why}. So {target} is not {numbers(gone)}."
            ),
            difficulty=3.1 if places.bit_count() < 4 else 3.4,
            look=places,
        )


@technique(on=matches, difficulty=3.6)
def hidden_match(matches: Matches, state: State) -> Iterator[Deduction]:
    """The digit of some equal cells is somewhere in every house. If a house has one cell left that can hold it, that
    cell equals them too, and keeps only their candidates.
    """
    return _copies(matches, state, [cell for cell, alike in matches.alike.items() if not is_single(alike)])


def _variant_grids(model: Model) -> list[Matches]:
    """Those with dots, lines or sums. In a classic sudoku, the chains that it is rated by do this work."""
    return [model.view(Matches)] if web(model) or linear_sums(model) else []


@technique(on=_variant_grids, difficulty=5.3)
def hidden_copy(matches: Matches, state: State) -> Iterator[Deduction]:
    """Give a cell's digit a letter, and look for that letter in another house. If just one cell there can hold it,
    that cell is a copy, and keeps only the first one's candidates.
    """
    return _copies(matches, state, [cell for cell, alike in matches.alike.items() if is_single(alike)])


def _copies(matches: Matches, state: State, cells: list[Cell]) -> Iterator[Deduction]:
    digits = matches.grid.digits
    for cell in cells:
        values = state[digits[cell]]
        if is_single(values):
            continue
        alike = matches.alike[cell]
        fitting = union(state.places(digits, digit) for digit in bits(values))
        for house in matches.grid.houses:
            if house.mask & alike:
                continue
            home = house.mask & fitting & ~matches.apart[cell]
            if not is_single(home):
                continue
            differing = house.mask & fitting & ~home
            if differing and state[digits[first_cell(home)]] & ~values:
                yield _copy(matches, cell, values, house, first_cell(home), differing)


def _copy(matches: Matches, cell: Cell, values: Values, house: House, home: Cell, differing: Cells) -> Deduction:
    digits = matches.grid.digits
    unfit = house.mask & ~differing & ~home.bit
    rules, why = matches.why_apart(cell, differing)
    sentences = [f"The digit of {cell} is somewhere in {house}."]
    if unfit:
        sentences.append(f"{named(unfit)} {agree(unfit.bit_count(), 'has', 'have')} none of its candidates.")
    if differing & ~matches.grid.peers[cell]:
        sentences.append(f"{cell} differs from {named(differing)}: {why}.")
    else:
        sentences.append(f"{cell} sees {named(differing)}.")
    sentences.append(f"So {home} equals {cell}, and is {numbers(values)}.")
    return Deduction(
        [digits[home].within(values)],
        rules=[house, *rules],
        facts=[digits[cell].within(values), *(var.without(values) for var in digits.at(unfit))],
        text=" ".join(sentences),
        look=home.bit | matches.alike[cell],
    )
